"""Opens the log that a command names: a file, or `STORE#id` for an encounter in a database or a folder."""

import atexit
import os
import re
from pathlib import Path
from typing import Annotated

import typer

from bolas.encounter.encounter import Encounter
from bolas.encounter.text.errors import InputWarning, InvalidInput, LogError
from bolas.encounter.text.names import shortlist
from bolas.hosts.cli.databases import database_at
from bolas.hosts.cli.terminal import terminal
from bolas.replay import FileStore, LineStore
from bolas.replay.stores.archive import open_archive, open_database
from bolas.replay.stores.archive_base import Archive

LogPath = Annotated[Path, typer.Argument(metavar="LOG")]

_SQLITE_MARK = b"SQLite format 3\0"
_SQLITE_SUFFIXES = (".db", ".sqlite", ".sqlite3")
_FILE_SUFFIX = re.compile(r"\.[A-Za-z][A-Za-z0-9]*$")


def open_log(path: Path) -> LineStore:
    """Return the store of a log that exists. An archive that holds only one needs no id."""
    place, encounter_id = _split(path)
    if not _is_archive(place):
        return FileStore(path)
    archive = _open(place, create=False)
    if encounter_id is not None and encounter_id in archive:
        return archive.store(encounter_id)
    ids = archive.ids()
    if encounter_id is None and len(ids) == 1:
        return archive.store(ids[0])
    code = "log_not_in_archive" if encounter_id is not None else "log_needs_id" if ids else "archive_empty"
    raise InvalidInput(code, name=encounter_id, path=_shown(place), **shortlist(ids)).in_file(_shown(place))


def new_log(path: Path, *, overwrite: bool = False) -> LineStore:
    """Return the store for a log that is to be written. Only a file is ever replaced, and only with `overwrite`."""
    place, encounter_id = _split(path)
    if encounter_id is None:
        if _is_archive(path) or path.suffix in _SQLITE_SUFFIXES:
            raise InvalidInput("log_needs_new_id", path=_shown(path)).in_file(_shown(path))
        if not os.path.lexists(path):
            _check_not_meant_for_a_folder(path)
        elif not overwrite:
            raise InvalidInput("output_exists").in_file(path)
        return FileStore(path, overwrite=overwrite)
    archive = _open(place, create=True)
    store = archive.store(encounter_id)
    if encounter_id in archive:
        raise LogError("log_exists").in_file(store.name if database_at(path) else path)
    return store


def holds_log(path: Path) -> bool:
    """Tell a log, or an archive of them, from a scenario."""
    place, _ = _split(path)
    return _is_archive(place) or _first_bytes(path, 64).lstrip(b"\xef\xbb\xbf \r\n").startswith(b'{"bolas":')


def open_encounter(store: LineStore) -> Encounter:
    """Read a whole log, and warn of a torn last line."""
    try:
        encounter = Encounter.open(store)
    except LogError as error:
        raise error.in_file(store.name) from None
    warn_if_torn(store)
    return encounter


def warn_if_torn(store: LineStore) -> None:
    """Say so if the log, now read to its end, had a last line cut short."""
    if store.torn:
        terminal.complain(InputWarning("log_torn", bytes=len(store.torn)).in_file(store.name))


def _split(path: Path) -> tuple[Path, str | None]:
    """Part an archive's path from the id after it. A file that has `#` in its own name is just a file."""
    if address := database_at(path):
        return path, address.encounter_id
    text = os.fspath(path)
    if not os.path.lexists(path):
        for cut in (index for index, character in enumerate(text) if character == "#" and index):
            place = Path(text[:cut])
            in_folder = text[cut - 1] in ("/", os.sep)
            if not in_folder and (_is_archive(place) or place.suffix in _SQLITE_SUFFIXES):
                return place, text[cut + 1 :]
    return path, None


def _check_not_meant_for_a_folder(path: Path) -> None:
    """Refuse `logs#x` where there is no folder `logs`. With a file's suffix, as in `fight#2.jsonl`, it is a file."""
    folder, mark, encounter_id = path.name.partition("#")
    if folder and mark and not _FILE_SUFFIX.search(encounter_id):
        raise InvalidInput("no_log_folder", folder=str(path.parent / folder), path=str(path)).in_file(path)


def _is_archive(path: Path) -> bool:
    return bool(database_at(path)) or path.is_dir() or _first_bytes(path, len(_SQLITE_MARK)) == _SQLITE_MARK


def _shown(place: Path) -> str:
    address = database_at(place)
    return str(place) if address is None else address.name


def _first_bytes(path: Path, count: int) -> bytes:
    # A pipe can be read only once, and that is for its reader to do.
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(count)


def _open(place: Path, *, create: bool) -> Archive:
    from bolas.replay.stores.sqlite import SqliteArchive

    if address := database_at(place):
        archive = open_database(address, create=create)
    else:
        archive = open_archive(place) if create or place.is_dir() else SqliteArchive(place, create=False)
    atexit.register(archive.close)
    return archive
