"""Compares statuses with what a scenario or a test expects of them."""

import json
from collections.abc import Callable, Mapping
from functools import partial
from itertools import repeat
from typing import Any

from bolas.encounter.codec.written import wide_integer
from bolas.encounter.encounter import Encounter
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.play.ruleset import Ruleset
from bolas.encounter.text.catalogue import Catalogue, templates_of_kind
from bolas.encounter.text.errors import BolasError, InvalidInput
from bolas.encounter.text.names import normal_name, unknown

# Words that are not printed, but that saved scenarios expect.
_OTHER_WORDS = {("posture", "standing"): ["立位"], ("area", "rear"): ["後方"], ("area", "enemy_rear"): ["敵後方"]}
_NAME_BRACKETS = "［］〈〉【】「」"
_NO_SUCH_KEY = object()


class Failure(BolasError):
    """A step that did not go as expected. It is listed, never raised."""

    _section = "failure"


def check_expectations(encounter: Encounter, expect: Mapping[str, Mapping[str, Any]]) -> list[Failure]:
    """Return a failure for each status field that differs. An unknown id or field is `InvalidInput`."""
    failures = []
    for who, fields in expect.items():
        try:
            status = encounter.status(who)
        except InvalidInput as error:
            raise error.at("expect") from None
        sheet, by_normal = encounter.state[who].sheet, {normal_name(field): field for field in status}
        for typed, expected in fields.items():
            field = by_normal.get(normal_name(typed))
            if field is None:
                raise unknown("field", typed, status).at(f"expect.{who}")
            found = status[field]
            in_japanese = partial(_in_japanese, encounter.ruleset, field)
            is_counts = expected and field in encounter.ruleset.field_kinds and isinstance(found, Mapping)
            whole = dict.fromkeys(countable(encounter.ruleset, sheet, field), 0) | found if is_counts else found
            if not _matches(expected, whole, in_japanese):
                failure = Failure("differs", expected=_shown(expected), found=_shown(found))
                failures.append(failure.at(f"expect.{who}.{field}"))
    return failures


def countable(ruleset: Ruleset[Any], sheet: Sheet, field: str) -> list[str]:
    """Return what a table of counts might hold, since it leaves out whatever has run out."""
    kind = ruleset.field_kinds[field]
    codes = (*templates_of_kind(ruleset.messages, "en", kind), *ruleset.words("en", sheet))
    return [code.removeprefix(f"{kind}.") for code in codes if code.startswith(f"{kind}.")]


def _matches(expected: Any, found: Any, in_japanese: Callable[[str], list[str]]) -> bool:
    """A table need name only the keys that matter, since TOML cannot write a null. An empty one means empty."""
    if isinstance(expected, Mapping) and isinstance(found, Mapping):
        if not expected:
            return not found
        # Loading the Japanese takes a while, so it waits until a key needs it.
        to_translate = found if expected.keys() - found.keys() else ()
        by_normal = {normal_name(name): key for key in to_translate for name in (*in_japanese(key), key)}
        keys = {typed: typed if typed in found else by_normal.get(normal_name(typed)) for typed in expected}
        return all(_matches(expected[typed], found.get(key, _NO_SUCH_KEY), in_japanese) for typed, key in keys.items())
    if isinstance(expected, list | tuple) and isinstance(found, list):
        return len(expected) == len(found) and all(map(_matches, expected, found, repeat(in_japanese)))
    if isinstance(expected, str) and isinstance(found, str):
        return normal_name(expected) == normal_name(found) or normal_name(expected) in map(
            normal_name, in_japanese(found)
        )
    expected = wide_integer(expected)
    is_same_kind = type(expected) is type(found) or {type(expected), type(found)} == {int, float}
    return is_same_kind and bool(expected == found)


def _in_japanese(ruleset: Ruleset[Any], field: str, value: str) -> list[str]:
    kind = ruleset.field_kinds.get(field, field)
    word = Catalogue("ja", prefer=ruleset.messages).word(kind, value)
    return [word, word.strip(_NAME_BRACKETS), *_OTHER_WORDS.get((kind, value), ())]


def _shown(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)[:1000]
