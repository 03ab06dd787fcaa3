"""State machines: declared with `transitions`, then read once into a lookup.

A live `transitions` model per combatant is slow to run and slower to copy, so the fold keeps a plain state name
on a frozen combatant and asks the lookup for the next one.
"""

from collections.abc import Sequence
from typing import Any, TypeVar

import transitions

from bolas.encounter.model.values import changed
from bolas.encounter.text.errors import IllegalTransition

T = TypeVar("T")


class Machine:
    """A table of `(trigger, source or sources, destination)`. The first state is the initial one."""

    def __init__(self, name: str, states: Sequence[str], table: Sequence[tuple[str, str | Sequence[str], str]]) -> None:
        self.name = name
        self.states = tuple(states)
        self._table = table
        self._by_trigger = {
            trigger: {source: str(arrows[0].dest) for source, arrows in event.transitions.items()}
            for trigger, event in self.declare().events.items()
        }

    @property
    def lookup(self) -> dict[tuple[str, str], str]:
        """Each transition's destination, by its source and trigger."""
        return {(source, trigger): to for trigger, arrows in self._by_trigger.items() for source, to in arrows.items()}

    def declare(self, model: object = None, **settings: Any) -> transitions.Machine:
        """Build the live `transitions` machine that the lookup is read from."""
        rows: Any = [
            {
                "trigger": trigger,
                "source": [source] if isinstance(source, str) else list(source),
                "dest": dest,
            }
            for trigger, source, dest in self._table
        ]
        settings = {"initial": self.states[0], **settings}
        return transitions.Machine(model, list(self.states), transitions=rows, auto_transitions=False, **settings)

    def after(self, state: str, trigger: str, who: str) -> str:
        """Return the state that a trigger leads to."""
        try:
            return self._by_trigger[trigger][state]
        except KeyError:
            raise IllegalTransition(
                "illegal_transition", machine=self.name, state=state, trigger=trigger, who=who
            ) from None

    def move(self, combatant: T, trigger: str, **changes: object) -> T:
        """Return a combatant whose field of this machine's name has taken a trigger."""
        fields = combatant.__dict__
        changes[self.name] = self.after(fields[self.name], trigger, fields["id"])
        return changed(combatant, **changes)

    def trigger_between(self, source: str, destination: str) -> str:
        """Return the trigger that leads from one state to another."""
        return next(trigger for trigger, arrows in self._by_trigger.items() if arrows.get(source) == destination)

    def diagram(self) -> str:
        """Draw the machine as a Mermaid state diagram."""
        arrows = [f"    {source} --> {to}: {trigger}" for (source, trigger), to in self.lookup.items()]
        return "\n".join(["stateDiagram-v2", f"    [*] --> {self.states[0]}", *arrows])
