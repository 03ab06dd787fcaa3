"""Frozen value classes, and the marks that their fields may carry."""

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


# Without slots a frozen class is quicker to define, to build and to copy.
@dataclass_transform(frozen_default=True, field_specifiers=(attrs.field,))
def frozen(cls: type[T]) -> type[T]:
    """Declare a frozen `attrs` class."""
    return attrs.frozen(cls, slots=False)


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(attrs.field,))
def frozen_keywords(cls: type[T]) -> type[T]:
    """Declare a frozen `attrs` class whose fields are given by name."""
    return attrs.frozen(cls, slots=False, kw_only=True)


def changed(value: T, /, **changes: object) -> T:
    """Copy a frozen value with some fields replaced, several times faster than `attrs.evolve`."""
    copy = object.__new__(type(value))
    fields = copy.__dict__
    fields.update(value.__dict__)
    fields.update(changes)
    return copy
