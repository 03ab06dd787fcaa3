"""Zones, walls and forced movement, in each form of space."""

import tomllib

import pytest

from bolas.encounter import InvalidInput
from bolas.replay import View
from tests.cast import hero, ogre
from tests.rules.sword_world.kit import checked_fight, mage, mistake, refusal

LIBRARY = tomllib.loads("""
[Mire]
use = { range = 30, radius = 5, certain = true, resist = "none", duration = 2, zone = true }
lasting = [{ add = -2, to = "evasion" }, { at = "turn_end", do = [{ harm = 3 }] }]
[Rampart]
use = { range = 30, certain = true, do = [{ wall = 10, rounds = 1 }] }
[Gust]
use = { certain = true, resist = "none", hostile = true, do = [{ moves = "away", metres = 10 }] }
[Hook]
use = { certain = true, resist = "none", hostile = true, do = [{ moves = "closer", metres = 10 }] }
[Blink]
use = { certain = true, do = [{ moves = "teleport", metres = 10 }] }
[Trade]
use = { certain = true, do = [{ moves = "swap" }] }
[Flee]
use = { certain = true, do = [{ moves = "out" }] }
[Ram]
use = { certain = true, resist = "none", shape = "line", within = "speed", do = [{ harm = 4 }, { moves = "rush" }] }
[Shove]
use = { standard_value = 0, hostile = true, do = [{ moves = "away", metres = 10 }] }
""")
LIBRARY = {name: each | {"ja": f"技{number}"} for number, (name, each) in enumerate(LIBRARY.items())}
METRES = {"distances": True}, {"position": [0, 0]}, {"position": [0, 8]}, {"position": [12, 0]}
AREAS = {"areas": True}, {"area": "rear"}, {"area": "rear"}, {}
NOWHERE = {}, {}, {}, {}


def begin(space, **more):
    options, sol, mira, foe = space
    cast = mage(abilities=list(LIBRARY), magic=None, **sol), hero(**mira), ogre(**foe)
    return checked_fight(*cast, library=LIBRARY, **options, **more)


def use(scene, ability, **arguments):
    return scene.when("use", "sol", ability=ability, **arguments)


def board(scene):
    return View.of(scene.encounter, "foes").board(scene.encounter.state)


@pytest.mark.parametrize("space", [METRES, AREAS, NOWHERE])
def test_a_zone_works_on_whoever_is_in_it_until_its_time_is_up(space):
    scene = use(begin(space), "Mire", target="ogre").then("ogre", evasion=3).then("mira", evasion=7)
    scene.end_turns("sol", "mira", "ogre").then("ogre", hp=57).until("sol", 1)
    scene.when("begin_turn", "sol").then("ogre", hp=54, evasion=5).then("sol", effects=[])


def test_a_zone_stays_where_it_is_as_people_come_and_go():
    scene = use(begin(METRES), "Mire", centre=[0, 15]).end_turns("sol").then("mira", evasion=7)
    assert board(scene)["zones"] == [
        {"who": "sol", "name": "Mire", "centre": [0, 15], "area": None, "radius": 5, "ends": []}
    ]
    scene.when("move", "mira", to=[0, 10]).then("mira", evasion=5).when("move", "mira", to=[0, 9.9])
    scene.then("mira", evasion=7).when("place", target="ogre", to=[0, 18]).then("ogre", evasion=3)
    scene.when("remove_modifier", target="sol", name="zone", reason="wind").then("ogre", evasion=5)


def test_in_areas_a_zone_is_on_its_area():
    scene = use(begin(AREAS), "Mire", target="ogre").end_turns("sol").when("move", "mira", area="front")
    scene.then("mira", evasion=5).then("sol", evasion=7)
    assert board(scene)["zones"][0]["area"] == "front"


def test_a_zone_that_could_be_resisted_is_refused():
    with pytest.raises(InvalidInput, match="A zone needs"):
        checked_fight(hero(), ogre(), library={"Fog": {"use": {"radius": 3, "duration": 1, "zone": True}}})


