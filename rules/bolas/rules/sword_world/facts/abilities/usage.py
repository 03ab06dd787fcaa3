"""What happens when an ability is used: a spell, a breath, a technique, an evocation or an item."""

from typing import Annotated, Literal, Self

from bolas.encounter.abilities import definitions as base
from bolas.encounter.abilities.expressions import Amount, Conditions, Number
from bolas.encounter.authoring import (
    Count,
    DiceCode,
    Id,
    InputWarning,
    InvalidInput,
    OneOrMore,
    Positive,
    changed,
    frozen_keywords,
    limits,
    normal_name,
)
from bolas.rules.sword_world.facts.abilities.primitives import (
    AnyVerb,
    Curable,
    Cure,
    Fell,
    Gain,
    Harm,
    Heal,
    Hold,
    Leave,
    Rolling,
    Wake,
    flagged,
)
from bolas.rules.sword_world.facts.basics.gear import Critical, Modifiers, Power
from bolas.rules.sword_world.facts.basics.names import CIRCUMSTANCES, RANKS, Classification, Element, School

Colour = Literal["red", "green", "black", "white", "gold"]
_SOME_ROUNDS = 3  # Stands in a summary for a duration that is an expression, or has no end.
WIDEST = 6
"""The radius, in metres, past which no circle grows."""


