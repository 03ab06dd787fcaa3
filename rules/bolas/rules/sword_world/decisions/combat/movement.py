"""Moving, withdrawing and getting up."""

from collections.abc import Iterator

from bolas.encounter.authoring import BeganRising, Effect, EffectAdded, InvalidInput, Modifier, Refused, Rule, StandUp
from bolas.rules.sword_world.decisions.abilities.in_play import check_allowed, in_play, may
from bolas.rules.sword_world.decisions.commands import Move, Withdraw
from bolas.rules.sword_world.decisions.turns.actions import check_major_action, minor, spend_major_action
from bolas.rules.sword_world.decisions.turns.areas import front_holds_enemies, is_engaged
from bolas.rules.sword_world.facts.abilities.primitives import Forbid
from bolas.rules.sword_world.facts.events import Moved, WithdrawalPrepared
from bolas.rules.sword_world.facts.machines import MAJOR_ACTION
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res, bindings_by, place_of, steps_between
from bolas.rules.sword_world.versions.tallies import record

_EXPOSED_EVASION = -4
_PACES = ("limited", "normal", "full")
_AREAS = ("rear", "front", "enemy_rear")


def why_immobile(state: Fight, fighter: Fighter) -> str | None:
    """Return the code of what keeps a combatant from moving, whatever the turn, or None."""
    if not fighter.conscious:
        return "unconscious"
    if not fighter.can_act:
        return fighter.stopped_by
    if in_play(state, fighter, Forbid, about=("move",)):
        return "kept_in_place"
    if fighter.entanglement == "held":
        return "held_fast"
    if fighter.is_bound("legs"):
        return "legs_bound"
    if any(binding.holder for _, binding in bindings_by(state, fighter.id)):
        return "holding_a_line"
    return "must_stand" if fighter.posture == "prone" else None


def _check_move(state: Fight, command: Move) -> str:
    """Return the pace of a move, or refuse it."""
    fighter = state[command.actor]
    if command.pace is None and command.area is None:
        raise InvalidInput("missing_key", name="area" if state.options.areas else "pace")
    code = why_immobile(state, fighter)
    if code is not None:
        raise Refused(code, who=fighter.id)
    if fighter.movement != "unmoved":
        raise Refused("already_moved", who=fighter.id)
    if not MAJOR_ACTION.allows(fighter.major_action, "move"):
        raise Refused("move_comes_first", who=fighter.id)
    steps = 0 if command.area is None else _steps_to(state, fighter, command.area)
    pace = command.pace or _PACES[steps]
    if _PACES.index(pace) < steps:
        raise Refused("too_far_for_pace", who=fighter.id, pace=_PACES[steps])
    if pace != "limited" and is_engaged(state, fighter) and not may(state, fighter, "leave_skirmish"):
        _check_withdrawal(fighter, pace, command.area)
    if (steps == 2 or command.area == "enemy_rear") and front_holds_enemies(state, fighter):
        raise Refused("front_is_held", who=fighter.id)
    if pace == "full":
        check_allowed(state, fighter, "full_move")
    return pace


def _steps_to(state: Fight, fighter: Fighter, area: str) -> int:
    """Return how many areas away another is, or refuse it if it is no other."""
    _check_areas_on(state)
    steps = steps_between(place_of(state, fighter), place_of(state, fighter, area))
    if not steps:
        raise Refused("no_change")
    return steps


def _check_withdrawal(fighter: Fighter, pace: str, area: str | None) -> None:
    if fighter.withdrawal != "free":
        raise Refused("engaged", who=fighter.id)
    if pace != "normal" or _AREAS.index(area or fighter.area) != _AREAS.index(fighter.area) - 1:
        raise Refused("withdraws_only_back", who=fighter.id)


def _check_areas_on(state: Fight) -> None:
    if not state.options.areas:
        raise Refused("areas_are_off")


def _move(res: Res, command: Move) -> None:
    pace = _check_move(res.state, command)
    res.emit(Moved(command.actor, pace, command.area))
    if pace == "full":
        _expose(res, command.actor, "full_move")


def _expose(res: Res, who: str, name: str) -> None:
    res.emit(EffectAdded(who, Effect(name, who, res.state.round + 1, (Modifier("evasion", _EXPOSED_EVASION),))))


def _moves(state: Fight, who: str) -> Iterator[Move]:
    yield from (Move(who, "limited"), Move(who, "normal"), Move(who, "full"))
    yield from (Move(who, area=area) for area in _AREAS if state.options.areas and area != state[who].area)


def _check_withdraw(state: Fight, command: Withdraw) -> None:
    fighter = state[command.actor]
    _check_areas_on(state)
    if not is_engaged(state, fighter):
        raise Refused("not_engaged", who=fighter.id)
    if fighter.area == "rear":
        raise Refused("nowhere_to_withdraw", who=fighter.id)
    check_major_action(state, fighter)


def _withdraw(res: Res, command: Withdraw) -> None:
    spend_major_action(res, command.actor)
    record(res, WithdrawalPrepared(command.actor))
    _expose(res, command.actor, "withdrawing")


def _check_stand_up(state: Fight, command: StandUp) -> None:
    if state[command.actor].posture != "prone":
        raise Refused("not_prone", who=command.actor)


RULES = (
    Rule(Move, _check_move, _move, _moves),
    Rule(
        Withdraw,
        _check_withdraw,
        _withdraw,
        lambda state, who: [Withdraw(who)] if is_engaged(state, state[who]) else [],
    ),
    minor(
        Rule(
            StandUp,
            _check_stand_up,
            lambda res, command: res.emit(BeganRising(command.actor)),
            lambda state, who: [StandUp(who)],
        )
    ),
)
