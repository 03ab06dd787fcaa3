"""Points, paths and walls on a plane, in metres kept to a tenth.

Whatever decides a ruling is worked out in whole tenths or rounded, so that a log audits the same on every machine.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise, product
from math import sqrt
from typing import Annotated, Any

from bolas.encounter import limits
from bolas.encounter.model.marks import AtMost
from bolas.encounter.text.errors import InputWarning, InvalidInput

_TENTHS = 10
_DIGITS = 6
_CLEAR_OF_A_CORNER = (-0.2, 0.2)
_MOST_CORNERS = 400


class IsPoint:
    """Annotates a pair of numbers that is a place on the board."""

    def refine(self, point: tuple[float, ...], warnings: list[InputWarning]) -> tuple[float, ...]:
        if len(point) != 2:
            raise InvalidInput("not_a_point")
        if any(abs(each) > limits.BOARD_METRES for each in point):
            raise InvalidInput("limit_board", limit=f"{limits.BOARD_METRES:,}")
        return on_board(*point)


class _IsWall:
    def refine(self, ends: tuple[Any, ...], warnings: list[InputWarning]) -> tuple[Any, ...]:
        if len(ends) != 2 or ends[0] == ends[1]:
            raise InvalidInput("not_a_wall")
        return ends


class _IsLength:
    def refine(self, metres: float, warnings: list[InputWarning]) -> float:
        if not 0 < to_a_tenth(max(0, min(metres, limits.NUMBER))) <= limits.BOARD_METRES:
            raise InvalidInput("out_of_range", value=metres, low=0.1, high=limits.BOARD_METRES)
        return to_a_tenth(metres)


Metres = Annotated[float, _IsLength()]
Point = Annotated[tuple[float, ...], IsPoint()]
Via = Annotated[tuple[Point, ...], AtMost(limits.PATH_POINTS, "limit_path")]
Walls = Annotated[tuple[Annotated[tuple[Point, ...], _IsWall()], ...], AtMost(limits.WALLS, "limit_walls")]


def to_a_tenth(metres: float) -> float:
    """Round a length, which is written without a point if it is whole."""
    tenths = round(metres * _TENTHS)
    return tenths / _TENTHS if tenths % _TENTHS else tenths // _TENTHS


def on_board(x: float, y: float) -> Point:
    """Return the nearest point that the board has."""
    edge = limits.BOARD_METRES
    return to_a_tenth(max(-edge, min(x, edge))), to_a_tenth(max(-edge, min(y, edge)))


def distance(one: Point, other: Point) -> float:
    across, down = one[0] - other[0], one[1] - other[1]
    return round(sqrt(across * across + down * down), _DIGITS)


def length_of(path: Sequence[Point]) -> float:
    return round(sum(distance(*leg) for leg in pairwise(path)), _DIGITS)


def towards(start: Point, goal: Point, metres: float) -> Point:
    """Return the point so far from `start` on the line to `goal`, or away from it for less than 0, and never further.

    From the goal itself, away is towards greater x.
    """
    apart = distance(start, goal)
    across, down = ((goal[0] - start[0]) / apart, (goal[1] - start[1]) / apart) if apart else (-1, 0)
    exact = on_board(start[0] + across * metres, start[1] + down * metres)
    if distance(start, exact) <= abs(metres):
        return exact
    return on_board(
        *(at + int(way * metres * _TENTHS) / _TENTHS for at, way in zip(start, (across, down), strict=True))
    )


def share_along(point: Point, start: Point, end: Point) -> float:
    """Return where on a line a point is nearest: 0 at its start, 1 at its end, and beyond those outside it."""
    across, down = end[0] - start[0], end[1] - start[1]
    squared = across * across + down * down
    return (
        round(((point[0] - start[0]) * across + (point[1] - start[1]) * down) / squared, 2 * _DIGITS) if squared else 0
    )


def nearest_on_leg(point: Point, start: Point, end: Point) -> Point:
    share = min(1, max(0, share_along(point, start, end)))
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def distance_to_leg(point: Point, start: Point, end: Point) -> float:
    """Return how near a straight stretch comes to a point, to the millimetre."""
    return round(distance(point, nearest_on_leg(point, start, end)), 3)


def walls_met(walls: Walls, start: Point, end: Point) -> Iterator[tuple[float, tuple[Point, ...]]]:
    """Yield each wall that a straight stretch touches past its start, with the share of the way at which it does."""
    left, right = sorted((start[0], end[0]))
    top, bottom = sorted((start[1], end[1]))
    for wall in walls:
        (ax, ay), (bx, by) = wall
        is_aside = (ax < left and bx < left) or (ax > right and bx > right)
        if not (is_aside or (ay < top and by < top) or (ay > bottom and by > bottom)) and (
            share := _share_at_wall(start, end, wall)
        ):
            yield share, wall


def _share_at_wall(start: Point, end: Point, wall: Sequence[Point]) -> float | None:
    ax, ay, bx, by, ex, ey = (round((each[axis] - start[axis]) * _TENTHS) for each in (*wall, end) for axis in (0, 1))
    slant = ex * (by - ay) - ey * (bx - ax)
    if slant:
        share, along = (ax * (by - ay) - ay * (bx - ax)) / slant, (ax * ey - ay * ex) / slant
        return share if 0 <= share <= 1 and 0 <= along <= 1 else None
    if ax * ey - ay * ex or not (ex or ey):
        return None
    # The stretch runs along the wall's own line, and meets its nearer end.
    nearer = min(ax * ex + ay * ey, bx * ex + by * ey) / (ex * ex + ey * ey)
    return nearer if 0 <= nearer <= 1 else None


@lru_cache(maxsize=4096)
def is_walled_off(walls: Walls, one: Point, other: Point) -> bool:
    """Tell whether a wall stands between two points. One who is on a wall sees both sides of it."""
    return any(share < 1 for share, _ in walls_met(walls, one, other))


@lru_cache(maxsize=1024)
def route(walls: Walls, start: Point, goal: Point) -> tuple[Point, ...]:
    """Return a short path round the walls, with both its ends, or nothing if none is found.

    This is A* over the points just off the ends of walls, of which it tries only those of a wall that was in the way.
    """
    frontier: list[tuple[float, float, tuple[Point, ...]]] = [(0, 0, (start,))]
    visited: set[Point] = set()
    while frontier and len(visited) < _MOST_CORNERS:
        _, so_far, path = heappop(frontier)
        here = path[-1]
        if here == goal:
            return path
        if here in visited:
            continue
        visited.add(here)
        aims = [goal]
        for aim in aims:
            met = min(walls_met(walls, here, aim), default=None)
            if met is None or (aim == goal and met[0] == 1):
                further = so_far + distance(here, aim)
                heappush(frontier, (further + distance(aim, goal), further, (*path, aim)))
            else:
                corners = product(met[1], _CLEAR_OF_A_CORNER, _CLEAR_OF_A_CORNER)
                points = (on_board(x + across, y + down) for (x, y), across, down in corners)
                aims += [each for each in points if each not in visited and each not in aims]
    return ()
