"""Many encounters' logs in one place, each under its id."""

import os
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Self

from bolas.encounter.codec.written import Reader
from bolas.encounter.text.errors import InvalidInput
from bolas.replay.stores.lines import LineStore
from bolas.replay.stores.memory import MemoryStore


class Archive(ABC):
    """Keeps logs by encounter id. Threads may share it, as long as each store is used by one at a time."""

    @abstractmethod
    def store(self, encounter_id: str) -> LineStore:
        """Return a new store for an id's log, which need not exist yet. Raises `InvalidInput` for an unusable id."""

    @abstractmethod
    def ids(self) -> list[str]:
        """Return the ids of the logs that exist, sorted."""

    @abstractmethod
    def __contains__(self, encounter_id: str) -> bool:
        """Tell whether an id has a log."""

    def close(self) -> None:  # noqa: B027
        """Let go of whatever the archive holds open. Every acknowledged write is durable already."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def check_id(encounter_id: str) -> str:
    """Return an encounter's id as it is, unless it is blank, too long or not text."""
    if not Reader().read(str, encounter_id, "encounter").strip():
        raise InvalidInput("empty").at("encounter")
    return encounter_id


class MemoryArchive(Archive):
    """Keeps logs for as long as the process lives."""

    def __init__(self) -> None:
        self._logs: dict[str, list[bytes]] = {}

    def store(self, encounter_id: str) -> LineStore:
        """Return a new store for an id's log."""
        return MemoryStore(self._logs.setdefault(check_id(encounter_id), []), encounter_id)

    def ids(self) -> list[str]:
        """Return the ids of the logs that exist, sorted."""
        return sorted(each for each, lines in self._logs.copy().items() if lines)

    def __contains__(self, encounter_id: str) -> bool:
        return bool(self._logs.get(encounter_id))


def open_archive(path: str | os.PathLike[str]) -> Archive:
    """Open a folder of logs or a SQLite file, making it if need be.

    A new path is a folder if it has no suffix or ends in a slash. Raises `LogError`.
    """
    place = Path(path)
    names_folder = os.fspath(path).endswith(("/", os.sep)) or not place.suffix
    if os.path.isdir(place) or (names_folder and not os.path.exists(place)):  # noqa: PTH110, PTH112 - these never raise
        from bolas.replay.stores.folder import FolderArchive

        return FolderArchive(place)
    from bolas.replay.stores.sqlite import SqliteArchive

    return SqliteArchive(place)
