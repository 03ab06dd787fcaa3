"""The encounters that a server has open. The log is the truth, so any of them may be let go at any time."""

import threading
from contextlib import AbstractContextManager
from weakref import WeakValueDictionary

from bolas.encounter.encounter import Encounter
from bolas.encounter.record.log import Entry, Head
from bolas.encounter.text.errors import InvalidInput
from bolas.replay.stores.archive_base import Archive
from bolas.replay.stores.lines import LineStore
from bolas.replay.stores.rows import RowStore


class EncounterCache:
    """Opens an archive's encounters on demand, and keeps the `size` last used.

    Threads may share it, if each holds an encounter's lock while it uses that encounter.
    """

    def __init__(self, archive: Archive, size: int) -> None:
        self.archive = archive
        self._size = size
        self._open: dict[str, tuple[Encounter, LineStore]] = {}
        self._locks: WeakValueDictionary[str, threading.RLock] = WeakValueDictionary()
        self._tidying = threading.Lock()

    def lock_of(self, encounter_id: str) -> AbstractContextManager[object]:
        """Return an encounter's lock, which lasts for as long as anyone holds it or waits for it."""
        with self._tidying:
            return self._locks.setdefault(encounter_id, threading.RLock())

    def get(self, encounter_id: str) -> Encounter:
        """Return an encounter as its log now stands, even if another program has written to it."""
        return self._opened(encounter_id)[0]

    def create(self, encounter_id: str, head: Head, first: Entry) -> Encounter:
        """Store a new encounter and return it."""
        encounter, store = Encounter(head, [first]), self.archive.store(encounter_id)
        encounter.save(store)
        return self._keep(encounter_id, encounter, store)[0]

    def opening(self, encounter_id: str) -> str:
        """Return the opening hash of an encounter, as of the last `get`."""
        return (self._open.get(encounter_id) or self._opened(encounter_id))[1].opening

    def forget(self, encounter_id: str) -> None:
        """Stop trusting what is in memory: have an encounter read afresh, unless its store can tell what it missed."""
        if not isinstance(self._open.get(encounter_id, (None, None))[1], RowStore):
            self._take(encounter_id)

    def _opened(self, encounter_id: str) -> tuple[Encounter, LineStore]:
        kept = self._take(encounter_id)
        if kept is not None and _catch_up(*kept):
            return self._keep(encounter_id, *kept)
        if encounter_id not in self.archive:
            raise InvalidInput("unknown_encounter", name=encounter_id)
        store = self.archive.store(encounter_id)
        encounter = Encounter.open(store)
        # A fight that allows scripts was not begun for live play, so its seed was never meant to be kept from players.
        if encounter.head.is_strict and encounter.head.scripted_until is None:
            encounter.replace_weak_seed(at_once=False)
        return self._keep(encounter_id, encounter, store)

    def _take(self, encounter_id: str) -> tuple[Encounter, LineStore] | None:
        with self._tidying:
            return self._open.pop(encounter_id, None)

    def _keep(self, encounter_id: str, encounter: Encounter, store: LineStore) -> tuple[Encounter, LineStore]:
        with self._tidying:
            self._open[encounter_id] = encounter, store
            while len(self._open) > self._size:
                del self._open[next(iter(self._open))]
        return encounter, store


def _catch_up(encounter: Encounter, store: LineStore) -> bool:
    """Bring an encounter to the end of its log, and tell whether that could be done."""
    if not isinstance(store, RowStore):
        return store.is_current()
    missed = store.missed()
    encounter.catch_up(missed or ())
    return missed is not None
