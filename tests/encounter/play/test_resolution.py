"""What a rule's `roll`, `choose` and `emit` do: live, at a prompt, and against a record."""

import pytest

from bolas.encounter import InvalidInput, Script
from bolas.encounter.model.events import (
    AttackHit,
    ChoiceMade,
    CombatantRevealed,
    DiceRolled,
    Effect,
    EffectEnded,
    FellProne,
    Modifier,
    Prompted,
    Term,
)
from bolas.encounter.model.values import changed
from bolas.encounter.model.versions import Correction
from bolas.encounter.play.answers import Answers
from bolas.encounter.play.effects import add_casting, age_effects, end_castings, expire_effects, replace_casting
from bolas.encounter.play.resolution import Diverged, Resolution, Suspended
from bolas.hosts.testing import given

TUG = DiceRolled("kara", "tug", (1, 6), "typed", "rope")
DODGE = ChoiceMade("kara", "defense", "dodge", "fist", "duck")
OPTIONS = ("none", "dodge")


def action(*recorded, answers=None):
    """Begin an action after event 10, in round 1 of a brawl. The imp, the bat and the spy are hidden."""
    sides = {"kara": "party", "thug": "foes", "imp": "foes", "bat": "foes", "spy": "party"}
    cast = [{"id": who, "side": side, "brawn": "3D", "finesse": "3D"} for who, side in sides.items()]
    cast[2:] = [each | {"hidden": True, "name": "Imp" * (each["id"] == "imp")} for each in cast[2:]]
    fight = given("d6", *cast, first="party").encounter
    return Resolution(fight.ruleset, fight.state, 10, answers or Answers(), recorded)


def scripted(dice=None, choose=None):
    return action(answers=Answers(script=Script(dice, choose)))


def tug(res, **settings):
    return res.roll("kara", "tug", 2, hint="2D6", about="edge", topic="rope", **settings)


def defend(res, **settings):
    return res.choose("kara", "defense", OPTIONS, about="fist", faces=(3,), topic="duck", **settings)


def test_events_are_numbered_in_order_and_one_that_is_emitted_twice_is_copied():
    res, hit = action(), AttackHit("kara", "thug")
    res.emit(hit)
    res.emit(hit)
    assert [each.seq for each in res.events] == [11, 12]


def test_a_rule_with_no_answer_stops_at_a_prompt_that_says_all_that_it_asked():
    prompts = []
    for ask in (tug, defend):
        res = action()
        with pytest.raises(Suspended):
            res.for_target("thug", ask, res)
        prompts += [(each, each.hint) for each in res.events]
    assert prompts == [
        (Prompted("kara", "tug", dice=2, about="edge", topic="rope", target="thug"), "2D6"),
        (Prompted("kara", "defense", options=OPTIONS, about="fist", faces=(3,), topic="duck", target="thug"), None),
    ]


def test_a_prompt_is_for_a_target_only_within_that_target_s_part():
    res = action()
    assert res.for_target("thug", max, 1, 2) == 2
    with pytest.raises(Suspended):
        tug(res)
    assert res.state.prompt.target is None


def test_a_roll_and_a_choice_are_logged_but_not_a_roll_of_no_dice_or_a_choice_never_offered():
    res = scripted({"tug": [1, 6]}, {"defense": "dodge"})
    assert [tug(res), defend(res)] == [(1, 6), "dodge"]
    assert [res.roll("kara", "tug", 0), tug(res, optional=True), defend(res, offered=False)] == [(), (), "none"]
    assert res.events == [changed(TUG, source="scripted"), DODGE]


def test_a_record_answers_the_rule_and_is_not_logged_again():
    res = action(Prompted("kara", "tug", dice=2, about="edge", topic="rope"), TUG, DODGE)
    assert [tug(res), defend(res, offered=False), res.events, list(res.recorded)] == [(1, 6), "dodge", [], []]


@pytest.mark.parametrize(
    ("ask", "logged"),
    [
        (tug, changed(TUG, who="thug")),
        (tug, changed(TUG, purpose="shove")),
        (tug, changed(TUG, faces=(1,))),
        (tug, changed(TUG, faces=(0, 6))),
        (tug, changed(TUG, faces=(1, 7))),
        (tug, DODGE),
        (defend, changed(DODGE, who="thug")),
        (defend, changed(DODGE, about="knife")),
        (defend, changed(DODGE, value="block")),
        (defend, TUG),
    ],
)
def test_a_record_that_does_not_answer_what_was_asked_is_shown_beside_the_question(ask, logged):
    with pytest.raises(Diverged) as raised:
        ask(action(logged))
    assert (raised.value.logged, type(raised.value.expected)) == (logged, Prompted)


def test_a_recorded_1_is_not_a_yes():
    with pytest.raises(Diverged):
        action(ChoiceMade("kara", "concede", 1)).choose("kara", "concede", (False, True))


def test_a_record_may_lack_an_optional_roll_and_a_choice_that_is_not_offered():
    res = action(AttackHit("kara", "thug"))
    assert [tug(res, optional=True), defend(res, offered=False), len(res.recorded)] == [(), "none", 1]


@pytest.mark.parametrize(("counts", "code"), [([1000, 1001], "limit_pool"), ([1] * 1001, "limit_chain")])
def test_a_roll_has_at_most_1000_dice_and_a_chain_1000_rolls(counts, code):
    res = action(answers=Answers("marsh"))
    for count in counts[:-1]:
        assert len(res.roll("kara", "tug", count)) == count
    assert res.roll("thug", "tug", 1) and res.roll("kara", "shove", 1)
    with pytest.raises(InvalidInput) as raised:
        res.roll("kara", "tug", counts[-1])
    assert (raised.value.code, raised.value.details) == (code, {"limit": "1,000"})


