"""Gets an archive: one in memory, or the kind that a path or a URL names."""

import os
from pathlib import Path

from bolas.encounter.text.errors import InvalidInput, LogError
from bolas.replay.stores.archive_base import Archive, check_id
from bolas.replay.stores.lines import LineStore
from bolas.replay.stores.memory import MemoryStore
from bolas.replay.stores.postgres.address import Address, is_url, read_address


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
    """Open a folder of logs, a SQLite file or a `postgresql://` URL, making it or its tables if need be.

    A new path is a folder if it has no suffix or ends in a slash. Raises `LogError`, or `InvalidInput` for a bad URL.
    """
    if is_url(os.fspath(path)):
        address = read_address(os.fspath(path))
        if address.encounter_id is not None:
            raise InvalidInput("store_takes_no_id").in_file(address.name)
        return open_database(address)
    place = Path(path)
    names_folder = os.fspath(path).endswith(("/", os.sep)) or not place.suffix
    if os.path.isdir(place) or (names_folder and not os.path.exists(place)):  # noqa: PTH110, PTH112 - these never raise
        from bolas.replay.stores.folder import FolderArchive

        return FolderArchive(place)
    from bolas.replay.stores.sqlite import SqliteArchive

    return SqliteArchive(place)


def open_database(address: Address, *, create: bool = True) -> Archive:
    """Open the archive in a PostgreSQL database."""
    try:
        from bolas.replay.stores.postgres.archive import PostgresArchive
    except ImportError:
        raise LogError("postgres_extra_missing") from None
    return PostgresArchive(address, create=create)
