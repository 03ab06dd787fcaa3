"""The board in a line's words: points, metres, and which way someone moves. They are rewritten as `key=value`."""

import re
from collections.abc import Collection, Iterable, Sequence

from bolas.encounter.text.errors import InvalidInput
from bolas.hosts.chat_commands.spellings import spellings_of
from bolas.hosts.chat_commands.words import Word

WAYS = ("towards", "away_from")
# A bare point takes the first of these that its command has. A teleport says its place as `to=3,4`.
POINTS = ("centre", "to")
VIA, METRES = "via", "metres"

_NUMBER = r"[+-]?[0-9]{1,9}(?:\.[0-9]{1,9})?"
_START, _END = r"(?<![a-z0-9.+-])", r"(?![a-z0-9]|\.[0-9])"
_PAIR = (
    rf"(?P<open>[(\[]\s*)?{_START}(?P<x>{_NUMBER})(?:\s*(?P<comma>[,、])\s*|\s+)(?P<y>{_NUMBER}){_END}"
    r"(?(comma)|(?!\s*[,、]?\s*[+-]?[0-9]))(?:\s*[)\]])?"
)
# Letter for letter, so that a match is where it was typed.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {ord("−"): ord("-")}
_TAKEN, _KEPT = "\0", "\1"


def _any_of(texts: Iterable[str]) -> str:
    """Return a pattern for some words. An English one stands alone, and a Japanese one may be joined to others."""
    longest_first = sorted(filter(None, texts), key=len, reverse=True)
    return "|".join(
        rf"(?<![a-z_-]){re.escape(each)}(?![a-z_-]|(?<=[0-9])[0-9.])" if each.isascii() else re.escape(each)
        for each in longest_first
    )


def _spelled(code: str) -> str:
    return f"(?:{_any_of(spellings_of(f'say.board.{code}'))})"


def point_in(text: str) -> list[float] | None:
    """Return the point that a text is, such as `3 4` or `(2.5, -1)`."""
    found = re.fullmatch(_PAIR, text.translate(_NARROW).strip())
    return found and [float(found["x"]), float(found["y"])]


def says_a_way(verb: str) -> bool:
    """Tell whether a verb has its own direction, as "back off" has."""
    return any(re.search(_spelled(f"{way}_alone"), verb.translate(_NARROW), re.IGNORECASE) for way in WAYS)


class _Text:
    """A line from which phrases are taken. Names, quotes, keys and the actor are out of the patterns' sight."""

    def __init__(self, line: str, words: Sequence[Word], names: Iterable[str]) -> None:
        loose = {at for word in words for at in range(word.start, word.start + len(word.text))}
        letters = enumerate(line.translate(_NARROW))
        self.rest = "".join(each if at in loose or each.isspace() or each in ",、()" else _KEPT for at, each in letters)
        self.take(_any_of(name.translate(_NARROW) for name in names if not name.isdecimal()) or "(?!)", _KEPT)

    def find(self, pattern: str) -> list[re.Match[str]]:
        return list(re.finditer(pattern, self.rest, re.IGNORECASE))

    def take(self, pattern: str, mark: str = _TAKEN) -> list[re.Match[str]]:
        return [self.claim(match, mark) for match in self.find(pattern)]

    def claim(self, match: re.Match[str], mark: str = _TAKEN) -> re.Match[str]:
        self.rest = self.rest[: match.start()] + mark * len(match[0]) + self.rest[match.end() :]
        return match

    def left_of(self, word: Word) -> list[Word]:
        pieces = re.finditer(f"[^{_TAKEN}]+", self.rest[word.start : word.start + len(word.text)])
        return [Word(word.text[each.start() : each.end()], word.start + each.start()) for each in pieces]


def with_keys(
    line: str, verb: Sequence[Word], words: Sequence[Word], keys: Collection[str], names: Iterable[str]
) -> list[Word]:
    """Return the words after a verb, with a key for what they say of the board. A way's key names nobody yet."""
    loose = [word for word in words if not (word.key or word.is_quoted)]
    text = _Text(line, [*verb, *loose], names)
    keyed = _points(text, keys)
    if METRES in keys:
        length = rf"(?:{_spelled('by')}\s*)?{_START}({_NUMBER})(?:\s*{_spelled('metres')}|(?<=\.[0-9]){_END})"
        keyed += [_keyed(METRES, each[1], each) for each in text.take(length)]
    if WAYS[0] in keys:
        keyed += _way(text)
    if keyed:
        text.take(_spelled("the"))
    left = [each for word in words for each in (text.left_of(word) if word in loose else [word])]
    return sorted([*left, *keyed], key=lambda word: word.start)


def _keyed(key: str, value: str, match: re.Match[str]) -> Word:
    return Word(value, match.start(), key, is_quoted=True)


def _points(text: _Text, keys: Collection[str]) -> list[Word]:
    key = next((each for each in POINTS if each in keys), None)
    lead = rf"(?:(?:(?P<at>{_spelled('at')})|(?P<via>{_spelled('via')}))\s*)?"
    tail = rf"(?:\s*(?:(?P<via_after>{_spelled('via_after')})|(?P<at_after>{_spelled('at_after')})))?"
    found = text.find(lead + _PAIR + tail) if key else []
    # Two bare numbers after a spell are mana stones.
    marks = ("at", "at_after", "open", "comma")
    found = [each for each in found if key != "centre" or any(each[mark] for mark in marks)]
    found = [text.claim(each) for each in (found if VIA in keys else found[:1])]
    ends = [each for each in found if each["at"] or each["at_after"]]
    ends = ends or [each for each in found if not (each["via"] or each["via_after"])][-1:]
    via = [each for each in found if each not in ends]
    keyed = [_keyed(key or "", f"{each['x']},{each['y']}", each) for each in ends]
    return keyed + [_keyed(VIA, str([[float(one["x"]), float(one["y"])] for one in via]), each) for each in via[:1]]


def _way(text: _Text) -> list[Word]:
    """Return the way that a line says. A word that goes with a name wins, as in "back off towards Sol"."""
    alone = {way: text.take(_spelled(f"{way}_alone")) for way in WAYS}
    # A particle ends its word: the first letter of へび is none.
    with_a_name = {way: text.take(rf"{_spelled(way)}(?=[\s,、0-9{_TAKEN}]|{_spelled('pace')}|$)") for way in WAYS}
    said = {way: found[0] for way, found in (with_a_name if any(with_a_name.values()) else alone).items() if found}
    if len(said) > 1:
        raise InvalidInput("say_too_many", words=[each[0] for each in said.values()])
    return [_keyed(way, "", match) for way, match in said.items()]
