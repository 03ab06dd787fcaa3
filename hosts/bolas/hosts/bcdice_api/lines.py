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

from bolas.encounter.play.ruleset import find_ruleset, ruleset_ids
from bolas.encounter.text.catalogue import Catalogue
from bolas.encounter.text.errors import InvalidInput
from bolas.encounter.text.names import half_width
from bolas.hosts.chat_commands.prompt_answers import rolls_in, yes_or_no
from bolas.hosts.chat_commands.spellings import verbs
from bolas.rules.sword_world.bcdice import Roll, roll

# A palette for ytchat puts the label first, as in "ダメージ k20[10]+5", and ytchat rolls that itself.
_LABELLED_ROLL = re.compile(r"\S+\s+(?:[0-9]+d6?[+-]|k[0-9]+[\[+])", re.IGNORECASE)
_AGAIN = re.compile(r"(?<=[\s:])again=([1-9][0-9]{0,8})\Z", re.IGNORECASE)


class Kind(Enum):
    TALK = auto()
    ROLL = auto()
    COMMAND = auto()
    MAYBE_COMMAND = auto()
    """A number, a yes or no, a pasted result, or a verb with a roll after it. It is talk unless it plays something."""


def split_again(text: str) -> tuple[str, int | None]:
    """Return a line without its closing `again=3`, and that number: which of the room's plays it is meant to be."""
    again = _AGAIN.search(half_width(text))
    return (text[: -len(again[0])].rstrip(" 　:："), int(again[1])) if again else (text, None)


def kind_of(text: str) -> Kind:
    # Not every client folds the width.
    folded = half_width(text)
    if verb_start(every_verb()).match(folded):
        # "attack the ogre?" asks the table, and must play nothing.
        if folded.endswith("?"):
            return Kind.TALK
        return Kind.MAYBE_COMMAND if _LABELLED_ROLL.match(folded) else Kind.COMMAND
    with suppress(InvalidInput):
        if not folded.endswith("?") and (yes_or_no(text) is not None or rolls_in(text) is not None):
            return Kind.MAYBE_COMMAND
    return Kind.ROLL if roll_start().match(folded) else Kind.TALK


def rolled(text: str, language: str, edition: str | None) -> Roll | None:
    """Return a roll's result, or the reason why it has none.

    A room that asks for an `edition` gets nothing for what BCDice does not know, since ytchat then rolls it itself.
    """
    try:
        return roll(half_width(text), system=edition or "sw2.5", language=language)
    except InvalidInput as error:
        return None if edition and error.code == "bcdice_unknown" else Roll(text=error.cause(Catalogue(language)))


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
        f"{_any_word('dru', 'bib')}{_one_of('[')}",
    )
    alone = f"{_any_word('ft', 'tt', 'abt', 'aabt')}|{_word('gr')}{digit}*"
    choice = f"{_word('choice')}{digit}*[{_inside('[(')} 　]"
    repeat = f"(?:{secret}{_any_word('x', 'rep', 'repeat')}{digit}+[{_SPACE}]+)?"
    return f"{repeat}{secret}(?:{choice}|(?:(?:{'|'.join(starts)})[!-~！-～−]*|{alone})(?![^{_SPACE}]))"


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
