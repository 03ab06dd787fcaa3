"""State machines: declared with `transitions`, checked, then read once into a lookup.

A live model changes in place, so it could not be undone. The fold keeps a plain state name on a frozen combatant and
asks the lookup for the next one.

A table has two kinds of row. Most are taken by an event, which is an `IllegalTransition` in a state that has no such
row. A derived row is taken by itself: as another machine of the same combatant enters a state, which is written
`TURN.enters("done")`, or at `NEW_ROUND`. In a state that has no such row, nothing happens.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import transitions

from bolas.encounter.model.state import C, Combatant
from bolas.encounter.model.values import changed
from bolas.encounter.text.errors import IllegalTransition

NEW_ROUND = "a round begins"


class Machine:
    """A table of `(trigger, source or sources, destination)`. The first state is the initial one.

    A state that is undeclared, repeated or out of reach is a `ValueError`, and so is a trigger with two meanings.
    A combatant has one of it, unless it has one for `each` of something, such as an item.
    """

    def __init__(
        self,
        name: str,
        states: Sequence[str],
        table: Sequence[tuple[str, str | Sequence[str], str]],
        *,
        each: str | None = None,
    ) -> None:
        self.name = name
        self.states = tuple(states)
        self.each = each
        self._entering = {state: f"{name} is {state}" for state in states}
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

    def declare(
        self, model: object = None, kind: type[transitions.Machine] = transitions.Machine, **settings: Any
    ) -> transitions.Machine:
        """Build a live `transitions` machine from the table."""
        rows: Any = [
            {
                "trigger": trigger,
                "source": [source] if isinstance(source, str) else list(source),
                "dest": dest,
            }
            for trigger, source, dest in self._table
        ]
        settings = {"initial": self.states[0], **settings}
        return kind(model, list(self.states), transitions=rows, auto_transitions=False, **settings)

    def enters(self, state: str) -> str:
        """Return the trigger of the derived rows that other machines take as this one enters a state."""
        return self._entering[state]

    def state_of(self, combatant: Combatant) -> str | None:
        """Return someone's state: their field of this name, or else a stance. None if they have not just one."""
        if self.each is not None:
            return None
        stances = getattr(combatant, "stances", None)
        return getattr(combatant, self.name, None if stances is None else stances.get(self.name, self.states[0]))

    def allows(self, state: str, trigger: str) -> bool:
        """Tell whether the table has a row for a trigger in a state."""
        return state in self._by_trigger[trigger]

    def after(self, state: str, trigger: str, who: str) -> str:
        """Return the state that a trigger leads to."""
        try:
            return self._by_trigger[trigger][state]
        except KeyError:
            raise IllegalTransition(
                "illegal_transition", machine=self.name, state=state, trigger=trigger, who=who
            ) from None

    def move(self, combatant: C, trigger: str, **changes: object) -> C:
        """Return a combatant whose field of this machine's name has taken a trigger, with all that follows from it."""
        state = changes[self.name] = self.after(getattr(combatant, self.name), trigger, combatant.id)
        if self._entering[state] in combatant.DERIVED:
            derive(combatant, self._entering[state], changes)
        return changed(combatant, **changes)

    def trigger_between(self, source: str, destination: str) -> str:
        """Return the trigger that leads from one state to another."""
        return next(trigger for trigger, arrows in self._by_trigger.items() if arrows.get(source) == destination)

    def diagram(self) -> str:
        """Draw the machine as a Mermaid state diagram."""
        from transitions.extensions import GraphMachine

        drawn: Any = self.declare(GraphMachine.self_literal, GraphMachine, graph_engine="mermaid")
        lines = drawn.get_graph(title=f"title: {self.name}").draw(None).splitlines()
        # Its colours mark a live model's state, and would not suit a dark page.
        return "\n".join(line for line in lines if line.strip() and not line.lower().startswith("  class"))


def derived_rows(*machines: Machine) -> Mapping[str, Sequence[tuple[Machine, Mapping[str, str]]]]:
    """Gather some machines' rows by trigger, for `Combatant.DERIVED`."""
    rows: dict[str, list[tuple[Machine, Mapping[str, str]]]] = {}
    for machine in machines:
        for trigger, arrows in machine._by_trigger.items():
            rows.setdefault(trigger, []).append((machine, arrows))
    return rows


def derive(combatant: Combatant, trigger: str, changes: dict[str, Any]) -> None:
    """Add to some changes to a combatant each derived transition that a trigger sets off, and those that follow."""
    for machine, arrows in combatant.DERIVED.get(trigger, ()):
        state = arrows.get(changes.get(machine.name) or getattr(combatant, machine.name))
        if state is not None:
            changes[machine.name] = state
            if machine._entering[state] in combatant.DERIVED:
                derive(combatant, machine._entering[state], changes)
