"""Tells a log's layout by its content, whatever the file is called."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import IO

from bolas.encounter.text.errors import InvalidInput
from bolas.replay.chat.layouts import discord, udonarium, ytchat
from bolas.replay.chat.layouts.archive import archived_messages
from bolas.replay.chat.layouts.html_log import html_messages
from bolas.replay.chat.layouts.json_log import json_messages
from bolas.replay.chat.layouts.pasted_log import pasted_messages
from bolas.replay.chat.layouts.stream import check_log_size, text_pieces
from bolas.replay.chat.message import About, Message
from bolas.replay.chat.privacy import without_tokens
from bolas.replay.chat.rolls import mentions_dice

Reader = Callable[[Iterable[str], About], Iterator[Message]]

_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_ENOUGH_TO_TELL = 2_000
_HTML = re.compile(
    r"\A(?:<(?:[!?]|(?:html|head|meta|title|style|body|main|article|section|details|div|p|[duo]l|table|h[1-6])[\s>])"
    r"|[^<\n]{0,60}<(?:font|span)\s|[^\n]*<br ?/?>[^\S\n]*\n)",
    re.IGNORECASE,
)
# JSON behind a comment or a fence must be refused as JSON, not misread as talk.
_JSON = re.compile(r'\A(?:\{\s*(?:["}]|$)|\[\s*(?:\{|\]\s*$))|\{\s*"(?:messages|images|guild)"\s*:')
# The first whose sign is in a file's start reads it.
_LAYOUTS: tuple[tuple[re.Pattern[str], Reader], ...] = (
    (udonarium.XML, udonarium.xml_messages),
    (ytchat.DATA, ytchat.data_messages),
    (_HTML, html_messages),
    (_JSON, json_messages),
    (discord.CSV, discord.csv_messages),
    (discord.TEXT, discord.text_messages),
    (ytchat.TEXT, ytchat.text_messages),
)


def read_messages(file: IO[bytes], about: About) -> Iterator[Message]:
    """Yield the messages of a seekable file in any known layout, and fill in what else it tells of itself."""
    check_log_size(file.seek(0, os.SEEK_END))
    file.seek(0)

    def read(log: IO[bytes]) -> Iterator[Message]:
        return map(without_tokens, map(udonarium.with_roller, _text_messages(log, about)))

    return archived_messages(file, read) if file.read(4) in _ZIP_STARTS else read(file)


def _text_messages(file: IO[bytes], about: About) -> Iterator[Message]:
    pieces = _watched(text_pieces(file), about)
    start = ""
    for piece in pieces:
        start = (start + piece).lstrip()
        if len(start) >= _ENOUGH_TO_TELL:
            break
    if not start:
        raise InvalidInput("chat_empty")
    read = next((read for sign, read in _LAYOUTS if sign.search(start, 0, _ENOUGH_TO_TELL)), pasted_messages)
    return read(chain([start], pieces), about)


def _watched(pieces: Iterable[str], about: About) -> Iterator[str]:
    """Look for dice in the file as it stands, so that none can hide in a part that its reader passes over."""
    previous = ""
    for piece in pieces:
        if not about.mentions_dice:
            about.mentions_dice = mentions_dice(previous + piece)
            previous = (previous + piece)[-100:]
        yield piece
