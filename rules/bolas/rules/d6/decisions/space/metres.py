"""D6 in metres: the bands follow from the distance, and whoever is tied to someone keeps their place beside them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from math import inf
from typing import Any

from bolas.encounter.authoring import (
    Argument,
    InvalidInput,
    Plane,
    Point,
    PositionChanged,
    Refused,
    at_least,
    changed,
    foes_of,
    geometry as plane,
    position_of,
    stop_within,
    walked,
)
from bolas.rules.d6.decisions.commands import Move, Pull
from bolas.rules.d6.decisions.space.bands import CLOSE, Bands, Force, Going
from bolas.rules.d6.facts.events import Displaced, ItemLanded, MoveBegan
from bolas.rules.d6.facts.names import BANDS, Band
from bolas.rules.d6.facts.state import Fight, Fighter, Res, moving_with

_EDGES = (2, CLOSE, 30, inf)
"""The furthest that is in each band."""
_PAST_AN_EDGE = 0.3
_USUAL_SPEED = 10
_WORTH_GOING_ON = 1
_PULL = 3
_ARMS_LENGTH = 1


class Metres(Plane[Fighter], Bands):
    reach = _EDGES[0]

    def band_between(self, state: Fight, one: str, other: str) -> Band:
        return BANDS[_bands_in(self.metres_between(state, state[one], state[other]))]

    def check_keys(self, command: Move) -> None:
        if command.target is None and command.band is None:
            self.check_walk(command)
            if not command.goals:
                raise InvalidInput("missing_key", name="to")
        elif command.goals or command.metres:
            raise InvalidInput("band_or_metres")
        else:
            super().check_keys(changed(command, via=()))

    def plan_move(self, state: Fight, fighter: Fighter, command: Move, may_begin: bool) -> Going:
        to = self._to_band(state, command) or self.goal_of(state, fighter, command, _next_stretch(state, fighter))
        most = _speed(state, fighter) if may_begin or fighter.move_left < _WORTH_GOING_ON else 0
        path = self.check_path(state, fighter, command.via, to, round(fighter.walked + max(most, fighter.move_left), 6))
        return Going(plane.length_of(path) > fighter.move_left, path)

    def _to_band(self, state: Fight, command: Move) -> Point | None:
        """Return the nearest point that is at a move's band from its target, if it names them."""
        if command.target is None or command.band is None:
            return None
        start, goal = [position_of(state[command.actor]), *command.via][-1], position_of(state[command.target])
        apart, bands = plane.distance(start, goal), BANDS.index(command.band)
        if bands > _bands_in(apart):
            return plane.towards(start, goal, apart - _EDGES[bands - 1] - _PAST_AN_EDGE)
        return stop_within(start, goal, _EDGES[bands], inf)

    def move(self, res: Res, command: Move, going: Going, let_go: Callable[[], None]) -> None:
        if going.is_new:
            res.emit(MoveBegan(command.actor, _speed(res.state, res[command.actor])))
        let_go()
        self._go(res, walked(command.actor, going.path))

    def _go(self, res: Res, event: PositionChanged) -> None:
        """Move someone with all who are tied to them. Those gather on the same point if a wall would come between."""
        (x, y), (to_x, to_y) = position_of(res[event.who]), event.to
        group = {who: position_of(res[who]) for who in moving_with(res.state, event.who)[1:]}
        ends = {who: plane.on_board(at[0] + to_x - x, at[1] + to_y - y) for who, at in group.items()}
        pairs = combinations((event.to, *ends.values()), 2)
        if any(self.as_far_as(res.state, one, other) != other for one, other in pairs):
            ends = dict.fromkeys(ends, event.to)
        res.emit(event)
        for who in (who for who in ends if ends[who] != group[who]):
            res.emit(PositionChanged(who, ends[who], "carried"))

    def moves(self, state: Fight, fighter: Fighter) -> Iterator[Move]:
        return (Move(fighter.id, **keys) for keys in self.walks(state, fighter))

    def steps(self, fighter: Fighter) -> Sequence[Move]:
        x, y = position_of(fighter)
        return [Move(fighter.id, to=plane.on_board(*to)) for to in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))]

    def move_arguments(self, state: Fight, command: Move, may_begin: bool) -> Sequence[Argument]:
        fighter = state[command.actor]
        return self.walk_arguments(command, {"begun": fighter.move_left, "fresh": _speed(state, fighter) * may_begin})

    def advances(self, state: Fight, fighter: Fighter) -> Iterator[Move]:
        foes = [each for each in foes_of(state, fighter) if (each.grapple, each.partner) != ("climbing", fighter.id)]
        if path := self.approach(state, fighter, foes, _next_stretch(state, fighter)):
            yield Move(fighter.id, to=path[-1], via=tuple(path[:-1]))

    def run_up(self, state: Fight, fighter: Fighter, target: str) -> int:
        return max(0, _bands_in((fighter.ran_from or {}).get(target, 0)) - self._bands(state, fighter.id, target))

    def push(self, res: Res, event: Displaced, force: Force, let_go: Callable[[], None]) -> None:
        # A wall may cut it short, so the move itself tells how far.
        res.emit(changed(event, metres=None))
        let_go()
        self._send(res, event.who, position_of(res[event.by]), -force.metres, event.cause)

    def _send(self, res: Res, who: str, goal: Point, metres: float, cause: str) -> None:
        """Force someone towards a point, or away from it for less than 0, as far as the first wall."""
        start = position_of(res[who])
        end = self.as_far_as(res.state, start, plane.towards(start, goal, metres))
        if end != start:
            self._go(res, PositionChanged(who, end, cause, metres=plane.to_a_tenth(plane.distance(start, end))))

    def check_pull(self, state: Fight, command: Pull) -> None:
        if command.to and command.toward:
            raise InvalidInput("toward_or_to").at("to")
        self.check_range(state, state[command.actor], state[command.target], CLOSE)

    def pull(self, res: Res, command: Pull) -> None:
        goal = command.to or position_of(res[command.toward or command.actor])
        room = plane.distance(position_of(res[command.target]), goal) - (0 if command.to else _ARMS_LENGTH)
        self._send(res, command.target, goal, max(0, min(_PULL, room)), "pulled")

    def check_has_bands(self) -> None:
        raise Refused("bands_follow_distance")

    def appear_beside(self, res: Res, who: str, owner: str) -> None:
        """It has been placed there already."""

    def climb_into_saddle(self, res: Res, who: str, mount: str) -> None:
        if res[who].position != res[mount].position:
            self._go(res, PositionChanged(who, position_of(res[mount]), "carried"))

    def land(self, res: Res, who: str, item: str, target: str) -> None:
        res.emit(ItemLanded(who, item, position_of(res[target])))

    def check_at_hand(self, state: Fight, fighter: Fighter, item: str) -> None:
        at = fighter.dropped_at[item]
        if (apart := plane.distance(position_of(fighter), at)) > self.reach:
            raise Refused("lies_too_far", who=fighter.id, item=item, at=at, metres=at_least(apart), most=self.reach)
        self.check_point(state, fighter, at, None)

    def at_band(self, one: str, other: str, band: Band) -> tuple[tuple[str, str, Any], ...]:
        bands = BANDS.index(band)
        metres = _EDGES[bands - 1] + _PAST_AN_EDGE if bands else 0
        return (one, "position", (0, 0)), (other, "position", (metres, 0))


def _bands_in(metres: float) -> int:
    return next(bands for bands, edge in enumerate(_EDGES) if metres <= edge)


def _speed(state: Fight, fighter: Fighter) -> int:
    """Return the metres of one move. A rider goes at their mount's speed."""
    if fighter.mount is not None:
        return _speed(state, state[fighter.mount])
    return _USUAL_SPEED if fighter.sheet.speed is None else fighter.sheet.speed


def _next_stretch(state: Fight, fighter: Fighter) -> float:
    """Return how far a move goes that does not say: the rest of the one begun, or else a whole one."""
    return fighter.move_left if fighter.move_left >= _WORTH_GOING_ON else _speed(state, fighter)
