"""Compares statuses with what a scenario or a test expects of them."""

import json
from collections.abc import Mapping
from typing import Any

from bolas.encounter.encounter import Encounter
from bolas.encounter.errors import BolasError, InvalidInput
from bolas.encounter.names import fold_name, unknown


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
        by_folded = {fold_name(field): field for field in status}
        for typed, expected in fields.items():
            field = by_folded.get(fold_name(typed))
            if field is None:
                raise unknown("field", typed, status).at(f"expect.{who}")
            if not _matches(expected, status[field]):
                failure = Failure("differs", expected=_shown(expected), found=_shown(status[field]))
                failures.append(failure.at(f"expect.{who}.{field}"))
    return failures


def _matches(expected: Any, found: Any) -> bool:
    """A table need name only the keys that matter, since TOML cannot write a null. An empty one means empty."""
    if isinstance(expected, Mapping) and isinstance(found, Mapping) and expected:
        return all(key in found and _matches(each, found[key]) for key, each in expected.items())
    if isinstance(expected, list | tuple) and isinstance(found, list):
        return len(expected) == len(found) and all(map(_matches, expected, found))
    if isinstance(expected, str) and isinstance(found, str):
        return fold_name(expected) == fold_name(found)
    return type(expected) is type(found) and bool(expected == found)


def _shown(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)[:1000]
