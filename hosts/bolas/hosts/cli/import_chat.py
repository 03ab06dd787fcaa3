"""`bolas import chat`: check the rolls in a chat log, and make a page that replays it."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

import typer

from bolas.encounter import limits
from bolas.encounter.text.errors import InputWarning, InvalidInput
from bolas.hosts.cli.outputs import check_page, save_pages
from bolas.hosts.cli.terminal import FAILED, AsJson, Force, Language, terminal

if TYPE_CHECKING:
    from bolas.replay.chat.report import ChatReport

_NUMBER_WIDTH = 5
_MOST_NUMBERS_NAMED = 10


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
