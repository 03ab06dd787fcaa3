"""Writes a value as a person would, for `written` to read back: with nothing that goes without saying."""

from collections.abc import Mapping
from typing import Any

import attrs

from bolas.encounter.model.annotations import fields_of, outline_of
from bolas.encounter.model.marks import ShortFor
from bolas.encounter.model.values import Json


def as_written(value: Any, *, short_forms: bool = True) -> Json:
    """Return a frozen value's fields that differ from their defaults, or that it lists as `stated`.

    Without `short_forms`, `stored` can read it too.
    """
    stated = getattr(value, "stated", ())
    table = {}
    for field in fields_of(type(value)):
        inner, default = getattr(value, field.name), field.default
        usual = default.factory() if isinstance(default, attrs.Factory) else default  # type: ignore[arg-type,union-attr]
        if field.name != "stated" and (inner != usual or field.name in stated):
            marks = (each.marked(ShortFor) for each in outline_of(field.type).walk()) if short_forms else ()
            table[field.name] = _plain(inner, next(filter(None, marks), None), short_forms)
    return table


def _plain(value: Any, short: ShortFor | None, short_forms: bool) -> Any:
    if isinstance(value, Mapping):
        return {key: _plain(each, short, short_forms) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return [_plain(each, short, short_forms) for each in value]
    if not attrs.has(type(value)):
        return value
    table = as_written(value, short_forms=short_forms)
    return table[short.key] if short and list(table) == [short.key] else table
