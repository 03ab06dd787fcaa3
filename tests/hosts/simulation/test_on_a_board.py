"""Both policies in metres. Mira starts at the origin, and everyone has a Normal Move of 15 m."""

from math import dist
from random import Random

import pytest
from hypothesis import given, settings

from bolas.hosts import load_scenario, read_scenario
from bolas.hosts.simulation import Policy, Skilled, replay_run, simulate
from bolas.hosts.testing.sword_world_strategies import fights
from tests.cast import EXAMPLES, hero, ogre, sword
from tests.hosts.simulation.test_house_abilities import assert_alike_with_a_log
from tests.rules.sword_world.space.test_metres import BOW, board, foe, friend, strike

both = pytest.mark.parametrize("policy", [Policy(), Skilled()], ids=["plain", "skilled"])
by_name = pytest.mark.parametrize("policy", ["plain", "skilled"])
FIGHTER, ARCHER = {"weapons": [sword()]}, {"weapons": [BOW]}
BURST = {"id": "burst", "mp": 4, "power": 20, "magic_power": 9, "area": 5, "radius": 3, "range": 30}
BOMBER = {"weapons": [], "mp": 60, "spells": [BURST]}


def turn_of(policy, scene, who="mira"):
    """Play a turn, and return its commands but for its end."""
    encounter, commands = scene.encounter, []
    while not encounter.state.over and (command := policy.command(encounter, who, Random(0))).do != "end_turn":
        commands.append(command)
        encounter.do(command, choose={})
        if encounter.state.actor != who:
            break
    return [each for each in commands if each.do != "identify"]


def played(policy, scene):
    seq = scene.encounter.seq
    kinds = [each.do for each in turn_of(policy, scene)]
    paces = [each.pace for each in scene.encounter.events(seq) if each.type == "moved"]
    return kinds, paces, scene.encounter.state["mira"].position


@both
@pytest.mark.parametrize(
    ("x", "expected"),
    [
        (3, (["attack"], [], (0, 0))),
        (18, (["move", "attack"], ["normal"], (15, 0))),
        (19, (["move"], ["full"], (16, 0))),
        (99, (["move"], ["full"], (45, 0))),
    ],
)
def test_a_fighter_closes(policy, x, expected):
    assert played(policy, board(foe(x), mira=FIGHTER, seed=1)) == expected


@both
def test_a_fighter_goes_round_a_wall_to_the_foe_who_is_nearest_on_foot(policy):
    scene = board(foe(2), foe(-12, id="imp"), mira=FIGHTER, walls=[[[1, -30], [1, 30]]], seed=1)
    assert [each.target for each in turn_of(policy, scene)[1:]] == ["imp"]
    scene = board(foe(8), mira=FIGHTER, walls=[[[4, -3], [4, 30]]], seed=1)
    move, attack = turn_of(policy, scene)
    assert (move.via[0][1] < -3, attack.target) == (True, "ogre")


@both
@pytest.mark.parametrize(("sheet", "blow"), [(ARCHER, "attack"), (BOMBER, "cast")])
def test_a_shooter_or_caster_comes_no_nearer_than_their_range_needs(policy, sheet, blow):
    assert played(policy, board(foe(25), mira=sheet, seed=1)) == ([blow], [], (0, 0))
    kinds, paces, at = played(policy, board(foe(43), mira=sheet, seed=1))
    assert (kinds, paces) == (["move"], ["normal"])
    assert 27 <= dist(at, (43, 0)) <= 30


@both
def test_an_archer_takes_a_limited_move_into_range_or_sight_and_shoots(policy):
    assert played(policy, board(foe(33), mira=ARCHER, seed=1)) == (["move", "attack"], ["limited"], (3, 0))
    scene = board(foe(25), mira=ARCHER, walls=[[[2, -9], [2, 1]]], seed=1)
    assert played(policy, scene)[:2] == (["move", "attack"], ["limited"])


def test_a_skilled_archer_steps_out_of_a_charge():
    assert played(Skilled(), board(foe(16), mira=ARCHER, seed=1))[:2] == (["move", "attack"], ["limited"])
    assert played(Skilled(), board(foe(15), mira=ARCHER, seed=1))[0] == ["attack"]


