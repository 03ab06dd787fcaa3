"""Many logs in one SQLite file: a row for each line, holding the same bytes as a file would."""

import os
import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path, PurePath
from urllib.parse import quote

from bolas.encounter import limits
from bolas.encounter.text.errors import Conflict, InvalidInput, LogError
from bolas.replay.stores import disk
from bolas.replay.stores.archive_base import Archive, check_id
from bolas.replay.stores.rows import Batch, RowStore

_APPLICATION = int.from_bytes(b"Bola")
_SCHEMA_VERSION = 1
_SCHEMA = """
CREATE TABLE IF NOT EXISTS lines (
    encounter TEXT NOT NULL, number INTEGER NOT NULL, line BLOB NOT NULL, PRIMARY KEY (encounter, number)
)"""
_IDENTITY = "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
_READ = "SELECT number, substr(CAST(line AS BLOB), 1, ?) FROM lines WHERE encounter = ? AND number > ? ORDER BY number"
_APPEND = """
INSERT INTO lines SELECT :id, :after + 1, :line WHERE (SELECT max(number) FROM lines WHERE encounter = :id) = :after"""
# Hops along the index from one id to the next, where DISTINCT would visit every line.
_IDS = """
WITH RECURSIVE ids(id) AS (
    SELECT min(encounter) FROM lines
    UNION ALL SELECT (SELECT min(encounter) FROM lines WHERE encounter > id) FROM ids WHERE id IS NOT NULL
) SELECT id FROM ids WHERE id IS NOT NULL"""
_BATCH_BYTES = 256 * 1024


def file_uri(path: PurePath) -> str:
    """Return an absolute path as SQLite takes it. It refuses a URI with a host, so a UNC server stays in the path."""
    quoted = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{quoted}" if quoted.startswith("/") else f"file:///{quoted}"


class _Append:
    """A row in the queue. Its thread is `woken` once another has written it, or when it is first."""

    def __init__(self, row: dict[str, object]) -> None:
        self.row = row
        self.woken = threading.Event()
        self.is_stored: bool | None = None


