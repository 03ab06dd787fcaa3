"""Loads one combatant from a file: a ytsheet export, a tabletop's piece, a `[[combatant]]` block, or a bare table."""

import re
from collections.abc import Collection, Mapping
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any

from bolas.encounter.codec.written import split_table
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.values import Json
from bolas.encounter.text.decoding import decode_text
from bolas.encounter.text.errors import InputWarning, InvalidInput
from bolas.hosts.files.documents import parse_document
from bolas.hosts.files.sheet_sources import read_one_sheet
from bolas.hosts.files.source import Source

if TYPE_CHECKING:
    from bolas.rules.sword_world.ytsheet import FoundAbility, ImportedSheet
    from bolas.rules.sword_world.ytsheet.found import Status
    from bolas.rules.sword_world.ytsheet.pieces import Piece

_JSONP_CALL = re.compile(r"\s*+(?:/\*\*/\s*+)?[\w$.]++\s*+\(\s*+(?=\{)")


def load_sheet(path: Path, warnings: list[InputWarning]) -> Json:
    """Return the combatant table that a file holds, adding to `warnings` whatever was skipped or guessed."""
    return combatant_in(read_one_sheet(path), str(path), warnings)


def combatant_in(data: bytes, file: str, warnings: list[InputWarning]) -> Json:
    """As `load_sheet`, for a file that is in memory."""
    imported = parse_sheet(data, file)
    if imported.is_library:
        raise InvalidInput("sheet_is_arts").in_file(file)
    warnings.extend(imported.warnings)
    return imported.table


def as_library(document: Any) -> Any:
    """Return what a library's file holds. It may be ytsheet's arts sheet, or the blocks that importing one prints."""
    if not isinstance(document, Mapping):
        return document
    if document.get("type") == "a":
        from bolas.rules.sword_world.ytsheet.arts import import_arts

        return import_arts(document).table
    return document["library"] if list(document) == ["library"] else document


def import_combatant(data: bytes, file: str, taken: Collection[str] = ()) -> "ImportedSheet":
    """Return a file's Sword World combatant, checked as a scenario would, under an id that is not `taken`.

    An arts sheet gives a library in its place.
    """
    from bolas.rules.sword_world.ytsheet.exports import sheet_reader
    from bolas.rules.sword_world.ytsheet.naming import make_id

    imported = parse_sheet(data, file)
    if imported.is_library:
        return imported
    reader = sheet_reader()
    try:
        named, rest = split_table(imported.table, ("id",))
        sheet = reader.read(Sheet, {**named, **rest})
    except InvalidInput as error:
        raise error.in_file(file) from None
    new_id = make_id(sheet.id, "combatant", taken) if sheet.id in taken else sheet.id
    if new_id != sheet.id:
        reader.warnings.append(InputWarning("id_taken", name=sheet.id, new=new_id))
    said = {each.details.get("name") for each in imported.warnings if each.code.startswith("sheet_unknown")}
    news = (each for each in reader.warnings if each.code != "unknown_name" or each.details["name"] not in said)
    warnings = (*imported.warnings, *(each.in_file(file) for each in news))
    abilities = imported.abilities or _abilities_on(sheet)
    return imported._replace(table={"id": new_id, **rest}, warnings=warnings, abilities=abilities)


def parse_sheet(data: bytes, file: str) -> "ImportedSheet":
    """Return the combatant in a file's bytes, not yet checked, or an arts sheet's library."""
    from bolas.rules.sword_world.ytsheet import ImportedSheet, import_ytsheet, is_ytsheet
    from bolas.rules.sword_world.ytsheet.arts import import_arts, is_arts
    from bolas.rules.sword_world.ytsheet.pieces import import_piece

    name = PurePath(file).stem.encode(errors="replace").decode()
    try:
        text = decode_text(data)
        if piece := udonarium_piece(text) or ccfolia_piece(document := parse_document(_without_callback(text))):
            imported = import_piece(piece, name)
        elif is_arts(document):
            imported = import_arts(document)
        elif is_ytsheet(document):
            imported = import_ytsheet(document, name)
        else:
            return ImportedSheet(_own_table(document))
    except InvalidInput as error:
        raise Source(file).locate(error) from None
    for warning in imported.warnings:
        warning.in_file(file)
    return imported


def _abilities_on(sheet: Any) -> tuple["FoundAbility", ...]:
    """List the abilities of a sheet that is already in Bolas's own form."""
    from bolas.rules.sword_world.ytsheet.found import FoundAbility, status_of

    names = dict.fromkeys((*sheet.feats, *(each.name for each in sheet.abilities)))
    schools = (FoundAbility(school, school, "automated") for school in sheet.magic or ())
    skills = (FoundAbility(each.name, each.name, _status(each)) for each in getattr(sheet, "unique_skills", ()))
    return (*schools, *(FoundAbility(name, name, status_of(name)) for name in names), *skills)


def _status(skill: Any) -> "Status":
    if skill.manual:
        return "partly" if skill.use and not skill.use.certain else "manual"
    return "automated"


def _without_callback(text: str) -> str:
    call = _JSONP_CALL.match(text)
    return text if call is None else text[call.end() :].rstrip("; \t\n").removesuffix(")")


def _own_table(document: object) -> Json:
    named, rest = split_table(document, ("combatant",))
    listed = named.get("combatant", rest)
    tables = listed if isinstance(listed, list) else [listed]
    if len(tables) > 1:
        raise InvalidInput("several_combatants", count=len(tables))
    if not tables or not tables[0]:
        raise InvalidInput("no_sheet")
    return split_table(tables[0], ())[1]


_XML_START = re.compile(r"\s*+(?:<[?!][^>]*+>\s*+)*+<(?:character|room)\b")


def ccfolia_piece(document: object) -> "Piece | None":
    """Return the piece in parsed JSON, if it is CCFOLIA's."""
    if not isinstance(document, Mapping) or document.get("kind") != "character" or "data" not in document:
        return None
    data = document["data"] if isinstance(document["data"], Mapping) else {}
    status, params = (
        [each for each in rows if isinstance(each, Mapping)] if isinstance(rows, list) else []
        for rows in map(data.get, ("status", "params"))
    )
    from bolas.rules.sword_world.ytsheet.pieces import Piece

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


def udonarium_piece(text: str) -> "Piece | None":
    """Return the one piece in a text, if it is Udonarium's XML."""
    if not _XML_START.match(text):
        return None
    from xml.etree import ElementTree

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
    from bolas.rules.sword_world.ytsheet.pieces import Piece

    return Piece("Udonarium", values.pop("name", ""), bars, values, lines, edition=f"2.{edition[1]}" if edition else "")
