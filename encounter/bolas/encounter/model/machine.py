"""State machines: declared with `transitions`, checked, then read once into a lookup.

A live model changes in place, so it could not be undone. The fold keeps a plain state name on a frozen combatant and
asks the lookup for the next one.
"""

from collections.abc import Sequence
from typing import Any

import transitions

from bolas.encounter.model.state import C
from bolas.encounter.model.values import changed
from bolas.encounter.text.errors import IllegalTransition


class Machine:
    """A table of `(trigger, source or sources, destination)`. The first state is the initial one.

    A state that is undeclared, repeated or out of reach is a `ValueError`, and so is a trigger with two meanings.
    """

    def __init__(self, name: str, states: Sequence[str], table: Sequence[tuple[str, str | Sequence[str], str]]) -> None:
        self.name = name
        self.states = tuple(states)
        self._table = table
        try:
            declared = self._declare_checked()
        except ValueError as error:
            raise ValueError(f"the {name} machine is wrongly declared: {error}") from None
        self._by_trigger = {
            trigger: {source: str(arrows[0].dest) for source, arrows in event.transitions.items()}
            for trigger, event in declared.events.items()
        }

    def _declare_checked(self) -> transitions.Machine:
        if not self.states:
            raise ValueError("it has no states")
        if repeated := [state for state in self.states if self.states.count(state) > 1]:
            raise ValueError(f"the state {repeated[0]!r} is listed twice")
        declared = self.declare()
        for trigger, event in declared.events.items():
            for source, arrows in event.transitions.items():
                # `transitions` itself would look the two states up only when the trigger fired.
                declared.get_state(source)
                declared.get_state(str(arrows[0].dest))
                if len(arrows) > 1:
                    raise ValueError(f"{trigger!r} is listed twice for the state {source!r}")
        reached = [self.states[0]]
        for state in reached:
            reached += {str(arrow.dest) for arrow in declared.get_transitions(source=state)}.difference(reached)
        if stranded := [state for state in self.states if state not in reached]:
            raise ValueError(f"nothing leads from {self.states[0]!r} to {stranded[0]!r}")
        return declared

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

    def move(self, combatant: C, trigger: str, **changes: object) -> C:
        """Return a combatant whose field of this machine's name has taken a trigger."""
        changes[self.name] = self.after(getattr(combatant, self.name), trigger, combatant.id)
        return changed(combatant, **changes)

    def trigger_between(self, source: str, destination: str) -> str:
        """Return the trigger that leads from one state to another."""
        return next(trigger for trigger, arrows in self._by_trigger.items() if arrows.get(source) == destination)

    def diagram(self) -> str:
        """Draw the machine as a Mermaid state diagram."""
        arrows = [f"    {source} --> {to}: {trigger}" for (source, trigger), to in self.lookup.items()]
        return "\n".join(["stateDiagram-v2", f"    [*] --> {self.states[0]}", *arrows])
