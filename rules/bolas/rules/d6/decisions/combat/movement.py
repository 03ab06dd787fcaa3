"""Moving between range bands, and getting up."""

from collections.abc import Iterator

from bolas.encounter.authoring import Refused, Rule, StandUp, StoodUp
from bolas.rules.d6.decisions.commands import Move
from bolas.rules.d6.decisions.language import LANGUAGE
from bolas.rules.d6.decisions.situation.holds import end_grapple, has_upper_hand, is_pinning
from bolas.rules.d6.decisions.situation.ranges import distance, moving_with, set_band
from bolas.rules.d6.decisions.turns import check_able, check_action, opponents
from bolas.rules.d6.facts.events import ActionSpent, Stepped
from bolas.rules.d6.facts.names import BANDS
from bolas.rules.d6.facts.state import Fight, Fighter, Res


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


def _check_move(state: Fight, command: Move) -> None:
    fighter = state[command.actor]
    if command.target == fighter.id:
        raise Refused("self_target", who=fighter.id)
    _check_mobile(state, fighter)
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
