import pytest

from bolas.rules.sword_world import ConvertHp
from tests.cast import fight, hero, ogre
from tests.rules.sword_world.kit import (
    SLASH,
    bolt,
    by_level,
    duel,
    gm,
    offered,
    refusal,
    spelled,
)


def drained(level=5, improved=True, **sheet):
    """A Runefolk with 0 MP of 20, at the start of a turn."""
    scene = duel("runefolk", level, improved, mp=20, spells=[bolt(mp=20)], **sheet)
    return scene.when("cast", "mira", spell="bolt", target="ogre", dice={"casting": [1, 1]}).end_turns("mira", "ogre")


def test_hp_becomes_mp_whatever_would_reduce_damage():
    scene = gm(drained(), "add_modifier", "mira", name="ward", stat="reduction", value=3)
    scene.when("convert_hp", "mira", amount=7).then("mira", hp=33, mp=7, uses_spent={"hp_conversion": 1})
    (lost,) = scene.events("damage_taken")
    assert (lost.kind, spelled(lost.terms, "mira"), lost.amount, lost.hp) == ("direct", "trait.hp_conversion 7", 7, 33)


@by_level("refused", "major_action_spent", False, False)
def test_r15_it_is_a_minor_action_from_level_6(level, improved, refused):
    scene = drained(level, improved).when("convert_hp", "mira", amount=1)
    scene.when("attack", "mira", **SLASH, refused=refused, dice={} if refused else {"accuracy": [1, 2]})
    scene = drained(level, improved).when("attack", "mira", **SLASH, dice={"accuracy": [1, 2]})
    scene.when("convert_hp", "mira", amount=1, refused=refused)


@by_level("uses", 1, 1, 2)
def test_r15_twice_a_day_from_level_11(level, improved, uses):
    scene = drained(level, improved)
    for _ in range(uses):
        scene.when("convert_hp", "mira", amount=2).end_turns("mira", "ogre")
    assert refusal(scene, "convert_hp", "mira", amount=2) == (
        "no_uses_left",
        {"who": "mira", "ability": "hp_conversion"},
    )
    scene.when("new_day").when("convert_hp", "mira", amount=2).then("mira", mp=2 * uses + 2)


def test_r15_both_uses_may_come_in_one_turn_and_undo_returns_one():
    scene = drained(11).when("convert_hp", "mira", amount=2).when("convert_hp", "mira", amount=3)
    scene.then("mira", hp=35, mp=5, uses_spent={"hp_conversion": 2}).encounter.undo()
    scene.then("mira", hp=38, mp=2, uses_spent={"hp_conversion": 1})


@pytest.mark.parametrize(("spent", "refused"), [(1, False), (2, "no_uses_left"), (3, "no_uses_left")])
def test_uses_carried_over_count(spent, refused):
    drained(11, uses_spent={"hp_conversion": spent}).when("convert_hp", "mira", amount=1, refused=refused)


def test_all_hp_may_go_but_no_more_and_mp_stops_at_its_maximum():
    scene = drained()
    assert refusal(scene, "convert_hp", "mira", amount=41) == ("not_enough_hp", {"who": "mira"})
    scene.when("convert_hp", "mira", amount=40, dice={"death": [3, 4]})
    scene.then("mira", hp=0, mp=20, vitality="unconscious")


@pytest.mark.parametrize(("hp", "amount"), [(40, 20), (8, 7), (1, 1)])
def test_the_amount_offered_fills_mp_and_leaves_1_hp_if_it_can(hp, amount):
    assert offered(drained(hp=hp), "mira", "convert_hp") == [ConvertHp("mira", amount)]


def test_r23_no_other_race_converts_hp():
    scene = duel("human", 11)
    assert refusal(scene, "convert_hp", "mira", amount=1) == (
        "no_such_trait",
        {"who": "mira", "ability": "hp_conversion"},
    )
    listed = {action.command.do for action in scene.encounter.actions("mira")}
    assert not listed & {"convert_hp", "alternate_form", "fly", "land", "dispel", "join_hands", "let_go"}


def test_the_conversion_offered_fills_the_mp_that_is_missing():
    scene = fight(hero(race="runefolk", level=6, mp=12, spells=[bolt(resist="none", power=None)]), ogre())
    scene.when("cast", "mira", spell="bolt", target="ogre", dice={"casting": [3, 4]})
    assert [each.amount for each in offered(scene, "mira", "convert_hp")] == [5]
