"""Many logs in one SQLite file: a row for each line, holding the same bytes as a file would."""

import os
import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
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


class SqliteArchive(Archive):
    """Keeps logs in one SQLite file, over one connection. Without `create`, the file must be an archive already."""

    def __init__(self, path: str | os.PathLike[str], *, create: bool = True) -> None:
        self.name = os.fspath(path)
        self._lock = threading.RLock()
        address = f"{file_uri(Path(path).absolute())}?mode={'rwc' if create else 'rw'}"
        if not create and not os.access(Path(path).parent, os.W_OK) and not os.path.lexists(f"{self.name}-wal"):
            # Even a reader makes files beside a WAL database, unless told that nobody is writing.
            address += "&immutable=1"
        if create:
            # SQLite would let everyone read a new file, and its -wal and -shm with it. It will report any fault.
            with suppress(OSError, ValueError):
                os.close(disk.open_private(os.path.realpath(path), os.O_CREAT | os.O_EXCL | os.O_WRONLY))
        with self._errors("log_unreadable"):
            self._connection = sqlite3.connect(
                address, uri=True, timeout=disk.PATIENCE, isolation_level=None, check_same_thread=False
            )
            try:
                self._prepare(create)
            except BaseException:
                self._connection.close()
                raise

    def store(self, encounter_id: str) -> "SqliteStore":
        """Return a new store for an id's log."""
        return SqliteStore(self, check_id(encounter_id))

    def ids(self) -> list[str]:
        """Return the ids of the logs that exist, sorted."""
        with self._using("log_unreadable") as connection:
            return sorted(str(each) for (each,) in connection.execute(_IDS))

    def __contains__(self, encounter_id: str) -> bool:
        try:
            check_id(encounter_id)
        except InvalidInput:
            return False
        with self._using("log_unreadable") as connection:
            query = "SELECT 1 FROM lines WHERE encounter = ? LIMIT 1"
            return bool(connection.execute(query, (encounter_id,)).fetchall())

    def close(self) -> None:
        """Close the file. Its stores can do nothing more."""
        with self._lock:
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
    def _using(self, failure: str) -> Iterator[sqlite3.Connection]:
        with self._lock, self._errors(failure):
            yield self._connection

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._using("log_unwritable") as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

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
        with self._archive._using("log_unwritable") as connection:
            if not connection.execute(_APPEND, {"id": self._id, "after": after, "line": line}).rowcount:
                raise Conflict("log_conflict").in_file(self.name)

    def _batch_after(self, number: int) -> Batch:
        batch, size = [], 0
        with (
            self._archive._using("log_unreadable") as connection,
            closing(connection.execute(_READ, (limits.LINE_BYTES + 1, self._id, number))) as rows,
        ):
            for found, line in rows:
                batch.append((found, line or b""))
                size += len(batch[-1][1]) + 1
                if size > _BATCH_BYTES:
                    break
        return batch
