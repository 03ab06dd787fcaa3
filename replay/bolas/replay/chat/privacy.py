"""Decides which messages a page shows. What a log does not show to be open is taken to be private."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection

from bolas.encounter.text.errors import InvalidInput
from bolas.encounter.text.names import shortlist
from bolas.replay.chat.message import Message, is_open_tab, is_whisper, sounds_private
from bolas.replay.chat.rolls import command_in, has_roll, system_named

# BCDice takes an S before any command, or before or after a repeat: S2D6, SK20, x3 SK20, Schoice[a,b].
_SECRET_COMMAND = re.compile(
    r"\s*(?:[/!.]\w{0,6} )?(?:(?:X|REP|REPEAT)[0-9]+\s+)?"
    r"S(?:[0-9(]|[A-Z]{1,6}[0-9<>=(\[]|(?:[A-Z]{0,3}T|GR|CHOICE|CCB?)(?!\S))"
)
_SAYS_SECRET = re.compile(r"シークレットダイス|[(\[]Secret(?: Dice)?[)\]]|^Secret dice|\|\|[^|]", re.IGNORECASE)
_LABELLED_NAME = re.compile(r"[\[【]([^\]】]+)[\]】]")
_ROOM_TOKEN = re.compile(r"(?:(?<=bcdice/)|(?<=bcdice%2F))[0-9a-f]{12}[\w-]+", re.IGNORECASE | re.ASCII)


def without_tokens(message: Message) -> Message:
    """Cut the token from any chat room's address, since whoever reads it can play that side."""
    if "bcdice" not in f"{message.speaker}{message.text}{message.result}{message.player}{message.tab}":
        return message
    return Message._make(_ROOM_TOKEN.sub("…", each) if isinstance(each, str) else each for each in message)


class Screen:
    """Lets through the tabs that were picked, or else the open ones, without their whispers and secret rolls.

    With `secrets` it lets those through too, and every tab unless some were picked.
    """

    def __init__(self, tabs: Collection[str] | None, *, secrets: bool) -> None:
        self.tabs_left_out: Counter[str] = Counter()
        self._picked = None if tabs is None else {_plain(tab): tab for tab in tabs}
        self._secrets = secrets
        self._seen: dict[str, str] = {}
        self._tab = ""
        self._awaits_secret: set[str] = set()

    def shown(self, message: Message) -> Message | None:
        """Return the next message of the log with its tab and whether it is private, or nothing if it is left out."""
        # A line that names no tab may be the rest of the one before it.
        tab = self._tab = message.tab or self._tab
        plain = _plain(tab)
        self._seen.setdefault(plain, tab)
        is_secret = self._is_secret(message)
        is_open = not tab or is_open_tab(plain)
        if not (is_open or self._secrets if self._picked is None else plain in self._picked):
            self.tabs_left_out[tab] += 1
        elif self._secrets or not is_secret:
            return message._replace(tab=tab, is_private=is_secret or (not is_open and self._picked is None))
        return None

    def check_picked(self) -> None:
        """Refuse a picked tab that the log, now read to its end, does not have."""
        for plain, tab in (self._picked or {}).items():
            if plain not in self._seen:
                raise InvalidInput(
                    "chat_no_such_tab", name=tab, **shortlist([each for each in self._seen.values() if each])
                )

    def _is_secret(self, message: Message) -> bool:
        text, speaker = f"{message.text}\n{message.result or ''}".strip(), message.speaker
        label = _LABELLED_NAME.match(speaker)
        is_secret = is_whisper(message) or bool(_SAYS_SECRET.search(text) or (label and sounds_private(label[1])))
        start = unicodedata.normalize("NFKC", text[:100])
        if _SECRET_COMMAND.match(start.upper()) and not system_named(start.partition(":")[0] + ":"):
            is_secret = is_secret or bool(command_in(text) or message.result or "＞" in text) or has_roll(text)
        # A bot's answer is as secret as the command, whatever was said in between.
        if message.is_answer:
            is_secret = is_secret or speaker in self._awaits_secret
            self._awaits_secret.discard(speaker)
        elif is_secret and command_in(text) and not has_roll(text):
            self._awaits_secret.add(speaker)
        return is_secret


def _plain(tab: str) -> str:
    return unicodedata.normalize("NFKC", tab).strip("[] ").casefold()
