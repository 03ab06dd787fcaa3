"""How far someone may go, and which way they would."""

from math import dist

import pytest

from tests.cast import hero, ogre
from tests.hosts.protocol.client import SWORD, table
from tests.rules.d6.kit import kara, thug

WALL = [[5, -3], [5, 3]]


def yard(*others, walls=(), **changes):
    cast = hero(position=[0, 0], speed=12), *(others or [ogre(position=[0, 50])])
    return table(*cast, options={"distances": True, "walls": walls}, **changes)


def paces(way):
    return {each["pace"]: each["metres"] for each in way["paces"]}


def test_each_pace_has_what_the_turns_moves_have_left_of_it():
    gm = yard()
    way = gm("way", actor="mira", to=[3, 4], text=True, lang="ja")
    assert (way["metres"], way["points"], way["refusal"]) == (5, [[0, 0], [3, 4]], None)
    assert paces(way) == {"limited": 3, "normal": 12, "full": 36}
    assert [each["label"] for each in way["paces"]] == ["制限移動", "通常移動", "全力移動"]
    assert gm("view")["seq"] == way["seq"]

    gm("do", command=way["command"])
    way = gm("way", actor="mira", to=[40, 4])
    assert paces(way) == {"normal": 7, "full": 31}
    assert way["refusal"]["data"]["code"] == "too_far_to_move"


def test_the_way_goes_round_a_wall_and_is_refused_if_there_is_none():
    gm = yard(walls=[WALL])
    way = gm("way", actor="mira", to=[10, 0])
    assert way["metres"] == pytest.approx(2 * dist((0, 0), (5, 3)), abs=0.6)
    gm("do", command=way["command"])
    assert gm("view")["board"]["tokens"]["mira"]["position"] == [10, 0]

    cell = [WALL, [[5, 3], [-5, 0]], [[-5, 0], [5, -3]]]
    assert yard(walls=cell)("way", actor="mira", to=[10, 0])["refusal"]["data"]["code"] == "wall_in_the_way"


def test_whoever_cannot_move_now_has_no_paces():
    gm = yard(ogre(position=[2, 0]), dice="auto")
    off_turn = gm("way", actor="ogre", to=[9, 0])
    assert off_turn["refusal"] and not off_turn["paces"]
    gm("do", command=SWORD)
    after_a_blow = gm("way", actor="mira", to=[1, 0])
    assert (after_a_blow["refusal"]["data"]["code"], after_a_blow["paces"]) == ("move_comes_first", [])


def test_a_side_learns_nothing_of_a_hidden_foe_and_asks_only_for_its_own():
    seen, lurking = ogre(position=[0, 50]), ogre("lurker", position=[5, 0], hidden=True)
    party, twin = yard(seen, lurking).side("party"), yard(seen).side("party")
    assert party("way", actor="mira", to=[10, 0]) | {"seq": 0} == twin("way", actor="mira", to=[10, 0]) | {"seq": 0}
    assert party.refusal("way", actor="ogre", to=[1, 1]) == "not_your_combatant"
    assert party.refusal("way", actor="lurker", to=[1, 1]) == "unknown_combatant"


def test_it_needs_metres_and_a_point_on_the_board():
    assert table().refusal("way", actor="mira", to=[1, 1]) == "distances_are_off"
    assert yard().refusal("way", actor="mira", to=[1e6, 1]) == "limit_board"


def test_d6_has_the_rest_of_a_move_and_a_new_one():
    cast = kara(position=[0, 0], speed=10), thug(position=[40, 0])
    gm = table(*cast, ruleset="d6", options={"distances": True}, first=cast[0]["side"])
    way = gm("way", actor="kara", to=[4, 0])
    assert paces(way) == {"fresh": 10}
    gm("do", command=way["command"])
    assert paces(gm("way", actor="kara", to=[5, 0])) == {"begun": 6, "fresh": 10}
