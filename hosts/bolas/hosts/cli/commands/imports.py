"""`bolas import`: read the sheets and chat logs that tables already have."""

import io
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

import typer

from bolas.encounter import limits
from bolas.encounter.model.values import Json
from bolas.encounter.text.errors import InputWarning, InvalidInput
from bolas.hosts.cli.import_summary import print_summary
from bolas.hosts.cli.outputs import check_page, save_pages
from bolas.hosts.cli.terminal import FAILED, UNUSABLE, AsJson, Force, Language, terminal
from bolas.hosts.files.sheet_file import import_combatant
from bolas.hosts.files.sheet_sources import SheetSource, find_sheets
from bolas.hosts.files.toml_text import combatant_toml, toml_block, toml_key

if TYPE_CHECKING:
    from bolas.replay.chat.report import ChatReport
    from bolas.rules.sword_world.ytsheet import ImportedSheet

_SHEETS_A_REPORT = 100
_NUMBER_WIDTH = 5
_MOST_NUMBERS_NAMED = 10


def register(app: typer.Typer) -> None:
    group = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
    group.command()(sheet)
    group.command()(chat)
    app.add_typer(group, name="import")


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
    from bolas.rules.sword_world.ytsheet.together import put_together

    read: dict[int, ImportedSheet] = {}
    failures: dict[int, InvalidInput] = {}
    ids: set[str] = set()
    passed_over: list[InputWarning] = []
    with ExitStack() as opened:
        sources = [source for each in files for source in find_sheets(each, passed_over, opened, timeout)]
        for warning in passed_over:
            terminal.complain(warning)
        for at, source in enumerate(_with_progress(sources)):
            try:
                read[at] = imported = import_combatant(source.read(), source.name, ids)
                _claim_names(imported, ids)
            except InvalidInput as error:
                read.pop(at, None)
                error.file = error.file or source.name
                failures[at] = error
                terminal.complain(error)
    done = {at: each for at, each in zip(read, put_together(list(read.values())), strict=True) if each}
    for at, source in enumerate(sources):
        if as_json and at in failures:
            terminal.json({"file": source.name, "error": failures[at].text(terminal.catalogue)})
        elif as_json and at in done:
            terminal.json(_as_line(source.name, done[at]))
        elif at in done:
            _print_toml(done[at])
    if done and not as_json:
        print_summary(list(done.values()), len(read), len(failures), in_full=verbose)
    if failures:
        raise typer.Exit(UNUSABLE)


def _claim_names(imported: "ImportedSheet", taken: set[str]) -> None:
    """Note a combatant's id, or a library's names. A second block of one name would spoil the whole scenario."""
    if not imported.is_library:
        taken.add(imported.table["id"])
        return
    headers = {_header(name): name for name in imported.table}
    for header in headers.keys() & taken:
        raise InvalidInput("arts_repeated", name=headers[header])
    taken.update(headers)


def _header(name: str) -> str:
    return f"[library.{toml_key(name)}]"


def _with_progress(sources: Sequence[SheetSource]) -> Iterator[SheetSource]:
    # Whole lines, since a bar would be torn by the blocks and errors that share its screen.
    for number, source in enumerate(sources, 1):
        yield source
        if number % _SHEETS_A_REPORT == 0 and number < len(sources):
            terminal.note(terminal.catalogue.text("import_sheet.progress", done=number, total=len(sources)))


def _as_line(file: str, imported: "ImportedSheet") -> Json:
    return {
        "file": file,
        "library" if imported.is_library else "combatant": imported.table,
        "warnings": [warning.text(terminal.catalogue) for warning in imported.warnings],
        "abilities": [
            {"name": each.name, "heading": each.heading, "status": each.status} for each in imported.abilities
        ],
    }


def _print_toml(imported: "ImportedSheet") -> None:
    # A blank line first, so that the block can be appended to a file that lacks a last line end.
    table = imported.table
    blocks = (
        [toml_block(_header(name), table[name]) for name in table] if imported.is_library else [combatant_toml(table)]
    )
    text = "".join("\n" + each for each in blocks)
    # Where a terminal cannot write a character, its escape must be one that TOML reads.
    encoding = sys.stdout.encoding or "utf-8"
    print("".join(c if c.encode(encoding, "ignore") else f"\\U{ord(c):08x}" for c in text), end="")


