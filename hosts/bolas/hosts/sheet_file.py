"""Loads one combatant from a file."""

from pathlib import Path

from bolas.encounter.errors import InputWarning
from bolas.encounter.reading import split_table
from bolas.encounter.values import Json
from bolas.hosts.documents import read_document


def load_sheet(path: Path, warnings: list[InputWarning]) -> Json:
    """Return the combatant table that a file holds."""
    return split_table(read_document(path), ())[1]
