"""Where everyone stands. A rule asks the fight's `Space`, and never which kind it is."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import ceil, floor
from typing import Any, ClassVar, Generic, Literal, TypedDict, TypeVar

from bolas.encounter import limits
from bolas.encounter.model.commands import Walk
from bolas.encounter.model.events import PositionChanged, Zone
from bolas.encounter.model.geometry import (
    Point,
    Walls,
    distance,
    is_walled_off,
    length_of,
    route,
    to_a_tenth,
    towards,
    walls_met,
)
from bolas.encounter.model.sheet import Sheet, seen_first
from bolas.encounter.model.state import C, State
from bolas.encounter.model.values import changed, frozen_keywords
from bolas.encounter.play.argument import Argument, Extent
from bolas.encounter.text.errors import InputWarning, InvalidInput, Refused

S = TypeVar("S", bound=Sheet)
_BETWEEN_SIDES = 10
_SHORT_OF_A_WALL = 0.2
_A_STEP = 0.1


@frozen_keywords
class BoardOptions:
    """The options of a game that can be fought in metres."""

    distances: bool | None = None
    walls: Walls = ()

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse walls where nothing is measured."""
        if self.walls and not self.distances:
            raise InvalidInput("needs_distances").at("walls")


class Token(TypedDict):
    """Someone on the board: at a `position` in metres, or in the `area` with that id."""

    name: str
    side: str
    position: list[float] | None
    area: str | None
    down: bool
    hidden: bool


class Area(TypedDict):
    """The front line, or the rear of a `side`. A rear has no side while nobody is known to face the first."""

    id: str
    kind: Literal["front", "rear"]
    side: str | None


class Skirmish(TypedDict):
    members: list[str]
    centre: list[float] | None
    radius: float | None


class HeldLine(TypedDict):
    """What ties two together. A climber or a rider is the `holder` of whom they are on."""

    holder: str
    held: str
    kind: Literal["binding", "hold", "climb", "ride"]


class Aura(TypedDict):
    """An ability that is in force for `radius` metres about a `centre`, where `who` is measured from."""

    who: str
    name: str
    centre: list[float]
    radius: int


class BoardZone(TypedDict):
    """What `who`'s ability has fixed to a place: `radius` metres about a `centre`, or about an `area`.

    One with no radius is a wall, which has two `ends` or shuts that area off.
    """

    who: str
    name: str
    centre: list[float] | None
    area: str | None
    radius: int | None
    ends: list[list[float]]


class Board(TypedDict):
    """All that there is to draw of where everyone stands, as JSON values."""

    form: Literal["metres", "areas"]
    actor: str | None
    walls: Walls
    areas: list[Area]
    tokens: dict[str, Token]
    skirmishes: list[Skirmish]
    lines: list[HeldLine]
    auras: list[Aura]
    zones: list[BoardZone]


def bare_board(state: State[C], form: Literal["metres", "areas"]) -> Board:
    """Return a board with a token for everyone who is present, for a space to add to."""
    tokens: dict[str, Token] = {
        each.id: {
            "name": each.sheet.name or each.id,
            "side": each.side,
            "position": list(position_of(each)) if form == "metres" else None,
            "area": None,
            "down": not each.conscious,
            "hidden": bool(each.hidden),
        }
        for each in state.present()
    }
    zones = [
        BoardZone(
            who=who,
            name=each.ability,
            centre=list(each.centre or ()) or None,
            area=each.area,
            radius=each.radius,
            ends=[list(end) for end in each.ends],
        )
        for who, each in zones_in(state)
    ]
    return Board(
        form=form, actor=state.actor, walls=(), areas=[], tokens=tokens, skirmishes=[], lines=[], auras=[], zones=zones
    )


def zones_in(state: State[C]) -> list[tuple[str, Zone]]:
    """Return each zone and wall that an ability keeps up, after the id of its maker."""
    return [(who, effect.zone) for who, each in state.combatants.items() for effect in each.effects if effect.zone]


