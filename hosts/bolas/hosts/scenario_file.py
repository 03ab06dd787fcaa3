"""Loads a scenario from a file, with the sheets that it names."""

import os
from pathlib import Path

from bolas.encounter.errors import InputWarning, InvalidInput
from bolas.encounter.values import Json, changed
from bolas.hosts.documents import read_document
from bolas.hosts.scenario import Scenario, read_scenario


def load_scenario(path: str | os.PathLike[str]) -> Scenario:
    """Read a TOML or JSON scenario. A `sheet = "file"` is found beside it. Raises `InvalidInput`."""
    file = Path(path)

    def sheet_beside(name: str, warnings: list[InputWarning]) -> Json:
        from bolas.hosts.sheet_file import load_sheet

        return load_sheet(file.parent / name, warnings)

    try:
        scenario = read_scenario(read_document(file), sheet_beside)
    except InvalidInput as error:
        raise error.in_file(file) from None
    for warning in scenario.warnings:
        warning.in_file(file)
    return changed(scenario, file=str(file))
