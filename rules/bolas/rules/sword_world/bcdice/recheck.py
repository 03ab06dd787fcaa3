"""Works a result line out again from its echoed command and its dice."""

import re
from functools import lru_cache
from typing import Literal

from bolas.encounter.authoring import InvalidInput, frozen
from bolas.rules.sword_world.bcdice.arithmetic import NotACommand
from bolas.rules.sword_world.bcdice.checks import DiceSum, TranscendentCheck, read_check
from bolas.rules.sword_world.bcdice.power_grammar import read_echo
from bolas.rules.sword_world.bcdice.power_roll import PowerRoll
from bolas.rules.sword_world.bcdice.results import Result
from bolas.rules.sword_world.bcdice.rolls import AUTOMATIC_FAILURE, AUTOMATIC_SUCCESS, OUTCOMES, SEPARATOR, Cup
from bolas.rules.sword_world.bcdice.tables import TABLES

_IMPOSSIBLE_DICE = ("bad_face", "bcdice_too_few_dice", "unused_dice")
_REMARK_AFTER = re.compile(r"(?: (?![0-9]+,[0-9])|(?<=[0-9功敗])(?:[。、！？!?\"'`」』点]|\.$)).*")
_FIGURES = re.compile(r"[0-9+*/()\[\],.URF-]+(?:回転)?")
# A table rolls the same few commands all evening, and reading one costs more than rolling it.
_read_check = lru_cache(maxsize=256)(read_check)
_read_echo = lru_cache(maxsize=256)(read_echo)


@frozen
class Recheck:
    """What a line comes to, and the line `expected` where it differs and its dice allow one.

    A `doubtful` line is wrong for Sword World, but another game's bot could have written it.
    """

    verdict: Literal["ok", "wrong", "doubtful", "unchecked"]
    expected: str = ""


def recheck(result: Result) -> Recheck:
    """Compare a result with what Sword World gives for the same command and dice."""
    if result.kind == "table":
        return _recheck_row(result)
    if result.kind == "other" or not result.rolls:
        return Recheck("unchecked")
    # Pasted lines often have a remark or punctuation after the last step.
    steps = [_REMARK_AFTER.sub("", step.replace(", ", ",")) for step in result.steps]
    try:
        command, faces = _command_and_faces(result, steps)
        cup = Cup(faces)
        line = command.roll(cup).text
        cup.check_empty()
    except (NotACommand, InvalidInput) as error:
        impossible = isinstance(error, InvalidInput) and error.code in _IMPOSSIBLE_DICE
        return Recheck("wrong" if impossible and not _has_foreign_words(result, steps) else "unchecked")
    return _compare(result, command, steps, line)


def _command_and_faces(result: Result, steps: list[str]) -> tuple[PowerRoll | DiceSum | TranscendentCheck, list[int]]:
    if result.kind == "sum":
        return _read_check(steps[0][1:-1]), [face for faces in result.rolls for face in faces]
    command = _read_echo(steps[0], steps[2] if len(steps) > 2 else "")
    return command, [face for earlier, pair in enumerate(result.rolls) for face in pair[: command.dice_rolled(earlier)]]


def _has_foreign_words(result: Result, steps: list[str]) -> bool:
    return result.kind == "sum" and any(map(_is_remark, steps[1:]))


def _compare(result: Result, command: object, steps: list[str], line: str) -> Recheck:
    shown, expected = steps[1:], line.split(SEPARATOR)[1:]
    if expected and len(shown) > 1 and shown[0] == f"{expected[0]}[{expected[0]}]":
        del shown[0]  # Some versions spell out even a single die.
    while result.kind == "power" and len(shown) > len(expected) > 0 and _is_remark(shown[-1]):
        del shown[-1]
    if shown == expected:
        return Recheck("ok")
    if shown == expected[: len(shown)] or _has_foreign_words(result, steps):
        return Recheck("unchecked")
    if isinstance(command, DiceSum):
        if command.target and shown[:-1] == expected[:-1] and expected[-1] in (AUTOMATIC_SUCCESS, AUTOMATIC_FAILURE):
            # A bot that knows nothing of doubles goes by the total alone.
            if shown[-1] == command.target.outcome(int(expected[-2])):
                return Recheck("unchecked") if expected[-1].endswith(shown[-1]) else Recheck("doubtful", line)
        elif "/" in steps[0] or shown[:-1] == expected:
            return Recheck("doubtful", line)
    return Recheck("wrong", line)


def _is_remark(step: str) -> bool:
    return step not in OUTCOMES and not _FIGURES.fullmatch(step)


def _recheck_row(result: Result) -> Recheck:
    table = next(table for table in TABLES.values() if result.steps[0].startswith(table.title))
    face = result.rolls[0][0]
    row = table.row_told_by(result.steps[1])
    if not 1 <= face <= len(table.terms):
        return Recheck("wrong")
    if row is None:
        return Recheck("unchecked")
    return Recheck("ok") if row == face else Recheck("wrong", result.steps[0] + SEPARATOR + table.row_text(face, "ja"))