class SqliteArchive(Archive):
    """Keeps logs in one SQLite file. Without `create`, the file must be an archive already.

    It reads over one connection and writes over another, so that no read waits for the disk to sync. The lines that
    come during one sync are all made durable by the next.
    """

    def __init__(self, path: str | os.PathLike[str], *, create: bool = True) -> None:
        self.name = os.fspath(path)
        self._reading, self._writing = threading.Lock(), threading.RLock()
        self._queue: list[_Append] = []
        self._queueing = threading.Lock()
        address = f"{file_uri(Path(path).absolute())}?mode={'rwc' if create else 'rw'}"
        if not create and not os.access(Path(path).parent, os.W_OK) and not os.path.lexists(f"{self.name}-wal"):
            # Even a reader makes files beside a WAL database, unless told that nobody is writing.
            address += "&immutable=1"
        if create:
            # SQLite would let everyone read a new file, and its -wal and -shm with it. It will report any fault.
            with suppress(OSError, ValueError):
                os.close(disk.open_private(os.path.realpath(path), os.O_CREAT | os.O_EXCL | os.O_WRONLY))
        connect = partial(
            sqlite3.connect, address, uri=True, timeout=disk.PATIENCE, isolation_level=None, check_same_thread=False
        )
        with self._errors("log_unreadable"), ExitStack() as opened:
            self._connection = opened.enter_context(closing(connect()))
            self._prepare(create)
            self._reader = connect()
            opened.pop_all()

    def store(self, encounter_id: str) -> "SqliteStore":
        """Return a new store for an id's log."""
        return SqliteStore(self, check_id(encounter_id))

    def ids(self) -> list[str]:
        """Return the ids of the logs that exist, sorted."""
        with self._read() as connection:
            return sorted(str(each) for (each,) in connection.execute(_IDS))

    def __contains__(self, encounter_id: str) -> bool:
        try:
            check_id(encounter_id)
        except InvalidInput:
            return False
        with self._read() as connection:
            query = "SELECT 1 FROM lines WHERE encounter = ? LIMIT 1"
            return bool(connection.execute(query, (encounter_id,)).fetchall())

    def close(self) -> None:
        """Close the file. Its stores can do nothing more."""
        with self._writing, self._reading:
            self._reader.close()
            self._connection.close()

    def _prepare(self, create: bool) -> None:
        execute = self._connection.execute
        ((application, version, tables),) = execute(_IDENTITY).fetchall()
        if application != _APPLICATION and (application or tables or not create):
            raise LogError("not_an_archive").in_file(self.name)
        if version > _SCHEMA_VERSION:
            raise LogError("log_too_new", found=version, known=_SCHEMA_VERSION).in_file(self.name)
        execute("PRAGMA synchronous = FULL")
        # Only macOS heeds this, and there a plain sync stops at the drive's cache.
        execute("PRAGMA fullfsync = ON")
        if not application:
            # With a write-ahead log an append is one sync, and readers never hold a writer up.
            execute("PRAGMA journal_mode = WAL").fetchall()
            with self._transaction():
                execute(_SCHEMA)
                execute(f"PRAGMA application_id = {_APPLICATION}")
                execute(f"PRAGMA user_version = {_SCHEMA_VERSION}")

    @contextmanager
    def _read(self) -> Iterator[sqlite3.Connection]:
        with self._reading, self._errors("log_unreadable"):
            yield self._reader

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._writing, self._errors("log_unwritable"), self._connection as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def _append(self, row: dict[str, object]) -> bool:
        """Make a row durable, or return False if its place is taken. The first in the queue writes for them all."""
        own = _Append(row)
        with self._queueing:
            self._queue.append(own)
            self._queue[0].woken.set()
        written = [own]
        try:
            own.woken.wait()
            if own.is_stored is None:
                batch = list(self._queue)
                with self._transaction() as connection:
                    counts = [connection.execute(_APPEND, each.row).rowcount for each in batch]
                written = batch
                for each, count in zip(batch, counts, strict=True):
                    each.is_stored = bool(count)
        finally:
            # After a failure the others are still in the queue, and the next of them tries.
            with self._queueing:
                self._queue = [each for each in self._queue if each not in written]
                for each in (*self._queue[:1], *written):
                    each.woken.set()
        return bool(own.is_stored)

    @contextmanager
    def _errors(self, failure: str) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            name = getattr(error, "sqlite_errorname", "")
            if name.startswith("SQLITE_BUSY"):
                raise Conflict("log_busy").in_file(self.name) from None
            code = "not_an_archive" if name == "SQLITE_NOTADB" else failure
            raise LogError(code, cause=str(error)).in_file(self.name) from None


class SqliteStore(RowStore):
    """One log in a SQLite file. Get it from `SqliteArchive.store`."""

    def __init__(self, archive: SqliteArchive, encounter_id: str) -> None:
        super().__init__(f"{archive.name}#{encounter_id}")
        self._archive = archive
        self._id = encounter_id

    def write_lines(self, lines: Iterable[bytes]) -> None:
        """Store a new log in one transaction."""
        with self._archive._transaction() as connection:
            if self._id in self._archive:
                raise LogError("log_exists").in_file(self.name)
            for number, line in enumerate(lines, 1):
                connection.execute("INSERT INTO lines VALUES (?, ?, ?)", (self._id, number, line))

    def append_line(self, line: bytes, after: int) -> None:
        """Add a line, unless another writer came first."""
        if not self._archive._append({"id": self._id, "after": after, "line": line}):
            raise Conflict("log_conflict").in_file(self.name)

    def _batch_after(self, number: int) -> Batch:
        batch, size = [], 0
        with (
            self._archive._read() as connection,
            closing(connection.execute(_READ, (limits.LINE_BYTES + 1, self._id, number))) as rows,
        ):
            for found, line in rows:
                batch.append((found, line or b""))
                size += len(batch[-1][1]) + 1
                if size > _BATCH_BYTES:
                    break
        return batch
