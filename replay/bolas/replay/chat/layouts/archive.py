"""A ZIP of logs: choosing the files that hold each message once, and unpacking them within the limit."""

import copy
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from typing import IO

from bolas.encounter import limits
from bolas.encounter.text.errors import InvalidInput
from bolas.replay.chat.layouts.stream import PIECE, check_log_size
from bolas.replay.chat.message import Message

_ENCRYPTED = 0x1
_NAMED_IN_UTF8 = 0x800
_FORMATS: tuple[tuple[str, ...], ...] = ((".html", ".htm"), (".json",), (".txt",), (".csv",), (".dat",))
_ALL_TABS = [re.compile(rf"\[{tab}\][^\[\]/]*$", re.IGNORECASE) for tab in ("すべて", "all")]
# ytchat keeps the latest posts in a second file.
_ALL_TABS.append(re.compile(r"log-all\.dat$"))
_ENOUGH_TO_TELL = 1_000
DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, OverflowError, ValueError)


def archived_messages(file: IO[bytes], read: Callable[[IO[bytes]], Iterator[Message]]) -> Iterator[Message]:
    """Yield the messages of a ZIP's logs, each of which `read` reads."""
    try:
        with zipfile.ZipFile(file) as archive:
            members = _logs_in(archive)
            _check_unpacked_size(archive, [member for _, member in members])
            tabs = [_tab_of(name) for name, _ in members]
            has_tabs = len(set(tabs)) > 1
            for (name, member), tab in zip(members, tabs, strict=True):
                try:
                    with archive.open(member) as log:
                        for each in read(log):
                            yield each._replace(tab=tab) if has_tabs and not each.tab else each
                except InvalidInput as error:
                    raise error.at(name[:200]) from None
    except DAMAGED:
        raise InvalidInput("chat_bad_zip") from None


def _logs_in(archive: zipfile.ZipFile) -> list[tuple[str, zipfile.ZipInfo]]:
    named = {member_name(member): member for member in archive.infolist()}
    names = [name for name in named if not re.search(r"__MACOSX/|(^|/)\._", name)]
    if chats := [name for name in names if name.lower().endswith(".xml") and _holds_chat(archive, named[name])]:
        return [(name, named[name]) for name in sorted(chats)]
    names = [name for name in names if name.lower().endswith(sum(_FORMATS, ()))]
    # A file of all tabs repeats each tab's own file, and one format repeats another.
    names = next(filter(None, ([name for name in names if tab.search(name)] for tab in _ALL_TABS)), names)
    names = next(filter(None, ([name for name in names if name.lower().endswith(each)] for each in _FORMATS)), [])
    if not names:
        raise InvalidInput("chat_no_log_in_zip")
    return [(name, named[name]) for name in sorted(names, key=_in_number_order)]


def _tab_of(name: str) -> str:
    """Return the tab or channel that a file's name stands for: `room[tab]_2.html`, or `tab [part 2].txt`."""
    stem = re.sub(r"(?:_[0-9]{1,4}| \[part [0-9]{1,4}\])?\.\w+$", "", name.rpartition("/")[2])
    return labelled[1] if (labelled := re.search(r"\[([^\[\]0-9][^\[\]]*)\]$", stem)) else stem


def _holds_chat(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bool:
    """Tell Udonarium's chat from its table and characters. Its forks name the files in their own ways."""
    if not can_unpack(member):
        raise InvalidInput("chat_zip_method")
    with archive.open(member) as file:
        return re.search(rb"<chat(?:-tab|\s)", file.read(_ENOUGH_TO_TELL)) is not None


def can_unpack(member: zipfile.ZipInfo) -> bool:
    """Tell whether a member needs no password, and has a method that zipfile unpacks a bounded piece at a time."""
    return not member.flag_bits & _ENCRYPTED and member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def member_name(member: zipfile.ZipInfo) -> str:
    """Return a member's path, which Japanese Windows writes in cp932 without saying so."""
    name = member.orig_filename
    if not member.flag_bits & _NAMED_IN_UTF8:
        for encoding in ("utf-8", "cp932"):
            try:
                name = name.encode("cp437").decode(encoding)
                break
            except UnicodeError:
                continue
    return unicodedata.normalize("NFKC", name).replace("\\", "/")


def _in_number_order(name: str) -> str:
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), name)


def _check_unpacked_size(archive: zipfile.ZipFile, members: list[zipfile.ZipInfo]) -> None:
    """Unpack everything once and keep none of it, since the sizes that a ZIP states may be false."""
    check_log_size(sum(member.file_size for member in members))
    size = 0
    for member in members:
        if not can_unpack(member):
            raise InvalidInput("chat_zip_method")
        unbounded = copy.copy(member)
        unbounded.file_size = limits.CHAT_BYTES + 2 * PIECE
        with archive.open(unbounded) as log:
            while data := log.read(PIECE):
                size += len(data)
                check_log_size(size)
