"""Moving, and getting up."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from bolas.encounter.authoring import Argument, Refused, Rule, StandUp, StoodUp
from bolas.rules.d6.decisions.commands import Move
from bolas.rules.d6.decisions.language import LANGUAGE
from bolas.rules.d6.decisions.situation.holds import end_grapple, has_upper_hand, is_pinning
from bolas.rules.d6.decisions.space import space_of
from bolas.rules.d6.decisions.space.bands import Going
from bolas.rules.d6.decisions.turns import actions_left, check_able, check_action
from bolas.rules.d6.facts.events import ActionSpent
from bolas.rules.d6.facts.state import Fight, Fighter, Res, moving_with


def _check_mobile(state: Fight, fighter: Fighter) -> None:
    check_able(fighter)
    if fighter.grapple == "lower":
        raise Refused("lower_hand", who=fighter.id)
    if is_pinning(state, fighter):
        raise Refused("pinning", who=fighter.id)
    if fighter.mount is not None and not can_move(state, state[fighter.mount]):
        raise Refused("mount_is_stuck", who=fighter.id)
    LANGUAGE.check_allowed(state, fighter, "move")


def can_move(state: Fight, fighter: Fighter) -> bool:
    """Tell whether nothing keeps a combatant from moving, whatever the turn."""
    try:
        _check_mobile(state, fighter)
    except Refused:
        return False
    return True


def _costs_an_action(fighter: Fighter) -> bool:
    return fighter.moves > 0 or fighter.frozen_stage > 0


def _may_begin_a_move(fighter: Fighter) -> bool:
    return not _costs_an_action(fighter) or actions_left(fighter) > 0


def _left_behind(fighter: Fighter, command: Move) -> str | None:
    """Return the one whom a mover holds or climbs, if the move is away from them."""
    other = command.target or command.away_from
    return other if other and has_upper_hand(fighter, other) else None


def _check_move(state: Fight, command: Move) -> Going:
    fighter, space = state[command.actor], space_of(state)
    space.check_keys(command)
    other = command.target or command.towards or command.away_from
    if other == fighter.id:
        raise Refused("self_target", who=fighter.id)
    _check_mobile(state, fighter)
    if not _left_behind(fighter, command):
        if fighter.grapple == "climbing":
            raise Refused("host_too_big", who=fighter.id, target=fighter.partner)
        if other in moving_with(state, fighter.id):
            raise Refused("moves_along", who=fighter.id, target=other)
    going = space.plan_move(state, fighter, command, _may_begin_a_move(fighter))
    if going.is_new and _costs_an_action(fighter):
        check_action(fighter)
    return going


def _move(res: Res, command: Move) -> None:
    who, going = command.actor, _check_move(res.state, command)
    if going.is_new and _costs_an_action(res[who]):
        res.emit(ActionSpent(who, command.do))

    def let_go() -> None:
        if _left_behind(res[who], command):
            end_grapple(res, who, "parted")

    space_of(res.state).move(res, command, going, let_go)


def _arguments(state: Fight, command: Move) -> Sequence[Argument]:
    return space_of(state).move_arguments(state, command, _may_begin_a_move(state[command.actor]))


def _first_legal(state: Fight, moves: Iterable[Move]) -> Move | None:
    for command in moves:
        with suppress(Refused):
            _check_move(state, command)
            return command
    return None


def _moves(state: Fight, who: str) -> list[Move]:
    """List the moves about each foe. If none is legal a plain step may be, and that leaves its point open."""
    space = space_of(state)
    listed, steps = list(space.moves(state, state[who])), space.steps(state[who])
    step = _first_legal(state, steps) if steps and not _first_legal(state, listed) else None
    return [*listed, step] if step else listed


def advance(state: Fight, who: str) -> Move | None:
    """Return a legal move that brings a foe nearer, if there is one."""
    return _first_legal(state, space_of(state).advances(state, state[who]))


def _check_stand_up(state: Fight, command: StandUp) -> None:
    fighter = state[command.actor]
    if fighter.posture != "prone":
        raise Refused("not_prone", who=fighter.id)
    check_action(fighter)
    if fighter.grapple == "lower":
        raise Refused("lower_hand", who=fighter.id)


def _stand_up(res: Res, command: StandUp) -> None:
    res.emit(ActionSpent(command.actor, command.do))
    res.emit(StoodUp(command.actor))


RULES = (
    Rule(Move, _check_move, _move, _moves, _arguments),
    Rule(StandUp, _check_stand_up, _stand_up, lambda state, who: [StandUp(who)]),
)
