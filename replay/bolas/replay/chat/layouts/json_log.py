"""The JSON logs of CCFOLIA and DiscordChatExporter, decoded one message at a time."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from bolas.encounter import limits
from bolas.encounter.codec.written import check_nesting, wrong_type
from bolas.encounter.text.errors import InvalidInput
from bolas.replay.chat.layouts.discord import Bots
from bolas.replay.chat.layouts.stream import PIECE
from bolas.replay.chat.message import About, Message, check_message_size

_NOT_SPACE = re.compile(r"[^ \t\n]")
_DECODER = json.JSONDecoder()
_LONGEST_NUMBER = 64
_EMBEDDED = ("title", "description", "fields")


class _Values:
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


def json_messages(pieces: Iterable[str], about: About) -> Iterator[Message]:
    """Yield the messages of a JSON log."""
    values = _Values(pieces)
    bots = Bots()
    has_messages = False
    for key in () if values.next_character() == "[" else values.keys():
        if key != "messages" or values.next_character() != "[":
            value = values.value()
            if key == "channel" and isinstance(value, dict):
                about.title = str(value.get("name") or "")
            continue
        has_messages = True
        for index, _ in enumerate(values.items("[", "]")):
            try:
                yield _message(values.value(), bots)
            except InvalidInput as error:
                raise error.at(f"messages[{index + 1}]") from None
    if not has_messages:
        raise InvalidInput("chat_unknown_json")
    if values.next_character():
        raise values.broken()


def _message(table: object, bots: Bots) -> Message:
    if table is None:
        return Message("", "")
    if not isinstance(table, dict):
        raise wrong_type("table", table)
    if "content" in table or "embeds" in table:
        return _discord_message(table, bots)
    if "text" not in table and "extend" not in table:
        # Another tool's: its rolls are somewhere in it.
        return Message(_name_of(table), "\n".join(_texts_in([each for key, each in table.items() if key != "name"])))
    result = _text_at(table, "extend", "roll", "result")
    return Message(
        _text_at(table, "name"),
        _text_at(table, "text"),
        result if "extend" in table else None,
        tab=_first_text(table, "channelName", "channel"),
        time=_first_text(table, "createdAt"),
        is_private=bool(table.get("to") or (result and table["extend"]["roll"].get("secret"))),
    )


def _discord_message(table: dict[str, Any], bots: Bots) -> Message:
    embeds = table.get("embeds")
    shown = (
        [embed.get(key) for embed in embeds if isinstance(embed, dict) for key in _EMBEDDED]
        if isinstance(embeds, list)
        else []
    )
    text = "\n".join(filter(None, [_text_at(table, "content"), *_texts_in(shown)]))
    author, interaction, reference = (table.get(key) for key in ("author", "interaction", "reference"))
    return bots.credited(
        Message(_name_of(author), text, time=_first_text(table, "timestamp")),
        is_bot=author.get("isBot") if isinstance(author, dict) else None,
        asker=_name_of(interaction.get("user")) if isinstance(interaction, dict) else "",
        own_id=_first_text(table, "id"),
        replies_to=_first_text(reference, "messageId"),
    )


def _name_of(user: object) -> str:
    return user if isinstance(user, str) else _first_text(user, "nickname", "global_name", "name", "username")


def _first_text(table: object, *keys: str) -> str:
    """Return the first of some keys that holds text or a number. They only adorn a message, so any may be amiss."""
    values = (table.get(key) for key in keys) if isinstance(table, dict) else ()
    return next((str(value).strip() for value in values if value and isinstance(value, str | int)), "")


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(each)


def _text_at(value: object, *keys: str) -> str:
    if value is None:
        return ""
    if not keys:
        if isinstance(value, dict | list):
            raise wrong_type("text", value)
        return str(value).strip()
    if not isinstance(value, dict):
        raise wrong_type("table", value)
    try:
        return _text_at(value.get(keys[0]), *keys[1:])
    except InvalidInput as error:
        raise error.at(keys[0]) from None
