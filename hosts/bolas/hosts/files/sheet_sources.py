"""Finds the sheets that one argument of `import sheet` stands for: a file, a folder, a ZIP or an address."""

import io
import os
import re
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import partial
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from bolas.encounter import limits
from bolas.encounter.text.errors import InputWarning, InvalidInput
from bolas.encounter.text.names import shortlist
from bolas.hosts.files.documents import is_address, read_bytes

if TYPE_CHECKING:
    import zipfile

MOST_SHEETS = 10_000
ZIP_BYTES = 256 * limits.MIB
_ZIP_STARTS = (b"PK\3\4", b"PK\5\6")
_SUFFIXES = (".json", ".jsonp")
_UDONARIUM_IMAGE = re.compile(r"(?:^|/)[0-9a-f]{64}\.\w+$")
_SYSTEM_FILE = re.compile(r"(?:^|/)(?:\.[^./]|__MACOSX(?:/|$)|Thumbs\.db$|desktop\.ini$)")


class SheetSource(NamedTuple):
    """A sheet that is not read until it is wanted. `read` raises `InvalidInput`."""

    name: str
    read: Callable[[], bytes]


def find_sheets(argument: str, warnings: list[InputWarning], opened: ExitStack, timeout: float) -> list[SheetSource]:
    """Return an argument's sheets in order of name. One that cannot be used is a single source, which says why."""
    if is_address(argument):
        from bolas.hosts.files.download import download_sheet

        return [SheetSource(argument, partial(download_sheet, argument, timeout))]
    path = Path(argument)
    try:
        if os.path.isdir(path):  # noqa: PTH112 - `Path.is_dir` raises where it may not look
            return _only_sheets(argument, _in_folder(path), warnings)
        if _is_zip(path):
            return _only_sheets(argument, _Zip(path, opened).members(), warnings)
    except InvalidInput as error:
        return [SheetSource(argument, partial(_fail, error))]
    # A sheet goes into the first line of a log, so no larger one could be used.
    return [SheetSource(argument, partial(read_bytes, path, limits.LINE_BYTES))]


def sheets_in(name: str, data: bytes, warnings: list[InputWarning], opened: ExitStack) -> list[SheetSource]:
    """Return the sheets of a file that is in memory: a ZIP's, or else the file itself."""
    if data.startswith(_ZIP_STARTS):
        return _only_sheets(name, _Zip(io.BytesIO(data), opened).members(), warnings)
    return [SheetSource(name, lambda: data)]


def read_one_sheet(path: Path) -> bytes:
    """Return the bytes of a sheet's file, or of the only sheet in a ZIP, as Udonarium saves one."""
    return one_sheet_in(str(path), read_bytes(path, ZIP_BYTES if _is_zip(path) else limits.LINE_BYTES))


def one_sheet_in(name: str, data: bytes) -> bytes:
    """As `read_one_sheet`, for a file that is in memory."""
    with ExitStack() as opened:
        try:
            first, *others = sheets_in(name, data, [], opened)
            if others:
                raise InvalidInput("several_combatants", count=len(others) + 1)
            return first.read()
        except InvalidInput as error:
            raise error.in_file(name) from None


def _is_piece(source: SheetSource) -> bool:
    """Tell Udonarium's characters from other XML. A file that cannot be read is kept, to say why."""
    try:
        return source.name.lower().endswith(".xml") and b"<character" in source.read().replace(b"\0", b"")
    except InvalidInput:
        return True


def _fail(error: InvalidInput) -> bytes:
    raise error


def _only_sheets(outer: str, files: Iterable[SheetSource], warnings: list[InputWarning]) -> list[SheetSource]:
    sheets, others = [], []
    for name, read in (each for each in files if not _SYSTEM_FILE.search(each.name)):
        if name.lower().endswith((*_SUFFIXES, "/")) or _is_piece(SheetSource(name, read)):
            sheets.append(SheetSource(f"{outer.rstrip('/' + os.sep)}/{name}", read))
        elif not _UDONARIUM_IMAGE.search(name):
            others.append(name)
        if len(sheets) > MOST_SHEETS:
            raise InvalidInput("limit_sheets", limit=f"{MOST_SHEETS:,}")
    if others:
        warnings.append(InputWarning("not_sheets", **shortlist(sorted(others))).in_file(outer))
    if not sheets:
        raise InvalidInput("no_sheets_inside")
    return sorted(sheets, key=lambda each: each.name)


def _in_folder(top: Path) -> Iterable[SheetSource]:
    """Yield a folder's files, however deep. A folder that cannot be entered ends in a slash, and fails when read."""
    failures: list[OSError] = []
    for parent, folders, files in os.walk(top, onerror=failures.append):
        folders[:] = [name for name in folders if not _SYSTEM_FILE.search(name)]
        # A link to a folder could lead round in a circle, so it counts as a file that is no sheet.
        for path in (Path(parent, name) for name in (*files, *(n for n in folders if Path(parent, n).is_symlink()))):
            yield SheetSource(path.relative_to(top).as_posix(), partial(read_bytes, path, limits.LINE_BYTES))
    for failure in failures:
        name = Path(failure.filename).relative_to(top).as_posix()
        yield SheetSource(f"{name}/", partial(_fail, InvalidInput("unreadable", cause=failure.strerror)))


def _is_zip(path: Path) -> bool:
    try:
        # Looking into a pipe would use its first bytes up.
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(4) in _ZIP_STARTS
    except (OSError, ValueError):
        return False


class _Zip:
    """An open ZIP. Members are unpacked in memory and counted as they come, since the stated sizes may be false."""

    def __init__(self, file: Path | io.BytesIO, opened: ExitStack) -> None:
        import zipfile

        from bolas.replay.chat.layouts.archive import DAMAGED

        self._unpacked = 0
        try:
            if isinstance(file, Path) and file.stat().st_size > ZIP_BYTES:
                raise InvalidInput("limit_file", limit=ZIP_BYTES // limits.MIB)
            self._archive = opened.enter_context(zipfile.ZipFile(file))
        except DAMAGED:
            raise InvalidInput("bad_zip") from None

    def members(self) -> Iterable[SheetSource]:
        from bolas.replay.chat.layouts.archive import member_name

        for member in self._archive.infolist():
            if not (name := member_name(member)).endswith("/"):
                yield SheetSource(str(PurePosixPath(name)), partial(self._unpack, member))

    def _unpack(self, member: "zipfile.ZipInfo") -> bytes:
        from bolas.replay.chat.layouts.archive import DAMAGED, can_unpack

        if not can_unpack(member):
            raise InvalidInput("zip_method")
        if self._unpacked >= ZIP_BYTES:
            raise InvalidInput("limit_unpacked", limit=ZIP_BYTES // limits.MIB)
        # Counted beforehand, since a damaged member fails only once it is unpacked.
        self._unpacked += min(member.file_size, limits.LINE_BYTES)
        try:
            with self._archive.open(member) as file:
                data = file.read(limits.LINE_BYTES + 1)
        except DAMAGED:
            raise InvalidInput("bad_zip") from None
        if len(data) > limits.LINE_BYTES:
            raise InvalidInput("limit_file", limit=limits.LINE_BYTES // limits.MIB)
        return data
