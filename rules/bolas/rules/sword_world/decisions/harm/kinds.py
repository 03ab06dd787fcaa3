"""What kind of damage is coming."""

from typing import Literal

from bolas.encounter.authoring import Moment, Term, changed, frozen_keywords
from bolas.rules.sword_world.facts.basics.names import ELEMENTS
from bolas.rules.sword_world.facts.state import Fight, Fighter


@frozen_keywords
class Harm:
    """Damage of one `kind` from a `source`. `resisted` means Resist: Half, and that the check succeeded.

    `circumstances` say the rest, such as its element and the weapon's category.
    """

    kind: Literal["physical", "magic", "direct"]
    source: str | None = None
    resisted: bool = False
    circumstances: frozenset[str] = frozenset()
    source_section: str | None = None
    figures: tuple[tuple[str, int], ...] = ()
    death: tuple[Term, ...] = ()
    """What it adds to a Death Check that it brings on."""

    def against(self, target: Fighter, use: object) -> "Harm":
        """Return it without its use's element, if that has none for such as the target."""
        untyped = getattr(use, "untyped_for", None)
        if untyped and untyped == getattr(target.sheet, "nature", "humanoid"):
            return changed(self, circumstances=self.circumstances.difference(ELEMENTS.names))
        return self

    def as_met(self, state: Fight, section: str | None = None) -> Moment:
        """Return the moment of this damage, for the one who takes it."""
        circumstances = self.circumstances.union((self.kind, "resisted") if self.resisted else (self.kind,))
        source = None if self.source is None else state.combatants[self.source]
        return Moment(circumstances, source, section, self.source_section, self.figures)
