"""The one walk of annotations. Reading, storing, freezing, the schema and typed commands all work from its outlines."""

from collections.abc import Iterator, Mapping, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import attrs

M = TypeVar("M")


@attrs.frozen
class Outline:
    """What an annotation allows.

    | `kind` | Annotation | `base` | `parts` |
    |---|---|---|---|
    | `choice` | `Literal` | The allowed values | |
    | `union` | `A \\| B` | | Each option |
    | `list` | A tuple, list or sequence | Which of them | The entry |
    | `table` | A dict or mapping | Which of them | The key and the value |
    | `record` | An `attrs` class | The class | |
    | `plain` | Anything else, such as `int` or `Any` | The annotation | |

    `marks` are what `Annotated` adds.
    """

    kind: Literal["choice", "union", "list", "table", "record", "plain"]
    base: Any = None
    parts: tuple["Outline", ...] = ()
    marks: tuple[Any, ...] = ()

    @property
    def options(self) -> list["Outline"]:
        """What it may be other than None: a union's options, or else itself."""
        return [part for part in self.parts if part.base is not NoneType] if self.kind == "union" else [self]

    def marked(self, mark_class: type[M]) -> M | None:
        """Return its mark of this class, if it has one."""
        return next((mark for mark in self.marks if isinstance(mark, mark_class)), None)

    def walk(self) -> Iterator["Outline"]:
        """Yield it and every part, however deep, without going into a record's fields."""
        yield self
        for part in self.parts:
            yield from part.walk()


_SCALARS = {each: Outline("plain", each) for each in (NoneType, bool, int, str)}


def outline_of(annotation: Any) -> Outline:
    if type(annotation) is type and annotation in _SCALARS:
        return _SCALARS[annotation]
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        inner = outline_of(arguments[0])
        return Outline(inner.kind, inner.base, inner.parts, arguments[1:])
    if origin is Literal:
        return Outline("choice", arguments)
    parts = tuple(outline_of(each) for each in arguments if each is not Ellipsis)
    if origin in (Union, UnionType):
        return Outline("union", None, parts)
    if origin in (tuple, list, Sequence):
        return Outline("list", origin, parts)
    if origin in (dict, Mapping):
        return Outline("table", origin, parts)
    cls = origin or annotation
    return Outline("record", cls) if isinstance(cls, type) and attrs.has(cls) else Outline("plain", annotation)


def fields_of(cls: type) -> "tuple[attrs.Attribute[Any], ...]":
    """Return a frozen class's fields, with their annotations resolved."""
    fields: tuple[attrs.Attribute[Any], ...] = attrs.fields(cls)
    if any(isinstance(field.type, str) for field in fields):
        attrs.resolve_types(cls, include_extras=True)
    return fields


def outlines_of(cls: type) -> dict[str, Outline]:
    """Return the outline of each of a frozen class's fields, by name."""
    return {field.name: outline_of(field.type) for field in fields_of(cls)}


def by_first_key(records: Sequence[Outline]) -> dict[str, type]:
    """Return the classes of a union by the key that tells each from the others: the first that it requires."""
    return {
        next(field.name for field in fields_of(each.base) if field.default is attrs.NOTHING): each.base
        for each in records
    }
