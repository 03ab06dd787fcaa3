"""What happens when an ability is used: a spell, a breath, a technique, an evocation or an item."""

from typing import Annotated, Literal

from bolas.encounter.authoring import Count, Id, InputWarning, InvalidInput, Positive, frozen_keywords
from bolas.rules.sword_world.facts.abilities.amounts import Amount
from bolas.rules.sword_world.facts.basics.damage_code import DamageCode
from bolas.rules.sword_world.facts.basics.gear import Critical, Modifiers, Power
from bolas.rules.sword_world.facts.basics.names import ELEMENTS, Element, School

RANKS = ("B", "A", "S", "SS")


@frozen_keywords
class Usage:
    """One use. It deals or heals `power` on the table, or `damage` dice, plus an `amount`; with a `duration` it lasts.

    `area` is the most sections that it takes, and `cooldown` the turns to sit out before the next. A `hostile` one is
    resisted by allies too, and a `certain` one has no roll to use it.
    """

    mp: Count = 0
    power: Power | None = None
    critical: Critical = 10
    element: Element | None = None
    resist: Literal["half", "neg", "none", "temporary", "optional"] = "half"
    resisted_by: Literal["willpower", "fortitude", "evasion"] = "willpower"
    breath: bool = False
    heals: bool = False
    wakes: bool = False
    duration: Positive | None = None
    modifiers: Modifiers = ()
    implement: Id | None = None
    damage: DamageCode | None = None
    amount: Amount = ()
    physical: bool | None = None
    area: Positive | None = None
    cooldown: Count | None = None
    action: Literal["major", "minor", "either", "ten_minutes"] | None = None
    target: Literal["self", "other", "entire", "every_section"] | None = None
    shape: Literal["shot", "line", "touch", "around"] | None = None
    range: Count | None = None
    standard_value: Amount = ()
    certain: bool | None = None
    hostile: bool | None = None
    weak: bool | None = None
    restores_mp: bool | None = None
    cures: Annotated[str, ELEMENTS.extended({"asleep": ()})] | None = None
    knocks_prone: bool | None = None
    needs_move: bool | None = None
    once_a_turn: bool | None = None
    daily: Positive | None = None
    ranks: tuple[int, ...] = ()
    cards: Positive | None = None
    colour: Literal["red", "green", "black", "white", "gold"] | None = None
    remind: Id | None = None

    @property
    def has_figure(self) -> bool:
        """Whether it deals or restores some amount."""
        return self.power is not None or self.damage is not None or bool(self.amount)

    @property
    def lasts_by_section(self) -> bool:
        """Whether what it leaves is on the sections that it took. A sheet's own spell is on the whole body."""
        return self.duration is not None and self.target in (None, "other") and not isinstance(self, Spell)

    @property
    def is_harmful(self) -> bool:
        """Whether it is meant for foes."""
        return bool(self.hostile) or (self.has_figure and not (self.heals or self.wakes or self.restores_mp))

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse two ways to roll, and ranks that are not one for each card."""
        if self.power is not None and self.damage is not None:
            raise InvalidInput("power_or_damage").at("damage")
        if len(self.ranks) not in (0, len(RANKS)):
            raise InvalidInput("wrong_row_count", count=len(RANKS)).at("ranks")


@frozen_keywords
class Spell(Usage):
    """A spell or breath weapon on a sheet. With a `duration` it leaves its `modifiers`."""

    id: Id
    mp: Count
    magic_power: int
    school: School | None = None
