"""What goes on around the fight: minutes passing, a new day, and being under water."""

from typing import Any

from bolas.encounter.errors import Refused
from bolas.encounter.events import EffectAdded, EffectEnded
from bolas.encounter.rule import Rule, always_allowed
from bolas.encounter.values import changed
from bolas.rules.sword_world.decisions.breathing import update_breathing
from bolas.rules.sword_world.decisions.flight import keep_flying, spend_rounds_aloft
from bolas.rules.sword_world.decisions.gm_commands import NewDay, PassTime, Submerge
from bolas.rules.sword_world.facts.events import DayBegan, TimePassed, WaterChanged
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res

ROUNDS_IN_A_MINUTE = 6


def count_round(res: Res) -> None:
    """Count a round against the hours of Gentle Water, if any is running."""
    if any(each.submerged or each.rounds_under for each in res.state.present()):
        res.emit(TimePassed(1))
        update_swimmers(res)


def update_swimmers(res: Res) -> None:
    for fighter in res.state.combatants.values():
        if fighter.submerged:
            update_breathing(res, fighter.id)


def _pass_time(res: Res, command: PassTime) -> None:
    rounds = command.minutes * ROUNDS_IN_A_MINUTE
    for fighter in res.state.present():
        spend_rounds_aloft(res, fighter.id, rounds - 1)
    res.emit(TimePassed(rounds, command.minutes))
    for fighter in res.state.present():
        keep_flying(res, fighter.id)
        for effect in fighter.effects:
            if effect.expires is None:
                continue
            if effect.expires - rounds <= res.state.round:
                res.emit(EffectEnded(fighter.id, effect.name, "expired"))
            else:
                res.emit(EffectAdded(fighter.id, changed(effect, expires=effect.expires - rounds)))


def _check_submerge(state: Fight, command: Submerge) -> None:
    if state[command.target].submerged == command.submerged:
        raise Refused("no_change")


def _submerge(res: Res, command: Submerge) -> None:
    res.emit(WaterChanged(command.target, command.submerged))
    update_breathing(res, command.target)


RULES: tuple[Rule[Fighter, Any], ...] = (
    Rule(PassTime, always_allowed, _pass_time),
    Rule(NewDay, always_allowed, lambda res, command: res.emit(DayBegan())),
    Rule(Submerge, _check_submerge, _submerge),
)
