"""JSON values by key, kept in a SQLite file beside the store."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from bolas.encounter.text.errors import LogError


def desk_file(store: Path) -> Path:
    """Return where a store's desk is kept: beside it, so that sharing the logs does not share the bestiary."""
    store = store.resolve()
    return store.parent / f"{store.name}.desk"


class Shelf:
    """One `name`d set of values in a file, which is made when the first is kept. Several processes may share it."""

    def __init__(self, file: Path, name: str) -> None:
        self._file = file
        self._name = name

    def all(self) -> dict[str, Any]:
        """Return every value, in the order that they were first kept."""
        return self._select("", ())

    def get(self, key: str) -> Any:
        return self._select("AND key = ?", (key,)).get(key)

    def put(self, key: str, value: object) -> None:
        """Keep a value, or with None forget the key."""
        os.close(os.open(self._file, os.O_WRONLY | os.O_CREAT, 0o600))
        with self._opened() as database:
            if value is None:
                database.execute("DELETE FROM kept WHERE shelf = ? AND key = ?", (self._name, key))
                return
            database.execute(
                "INSERT INTO kept VALUES (?, ?, ?) ON CONFLICT (shelf, key) DO UPDATE SET value = excluded.value",
                (self._name, key, json.dumps(value)),
            )

    def _select(self, condition: str, values: tuple[str, ...]) -> dict[str, Any]:
        if not self._file.exists():
            return {}
        with self._opened() as database:
            query = f"SELECT key, value FROM kept WHERE shelf = ? {condition} ORDER BY rowid"
            return {key: json.loads(value) for key, value in database.execute(query, (self._name, *values))}

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self._file)) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS kept (shelf, key, value, PRIMARY KEY (shelf, key))")
                yield database
        except sqlite3.Error as error:
            raise LogError("system", cause=str(error)).in_file(self._file) from None
