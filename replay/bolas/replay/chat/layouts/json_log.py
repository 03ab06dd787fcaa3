"""The JSON logs of CCFOLIA and DiscordChatExporter, decoded one message at a time."""

from collections.abc import Iterable, Iterator
from typing import Any

from bolas.encounter.codec.written import wrong_type
from bolas.encounter.text.errors import InvalidInput
from bolas.replay.chat.layouts.discord import Bots
from bolas.replay.chat.layouts.stream import JsonValues
from bolas.replay.chat.message import About, Message, tab_named

# The keys under which one tool or another marks a whisper or a secret roll.
_PRIVATE = ("to", "whisper", "blind", "secret", "private")
_EMBEDDED = ("title", "description", "fields")


def json_messages(pieces: Iterable[str], about: About) -> Iterator[Message]:
    """Yield the messages of a JSON log."""
    values = JsonValues(pieces)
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
    is_private = any(map(table.get, _PRIVATE))
    if "content" in table or "embeds" in table:
        return _discord_message(table, bots)._replace(is_private=is_private)
    tab = tab_named(_first_text(table, "channelName", "tab"), _first_text(table, "channel"))
    if "text" not in table and "extend" not in table:
        # Another tool's: its rolls are somewhere in it.
        texts = _texts_in([each for key, each in table.items() if key != "name"])
        return Message(_name_of(table), "\n".join(texts), tab=tab, is_private=is_private)
    result = _text_at(table, "extend", "roll", "result")
    return Message(
        _text_at(table, "name"),
        _text_at(table, "text"),
        result if "extend" in table else None,
        tab=tab,
        time=_first_text(table, "createdAt"),
        is_private=is_private or bool(result and table["extend"]["roll"].get("secret")),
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
