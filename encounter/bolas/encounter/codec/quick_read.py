"""A short cut for reading the events of a long log, much faster than the cattrs hooks in `wire`.

For each class it compiles one function that checks the exact types inline and adopts the parsed dict as the
value's own. It only ever says yes: on anything unusual it raises, and the cattrs hook gives the verdict.
"""

from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import attrs

from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.values import Json, fields_of, new_instance, set_attribute

_SCALARS = (int, str, bool, NoneType)

_TEMPLATE = """
def read(fields):
    fields = defaults | fields
    if len(fields) != {count}:
        raise ValueError
{checks}
    value = new_instance(cls)
    set_attribute(value, "__dict__", fields)
    return value
"""


@cache
def quick_reader(cls: Any) -> Callable[[Json], Any]:
    """Return a function that reads a class's wire form, or raises `ValueError`, `TypeError` or `KeyError`."""
    fields = fields_of(cls)
    defaults = {each.name: each.default for each in fields if type(each.default) in (*_SCALARS, tuple)}
    scope = {"cls": cls, "defaults": defaults, "new_instance": new_instance, "set_attribute": set_attribute}
    checks = [line for number, each in enumerate(fields) for line in _check(each, f"known{number}", scope)]
    exec(_TEMPLATE.format(count=len(fields), checks="\n".join(f"    {line}" for line in checks)), scope)
    read: Any = scope["read"]
    return read  # type: ignore[no-any-return]


def _check(field: "attrs.Attribute[Any]", known: str, scope: Json) -> list[str]:
    """Return the lines that check and convert one field. `known` is the name in `scope` of what they need."""
    slot, options = f"fields[{field.name!r}]", _options(field.type)
    if all(each in _SCALARS for each in options):
        scope[known] = options[0] if len(options) == 1 else options
        return [f"if type({slot}) {'is not' if len(options) == 1 else 'not in'} {known}: raise ValueError"]
    shape, inner = options[0], _options(get_args(options[0])[0]) if get_args(options[0]) else ()
    if get_origin(shape) is Literal:
        scope[known] = (*get_args(shape), *([None] if NoneType in options else []))
        return [f"if {slot} not in {known}: raise ValueError"]
    if shape == Json:
        convert = ["if type(value) is not dict: raise ValueError"]
    elif _is_plain_class(shape):
        scope[known] = quick_reader(shape)
        convert = [f"{slot} = {known}(value)"]
    elif get_origin(shape) is tuple and all(each in _SCALARS for each in inner):
        scope[known] = frozenset(inner).issuperset
        convert = [f"if type(value) is not list or not {known}(map(type, value)): raise ValueError"]
        convert += [f"{slot} = tuple(value)"]
    elif get_origin(shape) is tuple and len(inner) == 1 and _is_plain_class(inner[0]):
        scope[known] = quick_reader(inner[0])
        convert = ["if type(value) is not list: raise ValueError", f"{slot} = tuple([{known}(each) for each in value])"]
    else:
        convert = ["raise ValueError"]
    # Parsed JSON holds no tuple, so an empty one can only be the default.
    absent = "value is not None" if NoneType in options else "value != ()" if field.default == () else "True"
    return [f"value = {slot}", f"if {absent}:", *(f"    {line}" for line in convert)]


def _options(annotation: Any) -> tuple[Any, ...]:
    """Return the types that an annotation allows, without their marks and with None last."""
    if get_origin(annotation) is Annotated:
        return _options(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        found = [option for each in get_args(annotation) for option in _options(each)]
        return tuple(sorted(found, key=lambda option: option is NoneType))
    return (annotation,)


def _is_plain_class(annotation: Any) -> bool:
    return isinstance(annotation, type) and attrs.has(annotation) and annotation is not Sheet
