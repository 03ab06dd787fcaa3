"""Udonarium's `chat.xml`, and the names under which its dice bot answers."""

import re
from collections.abc import Iterable, Iterator

from bolas.replay.chat.layouts.markup import attributes_of, tokens, unescaped
from bolas.replay.chat.message import About, Message, check_message_size
from bolas.replay.chat.rolls import is_system_shaped

XML = re.compile(r"\A(?=<)(?s:.*?)<chat(?:-tab(?:-list)?)?[\s/>]")

_OLD_BOT = re.compile(r"<?(?P<secret>Secret-)?BCDice[:：](?P<name>.*?)>?", re.DOTALL)
_SECRET = " (Secret)"


def xml_messages(pieces: Iterable[str], about: About) -> Iterator[Message]:
    """Yield the messages of all tabs, in the order of their times."""
    timed: list[tuple[int, Message]] = []
    tab, time, size = "", 0, 0
    chat: dict[str, str] | None = None
    texts: list[str] = []

    def end() -> None:
        if chat is not None:
            timed.append((time, _message(chat, unescaped("".join(texts)).strip(), tab)))

    for tag, written, text in tokens(pieces):
        if tag in ("chat", "/chat", "chat-tab", "/chat-tab"):
            end()
            chat, texts, size = attributes_of(written) if tag == "chat" else None, [], 0
            tab = attributes_of(written).get("name", "") if tag == "chat-tab" else tab
            if chat and re.fullmatch("[0-9]{1,18}", chat.get("timestamp", "")):
                time = int(chat["timestamp"])
        if chat is not None:
            texts.append("\n" + text if tag == "br" else text)
            size += len(text) + 1
            check_message_size(size)
    end()
    return (message for _, message in sorted(timed, key=lambda each: each[0]))


def _message(chat: dict[str, str], text: str, tab: str) -> Message:
    name, sender, tags = chat.get("name", ""), chat.get("from", ""), chat.get("tag", "").split()
    is_private = bool(chat.get("to", "").strip()) or not {"secret", "direct"}.isdisjoint(tags)
    message = Message(name, text, "", tab=tab, time=chat.get("timestamp", ""), is_private=is_private)
    # Udonarium with Fly signs a server's answer with that server's address.
    is_bot = sender == "System-BCDice" or sender.startswith("BCDice-API(")
    if not is_bot and not {"system", "dicebot"} <= set(tags) and not _OLD_BOT.fullmatch(name):
        return message._replace(result=None) if sender.startswith("System") or not sender else message
    system, named, speaker = name.partition(" : ")
    if named and is_system_shaped(system):
        message = message._replace(speaker=speaker.removesuffix(_SECRET), system=system)
    return message._replace(text="", result=text, is_answer=True, is_private=is_private or name.endswith(_SECRET))


def with_roller(message: Message) -> Message:
    """Give an answer from `<BCDice：Mira>` to Mira. The name is the same in the XML, the HTML and pasted text."""
    bot = _OLD_BOT.fullmatch(message.speaker) if "BCDice" in message.speaker else None
    if not bot:
        return message
    return message._replace(speaker=bot["name"], is_answer=True, is_private=message.is_private or bool(bot["secret"]))
