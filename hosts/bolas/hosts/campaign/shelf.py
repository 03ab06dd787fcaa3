"""JSON values by key, kept in a SQLite file beside the store, or in the store's own database."""

import json
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from bolas.encounter.text.errors import LogError
from bolas.replay.stores.archive_base import Archive


def beside_store(store: Path, suffix: str) -> Path:
    """Return where a store's desk or token is kept: beside it, so that sharing the logs shares neither."""
    store = store.resolve()
    return store.parent / f"{store.name}{suffix}"


def is_blank(file: Path) -> bool:
    """Tell whether a file is missing, or empty, as a first write to a full disk leaves it."""
    return not file.exists() or not file.stat().st_size


def make_private(file: Path) -> None:
    """Before a file first holds anything, create it so that only its owner can read it."""
    if is_blank(file):
        # This opens no file that exists. Closing one would drop the locks that other threads hold on it.
        file.touch(0o600)
        # Someone may have made it empty beforehand. Some disks have no modes.
        with suppress(OSError):
            file.chmod(0o600)


class Shelf(ABC):
    """One set of values. Several threads and processes may share it."""

    @abstractmethod
    def _rows(self, key: str | None) -> dict[str, str]:
        """Return the JSON under one key, or under all in the order that they were first kept."""

    @abstractmethod
    def _write(self, key: str, text: str, *, replace: bool) -> None: ...

    @abstractmethod
    def _forget(self, key: str) -> None: ...

    def all(self) -> dict[str, Any]:
        """Return every value, in the order that they were first kept."""
        return {key: json.loads(text) for key, text in self._rows(None).items()}

    def get(self, key: str) -> Any:
        return json.loads(self._rows(key).get(key, "null"))

    def put(self, key: str, value: object) -> None:
        """Keep a value, or with None forget the key."""
        if value is None:
            self._forget(key)
        else:
            self._write(key, json.dumps(value), replace=True)

    def settle(self, key: str, value: object) -> Any:
        """Keep a value unless the key has one, and return what it then has."""
        self._write(key, json.dumps(value), replace=False)
        return self.get(key)


Shelves = Callable[[str], Shelf]
"""Returns the shelf that has a name."""


class FileShelf(Shelf):
    """A `name`d shelf in a file, which is made when the first value is kept."""

    def __init__(self, file: Path, name: str) -> None:
        self._file = file
        self._name = name

    def _rows(self, key: str | None) -> dict[str, str]:
        if is_blank(self._file):
            return {}
        condition, values = ("", ()) if key is None else ("AND key = ?", (key,))
        with self._opened("desk_unreadable") as database:
            query = f"SELECT key, value FROM kept WHERE shelf = ? {condition} ORDER BY rowid"
            return dict(database.execute(query, (self._name, *values)))

    def _write(self, key: str, text: str, *, replace: bool) -> None:
        action = "UPDATE SET value = excluded.value" if replace else "NOTHING"
        with self._opened("desk_unwritable") as database:
            database.execute(
                f"INSERT INTO kept VALUES (?, ?, ?) ON CONFLICT (shelf, key) DO {action}", (self._name, key, text)
            )

    def _forget(self, key: str) -> None:
        with self._opened("desk_unwritable") as database:
            database.execute("DELETE FROM kept WHERE shelf = ? AND key = ?", (self._name, key))

    @contextmanager
    def _opened(self, failure: str) -> Iterator[sqlite3.Connection]:
        try:
            make_private(self._file)
            with closing(sqlite3.connect(self._file)) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS kept (shelf, key, value, PRIMARY KEY (shelf, key))")
                yield database
        except (OSError, sqlite3.Error) as error:
            raise LogError(failure, cause=getattr(error, "strerror", None) or str(error)).in_file(self._file) from None


class PostgresShelf(Shelf):
    """A `name`d shelf in the table `bolas_kept`, so that every server knows the same links and rooms."""

    def __init__(self, archive: Archive, name: str) -> None:
        from bolas.replay.stores.postgres.archive import PostgresArchive, digest_of

        assert isinstance(archive, PostgresArchive)
        self._database = archive.database
        self._digest = digest_of
        self._name = name

    def _rows(self, key: str | None) -> dict[str, str]:
        condition, values = ("", ()) if key is None else ("AND digest = %s", (self._digest(key),))
        query = f"SELECT key, value FROM bolas_kept WHERE shelf = %s {condition} ORDER BY place"
        return {kept.decode(): text for kept, text in self._database.read(query, self._name, *values)}

    def _write(self, key: str, text: str, *, replace: bool) -> None:
        action = "UPDATE SET value = excluded.value" if replace else "NOTHING"
        query = f"INSERT INTO bolas_kept VALUES (%s, %s, %s, %s) ON CONFLICT (shelf, digest) DO {action}"
        self._run(query, self._digest(key), key.encode(), text)

    def _forget(self, key: str) -> None:
        self._run("DELETE FROM bolas_kept WHERE shelf = %s AND digest = %s", self._digest(key))

    def _run(self, query: str, *values: object) -> None:
        self._database.write(lambda connection, _: connection.execute(query, (self._name, *values)))
