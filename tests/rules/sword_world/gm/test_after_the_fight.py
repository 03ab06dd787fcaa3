"""What follows a fight: healing, loot, XP and rest."""

import pytest

from tests.cast import hero, ogre, section
from tests.rules.sword_world.kit import SEVEN, check, checked_fight, gm, gun, mage, mistake, small_drake

LOOT = [
    {"roll": "always", "item": "Hide"},
    {"roll": "2-6", "item": "Tooth"},
    {"roll": "8～12", "item": "Claw"},
    {"roll": "13+", "item": "Gem"},
]


def test_after_the_fight_healing_needs_no_turn_and_the_last_turn_leaves_no_trace():
    sol = mage(abilities=["Heal Spray"], current_hp=1)
    scene = checked_fight(sol, ogre(sections=[section(hp=1)])).when("move", "sol", pace="normal")
    scene.when("use", "sol", ability="Heal Spray", target="sol").strike("sol")
    for _ in range(2):
        scene.cast("Cure Wounds", "sol", dice={"damage": SEVEN}).when("use", "sol", ability="Heal Spray", target="sol")
    scene.then("sol", hp=1 + 3 + 2 * (9 + 3), mp=34).refuses("fight_over", "attack", "sol", target="ogre")


@pytest.mark.parametrize(
    ("classes", "faces", "wakes"),
    [({"ranger": 2}, [2, 3], True), ({"ranger": 2}, [2, 2], False), ({}, [5, 5], True), ({}, [4, 5], False)],
)
def test_first_aid_must_reach_the_hp_below_zero(classes, faces, wakes):
    scene = checked_fight(hero(classes=classes, dexterity_bonus=3), hero("bren", current_hp=-10), ogre())
    scene.refuses("not_during_a_fight", "first_aid", "mira", target="bren").win()
    scene.when("first_aid", "mira", target="bren", dice={"first_aid": faces})
    scene.then("bren", hp=1 if wakes else -10, vitality="conscious" if wakes else "unconscious")


@pytest.mark.parametrize(
    ("feats", "faces", "found"),
    [
        ([], [1, 1], {"Tooth": 1}),
        ([], SEVEN, {}),
        ([], [6, 6], {"Claw": 1}),
        (["トレジャーハント"], SEVEN, {"Claw": 1}),
        (["Treasure Hunt", "Keen Eyes"], [5, 6], {"Gem": 1}),
    ],
)
def test_loot_comes_from_the_monsters_table_once(feats, faces, found):
    scene = (
        checked_fight(hero(feats=feats), ogre(loot=LOOT))
        .refuses("not_during_a_fight", "loot", "mira", target="ogre")
        .win()
    )
    scene.when("loot", "mira", target="ogre", dice={"loot": faces}).then("mira", xp=0)
    assert scene.status("mira")["items"] == {"Hide": 1, **found}
    assert check(scene, "loot").count("effect") == len(feats)
    scene.refuses("already_looted", "loot", "mira", target="ogre")


def test_loot_is_rolled_for_each_section_but_always_comes_once():
    scene = (
        checked_fight(hero(), small_drake(loot=LOOT))
        .win()
        .when("loot", "mira", target="drake", dice={"loot": [1, 2, 2, 2]})
    )
    scene.then("mira", items={"Hide": 1, "Tooth": 2})


@pytest.mark.parametrize("had", [0, 1])
def test_a_looted_herb_joins_the_others_and_can_be_used(had):
    mira = hero(current_hp=1, items={"Lifegrass": had} if had else {})
    scene = (
        checked_fight(mira, ogre(loot=[{"roll": "自動", "item": "救命草"}])).win().when("loot", "mira", target="ogre")
    )
    scene.then("mira", items={"Lifegrass": had + 1}).when("use_item", "mira", item="救命草", dice={"damage": SEVEN})
    scene.then("mira", hp=4, items={"Lifegrass": had})


def test_xp_is_level_times_ten_times_sections_for_each_winner_and_only_when_awarded():
    scene = checked_fight(hero(), hero("bren", current_hp=0), small_drake(), ogre(level=2, copies=2))
    scene.refuses("not_during_a_fight", "award_xp").win().then("mira", xp=0).when("award_xp").then("bren", xp=160)
    scene.refuses("xp_already_awarded", "award_xp").when("award_xp", amount=1000).then("mira", xp=1160)


def test_a_sleeping_monster_counts_as_beaten_and_one_that_got_away_does_not():
    scene = checked_fight(mage(), ogre(), ogre("imp")).cast("Nap", "ogre").when("end_fight", winner="party")
    scene.when("award_xp").then("sol", xp=60)


@pytest.mark.parametrize(
    ("hours", "hp", "mp"), [([2], 0, 0), ([3], 5, 8), ([5], 5, 8), ([6], 9, 15), ([12], 9, 15), ([6, 3], 9, 15)]
)
def test_rest_restores_by_three_hours_up_to_six_a_day(hours, hp, mp):
    scene = checked_fight(hero(hp=41, current_hp=1, mp=15, current_mp=0), ogre()).refuses(
        "not_during_a_fight", "rest", hours=3
    )
    scene.win()
    for each in hours:
        scene.when("rest", hours=each)
    scene.then("mira", hp=1 + hp, mp=mp).then("ogre", vitality="unconscious")
    scene.when("new_day").when("rest", hours=3).then("mira", hp=1 + hp + 5)


def test_the_gm_spends_mp_that_is_there_and_says_why():
    scene = gm(checked_fight(hero(mp=5), ogre()), "spend_mp", "mira", amount=3).then("mira", mp=2)
    scene.refuses("not_enough_mp", "spend_mp", target="mira", amount=3, reason="a ritual")
    assert mistake(scene, "spend_mp", target="mira", amount=1)[0] == "missing_key"


def over(*party):
    return checked_fight(*party, ogre()).when("end_fight", winner="party")


def test_several_can_be_cured_after_the_fight_with_no_declaration():
    scene = over(mage(mp=10, feats=["Metamagic: Targets"]), hero(current_hp=1), hero("bren", current_hp=1))
    scene.when(
        "cast", "sol", spell="Cure Wounds", targets=["mira", "bren"], dice={"casting": [3, 4], "damage": [1, 1, 1, 1]}
    )
    scene.then("sol", mp=10 - 2 * 3)


def test_a_healing_bullet_can_be_fired_after_the_fight_but_no_other_attack_made():
    magic = {"artificer": {"level": 2, "power": 5}}
    scene = over(mage(magic=magic, weapons=[gun()]), hero(current_hp=1))
    scene.when("cast", "sol", spell="Healing Bullet").refuses("fight_over", "attack", "mira", target="ogre")
    # Power 0 on a 7 is 2.
    scene.when("attack", "sol", target="mira", dice={"accuracy": [3, 4], "damage": [3, 4]}).then("mira", hp=1 + 2 + 5)
    scene.refuses("fight_over", "attack", "sol", target="ogre")
