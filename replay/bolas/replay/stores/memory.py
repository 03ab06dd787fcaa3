"""A log in a list, for tests and for hosts that keep the lines themselves."""

from collections.abc import Iterable, Iterator

from bolas.encounter.text.errors import Conflict, LogError
from bolas.replay.stores.lines import LineStore


class MemoryStore(LineStore):
    """Keeps a log's lines in the list `kept`. Two stores that are given one list share the log."""

    def __init__(self, kept: list[bytes] | None = None, name: str = "memory") -> None:
        super().__init__(name)
        self.kept = [] if kept is None else kept

    def lines(self) -> Iterator[bytes]:
        """Stream the stored lines."""
        return iter(self.kept[:])

    def write_lines(self, lines: Iterable[bytes]) -> None:
        """Store a new log."""
        if self.kept:
            raise LogError("log_exists").in_file(self.name)
        self.kept += list(lines)

    def append_line(self, line: bytes, after: int) -> None:
        """Add a line, unless another writer came first."""
        if len(self.kept) != after:
            raise Conflict("log_conflict").in_file(self.name)
        self.kept.append(line)

    def is_current(self) -> bool:
        """Tell whether no line has been added by another."""
        return len(self.kept) == self._line_count
