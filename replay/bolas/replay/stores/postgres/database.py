"""Connections to one PostgreSQL database, made again whenever they drop."""

import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import psycopg
from psycopg.conninfo import conninfo_to_dict

from bolas.encounter.text.errors import Conflict, InvalidInput, LogError
from bolas.replay.stores import disk
from bolas.replay.stores.postgres.address import Address

Connection = psycopg.Connection[tuple[Any, ...]]
T = TypeVar("T")

CONNECTIONS = 8
PAUSE_SECONDS = 0.2
_UNKNOWN_SETTING = re.compile(r'query parameter: "(\w+)"')
# So that a server which has vanished is noticed in seconds, and not in the system's hours. The URL may say otherwise.
_DEFAULTS = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 15_000,
    "fallback_application_name": "bolas",
}
# An acknowledged line must outlive a crash, whatever the database's own default is.
_SESSION = """
SELECT set_config('lock_timeout', %s, false),
    set_config('default_transaction_isolation', 'read committed', false),
    CASE current_setting('synchronous_commit') WHEN 'off' THEN set_config('synchronous_commit', 'on', false) END"""


class Database:
    """Lends up to `CONNECTIONS` connections to threads. No error that it raises holds the password."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self.closed = threading.Event()
        self._idle: list[Connection] = []
        self._free = threading.BoundedSemaphore(CONNECTIONS)
        try:
            self._settings: dict[str, Any] = {**_DEFAULTS, **conninfo_to_dict(address.url)}
        except (psycopg.Error, ValueError) as error:
            # The driver's other complaints may quote the password.
            if setting := _UNKNOWN_SETTING.search(str(error)):
                raise InvalidInput("unknown_database_setting", name=setting[1]).in_file(address.name) from None
            raise InvalidInput("bad_database_url") from None
        try:
            # With no second try: a mistyped URL should say so at once.
            self._idle.append(self.connect())
        except psycopg.Error as error:
            raise self._failure("database_unreachable", error) from None

    def connect(self) -> Connection:
        """Return a new connection, which commits each statement by itself."""
        connection = psycopg.connect(**self._settings, autocommit=True)
        connection.execute(_SESSION, (f"{int(disk.PATIENCE * 1000)}",))
        return connection

    def read(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        """Return a query's rows."""
        return self._persist(
            lambda connection, _: connection.execute(query, values, binary=True).fetchall(), "log_unreadable"
        )

    def write(self, work: Callable[[Connection, bool], T]) -> T:
        """Do some work, and do it again if the connection drops.

        `work(connection, in_doubt)` is told whether an earlier try may have been committed without our hearing of it.
        """
        return self._persist(work, "log_unwritable", "log_write_in_doubt")

    def close(self) -> None:
        self.closed.set()
        self._close_idle()

    def _persist(self, work: Callable[[Connection, bool], T], failure: str, doubtful: str | None = None) -> T:
        deadline, in_doubt = time.monotonic() + disk.PATIENCE, False
        while not self.closed.is_set():
            connection = None
            try:
                with self._lent() as connection:
                    return work(connection, in_doubt)
            except psycopg.Error as error:
                has_dropped = connection is None or connection.closed
                in_doubt |= has_dropped and connection is not None
                if not has_dropped or time.monotonic() > deadline:
                    raise self._failure(doubtful if doubtful and in_doubt else failure, error) from None
            # The idle ones have most likely gone the same way.
            self._close_idle()
            if connection is None:
                self.closed.wait(PAUSE_SECONDS)
        raise LogError("archive_closed").in_file(self.address.name)

    @contextmanager
    def _lent(self) -> Iterator[Connection]:
        with self._free:
            try:
                connection = self._idle.pop()
            except IndexError:
                connection = self.connect()
            try:
                yield connection
            finally:
                if not connection.closed:
                    self._idle.append(connection)
                if self.closed.is_set():
                    self._close_idle()

    def _close_idle(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().close()

    def _failure(self, code: str, error: psycopg.Error) -> LogError:
        if isinstance(error, psycopg.errors.LockNotAvailable) and code != "log_write_in_doubt":
            return Conflict("log_busy").in_file(self.address.name)
        cause = self.address.without_secrets(str(error)).strip().partition("\n")[0].rstrip(".")
        return LogError(code, cause=cause).in_file(self.address.name)
