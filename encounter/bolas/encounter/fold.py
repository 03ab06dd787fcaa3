"""Folds events into state, one at a time and in flat memory. It runs no rule."""

from collections import deque
from typing import Any

from bolas.encounter import limits
from bolas.encounter.errors import IllegalTransition, LogError
from bolas.encounter.events import ActionBegan, ActionRedone, ActionUndone, ActionVoided, DiceRolled, Event
from bolas.encounter.log import Head
from bolas.encounter.ruleset import blame
from bolas.encounter.state import State

TIME_TRAVEL = (ActionUndone, ActionRedone, ActionVoided)


class PlayedAction:
    """An action's events, and the state that undoing it returns to."""

    __slots__ = ("before", "events", "seq")

    def __init__(self, seq: int, before: State[Any]) -> None:
        self.seq = seq
        self.before = before
        self.events: list[Event] = []


class Fold:
    """The `state` after event number `seq`, and the recent actions that undo and redo can reach.

    `dice_used` counts seeded dice, undone ones too: rewinding them would let a player preview a roll.
    """

    def __init__(self, head: Head) -> None:
        self.state = head.opening_state()
        self.seq = 0
        self.dice_used = 0
        # One more than undo can reach, so that the action in force is always known.
        self.played: deque[PlayedAction] = deque([PlayedAction(0, self.state)], maxlen=limits.UNDO_DEPTH + 1)
        self.undone: list[tuple[PlayedAction, State[Any]]] = []
        self._reducers = head.ruleset.all_reducers

    @property
    def undoable(self) -> PlayedAction | None:
        """The action that an undo would take back. The start of the fight is never one."""
        return self.played[-1] if len(self.played) > 1 and self.played[-1].seq > 1 else None

    def apply(self, event: Event) -> None:
        """Take the next event, or raise `LogError` if it does not fit."""
        kind = type(event)
        try:
            if event.seq != self.seq + 1:
                raise LogError("log_bad_sequence", expected=self.seq + 1)
            reducer = self._reducers[kind]
            if reducer is not None:
                self.state = reducer(self.state, event)
                if type(event) is DiceRolled and event.source == "seeded":
                    self.dice_used += len(event.faces)
            elif kind is ActionBegan:
                self.played.append(PlayedAction(event.seq, self.state))
                self.undone.clear()
            elif kind in TIME_TRAVEL:
                self._travel(event)
                self.seq += 1
                return
        except (IllegalTransition, LogError, LookupError) as error:
            raise blame(event, error) from None
        self.played[-1].events.append(event)
        self.seq += 1

    def _travel(self, event: Any) -> None:
        if isinstance(event, ActionRedone):
            if not self.undone or self.undone[-1][0].seq != event.action:
                raise LogError("log_bad_undo", action=event.action)
            action, self.state = self.undone.pop()
            self.played.append(action)
            return
        if self.undoable is None or self.undoable.seq != event.action:
            raise LogError("log_bad_undo", action=event.action)
        action = self.played.pop()
        if isinstance(event, ActionUndone):
            self.undone.append((action, self.state))
        else:
            self.undone.clear()
        self.state = action.before
