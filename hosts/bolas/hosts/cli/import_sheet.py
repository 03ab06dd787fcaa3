"""`bolas import sheet`: turn ytsheet exports into combatants."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING, Annotated

import typer

from bolas.encounter.model.values import Json
from bolas.encounter.text.errors import InputWarning, InvalidInput
from bolas.hosts.cli.import_summary import print_summary
from bolas.hosts.cli.terminal import UNUSABLE, AsJson, Language, terminal
from bolas.hosts.files.sheet_file import import_combatant
from bolas.hosts.files.sheet_sources import SheetSource, find_sheets
from bolas.hosts.files.toml_text import combatant_toml

if TYPE_CHECKING:
    from bolas.rules.sword_world.ytsheet import ImportedSheet

_SHEETS_A_REPORT = 100


def sheet(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE"),
    ],
    as_json: AsJson = False,
    verbose: Annotated[bool, typer.Option("--verbose")] = False,
    timeout: Annotated[float, typer.Option(metavar="SECONDS", min=0.01, max=3600)] = 15,
    lang: Language = None,
) -> None:
    done: list[ImportedSheet] = []
    ids: set[str] = set()
    passed_over: list[InputWarning] = []
    with ExitStack() as opened:
        sources = [source for each in files for source in find_sheets(each, passed_over, opened, timeout)]
        for warning in passed_over:
            terminal.complain(warning)
        for source in _with_progress(sources):
            try:
                imported = import_combatant(source.read(), source.name, ids)
            except InvalidInput as error:
                error.file = error.file or source.name
                terminal.complain(error)
                if as_json:
                    terminal.json({"file": source.name, "error": error.text(terminal.catalogue)})
                continue
            if as_json:
                terminal.json(_as_line(source.name, imported))
            else:
                _print_toml(imported.table)
            ids.add(imported.table["id"])
            done.append(imported)
    if done and not as_json:
        print_summary(done, len(sources) - len(done), in_full=verbose)
    if len(done) < len(sources):
        raise typer.Exit(UNUSABLE)


def _with_progress(sources: Sequence[SheetSource]) -> Iterator[SheetSource]:
    # Whole lines, since a bar would be torn by the blocks and errors that share its screen.
    for number, source in enumerate(sources, 1):
        yield source
        if number % _SHEETS_A_REPORT == 0 and number < len(sources):
            terminal.note(terminal.catalogue.text("import_sheet.progress", done=number, total=len(sources)))


def _as_line(file: str, imported: "ImportedSheet") -> Json:
    return {
        "file": file,
        "combatant": imported.table,
        "warnings": [warning.text(terminal.catalogue) for warning in imported.warnings],
        "abilities": [
            {"name": each.name, "heading": each.heading, "status": each.status} for each in imported.abilities
        ],
    }


def _print_toml(table: Json) -> None:
    # A blank line first, so that the block can be appended to a file that lacks a last line end.
    text = "\n" + combatant_toml(table)
    # Where a terminal cannot write a character, its escape must be one that TOML reads.
    encoding = sys.stdout.encoding or "utf-8"
    print("".join(c if c.encode(encoding, "ignore") else f"\\U{ord(c):08x}" for c in text), end="")
