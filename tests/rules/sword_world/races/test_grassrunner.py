"""Mana Interference. The ogre casts at a fixed 7 + 6 = 13; Mira resists on a 6."""

import pytest

from bolas.rules.sword_world import Dispel
from tests.cast import fight, hero, ogre
from tests.rules.sword_world.kit import SLASH, bolt, by_level, check, duel, gm, offered, refusal

WARD = bolt(id="ward", mp=0, power=None, duration=18, modifiers=[{"stat": "defense", "value": 2}])
BONUS = ", trait.mana_interference 1"


def warded(level=6, improved=True, **sheet):
    scene = duel("grassrunner", level, improved, foe=ogre(spells=[WARD, WARD | {"id": "veil"}]), first="foes", **sheet)
    return scene.when("cast", "ogre", spell="ward", target="ogre").end_turns("ogre")


def touch(scene, faces, **arguments):
    return scene.when("dispel", "mira", target="ogre", dice={"dispel": faces}, **arguments)


@by_level("hp", 40, 40, 40)
def test_a_spell_resisted_by_willpower_does_nothing(level, improved, hp):
    scene = duel("grassrunner", level, improved, foe=ogre(mp=5, spells=[bolt()]), first="foes")
    scene.when("cast", "ogre", spell="bolt", target="mira", dice={"resist": [3, 3]}).then("mira", hp=hp)
    assert scene.events("spell_resolved")[0].result == "resisted"


@pytest.mark.parametrize(("by", "faces", "taken"), [("willpower", [2, 3], 11), ("fortitude", [3, 3], 6)])
def test_a_failed_check_or_one_of_fortitude_is_as_for_anyone(by, faces, taken):
    scene = duel("grassrunner", foe=ogre(mp=5, spells=[bolt(resisted_by=by)]), first="foes")
    scene.when("cast", "ogre", spell="bolt", target="mira", dice={"resist": faces, "damage": [3, 4]})
    scene.then("mira", hp=40 - taken)


@by_level("dispels", False, True, True)
def test_r1_dispelling_comes_at_level_6(level, improved, dispels):
    scene = warded(level, improved, spirit_bonus=2)
    assert offered(scene, "mira", "dispel") == ([Dispel("mira", "ogre", "ward")] if dispels else [])
    if dispels:
        assert check(touch(scene, [3, 4]), "dispel") == f"dice 7, level_and_spirit {level + 2}"
    else:
        assert refusal(scene, "dispel", "mira", target="ogre") == (
            "no_such_trait",
            {"who": "mira", "ability": "dispel"},
        )
    scene.then("ogre", defense=4 if dispels else 6)


@pytest.mark.parametrize(("faces", "ended"), [([3, 3], []), ([3, 4], [("ogre", "ward", "dispelled")])])
def test_r20_the_check_must_exceed_the_castings_success_value_which_stays_secret(faces, ended):
    scene = touch(warded(), faces)
    assert [(each.who, each.name, each.cause) for each in scene.events("effect_ended")] == ended
    assert [each.target_number for each in scene.events("target_number_tried")] == [None]


@pytest.mark.parametrize(("faces", "effects"), [([1, 2], ["ward"]), ([1, 3], [])])
def test_r20_with_no_recorded_value_the_casters_standard_value_is_used(faces, effects):
    scene = duel("grassrunner", 6, foe=ogre(spells=[bolt(), WARD | {"magic_power": 10}]))
    gm(scene, "add_modifier", "ogre", name="ward", stat="defense", value=2, rounds=18)
    touch(scene, faces).then("ogre", effects=effects)


def test_r21_a_failure_spends_the_use_and_the_major_action():
    scene = touch(warded(), [1, 2]).then("mira", uses_spent={"dispel": 1})
    scene.refuses("major_action_spent", "attack", "mira", **SLASH).end_turns("mira", "ogre")
    assert refusal(scene, "dispel", "mira", target="ogre") == ("no_uses_left", {"who": "mira", "ability": "dispel"})
    scene.when("new_day").when("attack", "mira", **SLASH, dice={"accuracy": [1, 2]})
    scene.refuses("major_action_spent", "dispel", "mira", target="ogre")


@pytest.mark.parametrize(("effect", "left"), [(None, "veil"), ("veil", "ward")])
def test_r21_one_effect_ends_by_default_the_oldest(effect, left):
    scene = warded().end_turns("mira").when("cast", "ogre", spell="veil", target="ogre").end_turns("ogre")
    touch(scene, [5, 5], effect=effect).then("ogre", effects=[left])


def test_r21_what_is_permanent_or_no_magic_cannot_be_dispelled():
    scene = duel("grassrunner", 6, foe=ogre(spells=[WARD]))
    gm(scene, "add_modifier", "ogre", name="ward", stat="defense", value=2)
    gm(scene, "add_modifier", "ogre", name="mud", stat="evasion", value=-1, rounds=3)
    assert refusal(scene, "dispel", "mira", target="ogre") == ("nothing_to_dispel", {"who": "ogre"})


def test_dispelling_is_an_action_check():
    scene = touch(gm(warded(), "set_posture", "mira", posture="prone"), [4, 4])
    assert check(scene, "dispel") == "dice 8, level_and_spirit 7, posture.prone -2"


@by_level("bonus", "", "", BONUS)
def test_from_level_11_magical_senses_give_1_to_accuracy_and_evasion(level, improved, bonus):
    scene = duel("grassrunner", level, improved, foe=ogre(perception="Magic"))
    scene.when("attack", "mira", **SLASH, dice={"accuracy": [1, 2]})
    assert check(scene, "accuracy") == "dice 3, accuracy 8" + bonus
    scene.end_turns("mira").when("attack", "ogre", target="mira", dice={"evasion": [5, 5]})
    assert check(scene, "evasion") == "dice 10, evasion 7" + bonus


@pytest.mark.parametrize("other", [ogre("rook", perception="five senses"), hero("rook", side="foes")])
def test_r22_only_against_that_monster(other):
    scene = fight(hero(race="grassrunner", level=11), ogre(perception="magic"), other).then("mira", evasion=7)
    scene.when("attack", "mira", target="rook", weapon="sword", dice={"accuracy": [1, 1]})
    assert check(scene, "accuracy") == "dice 2, accuracy 8"
