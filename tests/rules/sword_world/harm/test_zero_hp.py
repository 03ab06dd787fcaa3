"""Unconsciousness, Death Checks, waking, and monsters of several sections."""

import pytest

from bolas.encounter.model.events import FellProne
from bolas.rules.sword_world.facts.events import AttackDeclared, TargetNumberTried
from tests.cast import fight, hero, ogre, section, sword
from tests.rules.sword_world.kit import (
    SURE_HIT,
    check,
    damage,
    gm,
    hydra,
    mistake,
    refusal,
)

EVADED = {"evasion": [6, 6]}


def wounded(amount, *death):
    return gm(fight(hero(), hero("bren"), ogre()), "apply_damage", "mira", amount=amount, dice={"death": list(death)})


def test_one_hp_is_enough_and_none_is_not():
    wounded(39).then("mira", vitality="conscious")
    scene = wounded(40, 1, 2).then("mira", hp=0, vitality="unconscious", can_move=False, holding=["sword", "whip"])
    assert scene.events("fell_prone") == [FellProne("mira", "unconscious")]
    scene.refuses("unconscious", "end_turn", "mira")


@pytest.mark.parametrize(
    ("below", "faces", "vitality", "xp"),
    [(13, [3, 3], "unconscious", 0), (14, [3, 3], "dead", 0), (0, [1, 1], "dead", 50), (50, [6, 6], "unconscious", 0)],
)
def test_the_death_check_must_meet_the_hp_below_zero(below, faces, vitality, xp):
    scene = wounded(40 + below, *faces).then("mira", hp=-below, vitality=vitality, xp=xp)
    assert check(scene, "death") == f"dice {sum(faces)}, fortitude 7"
    assert scene.events("target_number_tried") == [TargetNumberTried("mira", "death", below, vitality != "dead")]


def test_only_more_damage_brings_another_death_check():
    scene = gm(wounded(41, 3, 3).end_turns("bren", "ogre"), "apply_damage", "mira", amount=4, kind="physical")
    gm(scene, "add_modifier", "mira", name="Charm", stat="death", value=2)
    gm(scene, "apply_damage", "mira", amount=12, dice={"death": [1, 2]}).then("mira", hp=-13, vitality="dead")
    assert check(scene, "death") == "dice 3, fortitude 7, effect(Charm) 2"


@pytest.mark.parametrize(("healed", "hp"), [(0, 1), (3, 1), (4, 1), (10, 7)])
def test_the_woken_have_at_least_one_hp_and_are_still_prone(healed, hp):
    scene = gm(wounded(43, 3, 3), "apply_healing", "mira", amount=healed).then("mira", vitality="unconscious")
    gm(scene, "set_vitality", "mira", vitality="conscious").then("mira", vitality="conscious", hp=hp, posture="prone")
    assert [(event.amount, event.hp) for event in scene.events("healed")] == ([(4 - healed, 1)] if healed < 4 else [])


def test_a_monster_at_zero_is_out_with_no_death_check_and_the_fight_is_won():
    scene = gm(fight(), "apply_damage", "ogre", amount=200).then("ogre", hp=-140, vitality="unconscious")
    assert scene.encounter.state.winner == "party"


def test_each_section_has_its_own_figures():
    scene = fight(hero(), hydra()).when(
        "attack", "mira", target="hydra", target_section="head", weapon="sword", dice=SURE_HIT
    )
    assert scene.events("attack_declared") == [AttackDeclared("mira", "hydra", weapon="sword", target_section="head")]
    assert (check(scene, "evasion"), damage(scene)) == (
        "fixed 7, evasion 6",
        "power(20) 1, extra_damage 7, defense -2 @hydra = 6",
    )
    scene.then("hydra", hp=54, max_hp=60, sections={"trunk": 30, "head": 14, "tail": 10}, evasion=5, defense=4)


def test_each_section_that_is_up_has_its_own_major_action():
    scene = gm(fight(hero(), hydra(), first="foes"), "apply_damage", "hydra", section="head", amount=20)
    assert refusal(scene, "attack", "hydra", target="mira", section="head") == (
        "section_down",
        {"who": "hydra", "section": "head"},
    )
    assert mistake(scene, "attack", "hydra", target="mira", section="wing")[:2] == ("unknown_section", "section")
    for name in ("trunk", "tail"):
        assert scene.when("attack", "hydra", target="mira", dice=EVADED).events("attack_declared")[0].section == name
        scene.refuses("major_action_spent", "attack", "hydra", target="mira", section=name)
    assert refusal(scene, "attack", "hydra", target="mira") == ("major_action_spent", {"who": "hydra"})


def test_a_section_with_one_hp_acts_and_can_be_named_as_the_weapon():
    scene = gm(fight(hero(), hydra(), first="foes"), "apply_damage", "hydra", section="head", amount=19)
    assert (
        check(scene.when("attack", "hydra", target="mira", weapon="head", dice=EVADED), "accuracy")
        == "fixed 7, accuracy 9"
    )


def test_a_section_with_no_accuracy_attacks_only_with_a_weapon():
    idle = [section(accuracy=None), section("base", accuracy=None)]
    fight(hero(), ogre(sections=idle), first="foes").refuses("no_weapon", "attack", "ogre", target="mira")
    scene = fight(hero(), ogre(sections=idle, weapons=[sword()]), first="foes").when(
        "attack", "ogre", target="mira", dice=EVADED
    )
    assert scene.events("attack_declared") == [AttackDeclared("ogre", "mira", weapon="sword", section="body")]


def test_the_default_target_is_the_first_section_that_is_up():
    scene = fight(hero(), ogre(sections=[section("a", hp=2), section("b", hp=2)]), hydra())
    for _ in range(5):
        gm(scene, "apply_damage", "ogre", amount=1)
    scene.then("ogre", sections={"a": -1, "b": 0})


@pytest.mark.parametrize(
    ("cores", "rule", "felled", "down"),
    [
        ("a", "any", "bc", False),
        ("a", "any", "a", True),
        ("ab", "any", "b", True),
        ("ab", "all", "bc", False),
        ("ab", "all", "ab", True),
        ("", "any", "ab", False),
        ("", "any", "abc", True),
    ],
)
def test_a_monster_falls_with_its_core_or_else_with_every_section(cores, rule, felled, down):
    scene = fight(hero(), ogre(cores=rule, sections=[section(name, core=name in cores) for name in "abc"]))
    for name in felled:
        gm(scene, "apply_damage", "ogre", section=name, amount=60)
    scene.then("ogre", vitality="unconscious" if down else "conscious")


def test_waking_a_monster_raises_only_what_keeps_it_down():
    scene = gm(
        gm(fight(hero(), hydra()), "apply_damage", "hydra", section="tail", amount=12),
        "apply_damage",
        "hydra",
        amount=35,
    )
    gm(scene, "set_vitality", "hydra", vitality="conscious").then(
        "hydra", sections={"trunk": 1, "head": 20, "tail": -2}
    )
    scene = gm(fight(hero(), ogre(sections=[section(), section("tail")])), "apply_damage", "ogre", amount=60)
    gm(gm(scene, "set_vitality", "ogre", vitality="unconscious"), "set_vitality", "ogre", vitality="conscious").then(
        "ogre", hp=60
    )


def test_a_core_at_1_hp_outlasts_the_fall_of_another_section():
    scene = gm(fight(hero(), hydra()), "apply_damage", "hydra", section="trunk", amount=29)
    gm(scene, "apply_damage", "hydra", section="tail", amount=10).then("hydra", vitality="conscious")
