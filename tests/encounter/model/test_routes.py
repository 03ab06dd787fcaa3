from itertools import pairwise

import pytest

from bolas.encounter.model.geometry import length_of, route, towards, walls_met

ROOM = (((0, 0), (10, 0)), ((10, 0), (10, 10)), ((10, 10), (0, 10)))


def test_with_nothing_in_the_way_a_route_is_straight():
    assert route(ROOM, (1, 1), (9, 9)) == ((1, 1), (9, 9))


@pytest.mark.parametrize(
    ("walls", "start", "goal", "taut"),
    [
        # Each length is that of a string pulled tight round the ends of the walls.
        ((((4, -3), (4, 30)),), (0, 0), (8, 0), 5 + 5),
        ((((0, 0), (8, 8)),), (4, 3), (3, 4), 5 + 5),
        (ROOM, (4, 3), (14, 3), 5 + 10 + 5),
        ((*ROOM, ((0, 0), (0, 6)), ((0, 7), (0, 10))), (4, 3), (-4, 3), 5 + 5),
    ],
)
def test_a_route_goes_the_short_way_round_and_touches_no_wall(walls, start, goal, taut):
    path = route(walls, start, goal)
    assert (path[0], path[-1]) == (start, goal)
    assert not [met for leg in pairwise(path) for met in walls_met(walls, *leg)]
    assert taut < length_of(path) < taut + 1.5


def test_there_is_no_route_into_or_out_of_a_closed_room():
    walls = (*ROOM, ((0, 10), (0, 0)))
    assert route(walls, (5, 5), (20, 5)) == route(walls, (20, 5), (5, 5)) == ()


def test_nothing_goes_past_the_edge_of_the_board():
    assert towards((9_998, 0), (0, 0), -5) == (10_000, 0)
