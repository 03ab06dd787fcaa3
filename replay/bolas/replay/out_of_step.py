"""Finds a machine that an action has left at odds with the state that it follows from."""

from collections.abc import Iterator
from typing import Any

from bolas.encounter.model.state import State
from bolas.encounter.model.values import Json
from bolas.encounter.play.ruleset import Ruleset


def newly_out_of_step(ruleset: Ruleset[Any], before: State[Any], after: State[Any]) -> Json | None:
    """Return the `who`, `machine` and `state` of the first that an action put out of step, if any."""
    touched = (
        ruleset.touched(before, after) if before.combatants.keys() == after.combatants.keys() else after.combatants
    )
    for who, combatant in [each for each in after.combatants.items() if each[0] in touched]:
        for machine in _out_of_step(ruleset, after, who):
            if who not in before.combatants or machine not in _out_of_step(ruleset, before, who):
                return {"who": who, "machine": machine, "state": getattr(combatant, machine)}
    return None


def _out_of_step(ruleset: Ruleset[Any], state: State[Any], who: str) -> Iterator[str]:
    for machine, due in ruleset.states_due(state, who).items():
        if getattr(state[who], machine) not in due:
            yield machine
