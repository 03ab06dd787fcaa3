"""Moving between range bands, and getting up."""

from collections.abc import Iterator

from bolas.encounter.authoring import Refused, Rule, StandUp, StoodUp
from bolas.rules.d6.decisions.commands import Move
from bolas.rules.d6.decisions.situation.holds import end_grapple, has_upper_hand, is_pinning
from bolas.rules.d6.decisions.situation.ranges import distance, moving_with, set_band
from bolas.rules.d6.decisions.turns import check_action, opponents, why_helpless
from bolas.rules.d6.facts.events import ActionSpent, Stepped
from bolas.rules.d6.facts.names import BANDS, LEGS_STRUCK
from bolas.rules.d6.facts.state import Fight, Fighter, Res


def why_immobile(state: Fight, fighter: Fighter) -> str | None:
    """Return the code of what keeps a combatant from moving, whatever the turn, or None."""
    if helpless := why_helpless(fighter):
        return helpless
    if fighter.grapple == "lower":
        return "lower_hand"
    if is_pinning(state, fighter):
        return "pinning"
    if fighter.mount is not None and why_immobile(state, state[fighter.mount]):
        return "mount_is_stuck"
    return "legs_struck" if fighter.is_under(LEGS_STRUCK) else None


def _costs_an_action(fighter: Fighter) -> bool:
    return fighter.moves > 0 or fighter.frozen_stage > 0


def _check_move(state: Fight, command: Move) -> None:
    fighter = state[command.actor]
    if command.target == fighter.id:
        raise Refused("self_target", who=fighter.id)
    code = why_immobile(state, fighter)
    if code is not None:
        raise Refused(code, who=fighter.id)
    if not has_upper_hand(fighter, command.target):
        if fighter.grapple == "climbing":
            raise Refused("host_too_big", who=fighter.id, target=fighter.partner)
        if command.target in moving_with(state, fighter.id):
            raise Refused("moves_along", who=fighter.id, target=command.target)
    bands = abs(BANDS.index(command.band) - distance(state, fighter.id, command.target))
    if bands != 1:
        raise Refused("one_band_a_move" if bands else "no_change")
    if _costs_an_action(fighter):
        check_action(fighter)


def _move(res: Res, command: Move) -> None:
    who, target = command.actor, command.target
    if _costs_an_action(res[who]):
        res.emit(ActionSpent(who, command.do))
    res.emit(Stepped(who, target, command.band, BANDS.index(command.band) < distance(res.state, who, target)))
    if has_upper_hand(res[who], target):
        end_grapple(res, who, "parted")
    set_band(res, moving_with(res.state, who), moving_with(res.state, target), command.band)


def _moves(state: Fight, who: str) -> Iterator[Move]:
    for target in opponents(state, who):
        now = distance(state, who, target)
        yield from (Move(who, target, band) for number, band in enumerate(BANDS) if abs(number - now) == 1)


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
    Rule(Move, _check_move, _move, _moves),
    Rule(StandUp, _check_stand_up, _stand_up, lambda state, who: [StandUp(who)]),
)
