"""What the stores in a database share: a numbered row for each line, so that reading can start at any of them."""

from abc import abstractmethod
from collections.abc import Iterator

from bolas.encounter.record.log import Entry
from bolas.encounter.text.errors import LogError
from bolas.replay.stores import log_format
from bolas.replay.stores.lines import LineStore

Batch = list[tuple[int, bytes]]


class RowStore(LineStore):
    """A log whose lines are numbered from 1."""

    @abstractmethod
    def _batch_after(self, number: int) -> Batch:
        """Return the next few lines with their numbers, or none at the end of the log."""

    def lines(self) -> Iterator[bytes]:
        """Stream the lines a batch at a time, so that no query stays open between them."""
        batch = self._batch_after(0)
        if not batch:
            raise LogError("log_missing").in_file(self.name)
        yield from self._lines_from(batch)

    def is_current(self) -> bool:
        """Tell whether no line has been added by another."""
        return not self._batch_after(self._line_count)

    def missed(self) -> Iterator[Entry] | None:
        """Stream the entries that others have added since, or return None if the log must be read afresh."""
        # From the last line known, in case the database has been put back to an earlier state.
        batch = self._batch_after(self._line_count - 1)
        if self._format is None or not batch or log_format.stored_hash(batch[0][1]) != self.head_hash:
            return None
        return self._entries(self._lines_from(batch[1:]), *self._format, None)

    def _lines_from(self, batch: Batch) -> Iterator[bytes]:
        while batch:
            yield from (line for _, line in batch)
            batch = self._batch_after(batch[-1][0])
