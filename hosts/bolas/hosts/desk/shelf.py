"""JSON values by key, kept in a SQLite file beside the store, or in the store's own database."""

import json
import os
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from bolas.encounter.text.errors import LogError


def desk_file(store: Path) -> Path:
    """Return where a store's desk is kept: beside it, so that sharing the logs does not share the bestiary."""
    store = store.resolve()
    return store.parent / f"{store.name}.desk"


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
        if not self._file.exists():
            return {}
        condition, values = ("", ()) if key is None else ("AND key = ?", (key,))
        with self._opened() as database:
            query = f"SELECT key, value FROM kept WHERE shelf = ? {condition} ORDER BY rowid"
            return dict(database.execute(query, (self._name, *values)))

    def _write(self, key: str, text: str, *, replace: bool) -> None:
        action = "UPDATE SET value = excluded.value" if replace else "NOTHING"
        with self._opened() as database:
            database.execute(
                f"INSERT INTO kept VALUES (?, ?, ?) ON CONFLICT (shelf, key) DO {action}", (self._name, key, text)
            )

    def _forget(self, key: str) -> None:
        with self._opened() as database:
            database.execute("DELETE FROM kept WHERE shelf = ? AND key = ?", (self._name, key))

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        if not self._file.exists():
            # Only then: closing any descriptor of the file would drop the locks that other threads hold on it.
            os.close(os.open(self._file, os.O_WRONLY | os.O_CREAT, 0o600))
        try:
            with closing(sqlite3.connect(self._file)) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS kept (shelf, key, value, PRIMARY KEY (shelf, key))")
                yield database
        except sqlite3.Error as error:
            raise LogError("system", cause=str(error)).in_file(self._file) from None
