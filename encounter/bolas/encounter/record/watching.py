"""Live `transitions` models that follow a fight's record, for a host to hang callbacks on."""

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import transitions

from bolas.encounter.model.events import Event
from bolas.encounter.model.state import State
from bolas.encounter.record.fold import TIME_TRAVEL
from bolas.encounter.record.history import History
from bolas.encounter.text.catalogue import Catalogue
from bolas.encounter.text.names import Vocabulary


class _Following(transitions.Machine):
    """A machine that only the fight moves, and that outlives a faulty callback."""

    def _checked_assignment(self, model: object, name: str, func: Callable[..., Any]) -> None:
        # The model gets its `is_…` tests but no triggers, which could put it out of step with the log.
        if name.startswith("is_"):
            setattr(model, name, func)

    def add_transition(self, trigger: str, *args: Any, **kwargs: Any) -> None:
        # `transitions` refuses a trigger with its machine's name, such as D6's `wound`.
        super().add_transition(f"{trigger}_" if trigger == self.model_attribute else trigger, *args, **kwargs)

    def callback(self, func: Any, event_data: transitions.EventData) -> None:
        if event_data.model.is_stopped:  # type: ignore[attr-defined]
            return
        try:
            super().callback(func, event_data)
        except Exception:
            # The command is stored by now, so to raise would tell its caller, wrongly, that it had failed.
            logging.getLogger("bolas.watch").exception("A callback for %s raised", self.model_attribute)


class Watch:
    """One combatant as a `transitions` model. Each of their `machines` keeps its state in an attribute of its name.

    While an undo has taken back their joining, their `turn` is `gone` and every other machine is in its first state.
    """

    def __init__(self, history: History, who: str) -> None:
        self.who = who
        self.is_stopped = False
        self._since = history.fold.seq
        self._ruleset = history.head.ruleset
        self.machines = {
            name: machine.declare(self, _Following, initial=state, model_attribute=name)
            for name, machine in self._ruleset.all_machines.items()
            if (state := machine.state_of(history.fold.state[who])) is not None
        }

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

    def on(self, machine: str, state: str, callback: Callable[[Any], Any]) -> None:
        """Call `callback(event)` whenever a stored event takes a machine into a state from another."""
        if not callable(callback):
            raise TypeError(f"a callback must be callable, and {callback!r} is not")
        name = self._find(machine, "field", list(self.machines))
        live = self.machines[name]
        live.get_state(self._find(state, name, list(live.states))).add_callback("enter", callback)

    def stop(self) -> None:
        """Stop following the fight. No callback runs after this."""
        self.is_stopped = True

    def _find(self, typed: str, kind: str, names: list[str]) -> str:
        word = Catalogue("ja", prefer=self._ruleset.messages).template
        return Vocabulary("name", {name: [word(f"{kind}.{name}") or name] for name in names}).refine(typed, [])

    def _follow(self, event: Event, state: State[Any]) -> None:
        combatant, moves = state.combatants.get(self.who), []
        for name, live in self.machines.items():
            machine, before = self._ruleset.all_machines[name], getattr(self, name)
            absent = "gone" if name == "turn" else machine.states[0]
            after = (combatant and machine.state_of(combatant)) or absent
            if after != before:
                # Set and not triggered, since an undo goes against the arrows.
                live.set_state(after)
                moves.append((live, live.get_state(before), live.get_state(after)))
        # Only now, so that a callback sees every machine as it is just after its event.
        for live, left, entered in moves:
            data = transitions.EventData(entered, None, live, self, (event,), {})
            left.exit(data)
            entered.enter(data)


class Watchers:
    """A fight's watches, and how far through its events they have been taken."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._watches: list[Watch] = []
        self._seq, self._state = history.fold.seq, history.fold.state
        self._is_telling = False

    def add(self, who: str) -> Watch:
        if not self._watches:
            self._seq, self._state = self._history.fold.seq, self._history.fold.state
        self._watches.append(Watch(self._history, who))
        return self._watches[-1]

    def catch_up(self) -> None:
        """Take the watches through each new event. Those of a command that a callback gives wait their turn."""
        if self._is_telling or not self._watches:
            return
        self._is_telling = True
        try:
            while self._watches and self._seq < len(self._history.events):
                self._tell(self._history.events[self._seq])
        finally:
            self._is_telling = False

    def _tell(self, event: Event) -> None:
        history, before = self._history, self._state
        after = history.state_at(event.seq) if type(event) in TIME_TRAVEL else history.head.ruleset.apply(before, event)
        self._seq, self._state = event.seq, after
        self._watches = [each for each in self._watches if not each.is_stopped]
        for watch in tuple(self._watches):
            if event.seq > watch._since and after.combatants.get(watch.who) is not before.combatants.get(watch.who):
                watch._follow(event, after)
