"""Reads a log a piece, a line or a JSON value at a time, so that memory does not grow with the file."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import IO, Any

from bolas.encounter import limits
from bolas.encounter.codec.written import check_nesting
from bolas.encounter.text.decoding import decode_pieces
from bolas.encounter.text.errors import InvalidInput
from bolas.replay.chat.message import check_message_size

PIECE = 256 * 1024

_NOT_SPACE = re.compile(r"[^ \t\n]")
_DECODER = json.JSONDecoder()
_LONGEST_NUMBER = 64
_IMAGE_MARK = ";base64,"
_IMAGE = re.compile(_IMAGE_MARK + r"(?:[A-Za-z0-9+/=]++|\\/)*+")


def check_log_size(size: int) -> None:
    if size > limits.CHAT_BYTES:
        raise InvalidInput("limit_chat", limit=limits.CHAT_BYTES // limits.MIB)


def text_pieces(file: IO[bytes]) -> Iterator[str]:
    """Yield a file's text with plain line ends, leaving out the bodies of data URLs."""
    # Enough is held back to see a mark, or the image after it, carry on into the next piece.
    held, keep = "", len(_IMAGE_MARK) + 1
    for piece in _decoded(file):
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


def _decoded(file: IO[bytes]) -> Iterator[str]:
    def read() -> Iterator[bytes]:
        file.seek(0)
        while data := file.read(PIECE):
            check_log_size(file.tell())
            yield data

    try:
        return decode_pieces(read)
    except InvalidInput as error:
        raise InvalidInput("chat_not_text") if error.code == "bad_encoding" else error from None


class JsonValues:
    """Steps through the outer object and list of a JSON text, and leaves all within them to `json`."""

    def __init__(self, pieces: Iterable[str]) -> None:
        self._pieces = iter(pieces)
        self._text = ""
        self._position = 0
        self._lines_passed = 0

    def next_character(self) -> str:
        while not (found := _NOT_SPACE.search(self._text, self._position)):
            self._position = len(self._text)
            if not self._read_more():
                return ""
        self._position = found.start()
        return found[0]

    def expect(self, characters: str) -> str:
        character = self.next_character()
        if not character or character not in characters:
            raise self.broken()
        self._position += 1
        return character

    def items(self, opening: str, closing: str) -> Iterator[None]:
        """Stop before each item of an object or a list, for the caller to read it."""
        self.expect(opening)
        if self.next_character() == closing:
            self.expect(closing)
            return
        yield
        while self.expect("," + closing) == ",":
            yield

    def keys(self) -> Iterator[Any]:
        for _ in self.items("{", "}"):
            key = self.value()
            self.expect(":")
            yield key

    def value(self) -> Any:
        self.next_character()
        if len(self._text) - self._position < _LONGEST_NUMBER:
            self._read_more()
        while True:
            try:
                value, self._position = _DECODER.raw_decode(self._text, self._position)
            except RecursionError:
                raise InvalidInput("limit_nesting", limit=limits.NESTING) from None
            except ValueError as error:
                # It may only be cut short by the end of what has been read.
                broken = self.broken(getattr(error, "pos", None))
                if len(self._text) - self._position > limits.LINE_BYTES and not _is_cut_short(error):
                    raise broken from None
                check_message_size(len(self._text) - self._position)
                if not self._read_more():
                    raise broken from None
            else:
                check_nesting(value)
                return value

    def broken(self, position: int | None = None) -> InvalidInput:
        line = self._lines_passed + self._text.count("\n", 0, position or self._position) + 1
        return InvalidInput("chat_bad_json", line=line)

    def _read_more(self) -> bool:
        piece = next(filter(None, self._pieces), "")
        self._lines_passed += self._text.count("\n", 0, self._position)
        self._text, self._position = self._text[self._position :] + piece, 0
        return bool(piece)


def _is_cut_short(error: ValueError) -> bool:
    return isinstance(error, json.JSONDecodeError) and (
        error.msg.startswith("Unterminated") or error.pos > len(error.doc) - PIECE
    )