def radius_for(sections: int) -> int:
    """Return the radius of a skirmish, in metres: 3 for up to five sections, and 1 more for each five, up to 6."""
    return min(WIDEST, 3 + max(0, sections - 1) // 5)


@frozen_keywords
class Usage(base.Usage):
    """One use. For short, it deals or heals `power` or `damage` dice plus an `amount`, and lasts for a `duration`.

    `area` is the most sections that it takes, and `cooldown` the turns to sit out before the next. A `hostile` one is
    resisted by allies too, and a `certain` one has no roll to use it.
    """

    do: tuple[AnyVerb, ...] = ()  # type: ignore[assignment]
    mp: Count = 0
    power: Power | None = None
    critical: Critical = 10
    element: Element | None = None
    second_element: Element | None = None
    counts_as: Annotated[tuple[Annotated[str, CIRCUMSTANCES], ...], OneOrMore] = ()
    untyped_for: Classification | None = None
    exempt: Literal["savings", "lengthening", "metamagic"] | None = None
    resist: Literal["half", "neg", "none", "temporary", "optional"] = "half"
    resisted_by: Literal["willpower", "fortitude", "evasion"] = "willpower"
    breath: bool = False
    heals: bool = False
    wakes: bool = False
    duration: Positive | None = None
    modifiers: Modifiers = ()
    implement: Id | None = None
    damage: DiceCode | None = None
    amount: Amount = ()
    physical: bool | None = None
    radius: Count | None = None
    cooldown: Count | None = None
    action: Literal["major", "minor", "either", "ten_minutes"] | None = None
    target: Literal["self", "other", "entire", "every_section"] | None = None
    shape: Literal["shot", "line", "touch", "around"] | None = None
    range: Count | None = None
    standard_value: Amount = ()
    hostile: bool | None = None
    weak: bool | None = None
    restores_mp: bool | None = None
    cures: Curable | None = None
    knocks_prone: bool | None = None
    needs_move: bool | None = None
    preparation: Literal["also", "only"] | None = None
    zone: bool | None = None
    once_a_turn: bool | None = None
    group: Id | None = None
    spend: tuple[Count, ...] = ()
    up_to: Positive | None = None
    one_a_side: bool | None = None
    to_resist: Amount = ()
    works_when: Conditions = ()
    sequence: Id | None = None
    step: Positive | None = None
    at_random: Positive | None = None
    delayed: bool | None = None
    daily: Number | None = None
    symbolic_lore: bool | None = None
    per_target: Literal["day", "hour"] | None = None
    ranks: tuple[int, ...] = ()
    cards: Positive | None = None
    colour: Colour | None = None
    with_colour: Colour | None = None
    remind: Id | None = None
    remind_ja: Id | None = None

    @property
    def most(self) -> int | None:
        """The most sections that its circle takes, if it has one."""
        return self.area or (limits.NUMBER if self.radius else None)

    @property
    def circle(self) -> int | None:
        """Its radius in metres, if it has a circle. By default that is a skirmish's of as many sections."""
        return self.radius or (self.area and radius_for(self.area))

    @property
    def has_figure(self) -> bool:
        """Whether it deals or restores some amount."""
        return self._is_rolled or any(isinstance(each, Rolling) for each in self.on_targets)

    @property
    def _is_rolled(self) -> bool:
        return self.power is not None or self.damage is not None or bool(self.amount)

    @property
    def lasts_by_section(self) -> bool:
        """Whether what it leaves is on the sections that it took. A sheet's own spell is on the whole body."""
        return self.duration is not None and self.target in (None, "other") and not isinstance(self, Spell)

    @property
    def is_harmful(self) -> bool:
        """Whether it is meant for foes."""
        return bool(self.hostile) or self.harms or self.who == "foes"

    @property
    def harms(self) -> bool:
        is_short_for_harm = self._is_rolled and not (self.heals or self.wakes or self.restores_mp)
        return is_short_for_harm or any(isinstance(each, Harm | Fell) for each in self.on_targets)

    def long_form(self) -> Self:
        """Return it with all that it does in `do`. The short keys then sum up what it does to its targets."""
        do = [
            *([self._figure()] if self._is_rolled else []),
            *[Wake(wakes=True)] * self.wakes,
            *([Cure(cures=(self.cures,))] if self.cures else []),
            *flagged(leaves=self.duration, rounds=self.duration, knocks_prone=self.knocks_prone),
            *(
                changed(each, element=each.element or self.element) if isinstance(each, Harm) else each
                for each in self.do
            ),
            *([base.Remind(remind=self.remind, remind_ja=self.remind_ja)] if self.remind else []),
        ]
        cost = {normal_name(name): (name, amount) for name, amount in (self.cost or {}).items()}
        mp = (*[self.mp] * bool(self.mp), *cost.pop("mp", ("", ()))[1])
        whole = changed(self, do=tuple(do), cost={**({"mp": mp} if mp else {}), **dict(cost.values())})
        whole = changed(whole, per_target="day") if self.symbolic_lore else whole
        if not (self.do or self.cost):
            return whole
        first = {type(each): each for each in reversed(whole.on_targets)}
        left = first.get(Leave)
        return changed(
            whole,
            mp=sum(each for each in mp if isinstance(each, int)),
            heals=Heal in first,
            wakes=Wake in first,
            cures=first[Cure].cures[0] if Cure in first else None,
            element=self.element or getattr(first.get(Harm), "element", None),
            physical=self.physical or getattr(first.get(Harm), "physical", None),
            duration=left and (left.rounds if isinstance(left.rounds, int) else _SOME_ROUNDS),
        )

    def _figure(self) -> Rolling:
        amount = self.amount or (0,)
        if self.restores_mp:
            return Gain(gain=amount, of="mp", who="targets", dice=self.damage, power=self.power)
        if self.heals or self.wakes:
            return Heal(heal=amount, dice=self.damage, power=self.power)
        how = {"element": self.element, "physical": self.physical, "critical": self.critical}
        return Harm(harm=amount, dice=self.damage, power=self.power, **how)  # type: ignore[arg-type]

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse two ways to roll, and ranks that are not one for each card."""
        super().check(warnings)
        if any(isinstance(each, Hold) for each in self.do):
            raise InvalidInput("trigger_has_no_opponent").at("do")
        base.check_positive(self.daily, "daily")
        if self.zone and not (self.circle and self.long_form().duration and self.resist == "none"):
            raise InvalidInput("zone_lacks_keys").at("zone")
        if self.power is not None and self.damage is not None:
            raise InvalidInput("power_or_damage").at("damage")
        if len(self.ranks) not in (0, len(RANKS)):
            raise InvalidInput("wrong_row_count", count=len(RANKS)).at("ranks")
        if self.spend and (self.ranks or len(self.spend) != len(("least", "most")) or self.spend[0] > self.spend[1]):
            raise InvalidInput("bad_spend").at("spend")
        if self.up_to and (self.most or self.shape == "line" or not self.takes_targets):
            raise InvalidInput("up_to_or_area").at("up_to")
        for key in (key for key in ("at_random", "delayed") if getattr(self, key) and self.takes_targets):
            raise InvalidInput("missing_key", name="who").at(key)

    def widened(self, metres: int) -> Self:
        """Return it with a larger circle, which takes five more sections for each metre."""
        return changed(self, radius=(self.circle or 0) + metres, area=self.area and self.area + 5 * metres)

    def value_for(self, rank: str | None, spend: int | None) -> int | None:
        """Return the `value` that a choice of cards or of an amount gives it: by default the least."""
        if self.ranks:
            return self.ranks[RANKS.index(rank or RANKS[0])]
        return (self.spend[0] if spend is None else spend) if self.spend else None


@frozen_keywords
class Spell(Usage):
    """A spell or breath weapon on a sheet. With a `duration` it leaves its `modifiers`."""

    id: Id
    mp: Count
    magic_power: int
    school: School | None = None
