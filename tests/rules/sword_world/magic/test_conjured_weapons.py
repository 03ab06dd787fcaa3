"""Weapons that last as long as an effect, and other uses that arm or disarm."""

import pytest

from tests.cast import hero, ogre, sword
from tests.rules.sword_world.kit import SEVEN, checked_fight, checks, gun, legal, mage

SCORES = {"classes": {"fighter": 5, "alchemist": 5}, "dexterity_bonus": 3, "intelligence_bonus": 2, "mp": 30}


def weapons(scene, who="mira"):
    return [each.weapon for each in legal(scene, who, "attack") if each.then is None]


@pytest.mark.parametrize(
    ("name", "how", "on_seven", "rounds"),
    [
        ("Instant Weapon", {"rank": "B"}, 3, 6),
        ("Instant Weapon", {"rank": "S"}, 7, 6),
        ("Dragon Tail", {}, 3, 18),
        ("Fenrir's Bite", {}, 4, 3),
    ],
)
def test_it_strikes_with_the_bearers_class_and_scores_until_its_time_is_up(name, how, on_seven, rounds):
    scene = checked_fight(hero(abilities=[name], weapons=[sword(accuracy=1)], **SCORES), ogre())
    scene.when("use", "mira", ability=name, **how).strike(weapon=name)
    assert (checks(scene, "accuracy"), scene.hurt()) == (["dice 7, accuracy 8"], [("ogre", on_seven + 5 + 2 - 4)])
    encounter = scene.encounter
    assert [each.id for each in encounter.ruleset.carried(encounter.state, "mira").weapons] == ["sword"]
    assert weapons(scene.until("mira", rounds - 1)) == ["sword", name]
    assert weapons(scene.until("mira", 1).when("begin_turn", "mira")) == ["sword"]


def test_a_friend_with_no_scores_on_their_sheet_wields_it_as_their_first_weapon():
    scene = checked_fight(hero(abilities=["Instant Weapon"]), hero("bren", weapons=[sword(extra_damage=9)]), ogre())
    scene.when("use", "mira", ability="Instant Weapon", target="bren", rank="A").until("bren")
    assert scene.strike("bren", weapon="Instant Weapon").hurt() == [("ogre", 5 + 9 - 4)]


def test_a_created_weapon_is_magic_and_of_the_power_chosen():
    scene = checked_fight(mage(weapons=[sword()]), ogre(abilities=["Normal Weapon Immunity"]))
    scene.cast("Create Weapon", spend=30).then("sol", mp=33).until("sol", 1)
    assert scene.strike("sol", weapon="Create Weapon").hurt() == [("ogre", 7 + 7 - 4)]


def test_someone_with_a_tail_grows_no_second():
    tail = sword(id="tail", category="wrestling", hand="none")
    scene = checked_fight(hero(race="lildraken", abilities=["Dragon Tail"], weapons=[tail], mp=3), ogre())
    assert weapons(scene.when("use", "mira", ability="Dragon Tail")) == ["tail"]


@pytest.mark.parametrize(("rank", "left"), [("A", ["Barkmail"]), ("S", [])])
def test_dispel_needle_ends_the_arts_whose_success_value_it_beats(rank, left):
    rook = hero("rook", side="foes", abilities=["Beetleskin", "Barkmail"], **SCORES)
    scene = checked_fight(hero(abilities=["Dispel Needle"], **SCORES), rook, first="foes")
    scene.when("use", "rook", ability="Beetleskin")
    scene.when("use", "rook", ability="Barkmail", major=True, dice={"casting": [4, 4]}).until("mira")
    scene.refuses("not_on_them", "use", "mira", ability="Dispel Needle", target="rook", rank="B")
    assert "rook" in [each.target for each in legal(scene, "mira", "use")]
    scene.when("use", "mira", ability="Dispel Needle", target="rook", rank=rank, major=True, dice={"casting": SEVEN})
    assert [each.name for each in scene.encounter.state["rook"].effects] == left


@pytest.mark.parametrize(("rank", "left"), [("A", ["Beetleskin"]), ("S", [])])
def test_as_a_minor_action_dispel_needle_has_only_what_its_rank_adds(rank, left):
    scene = checked_fight(hero(abilities=["Dispel Needle", "Beetleskin"], **SCORES), ogre())
    scene.when("use", "mira", ability="Beetleskin").when("use", "mira", ability="Dispel Needle", rank=rank)
    assert [each.name for each in scene.encounter.state["mira"].effects] == left


@pytest.mark.parametrize("space", [{}, {"areas": True}])
def test_a_healing_bullet_may_be_fired_at_oneself(space):
    scene = checked_fight(mage(weapons=[gun()], current_hp=10), ogre(), **space)
    scene.cast("Healing Bullet", dice={"casting": None})
    assert "sol" in [each.target for each in legal(scene, "sol", "attack")]
    scene.strike("sol", "sol", "gun").then("sol", hp=10 + 2 + 6)


def test_trample_lets_the_mount_strike_several():
    horse = {key: each for key, each in ogre("horse", mount=True).items() if key not in ("side", "kind")}
    scene = checked_fight(hero(abilities=["Trample"], classes={"rider": 5}, servants=[horse]), ogre(), ogre("troll"))
    scene.refuses("too_many_sections", "attack", "mira-horse", targets=["ogre", "troll"])
    scene.when("use", "mira", ability="Trample", target="ogre")
    scene.when("attack", "mira-horse", targets=["ogre", "troll"], dice={"accuracy": SEVEN, "damage": SEVEN * 2})
    assert scene.hurt() == [("ogre", 9), ("troll", 9)]
