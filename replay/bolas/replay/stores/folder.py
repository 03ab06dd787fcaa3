"""A folder of logs, a file for each encounter.

A file is named after its id. Whatever could lead out of the folder, or be confused with another name on a disk that
ignores case or Unicode composition, is written as `%XX`.
"""

import os
import re
import unicodedata
from pathlib import Path
from urllib.parse import unquote

from bolas.encounter.text.errors import InvalidInput, LogError
from bolas.replay.stores import disk
from bolas.replay.stores.archive_base import Archive, check_id
from bolas.replay.stores.file import FileStore

_SUFFIX = ".jsonl"
# File systems allow 255, which must also hold the suffixes.
_LONGEST_STEM = 240
_PLAIN = frozenset("abcdefghijklmnopqrstuvwxyz0123456789_-.")
_HIDDEN_OR_DEVICE = re.compile(r"[.-]|(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)")


class FolderArchive(Archive):
    """Keeps each log in `<id>.jsonl`. Logs that were put there by hand go by their file's name."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path).absolute()
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise LogError("log_unwritable", cause=error.strerror).in_file(path) from None
        disk.sync_folder(self.path.parent)

    def store(self, encounter_id: str) -> FileStore:
        """Return a new store for an id's log. Its errors name the file, but not where the folder is."""
        store = FileStore(self._file_of(encounter_id))
        store.name = store.path.name
        return store

    def ids(self) -> list[str]:
        """Return the ids of the logs that exist, sorted."""
        return sorted({_id_of(stem) for stem in self._stems()})

    def __contains__(self, encounter_id: str) -> bool:
        try:
            return self._file_of(encounter_id).is_file()
        except (InvalidInput, OSError):
            return False

    def _file_of(self, encounter_id: str) -> Path:
        stem = _stem_of(check_id(encounter_id))
        if stem != encounter_id and not os.path.lexists(self._file_named(stem)):
            by_hand = [each for each in self._stems() if _id_of(each) == encounter_id]
            stem = by_hand[0] if by_hand else stem
        if len(stem.encode()) > _LONGEST_STEM:
            raise InvalidInput("limit_file_name", limit=_LONGEST_STEM).at("encounter")
        return self._file_named(stem)

    def _file_named(self, stem: str) -> Path:
        # Names are UTF-8 on disk whatever the locale, so that a folder reads the same everywhere.
        return self.path / os.fsdecode((stem + _SUFFIX).encode())

    def _stems(self) -> list[str]:
        try:
            with os.scandir(self.path) as entries:
                names = [entry.name for entry in entries if entry.name.endswith(_SUFFIX) and entry.is_file()]
        except OSError as error:
            raise LogError("log_unreadable", cause=error.strerror).in_file(self.path.name) from None
        names = [os.fsencode(name).decode(errors="surrogateescape") for name in names]
        stems = (name.removesuffix(_SUFFIX) for name in names if not name.startswith("."))
        return [stem for stem in stems if stem.strip() and not re.search("[\ud800-\udfff]", stem)]


def _stem_of(encounter_id: str) -> str:
    composed = unicodedata.is_normalized("NFC", encounter_id)

    def written(character: str) -> str:
        caseless_letter = unicodedata.category(character) in ("Lo", "Lm") and character.casefold() == character
        return character if character in _PLAIN or (composed and caseless_letter) else _escaped(character)

    if _HIDDEN_OR_DEVICE.match(encounter_id):
        return _escaped(encounter_id[0]) + "".join(map(written, encounter_id[1:]))
    return "".join(map(written, encounter_id))


def _escaped(character: str) -> str:
    return "".join(f"%{byte:02X}" for byte in character.encode())


def _id_of(stem: str) -> str:
    # Some disks hand names back decomposed.
    stem = unicodedata.normalize("NFC", stem)
    decoded = unquote(stem) if "%" in stem else stem
    return decoded if decoded == stem or _stem_of(decoded) == stem else stem
