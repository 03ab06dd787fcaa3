"""A log in a JSON Lines file. The file is open only while it is being read or written."""

import json
import os
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from bolas.encounter import limits
from bolas.encounter.text.errors import Conflict, LogError
from bolas.replay.stores import disk
from bolas.replay.stores.lines import LineStore

_LONGEST_READ = len(BOM_UTF8) + limits.LINE_BYTES + len(b"\r\n")
# Enough of a file's end to hold its last hash, and so to tell it from any other log of the same size.
_TAIL = 80


class FileStore(LineStore):
    """Keeps one log in a JSON Lines file. A new log replaces an existing file only with `overwrite`."""

    def __init__(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        super().__init__(os.fspath(path))
        self.path = Path(path).absolute()
        self._file = os.fspath(self.path)
        self._overwrite = overwrite
        # The file as it was last seen whole: its count of lines, its size and its last bytes.
        self._seen = (0, 0, b"")

    def lines(self) -> Iterator[bytes]:
        """Stream the file's lines, without a BOM, blank lines or a torn tail."""
        try:
            with self.path.open("rb") as file:
                yield from self._split(file)
        except FileNotFoundError:
            raise LogError("log_missing").in_file(self.name) from None
        except (OSError, ValueError) as error:
            raise self._failure("log_unreadable", error) from None

    def write_lines(self, lines: Iterable[bytes]) -> None:
        """Write a new file, which appears whole or not at all."""
        count, size, tail = 0, 0, b""

        def ended() -> Iterator[bytes]:
            nonlocal count, size, tail
            for line in lines:
                tail = line + b"\n"
                count, size = count + 1, size + len(tail)
                yield tail

        try:
            target = Path(os.path.realpath(self.path))
            if target.exists() and not target.is_file():
                raise LogError("log_not_a_file").in_file(self.name)
            disk.publish(target, ended(), overwrite=self._overwrite)
        except FileExistsError:
            raise LogError("log_exists").in_file(self.name) from None
        except (OSError, ValueError) as error:
            raise self._failure("log_unwritable", error) from None
        self._seen, self.torn = (count, size, tail[-_TAIL:]), b""

    def append_line(self, line: bytes, after: int) -> None:
        """Add a line and sync it. If that fails, the file is left as it was."""
        try:
            descriptor = os.open(self._file, os.O_RDWR | os.O_APPEND | disk.BINARY)
            unlock = None
            try:
                unlock = disk.lock(descriptor, self._file)
                self._append(descriptor, line, after)
            finally:
                os.close(descriptor)
                if unlock is not None:
                    unlock()
        except Conflict as error:
            raise error.in_file(self.name) from None
        except OSError as error:
            raise self._failure("log_unwritable", error) from None

    def is_current(self) -> bool:
        """Tell whether the file is still the size that it was."""
        return self.path.is_file() and self.path.stat().st_size == self._seen[1]

    def _split(self, file: BinaryIO) -> Iterator[bytes]:
        count, size, last = 0, 0, b""
        self.torn, self.blank_lines = b"", 0
        while raw := file.readline(_LONGEST_READ):
            line = (raw if size else raw.removeprefix(BOM_UTF8)).rstrip()
            size += len(raw)
            whole = raw.endswith(b"\n")
            if not whole and len(raw) == _LONGEST_READ:
                place = f"{self.name}:{count + self.blank_lines + 1}"
                raise LogError("limit_line", limit=limits.LINE_BYTES // limits.MIB).in_file(place)
            last = raw if len(raw) >= _TAIL else last[-_TAIL:] + raw
            if not line:
                self.blank_lines += 1
            elif whole or _is_complete_json(line):
                count += 1
                yield line
            else:
                self.torn = raw
            if not whole:
                # Whatever comes after this was written since, and is the rest of the same line.
                break
        self._seen = (count, size, last[-_TAIL:])

    def _append(self, descriptor: int, line: bytes, after: int) -> None:
        count, size, tail = self._seen
        os.lseek(descriptor, size - len(tail), os.SEEK_SET)
        if count != after or os.read(descriptor, len(tail) + 1) != tail:
            raise Conflict("log_conflict")
        if self.torn:
            self._set_torn_aside(descriptor)
            count, size, tail = self._seen
        data = line + b"\n" if tail.endswith(b"\n") else b"\n" + line + b"\n"
        try:
            disk.write_all(descriptor, data)
            disk.sync(descriptor)
        except BaseException:
            with suppress(OSError):
                os.ftruncate(descriptor, size)
                disk.sync(descriptor)
            raise
        self._seen = (count + 1, size + len(data), data[-_TAIL:])

    def _set_torn_aside(self, descriptor: int) -> None:
        with open(f"{self._file}.torn", "ab", opener=disk.open_private) as aside:
            aside.write(self.torn + b"\n")
            aside.flush()
            disk.sync(aside.fileno())
        disk.sync_folder(self.path.parent)
        size = self._seen[1] - len(self.torn)
        os.ftruncate(descriptor, size)
        os.lseek(descriptor, max(size - _TAIL, 0), os.SEEK_SET)
        self._seen, self.torn = (self._seen[0], size, os.read(descriptor, _TAIL)), b""

    def _failure(self, code: str, error: Exception) -> LogError:
        return LogError(code, cause=getattr(error, "strerror", None) or str(error)).in_file(self.name)


def _is_complete_json(line: bytes) -> bool:
    try:
        json.loads(line.decode(errors="replace"))
    except (ValueError, RecursionError):
        return False
    return True