class Space(Generic[C]):
    """Nowhere, in which whoever is named is in reach. A game's other forms of space subclass this or `Plane`."""

    def metres_between(self, state: State[C], one: C, other: C) -> float:
        return 0

    def is_in_sight(self, state: State[C], one: C, other: C) -> bool:
        return True

    def skirmish_of(self, state: State[C], combatant: C) -> list[C]:
        """Return everyone who is locked in the same close fight, themselves included, or nobody."""
        return []

    def board(self, state: State[C]) -> Board | None:
        """Return the ground and those who stand on it, or None if there is nothing to draw."""
        return None

    def check_has_points(self) -> None:
        """Refuse a command that names a point."""
        raise Refused("distances_are_off")

    def check_walk(self, command: Walk) -> None:
        """Refuse a move's keys for metres where they do not fit together, or do not fit this space."""
        if command.goals or command.via or command.metres:
            self.check_has_points()

    def check_range(self, state: State[C], one: C, other: C, metres: float | None) -> None:
        """Refuse a target who is out of sight or beyond a range: 0 for melee reach, and None for any distance."""

    def check_point(self, state: State[C], one: C, point: Point, metres: float | None) -> None:
        """Refuse a point that is out of sight or beyond a range."""
        self.check_has_points()

    def centre_on(self, combatant: C) -> Point | None:
        """Return the point of a circle that is aimed at someone, where there are points."""
        return None

    def is_inside(self, state: State[C], combatant: C, centre: C | Point, radius: float) -> bool:
        """Tell whether a circle about someone or a point takes someone in."""
        return True

    def extent(self, metres: float | None, radius: float | None = None) -> Extent:
        """Return a range and a radius as a menu shows them. Melee reach is a number only where metres are counted."""
        return Extent(metres or None, radius)

    def placed(self, sheets: Sequence[S], present: Iterable[C] = ()) -> Sequence[S]:
        """Return sheets as they come into the fight: each with a position, if this space has them."""
        return sheets


