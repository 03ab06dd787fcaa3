import pytest

from bolas.rules.sword_world import Fly, Land
from tests.cast import fight, hero, ogre
from tests.rules.sword_world.kit import (
    SLASH,
    TWO_SIDES,
    bind,
    by_level,
    check,
    duel,
    gm,
    offered,
    refusal,
)

EMPTY = ("no_uses_left", {"who": "mira", "ability": "flight"})


def aloft(level=5, improved=True, **sheet):
    return duel("lildraken", level, improved, **sheet).when("fly", "mira")


@by_level("evasion", 8, 8, 8)
def test_flight_gives_1_to_accuracy_and_evasion_and_to_nothing_else(level, improved, evasion):
    scene = aloft(level, improved).when("attack", "mira", **SLASH, dice={"accuracy": [1, 2]})
    assert check(scene, "accuracy") == "dice 3, accuracy 8, trait.flight 1"
    scene.when("danger_sense", target="mira", tn=9, dice={"danger_sense": [3, 4]})
    assert check(scene, "danger_sense") == "dice 7, danger_sense 0"
    scene.then("mira", flight="flying", evasion=evasion).when("land", "mira").then("mira", flight="grounded", evasion=7)


@by_level("refused", "too_fast_in_flight", False, False)
def test_r18_a_full_move_in_flight_comes_at_level_6(level, improved, refused):
    aloft(level, improved).when("move", "mira", pace="full", refused=refused)
    aloft(level, improved).when("move", "mira", pace="normal")
    duel("lildraken", level, improved).when("move", "mira", pace="full")


def test_r18_it_has_a_full_moves_usual_limits():
    scene = aloft(6).when("move", "mira", pace="full").then("mira", evasion=7 + 1 - 4)
    scene.refuses("after_full_move", "attack", "mira", **SLASH)


@by_level("rounds", 6, 6, 12)
def test_r19_the_pool_is_6_rounds_or_12_from_level_11(level, improved, rounds):
    scene = aloft(level, improved).end_turns(*TWO_SIDES * rounds)
    scene.then("mira", flight="flying", uses_spent={"flight": rounds})
    scene.when("begin_turn", "mira").then("mira", flight="grounded", uses_spent={"flight": rounds})
    assert refusal(scene, "fly", "mira") == EMPTY
    scene.when("new_day").when("fly", "mira").then("mira", uses_spent={"flight": 1})


def test_r19_rounds_are_spent_apart_and_each_is_paid_for_once():
    scene = aloft(uses_spent={"flight": 4}).when("land", "mira").end_turns(*TWO_SIDES * 2)
    scene.then("mira", uses_spent={"flight": 5}).when("fly", "mira").when("land", "mira").when("fly", "mira")
    scene.then("mira", flight="flying", uses_spent={"flight": 6})


def test_r19_t25_bound_wings_lose_the_bonus_bring_nobody_down_and_still_spend_rounds():
    scene = bind(aloft(), "mira", "special", part="wings").end_turns(*TWO_SIDES)
    scene.when("attack", "mira", **SLASH, dice={"accuracy": [1, 2]})
    assert check(scene, "accuracy") == "dice 3, accuracy 8"
    scene.then("mira", flight="flying", posture="standing", evasion=7, uses_spent={"flight": 2})
    gm(scene, "cut_binding", "mira").then("mira", evasion=8)


def test_t25_a_bound_tail_leaves_flight_alone():
    bind(duel("lildraken"), "mira", "special", part="tail").when("fly", "mira").then("mira", evasion=8)


@pytest.mark.parametrize(
    ("code", "hinder"),
    [
        ("wings_bound", lambda scene: bind(scene, "mira", "special", part="wings")),
        ("legs_bound", lambda scene: bind(scene, "mira", "legs")),
        ("holding_a_line", lambda scene: bind(scene, "ogre", "torso", holder="mira")),
        ("must_stand", lambda scene: gm(scene, "set_posture", "mira", posture="prone")),
    ],
)
def test_taking_off_needs_free_wings_and_freedom_to_move(code, hinder):
    assert refusal(hinder(duel("lildraken")), "fly", "mira") == (code, {"who": "mira"})


@pytest.mark.parametrize("cannot_fall", [False, True])
def test_falling_prone_or_unconscious_ends_flight(cannot_fall):
    gm(aloft(cannot_fall=cannot_fall), "set_posture", "mira", posture="prone").then("mira", flight="grounded")
    scene = gm(aloft(cannot_fall=cannot_fall), "set_vitality", "mira", vitality="unconscious")
    scene.then("mira", flight="grounded", posture="standing" if cannot_fall else "prone")


@pytest.mark.parametrize(("level", "minutes", "flight", "spent"), [(5, 1, "grounded", 6), (11, 1, "flying", 7)])
def test_minutes_in_the_air_spend_the_pool(level, minutes, flight, spent):
    scene = aloft(level).when("pass_time", minutes=minutes).then("mira", flight=flight, uses_spent={"flight": spent})
    scene.when("pass_time", minutes=600).then("mira", flight="grounded", uses_spent={"flight": 12 if level > 5 else 6})
    assert refusal(scene, "fly", "mira") == EMPTY


def test_minutes_on_the_ground_spend_nothing():
    duel("lildraken").when("pass_time", minutes=5).then("mira", uses_spent={})


def test_undo_gives_the_round_back():
    scene = aloft()
    scene.encounter.undo()
    scene.then("mira", flight="grounded", uses_spent={}).when("fly", "mira").then("mira", uses_spent={"flight": 1})


def test_only_the_change_that_can_be_made_is_legal():
    scene = duel("lildraken")
    assert (offered(scene, "mira", "fly", "land"), refusal(scene, "land", "mira")) == ([Fly("mira")], ("no_change", {}))
    scene.when("fly", "mira")
    assert (offered(scene, "mira", "fly", "land"), refusal(scene, "fly", "mira")) == ([Land("mira")], ("no_change", {}))
    assert refusal(duel("elf"), "fly", "mira") == ("no_such_trait", {"who": "mira", "ability": "flight"})


def test_a_flier_below_level_6_is_refused_a_full_move():
    scene = fight(hero(race="lildraken"), ogre()).when("fly", "mira")
    assert refusal(scene, "move", "mira", pace="full") == ("too_fast_in_flight", {"who": "mira"})
