"""How the `skilled` policy plays the classes that keep counters."""

from tests.cast import fight, hero, ogre, sword
from tests.hosts.simulation.test_skilled import turn_of

FRIENDS = [hero(each, weapons=[sword()]) for each in ("ann", "bren", "cole")]


def used(*learnt, friends=FRIENDS, foes=1, options=None, **sheet):
    mira = hero(**{"abilities": list(learnt), "weapons": [], "classes": {"bard": 5}, "spirit_bonus": 3, **sheet})
    scene = fight(mira, *friends, *(ogre(f"ogre{each}") for each in range(foes)), **options or {})
    return [getattr(each, "ability", each.do) for each in turn_of(scene)]


def test_a_bard_builds_rhythm_and_spends_it():
    assert used("Morale", "Beast's Roar", foes=3, counters={"uplifting": 2}) == ["Morale"]
    assert used("Morale", "Beast's Roar", foes=3, counters={"uplifting": 4}) == ["Beast's Roar"]
    assert used("Trance", "Spring Breeze", "Beast's Roar", foes=3, counters={"uplifting": 2}) == ["Trance"]


def test_nobody_sings_to_help_the_foes_more_than_friends():
    assert used("Morale") == ["Morale"]
    assert used("Morale", friends=[], foes=4) == []


def test_a_tactician_gives_a_stratagem_and_spends_edge_before_a_blow():
    arts = "Surging Offense I", "Unexpected Blow I", "Sweeping Victory"
    assert used(*arts, weapons=[sword()]) == ["Surging Offense I", "attack"]
    assert sorted(used(*arts, weapons=[sword()], counters={"edge": 3})) == [*arts[:2], "attack"]


def test_a_geomancer_opens_the_geograph_unless_there_is_ground_to_cover():
    assert used("Descending Thunder") == ["Geograph", "Descending Thunder"]
    assert used("Descending Thunder", weapons=[sword()], area="rear", options={"areas": True})[0] == "move"


def test_an_alchemist_saves_the_dearest_cards():
    mira = hero(abilities=["Barkmail"], weapons=[], classes={"alchemist": 3}, cards={"green A": 3, "green SS": 3})
    assert [each.rank for each in turn_of(fight(mira, *FRIENDS, ogre()))] == ["A"]
