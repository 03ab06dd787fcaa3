"""Lets whatever reads lines read a store that keeps only a head and entries."""

from collections.abc import Iterable, Iterator

from bolas.encounter.record.log import Store
from bolas.encounter.text.errors import LogError
from bolas.replay.stores import log_format
from bolas.replay.stores.lines import LineStore


class Resealed(LineStore):
    """The lines that a copy of the log would have. Their chain is made on the spot, so it proves nothing by itself."""

    def __init__(self, store: Store) -> None:
        super().__init__(type(store).__name__)
        self._store = store

    def lines(self) -> Iterator[bytes]:
        return log_format.write_log(*self._store.read())

    def write_lines(self, lines: Iterable[bytes]) -> None:
        raise LogError("log_exists").in_file(self.name)

    def append_line(self, line: bytes, after: int) -> None:
        raise LogError("log_not_open").in_file(self.name)


def as_lines(store: Store) -> LineStore:
    """Return a store that has lines: the same one, if it has."""
    return store if isinstance(store, LineStore) else Resealed(store)
