"""One target of an attack or a spell."""

from typing import Annotated

from bolas.encounter.authoring import Id, ShortFor, frozen


@frozen
class Target:
    """A combatant, or one `section` of it."""

    target: Id
    section: Id | None = None


Targets = tuple[Annotated[Target, ShortFor("target")], ...]
