"""Tells a room's commands and rolls from its talk, by their looks alone, before any fight is opened.

Clients do the same with `command_pattern`, which must mean the same in JavaScript, Java and Python, with or without
Unicode case folding. So it has no class such as `\\s` or `\\d`, and no `$`, and it spells out both cases of a
full-width letter.
"""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from enum import Enum, auto
from functools import cache
from string import digits

from bolas.encounter.model.values import frozen
from bolas.encounter.play.ruleset import find_ruleset, ruleset_ids
from bolas.encounter.text.catalogue import Catalogue
from bolas.encounter.text.errors import InvalidInput
from bolas.encounter.text.names import half_width
from bolas.hosts.chat_commands.prompt_answers import rolls_in, yes_or_no
from bolas.hosts.chat_commands.spellings import verbs
from bolas.rules.sword_world.bcdice import Roll, roll


class Kind(Enum):
    TALK = auto()
    ROLL = auto()
    COMMAND = auto()
    BARE_ANSWER = auto()
    """A number, a yes or no, or a pasted result. It is talk unless it plays something."""


@frozen
class Line:
    """A line's `text` and `kind`. A roll is `rolled` at once, or holds the reason why it cannot be."""

    text: str
    kind: Kind
    rolled: Roll | None = None


def read_line(text: str, language: str) -> Line:
    text = text.strip()
    # Not every client folds the width.
    folded = half_width(text)
    if verb_start(every_verb()).match(folded):
        return Line(text, Kind.COMMAND)
    with suppress(InvalidInput):
        if yes_or_no(text) is not None or rolls_in(text) is not None:
            return Line(text, Kind.BARE_ANSWER)
    if roll_start().match(folded):
        try:
            return Line(text, Kind.ROLL, roll(folded, language=language))
        except InvalidInput as error:
            return Line(text, Kind.ROLL, Roll(text=error.cause(Catalogue(language))))
    return Line(text, Kind.TALK)


_SPACE = r" \t\r\n　"
_TO_WIDE = 0xFEE0
_HALF_WIDTH_KANA = {unicodedata.normalize("NFKD", chr(code)): chr(code) for code in range(0xFF66, 0xFFA0)}


@cache
def every_verb() -> tuple[str, ...]:
    return tuple(verb for game in ruleset_ids() for verb in verbs(find_ruleset(game)))


def command_pattern(verbs: Iterable[str]) -> str:
    """Return the pattern of a line that is a roll, or begins with one of these verbs."""
    return f"^[{_SPACE}]*(?:{_verbs(verbs)}|{_roll()})"


@cache
def roll_start() -> re.Pattern[str]:
    """Return the pattern of a line that is meant as a roll, whether or not it can be rolled."""
    return re.compile(_roll(), re.IGNORECASE)


@cache
def verb_start(verbs: tuple[str, ...]) -> re.Pattern[str]:
    """Return the pattern of a line that begins with one of these verbs."""
    return re.compile(_verbs(verbs), re.IGNORECASE)


def _verbs(verbs: Iterable[str]) -> str:
    return f"{_any_word(*sorted(verbs))}(?![^{_SPACE}:：@＠])"


def _roll() -> str:
    digit, secret = _one_of(digits), f"{_one_of('s')}?"
    sign = f"[{_inside('+-*/()')}−]"
    arithmetic = f"[{_inside(digits + '+-*/()')}−]"
    starts = (
        # Sums such as 2D+3, (1+1)D6 and D6, and the dice that Bolas can only refuse, such as 3B6.
        f"{arithmetic}*{_one_of(digits + ')')}{_one_of('d')}(?![a-zａ-ｚＡ-Ｚ])",
        f"{arithmetic}*{_one_of('dbru')}{digit}",
        f"{_any_word('h', 'oh', 'db')}?{_one_of('k')}{_one_of(digits + '(')}",
        f"{_one_of('c')}(?:{_one_of('(')}{sign}*{digit}|{digit}+{sign})",
        f"{_word('choice')}{_one_of('[(')}",
    )
    repeat = f"(?:{secret}{_any_word('x', 'rep', 'repeat')}{digit}+[{_SPACE}]+)?"
    return f"{repeat}{secret}(?:(?:{'|'.join(starts)})[!-~！-～−]*|{_any_word('ft', 'tt')})(?![^{_SPACE}])"


def _any_word(*words: str) -> str:
    return f"(?:{'|'.join(dict.fromkeys(map(_word, words)))})"


def _word(word: str) -> str:
    return "".join(map(_letter, word))


def _letter(letter: str) -> str:
    if letter in "-_ ":
        return f"[{_inside('-_')} 　]?"
    if letter.isascii():
        return _one_of(letter)
    parts = unicodedata.normalize("NFD", letter)
    if all(part in _HALF_WIDTH_KANA for part in parts):
        return f"(?:{letter}|{''.join(_HALF_WIDTH_KANA[part] for part in parts)})"
    return letter


def _one_of(characters: str) -> str:
    return f"[{_inside(characters)}]"


def _inside(characters: str) -> str:
    """Return the inside of a class that takes these ASCII characters in either width."""
    narrow = "".join(each if each.isalnum() or each == "_" else f"\\{each}" for each in characters)
    wide = dict.fromkeys(chr(ord(each) + _TO_WIDE) for each in characters.lower() + characters.upper())
    return (narrow + "".join(wide)).replace(digits, "0-9").replace("０１２３４５６７８９", "０-９")
