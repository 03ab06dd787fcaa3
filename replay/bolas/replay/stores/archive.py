"""Gets an archive: one in memory, or the kind that a path names."""

import os
from pathlib import Path

from bolas.replay.stores.archive_base import Archive, check_id
from bolas.replay.stores.lines import LineStore
from bolas.replay.stores.memory import MemoryStore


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
