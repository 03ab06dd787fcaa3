"""Many logs in one PostgreSQL database: a row for each line, holding the same bytes as a file would."""

import base64
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import sha256

import psycopg

from bolas.encounter import limits
from bolas.encounter.text.errors import Conflict, InvalidInput, LogError
from bolas.replay.stores.archive_base import Archive, check_id
from bolas.replay.stores.postgres.address import Address
from bolas.replay.stores.postgres.database import PAUSE_SECONDS, Connection, Database
from bolas.replay.stores.rows import Batch, RowStore

_SCHEMA_VERSION = 1
# An id may hold a NUL, which text cannot, and be longer than an index allows. So it is bytes, found by its digest.
_SCHEMA = f"""
CREATE TABLE bolas_schema AS SELECT {_SCHEMA_VERSION} AS version;
CREATE TABLE bolas_logs (log bytea PRIMARY KEY, id bytea NOT NULL);
CREATE TABLE bolas_lines (log bytea REFERENCES bolas_logs ON DELETE CASCADE, number integer, line bytea NOT NULL,
    PRIMARY KEY (log, number));
CREATE TABLE bolas_kept (shelf text, digest bytea, key bytea NOT NULL, value text NOT NULL,
    place bigint GENERATED ALWAYS AS IDENTITY, PRIMARY KEY (shelf, digest))"""
_SET_UP_LOCK = int.from_bytes(b"Bolas")
_CHANNEL = "bolas_lines"
# Up to 256 lines, stopping once 256 KiB have been passed.
_READ = """
SELECT number, substr(line, 1, %s) FROM (
    SELECT number, line, sum(length(line)) OVER (ORDER BY number) - length(line) AS before
    FROM bolas_lines WHERE log = %s AND number > %s ORDER BY number LIMIT 256
) AS batch WHERE before < 262144 ORDER BY number"""
# The primary key settles a race. The notice goes out only if the line went in, and only once it is committed.
_APPEND = f"""
WITH added AS (
    INSERT INTO bolas_lines SELECT log, number + 1, %s FROM bolas_lines WHERE log = %s AND number = %s
    ON CONFLICT DO NOTHING RETURNING log
) SELECT pg_notify('{_CHANNEL}', %s) FROM added"""
_HAS_LINE = "SELECT 1 FROM bolas_lines WHERE log = %s AND number = %s AND line = %s"


def digest_of(name: str) -> bytes:
    """Return the key of a row that goes by any text."""
    return sha256(name.encode()).digest()


class PostgresArchive(Archive):
    """Keeps logs in the tables `bolas_*` of a database. Without `create`, they must be there already."""

    def __init__(self, address: Address, *, create: bool = True) -> None:
        self.name = address.name
        self.database = Database(address)
        try:
            self.database.write(lambda connection, _: self._prepare(connection, create))
        except BaseException:
            self.close()
            raise

    def store(self, encounter_id: str) -> "PostgresStore":
        """Return a new store for an id's log."""
        return PostgresStore(self.database, check_id(encounter_id))

    def ids(self) -> list[str]:
        """Return the ids of the logs that exist, sorted."""
        return sorted(each.decode() for (each,) in self.database.read("SELECT id FROM bolas_logs"))

    def __contains__(self, encounter_id: str) -> bool:
        try:
            check_id(encounter_id)
        except InvalidInput:
            return False
        return bool(self.database.read("SELECT 1 FROM bolas_logs WHERE log = %s", digest_of(encounter_id)))

    def watch(self, on_change: Callable[[str | None], object]) -> None:
        """Listen, on a thread of its own, until the archive is closed."""
        threading.Thread(target=self._listen, args=(on_change,), name="bolas-listen", daemon=True).start()

    def close(self) -> None:
        """Close the connections. Its stores can do nothing more."""
        self.database.close()

    def _listen(self, on_change: Callable[[str | None], object]) -> None:
        closed = self.database.closed
        while not closed.is_set():
            with suppress(psycopg.Error), self.database.connect() as connection:
                connection.execute(f"LISTEN {_CHANNEL}")
                on_change(None)
                while not closed.is_set():
                    for notice in connection.notifies(timeout=1):
                        # Anyone in the database can send a notice, so it may be no id of ours.
                        with suppress(ValueError):
                            on_change(base64.b64decode(notice.payload).decode())
            closed.wait(PAUSE_SECONDS)

    def _prepare(self, connection: Connection, create: bool) -> None:
        # Two servers may start at once on an empty database. The lock is let go if the connection drops.
        connection.execute("SELECT pg_advisory_lock(%s)", (_SET_UP_LOCK,))
        if connection.execute("SELECT 1 WHERE to_regclass('bolas_schema') IS NULL").fetchall():
            if not create:
                raise InvalidInput("archive_empty").in_file(self.name)
            with connection.transaction():
                connection.execute(_SCHEMA)
        ((version,),) = connection.execute("SELECT max(version) FROM bolas_schema").fetchall()
        connection.execute("SELECT pg_advisory_unlock(%s)", (_SET_UP_LOCK,))
        if version > _SCHEMA_VERSION:
            raise LogError("log_too_new", found=version, known=_SCHEMA_VERSION).in_file(self.name)


class PostgresStore(RowStore):
    """One log in a PostgreSQL database. Get it from `PostgresArchive.store`."""

    def __init__(self, database: Database, encounter_id: str) -> None:
        super().__init__(f"{database.address.name}#{encounter_id}")
        self._database = database
        self._id = encounter_id.encode()
        self._key = digest_of(encounter_id)

    def write_lines(self, lines: Iterable[bytes]) -> None:
        """Store a new log in one transaction."""
        rows = [(self._key, number, line) for number, line in enumerate(lines, 1)]

        def create(connection: Connection, in_doubt: bool) -> bool:
            with connection.transaction(), connection.cursor() as cursor:
                cursor.execute("INSERT INTO bolas_logs VALUES (%s, %s) ON CONFLICT DO NOTHING", (self._key, self._id))
                if not cursor.rowcount:
                    return in_doubt and bool(cursor.execute(_HAS_LINE, rows[-1]).fetchall())
                with cursor.copy("COPY bolas_lines FROM STDIN") as copy:
                    for row in rows:
                        copy.write_row(row)
            return True

        if rows and not self._database.write(create):
            raise LogError("log_exists").in_file(self.name)

    def append_line(self, line: bytes, after: int) -> None:
        """Add a line, unless another writer came first."""

        def append(connection: Connection, in_doubt: bool) -> bool:
            if connection.execute(_APPEND, (line, self._key, after, base64.b64encode(self._id).decode())).fetchall():
                return True
            return in_doubt and bool(connection.execute(_HAS_LINE, (self._key, after + 1, line)).fetchall())

        if not self._database.write(append):
            raise Conflict("log_conflict").in_file(self.name)

    def _batch_after(self, number: int) -> Batch:
        return self._database.read(_READ, limits.LINE_BYTES + 1, self._key, number)
