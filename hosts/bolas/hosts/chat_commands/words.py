"""Cuts a line into words, and says how well some words spell a name."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache

from bolas.encounter.model.values import frozen
from bolas.encounter.text.errors import InvalidInput
from bolas.encounter.text.names import half_width

MOST_WORDS = 120

# A name may hold any of the separators, and is then found as several words in a row.
_WORD = re.compile(
    r"""(?:(?P<key>[\w.．]+)[=＝](?=[^\s=＝])|(?P<at>[@＠])\s?)?
    (?:["“”＂](?P<quoted>[^"“”＂]*)(?P<closed>["“”＂])?
      |(?P<plain>(?(key)(?:(?![:：](?:[@＠]|[\w.]+=))\S)+|(?:[^\s:：,，、()（）@＠]+|[@＠]))))""",
    re.VERBOSE,
)
_BRACKETS = "《》〈〉【】「」『』［］"
_SILENT = re.compile(rf"""[\s_\-‐:=,、.。/・'’"“”()\[\]!?\u200b-\u200d\ufeff{_BRACKETS}]+""")
_PIECE = re.compile(r"[a-z]+|[0-9]+|[^\sa-z0-9_\-:/・=()“”]+")
_TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_TO_TYPABLE = str.maketrans("=＝", "・・", '"“”＂')
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")


@frozen
class Word:
    """One word as it was typed, and where it starts. It may follow a `key=` or an `@`."""

    text: str
    start: int
    key: str | None = None
    is_actor: bool = False
    is_quoted: bool = False


class Fit(IntEnum):
    """How well words spell a name, from the best."""

    EXACT = 0
    WORD = 1
    PART = 2
    FAINT = 3


def narrow(text: str) -> str:
    """Return text as if it had been typed without an input method."""
    return unicodedata.normalize("NFKC", text).strip()


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Reduce text to what is compared: no case, width, spacing or punctuation, and kana of one kind."""
    lower = narrow(text).casefold().translate(_TO_KATAKANA)
    return _SILENT.sub("", lower) or lower


def typable(name: str) -> str:
    """Return a name without the marks that a line would take for quotes or a key."""
    return name.translate(_TO_TYPABLE)


def unbracketed(name: str) -> str:
    """Return a name without the brackets that a sentence puts round it."""
    return name[1:-1] if len(name) > 2 and name[0] in _BRACKETS and name[-1] in _BRACKETS else name


def words_in(line: str) -> list[Word]:
    """Return a line's words, which spaces, colons and commas part alike."""
    words = []
    for found in _WORD.finditer(line):
        if found["quoted"] is not None and not found["closed"]:
            raise InvalidInput("play_open_quote")
        key = found["key"] and narrow(found["key"]).lower()
        text = found["plain"] or found["quoted"]
        words.append(Word(text, found.start(), key, bool(found["at"]), found["plain"] is None))
    if len(words) > MOST_WORDS:
        raise InvalidInput("say_too_long", limit=MOST_WORDS)
    return words


def joined(words: Iterable[Word]) -> str:
    return " ".join(word.text for word in words)


def is_one_phrase(words: Sequence[Word]) -> bool:
    """Tell whether words in a row could be one name. Quotes close a name, and an `@` or a key begins another."""
    stops = (word.is_quoted or word.key for word in words)
    return len(words) == 1 or not (any(stops) or any(word.is_actor for word in words[1:]))


def number_in(text: str) -> int | None:
    """Return the whole number that a text is, if it is one."""
    digits = half_width(text).strip()
    return int(digits) if _NUMBER.fullmatch(digits) else None


def fit(typed: str, spellings: Iterable[str]) -> Fit | None:
    """Return how well some words spell the best of a thing's names, or None if they spell none."""
    part = plain(typed)
    fits = [_fit(part, name) for name in spellings if part and part in plain(name)]
    return min((each for each in fits if each is not None), default=None)


def _fit(part: str, name: str) -> Fit | None:
    whole = plain(name)
    if part == whole:
        return Fit.EXACT
    if part.isdecimal():
        # A bare number is an amount or a pick, and never a part of "Goblin 2".
        return None
    pieces = [plain(piece) for piece in _PIECE.findall(narrow(name).casefold().replace("'", "").replace("’", ""))]
    if part in pieces:
        return Fit.WORD
    if not part.isascii():
        return Fit.PART
    begins_a_piece = any("".join(pieces[index:]).startswith(part) for index in range(len(pieces)))
    if begins_a_piece and len(part) > 1:
        return Fit.PART
    return Fit.FAINT if begins_a_piece or len(part) > 2 else None
