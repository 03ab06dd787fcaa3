"""Reads files as people save them: any usual encoding, any line ends, TOML or JSON."""

import io
import json
import os
import re
import stat
from pathlib import Path
from typing import Any

from bolas.encounter import limits
from bolas.encounter.codec.written import check_nesting
from bolas.encounter.text.decoding import decode_text
from bolas.encounter.text.errors import InvalidInput
from bolas.encounter.text.names import half_width
from bolas.hosts.files.oversize import QUOTED, refuse_oversize
from bolas.hosts.files.source import Source

_QUOTED_OR_WIDE = rf"(?:[^\"'#\x80-\U0010ffff]++|{QUOTED})++|(?P<wide>[^\x00-\x7f]++)"
_JSON_START = re.compile(r"\s*+(?:\{|/[/*]|\[\s*+[{\]])")
_FENCE = re.compile(r"\s*+```\w*+[ \t]*+(?=\n)")
_YTSHEET_ERROR = re.compile(r'<section class="info">\s*+<h2>エラー</h2>\s*+<p>([^<]{1,200})')
_NEVER_WAIT = getattr(os, "O_NONBLOCK", 0)


def is_address(name: str) -> bool:
    """Tell a web address from the name of a file."""
    return name.lstrip().lower().startswith(("http://", "https://"))


def read_bytes(path: Path, limit: int = limits.SCENARIO_BYTES) -> bytes:
    """Return the bytes of a file or a pipe, refusing one past the limit without reading it all."""
    try:
        mode = path.stat().st_mode
        data = _read_without_waiting(path, limit + 1) if stat.S_ISREG(mode) or stat.S_ISFIFO(mode) else b""
    except (OSError, ValueError) as error:
        raise InvalidInput("unreadable", cause=getattr(error, "strerror", None) or str(error)).in_file(path) from None
    if not data and not stat.S_ISREG(mode):
        raise InvalidInput("not_a_file").in_file(path)
    if len(data) > limit:
        raise InvalidInput("limit_file", limit=limit // limits.MIB).in_file(path)
    return data


def _read_without_waiting(path: Path, size: int) -> bytes:
    # An ordinary open would wait for ever on a named pipe that nobody writes to.
    with open(path, "rb", opener=lambda name, flags: os.open(name, flags | _NEVER_WAIT)) as file:
        if _NEVER_WAIT:
            os.set_blocking(file.fileno(), True)
        return file.read(size)


def parse_document(text: str) -> Any:
    """Return what a text of TOML or JSON holds. Full-width digits and spaces outside quotes count as plain ones."""
    if fence := _FENCE.match(text):
        # Pasted from a chat. The line ends stay, so that errors name the right lines.
        text = "\n" * fence[0].count("\n") + text[fence.end() :].rstrip().removesuffix("```")
    if not text or text.isspace():
        raise InvalidInput("empty_file")
    if text.lstrip().startswith("<"):
        raise ytsheet_error(text) or InvalidInput("web_page")
    if text.startswith('{"bolas":'):
        raise InvalidInput("is_a_log")
    try:
        document = _parse(text)
    except InvalidInput as error:
        narrow = _narrowed(text) if error.code == "bad_syntax" and not text.isascii() else text
        if narrow == text:
            raise
        document = _parse(narrow)
    check_nesting(document)
    return document


def ytsheet_error(page: str) -> InvalidInput | None:
    """Return what a web page says, if it is the one with which ytsheet answers for a sheet that it does not have."""
    found = _YTSHEET_ERROR.search(page)
    return InvalidInput("ytsheet_error_page", text=found[1]) if found else None


def read_document(path: Path) -> Any:
    """Return what a file of TOML or JSON holds."""
    try:
        return parse_document(decode_text(read_bytes(path)))
    except InvalidInput as error:
        raise Source(str(path)).locate(error) from None


def _narrowed(text: str) -> str:
    # Written piece by piece, since `re.sub` would hold millions of pieces at once.
    narrow = io.StringIO()
    for match in re.finditer(_QUOTED_OR_WIDE, text):
        narrow.write(half_width(match[0]) if match["wide"] else match[0])
    return narrow.getvalue()


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise InvalidInput("duplicate_key", name=key[:100])
        table[key] = value
    return table


def _parse(text: str) -> Any:
    import tomllib

    refuse_oversize(text)
    is_json = _JSON_START.match(text) is not None
    try:
        if is_json:
            return json.loads(text, object_pairs_hook=_without_repeats)
        return tomllib.loads(text)
    except RecursionError:
        raise InvalidInput("limit_nesting", limit=limits.NESTING) from None
    except (json.JSONDecodeError, tomllib.TOMLDecodeError) as error:
        raise InvalidInput("bad_syntax", format="JSON" if is_json else "TOML", cause=str(error)[:200]) from None
    except ValueError:
        # Python itself refuses to read an integer of thousands of digits.
        raise InvalidInput("limit_number", limit=f"{limits.NUMBER:,}") from None
