"""Refuses a text that is past a limit before it is parsed, since parsing it could take minutes or all the memory."""

import re
from collections import Counter
from functools import reduce

from bolas.encounter import limits
from bolas.encounter.text.errors import InvalidInput

QUOTED = (
    r'"""(?:[^"\\]++|\\(?s:.)|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?|'
    r"'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+"
)
"""A pattern for a string or a comment. One that is never closed matches too, so that no search starts over."""

# No list is longer than the steps, and thirty values for every step would not fit in a scenario's bytes.
_MOST_ENTRIES = limits.SCENARIO_STEPS
_MOST_VALUES = 30 * limits.SCENARIO_STEPS
_SHORT = 2_000
_HEADER = re.compile(r"""(?m)^[ \t]*+\[\[[ \t"']*+([\w-]{1,20}+)[ \t"']*+\]\]""")
_KEY_BEFORE = re.compile(r"""(\w+)["']?\s*[:=]\s*$""")
_PLAIN = r"""[^"'#\[\]{}]++"""
_NEXT_MARK = re.compile(rf"""((?:{_PLAIN}|"(?!"")[^"\\\n,=.]{{0,999}}+"|#[^\n,=.]*+\n)*+)([\[\]{{}}]|{QUOTED}|\Z)""")
# A pair of brackets and all in it, up to four deep: passing over a step in one match keeps the scan quick.
_GROUP = re.compile(reduce(lambda inner, _: rf"[\[{{](?:{_PLAIN}|{QUOTED}|{inner})*+[\]}}]", range(4), "(?!)"))
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"[^"\n]{0,99}"|'[^'\n]{0,99}')[ \t]*+\."""
# The TOML parser takes quadratic time over a dotted key, and reads a hexadecimal number too long to print.
_DEEP_KEY = re.compile(rf"(?m)(?:^[ \t]*+\[{{0,2}}|[{{,])(?:{_KEY_PART}){{{limits.NESTING}}}")
_LONG_NUMBER = re.compile(r"[=:,\[\n][ \t]*+[+-]?[0-9][0-9a-fA-Fox_]{1000}")


def refuse_oversize(text: str) -> None:
    """Raise `InvalidInput` for TOML or JSON that no scenario within the limits could be."""
    if len(text) > _MOST_ENTRIES:
        for name, count in Counter(match[1].lower() for match in _HEADER.finditer(text)).items():
            if count > (limits.COMBATANTS if name == "combatant" else _MOST_ENTRIES):
                raise _too_many(name)
    if len(text) > _SHORT:
        _scan(text)
    if found := _DEEP_KEY.search(text):
        raise _at(text, found.end(), InvalidInput("limit_nesting", limit=limits.NESTING))
    if found := _LONG_NUMBER.search(text):
        raise _at(text, found.end(), InvalidInput("limit_number", limit=f"{limits.NUMBER:,}"))


def _at(text: str, offset: int, error: InvalidInput) -> InvalidInput:
    error.details["line"] = text.count("\n", 0, offset) + 1
    return error


def _too_many(key: str) -> InvalidInput:
    if key == "combatant":
        return InvalidInput("limit_combatants", limit=limits.COMBATANTS)
    return InvalidInput("limit_steps" if key == "step" else "limit_entries", limit=f"{_MOST_ENTRIES:,}")


def _scan(text: str) -> None:
    """Count the entries between each pair of brackets, and between one TOML header and the next."""
    opened: list[tuple[int, int]] = []
    headers = set()
    position = entries = values = tables = 0
    while position < len(text) and (match := _NEXT_MARK.match(text, position)):
        (plain, mark), here, position = match.groups(), match.end(1), match.end()
        found = plain.count("," if opened else "=") + plain.count(".")
        entries, values = entries + found, values + found
        # A list's last entry has no comma after it.
        uncounted = mark == "]" and not text[max(here - _SHORT, 0) : here].rstrip().endswith(",")
        if entries + uncounted > _MOST_ENTRIES or tables > _MOST_ENTRIES:
            start = opened[-1][0] if opened else match.start()
            key = _KEY_BEFORE.search(text[max(start - 40, 0) : start])
            raise _at(text, start, _too_many(key[1].lower() if key else ""))
        if values > _MOST_VALUES:
            raise InvalidInput("limit_values", limit=f"{_MOST_VALUES:,}")
        if mark in ("[", "{") and (group := _GROUP.match(text, here, here + _SHORT)):
            position = group.end()
            values += sum(map(group[0].count, ",[{"))
            if not opened and plain.rstrip(" \t").endswith("\n"):
                entries, tables = 0, tables + (0 if group[0] in headers else 1 + group[0].count("."))
                headers.add(group[0])
        elif mark in ("[", "{"):
            opened.append((here, entries))
            entries, values = 0, values + 1
            if len(opened) > limits.NESTING:
                raise _at(text, here, InvalidInput("limit_nesting", limit=limits.NESTING))
        elif mark in ("]", "}") and opened:
            entries = opened.pop()[1]
        elif len(mark) > limits.MIB and mark[0] != "#":
            raise _at(text, here, InvalidInput("limit_text", limit=f"{limits.TEXT_LENGTH:,}"))
