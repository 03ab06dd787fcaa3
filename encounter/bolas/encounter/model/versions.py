"""How a ruleset changes without changing the meaning of a log that it has already written.

A log is resumed, forked and audited under the version in its head, and a new fight gets the newest. What a rule would
work out from a sheet is settled into the head. Any other change of ruling is a `Correction` that the rule asks about.
"""

from functools import cache
from typing import TypeVar

from bolas.encounter.model.annotations import fields_of, outline_of
from bolas.encounter.model.values import changed, frozen

T = TypeVar("T")


@frozen
class Correction:
    """A change of ruling, which the logs of this `version` of a ruleset and later have. Ask `state.has` about it."""

    version: int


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
    return changed(logged, **newer) == changed(due, **newer)


@cache
def _defaults_of_newer_fields(cls: type, version: int) -> dict[str, object]:
    return {
        field.name: field.default
        for field in fields_of(cls)
        if (mark := outline_of(field.type).marked(AddedIn)) and mark.version > version
    }
