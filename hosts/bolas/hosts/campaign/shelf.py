"""JSON values by key, kept in a SQLite file beside the store, or in the store's own database."""

import json
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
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
    def _write(self, texts: Mapping[str, str], *, replace: bool) -> None:
        """Keep all of them, or none."""

    @abstractmethod
    def _change(self, key: str, old: str | None, new: str | None) -> None:
        """Replace or delete what a key has, if that is `old`, or with no `old` whatever it is."""

    def all(self) -> dict[str, Any]:
        """Return every value, in the order that they were first kept."""
        return {key: json.loads(text) for key, text in self._rows(None).items()}

    def get(self, key: str) -> Any:
        return json.loads(self._rows(key).get(key, "null"))

    def put(self, key: str, value: object) -> None:
        """Keep a value, or with None forget the key."""
        if value is None:
            self._change(key, None, None)
        else:
            self.put_all({key: value})

    def put_all(self, values: Mapping[str, object], *, replace: bool = True) -> None:
        """Keep some values in one write. Without `replace`, a key that has a value keeps it."""
        if values:
            self._write({key: json.dumps(value) for key, value in values.items()}, replace=replace)

    def swap(self, key: str, old: object, new: object) -> bool:
        """Keep a value, or with None forget it, if the key still has the `old` one. Tell whether it has the new."""
        text = None if new is None else json.dumps(new)
        if old is None:
            self.put_all({key: new}, replace=False)
        else:
            self._change(key, json.dumps(old), text)
        return self._rows(key).get(key) == text

    def settle(self, key: str, value: object) -> Any:
        """Keep a value unless the key has one, and return what it then has."""
        self.put_all({key: value}, replace=False)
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

    def _write(self, texts: Mapping[str, str], *, replace: bool) -> None:
        action = "UPDATE SET value = excluded.value" if replace else "NOTHING"
        with self._opened("desk_unwritable") as database:
            query = f"INSERT INTO kept VALUES (?, ?, ?) ON CONFLICT (shelf, key) DO {action}"
            database.executemany(query, [(self._name, *each) for each in texts.items()])

    def _change(self, key: str, old: str | None, new: str | None) -> None:
        action, values = ("DELETE FROM kept", ()) if new is None else ("UPDATE kept SET value = ?", (new,))
        with self._opened("desk_unwritable") as database:
            query = f"{action} WHERE shelf = ? AND key = ? AND value = coalesce(?, value)"
            database.execute(query, (*values, self._name, key, old))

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

    def _write(self, texts: Mapping[str, str], *, replace: bool) -> None:
        action = "UPDATE SET value = excluded.value" if replace else "NOTHING"
        rows = "SELECT %s, * FROM unnest(%s::bytea[], %s::bytea[], %s::text[])"
        query = f"INSERT INTO bolas_kept {rows} ON CONFLICT (shelf, digest) DO {action}"
        self._run(query, self._name, [*map(self._digest, texts)], [*map(str.encode, texts)], [*texts.values()])

    def _change(self, key: str, old: str | None, new: str | None) -> None:
        action, values = ("DELETE FROM bolas_kept", ()) if new is None else ("UPDATE bolas_kept SET value = %s", (new,))
        query = f"{action} WHERE shelf = %s AND digest = %s AND value = coalesce(%s, value)"
        self._run(query, *values, self._name, self._digest(key), old)

    def _run(self, query: str, *values: object) -> None:
        self._database.write(lambda connection, _: connection.execute(query, values))
