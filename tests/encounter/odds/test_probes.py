"""Rules that try to mislead the odds. Each figure is worked out by hand: it must be given exactly, or as sampled."""

import copy
import json
from functools import lru_cache

import pytest

from bolas.encounter.authoring import Sheet, Term, total_of
from bolas.encounter.model.events import CombatantJoined, DiceRolled
from bolas.encounter.model.reads import Dependencies
from bolas.encounter.odds import branching
from tests.encounter.odds.probes import FULL, Counted, Grazed, Hurt, Probe, playing

PROBES = {}
SEEN = []
TOTAL = 0
SIX = 6


def probe(*, exact=True, own=True, **damage):
    """Note a rule with the mean damage that it deals to each. With `own` it is tried as one of Bolas's own too."""

    def noted(rule):
        for is_own in (False, True)[: 1 + own]:
            PROBES[rule.__name__ + " (own)" * is_own] = rule, is_own, exact, damage
        return rule

    return noted


def d6(res):
    return res.roll("me", "probe", 1)[0]


def hurt(res, amount, who="a"):
    res.emit(Hurt(who, amount))


def everyone(res, suffer, meet=lambda who: None, finish=None):
    return res.each_target([(who, who) for who in "abc"], meet, suffer, finish)


# What a die is


@probe(a=35)
def adds_up_many_dice(res):
    hurt(res, sum(res.roll("me", "probe", 10)[:5]) * 2)


@probe(a=3.5)
def asks_isinstance(res):
    die = d6(res)
    hurt(res, die if isinstance(die, int) else 0)


@probe(a=(10 + 15) / 6)
def matches(res):
    match d6(res):
        case 6:
            hurt(res, 10)
        case int(face):
            hurt(res, face)


@probe(a=1, own=False)
def asks_type(res):
    die = d6(res)
    hurt(res, 6 if type(die) is int and die == 6 else 0)


@probe(a=1, own=False)
def compares_identity(res):
    hurt(res, 6 if d6(res) is SIX else 0)


@probe(a=1, own=False)
def swallows_an_error(res):
    try:
        hurt(res, len(json.dumps(d6(res))))
    except TypeError:
        hurt(res, 0)


@probe(a=28, own=False, exact=False)
def asks_the_type_of_many_dice(res):
    hurt(res, sum(each for each in res.roll("me", "probe", 8) if type(each) is int))


@probe(a=5 / 6 + 2)
def hashes_and_indexes(res):
    hurt(res, {1: 5}.get(d6(res), 0) + [0, 0, 0, 0, 0, 0, 12][d6(res)])


@probe(a=3 * 7 / 6)
def formats(res):
    die = d6(res) + 4
    hurt(res, len(f"{die}") + len(repr(die)) + len(str(copy.deepcopy(die))))


@probe(a=5 / 6)
def repeats_a_list(res):
    hurt(res, 1 if [0] * (d6(res) - 1) else 0)


@probe(a=(14 + 9 + 3) / 6)
def uses_the_rest_of_int(res):
    die = d6(res)
    hurt(res, die.bit_length() + int(die / 2) + (die & 1))


@lru_cache
def doubled(face):
    return 2 * face


@probe(a=7, exact=False)
def caches_by_value(res):
    hurt(res, doubled(d6(res)))


@probe(a=3.5, exact=False)
def reads_the_events(res):
    d6(res)
    hurt(res, sum(sum(each.faces) for each in res.events if isinstance(each, DiceRolled)))


@probe(a=119 / 24, own=False)
def reads_each_of_summed_dice(res):
    hurt(res, max(res.roll("me", "probe", 3, summed=True)))


@probe(a=1, own=False)
def reads_its_bookkeeping(res):
    res.emit(Counted("a"))
    hurt(res, res["a"].counter)


# Steps


@probe(a=0.5)
def step_sets_a_variable(res):
    is_high = False

    def roll():
        nonlocal is_high
        is_high = d6(res) > 3

    res.step(roll)
    hurt(res, int(is_high))


@probe(a=3.5)
def step_fills_a_list(res):
    rolled = []
    res.step(lambda: rolled.append(d6(res)))
    hurt(res, sum(rolled))


@probe(a=0.5, own=False)
def step_fills_a_global(res):
    SEEN.clear()
    res.step(lambda: SEEN.append(d6(res) > 3))
    hurt(res, sum(SEEN))


@probe(a=0.5, own=False)
def step_sets_a_global(res):
    def roll():
        global TOTAL
        TOTAL = int(d6(res) > 3)

    res.step(roll)
    hurt(res, TOTAL)


