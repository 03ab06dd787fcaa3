"""A log in a JSON Lines file."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from bolas.encounter.errors import LogError
from bolas.replay.stores.lines import LineStore


class FileStore(LineStore):
    """Keeps one log in a JSON Lines file. A new log replaces an existing file only with `overwrite`."""

    def __init__(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        super().__init__(os.fspath(path))
        self.path = Path(path)
        self._overwrite = overwrite

    def lines(self) -> Iterator[bytes]:
        """Stream the file's lines."""
        with self.path.open("rb") as file:
            yield from (line.rstrip(b"\r\n") for line in file)

    def write_lines(self, lines: Iterable[bytes]) -> None:
        """Write a new file."""
        if self.path.exists() and not self._overwrite:
            raise LogError("log_exists").in_file(self.name)
        self.path.write_bytes(b"".join(line + b"\n" for line in lines))

    def append_line(self, line: bytes, after: int) -> None:
        """Add a line and sync it."""
        with self.path.open("ab") as file:
            file.write(line + b"\n")
            file.flush()
            os.fsync(file.fileno())
