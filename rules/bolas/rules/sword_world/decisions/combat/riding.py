"""Riders and their mounts. They stand in one place and share a turn, but are separate targets."""

from collections.abc import Iterator

from bolas.encounter.authoring import Refused, Rule, begin_turn, end_turn
from bolas.rules.sword_world.decisions.abilities.in_play import may
from bolas.rules.sword_world.decisions.commands import Dismount, Mount
from bolas.rules.sword_world.decisions.space import space_for
from bolas.rules.sword_world.decisions.turns.actions import check_major_action, check_minor_action, spend_major_action
from bolas.rules.sword_world.decisions.turns.lookup import allies, check_ally
from bolas.rules.sword_world.decisions.turns.reach import check_within
from bolas.rules.sword_world.facts.basics.gear import Weapon
from bolas.rules.sword_world.facts.events import ControlChanged, Dismounted, FlightChanged, Mounted
from bolas.rules.sword_world.facts.machines import FLIGHT
from bolas.rules.sword_world.facts.servants import is_jockey, is_mount
from bolas.rules.sword_world.facts.sheets import Section
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res, riders_of


def along_with(state: Fight, fighter: Fighter) -> list[Fighter]:
    """Return the others who move as one with someone: their mount first, and then its riders."""
    mount = state[fighter.mount] if fighter.mount else fighter
    return [each for each in (mount, *riders_of(state, mount)) if each.id != fighter.id]


def _has_the_reins(state: Fight, rider: Fighter) -> bool:
    """Tell whether someone steers their mount: its owner does, or else whoever came into the fight first."""
    mount = state[rider.mount or ""]
    return min(riders_of(state, mount), key=lambda each: each.id != mount.sheet.owner).id == rider.id


def check_steers(state: Fight, fighter: Fighter) -> None:
    if not _has_the_reins(state, fighter) if fighter.mount else riders_of(state, fighter):
        raise Refused("is_steered", who=fighter.id)


def check_reins(state: Fight, rider: Fighter, weapon: Weapon | Section, *, is_paired: bool) -> None:
    """Refuse an attack that leaves too few hands for the reins: one for a jockey, and both for anyone else."""
    if rider.mount is None or isinstance(weapon, Section) or not _has_the_reins(state, rider):
        return
    held = (hand for item in rider.holding for hand in rider.sheet.gear[item].hands)
    if len({*held, *weapon.hands}) + is_paired > is_jockey(rider.sheet) and not may(state, rider, "free_hands"):
        raise Refused("holds_the_reins", who=rider.id)


def bring_along(res: Res, who: str) -> None:
    """Put those who move as one with someone where they are."""
    for each in along_with(res.state, res[who]):
        space_for(res.state.options).bring(res, each.id, who)


def share_turn(res: Res, who: str) -> None:
    """Open the turn of someone's mount, or of a mount's rider, along with theirs."""
    for each in along_with(res.state, res[who]):
        is_pair = _has_the_reins(res.state, each) if each.mount else _has_the_reins(res.state, res[who])
        if is_pair and not (each.mount and res[who].mount) and each.turn == "waiting" and each.can_act:
            begin_turn(res, each.id)


def end_mounts_turn(res: Res, who: str) -> None:
    """End a mount's turn with its rider's, if it has had its action."""
    if (mount := res[who].mount) in res.state.sharing and res[mount or ""].majors_spent:
        end_turn(res, mount or "")


def keep_seats(res: Res) -> None:
    """Unseat whoever is down or on a mount that is, and keep the rest in their mounts' skirmishes."""
    for rider in [each for each in res.state.combatants.values() if each.mount]:
        mount = res[rider.mount or ""]
        res.reveal([rider.id, mount.id] if rider.hidden != mount.hidden else ())
        is_thrown = not mount.conscious or mount.posture == "prone"
        if is_thrown or not (rider.active and mount.is_present) or rider.posture == "prone" or rider.side != mount.side:
            res.emit(Dismounted(rider.id, is_forced=True))
            if is_thrown and rider.is_present:
                res.ruleset.knock_prone(res, rider.id, "ability")
        else:
            bring_along(res, mount.id if mount.skirmish and not rider.skirmish else rider.id)


def _check_action(state: Fight, rider: Fighter) -> None:
    (check_minor_action if is_jockey(rider.sheet) else check_major_action)(state, rider)


def _spend_action(res: Res, who: str) -> None:
    if not is_jockey(res[who].sheet):
        spend_major_action(res, who)


def _check_mount(state: Fight, command: Mount) -> None:
    rider, mount = state[command.actor], state[command.target]
    check_ally(state, rider.id, mount.id)
    if rider.mount is not None:
        raise Refused("no_change")
    if rider.posture == "prone" or rider.entanglement == "held":
        raise Refused("must_stand" if rider.posture == "prone" else "held_fast", who=rider.id)
    if not is_mount(mount.sheet) or is_mount(rider.sheet) or not mount.can_act or mount.posture == "prone":
        raise Refused("cannot_be_ridden", who=mount.id)
    riders = riders_of(state, mount)
    if len(riders) > any(may(state, each, "tandem") for each in (rider, *riders)):
        raise Refused("saddle_is_full", who=mount.id)
    check_within(state, rider, mount)
    _check_action(state, rider)


def _mount(res: Res, command: Mount) -> None:
    who, mount = command.actor, res[command.target]
    _spend_action(res, who)
    if mount.sheet.owner is None:
        res.emit(ControlChanged(mount.id, "taken", mount.side, who))
    if res[who].stance(FLIGHT) == "flying":
        res.emit(FlightChanged(who, "land"))
    res.emit(Mounted(who, mount.id))
    bring_along(res, mount.id)
    share_turn(res, who)


def _mounts(state: Fight, who: str) -> Iterator[Mount]:
    is_on_foot = state[who].mount is None and not is_mount(state[who].sheet)
    return (Mount(who, each.id) for each in allies(state, who) if is_on_foot and is_mount(each.sheet))


def _check_dismount(state: Fight, command: Dismount) -> None:
    if state[command.actor].mount is None:
        raise Refused("no_change")
    _check_action(state, state[command.actor])


def _dismount(res: Res, command: Dismount) -> None:
    _spend_action(res, command.actor)
    res.emit(Dismounted(command.actor))


RULES = (
    Rule(Mount, _check_mount, _mount, _mounts),
    Rule(Dismount, _check_dismount, _dismount, lambda state, who: [Dismount(who)] if state[who].mount else []),
)
