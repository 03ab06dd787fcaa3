"""CCFOLIA's HTML logs: a paragraph of two or three spans, or an article, for each message."""

from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from itertools import chain

from bolas.encounter.text.errors import InvalidInput
from bolas.replay.chat.message import Message, check_message_size
from bolas.replay.chat.stream import PIECE

_ARTICLE_PARTS = ("speaker", "message-text", "roll-result")
_KEPT_OF_LONG_MARKUP = 1_000


class _LogParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.messages: list[Message] = []
        self.is_log = False
        self._in_title = False
        self._container = ""
        self._parts: dict[str, list[str]] = {}
        # The part that each open span or div adds its text to.
        self._open: list[list[str] | None] = []
        self._size = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        classes = (dict(attrs).get("class") or "").split()
        self._in_title = tag == "title"
        self.is_log |= "message-list" in classes
        if (tag == "article" and "message" in classes) or (tag == "p" and self._container != "article"):
            self.end_message()
            self._container = tag
        elif tag in ("br", "p"):
            self.handle_data("\n")
        elif self._container and tag in ("span", "div"):
            self._grow(len(tag))
            self._open.append(self._part_for(classes))

    def handle_endtag(self, tag: str) -> None:
        self._in_title = False
        if tag == self._container:
            self.end_message()
        elif tag in ("span", "div") and self._open:
            self._open.pop()

    def handle_data(self, data: str) -> None:
        self.is_log |= self._in_title and "ccfolia" in data.lower()
        if self._open and (part := self._open[-1]) is not None:
            self._grow(len(data))
            part.append(data)

    def end_message(self) -> None:
        parts = {name: "".join(texts).replace("\xa0", " ").strip() for name, texts in self._parts.items()}
        if self._container == "article":
            self.messages.append(Message(*(parts.get(name, "") for name in _ARTICLE_PARTS)))
        elif len(parts) in (2, 3):
            *_, speaker, text = parts.values()
            self.messages.append(Message(speaker, text))
        self.is_log |= bool(self.messages)
        self._container, self._parts, self._open, self._size = "", {}, [], 0

    def _part_for(self, classes: list[str]) -> list[str] | None:
        if self._container == "p":
            name = None if self._open else str(len(self._parts))
        else:
            name = next((name for name in _ARTICLE_PARTS if name in classes), None)
        if name is None:
            return self._open[-1] if self._open else None
        if name in self._parts:
            self._parts[name].append("\n")
        return self._parts.setdefault(name, [])

    def _grow(self, characters: int) -> None:
        self._size += characters
        check_message_size(self._size)


def html_messages(pieces: Iterable[str]) -> Iterator[Message]:
    """Yield the messages of an HTML log."""
    parser = _LogParser()
    for piece in chain(pieces, [None]):
        try:
            if piece is None:
                # Newer Pythons' parser holds text back until it is closed.
                parser.close()
            else:
                parser.feed(piece)
        except AssertionError:
            # This is how older Pythons' parser rejects a malformed `<![` section.
            raise InvalidInput("chat_unknown_html") from None
        if len(parser.rawdata) > PIECE:
            # The parser would keep and rescan all of a huge style, comment or tag. Its middle says nothing.
            parser.rawdata = parser.rawdata[:_KEPT_OF_LONG_MARKUP] + parser.rawdata[-_KEPT_OF_LONG_MARKUP:]
        yield from parser.messages
        parser.messages.clear()
    parser.end_message()
    yield from parser.messages
    if not parser.is_log:
        raise InvalidInput("chat_unknown_html")
