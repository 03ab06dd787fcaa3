"""What all stores share: they keep a log's lines as bytes, and this turns lines into entries and back."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any

from bolas.encounter.model.events import CombatantJoined
from bolas.encounter.play.ruleset import Ruleset
from bolas.encounter.record.log import Entry, Head
from bolas.encounter.text.errors import LogError
from bolas.replay.stores import log_format
from bolas.replay.stores.definitions import Definitions


class LineStore(ABC):
    """One encounter's log. A new kind of store supplies `lines`, `write_lines` and `append_line`.

    `opening` is the hash of the line that holds the seed: the first, unless it was replaced. `head_hash` is that of the
    last one read or written. `torn` is the bytes of a last line that was cut short.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self.opening = ""
        self.head_hash = ""
        self.torn = b""
        self.blank_lines = 0
        """How many blank lines `lines` has passed over, so that errors can name a line as an editor would."""
        self._format: tuple[Ruleset[Any], Definitions] | None = None
        """The ruleset and the log's definitions, once the log has been read to its end or created."""
        self._line_count = 0

    @abstractmethod
    def lines(self) -> Iterator[bytes]:
        """Stream the stored lines, without their line ends."""

    @abstractmethod
    def write_lines(self, lines: Iterable[bytes]) -> None:
        """Store a new log whole, or raise `LogError` and store nothing."""

    @abstractmethod
    def append_line(self, line: bytes, after: int) -> None:
        """Make a line durable. Raise `Conflict` unless the log still ends with the `after` lines seen here."""

    def is_current(self) -> bool:
        """Tell whether the log still ends where it did when read. A store that cannot tell cheaply says yes."""
        return True

    def create(self, head: Head, entries: Iterable[Entry]) -> None:
        """Write a new log whole."""
        entries, known = list(entries), Definitions()
        lines = list(log_format.write_log(head, entries, known))
        seed_line = max((number for number, each in enumerate(entries, 1) if each.holds_seed), default=0)
        self.write_lines(lines)
        self._format, self._line_count = (head.ruleset, known), len(lines)
        self.opening, self.head_hash = log_format.stored_hash(lines[seed_line]), log_format.stored_hash(lines[-1])

    def read(self, on_bad_hash: Callable[[int], None] | None = None) -> tuple[Head, Iterator[Entry]]:
        """Return the head and a stream of entries. A bad hash is an error, unless `on_bad_hash` takes its line."""
        self._format, self._line_count, self.head_hash = None, 0, ""
        lines = self.lines()
        first = self.first_line(lines)
        try:
            fields = log_format.parse_line(first)
            known = log_format.definitions_for(fields)
            self._verify(first, on_bad_hash)
            head = log_format.read_head(fields, known)
        except LogError as error:
            raise error.in_file(f"{self.name}:{1 + self.blank_lines}") from None
        self.opening = self.head_hash
        return head, self._entries(lines, head.ruleset, known, on_bad_hash)

    def append(self, entry: Entry) -> None:
        """Make one entry durable."""
        if self._format is None:
            raise LogError("log_not_open").in_file(self.name)
        fields = log_format.write_entry(entry, *self._format)
        line = log_format.seal(fields, self.head_hash)
        self.append_line(line, self._line_count)
        self._format[1].take(fields)
        self._line_count += 1
        self.head_hash = log_format.stored_hash(line)
        if entry.holds_seed:
            self.opening = self.head_hash

    def copy_to(self, target: "LineStore") -> None:
        """Write this log to a new store, byte for byte. A torn tail stays behind."""
        lines = self.lines()
        first = self.first_line(lines)
        target.write_lines(chain([first], lines))

    def first_line(self, lines: Iterator[bytes]) -> bytes:
        """Take the head's line from a stream of `lines`, refusing what is not a log."""
        first = next(lines, b"")
        if not log_format.is_head(first):
            raise LogError("not_a_log", sign=log_format.why_no_head(first, self.torn)).in_file(self.name)
        return first

    def _entries(
        self,
        lines: Iterator[bytes],
        ruleset: Ruleset[Any],
        known: Definitions,
        on_bad_hash: Callable[[int], None] | None,
    ) -> Iterator[Entry]:
        self._format = None
        for number, line in enumerate(lines, self._line_count + 1):
            try:
                self._verify(line, on_bad_hash)
                entry = log_format.read_entry(log_format.parse_line(line), ruleset, known)
                for event in entry.events:
                    if type(event) is CombatantJoined:
                        log_format.check_sheets(ruleset, [event.sheet])
            except LogError as error:
                error.in_file(f"{self.name}:{number + self.blank_lines}")
                if on_bad_hash is None and log_format.looks_cut_short(line) and self._has_ended(lines):
                    error.details["sign"] = "torn"
                raise error from None
            if entry.holds_seed:
                self.opening = self.head_hash
            yield entry
        self._format = ruleset, known

    def _has_ended(self, lines: Iterator[bytes]) -> bool:
        try:
            return next(lines, None) is None and not self.torn
        except LogError:
            return False

    def _verify(self, line: bytes, on_bad_hash: Callable[[int], None] | None) -> None:
        self._line_count += 1
        if not log_format.follows(line, self.head_hash):
            if on_bad_hash is None:
                log_format.parse_line(line)
                raise LogError("log_bad_hash")
            on_bad_hash(self._line_count)
        self.head_hash = log_format.stored_hash(line)
