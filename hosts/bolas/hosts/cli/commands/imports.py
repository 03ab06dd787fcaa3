"""`bolas import`: read the sheets and chat logs that tables already have."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from bolas.encounter.model.values import Json
from bolas.encounter.text.errors import InputWarning, InvalidInput
from bolas.hosts.cli.import_chat import chat
from bolas.hosts.cli.terminal import UNUSABLE, AsJson, Language, terminal
from bolas.hosts.files.sheet_file import import_sheet
from bolas.hosts.files.toml_text import combatant_toml


def register(app: typer.Typer) -> None:
    group = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Read other tools' sheets and chat logs.")
    group.command()(sheet)
    group.command()(chat)
    app.add_typer(group, name="import")


def sheet(
    files: Annotated[list[str], typer.Argument(metavar="FILE", help="ytsheet exports, in JSON.")],
    as_json: AsJson = False,
    lang: Language = None,
) -> None:
    """Print ytsheet characters and monsters as [[combatant]] blocks for a scenario."""
    ids: list[str] = []
    for file in files:
        warnings: list[InputWarning] = []
        try:
            table = import_sheet(Path(file), warnings, taken=ids)
        except InvalidInput as error:
            terminal.complain(error)
            if as_json:
                terminal.json({"file": file, "error": error.text(terminal.catalogue)})
            continue
        if as_json:
            texts = [warning.text(terminal.catalogue) for warning in warnings]
            terminal.json({"file": file, "combatant": table, "warnings": texts})
        else:
            _print_toml(table, warnings)
        ids.append(table["id"])
    if len(ids) < len(files):
        raise typer.Exit(UNUSABLE)


def _print_toml(table: Json, warnings: list[InputWarning]) -> None:
    for warning in warnings:
        terminal.complain(warning)
    # A blank line first, so that the block can be appended to a file that lacks a last line end.
    text = "\n" + combatant_toml(table)
    # Where a terminal cannot write a character, its escape must be one that TOML reads.
    encoding = sys.stdout.encoding or "utf-8"
    print("".join(c if c.encode(encoding, "ignore") else f"\\U{ord(c):08x}" for c in text), end="")
