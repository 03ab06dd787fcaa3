"""Reads a log's text a piece at a time, so that memory does not grow with the file."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from typing import IO

from bolas.encounter import limits
from bolas.encounter.text.errors import InvalidInput
from bolas.replay.chat.message import check_message_size

PIECE = 256 * 1024

_BOMS = {codecs.BOM_UTF8: "utf-8-sig", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
_IMAGE_MARK = ";base64,"
_IMAGE = re.compile(_IMAGE_MARK + r"(?:[A-Za-z0-9+/=]++|\\/)*+")


def check_log_size(size: int) -> None:
    if size > limits.CHAT_BYTES:
        raise InvalidInput("limit_chat", limit=limits.CHAT_BYTES // limits.MIB)


def text_pieces(file: IO[bytes]) -> Iterator[str]:
    """Yield a file's text with plain line ends, leaving out the bodies of data URLs."""
    # Enough is held back to see a mark, or the image after it, carry on into the next piece.
    held, keep = "", len(_IMAGE_MARK) + 1
    for piece in _decoded(file, _encoding_of(file)):
        text = _IMAGE.sub(_IMAGE_MARK, held + piece)
        held = text[-keep:]
        yield text[:-keep]
    yield held


def lines_of(pieces: Iterable[str]) -> Iterator[str]:
    """Yield a text's lines, without their ends."""
    unfinished = ""
    for piece in pieces:
        *lines, unfinished = (unfinished + piece).split("\n")
        check_message_size(max(map(len, [*lines[:1], unfinished])))
        yield from lines
    if unfinished:
        yield unfinished


def _encoding_of(file: IO[bytes]) -> str:
    file.seek(0)
    start = file.read(3)
    for encoding in [name for bom, name in _BOMS.items() if start.startswith(bom)] or ("utf-8", "cp932"):
        try:
            if not any("\0" in piece for piece in _decoded(file, encoding)):
                return encoding
        except UnicodeError:
            continue
    raise InvalidInput("chat_not_text")


def _decoded(file: IO[bytes], encoding: str) -> Iterator[str]:
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    file.seek(0)
    while data := file.read(PIECE):
        check_log_size(file.tell())
        yield decoder.decode(data)
    yield decoder.decode(b"", final=True)
