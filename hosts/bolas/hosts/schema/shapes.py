"""Turns annotations into JSON Schema."""

import inspect
import re
from collections.abc import Iterable
from types import NoneType
from typing import Any, get_type_hints, is_typeddict

import attrs

from bolas.encounter import limits
from bolas.encounter.model.annotations import Outline, fields_of, outline_of, outlines_of
from bolas.encounter.model.events import Term
from bolas.encounter.model.marks import GM_ONLY, SECRET, BareNumber, Between, OneOrMore, ShortFor
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.values import Json
from bolas.encounter.text.names import Vocabulary

_TYPE_NAMES = {int: "integer", float: "number", str: "string", bool: "boolean", NoneType: "null"}
_SHORT_LIST = 2
"""So few names read better where they are used than under a name of their own."""
_Place = tuple[str, ...]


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
        owner = Shapes(self.definitions) if shared else self
        name = owner.prefix + cls.__name__.removesuffix(suffix) + suffix
        if name not in self.definitions:
            self.definitions[name] = {}  # A class may hold itself.
            self.define(name, owner.fields(cls, required, optional))
        return reference(name)

    def fields(self, cls: type, required: Json | None = None, optional: Json | None = None) -> Json:
        """Return a class's shape. A secret is never required, since a side's view leaves it out."""
        required = dict(required or {})
        others: Json = {}
        for field in fields_of(cls):
            outline = outline_of(field.type)
            secret = SECRET in outline.marks or GM_ONLY in outline.marks
            if field.name not in required:
                is_required = field.default is attrs.NOTHING and not secret
                (required if is_required else others)[field.name] = self._of(outline, (cls.__name__, field.name))
        described = {"description": inspect.cleandoc(cls.__doc__)} if cls.__doc__ else {}
        return {**described, **record(required, {**others, **(optional or {})})}

    def of(self, annotation: Any) -> Json:
        return self._of(outline_of(annotation))

    def _of(self, outline: Outline, place: _Place = ()) -> Json:
        shape = self._unmarked(outline, place)
        if BareNumber in outline.marks:
            shape = any_of([*shape.get("anyOf", [shape]), self.of(int)])
        shape |= _bounds(outline.marks)
        if len(shape.get("enum") or shape.get("examples", ())) > _SHORT_LIST:
            vocabulary = outline.marked(Vocabulary)
            shape = self._list_of_names(shape, (*place, vocabulary.kind) if vocabulary else place)
        if OneOrMore in outline.marks:
            return any_of([shape, shape["items"]])
        return any_of([shape, self.of(str)]) if outline.marked(ShortFor) else shape

    def _list_of_names(self, shape: Json, place: _Place) -> Json:
        """Define a list of names once. It is called after the end of its place, or more of it if that is taken."""
        for name, defined in self.definitions.items():
            if defined == shape and name.startswith(self.prefix):
                return reference(name)
        words = ["".join(word[:1].upper() + word[1:] for word in re.split("[^0-9A-Za-z]", each)) for each in place]
        names = (f"{self.prefix}{''.join(words[start:])}Name" for start in reversed(range(len(words))))
        free = next((name for name in names if name not in self.definitions), None)
        return self.define(free, shape) if free else shape

    def _unmarked(self, outline: Outline, place: _Place) -> Json:
        base = outline.base
        match outline.kind:
            case "choice":
                return {"enum": list(base)}
            case "union":
                return any_of(self._of(part, place) for part in outline.parts)
            case "list":
                return list_of(self._of(outline.parts[0], place))
            case "table":
                return table_of(self._of(outline.parts[1], place))
            case "record" if base is Sheet:
                return reference(f"{self.prefix}Sheet")
            case "record" if base is Term:
                hidden = record({"code": {"const": "hidden"}})
                return any_of([self.named(Term, ""), self.define("HiddenTerms", hidden)])
            case "record":
                return self.named(base, "")
        if is_typeddict(base):
            return record({key: self.of(each) for key, each in get_type_hints(base).items()})
        return {} if base is Any else {"type": _TYPE_NAMES[base]}


def _bounds(marks: Iterable[object]) -> Json:
    for mark in marks:
        if isinstance(mark, Between):
            return {"minimum": mark.low} | ({} if mark.high == limits.NUMBER else {"maximum": mark.high})
        if isinstance(mark, Vocabulary):
            return {"examples" if mark.is_open else "enum": list(mark.names)}
    return {}


def _holds_a_sheet(cls: type) -> bool:
    return any(each.base is Sheet for outline in outlines_of(cls).values() for each in outline.walk())
