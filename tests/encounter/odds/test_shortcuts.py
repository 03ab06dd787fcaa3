"""In a game of Bolas's own, each shortcut gives the figures of every face in turn, and is given up only for cause."""

from collections import Counter
from typing import NamedTuple

import pytest

from bolas.encounter.authoring import Resolution, Sheet, Term, total_of
from bolas.encounter.model.events import AttackHit, AttackMissed, CombatantJoined
from bolas.encounter.odds import branching, shortcuts
from bolas.encounter.odds.unknowns import OutOfReach, worked_out
from bolas.encounter.play.answers import Answers
from tests.encounter.odds.probes import FULL, Counted, Grazed, Hurt, Probe, playing

RULES = {}


def rule(*, gives_up=(), after=None):
    """Note a rule, with the shortcuts that it does not allow and what follows any action in its game."""
    return lambda play: RULES.setdefault(play.__name__, (play, set(gives_up), after))[0]


def d6(res):
    return res.roll("me", "probe", 1)[0]


def hurt(res, amount, who="a"):
    res.emit(Hurt(who, amount))


def each_of(res, targets, suffer, meet=lambda who: None, finish=None):
    return res.each_target([(who, who) for who in targets], meet, suffer, finish)


class Pair(NamedTuple):
    low: int
    high: int


@rule()
def sums_dice_beside_a_wild_one(res):
    wild, *rest = res.roll("me", "probe", 3, summed=True, wild=True)
    hurt(res, (wild == 6) * sum(rest) + len(rest) + len(res.roll("me", "probe", 0)))


@rule()
def looks_a_die_up_and_declines_a_choice(res):
    hurt(res, res.look_up([0, 0, 0, 1, 2, 4, 9], d6(res)) * res.choose("me", "double", (1, 2)))


@rule()
def a_step_returns_numbers_in_any_shape(res):
    def roll():
        die = d6(res)
        return Pair(1, die) if die > 3 else Pair(die, 2), {"bonus": 5 if die == 6 else 0}, Term("die", die * 2, "me")

    pair, table, term = res.step(roll)
    hurt(res, pair.low * pair.high + table["bonus"] + term.value)


@rule()
def a_step_ends_in_different_shapes(res):
    def roll():
        die = d6(res)
        return [None, (), Term("low", 1, "me"), Term("high", 1, "me"), {"x": 1}, {"y": 1}][die - 1]

    hurt(res, len(repr(res.step(roll))))


@rule()
def a_step_turns_on_an_earlier_die_that_is_read_again(res):
    first, unread = d6(res), d6(res)
    second = res.step(lambda: d6(res) + first if first > 2 else 1)
    hurt(res, first * second + unread)


@rule()
def a_step_keeps_one_die_and_mixes_another(res):
    def roll():
        kept, other = res.roll("me", "probe", 2)
        return kept, (other if other > 4 else kept + other), d6(res)

    kept, mixed, apart = res.step(roll)
    hurt(res, kept * mixed + apart * kept)


@rule()
def steps_change_the_state_by_amounts_that_are_read_later(res):
    for _ in range(2):
        res.step(lambda: hurt(res, die) if (die := d6(res)) > 2 else res.emit(Counted("a")))
    hurt(res, res["a"].hp * (1 + res["a"].counter), "b")


@rule()
def the_last_of_a_hit_and_a_miss_in_steps_holds(res):
    res.step(lambda: res.emit((AttackHit if d6(res) > 2 else AttackMissed)("me", "a")))
    res.step(lambda: d6(res) > 4 and res.emit(AttackHit("me", "a")))


def twice_on_a_six(res, is_first, bonus=0):
    die = d6(res)
    return Term("six" if die == 6 else "die", die + bonus + res["a"].counter, "me"), is_first and die == 6


@rule()
def a_chain_gives_its_first_code_and_its_total(res):
    terms = res.chain(twice_on_a_six)
    hurt(res, total_of(terms) * (2 if terms[0].code == "six" else 1))


@rule()
def a_chain_is_worked_out_again_for_other_arguments_and_for_what_it_reads(res):
    if (die := d6(res)) > 4:
        res.emit(Counted("a"))
    hurt(res, total_of(res.chain(twice_on_a_six, 10 * (die % 2 == 0))))


@rule()
def a_chain_changes_the_state(res):
    def roll_once(res, is_first):
        die = d6(res)
        if die == 6:
            res.emit(Counted("a"))
        return Term("die", 3 if die > 3 else 1, "me"), die == 6 and res["a"].counter < 3

    hurt(res, total_of(res.chain(roll_once)) + 10 * res["a"].counter + res["b"].hp)


