"""The places where a race can touch the rules. Each race overrides what it needs, in a file of its own."""

from typing import ClassVar, Literal

from bolas.encounter.events import Term
from bolas.encounter.values import frozen, frozen_keywords
from bolas.rules.sword_world.facts.state import Fighter

ROUNDS_IN_AN_HOUR = 360

Softening = Literal["halved", "immune"] | None


@frozen_keywords
class Harm:
    """What kind of damage is coming. `resisted` means Resist: Half, and that the check succeeded."""

    kind: Literal["physical", "magic", "direct"]
    source: str | None = None
    element: str | None = None
    silver: bool = False
    resisted: bool = False


@frozen
class Traits:
    """One combatant's racial traits. `grade` is 0, or 1 from level 6 and 2 from level 11 if traits improve."""

    parts: ClassVar[tuple[str, ...]] = ()
    """Special parts that a tangling weapon can catch."""
    shrugs_off_resisted_spells: ClassVar[bool] = False
    grace: ClassVar[str | None] = None
    """The trait that softens harm or is shared by hand."""

    fighter: Fighter
    grade: int

    def daily_uses(self) -> dict[str, int]:
        """How often each ability may be used in a day."""
        return {}

    def uses_left(self, ability: str) -> int:
        return max(0, self.daily_uses().get(ability, 0) - self.fighter.uses_spent.get(ability, 0))

    def check_terms(self, purpose: str, opponent: Fighter | None) -> list[Term]:
        """What the race adds to a check."""
        return []

    def danger_sense_base(self) -> Term | None:
        """A base for Danger Sense that may stand in for the sheet's."""
        return None

    def fate_bonus(self) -> int:
        """What Change Fate adds to a flipped roll."""
        return 0

    def damage_dealt_terms(self) -> list[Term]:
        """What the race adds to the damage of its attacks and spells."""
        return []

    def damage_taken_terms(self, harm: Harm) -> list[Term]:
        """What a weakness adds to damage taken."""
        return []

    def softens(self, harm: Harm) -> Softening:
        return None

    def softens_for_ally(self, harm: Harm) -> Softening:
        """The same, for an ally who holds their hand."""
        return None

    def shares_by_hand(self) -> bool:
        return False

    def breathes_water(self) -> bool:
        return False

    def casts_silently(self) -> bool:
        return False

    def allows_pace(self, pace: str) -> bool:
        return True

    def conversion_is_minor(self) -> bool:
        return False

    def has_alternate_form(self) -> bool:
        return False
