"""Turns annotations into JSON Schema."""

import inspect
from collections.abc import Iterable, Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import attrs

from bolas.encounter import limits
from bolas.encounter.codec.written import BareNumber, Between, OneOrMore, ShortFor
from bolas.encounter.model.events import Term
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.values import GM_ONLY, SECRET, Json, fields_of
from bolas.encounter.text.names import Vocabulary

_TYPE_NAMES = {int: "integer", str: "string", bool: "boolean", NoneType: "null"}


def reference(name: str) -> Json:
    return {"$ref": f"#/$defs/{name}"}


def any_of(shapes: Iterable[Json]) -> Json:
    listed = list(shapes)
    return listed[0] if len(listed) == 1 else {"anyOf": listed}


def list_of(shape: Json) -> Json:
    return {"type": "array", "items": shape}


def table_of(shape: Json) -> Json:
    return {"type": "object", "additionalProperties": shape}


def record(required: Json, optional: Json | None = None) -> Json:
    """Return the shape of an object with these keys and no others."""
    properties = {**required, **(optional or {})}
    return {"type": "object", "properties": properties, "required": list(required), "additionalProperties": False}


class Shapes:
    """Collects named shapes in `definitions`. A game's own classes get its `prefix`; the engine's are shared."""

    def __init__(self, definitions: dict[str, Json], prefix: str = "") -> None:
        self.definitions = definitions
        self.prefix = prefix

    def define(self, name: str, shape: Json) -> Json:
        self.definitions[name] = shape
        return reference(name)

    def named(self, cls: type, suffix: str, required: Json | None = None, optional: Json | None = None) -> Json:
        """Define a class's shape, with some keys more, and return a reference to it."""
        shared = cls.__module__.startswith(("bolas.encounter.", "bolas.hosts.")) and not _holds_a_sheet(cls)
        name = ("" if shared else self.prefix) + cls.__name__.removesuffix(suffix) + suffix
        return self.define(name, self.fields(cls, required, optional))

    def fields(self, cls: type, required: Json | None = None, optional: Json | None = None) -> Json:
        """Return a class's shape. A secret is never required, since a side's view leaves it out."""
        required = dict(required or {})
        others: Json = {}
        for field in fields_of(cls):
            secret = SECRET in get_args(field.type) or GM_ONLY in get_args(field.type)
            if field.name not in required:
                (required if field.default is attrs.NOTHING and not secret else others)[field.name] = self.of(
                    field.type
                )
        described = {"description": inspect.cleandoc(cls.__doc__)} if cls.__doc__ else {}
        return {**described, **record(required, {**others, **(optional or {})})}

    def of(self, annotation: Any) -> Json:
        origin, arguments = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            takes_numbers = BareNumber in arguments
            shape = self.of(arguments[0] | int if takes_numbers else arguments[0]) | _bounds(arguments[1:])
            if OneOrMore in arguments:
                return any_of([shape, shape["items"]])
            return any_of([shape, *({"type": "string"} for mark in arguments if isinstance(mark, ShortFor))])
        if origin is Literal:
            return {"enum": list(arguments)}
        if origin in (Union, UnionType):
            return any_of(map(self.of, arguments))
        if origin in (tuple, list):
            return list_of(self.of(arguments[0]))
        if origin in (dict, Mapping):
            return table_of(self.of(arguments[1]))
        if annotation is Sheet:
            return reference(f"{self.prefix}Sheet")
        if annotation is Term:
            return any_of([self.named(Term, ""), self.define("HiddenTerms", record({"code": {"const": "hidden"}}))])
        if is_typeddict(annotation):
            return record({key: self.of(each) for key, each in get_type_hints(annotation).items()})
        if attrs.has(annotation):
            return self.named(annotation, "")
        return {} if annotation is Any else {"type": _TYPE_NAMES[annotation]}


def _bounds(marks: Iterable[object]) -> Json:
    for mark in marks:
        if isinstance(mark, Between):
            return {"minimum": mark.low} | ({} if mark.high == limits.NUMBER else {"maximum": mark.high})
        if isinstance(mark, Vocabulary):
            return {"examples" if mark.is_open else "enum": list(mark.names)}
    return {}


def _holds_a_sheet(cls: type) -> bool:
    return any(Sheet in (field.type, *get_args(field.type)) for field in fields_of(cls))
