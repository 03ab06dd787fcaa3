"""How a ruleset changes without changing the meaning of a log that it has already written.

A log is resumed, forked and audited under the version in its head, and a new fight gets the newest. What a rule would
work out from a sheet is settled into the head. Any other change of ruling is a `Correction`, which marks the rule.
"""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, TypeVar, cast

from bolas.encounter.model.annotations import fields_of, outline_of
from bolas.encounter.model.values import changed, frozen

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


@frozen
class Correction:
    """A change of ruling, which the logs of this `version` of a ruleset and later have.

    Mark the function that is the ruling with `since`, or ask `state.has` where it is only a part of one.
    """

    version: int
    before: Any = None
    """What a marked function gives in older logs: a value, or a function of the same arguments."""


def since(correction: Correction) -> Callable[[F], F]:
    """Mark a function, of a state or a resolution first, that older logs do without."""
    before = correction.before

    def mark(rule: F) -> F:
        @wraps(rule)
        def by_version(first: Any, *others: Any, **named: Any) -> Any:
            if first.has(correction):
                return rule(first, *others, **named)
            return before(first, *others, **named) if callable(before) else before

        return cast(F, by_version)

    return mark


@frozen
class AddedIn:
    """Annotates an event's field that logs older than this `version` lack. It must be None or empty by default."""

    version: int


def is_same_in(version: int, logged: T, due: T) -> bool:
    """Tell whether two events agree in every field that a log of this version has."""
    if logged == due:
        return True
    cls: type = type(due)
    newer = _defaults_of_newer_fields(cls, version)
    return type(logged) is cls and changed(logged, **newer) == changed(due, **newer)


@cache
def _defaults_of_newer_fields(cls: type, version: int) -> dict[str, object]:
    return {
        field.name: field.default
        for field in fields_of(cls)
        if (mark := outline_of(field.type).marked(AddedIn)) and mark.version > version
    }
