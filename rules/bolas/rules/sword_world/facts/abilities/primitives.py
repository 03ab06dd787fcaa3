"""The few things that an ability can do. In content, each is a table that is known by its first key."""

from typing import Annotated, Literal

from bolas.encounter.authoring import (
    Count,
    Id,
    InputWarning,
    InvalidInput,
    OneOrMore,
    Positive,
    frozen_keywords,
    limits,
)
from bolas.rules.sword_world.facts.abilities.amounts import Amount
from bolas.rules.sword_world.facts.abilities.circumstances import Circumstances
from bolas.rules.sword_world.facts.basics.gear import Critical, Power
from bolas.rules.sword_world.facts.basics.names import STATS, STYLES, Edition, Element, Part

CHOSEN = "chosen"
"""Stands for whichever of an ability's `choices` is picked."""
Stats = Annotated[tuple[Annotated[str, STATS.extended({CHOSEN: ()})], ...], OneOrMore]
Permission = Literal[
    "aim_into_skirmish",
    "aim_past_skirmish",
    "breathe_water",
    "cast_silently",
    "clever",
    "converge",
    "cover_anyone",
    "cover_several",
    "exploit_weak_points",
    "free_targets",
    "golem",
    "hold_breath",
    "hurt_by_healing",
    "know_on_sight",
    "leave_skirmish",
    "never_prone",
    "no_criticals",
    "no_entanglement",
    "no_lungs",
    "olden",
    "pair_weapons",
    "pair_weapons_freely",
    "quick_potion",
    "rank_a",
    "rank_s",
    "rank_ss",
    "shrug_off_resisted",
    "spare_bystanders",
    "stay_up",
    "two_stones",
    "unhealed",
    "whole_target",
]
Deed = Literal["attack", "being_attacked", "declare", "full_move", "minor_action"]


def _check_positive(amount: Amount, key: str) -> None:
    numbers = [each for each in amount if isinstance(each, int)]
    if numbers and len(numbers) == len(amount) and sum(numbers) < 1:
        raise InvalidInput("out_of_range", value=sum(numbers), low=1, high=limits.NUMBER).at(key)


@frozen_keywords
class Conditional:
    """An effect applies when all of `when` hold, one of `when_any` if any are given, and none of `unless`.

    One that is `shared` also reaches an ally who holds the owner's hand, and one with an `edition` is left out
    of the other.
    """

    when: Circumstances = ()
    when_any: Circumstances = ()
    unless: Circumstances = ()
    shared: bool | None = None
    edition: Edition | None = None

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
    """Adds a term `to` some figures. It bears the ability's name, unless it has a `term` code of its own.

    One that comes from a special `part` is lost while that is bound. One that is `known` shows in the opponent's view.
    """

    add: Amount
    to: Stats
    term: Id | None = None
    part: Part | None = None
    known: bool | None = None


@frozen_keywords
class Base(Conditional):
    """Gives a check another standard value, which is used if it is the better."""

    base: Amount
    to: Stats
    term: Id | None = None


@frozen_keywords
class Soften(Conditional):
    """Halves or cancels damage that the owner takes. To `ignore` it is to be spared whatever comes with it, too."""

    soften: Literal["halve", "cancel", "ignore"]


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

    has_part: Part


@frozen_keywords
class HasAttack(Conditional):
    """Gives an unarmed attack where the sheet lists none of that style. Its other figures are a Wrestling weapon's."""

    has_attack: Annotated[str, STYLES]
    power: Power
    critical: Critical


@frozen_keywords
class Runs(Conditional):
    """Gives the owner a `procedure`: an ability that needs code.

    Several add up their `daily` uses; the last `action` holds.
    """

    procedure: Literal[
        "alternate_form", "change_fate", "counter", "cover", "dispel", "flight", "hold_hands", "hp_conversion", "soak"
    ]
    daily: Count | None = None
    action: Literal["major", "minor"] | None = None


@frozen_keywords
class Extra(Conditional):
    """Gives more Major Actions or declarations, or earns a further attack or spell `after` one, so many `times`.

    The further one must meet `next`, and with `same_target` be at whom the last was, unless the owner has the
    permission that it is `freed_by`.
    """

    extra: Literal["action", "declaration", "attack", "cast"]
    times: Amount = (1,)
    after: Literal["hit", "miss"] | None = None
    same_target: bool | None = None
    freed_by: Permission | None = None
    next: Circumstances = ()


@frozen_keywords
class Spread(Conditional):
    """Lets one attack or spell take so many targets. In an `area`, a bare id means each of its sections."""

    spread: Amount
    area: bool | None = None

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse fewer targets than one."""
        _check_positive(self.spread, "spread")


@frozen_keywords
class Multiply(Conditional):
    """Multiplies a spell's range, duration or casting rolls, and with them its MP; or doubles an attack's damage."""

    multiply: Literal["range", "duration", "casting_rolls", "damage"]


@frozen_keywords
class Pierce(Conditional):
    """Halves or ignores the Defense that the owner's blow meets."""

    pierce: Literal["halve", "ignore"]


@frozen_keywords
class Imbue(Conditional):
    """Makes the owner's weapons magic or silver, or gives them an element in place of any other."""

    imbue: Circumstances


@frozen_keywords
class Load(Conditional):
    """Gives one shot of a gun this Power. It takes so many `bullets`, and may heal."""

    load: Power
    bullets: Positive = 1
    heals: bool | None = None


@frozen_keywords
class Impose(Conditional):
    """Keeps its bearer in a state."""

    impose: Literal["asleep"]


@frozen_keywords
class Trigger(Conditional):
    """Does something `at` a moment: heals the owner, or does the rest to the opponent, or to the owner `on_self`.

    With `resisted_by`, the opponent is spared by a check against the ability's own. `leaves` begins what is `lasting`,
    for some `rounds` or for good, and `hold` keeps it on them until they escape. A hold that has a `squeeze` deals
    that, once a turn, in place of the section's attacks. One that `needs_damage` follows only a blow that got through.
    """

    at: Literal["hit", "miss", "evaded", "damaged", "round_end", "fight_start", "turn_start", "turn_end", "fallen"]
    heal: Amount = ()
    harm: Amount = ()
    element: Element | None = None
    resisted_by: Literal["fortitude", "willpower"] | None = None
    knocks_prone: bool | None = None
    leaves: bool | None = None
    rounds: Positive | None = None
    hold: bool | None = None
    squeeze: Amount = ()
    on_self: bool | None = None
    needs_damage: bool | None = None
    remind: Id | None = None

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse a trigger that does nothing, or that has nobody to do it to."""
        for key in ("heal", "harm"):
            _check_positive(getattr(self, key), key)
        deeds = (self.harm, self.knocks_prone, self.leaves, self.hold)
        if not (self.heal or self.remind or any(deeds)):
            raise InvalidInput("trigger_does_nothing")
        if self.squeeze and not self.hold:
            raise InvalidInput("missing_key", name="hold")
        if (self.hold and (self.at != "hit" or self.on_self)) or (
            self.at == "round_end" and any(deeds) and not self.on_self
        ):
            raise InvalidInput("trigger_has_no_opponent").at("at")


Primitive = (
    Add
    | Base
    | Soften
    | Grant
    | Forbid
    | HasPart
    | HasAttack
    | Runs
    | Extra
    | Spread
    | Multiply
    | Pierce
    | Imbue
    | Load
    | Impose
    | Trigger
)
