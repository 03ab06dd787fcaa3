"""Checks, the Power Table and Defense."""

import pytest

from bolas.encounter import Encounter
from bolas.encounter.model.events import AttackHit
from tests.cast import fight, hero, ogre, section, sword
from tests.rules.sword_world.kit import (
    SURE_HIT,
    bind,
    bolt,
    check,
    damage,
    gm,
    hydra,
    mistake,
    refusal,
    rival,
)


def slash(*faces, scene=None, **weapon):
    scene = scene or fight(hero(weapons=[sword(**weapon)]), ogre())
    return scene.when("attack", "mira", target="ogre", weapon="sword", dice={"accuracy": [6, 5], "damage": list(faces)})


def test_a_hit_needs_more_than_the_evasion():
    scene = fight().when("attack", "mira", target="ogre", weapon="sword", dice={"accuracy": [2, 2]}).then("ogre", hp=60)
    assert (check(scene, "accuracy"), check(scene, "evasion")) == ("dice 4, accuracy 8", "fixed 7, evasion 5")
    assert [event.terms[0].faces for event in scene.events("check_made")] == [(2, 2), ()]
    scene = fight().when("attack", "mira", target="ogre", weapon="sword", dice={"accuracy": [2, 3], "damage": [3, 4]})
    assert scene.events("attack_hit") == [AttackHit("mira", "ogre")]
    assert damage(scene) == "power(20) 5, extra_damage 7, defense -4 @ogre = 8"


def test_double_sixes_succeed_whatever_the_total():
    scene = fight(hero(), ogre(sections=[section(evasion=99, accuracy=99)]))
    scene.when("attack", "mira", target="ogre", weapon="sword", dice={"accuracy": [6, 6], "damage": [1, 2]})
    assert [event.automatic for event in scene.then("ogre", hp=56).events("check_made")] == ["success", None]
    scene.end_turns("mira").when("attack", "ogre", target="mira", dice={"evasion": [6, 6]}).then("mira", hp=40, xp=0)


def test_double_ones_fail_whatever_the_total():
    scene = fight(hero(evasion=99), ogre(sections=[section(accuracy=-20)]), first="foes", defensive_fumbles=False)
    scene.when("attack", "ogre", target="mira", dice={"evasion": [1, 1], "damage": [3, 3]}).then("mira", hp=32, xp=50)


def test_monsters_can_roll_instead_of_using_fixed_values():
    scene = fight(first="foes", monster_rolls="rolled")
    scene.when("attack", "ogre", target="mira", dice={"accuracy": [2, 3], "evasion": [2, 3]}).then("mira", hp=40)
    assert check(scene, "accuracy") == "dice 5, accuracy 7"
    scene.end_turns("ogre", "mira").when("attack", "ogre", target="mira", dice={"accuracy": [1, 1]}).then("ogre", xp=0)


@pytest.mark.parametrize(
    ("code", "faces", "terms"),
    [
        ("2d+6", [1, 1], "dice 2, damage 6"),
        ("2d+6", [6, 6], "dice 12, damage 6"),
        ("3D6 - 1", [2, 3, 4], "dice 9, damage -1"),
        ("1d", [5], "dice 5"),
        ("9", [], "damage 9"),
    ],
)
def test_a_monsters_damage_has_no_criticals_and_no_failures(code, faces, terms):
    scene = fight(hero(defense=0), ogre(sections=[section(damage=code)]), first="foes")
    assert (
        damage(scene.when("attack", "ogre", target="mira", dice={"evasion": [1, 2], "damage": faces})).split(" = ")[0]
        == terms
    )
    assert scene.events("damage_taken")[0].terms[0].faces == tuple(faces)


def test_a_roll_at_the_critical_value_is_rolled_again_and_extra_damage_counts_once():
    assert damage(slash(4, 5)) == "power(20) 7, extra_damage 7, defense -4 @ogre = 10"
    scene = slash(5, 5, 6, 6, 1, 2)
    assert (
        damage(scene)
        == "power.critical(20) 8, power.critical(20) 10, power(20) 1, extra_damage 7, defense -4 @ogre = 22"
    )
    (taken,) = scene.events("damage_taken")
    assert ([term.faces for term in taken.terms[:3]], taken.kind) == ([(5, 5), (6, 6), (1, 2)], "physical")


def test_double_ones_on_the_first_roll_deal_nothing_and_earn_xp():
    scene = slash(1, 1)
    assert damage(scene) == "power.failed(20) 0 = 0"
    assert scene.events("damage_taken")[0].terms[0].faces == (1, 1)
    assert [(event.who, event.amount, event.cause) for event in scene.events("xp_gained")] == [
        ("mira", 50, "automatic_failure")
    ]


def test_double_ones_after_a_critical_only_end_the_chain():
    assert (
        damage(slash(5, 5, 1, 1).then("mira", xp=0))
        == "power.critical(20) 8, power(20) 0, extra_damage 7, defense -4 @ogre = 11"
    )


def test_a_critical_value_of_thirteen_never_criticals():
    slash(6, 6, critical=13).then("ogre", hp=47)