def chat(
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    as_json: AsJson = False,
    lang: Language = None,
    page: Annotated[Path | None, typer.Option("--html", metavar="PAGE")] = None,
    secrets: Annotated[bool, typer.Option("--secrets")] = False,
    tabs: Annotated[list[str] | None, typer.Option("--tab", metavar="NAME")] = None,
    force: Force = False,
) -> None:
    from bolas.replay.chat import check_chat

    if page is not None:
        report = _write_page(file, page, tabs or None, secrets=secrets, force=force)
    elif secrets or tabs or force:
        raise InvalidInput("chat_needs_page", option="--secrets" if secrets else "--tab" if tabs else "--force")
    else:
        with _opened(file) as log:
            report = check_chat(log)
    if as_json:
        terminal.json(report.to_json())
    else:
        _print(report, every_roll=page is None)
    _tell_what_was_missed(report, file)
    if report.count("wrong"):
        raise typer.Exit(FAILED)


@contextmanager
def _opened(file: Path) -> Iterator[IO[bytes]]:
    try:
        with nullcontext(sys.stdin.buffer) if str(file) == "-" else file.open("rb") as log:
            yield log if log.seekable() else io.BytesIO(log.read(limits.CHAT_BYTES + 1))
    except OSError as error:
        raise InvalidInput("unreadable", cause=error.strerror or str(error)).in_file(file) from None
    except InvalidInput as error:
        raise error.in_file(file) from None


def _write_page(file: Path, path: Path, tabs: list[str] | None, *, secrets: bool, force: bool) -> "ChatReport":
    from bolas.replay.chat import chat_page

    check_page(path, force=force, source=file)
    with _opened(file) as log:
        name = file.stem.removeprefix("-")
        page = chat_page(log, language=terminal.language, name=name, secrets=secrets, tabs=tabs)
    save_pages({path: page.html}, force=force, source=file, private=secrets)
    say = terminal.catalogue.text
    if left_out := [say("chat.tab_left_out", tab=tab, count=count) for tab, count in page.tabs_left_out.items()]:
        terminal.note(say("chat.tabs_left_out", tabs=say("list.separator").join(left_out)))
    if count := page.left_out - sum(page.tabs_left_out.values()):
        terminal.note(say("chat.left_out", count=count))
    return page.report


def _tell_what_was_missed(report: "ChatReport", file: Path) -> None:
    if report.unread:
        details = {"count": len(report.unread), "messages": report.unread[:_MOST_NUMBERS_NAMED]}
        if not report.rolls:
            raise InvalidInput("chat_no_roll_read", **details).in_file(file)
        terminal.complain(InputWarning("chat_unread", **details).in_file(file))
    elif report.mentions_dice and not report.rolls:
        terminal.complain(InputWarning("chat_no_result").in_file(file))


def _print(report: "ChatReport", *, every_roll: bool) -> None:
    from rich.cells import cell_len, set_cell_size

    catalogue = terminal.catalogue
    verdicts = {verdict: catalogue.word("chat_verdict", verdict) for verdict in ("ok", "wrong", "unchecked")}
    width = max(map(cell_len, verdicts.values()))
    column = {verdict: set_cell_size(word, width) for verdict, word in verdicts.items()}
    after_speaker = catalogue.text("chat.after_speaker")
    indent = " " * (_NUMBER_WIDTH + width + 2)
    for roll in (roll for roll in report.rolls if every_roll or roll.verdict == "wrong"):
        said = roll.speaker + after_speaker + roll.text if roll.speaker else roll.text
        line = f"{roll.message:>{_NUMBER_WIDTH}} {column[roll.verdict]} {said}"
        terminal.say(line, bold=roll.verdict == "wrong")
        if roll.verdict == "wrong":
            code = "chat.expected" if roll.expected else "chat.impossible"
            terminal.say(indent + catalogue.text(code, expected=roll.expected))
        if roll.evasion_fumble:
            terminal.say(indent + catalogue.text("chat.evasion_fumble"))
    summary = catalogue.text(
        "chat.summary",
        messages=report.messages,
        rolls=len(report.rolls),
        ok=report.count("ok"),
        wrong=report.count("wrong"),
        unchecked=report.count("unchecked"),
        fumbles=sum(roll.evasion_fumble for roll in report.rolls),
    )
    terminal.say(summary, bold=True)
