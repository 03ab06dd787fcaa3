"""Where everyone stands. A rule asks the fight's `Space`, and never which kind it is."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import ceil, floor
from typing import Any, Generic, TypeVar

from bolas.encounter.model.geometry import (
    Point,
    Walls,
    distance,
    is_walled_off,
    length_of,
    to_a_tenth,
    towards,
    walls_met,
)
from bolas.encounter.model.sheet import Sheet, seen_first
from bolas.encounter.model.state import C, State
from bolas.encounter.model.values import changed, frozen_keywords
from bolas.encounter.text.errors import InputWarning, InvalidInput, Refused

S = TypeVar("S", bound=Sheet)
_BETWEEN_SIDES = 10
_SHORT_OF_A_WALL = 0.2


@frozen_keywords
class BoardOptions:
    """The options of a game that can be fought in metres."""

    distances: bool | None = None
    walls: Walls = ()

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse walls where nothing is measured."""
        if self.walls and not self.distances:
            raise InvalidInput("needs_distances").at("walls")


class Space(Generic[C]):
    """Nowhere, in which whoever is named is in reach. A game's other forms of space subclass this or `Plane`."""

    def metres_between(self, state: State[C], one: C, other: C) -> float:
        return 0

    def is_in_sight(self, state: State[C], one: C, other: C) -> bool:
        return True

    def skirmish_of(self, state: State[C], combatant: C) -> list[C]:
        """Return everyone who is locked in the same close fight, themselves included, or nobody."""
        return []

    def check_has_points(self) -> None:
        """Refuse a command that names a point."""
        raise Refused("distances_are_off")

    def placed(self, sheets: Sequence[S], present: Iterable[C] = ()) -> Sequence[S]:
        """Return sheets as they come into the fight: each with a position, if this space has them."""
        return sheets


class Plane(Space[C]):
    """Points in metres, with walls."""

    def point_of(self, combatant: C) -> Point:
        """Return where someone is measured from."""
        return position_of(combatant)

    def metres_between(self, state: State[C], one: C, other: C) -> float:
        return distance(self.point_of(one), self.point_of(other))

    def is_in_sight(self, state: State[C], one: C, other: C) -> bool:
        return self.is_clear(state, position_of(one), position_of(other))

    def is_clear(self, state: State[C], one: Point, other: Point) -> bool:
        """Tell whether no wall stands between two points."""
        return not (state.options.walls and is_walled_off(state.options.walls, one, other))

    def check_has_points(self) -> None:
        return None

    def placed(self, sheets: Sequence[S], present: Iterable[C] = ()) -> Sequence[S]:
        # Whoever has no position stands with their owner, or else with the first of their side who has one.
        known = [(each.id, each.side, each.position) for each in present if not each.hidden]
        known += [(each.id, each.side, each.position) for each in sheets if each.position and not each.hidden]
        by_id = {who: at for who, _, at in known if at}
        by_side = {side: at for _, side, at in reversed(known) if at}
        for side in dict.fromkeys(each.side for each in seen_first(sheets) if each.side not in by_side):
            furthest = max(by_side.values(), default=(-_BETWEEN_SIDES, 0))
            by_side[side] = towards(furthest, furthest, -_BETWEEN_SIDES)
        return [
            each if each.position else changed(each, position=by_id.get(getattr(each, "owner", ""), by_side[each.side]))
            for each in sheets
        ]

    def check_path(self, state: State[C], mover: C, via: Sequence[Point], to: Point, most: float) -> list[Point]:
        """Return a move's path, or refuse one that goes nowhere, meets a wall, or passes the turn's `most` metres."""
        path = [position_of(mover), *via, to]
        metres = length_of(path)
        if not metres:
            raise Refused("no_change")
        if round(mover.walked + metres, 6) > most:
            raise Refused("too_far_to_move", who=mover.id, metres=at_least(metres), most=at_most(most - mover.walked))
        if any(next(walls_met(state.options.walls, *leg), None) for leg in pairwise(path)):
            raise Refused("wall_in_the_way", who=mover.id)
        return path

    def as_far_as(self, state: State[C], start: Point, end: Point) -> Point:
        """Return where something that is sent straight to a point comes to rest: there, or short of the first wall."""
        shares = [share for share, _ in walls_met(state.options.walls, start, end)]
        if not shares:
            return end
        short = towards(start, end, max(0, distance(start, end) * min(shares) - _SHORT_OF_A_WALL))
        return start if next(walls_met(state.options.walls, start, short), None) else short


def position_of(combatant: C) -> Point:
    return combatant.position or (0, 0)


def at_least(metres: float) -> float:
    """Round a distance that is too great for a refusal, which must not show it as equal to the limit."""
    return to_a_tenth(ceil(round(metres * 10, 4)) / 10)


def at_most(metres: float) -> float:
    return to_a_tenth(floor(round(max(0, metres) * 10, 4)) / 10)


NOWHERE: Space[Any] = Space()
