"""Finds result lines in pasted text and reads their dice."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from bolas.encounter import limits
from bolas.encounter.model.values import frozen
from bolas.encounter.text.errors import InvalidInput
from bolas.rules.sword_world.bcdice.rolls import TABLES

Kind = Literal["power", "sum", "table", "other"]

# Older bots write an arrow, and a tool that folds widths leaves ">", which has spaces round it unlike a comparison.
_ANY_SEPARATOR = re.compile(r"(\s?[＞→]\s?|\s>\s)")
_REPEAT_MARK = re.compile(r"(?<!\S)#[0-9]{1,3}(?!\S)")
_LONGEST_OPENING = 1_200
_TITLES = "|".join(title for table in TABLES.values() for title in table.titles)
# Markdown's marks may stand before a result.
_AT_WORD_START = r"(?<![!-)+-9;-^a-{}~])"
_SIX_SIDED_SUM = r"\((?=[^\sD]*+(?<=[0-9])D6)(?:D6(?![0-9])|[0-9+*/()URF@<>=?-])++(?<=\))"
_OTHER_DICE = r"\((?=[^\[\s]{0,40}?(?:[0-9][A-Za-z]{1,3}[0-9@<>=)+\[-]|[A-Za-z][\[@<>]))[!-~]++(?<=\))(?: \S{1,40})?"
_ANYTHING = re.compile(".")
# How a result opens, and how its next step starts. The first that fits names its kind.
_OPENINGS: tuple[tuple[Kind, re.Pattern[str], re.Pattern[str]], ...] = (
    ("power", re.compile(r"KeyNo\.[0-9][!-~]{0,200}$"), re.compile(r"2D:\[")),
    ("table", re.compile(rf"(?:{_TITLES})\([0-9]{{1,3}}\)$"), _ANYTHING),
    ("sum", re.compile(rf"{_AT_WORD_START}{_SIX_SIDED_SUM}$"), re.compile(r"[0-9(-]")),
    ("other", re.compile(rf"{_AT_WORD_START}{_OTHER_DICE}$"), _ANYTHING),
    ("other", re.compile(r"(?<!\S)[^\s(]{0,40}[表표]\([0-9,]{1,9}\)$"), _ANYTHING),
)
_BRACKETED = re.compile(r"\[([0-9]{1,7}(?:[, ]{1,2}[0-9]{1,7})*+)\]")
_ONE_DIE = re.compile(r"\(1D[0-9]+(?:[<>=][^)]*)?\)")
_NARROW_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")
_NUMBER = re.compile(r"[0-9]{1,7}")


@frozen
class Result:
    """One result in a text: what stands `before` it on its line, its `text` as written, and its `steps`."""

    kind: Kind
    before: str
    text: str
    steps: tuple[str, ...]

    @cached_property
    def rolls(self) -> list[tuple[int, ...]]:
        """Return the faces that the line shows, a tuple for each roll."""
        opening, working = self.steps[:2]
        if not opening.startswith(("(", "KeyNo.")):
            return [_numbers(opening.rpartition("(")[2])] if self.kind == "table" else []
        groups = _BRACKETED.findall(working)
        if self.kind == "power":
            groups = [pair for group in groups for pair in group.replace(", ", ",").split()]
        if not groups and _ONE_DIE.match(opening) and (face := _NUMBER.match(working)):
            groups = [face[0]]
        return [_numbers(group) for group in groups]


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, _NUMBER.findall(text)))


def find_results(text: str) -> Iterator[Result]:
    """Yield the results in a text, in order: one a line, or one for each `#n` of a repeat."""
    if _ANY_SEPARATOR.search(text):
        for line in text.splitlines():
            yield from filter(None, map(_last_result, _repeats(line)))


def _repeats(line: str) -> Iterator[str]:
    """Cut a line at each repeat's number that follows a result, as when a repeat is pasted without its line ends."""
    start = previous = 0
    for mark in _REPEAT_MARK.finditer(line):
        if _ANY_SEPARATOR.search(line, previous, mark.start()):
            yield line[start : mark.start()]
            start = mark.start()
        previous = mark.end()
    yield line[start:]


def _last_result(line: str) -> Result | None:
    """Look from the right, since the comment before a result may hold anything."""
    pieces = _ANY_SEPARATOR.split(line.strip())
    for index in range(len(pieces) - 3, -1, -2):
        piece = pieces[index].rstrip()
        if not piece.endswith(")") and "KeyNo." not in piece and ") " not in piece:
            continue
        for kind, opens, goes_on in _OPENINGS:
            opening = opens.search(piece, max(0, len(piece) - _LONGEST_OPENING))
            if opening and goes_on.match(pieces[index + 2].lstrip()):
                before = "".join(pieces[:index]) + piece[: opening.start()]
                steps = (
                    opening[0],
                    *(" ".join(step.split()).translate(_NARROW_DIGITS) for step in pieces[index + 2 :: 2]),
                )
                return Result(kind, before, line.strip()[len(before) :], steps)
    return None


def faces_in_result(line: str) -> list[tuple[int, ...]]:
    """Return the raw faces in a pasted BCDice result, a tuple for each roll.

    It reads `2D6` and other sums of six-sided dice, `K` with its chain of criticals, `FT` and `TT`, after any
    speaker, command or system name. A text with no such result is `InvalidInput`.
    """
    if len(line) > limits.LINE_BYTES:
        raise InvalidInput("limit_text", limit=f"{limits.LINE_BYTES:,}")
    results = list(find_results(line)) or find_results(unicodedata.normalize("NFKC", line))
    rolls = [faces for result in results if result.kind != "other" for faces in result.rolls]
    if not rolls:
        raise InvalidInput("bcdice_no_result")
    for face in (face for faces in rolls for face in faces):
        if not 1 <= face <= 6:
            raise InvalidInput("bad_face", value=face)
    return rolls
