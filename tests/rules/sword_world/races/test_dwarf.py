"""Body of Flame. The ogre casts at 13 against Mira's Willpower of 7: she resists on a 6. Power 20 on a 7 is 5, + 6."""

import pytest

from tests.cast import hero, ogre, section
from tests.rules.sword_world.kit import bolt, by_level, damage, duel, gm

RESISTS, FAILS = [3, 3], [2, 3]


def scorched(level, improved, element, resist):
    scene = duel("dwarf", level, improved, foe=ogre(mp=5, spells=[bolt(element=element)]), first="foes")
    dice = {"damage": [3, 4], "resist": resist}
    return scene.when("cast", "ogre", spell="bolt", target="mira", dice=dice)


def burn(scene, who, element="fire"):
    return gm(scene, "apply_damage", who, amount=9, kind="magic", element=element)


@by_level("hp", 40, 40, 40)
def test_fire_never_harms_a_dwarf(level, improved, hp):
    scene = scorched(level, improved, "fire", FAILS).then("mira", hp=hp)
    assert damage(scene) == "power(20) 5, magic_power 6, immune -11 = 0"


def test_physical_fire_does_nothing_even_after_a_fumble():
    scene = duel("dwarf", foe=ogre(sections=[section(element="fire")]), first="foes")
    scene.when("attack", "ogre", target="mira", dice={"evasion": [1, 1], "fumble": [3], "damage": [6, 6]})
    scene.then("mira", hp=40)


@by_level("shared", False, True, True)
def test_r1_r8_an_ally_by_the_hand_is_proof_against_fire_from_level_6(level, improved, shared):
    scene = duel("dwarf", level, improved, hero("ash", weapons=[]), weapons=[])
    scene.when("join_hands", "ash", target="mira", refused=False if shared else "nothing_to_share")
    burn(scene, "ash").then("ash", hp=40 if shared else 31)


def test_r8_the_protection_ends_with_the_contact():
    scene = duel("dwarf", 6, True, hero("ash", weapons=[]), weapons=[]).when("join_hands", "mira", target="ash")
    burn(scene.when("let_go", "mira", target="ash"), "ash").then("ash", hp=31)


def test_an_elf_and_a_dwarf_hand_in_hand_share_both_ways():
    scene = duel("dwarf", 6, True, hero("ash", race="elf", level=6, weapons=[]), weapons=[])
    scene.when("join_hands", "mira", target="ash").when("submerge", target="mira")
    burn(scene, "ash").then("ash", hp=40).then("mira", breathing="breathing")
    burn(scene.when("let_go", "mira", target="ash"), "ash").then("ash", hp=31).then("mira", breathing="holding")


def test_a_dwarf_lends_no_breath_and_an_elf_no_proof_against_fire():
    scene = duel(
        "dwarf",
        6,
        True,
        hero("ash", weapons=[]),
        hero("fern", race="elf", level=6, weapons=[]),
        hero("cole", weapons=[]),
        weapons=[],
    )
    scene.when("join_hands", "mira", target="ash").end_turns("mira").when("join_hands", "fern", target="cole")
    burn(scene.when("submerge", target="ash"), "cole").then("ash", breathing="holding").then("cole", hp=31)


@by_level("taken", (11, 6), (11, 6), (6, 0))
def test_r12_energy_is_halved_rounding_up_or_cancelled_and_never_quartered(level, improved, taken):
    assert (
        tuple(40 - scorched(level, improved, "energy", dice).status("mira")["hp"] for dice in (FAILS, RESISTS)) == taken
    )


def test_r12_energy_that_cannot_be_resisted_is_halved():
    scene = duel("dwarf", 11, foe=ogre(mp=5, spells=[bolt(element="energy", resist="none")]), first="foes")
    scene.when("cast", "ogre", spell="bolt", target="mira", dice={"damage": [3, 4]})
    assert damage(scene).endswith("halved -5 = 6")


def test_r12_halving_comes_before_a_fumbles_additions_and_defense():
    scene = duel("dwarf", 11, foe=ogre(sections=[section(element="energy")]), first="foes")
    scene.when("attack", "ogre", target="mira", dice={"evasion": [1, 1], "fumble": [3], "damage": [3, 4]})
    scene.then("mira", hp=40 - (7 + 3 * 6 - 4))


@pytest.mark.parametrize("element", ["lightning", "water", None])
def test_r11_no_other_element_is_energy(element):
    burn(duel("dwarf", 11), "mira", element).then("mira", hp=31)


def test_r11_energy_is_halved_for_the_dwarf_alone():
    scene = duel("dwarf", 11, True, hero("ash", weapons=[]), weapons=[]).when("join_hands", "mira", target="ash")
    burn(burn(scene, "ash", "energy"), "mira", "energy").then("ash", hp=31).then("mira", hp=35)
