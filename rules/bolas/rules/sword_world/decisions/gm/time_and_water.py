"""What goes on around the fight: minutes passing, a new day, and being under water."""

from typing import Any

from bolas.encounter.authoring import Refused, Rule, age_effects, always_allowed
from bolas.rules.sword_world.decisions.abilities.procedure import PROCEDURES
from bolas.rules.sword_world.decisions.gm_commands import NewDay, PassTime, Submerge
from bolas.rules.sword_world.decisions.tangling.breathing import update_breathing
from bolas.rules.sword_world.facts.events import DayBegan, TimePassed, WaterChanged
from bolas.rules.sword_world.facts.state import ROUNDS_UNDER, Fight, Fighter, Res

ROUNDS_IN_A_MINUTE = 6


def count_round(res: Res) -> None:
    """Count a round against anyone's time under water."""
    if any(each.submerged or each.tally(ROUNDS_UNDER) for each in res.state.present()):
        res.emit(TimePassed(1))
        update_swimmers(res)


def update_swimmers(res: Res) -> None:
    for fighter in res.state.combatants.values():
        if fighter.submerged:
            update_breathing(res, fighter.id)


def pass_minutes(res: Res, minutes: int) -> None:
    rounds = minutes * ROUNDS_IN_A_MINUTE
    for fighter in res.state.present():
        for procedure in PROCEDURES.values():
            procedure.before_time_passes(res, fighter.id, rounds - 1)
    res.emit(TimePassed(rounds, minutes))
    for fighter in res.state.present():
        for procedure in PROCEDURES.values():
            procedure.turn_began(res, fighter.id)
        age_effects(res, fighter.id, rounds)


def _check_submerge(state: Fight, command: Submerge) -> None:
    if state[command.target].submerged == command.submerged:
        raise Refused("no_change")


def _submerge(res: Res, command: Submerge) -> None:
    res.emit(WaterChanged(command.target, command.submerged))
    update_breathing(res, command.target)


RULES: tuple[Rule[Fighter, Any], ...] = (
    Rule(PassTime, always_allowed, lambda res, command: pass_minutes(res, command.minutes)),
    Rule(NewDay, always_allowed, lambda res, command: res.emit(DayBegan())),
    Rule(Submerge, _check_submerge, _submerge),
)
