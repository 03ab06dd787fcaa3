"""Turns the bytes that people save into text: UTF-8 with or without a BOM, UTF-16 with a BOM, or Shift_JIS."""

import codecs
import io
import re
from collections.abc import Callable, Iterable, Iterator

from bolas.encounter.text.errors import InvalidInput

_BOMS = {codecs.BOM_UTF8: "utf-8-sig", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
# Windows-1252's accented letters can pass for cp932, where each makes a kanji in the middle of a Latin word.
_JAPANESE = re.compile(r"(?<![A-Za-z])[^\x00-\x7f]|[\u3000-\u30ff\uff00-\uffef]")


def decode_text(data: bytes) -> str:
    """Return the text of some bytes, with plain line ends. Raises `InvalidInput` if they are not text."""
    return "".join(decode_pieces(lambda: [data]))


def decode_pieces(read: Callable[[], Iterable[bytes]]) -> Iterator[str]:
    """Decode a long file a piece at a time. Each call of `read` must yield its pieces from the start."""
    start = next(iter(read()), b"")
    for encoding in [name for bom, name in _BOMS.items() if start.startswith(bom)] or ("utf-8", "cp932"):
        if _is_text(_decoded(read(), encoding), is_sure=encoding != "cp932"):
            return _decoded(read(), encoding)
    raise InvalidInput("bad_encoding")


def _is_text(pieces: Iterable[str], *, is_sure: bool) -> bool:
    try:
        for piece in pieces:
            if "\0" in piece:
                return False
            is_sure = is_sure or _JAPANESE.search(piece) is not None
    except UnicodeError:
        return False
    return is_sure


def _decoded(pieces: Iterable[bytes], encoding: str) -> Iterator[str]:
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    yield from map(decoder.decode, pieces)
    yield decoder.decode(b"", final=True)
