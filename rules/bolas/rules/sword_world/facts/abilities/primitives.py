"""The few things that an ability can do. In content, each is a table that is known by its first key."""

from typing import Annotated, Literal

from bolas.encounter.authoring import Count, Id, OneOrMore, Positive, Vocabulary, frozen_keywords
from bolas.rules.sword_world.facts.abilities.circumstances import Circumstances
from bolas.rules.sword_world.facts.names import STATS, Part

FIGURES = Vocabulary("figure", dict.fromkeys(("value", "level", "strength_bonus", "intelligence_bonus"), ()))
Amount = Annotated[tuple[int | Annotated[str, FIGURES], ...], OneOrMore]
"""A number, one of the owner's figures, or a list of these to add up. `value` is the one beside the ability's name."""
Stats = Annotated[tuple[Annotated[str, STATS], ...], OneOrMore]
Permission = Literal[
    "breathe_water",
    "cast_silently",
    "hold_breath",
    "no_lungs",
    "no_entanglement",
    "pair_weapons",
    "pair_weapons_freely",
    "rank_a",
    "rank_s",
    "rank_ss",
    "shrug_off_resisted",
]
Deed = Literal["full_move"]


@frozen_keywords
class Conditional:
    """An effect applies when all of `when` hold, one of `when_any` if any are given, and none of `unless`.

    One that is `shared` also reaches an ally who holds the owner's hand.
    """

    when: Circumstances = ()
    when_any: Circumstances = ()
    unless: Circumstances = ()
    shared: bool | None = None

    @property
    def is_conditional(self) -> bool:
        """Whether it depends on the circumstances at all."""
        return bool(self.when or self.when_any or self.unless)

    def applies(self, circumstances: frozenset[str]) -> bool:
        """Tell whether it applies in these circumstances."""
        one_holds = not self.when_any or not circumstances.isdisjoint(self.when_any)
        return one_holds and circumstances.issuperset(self.when) and circumstances.isdisjoint(self.unless)


@frozen_keywords
class Add(Conditional):
    """Adds a term `to` some figures. It bears the ability's name, unless it has a `term` code of its own."""

    add: Amount
    to: Stats
    term: Id | None = None


@frozen_keywords
class Base(Conditional):
    """Gives a check another standard value, which is used if it is the better."""

    base: Amount
    to: Stats
    term: Id | None = None


@frozen_keywords
class Soften(Conditional):
    """Halves or cancels damage that the owner takes."""

    soften: Literal["halve", "cancel"]


@frozen_keywords
class Grant(Conditional):
    """Lets the owner do something, or spares them something, perhaps for only so many `rounds` under water."""

    grant: Permission
    rounds: Positive | None = None


@frozen_keywords
class Forbid(Conditional):
    """Keeps the owner from doing something.

    The refusal names the ability, unless it has a `refusal` code of its own.
    """

    forbid: Deed
    refusal: Id | None = None


@frozen_keywords
class HasPart(Conditional):
    """Gives the owner a special part that can be caught, where the sheet lists none."""

    part: Part


@frozen_keywords
class Runs(Conditional):
    """Gives the owner a `procedure`: an ability that needs code.

    Several add up their `daily` uses; the last `action` holds.
    """

    procedure: Literal[
        "alternate_form", "change_fate", "cover", "dispel", "flight", "hold_hands", "hp_conversion", "soak"
    ]
    daily: Count | None = None
    action: Literal["major", "minor"] | None = None


Primitive = Add | Base | Soften | Grant | Forbid | HasPart | Runs
