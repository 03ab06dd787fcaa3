"""Spellsongs, rhythm and finales. Lio is a Bard 5 with a Spirit Bonus of 3, so his Bardic Power is 8."""

import pytest

from bolas.replay import narrate
from tests.cast import hero, ogre
from tests.rules.sword_world.kit import SEVEN, check, checked_fight, rolls


def stage(*learnt, rhythm=None, foes=(), **options):
    lio = hero("lio", classes={"bard": 5}, spirit_bonus=3, abilities=list(learnt), counters=rhythm or {})
    lio |= {"position": [0, 0]} if options.get("distances") else {}
    return checked_fight(lio, hero(current_hp=1, hp=60, mp=30, current_mp=0), *(foes or [ogre()]), **options)


def play(scene, art, casting, dice=None, **arguments):
    return scene.when("use", "lio", ability=art, dice={"casting": casting, **(dice or {})}, **arguments)


def rhythm(scene):
    return tuple(scene.status("lio")["counters"][each] for each in ("uplifting", "calming", "enchanting"))


@pytest.mark.parametrize(("dice", "earned"), [([1, 1], 0), ([1, 3], 1), ([2, 3], 2)])
def test_morale_earns_one_rhythm_and_another_from_a_flourish_of_13(dice, earned):
    scene = play(stage("モラル"), "Morale", dice)
    assert (check(scene, "casting"), rhythm(scene)) == (f"dice {sum(dice)}, standard_value 8", (earned, 0, 0))


def test_a_song_is_a_major_action_that_takes_every_other_hearer_for_one_round():
    scene = play(stage("Morale"), "Morale", SEVEN).then("lio", effects=[]).then("ogre", effects=["Morale"])
    assert "Lio's ↑ rhythm: +1".lower() in narrate(scene.encounter).lower()
    assert "楽素↑：+1" in narrate(scene.encounter, language="ja")
    scene.refuses("major_action_spent", "use", "lio", ability="Morale").until("mira").strike()
    assert check(scene, "accuracy") == "dice 7, accuracy 8, effect(Morale) 1"
    scene.until("lio", 1).when("begin_turn", "lio").then("mira", effects=[])


def test_friends_resist_a_ballad_too_and_a_construct_does_not_feel_it():
    scene = stage("Ballad", foes=[ogre(), ogre("golem", classification="construct")])
    play(scene, "Ballad", SEVEN, {"resist": [5, 6]})
    assert rolls(scene) == ["lio casting", "mira resist"]
    scene.then("mira", evasion=7).then("ogre", evasion=4).then("golem", evasion=5)


def test_a_song_reaches_50_metres():
    foes = [ogre(position=[45, 0]), ogre("far", position=[70, 0])]
    scene = play(stage("Morale", foes=foes, distances=True), "Morale", SEVEN)
    scene.then("ogre", effects=["Morale"]).then("far", effects=[])


@pytest.mark.parametrize(("calming", "evasion"), [(1, 5), (2, 3)])
def test_requiem_always_earns_rhythm_but_hinders_only_undead_and_only_with_enough_stored(calming, evasion):
    scene = stage("Requiem", rhythm={"calming": calming, "enchanting": 1}, foes=[ogre(undead=True)])
    play(scene, "Requiem", SEVEN).then("ogre", evasion=evasion).then("mira", evasion=7)
    assert rhythm(scene) == (0, calming + 1, 2)


def test_rhythm_fades_in_a_turn_without_music_and_ends_with_the_fight():
    scene = stage("Morale", rhythm={"calming": 2})
    assert rhythm(play(scene, "Morale", SEVEN).until("lio", 1)) == (2, 2, 0)
    assert rhythm(scene.until("lio", 1)) == (1, 1, 0)
    assert "counters" not in scene.win().encounter.carry("party").combatants[0]


def test_spring_breeze_spends_two_rhythm_on_power_10_and_bardic_power():
    scene = stage("終律：春の強風", rhythm={"uplifting": 3})
    play(scene, "Spring Breeze", SEVEN, {"damage": SEVEN}, target="ogre")
    assert (scene.hurt(), rhythm(scene)) == ([("ogre", 3 + 8)], (1, 0, 0))
    scene.until("lio", 1).refuses("cannot_pay", "use", "lio", ability="Spring Breeze", target="ogre")


def test_beasts_roar_takes_three_named_targets_and_resisting_halves_it():
    scene = stage("Beast's Roar", rhythm={"uplifting": 4}, foes=[ogre(each) for each in "abcd"], areas=True)
    scene.refuses("too_many_sections", "use", "lio", ability="Beast's Roar", targets=list("abcd"))
    play(scene, "Beast's Roar", [2, 4], {"damage": SEVEN * 3}, targets=list("abd"))
    assert scene.hurt() == [(each, 7) for each in "abd"], "half of 5 + 8, rounded up"


@pytest.mark.parametrize(
    ("finale", "restored"), [("Summer Vitality", {"hp": 1 + 5 + 8}), ("Autumn Harvest", {"mp": 2 + 8})]
)
def test_a_restoring_finale_serves_each_living_target_once(finale, restored):
    scene = stage(finale, rhythm={"uplifting": 2, "calming": 2, "enchanting": 2}, foes=[ogre(undead=True)])
    scene.refuses("not_on_them", "use", "lio", ability=finale, target="ogre")
    play(scene, finale, SEVEN, {"damage": SEVEN}, target="mira").then("mira", **restored)
    scene.until("lio", 1).refuses("had_it_already", "use", "lio", ability=finale, target="mira")
    checked_fight(*scene.win().encounter.carry("party").combatants, ogre())
