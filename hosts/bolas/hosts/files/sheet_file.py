"""Loads one combatant from a file: a ytsheet export, a `[[combatant]]` block, or a bare table."""

import re
from collections.abc import Collection
from pathlib import Path

from bolas.encounter import limits
from bolas.encounter.codec.written import split_table
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.values import Json
from bolas.encounter.text.errors import InputWarning, InvalidInput
from bolas.hosts.files.documents import decode_text, parse_document, read_bytes
from bolas.hosts.files.source import Source

_JSONP_CALL = re.compile(r"\s*+(?:/\*\*/\s*+)?[\w$.]++\s*+\(\s*+(?=\{)")


def load_sheet(path: Path, warnings: list[InputWarning]) -> Json:
    """Return the combatant table that a file holds, adding to `warnings` whatever was skipped or guessed."""
    from bolas.rules.sword_world.ytsheet import is_ytsheet, read_ytsheet

    try:
        # A sheet goes into the first line of a log, so no larger one could be used.
        document = parse_document(_without_callback(decode_text(read_bytes(path, limits.LINE_BYTES))))
        if not is_ytsheet(document):
            return _own_table(document)
        table, raised = read_ytsheet(document, path.stem.encode(errors="replace").decode())
    except InvalidInput as error:
        raise Source(str(path)).locate(error) from None
    warnings.extend(warning.in_file(path) for warning in raised)
    return table


def import_sheet(path: Path, warnings: list[InputWarning], taken: Collection[str] = ()) -> Json:
    """Return a file's Sword World combatant, checked as a scenario would, under an id that is not `taken`."""
    from bolas.rules.sword_world import SWORD_WORLD
    from bolas.rules.sword_world.ytsheet.naming import make_id

    named, rest = split_table(load_sheet(path, warnings), ("id",))
    reader = SWORD_WORLD.reader()
    try:
        sheet = reader.read(Sheet, {**named, **rest})
    except InvalidInput as error:
        raise error.in_file(path) from None
    warnings.extend(warning.in_file(path) for warning in reader.warnings)
    if sheet.id not in taken:
        return {"id": sheet.id, **rest}
    new_id = make_id(sheet.id, "combatant", taken)
    warnings.append(InputWarning("id_taken", name=sheet.id, new=new_id).in_file(path))
    return {"id": new_id, **rest}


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