@rule(gives_up=["chain"])
def a_chain_turns_on_an_earlier_die(res):
    hurt(res, total_of(res.chain(twice_on_a_six, d6(res))))


@rule()
def a_chain_turns_on_an_earlier_die_that_is_settled(res):
    def roll_once(res, is_first, earlier):
        return twice_on_a_six(res, is_first, 10 * (earlier > 1))

    hurt(res, total_of(res.chain(roll_once, die)) if (die := d6(res)) in (1, 2) else 0)


@rule(gives_up=["chain"])
def a_chain_scores(res):
    res.chain(lambda res, is_first: (res.emit(Grazed("a", 1)), twice_on_a_six(res, is_first))[1])


@rule(gives_up=["chain"])
def a_chain_scores_after_something_else_has(res):
    res.emit(Grazed("b", 1))
    a_chain_scores(res)


@rule(gives_up=["chain"])
def a_chain_leaves_a_die_in_the_state(res):
    def roll_once(res, is_first):
        res.state = res.state.with_fields("a", counter=d6(res))
        return Term("die", 1, "me"), False

    hurt(res, total_of(res.chain(roll_once)) + res["a"].counter)


@rule(gives_up=["seals"])
def a_target_s_hp_is_itself_scored(res):
    def suffer(who, _):
        res.emit(Hurt("a", sum(res.roll("me", "probe", 2))) if res["a"].conscious and who == "b" else Grazed("c", 1))

    res.each_target(
        [("a", "b"), ("a", "c")], lambda who: None, suffer, lambda met: res.emit(Grazed("a", res["a"].hp + 9))
    )


@rule(gives_up=["order"])
def meeting_brings_someone_in(res):
    def meet(who):
        res.emit(CombatantJoined(f"{who}-imp", "them", "Imp", Sheet(id=f"{who}-imp", side="them")))

    each_of(res, "ab", lambda who, _: hurt(res, len(res.state.combatants) + (d6(res) > 3), who), meet)


@rule()
def targets_share_one_roll(res):
    casting = d6(res)
    each_of(res, "ab", lambda who, is_hit: is_hit and hurt(res, casting + 4, who), lambda who: d6(res) < casting)


@rule()
def what_each_suffered_is_returned_in_order(res):
    first, second = each_of(res, "ab", lambda who, met: d6(res) + met if who == "a" else [met], lambda who: d6(res) > 4)
    hurt(res, first + 10 * second[0], "me")


@rule()
def a_target_s_hp_is_asked_only_for_a_fall(res):
    each_of(res, "ab", lambda who, _: hurt(res, sum(res.roll("me", "probe", 2)) if who == "a" else d6(res) + 4, who))


@rule(gives_up=["seals"])
def a_target_s_hp_is_asked_again(res):
    each_of(res, "aa", lambda who, _: hurt(res, sum(res.roll("me", "probe", 2)) if res["a"].hp == FULL else 1))


@rule(gives_up=[("a", "set_aside")])
def a_later_target_reads_an_earlier_one(res):
    each_of(res, "ab", lambda who, _: hurt(res, d6(res) if who == "a" else res["a"].hp, who))


@rule(gives_up=[("a", "set_aside")])
def a_target_is_hit_after_all_have_suffered(res):
    each_of(res, "ab", lambda who, _: d6(res) > 3 and res.emit(AttackHit("me", who)))
    res.emit(AttackHit("me", "a"))


@rule(gives_up=[("a", "set_aside")])
def a_target_is_in_two_areas(res):
    for targets in ("ab", "ac"):
        each_of(res, targets, lambda who, _: d6(res) > 3 and hurt(res, 4, who))


@rule(gives_up=["order"])
def meeting_changes_the_state(res):
    each_of(
        res, "ab", lambda who, _: hurt(res, res["me"].counter, who), lambda _: d6(res) > 3 and res.emit(Counted("me"))
    )


@rule()
def each_is_finished_alone(res):
    def finish(met):
        for who, die in met:
            hurt(res, die + res["me"].hp, who)

    each_of(res, "aba", lambda who, _: hurt(res, 1, who), lambda who: (who, int(d6(res) > 3)), finish)


@rule(gives_up=["order"])
def finishing_one_changes_another(res):
    def finish(met):
        if "a" in met:
            res.emit(Counted("b"))

    each_of(res, "ab", lambda who, _: hurt(res, d6(res) + res[who].counter, who), lambda who: who, finish)


@rule(gives_up=["order"])
def finishing_one_reads_a_later_one(res):
    def finish(met):
        if "a" in met:
            hurt(res, res["b"].hp)

    each_of(res, "ab", lambda who, _: who == "b" and hurt(res, d6(res), who), lambda who: who, finish)


