"""Monster Knowledge, weak points, and what each side gets to see."""

import pytest

from bolas.replay.story.narration import narrate
from bolas.replay.story.views import View
from tests.cast import hero, ogre, section, sword
from tests.rules.sword_world.kit import SEVEN, check, checked_fight, gm, gun, mage, rolls

WEAPONS = [sword(category="sword"), sword(id="mace", category="mace", hand="none", silver=True), gun(hand="left")]


def sage(id="sol", **changes):
    return mage(id, **{"knowledge": 5, "classes": {"sage": 3}, "weapons": WEAPONS, **changes})


def beast(against="physical", **changes):
    return ogre(**{"reputation": 10, "weak_point": {"value": 13, "against": against, "bonus": 2}, **changes})


def identify(scene, faces=(4, 4), actor="sol", target="ogre"):
    return scene.when("identify", actor, target=target, dice={"knowledge": list(faces)})


@pytest.mark.parametrize(
    ("classes", "faces", "identified", "weak_point"),
    [
        ({"sage": 1}, [2, 2], False, False),
        ({"sage": 1}, [2, 3], True, False),
        ({"sage": 1}, [3, 4], True, False),
        ({"sage": 1}, [4, 4], True, True),
        ({}, [4, 4], True, False),
        ({}, [6, 6], True, False),
    ],
)
def test_reputation_identifies_and_only_a_sage_finds_the_weak_point(classes, faces, identified, weak_point):
    scene = identify(checked_fight(sage(classes=classes), beast()), faces)
    scene.then("ogre", identified=identified, weak_point_known=weak_point)


def test_it_is_free_out_of_turn_and_once_for_each_actor_and_kind():
    scene = checked_fight(sage(), sage("pia"), beast(copies=2), beast(id="imp"), first="foes").bite("sol", "imp")
    identify(scene, [1, 1], target="ogre-a").then("sol", turn="waiting", xp=50).then("imp", turn="acting")
    scene.refuses("already_studied", "identify", "sol", target="ogre-b")
    identify(scene, actor="pia", target="ogre-b").then("ogre-a", identified=True).then("imp", identified=False)
    identify(scene, target="imp").when("join", combatant=beast()).then("ogre", weak_point_known=True)


@pytest.mark.parametrize(
    ("against", "met_by"),
    [
        ("physical", ["sword", "mace"]),
        ("magic", ["gun", "Fire Bolt", "Force"]),
        ("fire", ["Fire Bolt"]),
        ("silver", ["mace"]),
        ("sword", ["sword"]),
        ("edged", ["sword"]),
        ("bludgeoning", ["mace", "Force"]),
        ("healing", []),
        ("accuracy", []),
    ],
)
def test_a_weak_point_adds_to_damage_of_its_kind(against, met_by):
    scene, found = identify(checked_fight(sage(), beast(against))), []
    for means in ("sword", "mace", "gun", "Fire Bolt", "Force"):
        scene.when("use", "sol", ability="Solid Bullet")
        scene.strike("sol", weapon=means) if means.islower() else scene.cast(means, "ogre", dice={"damage": SEVEN})
        found += [means] * ("2(Weak Point)" in scene.sums()[0])
        scene.until("sol", 1)
    assert found == met_by


@pytest.mark.parametrize(("faces", "terms"), [([4, 4], "5 7 2(Weak Point) -4"), ([3, 4], "5 7 -4")])
def test_a_weak_point_serves_the_whole_party_once_found_and_comes_before_defense(faces, terms):
    assert identify(checked_fight(sage(), hero(), beast()), faces).strike().sums() == [terms]


def test_weak_points_of_accuracy_and_healing():
    scene = identify(checked_fight(sage(), beast("accuracy"))).strike("sol", dice={"accuracy": [1, 2]})
    assert (check(scene, "accuracy"), scene.hurt()) == ("dice 3, accuracy 8, effect(Weak Point) 2", [("ogre", 8)])
    scene = identify(checked_fight(sage(), beast("healing", classification="undead")))
    assert scene.cast("Cure Wounds", "ogre", dice={"damage": [6, 6]}).sums() == ["7 6 2(Weak Point)"]


def test_weakness_exploit_doubles_it_for_that_sage_only():
    scene = identify(checked_fight(sage(feats=["弱点看破"]), hero(), beast()))
    assert scene.strike("sol").hurt() == [("ogre", 12)]
    assert "Weakness Exploit" in narrate(scene.encounter, viewer="party")
    assert scene.end_turns("sol").strike().hurt() == [("ogre", 10)]


@pytest.mark.parametrize(
    "kind", [{"classification": "fairy"}, {"classification": "construct", "name": "オークゴーレム"}]
)
def test_a_caster_knows_their_schools_own_creatures_without_a_roll(kind):
    scene = checked_fight(mage(), beast(**kind)).when("identify", "sol", target="ogre").then("ogre", identified=True)
    assert rolls(scene) == []


def test_identifying_shows_the_sheet_to_that_side_only_and_never_current_hp_or_mp():
    foe = beast(mp=20, current_mp=17, abilities=["Double Attack"], sections=[section(current_hp=53)])
    scene = checked_fight(sage(), hero("rook", side="bandits"), foe)

    def seen(side):
        return View.of(scene.encounter, side).status(scene.encounter.state, "ogre")

    assert "sheet" not in seen("party")
    gm(identify(scene, [2, 3]), "apply_damage", "ogre", amount=6)
    assert (seen("party")["max_hp"], seen("party")["sheet"]["abilities"]) == (60, [{"name": "Double Attack"}])
    assert not any(secret in str(seen("party")) for secret in ("17", "53", "47", "physical"))
    assert (seen("bandits")["identified"], "sheet" in seen("bandits")) == (False, False)


def test_another_sides_knowledge_gives_no_weak_point():
    scene = identify(checked_fight(sage(side="bandits"), hero(), beast())).strike()
    assert scene.hurt() == [("ogre", 8)]


def test_a_spell_and_an_item_are_secret_until_they_are_used():
    scene = checked_fight(mage(items={"Healing Potion": 1}, mana_stones=[19], feats=["Mana Save"]), ogre())
    story = narrate(scene.cast("Force", "ogre", stone=19, dice={"damage": SEVEN}).encounter, viewer="foes")
    assert [word in story for word in ("Force", "Mana Save", "Potion", "19", "Fireball")] == [True, *[False] * 4]
