"""A sheet's words in the ruleset's spelling, and ids made from its names."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from string import ascii_uppercase

from bolas.encounter.authoring import InvalidInput, Vocabulary
from bolas.rules.sword_world.ytsheet.fields import Fields

_ID_LENGTH = 60
_BRACKETED = re.compile(r"(.*?)\s*[(（]((?:[^()（）]|[(（][^()（）]*[)）])*)[)）]")


def split_bracket(text: str) -> tuple[str, str]:
    """Part `fang (head)` into `fang` and `head`. The second is empty where there is no bracket."""
    match = _BRACKETED.fullmatch(text)
    return (match[1], match[2].strip()) if match else (text, "")


def known_name(fields: Fields, key: str, typed: str, names: Vocabulary) -> str | None:
    """Return a name in its usual spelling, or as typed if it is unknown, or None if a scenario would refuse it."""
    try:
        return names.refine(typed, [])
    except InvalidInput as error:
        fields.warn(key, "sheet_near_miss", **error.details)
        return None


def make_id(name: str, fallback: str, taken: Collection[str] = ()) -> str:
    """Return an id that is easy to type: the name's words in lower case, numbered if that is taken."""
    words = re.findall(r"\w+", unicodedata.normalize("NFKC", name).lower().replace("'", ""))
    stem = "-".join(words)[:_ID_LENGTH] or fallback
    made, number = stem, 1
    while made in taken:
        number += 1
        made = f"{stem}-{number}"
    return made


def lettered(ids: Sequence[str]) -> list[str]:
    """Tell repeated ids apart with A, B and so on, as ytsheet's tokens do."""
    totals, seen = Counter(ids), Counter[str]()
    result = []
    for each in ids:
        rounds, letter = divmod(seen[each], len(ascii_uppercase))
        result.append(each + ascii_uppercase[letter] * (rounds + 1) if totals[each] > 1 else each)
        seen[each] += 1
    return result
