"""Finds the rolls in a message's text, whichever roller wrote them, and tells what merely looks like one."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from bolas.replay.chat.ytchat_rolls import YtchatResult, ytchat_result
from bolas.rules.sword_world.bcdice.results import Result, find_results

Found = Result | YtchatResult

_ARROW = r"(?:[→＞⇒➔]|[=-](?:>|&gt;)|\\u(?:2192|ff1e|FF1E))"
_DICE = r"(?<![A-Za-z0-9])(?:[0-9]{1,3}[dD][0-9]{0,3}|(?:[dDkK]|威力)[0-9]{1,3})(?![A-Za-z0-9])"
_FACES = r"[\[({] ?[*_]{0,2}[0-9]{1,3}[*_]{0,2}(?:, ?|\] ?\+? ?\[| \+ )[*_]{0,2}[0-9]"
_LOOKS_ROLLED = re.compile(
    r"KeyNo\.?[0-9]|2D: ?\[|\[[0-9]\+[0-9]=[0-9]"
    # Dice, then an arrow and a number or a list of faces.
    rf"|{_DICE}[^\n]{{0,60}}?(?:{_ARROW}[ *`]{{0,4}}[\[(]?[0-9]|{_FACES})"
)
_COMMAND = re.compile(
    r"\s?(?:[/!.]\w{0,6} )?(?:S?(?:X|REP|REPEAT)[0-9]+\s)?S?"
    r"(?P<word>[0-9]+D(?![A-Z])\S*|(?:H|OH|DB)?K[0-9]\S*|威力[0-9]\S*|[FT]T\b)"
)
_ANY_DICE = re.compile(
    r"(?<![A-Za-z0-9#%+/_.-])(?:[0-9]{1,2}[dD](?:6|(?=[+>]))|[kK][0-9]{1,3}(?=[+@\[]))(?![A-Za-z0-9])"
)


def rolls_in(text: str) -> Iterator[Found]:
    """Yield the results in a text, in order."""
    for line in text.splitlines():
        yield from rolls_in_line(line)


# A reader of plain text asks about a line just before the report does.
@lru_cache(maxsize=8)
def rolls_in_line(line: str) -> tuple[Found, ...]:
    if results := tuple(find_results(line)):
        return results
    result = ytchat_result(line) if "→" in line else None
    return (result,) if result else ()


def looks_rolled(text: str) -> bool:
    """Tell whether a text looks as if it holds a result, in any tool's form."""
    return _LOOKS_ROLLED.search(unicodedata.normalize("NFKC", text.replace("＞", "→"))) is not None


def mentions_dice(text: str) -> bool:
    """Tell whether a text holds anything like a result or a command."""
    return _ANY_DICE.search(text) is not None or looks_rolled(text)


def command_in(text: str) -> str:
    """Return the dice command that a text starts with, in capitals, or nothing."""
    command = _COMMAND.match(unicodedata.normalize("NFKC", text[:100]).upper())
    return command["word"] if command else ""