@probe(a=0.5, own=False)
def step_notes_on_the_resolution(res):
    def roll():
        res.note = int(d6(res) > 3)

    res.step(roll)
    hurt(res, res.note)


@probe(a=0.5 * 1 + 0.5 * 5)
def step_advances_an_iterator(res):
    amounts = iter([1, 5, 100])
    res.step(lambda: d6(res) > 3 and next(amounts) and None)
    hurt(res, next(amounts))


@probe(a=2)
def changes_what_a_step_returned(res):
    listed = res.step(lambda: [1])
    listed.append(1)
    hurt(res, len(listed) if d6(res) > 3 else sum(listed))


@probe(a=3.5, own=False)
def reads_the_faces_of_a_term(res):
    hurt(res, res.step(lambda: Term("dice", 0, "me", faces=(int(d6(res)),))).faces[0])


@probe(a=0.5, b=FULL - 0.5)
def step_returns_a_combatant(res):
    def roll():
        if d6(res) > 3:
            hurt(res, 1)
        return res["a"]

    hurt(res, res.step(roll).hp, "b")


# Chains and retries


def explode(res, is_first):
    die = d6(res)
    return Term("die", die, "me"), die == 6


@probe(a=4.2)
def totals_a_chain(res):
    hurt(res, total_of(res.chain(explode)))


@probe(a=1.2)
def counts_a_chain(res):
    hurt(res, len(res.chain(explode)))


@probe(a=1.2)
def chain_deals_damage(res):
    res.chain(lambda res, is_first: (res.emit(Grazed("a", 1)), explode(res, is_first))[1])


@probe(a=2.5)
def retries(res):
    hurt(res, res.retry(lambda: int(die) if (die := d6(res)) < 5 else None))


@probe(a=2)
def retry_deals_damage(res):
    res.retry(lambda: (res.emit(Grazed("a", 1)), d6(res) > 3 or None)[1])


@probe(a=2)
def retry_changes_the_state(res):
    res.retry(lambda: (hurt(res, 1), d6(res) > 3 or None)[1])


@probe(a=2)
def retry_counts_its_attempts(res):
    attempts = []
    res.retry(lambda: (attempts.append(1), d6(res) > 3 or None)[1])
    hurt(res, len(attempts))


@probe(a=0.5 * 1 + 0.5 * 3.5)
def retry_turns_on_an_earlier_die(res):
    first = d6(res)
    hurt(res, res.retry(lambda: die if (die := d6(res)) == 1 or first > 3 else None))


# Several targets


@probe(a=3.5, b=3.5, c=3.5)
def hurts_each(res):
    everyone(res, lambda who, _: hurt(res, d6(res), who))


@probe(a=1.5)
def reads_what_each_suffered(res):
    hurt(res, sum(everyone(res, lambda who, _: d6(res) > 3)))


@probe(a=0.5, b=1, c=1.5)
def carries_a_total_along(res):
    total = [0]

    def suffer(who, _):
        total[0] += d6(res) > 3
        hurt(res, total[0], who)

    everyone(res, suffer)


@probe(a=FULL / 2, b=FULL / 2 + 0.5, c=FULL / 2 + 0.5)
def an_aura_ends_with_its_owner(res):
    def suffer(who, _):
        hurt(res, FULL * (d6(res) > 3) + (who != "a" and not res["a"].conscious), who)

    everyone(res, suffer)


@probe(a=3.5, b=5)
def an_aura_begins_at_half_hp(res):
    def suffer(who, _):
        if who != "c":
            hurt(res, d6(res) if who == "a" else 10 * (res["a"].hp * 2 <= FULL), who)

    everyone(res, suffer)


@probe(a=7, b=1)
def hurts_one_twice_and_then_reads_them(res):
    res.each_target([("a", 1), ("a", 2)], lambda _: None, lambda *_: hurt(res, d6(res)))
    hurt(res, 36 * (res["a"].hp == FULL - 2), "b")


@probe(me=3.5, a=FULL - 3.5)
def the_actor_is_a_target_and_is_read_afterwards(res):
    res.each_target([("me", 1), ("b", 0)], lambda _: None, lambda times, _: hurt(res, times * d6(res), "me"))
    hurt(res, res["me"].hp)


def remembered(answers, doll):
    return answers.setdefault(id(doll), (doll.hp * 2 <= FULL, doll))[0]


