"""What a sheet can carry and know: weapons, shields, tools and declared feats."""

from typing import Annotated, Literal

from bolas.encounter.authoring import (
    Between,
    Count,
    Id,
    InputWarning,
    InvalidInput,
    Modifier,
    Positive,
    frozen_keywords,
)
from bolas.rules.sword_world.facts.basics.names import STATS, STYLES, Category, Element, Grip, Part

LOWEST_CRITICAL = 8

Power = Annotated[int, Between(0, 100)]
Critical = Annotated[int, Between(LOWEST_CRITICAL)]


class _KnownStat:
    def refine(self, modifier: Modifier, warnings: list[InputWarning]) -> Modifier:
        return Modifier(STATS.refine(modifier.stat, warnings), modifier.value)


Modifiers = tuple[Annotated[Modifier, _KnownStat()], ...]


@frozen_keywords
class Tool:
    """Something held that is no weapon, such as a wand. Of two things for one hand, the later starts put away."""

    id: Id
    hand: Grip
    stowed: bool = False

    @property
    def hands(self) -> tuple[str, ...]:
        """The hands that it takes."""
        return ("right", "left") if self.hand == "both" else () if self.hand == "none" else (self.hand,)


@frozen_keywords
class Shield(Tool):
    """A shield, with its share of the sheet's Evasion and Defense."""

    evasion: int = 0
    defense: int = 0


@frozen_keywords
class Weapon(Tool):
    """A weapon with its final figures. One with `hand = "none"` is natural, and `uses` names the part that strikes.

    A gun of Power 0 shoots only enchanted bullets. One that is the `same_as` another is a second way to use that item,
    such as in both hands or thrown. A natural one that is `paired` is there on both sides, as fists are.
    """

    accuracy: int
    power: Power
    critical: Critical
    extra_damage: int
    category: Category | None = None
    rank: Literal["B", "A", "S", "SS"] | None = None
    required_strength: Count = 0
    thrown: bool = False
    entangles: bool = False
    harmless: bool = False
    magic_damage: bool = False
    silver: bool = False
    element: Element | None = None
    uses: Part | None = None
    magic: bool | None = None
    edged: bool | None = None
    style: Annotated[str, STYLES] | None = None
    range: Count | None = None
    capacity: Positive | None = None
    required_spirit: Count = 0
    same_as: Id | None = None
    paired: bool = False

    @property
    def item(self) -> str:
        """The id under which it is held, dropped or bound."""
        return self.same_as or self.id

    @property
    def unarmed_style(self) -> str | None:
        """The kind of unarmed attack that it is, if it says so or is named for one."""
        is_unarmed = self.category == "wrestling" or (self.category is None and not self.hands)
        return self.style or (STYLES.find(self.id) if is_unarmed else None)

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse keys that do not suit its hand, and warn of a weapon that the rules will not let anyone use."""
        if self.paired if self.hands else self.same_as:
            raise InvalidInput("not_for_this_hand", hand=self.hand).at("paired" if self.hands else "same_as")
        if self.category == "tangling" and self.rank == "B":
            warnings.append(InputWarning("no_b_rank", weapon=self.id))


@frozen_keywords
class DeclaredFeat:
    """A feat declared as a Minor Action: `attack` changes this turn's attacks, `lasting` holds until the next turn."""

    name: Id
    attack: Modifiers = ()
    lasting: Modifiers = ()
    melee_only: bool = True
