"""Riders and their mounts. They move as one, but each keeps its own size, turn and wounds."""

from collections.abc import Sequence

from bolas.encounter.authoring import InvalidInput, Refused, Rule, unknown
from bolas.rules.d6.decisions.commands import Dismount, Mount
from bolas.rules.d6.decisions.situation.holds import check_hands_free
from bolas.rules.d6.decisions.situation.ranges import unseat
from bolas.rules.d6.decisions.space import space_of
from bolas.rules.d6.decisions.turns import check_action, check_in_melee, find_other
from bolas.rules.d6.facts.events import ActionSpent, SeatChanged
from bolas.rules.d6.facts.names import SIZES
from bolas.rules.d6.facts.sheets import Character
from bolas.rules.d6.facts.state import Fight, Res


def _can_carry(mount: Character, rider: Character) -> bool:
    return mount.side == rider.side and SIZES.index(mount.size) > SIZES.index(rider.size)


def check_riders(sheets: Sequence[Character]) -> None:
    """Refuse a sheet that `rides` anything but a larger ally."""
    by_id = {sheet.id: sheet for sheet in sheets}
    for number, sheet in enumerate(sheets, 1):
        if sheet.rides is None:
            continue
        place = f"combatant[{number}].rides"
        if sheet.rides not in by_id:
            raise unknown("combatant", sheet.rides, by_id).at(place)
        if not _can_carry(by_id[sheet.rides], sheet):
            raise InvalidInput("bad_mount", who=sheet.id, target=sheet.rides).at(place)


def ride_in(res: Res, who: str) -> None:
    """Seat someone who comes into the fight mounted, if the mount is still up."""
    mount = res[who].sheet.rides
    if mount is not None and res[mount].active:
        _seat(res, who, mount)


def _seat(res: Res, who: str, mount: str) -> None:
    space_of(res.state).climb_into_saddle(res, who, mount)
    res.emit(SeatChanged(who, mount, riding=True))


def _check_mount(state: Fight, command: Mount) -> None:
    fighter, mount = state[command.actor], find_other(state, command.actor, command.target)
    if fighter.mount is not None:
        raise Refused("already_mounted", who=fighter.id)
    if not _can_carry(mount.sheet, fighter.sheet):
        raise Refused("cannot_ride", who=fighter.id, target=mount.id)
    if not mount.conscious:
        raise Refused("unconscious", who=mount.id)
    check_action(fighter)
    check_hands_free(fighter)
    if "prone" in (fighter.posture, mount.posture):
        raise Refused("lying_down", who=fighter.id if fighter.posture == "prone" else mount.id)
    check_in_melee(state, fighter.id, mount.id)


def _mount(res: Res, command: Mount) -> None:
    res.emit(ActionSpent(command.actor, command.do))
    _seat(res, command.actor, command.target)


def _check_dismount(state: Fight, command: Dismount) -> None:
    if state[command.actor].mount is None:
        raise Refused("not_mounted", who=command.actor)
    check_action(state[command.actor])


def _dismount(res: Res, command: Dismount) -> None:
    res.emit(ActionSpent(command.actor, command.do))
    unseat(res, command.actor)


RULES = (
    Rule(
        Mount,
        _check_mount,
        _mount,
        lambda state, who: [Mount(who, c.id) for c in state.present() if _can_carry(c.sheet, state[who].sheet)],
    ),
    Rule(Dismount, _check_dismount, _dismount, lambda state, who: [Dismount(who)] if state[who].mount else []),
)
