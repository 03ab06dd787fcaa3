"""Tells a log's layout by its content, whatever the file is called."""

import os
import re
from collections.abc import Iterator
from itertools import chain
from typing import IO

from bolas.encounter.text.errors import InvalidInput
from bolas.replay.chat.archive import archived_messages
from bolas.replay.chat.html_log import html_messages
from bolas.replay.chat.json_log import json_messages
from bolas.replay.chat.message import Message
from bolas.replay.chat.pasted_log import pasted_messages
from bolas.replay.chat.stream import check_log_size, text_pieces

_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_HTML = re.compile(r"<(?:[!?]|(?:html|head|meta|title|style|body|main|article|div|p)[\s>])", re.IGNORECASE)
_JSON = re.compile(r'\{\s*(?:["}]|$)|\[\s*(?:\{|\]\s*$)')
# JSON behind a comment or a fence must be refused as JSON, not misread as talk.
_JSON_KEY = re.compile(r'\{\s*"(?:messages|images)"\s*:')
_ENOUGH_TO_TELL = 1_000


def read_messages(file: IO[bytes]) -> Iterator[Message]:
    """Yield the messages of a seekable file in any known layout."""
    check_log_size(file.seek(0, os.SEEK_END))
    file.seek(0)
    return archived_messages(file, _text_messages) if file.read(4) in _ZIP_STARTS else _text_messages(file)


def _text_messages(file: IO[bytes]) -> Iterator[Message]:
    pieces = text_pieces(file)
    start = ""
    for piece in pieces:
        start = (start + piece).lstrip()
        if len(start) >= _ENOUGH_TO_TELL:
            break
    if not start:
        raise InvalidInput("chat_empty")
    is_json = _JSON.match(start) or _JSON_KEY.search(start, 0, _ENOUGH_TO_TELL)
    read = html_messages if _HTML.match(start) else json_messages if is_json else pasted_messages
    return read(chain([start], pieces))
