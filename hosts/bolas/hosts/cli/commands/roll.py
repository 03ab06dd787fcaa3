"""`bolas roll`: evaluate a BCDice command."""

import re
import unicodedata
from typing import Annotated

import typer

from bolas.encounter.text.errors import InvalidInput
from bolas.hosts.cli.terminal import AsJson, Language, terminal

_FACE = re.compile(r"-?[0-9]{1,7}")


def register(app: typer.Typer) -> None:
    app.command()(roll)


def roll(
    command: Annotated[list[str], typer.Argument(metavar="COMMAND")],
    system: Annotated[str, typer.Option("--system", metavar="sw2.0|sw2.5")] = "sw2.5",
    dice: Annotated[str | None, typer.Option("--dice", metavar="3,4")] = None,
    as_json: AsJson = False,
    lang: Language = None,
) -> None:
    from bolas.rules.sword_world import bcdice

    faces = None if dice is None else _read_dice(dice)
    result = bcdice.roll(" ".join(command), system=system, dice=faces, language=terminal.language)
    if as_json:
        terminal.json(result.to_json())
    else:
        for line in result.text.split("\n"):
            terminal.say(line)


def _read_dice(text: str) -> list[int]:
    words = re.findall(r"[^\s,、\[\]]+", unicodedata.normalize("NFKC", text))
    for word in words:
        if not _FACE.fullmatch(word):
            raise InvalidInput("bad_face", value=word[:100]).at("--dice")
    return [int(word) for word in words]
