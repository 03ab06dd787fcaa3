"""Standard and Advanced Combat: points and circles on a plane.

A skirmish is known by its centre, which each member keeps. Their tokens stay where they are, but they are measured
from there.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise, product
from typing import NamedTuple

from bolas.encounter.authoring import (
    Argument,
    Board,
    InvalidInput,
    Plane,
    Point,
    PositionChanged,
    Refused,
    Skirmish,
    Zone,
    at_least,
    changed,
    foes_of,
    geometry as plane,
    position_of,
)
from bolas.rules.sword_world.decisions.commands import Move
from bolas.rules.sword_world.decisions.space.nowhere import PACES, Arm, Going, Legs, LegsOf, Nowhere, Sight, Where
from bolas.rules.sword_world.facts.abilities.usage import Usage, radius_for
from bolas.rules.sword_world.facts.events import SkirmishChanged
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res

REACH = 3
_USUAL_RANGES = {"melee": 0, "short": 10, "long": 30}
_FULL_MOVES = 3
_BESIDE_A_LINE = 1
_SECTIONS_HELD_BY_ONE = 2
_STOPS_IN_A_MOVE = 8


class Circle(NamedTuple):
    """A skirmish, or the ground that one foe holds."""

    centre: Point
    radius: float
    members: list[Fighter]

    def covers(self, point: Point) -> bool:
        return plane.distance(point, self.centre) <= self.radius

    def is_cut_by(self, start: Point, end: Point) -> bool:
        return plane.distance_to_leg(self.centre, start, end) < self.radius


class Metres(Plane[Fighter], Nowhere):
    has_bystanders = moves_add_up = True
    reach = REACH

    def point_of(self, combatant: Fighter) -> Point:
        return combatant.skirmish or position_of(combatant)

    def circle_of(self, usage: Usage) -> int | None:
        # With a radius of 0, the sections of an `area` are chosen one by one.
        return None if usage.radius == 0 and usage.shape != "around" else usage.circle

    def skirmish_of(self, state: Fight, combatant: Fighter) -> list[Fighter]:
        centre = combatant.skirmish
        return [] if centre is None else [each for each in state.combatants.values() if each.skirmish == centre]

    def board(self, state: Fight) -> Board:
        circles = [
            Skirmish(members=sorted(each.id for each in members if not each.hidden), centre=list(centre), radius=radius)
            for centre, radius, members in _skirmishes(state)
        ]
        return super().board(state) | {"skirmishes": circles}

    def range_of(self, stated: int | None, arm: Arm) -> int | None:
        return _USUAL_RANGES[arm] if stated is None else stated

    def are_apart(self, state: Fight, one: Fighter, other: Fighter) -> bool:
        return self.metres_between(state, one, other) > REACH or not self.is_in_sight(state, one, other)

    def check_within(self, state: Fight, fighter: Fighter, other: Fighter, metres: float | None, sight: Sight) -> None:
        self.check_range(state, fighter, other, metres)
        if self.metres_between(state, fighter, other) > REACH:
            self._check_nobody_between(state, fighter, self.point_of(other), 0, sight)

    def check_centre(
        self, state: Fight, fighter: Fighter, centre: Point, metres: int | None, radius: int, sight: Sight
    ) -> None:
        self.check_point(state, fighter, centre, metres)
        self._check_nobody_between(state, fighter, centre, radius, sight)

    def _check_nobody_between(self, state: Fight, fighter: Fighter, end: Point, spared: float, sight: Sight) -> None:
        """Refuse an aim across others' skirmish or close by a foe, but for those within `spared` metres of its end."""
        start = self.point_of(fighter)
        loners = (each for each in foes_of(state, fighter) if each.skirmish is None and not sight.is_piercing)
        for circle in (*_skirmishes(state), *(Circle(position_of(each), _BESIDE_A_LINE, [each]) for each in loners)):
            is_between = 0 < plane.share_along(circle.centre, start, end) < 1
            if is_between and plane.distance_to_leg(circle.centre, start, end) <= circle.radius:
                is_at_an_end = plane.distance(circle.centre, end) <= spared
                if not is_at_an_end and self._is_open_to(state, circle, start, end) and not sight.past():
                    raise Refused("someone_in_the_way", who=fighter.id, other=circle.members[0].id)

    def _is_open_to(self, state: Fight, circle: Circle, start: Point, end: Point) -> bool:
        """Tell whether no wall keeps those in a circle from a stretch that passes it."""
        return self.is_clear(state, circle.centre, plane.nearest_on_leg(circle.centre, start, end))

    def _is_in(self, state: Fight, circle: Circle, point: Point) -> bool:
        return circle.covers(point) and self.is_clear(state, point, circle.centre)

    def line_end(self, state: Fight, fighter: Fighter, target: Fighter, metres: int | None) -> Point:
        start, through = self.point_of(fighter), self.point_of(target)
        if start == through or metres is None:
            return through
        return self.as_far_as(
            state, through, plane.towards(start, through, max(metres, plane.distance(start, through)))
        )

    def on_the_line(self, state: Fight, fighter: Fighter, target: Fighter, metres: int | None) -> list[Fighter]:
        start, end = self.point_of(fighter), self.line_end(state, fighter, target, metres)
        return [
            each
            for each in state.combatants.values()
            if plane.distance_to_leg(self.point_of(each), start, end) <= _BESIDE_A_LINE
            and 0 <= plane.share_along(self.point_of(each), start, end) <= 1
            and each.active
            and self.is_in_sight(state, fighter, each)
        ]

    def check_keys(self, command: Move) -> None:
        if command.area is not None:
            self.check_has_areas()
        self.check_walk(command)
        if not command.goals and command.pace != "limited":
            raise InvalidInput("missing_key", name="to")

    def plan_move(self, state: Fight, fighter: Fighter, command: Move, legs_of: LegsOf) -> Going:
        if not command.goals:
            if fighter.movement in PACES:
                raise Refused("already_moved", who=fighter.id)
            return Going(PACES[0])
        legs, so_far = legs_of(fighter), fighter.movement if fighter.movement in PACES else PACES[0]
        most = _metres_by_pace(legs)
        to = self.goal_of(state, fighter, command, most[command.pace or "normal"] - fighter.walked)
        path = self.check_path(state, fighter, command.via, to, most[command.pace or "full"])
        walked = round(fighter.walked + plane.length_of(path), 6)
        # A pace once taken is kept, though a speed may change.
        paces = [
            next(pace for pace in PACES if walked <= most[pace]),
            command.pace or PACES[0],
            so_far,
        ]
        pace = max(paces, key=PACES.index)
        if not legs.slips:
            own = _circle_of(self.skirmish_of(state, fighter))
            if own is not None and not legs.has_withdrawn:
                room = own._replace(radius=max(own.radius, plane.distance(path[0], own.centre)))
                if not all(map(room.covers, path)) or PACES.index(pace) > PACES.index(so_far):
                    raise Refused("engaged", who=fighter.id)
            self._check_not_blocked(state, fighter, path, legs_of)
        return Going(pace, path=path)

    def _check_not_blocked(self, state: Fight, fighter: Fighter, path: Sequence[Point], legs_of: LegsOf) -> None:
        """Refuse a path that, with the turn's earlier moves, goes into ground that foes hold and out again."""
        whole = [*fighter.trail[:-1], *path]
        foes = [each for each in foes_of(state, fighter) if _can_block(each)]
        loners = [Circle(position_of(each), legs_of(each).limited, [each]) for each in foes if each.skirmish is None]
        others = [each for each in _skirmishes(state) if each.centre != fighter.skirmish]
        for ground in (*others, *loners):
            if self._is_passed(state, ground, whole, len(whole) - len(path)):
                if ground in loners:
                    blockers = [each.members[0] for each in loners if self._is_in(state, each, ground.centre)]
                    loose = (each for each in state.present() if each.active and each.skirmish is None)
                    there = [each for each in loose if self._is_in(state, ground, position_of(each))]
                else:
                    blockers, there = [each for each in ground.members if each in foes], ground.members
                movers = [fighter, *(each for each in there if each.side == fighter.side and each.id != fighter.id)]
                movers += [state[fighter.mount]] if fighter.mount and state[fighter.mount] not in movers else []
                moving, holding = (sum(len(e.standing) * legs_of(e).bulk for e in side) for side in (movers, blockers))
                if blockers and moving <= _SECTIONS_HELD_BY_ONE * holding:
                    raise Refused("blocked", who=fighter.id, other=blockers[0].id, most=ground.radius)

    def _is_passed(self, state: Fight, ground: Circle, path: Sequence[Point], first_new: int) -> bool:
        # Whoever began the turn on that ground has not come into it, and may walk off.
        may_enter, has_entered = not ground.covers(path[0]), False
        for number, (start, end) in enumerate(pairwise(path)):
            if may_enter and ground.is_cut_by(start, end):
                has_entered |= self._is_open_to(state, ground, start, end)
            if not ground.covers(end):
                if has_entered and number >= first_new:
                    return True
                may_enter, has_entered = True, False
        return False

    def moves(self, state: Fight, fighter: Fighter, legs_of: LegsOf) -> Iterator[Move]:
        who, left = fighter.id, _metres_by_pace(legs_of(fighter))["normal"] - fighter.walked
        for keys in self.walks(state, fighter):
            if "towards" in keys:
                is_far = self.metres_between(state, fighter, state[keys["towards"]]) - REACH > left
                yield from [Move(who, **keys)] * (left > 0) + [Move(who, "full", **keys)] * is_far
            else:
                yield from (Move(who, pace, **keys) for pace in ("limited", "normal", "full"))
        yield from [Move(who, "limited")] * (fighter.movement not in PACES)

    def move_arguments(self, state: Fight, command: Move, legs_of: LegsOf) -> Sequence[Argument]:
        fighter = state[command.actor]
        left = {pace: most - fighter.walked for pace, most in _metres_by_pace(legs_of(fighter)).items()}
        return self.walk_arguments(command, left, "pace")

    def check_withdraw(self, state: Fight, fighter: Fighter) -> None:
        if fighter.skirmish is None:
            raise Refused("not_engaged", who=fighter.id)

    def engage(self, res: Res, attacker: str, target: str) -> None:
        one, other = res[attacker], res[target]
        if one.side != other.side and one.active and other.active and not self.are_apart(res.state, one, other):
            centre = other.skirmish or one.skirmish or position_of(other)
            joining = [one, other, *self.skirmish_of(res.state, one)]
            _gather(res, [each for each in joining if self.is_clear(res.state, position_of(each), centre)], centre)
            self.catch_up(res)

    def arrive(self, res: Res, who: str) -> None:
        fighter, at = res[who], position_of(res[who])
        around = [each for each in _skirmishes(res.state) if self._is_in(res.state, each, at)]
        own, came_from = fighter.skirmish, fighter.trail[:1]
        # A merger can leave a member's token outside the circle, and a step towards it is no way out.
        is_closing = own and any(plane.distance(at, own) <= plane.distance(each, own) for each in came_from)
        if fighter.active and not (fighter.hidden or is_closing) and all(each.centre != own for each in around):
            _gather(res, [fighter], around[0].centre if around else None)

    def catch_up(self, res: Res) -> None:
        for circle in _skirmishes(res.state):
            still = [each for each in circle.members if each.active and not each.hidden]
            still = [each for each in still if self.is_clear(res.state, position_of(each), circle.centre)]
            is_over = len({each.side for each in still}) < 2
            _gather(res, [each for each in circle.members if is_over or each not in still], None)
        for one, other in combinations(_skirmishes(res.state), 2):
            is_overlapping = plane.distance(one.centre, other.centre) < one.radius + other.radius
            members, middle = [*one.members, *other.members], _midpoint(one.centre, other.centre)
            is_open = is_overlapping and self.is_clear(res.state, one.centre, other.centre)
            if is_open and all(self.is_clear(res.state, position_of(each), middle) for each in members):
                _gather(res, members, middle)
                return self.catch_up(res)
        return None

    def beside(self, state: Fight, fighter: Fighter, other: Fighter) -> Where:
        return Where(position_of(other))

    def bring(self, res: Res, who: str, other: str) -> None:
        if res[who].position != res[other].position:
            res.emit(PositionChanged(who, position_of(res[other]), "carried"))
        _gather(res, [res[who]], res[other].skirmish)

    def driven(self, state: Fight, fighter: Fighter, other: Fighter, metres: int) -> Where:
        start, origin = position_of(fighter), position_of(other)
        end = plane.towards(start, origin, min(-metres, plane.distance(start, origin)))
        return Where(self.as_far_as(state, start, end))

    def check_where(self, state: Fight, fighter: Fighter, where: Where, metres: int | None) -> None:
        super().check_where(state, fighter, where, metres)
        if where.point and metres is not None and (apart := plane.distance(position_of(fighter), where.point)) > metres:
            raise Refused("centre_too_far", who=fighter.id, metres=at_least(apart), most=metres)

    def where_arguments(self, metres: int | None) -> list[Argument]:
        return [Argument("to", "point", within=metres)]

    def fixed(self, state: Fight, zone: Zone, about: Fighter | Point) -> Zone:
        return changed(zone, centre=about if isinstance(about, tuple) else self.point_of(about))

    def wall(self, state: Fight, zone: Zone, maker: Fighter, where: Where, length: int, metres: int | None) -> Zone:
        start = position_of(maker)
        foe = min(map(position_of, foes_of(state, maker)), key=lambda at: plane.distance(start, at), default=start)
        halfway = plane.distance(start, foe) / 2
        x, y = middle = where.point or plane.towards(start, foe, max(1, min(halfway, metres or halfway)))
        # It stands square to the line from its maker.
        along = (x + start[1] - y, y + x - start[0])
        return changed(zone, ends=tuple(plane.towards(middle, along, way * length / 2) for way in (1, -1)))

    def is_in_zone(self, state: Fight, fighter: Fighter, zone: Zone) -> bool:
        return self.is_inside(state, fighter, zone.centre or (), zone.radius or 0)

    def walk_to(self, state: Fight, fighter: Fighter, target: Fighter) -> float | None:
        path = plane.route(state.options.walls, position_of(fighter), self.point_of(target))
        return plane.length_of(path) if path else None

    def ways_to(
        self, state: Fight, fighter: Fighter, target: Fighter, metres: float | None, sight: Sight, legs_of: LegsOf
    ) -> Iterator[Move]:
        start, legs, circles = position_of(fighter), legs_of(fighter), _skirmishes(state)
        if fighter.skirmish is not None:
            # Every member can be seen from the centre.
            step = plane.towards(start, fighter.skirmish, min(legs.limited, plane.distance(start, fighter.skirmish)))
            yield from [Move(fighter.id, to=step)] * (fighter.skirmish == target.skirmish)
            return
        most, is_close = _metres_by_pace(legs), metres is not None and metres <= REACH
        lengths = sorted({*most.values(), *range(REACH, most["full"], max(REACH, legs.normal // _STOPS_IN_A_MOVE))})

        def onwards(length: int) -> list[Point]:
            return self.approach(state, fighter, [target], length) or [start]

        def is_outside(path: list[Point]) -> bool:
            return not any(self._is_in(state, each, path[-1]) for each in circles)

        def serves(point: Point, sight: Sight) -> bool:
            try:
                self.check_within(state, changed(fighter, position=point), target, metres, sight)
            except Refused:
                return False
            return True

        for length in () if is_close else lengths:
            aside = _around(start, length) if length in (legs.limited, legs.normal) else []
            paths = [onwards(length), *([each] for each in aside)]
            paths.sort(key=lambda path: -plane.distance(path[-1], self.point_of(target)))
            yield from (_along(fighter, each) for each in paths if is_outside(each) and serves(each[-1], sight))
        # A shooter whose aim only others hinder waits for them, and does not walk into the thick of it.
        if is_close or not serves(start, Sight(lambda: True)):
            yield from (_along(fighter, each) for each in map(onwards, lengths[::-1]) if is_close or is_outside(each))

    def steps_back(self, state: Fight, fighter: Fighter, legs_of: LegsOf) -> Iterator[Move]:
        loose = (each for each in foes_of(state, fighter) if each.skirmish is None and _can_block(each))
        charges = [Circle(position_of(each), legs_of(each).normal + REACH, [each]) for each in loose]
        if fighter.skirmish is None and any(each.covers(position_of(fighter)) for each in charges):
            for point in _around(position_of(fighter), legs_of(fighter).limited):
                if not any(each.covers(point) for each in (*charges, *_skirmishes(state))):
                    yield Move(fighter.id, to=point)

    def centres_for(self, wanted: Sequence[Fighter], radius: int) -> Iterator[Point]:
        points = list(dict.fromkeys(map(self.point_of, wanted)))
        pairs = (pair for pair in combinations(points, 2) if plane.distance(*pair) <= 2 * radius)
        middles = [*points, *(_midpoint(*pair) for pair in pairs)]
        shifted = (point for share in (0.5, 1) for each in middles for point in _around(each, radius * share))
        return iter(dict.fromkeys((*middles, *shifted)))


def _around(centre: Point, metres: float) -> list[Point]:
    """Return the points so far off in eight directions."""
    compass = (each for each in product((0, 1, -1), repeat=2) if any(each))
    return [plane.towards(centre, (centre[0] + across, centre[1] + down), metres) for across, down in compass]


def _midpoint(one: Point, other: Point) -> Point:
    return plane.on_board((one[0] + other[0]) / 2, (one[1] + other[1]) / 2)


def _along(fighter: Fighter, path: Sequence[Point]) -> Move:
    return Move(fighter.id, via=tuple(path[:-1]), to=path[-1])


def _metres_by_pace(legs: Legs) -> dict[str, int]:
    return {"limited": legs.limited, "normal": legs.normal, "full": legs.normal * _FULL_MOVES}


def _can_block(fighter: Fighter) -> bool:
    return fighter.can_act and fighter.posture != "prone" and fighter.entanglement != "held"


def _sections_of(fighters: Iterable[Fighter]) -> int:
    return sum(len(each.standing) for each in fighters)


def _circle_of(members: list[Fighter]) -> Circle | None:
    centre = members[0].skirmish if members else None
    return None if centre is None else Circle(centre, radius_for(_sections_of(members)), members)


def _skirmishes(state: Fight) -> list[Circle]:
    by_centre: dict[Point, list[Fighter]] = {}
    for each in state.combatants.values():
        if each.skirmish is not None:
            by_centre.setdefault(each.skirmish, []).append(each)
    return list(filter(None, map(_circle_of, by_centre.values())))


def _gather(res: Res, fighters: Iterable[Fighter], centre: Point | None) -> None:
    if changing := tuple(dict.fromkeys(each.id for each in fighters if res[each.id].skirmish != centre)):
        res.emit(SkirmishChanged(changing, centre))
