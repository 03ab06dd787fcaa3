"""A whole log in memory, with snapshots so that the state at any event is quick to reach."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import Any

from bolas.encounter.model.events import CombatantHidden, CombatantJoined, CombatantRevealed, Event
from bolas.encounter.model.state import State
from bolas.encounter.record.fold import TIME_TRAVEL, Fold
from bolas.encounter.record.log import Entry, Head
from bolas.encounter.record.roster import Roster
from bolas.encounter.text.errors import InvalidInput

SNAPSHOT_EVERY = 128
_NOTED = TIME_TRAVEL | {CombatantJoined, CombatantRevealed, CombatantHidden}


class History:
    """Every entry and event of a log, and the fold that has reached its end."""

    def __init__(self, head: Head) -> None:
        self.head = head
        self.fold = Fold(head)
        self.entries: list[Entry] = []
        self.events: list[Event] = []
        self.joins: list[CombatantJoined] = []
        self.cast_changes: list[Event] = []
        self.roster = Roster(head.sheets)
        self.by_command_id: dict[str, Entry] = {}
        self._snapshot_seqs = [0]
        self._snapshots = [self.fold.state]

    def add(self, entry: Entry) -> None:
        fold, events = self.fold, entry.events
        if _NOTED.isdisjoint(map(type, events)):
            fold.extend(events)
        else:
            for event in events:
                fold.apply(event)
                self._note(event)
        if fold.seq - self._snapshot_seqs[-1] >= SNAPSHOT_EVERY:
            self._snapshot()
        self.entries.append(entry)
        self.events += events
        if entry.command_id is not None:
            self.by_command_id[entry.command_id] = entry

    def add_all(self, entries: Iterable[Entry]) -> None:
        # Reading all and then folding all opens a log 13% sooner than taking turns.
        read: list[Entry] = []
        try:
            read += entries
        finally:
            # An event that does not fit is the error to report, even if a later line cannot be read.
            for entry in read:
                self.add(entry)

    def _note(self, event: Event) -> None:
        if type(event) in _NOTED:
            self.cast_changes.append(event)
        if isinstance(event, CombatantRevealed):
            self.roster.reveal(event.who, event.seq)
        elif isinstance(event, CombatantJoined):
            self.joins.append(event)
            self.roster.join(event.sheet, event.seq)
        elif type(event) in TIME_TRAVEL:
            # With a snapshot here, a seek never has to cross an undo or a redo.
            self._snapshot()

    def _snapshot(self) -> None:
        self._snapshot_seqs.append(self.fold.seq)
        self._snapshots.append(self.fold.state)

    def state_at(self, seq: int) -> State[Any]:
        if type(seq) is not int or not 0 <= seq <= self.fold.seq:
            raise InvalidInput("no_such_event", seq=seq, last=self.fold.seq)
        if seq == self.fold.seq:
            return self.fold.state
        if seq == self.fold.played[-1].seq - 1:
            return self.fold.played[-1].before
        nearest = bisect_right(self._snapshot_seqs, seq) - 1
        state = self._snapshots[nearest]
        for event in self.events[self._snapshot_seqs[nearest] : seq]:
            state = self.head.ruleset.apply(state, event)
        return state
