"""Moving and getting up. Positions are the host's to track."""

from bolas.encounter.authoring import BeganRising, Effect, EffectAdded, Modifier, Refused, Rule, StandUp
from bolas.rules.sword_world.decisions.abilities.in_play import check_allowed
from bolas.rules.sword_world.decisions.commands import Move
from bolas.rules.sword_world.facts.events import Moved
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res, lines_of

FULL_MOVE_EVASION = -4


def why_immobile(state: Fight, fighter: Fighter) -> str | None:
    """Return the code of what keeps a combatant from moving, whatever the turn, or None."""
    if not fighter.conscious:
        return "unconscious"
    if fighter.entanglement == "held":
        return "held_fast"
    if fighter.is_bound("legs"):
        return "legs_bound"
    if any(binding.holder for _, binding in lines_of(state, fighter.id)):
        return "holding_a_line"
    return "must_stand" if fighter.posture == "prone" else None


def _check_move(state: Fight, command: Move) -> None:
    fighter = state[command.actor]
    code = why_immobile(state, fighter)
    if code is not None:
        raise Refused(code, who=fighter.id)
    if fighter.pace is not None:
        raise Refused("already_moved", who=fighter.id)
    if fighter.majors_spent:
        raise Refused("move_comes_first", who=fighter.id)
    if command.pace == "full":
        check_allowed(state, fighter, "full_move")


def _move(res: Res, command: Move) -> None:
    who = command.actor
    res.emit(Moved(who, command.pace))
    if command.pace == "full":
        exposed = Effect("full_move", who, res.state.round + 1, (Modifier("evasion", FULL_MOVE_EVASION),))
        res.emit(EffectAdded(who, exposed))


def _check_stand_up(state: Fight, command: StandUp) -> None:
    if state[command.actor].posture != "prone":
        raise Refused("not_prone", who=command.actor)


RULES = (
    Rule(
        Move,
        _check_move,
        _move,
        lambda state, who: [Move(who, "limited"), Move(who, "normal"), Move(who, "full")],
    ),
    Rule(
        StandUp,
        _check_stand_up,
        lambda res, command: res.emit(BeganRising(command.actor)),
        lambda state, who: [StandUp(who)],
    ),
)
