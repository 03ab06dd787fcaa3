"""`bolas import chat`: check the rolls in a chat log."""

import io
import sys
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

import typer

from bolas.encounter import limits
from bolas.encounter.text.errors import InvalidInput
from bolas.hosts.cli.terminal import FAILED, AsJson, Language, terminal

if TYPE_CHECKING:
    from bolas.replay.chat import ChatReport

_NUMBER_WIDTH = 5


def chat(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A CCFOLIA log (HTML, JSON or ZIP) or pasted text; - reads stdin.")
    ],
    as_json: AsJson = False,
    lang: Language = None,
) -> None:
    """Recompute the Sword World rolls in a chat log, and flag the wrong ones."""
    try:
        if str(file) == "-":
            report = _check(sys.stdin.buffer)
        else:
            with file.open("rb") as log:
                report = _check(log)
    except OSError as error:
        raise InvalidInput("unreadable", cause=error.strerror or str(error)).in_file(file) from None
    except InvalidInput as error:
        raise error.in_file(file) from None
    if as_json:
        terminal.json(report.to_json())
    else:
        _print(report)
    if report.count("wrong"):
        raise typer.Exit(FAILED)


def _check(log: IO[bytes]) -> "ChatReport":
    from bolas.replay.chat import check_chat

    return check_chat(log if log.seekable() else io.BytesIO(log.read(limits.CHAT_BYTES + 1)))


def _print(report: "ChatReport") -> None:
    from rich.cells import cell_len, set_cell_size

    catalogue = terminal.catalogue
    verdicts = {verdict: catalogue.word("chat_verdict", verdict) for verdict in ("ok", "wrong", "unchecked")}
    width = max(map(cell_len, verdicts.values()))
    indent = " " * (_NUMBER_WIDTH + width + 2)
    for roll in report.rolls:
        number, verdict = f"{roll.message:>{_NUMBER_WIDTH}}", set_cell_size(verdicts[roll.verdict], width)
        line = catalogue.text("chat.roll", message=number, verdict=verdict, speaker=roll.speaker, text=roll.text)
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