def test_modifiers_lower_the_critical_value_no_further_than_eight():
    def keen(value):
        return gm(fight(), "add_modifier", "mira", name="Keen", stat="critical", value=value)

    slash(4, 5, 1, 2, scene=keen(-1)).then("ogre", hp=60 - (7 + 1 + 7 - 4))
    slash(4, 4, 3, 4, scene=keen(-5)).then("ogre", hp=60 - (6 + 5 + 7 - 4))


def test_the_gm_can_replace_a_row_of_the_power_table():
    slash(1, 2, scene=fight(power_rows={"20": list(range(11, 21))})).then("ogre", hp=60 - (11 + 7 - 4))


def test_defense_can_stop_everything_but_heals_nothing():
    assert (
        damage(slash(1, 2, extra_damage=0).then("ogre", hp=60)) == "power(20) 1, extra_damage 0, defense -4 @ogre = 0"
    )


@pytest.mark.parametrize(("worn", "terms"), [(-4, ", defense -4 @ogre, effect(Rust) 4 @ogre"), (-5, "")])
def test_defense_worn_to_nothing_adds_no_damage(worn, terms):
    scene = gm(fight(), "add_modifier", "ogre", name="Rust", stat="defense", value=worn).then("ogre", defense=0)
    assert damage(slash(1, 2, scene=scene)) == f"power(20) 1, extra_damage 7{terms} = 8"


def test_a_sections_attack_can_be_magic_or_of_an_element():
    def burnt(race):
        scene = fight(hero(race=race), ogre(sections=[section(magic_damage=True, element="fire")]), first="foes")
        return damage(scene.when("attack", "ogre", target="mira", dice={"evasion": [1, 2], "damage": [3, 3]}))

    assert (burnt("elf"), burnt("dwarf")) == ("dice 6, damage 6 = 12", "dice 6, damage 6, immune -12 = 0")


def test_whom_one_can_attack():
    scene = gm(fight(hero(), hero("bren"), ogre(), hydra()), "set_vitality", "ogre", vitality="dead")
    assert refusal(scene, "attack", "mira", target="mira") == ("self_target", {"who": "mira"})
    assert refusal(scene, "attack", "mira", target="ogre") == ("target_dead", {"who": "ogre"})
    assert mistake(scene, "attack", "mira", target="hydra", target_section="tale") == (
        "unknown_section",
        "target_section",
        {"name": "tale", "suggestion": "tail"},
    )
    scene.when("attack", "mira", target="bren", weapon="sword", dice=SURE_HIT | {"evasion": [1, 2]}).then("bren", hp=36)


def prompts(scene, command, *answers):
    """Play a command by hand, and return each prompt's roller, purpose, number of dice and dice bot command."""
    asked = [scene.encounter.do(command).prompt]
    asked += [scene.encounter.answer(scene.encounter.prompt, answer).prompt for answer in answers]
    assert asked.pop() is None
    return [f"{each.who} {each.purpose} {each.dice} {each.hint}" for each in asked]


def test_each_roll_is_asked_of_the_right_person_with_its_dice_bot_command():
    attack = {"do": "attack", "actor": "mira", "target": "rook", "weapon": "whip"}
    assert prompts(fight(hero(), rival()), attack, [3, 3], [1, 1], [1], [2], [3], [3, 3], [3], [1]) == [
        "mira accuracy 2 2D6+8",
        "rook evasion 2 2D6+7",
        *["rook fumble 1 FT"] * 3,
        "mira damage 2 K10[12]+22",
        "mira location 1 TT",
        "mira pick 1 1D6",
    ]
    attack = {"do": "attack", "actor": "ogre", "target": "mira"}
    assert prompts(fight(first="foes"), attack, [1, 2], [3, 3])[1] == "ogre damage 2 2D6+6"
    scene = fight(hero(mp=5, spells=[bolt(critical=20)]), ogre())
    assert (
        prompts(scene, {"do": "cast", "actor": "mira", "spell": "bolt", "target": "ogre"}, [5, 5], [3, 3])[1]
        == "mira damage 2 K20[13]+6"
    )


def test_initiative_and_choking_are_asked_with_their_dice_bot_commands():
    asked = Encounter.start("sw2.0", [hero(initiative=3), ogre()]).prompt
    assert (asked.who, asked.purpose, asked.hint) == ("mira", "initiative", "2D6+3")
    assert prompts(bind(fight(), "mira", "neck"), {"do": "end_turn", "actor": "mira"}, [1]) == ["mira choke 1 1D6"]


@pytest.mark.parametrize(("weapon", "lost"), [({}, 8), ({"thrown": True}, 4), ({"category": "bow"}, 4)])
def test_a_melee_feat_does_nothing_for_a_throw_or_a_shot(weapon, lost):
    scene = fight(hero(feats=["Power Strike"], weapons=[sword(**weapon)]), ogre())
    slash(1, 2, scene=scene.when("declare_feat", "mira", feat="Power Strike")).then("ogre", hp=60 - lost)


@pytest.mark.parametrize(("typed", "lost"), [(9, 5), ("9", 5), (0, 0)])
def test_fixed_damage_may_be_a_bare_number(typed, lost):
    scene = fight(hero(), ogre(sections=[section(damage=typed)]), first="foes")
    scene.when("attack", "ogre", target="mira", dice={"evasion": [1, 2]}).then("mira", hp=40 - lost)
