"""Remembers how each action within reach of undo began, so that a stream of events can name what is taken back."""

from collections import deque

from bolas.encounter import limits
from bolas.encounter.model.events import ActionBegan, ActionRedone, ActionUndone, ActionVoided, Event


class RecentActions:
    """Holds no more than the fold does. Events may come twice, or from the middle of a log."""

    def __init__(self) -> None:
        self._standing: deque[ActionBegan] = deque(maxlen=limits.UNDO_DEPTH + 1)
        self._undone: dict[int, ActionBegan] = {}
        self._last = 0

    def note(self, event: Event) -> None:
        if event.seq <= self._last:
            return
        self._last = event.seq
        if isinstance(event, ActionBegan):
            self._standing.append(event)
            self._undone.clear()
        elif isinstance(event, ActionRedone) and event.action in self._undone:
            self._standing.append(self._undone.pop(event.action))
        elif isinstance(event, ActionUndone | ActionVoided) and self._standing:
            began = self._standing.pop()
            self._undone[began.seq] = began

    def find(self, seq: int) -> ActionBegan | None:
        return self._undone.get(seq) or next((each for each in reversed(self._standing) if each.seq == seq), None)
