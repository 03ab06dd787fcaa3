"""The three areas of Simplified Combat, 10 m apart."""

from collections.abc import Iterator

from bolas.encounter.authoring import (
    Area,
    Argument,
    Board,
    Point,
    Refused,
    Skirmish,
    Zone,
    bare_board,
    changed,
    zones_in,
)
from bolas.rules.sword_world.decisions.commands import Move
from bolas.rules.sword_world.decisions.space.nowhere import PACES, Going, LegsOf, Nowhere, Sight, Where
from bolas.rules.sword_world.facts.events import ForcedToMove
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res

_METRES_APART = 10
_AREAS = ("rear", "front", "enemy_rear")
_FRONT = ""


class Areas(Nowhere):
    has_bystanders = True

    def metres_between(self, state: Fight, one: Fighter, other: Fighter) -> float:
        return _steps(_place_of(state, one), _place_of(state, other)) * _METRES_APART

    def skirmish_of(self, state: Fight, combatant: Fighter) -> list[Fighter]:
        there = [each for each in _standing_in(state, _place_of(state, combatant)) if not each.hidden]
        return there if len({each.side for each in there}) > 1 else []

    def board(self, state: Fight) -> Board:
        board = bare_board(state, "areas")
        sides: list[str | None] = [*dict.fromkeys(each.side for each in state.combatants.values() if not each.hidden)]
        sides += sorted({each["side"] for each in board["tokens"].values()}.difference(sides))
        areas = {side: Area(id=_id_of(side or ""), kind="rear", side=side) for side in sides}
        areas[_FRONT] = Area(id="front", kind="front", side=None)
        # The rear of a side that is all in hiding must not bear its name.
        nobodys = Area(id="rear", kind="rear", side=None)
        by_place = {}
        for each in state.present():
            by_place[place := _place_of(state, each)] = each
            board["tokens"][each.id]["area"] = (areas.get(place) or areas.setdefault(None, nobodys))["id"]
        if len(sides) < 2:
            areas[None] = nobodys
        for one in by_place.values():
            if members := sorted(each.id for each in self.skirmish_of(state, one)):
                board["skirmishes"].append(Skirmish(members=members, centre=None, radius=None))
        return board | {"areas": list(areas.values())}

    def are_apart(self, state: Fight, one: Fighter, other: Fighter) -> bool:
        return _place_of(state, one) != _place_of(state, other)

    def is_shot_into_a_skirmish(self, state: Fight, shooter: Fighter, target: Fighter) -> bool:
        return self.are_apart(state, shooter, target) and bool(self.skirmish_of(state, target))

    def check_within(self, state: Fight, fighter: Fighter, other: Fighter, metres: float | None, sight: Sight) -> None:
        apart = self.metres_between(state, fighter, other)
        if metres is not None and apart > metres:
            far = {"metres": apart, "most": metres} if metres else {}
            raise Refused("out_of_range" if metres else "in_another_area", who=fighter.id, target=other.id, **far)
        if apart > _METRES_APART and _front_holds_enemies(state, fighter) and not sight.past():
            raise Refused("front_in_the_way", who=fighter.id, target=other.id)
        if apart and _is_walled(state, _place_of(state, fighter), _place_of(state, other)):
            raise Refused("behind_a_wall", who=fighter.id, target=other.id)

    def is_inside(self, state: Fight, fighter: Fighter, centre: Fighter | Point, radius: float) -> bool:
        return isinstance(centre, Fighter) and not self.are_apart(state, fighter, centre)

    def on_the_line(self, state: Fight, fighter: Fighter, target: Fighter, metres: int | None) -> list[Fighter]:
        start, end = _place_of(state, fighter), _place_of(state, target)
        places = dict.fromkeys([start, *([_FRONT] if _steps(start, end) == 2 else []), end])
        return [each for place in places for each in _standing_in(state, place)]

    def check_has_areas(self) -> None:
        return None

    def plan_move(self, state: Fight, fighter: Fighter, command: Move, legs_of: LegsOf) -> Going:
        area = command.area or fighter.area
        steps = _steps(_place_of(state, fighter), _place_of(state, fighter, area))
        if command.area is not None and not steps:
            raise Refused("no_change")
        pace = command.pace or PACES[steps]
        if PACES.index(pace) < steps:
            raise Refused("too_far_for_pace", who=fighter.id, pace=PACES[steps])
        if pace != "limited" and self.skirmish_of(state, fighter) and not (legs := legs_of(fighter)).slips:
            if not legs.has_withdrawn:
                raise Refused("engaged", who=fighter.id)
            if pace != "normal" or _AREAS.index(area) != _AREAS.index(fighter.area) - 1:
                raise Refused("withdraws_only_back", who=fighter.id)
        if (steps == 2 or command.area == "enemy_rear") and _front_holds_enemies(state, fighter):
            raise Refused("front_is_held", who=fighter.id)
        if steps and _is_walled(state, _place_of(state, fighter), _place_of(state, fighter, area)):
            raise Refused("wall_in_the_way", who=fighter.id)
        return Going(pace, command.area)

    def moves(self, state: Fight, fighter: Fighter, legs_of: LegsOf) -> Iterator[Move]:
        yield from super().moves(state, fighter, legs_of)
        yield from (Move(fighter.id, area=area) for area in _AREAS if area != fighter.area)

    def check_withdraw(self, state: Fight, fighter: Fighter) -> None:
        if not self.skirmish_of(state, fighter):
            raise Refused("not_engaged", who=fighter.id)
        if fighter.area == "rear":
            raise Refused("nowhere_to_withdraw", who=fighter.id)

    def beside(self, state: Fight, fighter: Fighter, other: Fighter) -> Where:
        same = (area for area in _AREAS if _place_of(state, fighter, area) == _place_of(state, other))
        return Where(area=next(same, _AREAS[-1]))

    def bring(self, res: Res, who: str, other: str) -> None:
        if res[who].area != res[other].area:
            res.emit(ForcedToMove(who, "carried", res[other].area))

    def driven(self, state: Fight, fighter: Fighter, other: Fighter, metres: int) -> Where:
        at, others = _AREAS.index(fighter.area), _AREAS.index(self.beside(state, fighter, other).area or "")
        goal = others if metres < 0 else 2 if at > others else 0
        for _ in range(min(abs(metres) // _METRES_APART, abs(goal - at))):
            step = at + (1 if goal > at else -1)
            if not _is_walled(state, *(_place_of(state, fighter, _AREAS[each]) for each in (at, step))):
                at = step
        return Where(area=_AREAS[at])

    def check_where(self, state: Fight, fighter: Fighter, where: Where, metres: int | None) -> None:
        super().check_where(state, fighter, where, metres)
        apart = _steps(_place_of(state, fighter), _place_of(state, fighter, where.area)) * _METRES_APART
        if metres is not None and apart > metres:
            raise Refused("centre_too_far", who=fighter.id, metres=apart, most=metres)

    def where_arguments(self, metres: int | None) -> list[Argument]:
        return [Argument("area", "choice", options=_AREAS, option_kind="area")]

    def fixed(self, state: Fight, zone: Zone, about: Fighter | Point) -> Zone:
        assert isinstance(about, Fighter)
        return changed(zone, area=_id_of(_place_of(state, about)))

    def wall(self, state: Fight, zone: Zone, maker: Fighter, where: Where, length: int, metres: int | None) -> Zone:
        return changed(zone, area=_id_of(_place_of(state, maker, _AREAS[2 if where.area == _AREAS[2] else 0])))

    def is_in_zone(self, state: Fight, fighter: Fighter, zone: Zone) -> bool:
        place = (zone.area or "").partition(":")[2]
        return _steps(place, _place_of(state, fighter)) * _METRES_APART <= (zone.radius or 0)

    def steps_to_foes(self, state: Fight, fighter: Fighter) -> Iterator[Move]:
        # A foe's area is named from its own side, so the line of areas runs the other way for it.
        foes = [_AREAS[::-1].index(each.area) for each in state.present() if each.active and each.side != fighter.side]
        steps = {area: min((abs(place - each) for each in foes), default=0) for place, area in enumerate(_AREAS)}
        return (Move(fighter.id, area=area) for area in _AREAS if steps[area] < steps[fighter.area])


def _place_of(state: Fight, fighter: Fighter, area: str | None = None) -> str:
    """Return where someone is, or where one of their areas is: the front line, or the rear of a named side."""
    area = area or fighter.area
    if area == "enemy_rear":
        return next((side for side in state.sides if side != fighter.side), fighter.side)
    return fighter.side if area == "rear" else _FRONT


def _id_of(place: str) -> str:
    return f"rear:{place}" if place else "front"


def _is_walled(state: Fight, *places: str) -> bool:
    """Tell whether a wall shuts off any of some places."""
    return any(zone.radius is None and zone.area in [*map(_id_of, places)] for _, zone in zones_in(state))


def _steps(one: str, other: str) -> int:
    return 0 if one == other else 1 if _FRONT in (one, other) else 2


def _standing_in(state: Fight, place: str) -> list[Fighter]:
    return [each for each in state.combatants.values() if each.active and _place_of(state, each) == place]


def _front_holds_enemies(state: Fight, fighter: Fighter) -> bool:
    return any(each.side != fighter.side and not each.hidden for each in _standing_in(state, _FRONT))
