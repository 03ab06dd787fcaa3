"""The words and patterns of `grammar.toml` and `clauses.toml`, each compiled when it is first wanted."""

import re
import unicodedata
from functools import cache
from itertools import count
from typing import Any

REMEMBERED = 1024
"""How many readings are kept, since a folder of monsters repeats its headings and much of its prose."""

_PLAIN = str.maketrans(
    {**dict.fromkeys("―−‐‑–—─", "-"), **dict.fromkeys("’‘`", "'"), **dict.fromkeys('"“”「」『』\ufe0e\ufe0f')}
)
_WORD = re.compile(r"(?<!\?P)<([a-z_]+)>")
_NOT_LITERAL = re.compile(r"\\.|\[[^]\\]*\]|<[a-z_]+>|\([^()\\[]*\)|\{[\d,]+\}|[.^$+]")
_GAP = "gap_"
_TABLES = {"element": "elements", "stat": "stats", "kind": "kinds_of_creature", "school": "schools"}
_FILES = ("grammar.toml", "clauses.toml")


def plain(text: str) -> str:
    """Return text as the patterns expect it: narrow, singly spaced and without quotation marks."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_PLAIN).split())


@cache
def grammar() -> dict[str, Any]:
    import tomllib
    from importlib.resources import files

    base, more = (tomllib.loads(files(__package__).joinpath(each).read_text(encoding="utf-8")) for each in _FILES)
    return base | {key: base[key] | each if key in base else each for key, each in more.items()}


def _spelled_out(source: str) -> str:
    def word(match: re.Match[str]) -> str:
        if match[1] in _TABLES:
            return f"(?:{'|'.join(grammar()[_TABLES[match[1]]].values())})"
        return f"(?:{_spelled_out(grammar()['words'][match[1]])})"

    return _WORD.sub(word, source)


@cache
def compiled(source: str) -> re.Pattern[str]:
    numbers = count()
    return re.compile(re.sub(_GAP, lambda _: f"{_GAP}{next(numbers)}", _spelled_out(source)), re.IGNORECASE)


@cache
def cue_of(source: str) -> str:
    """Return the longest words that every match of a pattern has, so that most patterns need never be compiled."""
    count = 1
    while count:
        source, count = _NOT_LITERAL.subn("\n", source)
    return "" if "|" in source else max(re.sub(r".?[?*]", "\n", source).split("\n"), key=len)


@cache
def pattern(name: str) -> re.Pattern[str]:
    return compiled(grammar()["patterns"][name])


@cache
def _any_of(table: str) -> re.Pattern[str]:
    alternatives = "|".join(f"(?P<{name}>{source})" for name, source in grammar()[table].items())
    # An English word must begin where a word does: there is no "ice" in "twice".
    return re.compile(f"(?:(?<![a-z])|(?![a-z]))(?:{alternatives})", re.IGNORECASE)


def named_in(table: str, text: str) -> list[str]:
    """Return the keys of a table whose words are in a text, in the text's order and each once."""
    return list(dict.fromkeys(match.lastgroup or "" for match in _any_of(table).finditer(text)))


def without(table: str, text: str) -> str:
    return _any_of(table).sub("", text)


@cache
def _gap_groups(sought: re.Pattern[str]) -> tuple[int, ...]:
    return tuple(number for name, number in sought.groupindex.items() if name.startswith(_GAP))


def gaps(match: re.Match[str]) -> list[tuple[int, int]]:
    """Return the spans that a match's `<gap>`s passed over."""
    return [match.span(number) for number in _gap_groups(match.re) if match[number]]


def caught(match: re.Match[str]) -> str:
    """Return what the first group that took part in a match holds, other than a gap."""
    skipped = _gap_groups(match.re)
    return next((each for number, each in enumerate(match.groups(), 1) if each and number not in skipped), "")


def number_of(text: str) -> int:
    """Return the value of digits with any sign, or of a word such as "three"."""
    digits = text.replace(" ", "")
    return int(digits) if digits[-1].isdigit() else int(grammar()["counts"].get(digits.lower(), 1))
