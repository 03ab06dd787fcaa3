"""The protocol for a host that keeps the log itself, as a page does under Pyodide. Only text crosses over."""

from bolas.encounter.encounter import Encounter
from bolas.encounter.text.catalogue import Catalogue
from bolas.encounter.text.errors import BolasError, Refused
from bolas.hosts.protocol import jsonrpc
from bolas.hosts.protocol.dispatcher import Dispatcher
from bolas.replay.stores.archive import MemoryArchive
from bolas.replay.stores.memory import MemoryStore


class Embedded:
    """A dispatcher over logs in memory. After each `handle`, store `unkept()`, then call `kept()` or `discard()`."""

    def __init__(self) -> None:
        self._archive = MemoryArchive()
        self._touched: set[str] = set()
        self._kept_counts: dict[str, int] = {}
        self._dispatcher = Dispatcher(self._archive, on_change=self._touched.add)

    def handle(self, line: str) -> str | None:
        """Answer one line of JSON-RPC."""
        return self._dispatcher.handle_line(line)

    def unkept(self) -> str:
        """Return, as JSON, a pair for each log that has grown: its encounter's id and its new lines."""
        logs = [(each, self._lines(each)[self._kept_counts.get(each, 0) :]) for each in self._changed()]
        return jsonrpc.encode([(each, [line.decode() for line in lines]) for each, lines in logs if lines])

    def kept(self) -> None:
        """Note that the host has stored the new lines."""
        self._kept_counts.update({each: len(self._lines(each)) for each in self._changed()})
        self._touched.clear()

    def discard(self) -> None:
        """Forget the new lines, so that the fight stands where the host's copy ends."""
        for each in self._changed():
            del self._lines(each)[self._kept_counts.get(each, 0) :]
        self._touched.clear()

    def restore(self, encounter: str, log: str, language: str = "en") -> str:
        """Take up an encounter from its JSON Lines text. Returns a JSON-RPC reply: the `seq` reached, or an error."""
        # Not splitlines: a name may hold a Unicode line separator.
        lines = [line for each in log.encode(errors="surrogatepass").split(b"\n") if (line := each.strip())]
        try:
            if encounter in self._archive:
                raise Refused("encounter_exists", name=encounter)
            seq = Encounter.open(MemoryStore(lines, encounter)).seq
            self._archive.store(encounter).write_lines(lines)
        except BolasError as error:
            return jsonrpc.encode(jsonrpc.failure(error, Catalogue(language)))
        self._kept_counts[encounter] = len(lines)
        return jsonrpc.encode({"jsonrpc": "2.0", "id": None, "result": {"seq": seq}})

    def _changed(self) -> list[str]:
        return [each for each in sorted(self._touched) if each in self._archive]

    def _lines(self, encounter: str) -> list[bytes]:
        store = self._archive.store(encounter)
        assert isinstance(store, MemoryStore)
        return store.kept
