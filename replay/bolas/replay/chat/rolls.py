"""Finds the rolls in a text, whichever roller wrote them, the system that they name, and what only looks like one."""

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
_ID = r"[A-Z][A-Za-z0-9_.]{2,40}(?::[A-Za-z]{2,20})?"
_PREFIX = re.compile(rf"\s*(?P<system>{_ID}) ?:\s*(?:#1\s*)?")
_SWORD_WORLD_2 = re.compile(r"SwordWorld2[._][05](?::\w+)?")
# Names that are a system's even where a speaker's could stand.
_KNOWN = re.compile(r"(?:SwordWorld|DiceBot|Cthulhu|DoubleCross|ShinobiGami|Insane|Emoklore|Arianrhod|LogHorizon)\S*")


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


def has_roll(text: str) -> bool:
    """Tell whether a text holds a result, readable or not."""
    return any(rolls_in(text)) or looks_rolled(text)


def mentions_dice(text: str) -> bool:
    """Tell whether a text holds anything like a result or a command."""
    return _ANY_DICE.search(text) is not None or looks_rolled(text)


def command_in(text: str) -> str:
    """Return the dice command that a text starts with, in capitals, or nothing."""
    command = _COMMAND.match(unicodedata.normalize("NFKC", text[:100]).upper())
    return command["word"] if command else ""


def system_named(before: str) -> str:
    """Return the system that a line names, if all that comes before its result is such a name."""
    prefix = _PREFIX.fullmatch(before[:200])
    return prefix["system"] if prefix and prefix["system"] != "BCDice" else ""


def is_sword_world_2(system: str) -> bool:
    return _SWORD_WORLD_2.fullmatch(system) is not None


def is_first_edition(system: str) -> bool:
    return system.partition(":")[0] == "SwordWorld"


def is_known_system(name: str) -> bool:
    return _KNOWN.fullmatch(name) is not None


def is_system_shaped(name: str) -> bool:
    return re.fullmatch(_ID, name) is not None