def test_a_skilled_gunner_moves_first_and_then_loads():
    gunner = {"weapons": [sword(category="gun", power=0)], "mp": 20, "magic": {"artificer": {"level": 1, "power": 4}}}
    assert played(Skilled(), board(foe(12, speed=3), mira=gunner, seed=1))[0] == ["move", "cast", "attack"]


def test_a_skilled_caster_stays_out_of_a_skirmish_that_their_spell_cannot_help():
    scene = board(
        friend(8, **FIGHTER, current_hp=9), foe(10), mira=BOMBER | {"weapons": [sword(power=0, accuracy=3)]}, seed=1
    )
    assert played(Skilled(), strike(scene, "bren").end_turns("bren"))[0] == []


@both
def test_a_circle_catches_the_most_foes_and_no_friend(policy):
    # About the first foe it takes in the friend, and about either it leaves out the other.
    scene = board(friend(18), foe(20), foe(25, id="imp"), foe(22, 12, id="far"), mira=BOMBER, seed=1)
    seq = scene.encounter.seq
    turn_of(policy, scene)
    assert [each.who for each in scene.encounter.events(seq) if each.type == "damage_taken"] == ["ogre", "imp"]


@both
def test_a_member_who_is_round_a_corner_steps_into_sight(policy):
    scene = board(friend(5, 2), foe(3, 2), foe(1, 4, id="imp"), mira=FIGHTER | {"position": [1, 0]}, seed=1)
    strike(scene.when("set_walls", walls=[[[0, 2], [1.5, 2]]])).end_turns("mira", "bren", "ogre")
    scene.when("move", "imp", to=[1, 3.9])
    scene.end_turns("imp").when("apply_damage", target="ogre", amount=99, kind="direct", reason="test")
    assert played(policy, scene)[:2] == (["move", "attack"], ["limited"])


def test_a_door_that_opens_is_seen_by_a_player_who_has_stood_before_it():
    cell = [[[5, -1], [5, 1]], [[5, 1], [7, 0]], [[7, 0], [5, -1]]]
    scene = board(foe(6), mira=FIGHTER, walls=cell, seed=1)
    assert Policy().command(scene.encounter, "mira", Random(0)).do == "end_turn"
    assert Policy().command(scene.when("set_walls", walls=[]).encounter, "mira", Random(0)).do == "move"


def duel(walls, at):
    cast = [hero(position=[0, 0], **FIGHTER), ogre(position=at)]
    return read_scenario({"ruleset": "sw2.0", "options": {"distances": True, "walls": walls}, "combatant": cast})


@by_name
def test_a_foe_who_is_walled_in_is_a_stalemate_in_which_nobody_paces(policy):
    scenario = duel([[[5, -5], [5, 5]], [[5, 5], [15, 0]], [[15, 0], [5, -5]]], [7, 0])
    assert simulate(scenario, 2, 1, policy=policy, jobs=1).to_json()["undecided"] == 2
    assert not [
        each for each in replay_run(scenario, 0, 1, policy=policy, max_rounds=3).events() if each.type == "moved"
    ]


@by_name
def test_two_on_either_side_of_a_long_wall_meet_at_one_end(policy):
    assert simulate(duel([[[1, -70], [1, 70]]], [2, 0]), 3, 1, policy=policy, jobs=1).to_json()["undecided"] == 0


@by_name
def test_the_example_is_fought_to_its_end(policy):
    scenario = load_scenario(EXAMPLES / "mill-yard.toml")
    assert simulate(scenario, 5, 1, policy=policy, jobs=1).to_json()["undecided"] == 0


@pytest.mark.parametrize("policy", ["plain", pytest.param("skilled", marks=pytest.mark.slow)])
@settings(max_examples=settings().max_examples // 3)
@given(fight=fights(distances=True, house=False))
def test_any_board_plays_alike_with_and_without_a_log(policy, fight):
    write = fight.ruleset.codec.write
    table = {"ruleset": "sw2.0", "options": write(fight.head.options), "combatant": [*map(write, fight.head.sheets)]}
    assert_alike_with_a_log(read_scenario(table), policy, 2)
