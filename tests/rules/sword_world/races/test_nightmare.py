"""Alternate Form. Power 20 on a 7 is 5, and the ogre has Defense 4 and a fixed Willpower of 14."""

import pytest

from bolas.rules.sword_world import AlternateForm
from tests.cast import fight, hero, ogre, sword, whip
from tests.rules.sword_world.kit import SLASH, bind, bolt, by_level, check, damage, duel, gm, offered, refusal

BONUS = ", trait.alternate_form 1"
HIT = {"accuracy": [5, 5], "damage": [3, 4]}


def transformed(level, improved=True, **sheet):
    return duel("nightmare", level, improved, **{"mp": 5, "spells": [bolt()], **sheet}).when("alternate_form", "mira")


def zap(scene, casting=(5, 5), target="ogre"):
    return scene.when("cast", "mira", spell="bolt", target=target, dice={"casting": casting, "damage": [3, 4]})


@by_level("bonuses", ("", ""), ("", BONUS), (BONUS, BONUS))
def test_r1_attacks_gain_1_damage_from_level_6_and_1_accuracy_from_level_11(level, improved, bonuses):
    scene = transformed(level, improved).when("attack", "mira", **SLASH, dice=HIT).then("mira", evasion=7)
    assert check(scene, "accuracy") == "dice 10, accuracy 8" + bonuses[0]
    assert damage(scene).startswith(f"power(20) 5, extra_damage 7{bonuses[1]}, defense")


@by_level("bonuses", ("", ""), ("", BONUS), (BONUS, BONUS))
def test_r17_the_casting_bonus_is_on_the_check_and_not_again_on_the_damage(level, improved, bonuses):
    scene = zap(transformed(level, improved))
    assert check(scene, "casting") == "dice 10, magic_power 6" + bonuses[0]
    assert damage(scene) == f"power(20) 5, magic_power 6{bonuses[1]} = {11 + bool(bonuses[1])}"


def test_the_usual_form_gives_nothing():
    scene = duel("nightmare", 11).when("attack", "mira", **SLASH, dice=HIT).then("ogre", hp=52)
    assert check(scene, "accuracy") == "dice 10, accuracy 8"


def test_entering_is_a_minor_action_and_leaving_a_major_one():
    scene = transformed(5).then("mira", form="alternate", uses_spent={})
    scene.when("attack", "mira", **SLASH, dice=HIT).refuses("major_action_spent", "alternate_form", "mira")
    assert offered(scene.end_turns("mira", "ogre"), "mira", "alternate_form") == [AlternateForm("mira")]
    scene.when("alternate_form", "mira").then("mira", form="usual")
    scene.refuses("major_action_spent", "attack", "mira", **SLASH)
    scene.when("alternate_form", "mira").then("mira", form="alternate")


def test_r16_the_1_is_added_once_however_many_criticals():
    scene = transformed(6).when("attack", "mira", **SLASH, dice={"accuracy": [5, 5], "damage": [5, 5, 5, 5, 3, 4]})
    scene.then("ogre", hp=60 - (8 + 8 + 5 + 7 + 1 - 4))


def test_r16_row_5_doubles_it():
    scene = fight(hero(race="nightmare", level=6), ogre(), monster_rolls="rolled").when("alternate_form", "mira")
    scene.when("attack", "mira", **SLASH, dice={**HIT, "evasion": [1, 1], "fumble": [5]})
    scene.then("ogre", hp=60 - ((5 + 7 + 1) * 2 - 4))


def test_r16_it_is_added_after_a_resisted_spell_is_halved():
    zap(transformed(6), casting=[2, 2]).then("ogre", hp=60 - (6 + 1))


def test_r16_a_harmless_hit_and_its_choking_gain_nothing():
    scene = transformed(6, weapons=[whip(harmless=True)])
    scene.when("attack", "mira", target="ogre", aim="neck", dice={"accuracy": [5, 5]}).end_turns("mira")
    scene.when("end_turn", "ogre", dice={"choke": [3]}).then("ogre", hp=57)


def test_r16_a_failed_damage_roll_and_healing_gain_nothing():
    scene = transformed(6).when("attack", "mira", **SLASH, dice={**HIT, "damage": [1, 1]}).then("ogre", hp=60)
    scene = gm(transformed(6, spells=[bolt(heals=True)]), "apply_damage", "mira", amount=20)
    zap(scene, target="mira").then("mira", hp=31)


def test_r17_t32_the_form_casts_without_voice_but_not_with_a_bound_neck():
    bind(transformed(11), "mira", "neck").refuses("neck_bound", "cast", "mira", spell="bolt", target="ogre")
    scene = duel("nightmare", mp=5, spells=[bolt()]).when("submerge", target="mira")
    scene.refuses("under_water", "cast", "mira", spell="bolt", target="ogre")
    zap(scene.when("alternate_form", "mira")).then("ogre", hp=49)


@by_level("hp", 33, 33, 33)
def test_the_weakness_adds_2_at_every_level(level, improved, hp):
    scene = duel("nightmare", level, improved, weakness="earth")
    gm(scene, "apply_damage", "mira", amount=5, kind="magic", element="earth").then("mira", hp=hp)
    assert ("trait.weakness", 2, "mira") in [(t.code, t.value, t.owner) for t in scene.events("damage_taken")[0].terms]


@pytest.mark.parametrize(
    ("race", "weakness", "weapon", "more"),
    [
        ("nightmare", None, {"silver": True}, 2),
        ("nightmare", "earth", {"silver": True, "element": "earth"}, 2),
        ("nightmare", "earth", {"element": "wind"}, 0),
        ("nightmare", None, {}, 0),
        ("elf", "earth", {"silver": True, "element": "earth"}, 0),
    ],
)
def test_silver_or_the_one_element_adds_2_once(race, weakness, weapon, more):
    scene = duel(race, weakness=weakness, foe=hero("rook", side="foes", weapons=[sword(**weapon)]), first="foes")
    scene.when("attack", "rook", target="mira", dice={**HIT, "evasion": [1, 2]}).then("mira", hp=40 - (8 + more))


def test_no_other_race_has_the_form():
    assert refusal(duel("elf"), "alternate_form", "mira") == (
        "no_such_trait",
        {"who": "mira", "ability": "alternate_form"},
    )
