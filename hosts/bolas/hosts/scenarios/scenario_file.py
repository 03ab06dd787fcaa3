"""Loads a scenario from a file, with the sheets that it names."""

import os
from pathlib import Path

from bolas.encounter import limits
from bolas.encounter.model.values import Json, changed
from bolas.encounter.text.decoding import decode_text
from bolas.encounter.text.errors import InputWarning, InvalidInput
from bolas.hosts.files.documents import is_address, parse_document, read_bytes
from bolas.hosts.files.sheet_file import as_library, load_sheet
from bolas.hosts.files.source import Source
from bolas.hosts.scenarios.scenario import Scenario, read_scenario


def load_scenario(path: str | os.PathLike[str]) -> Scenario:
    """Read a TOML or JSON scenario. The files that it names are found beside it. Raises `InvalidInput`."""
    file = Path(path)
    sheets: dict[Path, Json] = {}

    def beside(name: str) -> Path:
        # A scenario written on Windows may part its folders with backslashes.
        return file.parent / name.replace("\\", "/")

    def table_beside(name: str) -> tuple[object, Source]:
        path = beside(name)
        try:
            text = decode_text(read_bytes(path, limits.LINE_BYTES))
            return as_library(parse_document(text)), Source(str(path), text)
        except InvalidInput as error:
            raise Source(str(path)).locate(error) from None

    def sheet_beside(name: str, warnings: list[InputWarning]) -> Json:
        if is_address(name):
            raise InvalidInput("no_addresses")
        sheet = beside(name)
        if sheet not in sheets:
            sheets[sheet] = load_sheet(sheet, warnings)
        return sheets[sheet]

    source = Source(str(file))
    try:
        text = decode_text(read_bytes(file))
        document = parse_document(text)
        source = Source(str(file), text, _labels(document))
        scenario = read_scenario(document, sheet_beside, table_beside)
    except InvalidInput as error:
        raise source.locate(error) from None
    for warning in scenario.warnings:
        source.locate(warning)
    return changed(scenario, source=source)


def _labels(document: object) -> list[str]:
    """Return what a person knows each combatant by: its id, and the file that its sheet is in."""
    tables = document.get("combatant") if isinstance(document, dict) else None
    return [_label(table) for table in tables[: limits.COMBATANTS]] if isinstance(tables, list) else []


def _label(table: object) -> str:
    names = (table.get("id"), table.get("sheet")) if isinstance(table, dict) else ()
    return ", ".join(name[:60] for name in names if isinstance(name, str))
