"""The JSON form of commands, sheets, options, params and events, with no Python name in it.

`key?` may be left out, `key: integer` is a type, and `key = "full"` is one value of a closed set. In a path, `[]` is a
list's items, `{}` a table's values and `{key}` its keys.
"""

import json
from collections.abc import Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import attrs

from bolas.encounter.authoring import Sheet, Vocabulary
from tests.api_pin.comparison import Required

# In the order of a union's line. A sheet's own keys are listed once for its game.
TYPE_NAMES = {Any: "any", bool: "boolean", int: "integer", float: "number", Sheet: "sheet", str: "string"}
TYPE_NAMES |= {NoneType: "null"}


def record_lines(owner, cls, *, exact=False):
    """Return the lines of a frozen class. Those who read an `exact` one are not ready for a field to gain a type."""
    return [owner, *_fields(owner, f"{owner} ", cls, exact, ())]


def value_lines(path, values):
    return [f"{path} = {json.dumps(value, ensure_ascii=False)}" for value in values]


def _fields(owner, prefix, cls, exact, within):
    annotations = get_type_hints(cls, include_extras=True)
    for field in attrs.fields(cls):
        path = prefix + field.name
        yield Required(path, owner) if field.default is attrs.NOTHING else f"{path}?"
        options = list(_alternatives(annotations[field.name]))
        if field.default is None:
            options = [each for each in options if each is not NoneType]
        yield from _shape(path, path, options, exact, (*within, cls))


def _alternatives(annotation):
    """Yield what an annotation allows, with each closed vocabulary as a `Literal`."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        names = _closed_names(arguments[1:])
        if names:
            yield Literal[names]
        yield from (each for each in _alternatives(arguments[0]) if not (names and each is str))
    elif origin in (Union, UnionType):
        for each in arguments:
            yield from _alternatives(each)
    else:
        yield annotation


def _closed_names(marks):
    """A mark is a vocabulary, or may hold one, as the one that reads a D6 target number does."""
    held = [each for mark in marks for each in (mark, *vars(type(mark)).values())]
    return tuple(name for each in held if isinstance(each, Vocabulary) and not each.is_open for name in each.names)


def _shape(owner, path, options, exact, within):
    def inner(step, annotation):
        return _shape(owner, path + step, list(_alternatives(annotation)), exact, within)

    names = [name for cls, name in TYPE_NAMES.items() if cls in options]
    yield from (f"{path}: {name}" for name in (["|".join(names)] if exact and names else names))
    for option in (each for each in options if each not in TYPE_NAMES):
        origin, arguments = get_origin(option), get_args(option)
        if origin is Literal:
            yield from value_lines(path, arguments)
        elif origin in (tuple, list):
            yield from inner("[]", arguments[0])
        elif origin in (dict, Mapping):
            yield from (*inner("{key}", arguments[0]), *inner("{}", arguments[1]))
        elif option in within:
            yield f"{path}: nested"
        else:
            # One more kind of table in a union demands nothing of those who write the others.
            own = f"{path} {option.__name__}" if sum(map(attrs.has, options)) > 1 else owner
            yield from _fields(own, f"{path}.", option, exact, within)