@probe(a=3.5, b=5, exact=False)
def caches_by_combatant(res, answers={}):  # noqa: B006
    res.step(lambda: hurt(res, d6(res)))
    _ = res["a"].hp < 5
    hurt(res, 10 * remembered(answers, res["a"]), "b")


@probe(a=4 + 1, b=4 + 1, c=4 + 1)
def a_fall_hurts_the_allies(res):
    def suffer(who, _):
        if d6(res) > 3:
            hurt(res, FULL, who)
            for ally in "abc".replace(who, ""):
                hurt(res, 1, ally)

    everyone(res, suffer)


@probe(a=4, b=4, c=4, me=0.5)
def two_falls_hurt_the_actor(res):
    everyone(res, lambda who, _: hurt(res, FULL * (d6(res) > 3), who))
    hurt(res, int(sum(not res[who].conscious for who in "abc") >= 2), "me")


@probe(a=1.5, b=1.5, c=1.5, own=False)
def meeting_raises_a_counter(res):
    everyone(res, lambda who, _: hurt(res, res["me"].counter, who), lambda who: d6(res) > 3 and res.emit(Counted("me")))


@probe(a=FULL - 1.5, me=1.5)
def meeting_hurts_the_actor(res):
    def meet(who):
        hurt(res, int(d6(res) > 3), "me")

    everyone(res, lambda who, _: who == "a" and hurt(res, res["me"].hp), meet)


@probe(a=0, b=0.5, c=1)
def each_may_summon_another(res):
    def suffer(who, _):
        hurt(res, len(res.state.combatants) - 4, who)
        if d6(res) > 3:
            res.emit(CombatantJoined(f"{who}-imp", "them", "Imp", Sheet(id=f"{who}-imp", side="them")))

    everyone(res, suffer)


@probe(a=3, own=False)
def finishes_all_at_once(res):
    everyone(res, lambda who, _: None, finish=lambda met: hurt(res, len(met) * (len(met) > 1)))


@probe(a=FULL - 3.5, c=3.5)
def finishing_reads_a_later_target(res):
    def finish(met):
        if "a" in met:
            hurt(res, res["c"].hp)

    everyone(res, lambda who, _: hurt(res, d6(res), who) if who == "c" else None, lambda who: who, finish)


@probe(a=1, c=FULL)
def a_later_target_reads_one_not_yet_finished(res):
    def finish(met):
        if "a" in met:
            hurt(res, 1)

    everyone(res, lambda who, _: hurt(res, res["a"].hp, who) if who == "c" else None, lambda who: who, finish)


@probe(a=1 / 6)
def goes_through_the_lots_itself(res):
    for who in res.some_of(["a"], lambda: ["a"] * (d6(res) == 6), [1 / 6]):
        hurt(res, 1, who)


@probe(a=1 / 6, own=False)
def misstates_the_lots(res):
    drawn = res.some_of(["a"], lambda: ["a"] * (d6(res) == 6), [0.5])
    res.each_target([(who, who) for who in drawn], lambda who: None, lambda who, _: hurt(res, 1, who))


@pytest.mark.parametrize("name", PROBES)
def test_a_figure_is_right_or_said_to_be_sampled(name, monkeypatch):
    rule, is_own, must_be_exact, expected = PROBES[name]
    if is_own:
        monkeypatch.setattr(branching, "is_own", lambda module: True)

    odds = playing(rule).odds(Probe("me"))

    assert odds.exact or not must_be_exact
    assert {who for who, each in odds.targets.items() if each.damage} <= set(expected)
    for who, figure in expected.items():
        low, high = odds.targets[who].intervals.get("damage", (0, 0))
        assert odds.targets[who].damage == pytest.approx(figure, abs=1e-6 + high - low), who


def test_a_cache_keeps_no_unknown_die_for_play_to_meet():
    doubled.cache_clear()
    playing(caches_by_value).odds(Probe("me"))
    assert [doubled(face) for face in range(1, 7)] == [2, 4, 6, 8, 10, 12]


def test_a_status_that_reads_another_is_asked_again_only_when_that_changes():
    encounter, dependencies = playing(lambda res: None), Dependencies()

    def asked(state):
        return {who: encounter.ruleset.status(seen, who)["is_led"] for who, seen in dependencies.affected(state)}

    assert asked(encounter.state) == dict.fromkeys(("me", "a", "b", "c"), True)
    assert asked(encounter.state.with_fields("a", hp=1)) == {"a": True}
    assert asked(encounter.state.with_fields("a", hp=0)) == dict.fromkeys(("me", "a", "b", "c"), False)