class Plane(Space[C]):
    """Points in metres, with walls."""

    reach: ClassVar[float] = 0
    """How far melee reaches. No range is less, and a move towards someone stops there."""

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

    def board(self, state: State[C]) -> Board:
        walls: Walls = state.options.walls
        return bare_board(state, "metres") | {"walls": walls}

    def check_has_points(self) -> None:
        return None

    def check_walk(self, command: Walk) -> None:
        if len(command.goals) > 1 or (command.metres and command.to):
            raise InvalidInput("one_way_to_move")
        if not command.goals and (command.via or command.metres):
            raise InvalidInput("missing_key", name="to")

    def check_range(self, state: State[C], one: C, other: C, metres: float | None) -> None:
        apart = self.metres_between(state, one, other)
        if metres is not None and apart > max(metres, self.reach):
            far = {"metres": at_least(apart), "most": max(metres, self.reach)}
            raise Refused("out_of_range" if metres else "beyond_reach", who=one.id, target=other.id, **far)
        if not self.is_in_sight(state, one, other):
            raise Refused("behind_a_wall", who=one.id, target=other.id)

    def check_point(self, state: State[C], one: C, point: Point, metres: float | None) -> None:
        apart = distance(self.point_of(one), point)
        if metres is not None and apart > max(metres, self.reach):
            raise Refused("centre_too_far", who=one.id, metres=at_least(apart), most=max(metres, self.reach))
        # A circle about a point on a wall would take in both sides of it.
        if next(walls_met(state.options.walls, position_of(one), point), None):
            raise Refused("wall_in_the_way", who=one.id)

    def centre_on(self, combatant: C) -> Point:
        return self.point_of(combatant)

    def is_inside(self, state: State[C], combatant: C, centre: C | Point, radius: float) -> bool:
        point = centre if isinstance(centre, tuple) else self.point_of(centre)
        seen_from = centre if isinstance(centre, tuple) else position_of(centre)
        is_near = distance(point, self.point_of(combatant)) <= radius
        return is_near and self.is_clear(state, seen_from, position_of(combatant))

    def extent(self, metres: float | None, radius: float | None = None) -> Extent:
        return Extent(None if metres is None else max(metres, self.reach), radius)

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

    def goal_of(self, state: State[C], mover: C, command: Walk, left: float) -> Point:
        """Return where a move ends. With no point or metres it goes as far as is of use, of the metres `left`."""
        if command.to:
            return command.to
        key = "towards" if command.towards else "away_from"
        try:
            other = state.find(getattr(command, key))
        except InvalidInput as error:
            raise error.at(key) from None
        path = [position_of(mover), *command.via]
        start, goal, left = path[-1], self.point_of(other), max(0, left - length_of(path))
        if command.away_from:
            return towards(start, goal, -(command.metres or left))
        if command.metres:
            return towards(start, goal, min(command.metres, distance(start, goal)))
        return stop_within(start, goal, self.reach, left)

    def walks(self, state: State[C], mover: C) -> Iterator[dict[str, Any]]:
        """Yield the keys of the moves worth listing: towards each foe out of reach, and away from the nearest."""
        apart = {each.id: self.metres_between(state, mover, each) for each in foes_of(state, mover)}
        yield from ({"towards": who} for who, metres in apart.items() if metres > self.reach)
        yield from ({"away_from": who} for who in sorted(apart, key=apart.__getitem__)[:1])

    def walk_arguments(self, command: Walk, paces: Mapping[str, float], *own: str) -> list[Argument]:
        """Return what a listed move leaves open, given the metres left by pace. Each replaces the game's `own` keys."""
        paces = {pace: at_most(metres) for pace, metres in paces.items() if at_most(metres)}
        left = max(paces.values(), default=0)
        to = Argument("to", "point", within=left, paces=paces, replaces=(*own, "towards", "away_from", "metres"))
        metres = Argument("metres", "number", low=1, high=int(left), replaces=(*own, "to"))
        # The point comes last, since it replaces all the rest.
        return [metres, to] if left >= 1 and (command.towards or command.away_from) else [to]

    def approach(self, state: State[C], mover: C, foes: Iterable[C], left: float) -> list[Point]:
        """Return the points of a move round any walls towards the foe who is least far to walk to, as far as `left`.

        There are none if a foe is in reach already, or no way is found.
        """
        start = position_of(mover)
        best: Sequence[Point] = ()
        for goal in sorted(map(self.point_of, foes), key=lambda goal: distance(start, goal)):
            if not best or distance(start, goal) < length_of(best):
                best = min(filter(None, (best, route(state.options.walls, start, goal))), key=length_of, default=())
        path = [start]
        for here, point in pairwise(best[: limits.PATH_POINTS + 2]):
            end = stop_within(here, point, self.reach, left) if point == best[-1] else point
            stop = end if distance(here, end) <= left else towards(here, point, left)
            # Rounding may put a stop that is part of the way along behind a wall that the whole leg just clears.
            while stop != here and next(walls_met(state.options.walls, here, stop), None):
                stop = towards(here, point, max(0, distance(here, stop) - _A_STEP))
            path += [stop] * (stop != here)
            left -= distance(here, stop)
            if stop != point:
                break
        return path[1:]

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


def foes_of(state: State[C], combatant: C) -> list[C]:
    """Return the members of the other sides who are up and not hidden."""
    return [
        each for each in state.combatants.values() if each.side != combatant.side and each.active and not each.hidden
    ]


def stop_within(start: Point, goal: Point, reach: float, left: float) -> Point:
    """Return where a straight walk of `left` metres at most first comes within `reach` of a goal, or else its end."""
    needed = distance(start, goal) - reach
    # Rounding to a tenth must not leave them short of their reach.
    stops = (towards(start, goal, min(left, max(0, needed) + more)) for more in (0, _A_STEP, 2 * _A_STEP))
    return min(stops, key=lambda stop: max(reach, distance(stop, goal)))


def walked(who: str, path: Sequence[Point]) -> PositionChanged:
    """Return the event of someone's own move along a path."""
    return PositionChanged(who, path[-1], via=tuple(path[1:-1]), metres=to_a_tenth(length_of(path)))


def at_least(metres: float) -> float:
    """Round a distance that is too great for a refusal, which must not show it as equal to the limit."""
    return to_a_tenth(ceil(round(metres * 10, 4)) / 10)


def at_most(metres: float) -> float:
    return to_a_tenth(floor(round(max(0, metres) * 10, 4)) / 10)


NOWHERE: Space[Any] = Space()