def test_a_wall_stands_across_the_way_until_its_time_is_up():
    scene = use(begin(METRES), "Rampart").until("ogre")
    assert board(scene)["walls"] == (((6, 5), (6, -5)),)
    assert [each["ends"] for each in board(scene)["zones"]] == [[[6, 5], [6, -5]]]
    assert refusal(scene, "move", "ogre", to=[2, 0])[0] == "wall_in_the_way"
    scene.until("sol").when("begin_turn", "sol")
    assert board(scene)["walls"] == ()
    assert refusal(scene, "use", "sol", ability="Rampart", to=[0, 31])[0] == "centre_too_far"
    assert board(use(scene, "Rampart", to=[0, 3]))["walls"] == (((-5, 3), (5, 3)),)


def test_in_areas_a_wall_shuts_off_a_rear_and_with_no_board_the_gm_is_told():
    scene = use(begin(AREAS), "Rampart").until("ogre")
    assert refusal(scene, "move", "ogre", area="enemy_rear")[0] == "wall_in_the_way"
    assert use(begin(NOWHERE), "Rampart").events("reminded")


@pytest.mark.parametrize(
    ("ability", "arguments", "who", "point", "area"),
    [
        ("Gust", {"target": "ogre"}, "ogre", [22, 0], "rear"),
        ("Hook", {"target": "ogre"}, "ogre", [2, 0], "enemy_rear"),
        ("Blink", {"target": "sol"}, "sol", [-10, 0], "rear"),
        ("Trade", {"target": "mira"}, "mira", [0, 0], "rear"),
        ("Ram", {"target": "ogre"}, "sol", [12, 0], "front"),
    ],
)
def test_forced_movement(ability, arguments, who, point, area):
    use(begin(METRES), ability, **arguments).then(who, position=point)
    dice = {"dice": {"stray": [6]}} if ability == "Ram" else {}
    use(begin(AREAS), ability, **arguments, **dice).then(who, area=area)
    assert use(begin(NOWHERE), ability, **arguments).events("forced_to_move")


def test_a_wall_stops_a_push_but_not_a_teleport():
    walls = [[[15, -5], [15, 5]], [[-2, -5], [-2, 5]]]
    use(begin(METRES, walls=walls), "Gust", target="ogre").then("ogre", position=[14.8, 0])
    scene = begin(METRES, walls=walls)
    assert refusal(scene, "use", "sol", ability="Blink", target="sol", to=[-11, 0])[0] == "centre_too_far"
    assert mistake(scene, "use", "sol", ability="Gust", target="ogre", to=[1, 1])[0] == "argument_not_taken"
    use(scene, "Blink", target="sol", to=[-5, 0]).then("sol", position=[-5, 0])


def test_one_who_resists_is_not_moved_and_one_who_is_sent_out_is_gone():
    use(begin(METRES), "Shove", target="ogre", dice={"casting": [2, 3]}).then("ogre", position=[12, 0])
    use(begin(NOWHERE), "Flee", target="mira").then("mira", turn="gone")


@pytest.mark.parametrize("options", [{}, {"areas": True}, {"distances": True}])
def test_a_wide_zone_takes_everyone_and_a_newcomer_at_the_strength_chosen(options):
    use = {"certain": True, "resist": "none", "shape": "around", "radius": 30, "zone": True, "spend": [1, 3]}
    field = {"ja": "場", "use": use | {"duration": 2}, "lasting": [{"add": "value", "to": "evasion"}]}
    scene = checked_fight(hero(abilities=["Field"]), ogre(), library={"Field": field}, **options)
    scene.when("use", "mira", ability="Field", spend=3).then("mira", evasion=10).then("ogre", evasion=8)
    scene.when("join", combatant=ogre("late"), reason="noise").then("late", evasion=8)
