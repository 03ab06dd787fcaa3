"""How combatants come into a fight, and what follows it."""

import pytest

from bolas.encounter import InvalidInput
from tests.cast import hero, ogre, section
from tests.rules.d6.kit import brawl, kara, thug
from tests.rules.sword_world.combat_kit import check, gm, mistake
from tests.rules.sword_world.magic.kit import SEVEN, drake, fight, mage

LOOT = [
    {"roll": "always", "item": "Hide"},
    {"roll": "2-6", "item": "Tooth"},
    {"roll": "8～12", "item": "Claw"},
    {"roll": "13+", "item": "Gem"},
]


def test_current_hp_and_mp_are_where_they_start_and_not_the_maximum():
    foe = ogre(mp=9, current_mp=2, sections=[section(current_hp=7)])
    scene = fight(mage(current_hp=35, current_mp=3), foe).then("ogre", hp=7, max_hp=60, mp=2)
    scene.cast("Cure Wounds", "sol", dice={"damage": SEVEN}).then("sol", hp=40, mp=0)


@pytest.mark.parametrize("sheet", [hero(current_hp=41), hero(current_mp=1), ogre(sections=[section(current_hp=61)])])
def test_more_than_the_maximum_is_a_mistake(sheet):
    with pytest.raises(InvalidInput, match="over the maximum"):
        fight(sheet, ogre("imp"))


@pytest.mark.parametrize(("name", "names"), [("Rat", ["Rat A", "Rat B"]), ("ネズミ", ["ネズミA", "ネズミB"])])
def test_copies_are_lettered_at_the_start_and_when_they_join_in_either_game(name, names):
    rats, thugs = ogre("rat", name=name, copies=2), thug(id="rat", name=name, copies=2)
    for scene in (
        fight(hero(), rats),
        fight().when("join", combatant=rats),
        brawl(kara(), thugs),
        brawl().when("join", combatant=thugs),
    ):
        assert [scene.status(who)["name"] for who in ("rat-a", "rat-b")] == names


def test_copies_are_hurt_apart_and_those_that_join_take_the_next_letters():
    scene = fight(hero(), ogre(copies=2)).strike(target="ogre-a").then("ogre-a", hp=52).then("ogre-b", hp=60)
    assert mistake(scene, "join", combatant=ogre("ogre-b"))[0] == "duplicate_id"
    scene.when("join", combatant=ogre(copies=2)).then("ogre-c", hp=60).then("ogre-d", hp=60)


def test_after_the_fight_healing_needs_no_turn_and_the_last_turn_leaves_no_trace():
    sol = mage(abilities=["Heal Spray"], current_hp=1)
    scene = fight(sol, ogre(sections=[section(hp=1)])).when("move", "sol", pace="normal")
    scene.when("use", "sol", ability="Heal Spray", target="sol").strike("sol")
    for _ in range(2):
        scene.cast("Cure Wounds", "sol", dice={"damage": SEVEN}).when("use", "sol", ability="Heal Spray", target="sol")
    scene.then("sol", hp=1 + 3 + 2 * (9 + 3), mp=34).refuses("fight_over", "attack", "sol", target="ogre")


@pytest.mark.parametrize(
    ("classes", "faces", "wakes"),
    [({"ranger": 2}, [2, 3], True), ({"ranger": 2}, [2, 2], False), ({}, [5, 5], True), ({}, [4, 5], False)],
)
def test_first_aid_must_reach_the_hp_below_zero(classes, faces, wakes):
    scene = fight(hero(classes=classes, dexterity_bonus=3), hero("bren", current_hp=-10), ogre())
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
    scene = fight(hero(feats=feats), ogre(loot=LOOT)).refuses("not_during_a_fight", "loot", "mira", target="ogre").win()
    scene.when("loot", "mira", target="ogre", dice={"loot": faces}).then("mira", xp=0)
    assert scene.status("mira")["items"] == {"Hide": 1, **found}
    assert check(scene, "loot").count("effect") == len(feats)
    scene.refuses("already_looted", "loot", "mira", target="ogre")


def test_loot_is_rolled_for_each_section_but_always_comes_once():
    scene = fight(hero(), drake(loot=LOOT)).win().when("loot", "mira", target="drake", dice={"loot": [1, 2, 2, 2]})
    scene.then("mira", items={"Hide": 1, "Tooth": 2})


@pytest.mark.parametrize("had", [0, 1])
def test_a_looted_herb_joins_the_others_and_can_be_used(had):
    mira = hero(current_hp=1, items={"Lifegrass": had} if had else {})
    scene = fight(mira, ogre(loot=[{"roll": "自動", "item": "救命草"}])).win().when("loot", "mira", target="ogre")
    scene.then("mira", items={"Lifegrass": had + 1}).when("use_item", "mira", item="救命草", dice={"damage": SEVEN})
    scene.then("mira", hp=4, items={"Lifegrass": had})


def test_xp_is_level_times_ten_times_sections_for_each_winner_and_only_when_awarded():
    scene = fight(hero(), hero("bren", current_hp=0), drake(), ogre(level=2, copies=2))
    scene.refuses("not_during_a_fight", "award_xp").win().then("mira", xp=0).when("award_xp").then("bren", xp=160)
    scene.refuses("xp_already_awarded", "award_xp").when("award_xp", amount=1000).then("mira", xp=1160)


def test_a_sleeping_monster_counts_as_beaten_and_one_that_got_away_does_not():
    scene = fight(mage(), ogre(), ogre("imp")).cast("Nap", "ogre").when("end_fight", winner="party")
    scene.when("award_xp").then("sol", xp=60)


@pytest.mark.parametrize(
    ("hours", "hp", "mp"), [([2], 0, 0), ([3], 5, 8), ([5], 5, 8), ([6], 9, 15), ([12], 9, 15), ([6, 3], 9, 15)]
)
def test_rest_restores_by_three_hours_up_to_six_a_day(hours, hp, mp):
    scene = fight(hero(hp=41, current_hp=1, mp=15, current_mp=0), ogre()).refuses("not_during_a_fight", "rest", hours=3)
    scene.win()
    for each in hours:
        scene.when("rest", hours=each)
    scene.then("mira", hp=1 + hp, mp=mp).then("ogre", vitality="unconscious")
    scene.when("new_day").when("rest", hours=3).then("mira", hp=1 + hp + 5)


def test_the_gm_spends_mp_that_is_there_and_says_why():
    scene = gm(fight(hero(mp=5), ogre()), "spend_mp", "mira", amount=3).then("mira", mp=2)
    scene.refuses("not_enough_mp", "spend_mp", target="mira", amount=3, reason="a ritual")
    assert mistake(scene, "spend_mp", target="mira", amount=1)[0] == "missing_key"
