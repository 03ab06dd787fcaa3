"""What the command line prints with. Users' text is always text here: never markup, never an escape sequence."""

import io
import json
import locale
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bolas.encounter.text.catalogue import LANGUAGES, Catalogue
from bolas.encounter.text.errors import BolasError, InputWarning
from bolas.encounter.text.printing import printable

if TYPE_CHECKING:
    from bolas.encounter.model.events import Event
    from bolas.replay.story.narration import Narrator

FAILED = 1
UNUSABLE = 2


def locale_language() -> str:
    """Return the language that the environment asks for, if there are texts in it."""
    named = next((os.environ[key] for key in ("LC_ALL", "LC_MESSAGES", "LANG") if os.environ.get(key)), None)
    if named is None and sys.platform == "win32":
        named = locale.getlocale()[0]
    code = (named or "")[:2].lower()
    return code if code in LANGUAGES else "en"


class Terminal:
    """Standard output and error, in the user's language."""

    language = "en"

    def reset(self) -> None:
        self.language = locale_language()
        for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
            # A service or a shell may start a program with one of these closed.
            if getattr(sys, name) is None:
                setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                # A file or a pipe gets UTF-8 whatever the locale, as the scenario that it may be added to has.
                stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")

    @property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.language)

    def say(self, text: str = "", *, bold: bool = False) -> None:
        line = printable(text)
        styled = bold and sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        print(typer.style(line, bold=True) if styled else line)

    def json(self, value: object) -> None:
        """Print one line of JSON, in ASCII so that it reads the same under any locale."""
        print(json.dumps(value))

    def complain(self, error: BolasError, catalogue: Catalogue | None = None) -> None:
        """Print an error, a warning or a failed check on standard error."""
        catalogue = catalogue or self.catalogue
        level = catalogue.text("level.warning" if isinstance(error, InputWarning) else "level.error")
        self.note(f"{level}: {error.text(catalogue)}")

    def note(self, text: str = "") -> None:
        """Print a line on standard error, after whatever has gone to standard output."""
        sys.stdout.flush()
        print(printable(text), file=sys.stderr)

    def narrate(self, narrator: "Narrator", events: Iterable["Event"]) -> None:
        """Print each event that has a sentence, after its number."""
        for event, depth, text in narrator.outline(events):
            self.say(f"{event.seq:>4} {'  ' * depth}{text}", bold=depth < 2)

    def table(self, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
        """Print columns that line up, wide characters included."""
        from rich.cells import cell_len

        cells = [[printable(cell) for cell in row] for row in (header, *rows)]
        widths = [max(cell_len(row[column]) for row in cells) for column in range(len(header))]
        for row in cells:
            padded = (cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
            self.say("  ".join(padded).rstrip(), bold=row is cells[0])

    def statuses(self, narrator: "Narrator", statuses: Mapping[str, Mapping[str, Any]]) -> None:
        """Print a table of the status fields that sum a fight up, then each sheet that the viewer has earned."""
        from bolas.replay.story.views import SHEET

        fields = ("name", "side", *narrator.summary_fields(statuses))
        rows = [[narrator.field(status, field) for field in fields] for status in statuses.values()]
        self.say()
        self.table([narrator.catalogue.word("field", field) for field in fields], rows)
        entries: dict[tuple[str, ...], list[str]] = {}
        for status in (each for each in statuses.values() if SHEET in each):
            entries.setdefault(tuple(narrator.entry(status[SHEET])), []).append(status["name"])
        for lines, names in entries.items():
            self.say()
            self.say(narrator.catalogue.text("list.separator").join(names), bold=True)
            for line in lines:
                self.say(f"  {line}")


terminal = Terminal()


def _choose_language(language: str | None) -> str | None:
    if language is not None:
        if language.lower() not in LANGUAGES:
            raise typer.BadParameter(f"choose from {', '.join(LANGUAGES)}")
        terminal.language = language.lower()
    return language


Language = Annotated[
    str | None,
    typer.Option("--lang", metavar="en|ja", callback=_choose_language),
]
AsJson = Annotated[bool, typer.Option("--json")]
At = Annotated[int | None, typer.Option("--at", metavar="SEQ")]
Viewer = Annotated[str, typer.Option("--as", metavar="VIEWER")]
Force = Annotated[bool, typer.Option("--force")]