@rule()
def so_many_are_drawn_evenly(res):
    drawn = res.some_of("abc", lambda: [*"abc".replace("aabbcc"[d6(res) - 1], "")], 2)
    each_of(res, drawn, lambda who, _: (res.emit(Counted("me")), hurt(res, 4 * res["me"].counter, who)))


@rule()
def each_is_drawn_by_a_chance_of_their_own(res):
    drawn = res.some_of("ab", lambda: [*"a" * (d6(res) > 2), *"b" * (d6(res) > 3)], [4 / 6, 3 / 6])
    each_of(res, drawn, lambda who, _: hurt(res, d6(res), who))


@rule(gives_up=["lots"])
def only_some_of_the_drawn_are_targets(res):
    drawn = res.some_of("ab", lambda: [*"a" * (d6(res) > 2), *"b" * (d6(res) > 3)], [4 / 6, 3 / 6])
    each_of(res, drawn[:1], lambda who, _: hurt(res, 1, who))


def count_the_high(res):
    each_of(res, "ab", lambda who, _: d6(res) > 4 and res.emit(Counted(who)))


@rule(after=lambda res: [res[who].counter for who in "ab"])
def what_follows_only_looks(res):
    count_the_high(res)


@rule(after=lambda res: res["a"].counter and hurt(res, FULL, "me"), gives_up=[("a", "set_aside")])
def what_follows_turns_on_how_a_target_ended(res):
    count_the_high(res)


@rule(gives_up=["steps"])
def a_step_changes_a_variable(res):
    rolled = []
    res.step(lambda: rolled.append(d6(res) > 3))
    hurt(res, len(rolled) + rolled[0])


@rule(gives_up=["steps"])
def meeting_changes_a_variable(res):
    met = []
    each_of(res, "ab", lambda who, place: hurt(res, place, who), lambda who: met.append(d6(res) > 3) or sum(met))


@rule(gives_up=["unknowns"])
def a_die_must_be_a_real_number(res):
    hurt(res, worked_out(abs, d6(res) & 1) + res.step(lambda: d6(res) > 3))


class OutOfDice(Exception):
    pass


class WithFaces(Resolution):
    def roll(self, who, purpose, count, **_):
        if count > len(self.faces):
            raise OutOfDice
        rolled, self.faces = self.faces[:count], self.faces[count:]
        return rolled

    def choose(self, who, purpose, options):
        return options[0]


def by_every_face(fight, play, faces=()):
    """Return the mean of each figure from ordinary play, with each face of each die in turn."""
    res, means = WithFaces(fight.ruleset, fight.state, 0, Answers()), Counter()
    res.faces, chance = faces, 6 ** -len(faces)
    try:
        play(res)
        fight.ruleset.after_action(res, None)
    except OutOfDice:
        for face in range(1, 7):
            means.update(by_every_face(fight, play, (*faces, face)))
        return means
    for each in (each for each in res.events if isinstance(each, Hurt | Grazed)):
        means[each.who, "damage"] += chance * each.amount
    means.update({(each.target, "hit"): chance for each in res.events if isinstance(each, AttackHit)})
    means.update({(each.id, "falls"): chance for each in res.state.present() if not each.conscious})
    return means


@pytest.fixture
def given_up(monkeypatch):
    """Have the dolls taken for a game of Bolas's own, and return the shortcuts that the odds come to give up."""
    off, begin = set(), shortcuts.Shortcuts.means
    monkeypatch.setattr(shortcuts.Shortcuts, "means", lambda trial: off.update(trial._off) or begin(trial))
    for module in (branching, shortcuts):
        monkeypatch.setattr(module, "is_own", lambda name: True)
    return off


@pytest.mark.parametrize("name", RULES)
def test_the_figures_are_those_of_every_face(name, given_up):
    play, gives_up, after = RULES[name]
    fight = playing(play)
    if after:
        type(fight.ruleset).after_action = lambda _, res, command: after(res)

    means = shortcuts.exact_means(fight.ruleset, fight.state, Probe("me"))

    expected = by_every_face(fight, play)
    assert {key: each for key, each in means.items() if each} == pytest.approx(dict(+expected), abs=1e-9)
    assert given_up == gives_up


def runs_of(play):
    """Return how often a rule is played to its end."""
    ends = []
    fight = playing(lambda res: ends.append(play(res)))
    shortcuts.exact_means(fight.ruleset, fight.state, Probe("me"))
    return len(ends)


