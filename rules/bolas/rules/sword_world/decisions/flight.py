"""Flight from a daily pool of rounds. Bound wings cost its bonus, but bring nobody down."""

from bolas.encounter.errors import Refused
from bolas.encounter.rule import Rule
from bolas.rules.sword_world.decisions.commands import Fly, Land
from bolas.rules.sword_world.decisions.movement import why_immobile
from bolas.rules.sword_world.decisions.races import traits_of
from bolas.rules.sword_world.decisions.racial_actions import check_use_left, has_ability
from bolas.rules.sword_world.facts.events import FlightChanged, UseSpent
from bolas.rules.sword_world.facts.state import Fight, Res


def keep_flying(res: Res, who: str) -> None:
    """Spend this round from the pool, or land if it is empty."""
    fighter = res[who]
    if fighter.flight != "flying" or fighter.flew_in_round == res.state.round:
        return
    if traits_of(res.state, fighter).uses_left("flight"):
        res.emit(UseSpent(who, "flight"))
    else:
        land(res, who)


def spend_rounds_aloft(res: Res, who: str, rounds: int) -> None:
    """Take rounds that go by outside the turn order from a flyer's pool, as far as it reaches."""
    if res[who].flight == "flying":
        for _ in range(min(rounds, traits_of(res.state, res[who]).uses_left("flight"))):
            res.emit(UseSpent(who, "flight"))


def land(res: Res, who: str) -> None:
    if res[who].flight == "flying":
        res.emit(FlightChanged(who, "land"))


def _check_fly(state: Fight, command: Fly) -> None:
    fighter = state[command.actor]
    if fighter.flight == "flying":
        raise Refused("no_change")
    if fighter.flew_in_round != state.round:
        check_use_left(state, fighter.id, "flight")
    if fighter.is_bound("special", "wings"):
        raise Refused("wings_bound", who=fighter.id)
    code = why_immobile(state, fighter)
    if code is not None:
        raise Refused(code, who=fighter.id)


def _fly(res: Res, command: Fly) -> None:
    res.emit(FlightChanged(command.actor, "take_off"))
    keep_flying(res, command.actor)


def _check_land(state: Fight, command: Land) -> None:
    if state[command.actor].flight != "flying":
        raise Refused("no_change")


RULES = (
    Rule(Fly, _check_fly, _fly, lambda state, who: [Fly(who)] if has_ability(state, who, "flight") else []),
    Rule(
        Land,
        _check_land,
        lambda res, command: land(res, command.actor),
        lambda state, who: [Land(who)] if state[who].flight == "flying" else [],
    ),
)
