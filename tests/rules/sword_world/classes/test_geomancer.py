"""The Geograph, qi and aspects. Of Gen, Mira and the ogre, a die's 1-2, 3-4 and 5-6 pick each in turn."""

import pytest

from tests.cast import hero, ogre
from tests.rules.sword_world.kit import SEVEN, checked_fight, legal, mage

FACES = {"gen": 1, "mira": 3, "ogre": 5}


def site(*learnt, qi=4, foe=None, mira=None, **options):
    counters = {"domain": 10 if qi else 0, **dict.fromkeys(("heavenly_qi", "earthly_qi", "spirit_qi"), qi)}
    gen = hero("gen", classes={"geomancer": 10}, abilities=list(learnt), counters=counters)
    gen |= {"position": [0, 0]} if options.get("distances") else {}
    return checked_fight(gen, mira or mage("mira"), foe or ogre(), typed_dice=False, **options)


def land(scene, aspect, on, choose=None, **arguments):
    scene.when("use", "gen", ability=aspect, **arguments)
    return scene.when("end_turn", "gen", dice={"stray": [FACES[on]]}, choose=choose or {})


def qi(scene):
    return tuple(scene.status("gen")["counters"][f"{each}_qi"] for each in ("heavenly", "earthly", "spirit"))


def test_an_open_geograph_gathers_qi_to_its_caps_and_allows_only_limited_moves_until_it_is_closed():
    scene = site("天相：降雷", {"name": "Earthly Qi", "value": 2}, qi=0)
    assert [each.ability for each in legal(scene, "gen", "use")] == ["Geograph"]
    assert qi(scene.when("use", "gen", ability="Geograph")) == (1, 1, 1)
    scene.refuses("forbidden", "move", "gen", pace="normal").until("gen", 2).when("begin_turn", "gen")
    assert qi(scene) == (3, 2, 3)
    assert [each.spend for each in legal(scene, "gen", "use") if each.spend] == [1, 2, 3]
    assert qi(scene.when("use", "gen", ability="Close Geograph").when("move", "gen", pace="normal")) == (0, 0, 0)


def test_an_aspect_is_paid_at_once_and_lands_as_the_turn_ends():
    scene = site("Descending Thunder", "Sand Shield").when("use", "gen", ability="Descending Thunder", spend=3)
    assert (qi(scene), scene.hurt()) == ((1, 4, 4), [])
    scene.refuses("one_of_a_group", "use", "gen", ability="Sand Shield").strike("gen")
    assert scene.when("end_turn", "gen", dice={"stray": [6]}).hurt() == [("ogre", 6)]
    assert scene.until("gen", 2).hurt() == []


def test_the_odds_call_it_off_where_its_user_would():
    scene = site("Descending Thunder").when("use", "gen", ability="Descending Thunder", spend=3)
    odds = scene.encounter.odds({"do": "end_turn", "actor": "gen"}).targets
    assert {who: each.damage for who, each in odds.items() if each.damage} == {"ogre": pytest.approx(6 / 3)}


@pytest.mark.parametrize(
    ("on", "choose", "hurt"), [("mira", None, []), ("gen", {"land": True}, [("gen", 2)]), ("ogre", {"land": False}, [])]
)
def test_its_user_may_call_it_off(on, choose, hurt):
    assert land(site("Dream Eater"), "Dream Eater", on, choose).hurt() == hurt


def test_only_those_in_the_domain_are_drawn():
    scene = site("Sand Shield", foe=ogre(position=[30, 0]), mira=hero(position=[5, 0]), distances=True)
    land(scene, "Sand Shield", "ogre", spend=4).then("mira", defense=4 + 8)


@pytest.mark.parametrize(
    ("aspect", "spend", "on", "status"),
    [
        ("地相：地脈の吸収", 3, "mira", {"hp": 1 + 6}),
        ("人相：活", 3, "mira", {"mp": 3}),
        ("Quicksand", 3, "ogre", {"evasion": 5 - 2, "can_move": False}),
        ("Mana Break", 2, "ogre", {"mp": 10 - 4}),
    ],
)
def test_an_aspect_goes_by_the_qi_spent(aspect, spend, on, status):
    scene = site(aspect, mira=mage("mira", current_hp=1, current_mp=0), foe=ogre(mp=10))
    land(scene, aspect, on, spend=spend).then(on, **status)


def test_mountain_rapture_raises_the_fallen_to_10_hp():
    scene = site("Mountain Rapture", mira=hero(current_hp=-3))
    land(scene, "Mountain Rapture", "mira").then("mira", hp=10, vitality="conscious")


def test_stigmata_and_wrath_add_to_a_spell_and_terror_guards_only_the_geomancer():
    for aspect, on, choice in (("Stigmata", "ogre", {"choice": "energy"}), ("Wrath of Tenma", "mira", {})):
        scene = land(site(aspect), aspect, on, spend=3, **choice)
        assert scene.cast("Energy Bolt", "ogre", "mira", dice={"damage": SEVEN}).hurt() == [("ogre", 3 + 6 + 3)]
    for target, taken in (("gen", 9 - 4), ("mira", 9)):
        assert land(site("Terror"), "Terror", "ogre", spend=2).until("ogre").bite(target).hurt() == [(target, taken)]
