"""What an import found on a sheet, and how much of each ability Bolas plays."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from bolas.encounter.authoring import InputWarning, Json, frozen
from bolas.rules.sword_world.facts.abilities.library import shipped

Status = Literal["automated", "no_effect", "partly", "manual"]


@frozen
class FoundAbility:
    """A skill, feat, technique or school: the `name` that `use` takes, and its `heading` as the sheet has it.

    With `no_effect` it does nothing in a fight. With `partly`, Bolas rolls its check and the GM applies the rest.
    """

    name: str
    heading: str
    status: Status


class ImportedSheet(NamedTuple):
    """A `[[combatant]]` table, a warning for each thing skipped or guessed, and every ability found.

    An arts sheet's table `is_library`. A Rider's `notes` may name their mount, by any name that it is `known_as`. One
    form of a monster keeps its `export`, to be read again beside the other.
    """

    table: Json
    warnings: tuple[InputWarning, ...] = ()
    abilities: tuple[FoundAbility, ...] = ()
    is_library: bool = False
    notes: str | None = None
    known_as: tuple[str, ...] = ()
    export: Mapping[str, object] | None = None


def status_of(name: str) -> Status:
    """Return the status of a shipped ability, in any of its spellings. An unknown one is the GM's."""
    usual = shipped().find(name)
    return "manual" if usual is None or shipped().abilities[usual].manual else "automated"
