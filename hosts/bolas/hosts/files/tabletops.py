"""Reads a piece as CCFOLIA copies it to the clipboard, or as Udonarium saves it."""

import re
from collections.abc import Mapping
from xml.etree import ElementTree

from bolas.encounter.text.errors import InvalidInput
from bolas.rules.sword_world.ytsheet.pieces import Piece

_XML_START = re.compile(r"\s*+(?:<[?!][^>]*+>\s*+)*+<(?:character|room)\b")


def ccfolia_piece(document: object) -> Piece | None:
    """Return the piece in parsed JSON, if it is CCFOLIA's."""
    if not isinstance(document, Mapping) or document.get("kind") != "character" or "data" not in document:
        return None
    data = document["data"] if isinstance(document["data"], Mapping) else {}
    status, params = (
        [each for each in rows if isinstance(each, Mapping)] if isinstance(rows, list) else []
        for rows in map(data.get, ("status", "params"))
    )
    return Piece(
        "CCFOLIA",
        _text(data.get("name")),
        {_text(each.get("label")): (_text(each.get("value")), _text(each.get("max"))) for each in status},
        {_text(each.get("label")): _text(each.get("value")) for each in params},
        _text(data.get("commands")),
        _text(data.get("memo")),
    )


def _text(value: object) -> str:
    return str(value).strip() if isinstance(value, str | int | float) else ""


def udonarium_piece(text: str) -> Piece | None:
    """Return the one piece in a text, if it is Udonarium's XML."""
    if not _XML_START.match(text):
        return None
    try:
        # Udonarium declares no entities, and they could swell a small file past any limit.
        if "<!DOCTYPE" in text:
            raise ElementTree.ParseError("DOCTYPE")
        pieces = list(ElementTree.fromstring(text.lstrip()).iter("character"))
    except ElementTree.ParseError as error:
        raise InvalidInput("bad_syntax", format="Udonarium XML", cause=str(error)[:200]) from None
    if len(pieces) != 1:
        raise InvalidInput("udonarium_room", count=len(pieces))
    bars, values = {}, {}
    for each in (leaf for leaf in pieces[0].iter("data") if not len(leaf)):
        name, value = _text(each.get("name")), _text(each.text)
        if each.get("type") == "numberResource":
            bars[name] = (_text(each.get("currentValue", value)), value)
        elif name not in values:
            values[name] = value
    palette = pieces[0].find("chat-palette")
    lines, bot = ("", "") if palette is None else (_text(palette.text), palette.get("dicebot", ""))
    edition = re.fullmatch(r"SwordWorld2[._]([05])", bot)
    return Piece("Udonarium", values.pop("name", ""), bars, values, lines, edition=f"2.{edition[1]}" if edition else "")
