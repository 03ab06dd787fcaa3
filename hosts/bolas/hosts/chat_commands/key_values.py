"""Reads `key=value` into a command's table, by the types of the command's fields."""

import json
import re
from collections.abc import Collection
from contextlib import suppress

from bolas.encounter.model.annotations import Outline, outline_of, outlines_of
from bolas.encounter.model.marks import ShortFor
from bolas.encounter.model.values import Json
from bolas.encounter.text.errors import InvalidInput
from bolas.encounter.text.names import normal_name
from bolas.hosts.chat_commands.words import narrow


def put(table: Json, cls: type, key: str, value: str, ids: Collection[str]) -> None:
    """Add a typed value under a key such as `then.weapon`. In a list, `drake:head` is a section, unless it is an id."""
    holder = outline_of(cls)
    *outer, last = key.split(".")
    for name in outer:
        holder, inner = _field_of(holder, name), table.setdefault(name, {})
        if not isinstance(inner, dict):
            raise InvalidInput("duplicate_key", name=name)
        table = inner
    if last in table:
        raise InvalidInput("duplicate_key", name=last)
    table[last] = _typed_as(_field_of(holder, last), value, ids)


def flat(table: Json, prefix: str = "") -> Json:
    """Return a table with its inner tables spread out, under keys such as `then.weapon`."""
    found: Json = {}
    for key, value in table.items():
        if isinstance(value, dict):
            found |= flat(value, f"{prefix}{key}.")
        elif value not in (None, [], ()):
            found[prefix + key] = value
    return found


def nested(fields: Json) -> Json:
    """Undo `flat`."""
    table: Json = {}
    for key, value in fields.items():
        *outer, last = key.split(".")
        inner = table
        for name in outer:
            if not isinstance(inner := inner.setdefault(name, {}), dict):
                raise InvalidInput("duplicate_key", name=name)
        inner[last] = value
    return table


def _field_of(holder: Outline, key: str) -> Outline:
    fields = outlines_of(holder.base) if holder.kind == "record" else {}
    named = (outline for name, outline in fields.items() if normal_name(name) == normal_name(key))
    return next(named, outline_of(str)).options[0]


def _typed_as(wanted: Outline, value: str, ids: Collection[str]) -> object:
    """Convert text where the field wants something else. What does not fit is left for the reader to refuse."""
    if wanted.kind == "list":
        part = wanted.parts[0].options[0]
        if part.kind == "list":
            with suppress(ValueError, RecursionError):
                return json.loads(narrow(value))
        listed = narrow(value).strip("()[]") if part.base is float else value
        return [_typed_as(part, each, ids) for each in listed.split(",")]
    if wanted.marked(ShortFor) and value not in ids and (parted := re.fullmatch("(.+)[:：](.+)", value)):
        return dict(zip(outlines_of(wanted.base), parted.groups(), strict=False))
    plain = narrow(value).lower()
    if wanted.base is int and re.fullmatch(r"[+-]?[0-9]{1,20}", plain):
        return int(plain)
    if wanted.base is float and re.fullmatch(r"[+-]?[0-9]{1,20}(\.[0-9]{1,20})?", plain):
        return float(plain) if "." in plain else int(plain)
    return {"true": True, "false": False}.get(plain, value) if wanted.base is bool else value
