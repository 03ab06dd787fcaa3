"""Frozen value classes, and the marks that their fields may carry."""

from collections.abc import Callable, Iterable
from functools import cache
from operator import attrgetter
from typing import Annotated, Any, TypeVar, dataclass_transform

import attrs

T = TypeVar("T")

SECRET = "secret"
Secret = Annotated[T, SECRET]
"""An event field that only the GM and the side of the event's `who` may see."""

GM_ONLY = "gm_only"
GmOnly = Annotated[T, GM_ONLY]
"""An event field that no side may see."""

Json = dict[str, Any]


new_instance = object.__new__
set_attribute = object.__setattr__


@dataclass_transform(frozen_default=True, field_specifiers=(attrs.field,))
def frozen(cls: type[T]) -> type[T]:
    """Declare a frozen `attrs` class."""
    return _declare(cls, kw_only=False)


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(attrs.field,))
def frozen_keywords(cls: type[T]) -> type[T]:
    """Declare a frozen `attrs` class whose fields are given by name."""
    return _declare(cls, kw_only=True)


def changed(value: T, /, **changes: object) -> T:
    """Copy a frozen value with some fields replaced, several times faster than `attrs.evolve`."""
    copy = new_instance(type(value))
    set_attribute(copy, "__dict__", value.__dict__ | changes)
    return copy


def fields_of(cls: type) -> "tuple[attrs.Attribute[Any], ...]":
    """Return a frozen class's fields, with their annotations resolved."""
    fields: tuple[attrs.Attribute[Any], ...] = attrs.fields(cls)
    if any(isinstance(field.type, str) for field in fields):
        attrs.resolve_types(cls, include_extras=True)
    return fields


def by_first_key(classes: Iterable[type]) -> dict[str, type]:
    """Return the classes of a union by the key that tells each from the others: the first that it requires."""
    return {next(each.name for each in fields_of(cls) if each.default is attrs.NOTHING): cls for cls in classes}


def _declare(cls: type[T], *, kw_only: bool) -> type[T]:
    # Compiling three methods for each of a game's hundred classes would double the import time, so they are shared.
    # Without slots a class is also quicker to define, and its values quicker to copy.
    for name, method in (("__eq__", _equal), ("__hash__", _hash), ("__repr__", _show)):
        if name not in cls.__dict__:
            setattr(cls, name, method)
    return attrs.frozen(cls, slots=False, kw_only=kw_only, eq=False, repr=False)


@cache
def _compared(cls: Any) -> Callable[[object], object]:
    return attrgetter("__class__", *(field.name for field in attrs.fields(cls) if field.eq))


def _equal(self: Any, other: Any) -> Any:
    if other.__class__ is not self.__class__:
        return NotImplemented
    compared = _compared(self.__class__)
    return compared(self) == compared(other)


def _hash(self: Any) -> int:
    return hash(_compared(self.__class__)(self))


def _show(self: Any) -> str:
    values = ((field, getattr(self, field.name)) for field in attrs.fields(type(self)))
    given = ", ".join(f"{field.name}={value!r}" for field, value in values if value is not field.default)
    return f"{type(self).__name__}({given})"
