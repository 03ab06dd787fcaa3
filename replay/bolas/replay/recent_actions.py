"""Remembers how each action within reach of undo began, so that a stream of events can name what is taken back."""

from collections import deque

from bolas.encounter.model.events import ActionBegan, ActionRedone, ActionUndone, ActionVoided, Event, RoundBegan
from bolas.encounter.record.fold import is_beyond_undo

_Began = tuple[int, ActionBegan]
"""The round in which an action began, and its first event."""


class RecentActions:
    """Holds no more than the fold does. Events may come twice, or from the middle of a log."""

    def __init__(self) -> None:
        self._standing: deque[_Began] = deque()
        self._undone: dict[int, _Began] = {}
        self._last = self._round = 0

    def note(self, event: Event) -> None:
        if event.seq <= self._last:
            return
        self._last, standing = event.seq, self._standing
        if isinstance(event, RoundBegan):
            self._round = event.round
        elif isinstance(event, ActionBegan):
            standing.append((self._round, event))
            while is_beyond_undo(len(standing), standing[len(standing) > 1][0], self._round):
                standing.popleft()
            self._undone.clear()
        elif isinstance(event, ActionRedone) and event.action in self._undone:
            standing.append(self._undone.pop(event.action))
        elif isinstance(event, ActionUndone | ActionVoided) and standing:
            self._round, began = standing.pop()
            self._undone[began.seq] = self._round, began

    def find(self, seq: int) -> ActionBegan | None:
        kept = [self._undone[seq]] if seq in self._undone else reversed(self._standing)
        return next((began for _, began in kept if began.seq == seq), None)
