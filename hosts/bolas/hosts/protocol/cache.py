"""The encounters that a server has open. The log is the truth, so any of them may be let go at any time."""

from bolas.encounter.errors import InvalidInput
from bolas.encounter.log import Entry, Head
from bolas.hosts.protocol.hosted import HostedEncounter
from bolas.replay.stores.archive import Archive
from bolas.replay.stores.lines import LineStore


class EncounterCache:
    """Opens an archive's encounters on demand, and keeps the `size` last used."""

    def __init__(self, archive: Archive, size: int) -> None:
        self.archive = archive
        self._size = size
        self._open: dict[str, tuple[HostedEncounter, LineStore]] = {}

    def get(self, encounter_id: str) -> HostedEncounter:
        """Return an encounter as its log now stands, even if another program has written to it."""
        kept = self._open.pop(encounter_id, None)
        if kept is not None and kept[1].is_current():
            return self._keep(encounter_id, *kept)
        if encounter_id not in self.archive:
            raise InvalidInput("unknown_encounter", name=encounter_id)
        store = self.archive.store(encounter_id)
        return self._keep(encounter_id, HostedEncounter.open(store), store)

    def create(self, encounter_id: str, head: Head, first: Entry) -> HostedEncounter:
        """Store a new encounter and return it."""
        encounter, store = HostedEncounter(head, [first]), self.archive.store(encounter_id)
        encounter.save(store)
        return self._keep(encounter_id, encounter, store)

    def forget(self, encounter_id: str) -> None:
        """Have an encounter read afresh when it is next wanted."""
        self._open.pop(encounter_id, None)

    def _keep(self, encounter_id: str, encounter: HostedEncounter, store: LineStore) -> HostedEncounter:
        self._open[encounter_id] = encounter, store
        while len(self._open) > self._size:
            del self._open[next(iter(self._open))]
        return encounter