@pytest.mark.parametrize(
    ("play", "runs"),
    [
        (sums_dice_beside_a_wild_one, 3),
        (looks_a_die_up_and_declines_a_choice, 2),
        (a_step_returns_numbers_in_any_shape, 2),
        (a_step_keeps_one_die_and_mixes_another, 2),
        (the_last_of_a_hit_and_a_miss_in_steps_holds, 2),
        (targets_share_one_roll, 4),
        (so_many_are_drawn_evenly, 3),
        (
            lambda res: each_of(
                res, "abc", lambda who, _: hurt(res, sum(res.roll("me", "probe", 9, summed=True)) - 20, who)
            ),
            1,
        ),
    ],
)
def test_a_rule_runs_once_for_each_answer_that_is_still_asked_for_after_its_steps(play, runs, given_up):
    """That is whether a target falls, and what a step or each target returned, unless that is a number."""
    assert runs_of(play) == runs


@pytest.mark.parametrize(
    "play",
    [
        lambda res: res.roll("me", "probe", 101),
        lambda res: [int(d6(res)) for _ in range(6)],
        lambda res: sum(res.roll("me", "probe", 8)) > 28,
    ],
    ids=["a pool past the limit", "too many branches", "too many rows"],
)
def test_the_odds_give_up_on_too_much_work(play, given_up):
    with pytest.raises(OutOfReach):
        runs_of(play)


def test_in_another_s_game_targets_are_taken_one_by_one_too():
    """Otherwise there would be a branch for each way that three targets' dice can fall."""
    fight = playing(lambda res: each_of(res, "abc", lambda who, _: hurt(res, int(d6(res) + d6(res)), who)))
    assert shortcuts.exact_means(fight.ruleset, fight.state, Probe("me"), runs=100)["c", "damage"] == pytest.approx(7)


def below_5(res):
    return die if (die := d6(res)) < 5 else None


@pytest.mark.parametrize(
    ("attempt", "off"), [(below_5, set()), (lambda res: res.emit(Counted("b")) or below_5(res), {"retry"})]
)
def test_a_retry_is_one_attempt_that_succeeds_unless_a_failure_changes_the_state(attempt, off, given_up):
    fight = playing(lambda res: hurt(res, res.retry(lambda: attempt(res))))
    assert shortcuts.exact_means(fight.ruleset, fight.state, Probe("me"))["a", "damage"] == pytest.approx(2.5)
    assert given_up == off


def test_a_chain_with_no_end_is_followed_until_a_billionth_is_left(given_up):
    fight = playing(
        lambda res: hurt(res, total_of(res.chain(lambda res, _: (Term("die", die := d6(res), "me"), die == 6))))
    )
    assert shortcuts.exact_means(fight.ruleset, fight.state, Probe("me"))["a", "damage"] == pytest.approx(4.2, abs=1e-7)


def four_dice(res):
    return sum(each * 6**place for place, each in enumerate(res.roll("me", "probe", 4)))


MEAN_OF_FOUR = 3.5 * (1 + 6 + 36 + 216)


def test_endings_stay_apart_where_to_merge_them_would_multiply_long_tables(given_up):
    def play(res):
        first, second = res.step(lambda: (four_dice(res), d6(res) * (2 if d6(res) > 3 else 1)))
        res.emit(Grazed("a", first))
        res.emit(Grazed("b", second))

    fight = playing(play)
    means = shortcuts.exact_means(fight.ruleset, fight.state, Probe("me"))
    assert (means, runs_of(play)) == (pytest.approx({("a", "damage"): MEAN_OF_FOUR, ("b", "damage"): 5.25}), 2)


@pytest.mark.parametrize(("values", "runs"), [(6, 1), (7, 2)])
def test_endings_stay_apart_where_a_long_older_table_gains_an_amount_of_more_than_6_values(values, runs, given_up):
    def play(res):
        older = res.step(lambda: four_dice(res))
        res.emit(Grazed("a", res.step(lambda: older % values + (1 if d6(res) > 3 else 2)) - older % values))

    fight = playing(play)
    means = shortcuts.exact_means(fight.ruleset, fight.state, Probe("me"))
    assert (means, runs_of(play)) == (pytest.approx({("a", "damage"): 1.5}), runs)


def test_what_is_left_of_the_budget_goes_to_sampling():
    fight, spare = playing(lambda res: res.roll("me", "probe", 101)), []
    for runs in (50, 0):
        with pytest.raises(OutOfReach) as raised:
            shortcuts.exact_means(fight.ruleset, fight.state, Probe("me"), runs)
        spare.append(raised.value.spare)
    assert spare == [50, 0]
