"""Reads files as people save them: any usual encoding, any line ends, TOML or JSON."""

import codecs
import json
import re
import unicodedata
from pathlib import Path
from typing import Any

from bolas.encounter import limits
from bolas.encounter.errors import InvalidInput
from bolas.encounter.reading import check_nesting

_BOMS = ((codecs.BOM_UTF8, "utf-8-sig"), (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"))
_QUOTED_OR_WIDE = re.compile(
    r'"""(?s:.*?)"""|\'\'\'(?s:.*?)\'\'\'|"(?:[^"\\\n]++|\\.)*+"|\'[^\'\n]*+\'|#[^\n]*+|(?P<wide>[^\x00-\x7f]++)'
)
# The TOML parser takes quadratic time over a dotted key, so one that is far too deep is caught first.
_DEEP_KEY = re.compile(
    r"""(?m)(?:^[ \t]*+\[{0,2}|[{,])(?:[ \t]*+(?:[\w-]++|"[^"\n]{0,99}"|'[^'\n]{0,99}')[ \t]*+\.){200}"""
)


def read_bytes(path: Path, limit: int = limits.SCENARIO_BYTES) -> bytes:
    """Return a file's bytes, refusing one past the limit without reading it all."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise InvalidInput("unreadable", cause=getattr(error, "strerror", None) or str(error)).in_file(path) from None
    if len(data) > limit:
        raise InvalidInput("limit_file", limit=limit // limits.MIB).in_file(path)
    return data


def decode_text(data: bytes) -> str:
    """Return the text of UTF-8 with or without a BOM, UTF-16 with a BOM, or cp932, with plain line ends."""
    marked = [encoding for bom, encoding in _BOMS if data.startswith(bom)]
    for encoding in marked or ("utf-8", "cp932"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise InvalidInput("bad_encoding")


def parse_document(text: str) -> Any:
    """Return what a text of TOML or JSON holds. Full-width digits and spaces outside quotes count as plain ones."""
    try:
        document = _parse(text)
    except InvalidInput as error:
        narrow = _QUOTED_OR_WIDE.sub(_narrowed, text) if error.code == "bad_syntax" and not text.isascii() else text
        if narrow == text:
            raise
        document = _parse(narrow)
    check_nesting(document)
    return document


def read_document(path: Path) -> Any:
    """Return what a file of TOML or JSON holds."""
    try:
        return parse_document(decode_text(read_bytes(path)))
    except InvalidInput as error:
        raise error.in_file(path) from None


def _narrowed(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", match[0]).replace("−", "-") if match["wide"] else match[0]


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise InvalidInput("duplicate_key", name=key[:100])
        table[key] = value
    return table


def _parse(text: str) -> Any:
    import tomllib

    is_json = text.lstrip().startswith("{")
    try:
        if is_json:
            return json.loads(text, object_pairs_hook=_without_repeats)
        if _DEEP_KEY.search(text):
            raise RecursionError
        return tomllib.loads(text)
    except RecursionError:
        raise InvalidInput("limit_nesting", limit=limits.NESTING) from None
    except (json.JSONDecodeError, tomllib.TOMLDecodeError) as error:
        raise InvalidInput("bad_syntax", format="JSON" if is_json else "TOML", cause=str(error)[:200]) from None
    except ValueError:
        # Python itself refuses to read an integer of thousands of digits.
        raise InvalidInput("limit_number", limit=f"{limits.NUMBER:,}") from None