@pytest.mark.parametrize(
    ("who", "target", "revealed"),
    [
        ("imp", "bat", []),
        ("imp", "thug", [CombatantRevealed("imp", "foes", "Imp")]),
        ("bat", "spy", [CombatantRevealed("bat", "foes", "bat"), CombatantRevealed("spy", "party", "spy")]),
    ],
)
def test_the_hidden_are_revealed_before_they_meet_anyone_but_their_hidden_allies(who, target, revealed):
    res = action()
    res.has_secrets = True
    res.emit(AttackHit(who, target))
    assert res.events == [*revealed, AttackHit(who, target)]


def test_a_correction_holds_from_its_own_version_on():
    res = action()
    assert [res.has(Correction(res.state.version + later)) for later in (-1, 0, 1)] == [True, True, False]


def test_the_shortcuts_for_the_odds_only_play_what_they_are_given():
    res, done = action(), []
    terms = res.chain(lambda res, is_first, code: (Term(code, is_first, "kara"), is_first), "dice")
    assert terms == [Term("dice", 1, "kara"), Term("dice", 0, "kara")]
    assert (res.retry(iter([None, None, 0]).__next__), res.look_up([4, 5, 6], 1), res.step(lambda: 7)) == (0, 5, 7)
    results = res.each_target(
        [("kara", 1), ("thug", 2)], lambda each: -each, lambda each, met: (each, met), done.extend
    )
    assert (results, done) == ([(1, -1), (2, -2)], [-1, -2])


def test_knocking_down_one_who_is_down_does_nothing():
    res = action()
    for _ in range(2):
        res.ruleset.knock_prone(res, "thug", "gm")
    assert res.events == [FellProne("thug", "gm")]


def ward(strength=1, expires=None, source="kara", **more):
    return Effect("Ward", source, expires, (Modifier("defense", strength),), **more)


def warded(*castings):
    res = action()
    for each in castings:
        add_casting(res, "kara", each)
    return res


@pytest.mark.parametrize(
    ("earlier", "later", "is_kept"),
    [
        (ward(1, 3), ward(1, 3), False),
        (ward(1, 3), ward(2), False),
        (ward(2, 3), ward(1, 4), True),
        (ward(1, 4), ward(2, 3), True),
        (ward(1), ward(2, 3), True),
        (ward(stacks=2), ward(stacks=2), True),
        (ward(sections=("head",)), ward(), False),
        (ward(sections=("head",)), ward(sections=("head",)), False),
        (ward(sections=("head", "tail")), ward(sections=("head",)), True),
        (ward(), ward(sections=("head",)), True),
    ],
)
def test_an_earlier_casting_is_kept_unless_the_new_one_outdoes_it_in_every_way(earlier, later, is_kept):
    assert warded(earlier, later)["kara"].castings("Ward") == [earlier] * is_kept + [later]


def test_as_many_castings_are_kept_as_stack():
    first, second, third = (ward(1, expires, stacks=2) for expires in (2, 3, 4))
    assert warded(first, second, third)["kara"].castings("Ward") == [second, third]


def test_castings_end_together_or_by_a_test_and_ending_none_logs_nothing():
    res = warded(ward(2, 3), ward(1, 4))
    end_castings(res, "kara", "Ward", "cured", lambda each: each.weight == 2)
    for _ in range(2):
        end_castings(res, "kara", "Ward", "gm")
    assert res.events[2:] == [EffectEnded("kara", "Ward", "cured", (1,)), EffectEnded("kara", "Ward", "gm")]


def test_a_casting_expires_in_its_round_at_its_source_s_turn_or_else_at_the_round_s_end():
    mine, theirs, later = ward(3, 1), ward(2, 1, "thug"), ward(1, 2)
    res = warded(mine, theirs, later)
    expire_effects(res, "thug")
    assert (res["kara"].castings("Ward"), res.events[-1].cause) == ([mine, later], "expired")
    expire_effects(res)
    assert res["kara"].castings("Ward") == [later]


def test_one_casting_is_replaced_and_the_others_stay():
    res = warded(ward(2, 3), ward(1, 4))
    replace_casting(res, "kara", res["kara"].effects[0], ward(5, 2))
    assert res["kara"].castings("Ward") == [ward(1, 4), ward(5, 2)]


def test_time_outside_the_turn_order_shortens_timed_effects_and_ends_those_that_are_up(monkeypatch):
    res, expired = warded(ward(3, 3), ward(2, 4), ward(1)), []
    monkeypatch.setattr(type(res.ruleset), "on_expiry", lambda _, *told: expired.append(told))
    age_effects(res, "kara", 2)
    assert (set(res["kara"].effects), expired) == ({ward(2, 2), ward(1)}, [(res, "kara", ward(3, 3))])
    assert res.events[3] == EffectEnded("kara", "Ward", "expired", (1, 2))


@pytest.mark.parametrize("stage", ["meet", "suffer"])
def test_a_prompt_at_either_stage_of_an_area_is_for_that_target(stage):
    res = action()
    stages = {"meet": lambda *_: None, "suffer": lambda *_: None, stage: lambda *_: tug(res)}
    with pytest.raises(Suspended):
        res.each_target([("thug", 1)], **stages)
    assert res.state.prompt.target == "thug"
