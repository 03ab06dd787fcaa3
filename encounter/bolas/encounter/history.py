"""A whole log in memory, with snapshots so that the state at any event is quick to reach."""

from bisect import bisect_right
from typing import Any

from bolas.encounter.errors import InvalidInput
from bolas.encounter.events import CombatantJoined, Event
from bolas.encounter.fold import TIME_TRAVEL, Fold
from bolas.encounter.log import Entry, Head
from bolas.encounter.state import State

SNAPSHOT_EVERY = 128


class History:
    """Every entry and event of a log, and the fold that has reached its end."""

    def __init__(self, head: Head) -> None:
        self.head = head
        self.fold = Fold(head)
        self.entries: list[Entry] = []
        self.events: list[Event] = []
        self.sheets = list(head.sheets)
        self.by_command_id: dict[str, Entry] = {}
        self._snapshot_seqs = [0]
        self._snapshots = [self.fold.state]

    def add(self, entry: Entry) -> None:
        fold = self.fold
        for event in entry.events:
            fold.apply(event)
            if type(event) is CombatantJoined:
                self.sheets.append(event.sheet)
            # A snapshot after each undo and redo means that a seek never has to cross one.
            if not fold.seq % SNAPSHOT_EVERY or type(event) in TIME_TRAVEL:
                self._snapshot_seqs.append(fold.seq)
                self._snapshots.append(fold.state)
        self.entries.append(entry)
        self.events += entry.events
        if entry.command_id is not None:
            self.by_command_id[entry.command_id] = entry

    def state_at(self, seq: int) -> State[Any]:
        if type(seq) is not int or not 0 <= seq <= self.fold.seq:
            raise InvalidInput("no_such_event", seq=seq, last=self.fold.seq)
        if seq == self.fold.seq:
            return self.fold.state
        nearest = bisect_right(self._snapshot_seqs, seq) - 1
        state = self._snapshots[nearest]
        for event in self.events[self._snapshot_seqs[nearest] : seq]:
            state = self.head.ruleset.apply(state, event)
        return state
