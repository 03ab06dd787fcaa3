"""Sword World's effects and verbs, on top of the engine's. In content, each is a table known by its first key."""

from typing import Annotated, Literal, Self

from bolas.encounter.abilities import definitions as base
from bolas.encounter.abilities.definitions import Remind, Summon, Verb, check_positive
from bolas.encounter.abilities.expressions import Amount, Conditions, Number
from bolas.encounter.authoring import (
    Between,
    Count,
    DiceCode,
    Id,
    InputWarning,
    InvalidInput,
    OneOrMore,
    Positive,
    Vocabulary,
    changed,
    frozen_keywords,
)
from bolas.rules.sword_world.facts.basics.gear import Critical, Power
from bolas.rules.sword_world.facts.basics.names import (
    CIRCUMSTANCES,
    ELEMENTS,
    SCORES,
    STATES,
    STATS,
    STYLES,
    Choice,
    Classification,
    Edition,
    Element,
    Part,
)

CHOSEN = "chosen"
"""Stands for whichever of an ability's `choices` is picked."""
Stats = Annotated[tuple[Annotated[str, STATS.extended({CHOSEN: (), **SCORES.names})], ...], OneOrMore]
CHOSE = "chose_"
"""Before one of the choices, makes the condition that it is the one picked."""
UNDER = "under_"
"""Before the name of an ability, makes the condition that it has been left on someone."""
AS_IT_BEGINS = frozenset(("max_hp", "max_mp", *SCORES.names))
"""The figures that only a lasting effect can change, by an amount that is settled as it begins."""
DISPELLED = ("spell", "technique", "song", "evocation", "skill")
"""The kinds of ability that a cure may name."""
Curable = Annotated[str, ELEMENTS.extended({**STATES.names, **dict.fromkeys((*DISPELLED, "any"), ())})]
OF_A_CASTING = ("source_turn_end", "expiry")
"""The moments that only a lasting effect has."""
Store = Literal["hp", "mp"]
_TOTALS_OF_2D = 11
_DEFENCES = Vocabulary("stat", {each: STATS.names[each] for each in ("evasion", "fortitude", "willpower")})
_ATTEMPTS = ("accuracy", "casting", "initiative", "knowledge")
Permission = Literal[
    "act_after_full_move",
    "act_after_normal_move",
    "aim_into_skirmish",
    "aim_past_skirmish",
    "all_sections",
    "barbarous",
    "blocks_double",
    "breathe_water",
    "cast_silently",
    "clever",
    "converge",
    "cover_anyone",
    "cover_several",
    "exploit_weak_points",
    "fly",
    "free_hands",
    "free_servants",
    "free_targets",
    "golem",
    "hold_breath",
    "hurt_by_healing",
    "irresistible",
    "know_on_sight",
    "leave_skirmish",
    "mount_casts",
    "never_prone",
    "no_criticals",
    "no_entanglement",
    "no_lungs",
    "no_remedies",
    "olden",
    "pair_heavy_weapons",
    "pair_weapons",
    "pair_weapons_freely",
    "pay_with_charges",
    "quick_potion",
    "rank_a",
    "rank_s",
    "rank_ss",
    "remote_command",
    "reroll_chart",
    "shrug_off_resisted",
    "spare_bystanders",
    "stay_up",
    "sturdy_servant",
    "sure_footed",
    "sure_criticals",
    "tandem",
    "touch_at_range",
    "two_stones",
    "unhealed",
    "whole_target",
]
Deed = Literal[
    "attack",
    "being_attacked",
    "cast",
    "declare",
    "fly",
    "full_move",
    "major_action",
    "minor_action",
    "move",
    "target",
    "being_targeted",
    "pay",
    "stand_up",
    "use",
    "normal_move",
    "aim",
]


@frozen_keywords
class Conditional(base.Conditional):
    """One that is `shared` also reaches an ally who holds the owner's hand. One with an `edition` is only in that."""

    shared: bool | None = None
    edition: Edition | None = None

    @property
    def reaches_others(self) -> bool:
        return bool(self.shared) or super().reaches_others

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse a condition on flight, which could itself turn on flight."""
        super().check(warnings)
        if self.is_conditional and "fly" in (getattr(self, "grant", None), getattr(self, "forbid", None)):
            raise InvalidInput("flight_is_outright")


@frozen_keywords
class Add(Conditional, base.Add):
    """Its term bears the ability's name, unless it has a `term` code of its own.

    One that comes from a special `part` is lost while that is bound. One that is `known` shows in the opponent's view.
    Of those that are the `best_of` one word, only the greatest counts.
    """

    to: Stats
    term: Id | None = None
    part: Part | None = None
    known: bool | None = None
    best_of: Id | None = None

    @property
    def is_plain(self) -> bool:
        return super().is_plain and not self.best_of


@frozen_keywords
class Base(Conditional):
    """Gives a check another standard value, which is used if it is the better."""

    SUBJECT = "to"
    base: Amount
    to: Stats
    term: Id | None = None


@frozen_keywords
class Soften(Conditional):
    """Lessens damage that the owner takes, or what comes with it, or turns it to their good."""

    SUBJECT = "soften"
    soften: Literal["halve", "cancel", "ignore", "ward", "halve_applied", "absorb", "heal", "reflect"]


@frozen_keywords
class PassOn(Conditional):
    """Moves up to so much of the damage that gets through to the ability's owner, and spends one of any charges."""

    passes_on: Amount


@frozen_keywords
class Fix(Conditional):
    """Takes this total in place of the 2d of the owner's `damage` or `checks`. If `optional`, they are asked."""

    SUBJECT = "rolls"
    fixes: Annotated[int, Between(2, 12)]
    rolls: Literal["damage", "checks"]
    optional: bool | None = None


@frozen_keywords
class Automatic(Conditional):
    """Settles a check without a roll, or does so only if a die shows `on` or more."""

    SUBJECT = "to"
    automatic: Literal["success", "failure"]
    to: Annotated[tuple[Annotated[str, _DEFENCES], ...], OneOrMore]
    on: Annotated[int, Between(2, 6)] | None = None


@frozen_keywords
class Grant(Conditional):
    """Lets the owner do something, or spares them something, perhaps for only so many `rounds` under water."""

    SUBJECT = "grant"
    grant: Permission
    rounds: Positive | None = None


@frozen_keywords
class Forbid(Conditional, base.Forbid):
    forbid: Deed


@frozen_keywords
class Impose(Conditional, base.Impose):
    impose: Annotated[str, STATES]


@frozen_keywords
class Lend(Conditional):
    """Gives the bearer of a lasting effect another ability, by its name."""

    lends: Id

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse a condition, or anyone but the bearer."""
        for key in (key for key in ("when", "when_any", "unless", "who") if getattr(self, key)):
            raise InvalidInput("lent_outright").at(key)


@frozen_keywords
class Wield(Conditional):
    """Gives a character who bears a lasting effect a melee weapon of this Power, named for the ability.

    One of a `style` is a Wrestling weapon, and is not given to someone who has the like.
    """

    wields: Number
    critical: Critical = 10
    style: Annotated[str, STYLES] | None = None
    magic: bool | None = None

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse a condition, as for a loan, and a Power that is no number and not its `value`."""
        Lend.check(self, warnings)  # type: ignore[arg-type]
        if self.wields != "value" and self.wields not in range(101):
            raise InvalidInput("out_of_range", value=self.wields, low=0, high=100).at("wields")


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

    SUBJECT = "procedure"
    procedure: Literal[
        "alternate_form", "change_fate", "counter", "cover", "dispel", "flight", "hold_hands", "hp_conversion", "soak"
    ]
    daily: Count | None = None
    action: Literal["major", "minor"] | None = None


@frozen_keywords
class Extra(Conditional):
    """Gives more Major Actions or declarations, or earns a further attack or spell `after` one, so many `times`.

    The further one must meet `next`, and with `same_target` be at whom the last was, unless the owner has the
    permission that it is `freed_by`. One that is `last` earns no more in its turn. A declaration `with_casting` counts
    only if one of the turn's is for spells.
    """

    SUBJECT = "extra"
    extra: Literal["action", "declaration", "attack", "cast"]
    times: Amount = (1,)
    after: Literal["hit", "miss"] | None = None
    same_target: bool | None = None
    freed_by: Permission | None = None
    next: Conditions = ()
    last: bool | None = None
    with_casting: bool | None = None


@frozen_keywords
class Spread(Conditional):
    """Lets one attack or spell take so many targets. In an `area`, a bare id means each of its sections."""

    spread: Amount
    area: bool | None = None

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse fewer targets than one."""
        check_positive(self.spread, "spread")


@frozen_keywords
class Multiply(Conditional):
    """Multiplies a spell's reach, duration or rolls, and with them its MP; or doubles an attack's damage."""

    multiply: Literal["range", "radius", "duration", "casting_rolls", "power_rolls", "mp_cost", "damage"]


@frozen_keywords
class Saver(Conditional):
    """May be spent once a check is seen to fail, or damage is known: for a `bonus`, or with none on a second roll."""

    SUBJECT = "afterwards"
    afterwards: Annotated[str, _DEFENCES.extended({"reduction": ()} | {each: STATS.names[each] for each in _ATTEMPTS})]
    bonus: Count = 0

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse a second roll of what is no defence."""
        super().check(warnings)
        if self.afterwards not in _DEFENCES.names and not self.bonus:
            raise InvalidInput("missing_key", name="bonus")


@frozen_keywords
class Pierce(Conditional):
    """Halves or ignores the Defense that the owner's blow meets."""

    pierce: Literal["halve", "ignore"]


@frozen_keywords
class Imbue(Conditional):
    """Makes the owner's weapons magic or silver, or gives them an element in place of any other."""

    imbue: Annotated[tuple[Annotated[str, CIRCUMSTANCES.extended({CHOSEN: ()})], ...], OneOrMore]


@frozen_keywords
class Load(Conditional):
    """Gives one shot of a gun this Power. It takes so many `bullets`, and may heal or be `harmless`."""

    load: Power
    bullets: Positive = 1
    heals: bool | None = None
    harmless: bool | None = None


@frozen_keywords
class Rolling(Verb):
    """A verb whose amount is added to `dice`, or to a roll on the Power Table or on its own `table` for 2d.

    It is played on each section apart.
    """

    dice: DiceCode | None = None
    power: Power | None = None
    table: tuple[int, ...] = ()

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse two ways to roll."""
        super().check(warnings)
        if (self.power is not None) + (self.dice is not None) + bool(self.table) > 1:
            raise InvalidInput("power_or_damage").at("table" if self.table else "dice")
        if len(self.table) not in (0, _TOTALS_OF_2D):
            raise InvalidInput("wrong_row_count", count=_TOTALS_OF_2D).at("table")


@frozen_keywords
class Harm(Rolling, base.Harm):
    """It takes one roll off each store that it is `of`, with a `plus` that resisting does not halve.

    The user `drains` the loss into stores of their own. A Death Check that it brings on has `death` added.
    """

    element: Annotated[str, ELEMENTS.extended({CHOSEN: ()})] | None = None
    critical: Critical = 10
    of: Annotated[tuple[Store, ...], OneOrMore] = ()
    fixed: bool | None = None
    plus: Amount = ()
    drains: Annotated[tuple[Store, ...], OneOrMore] = ()
    drain_limit: Amount = ()
    death: int | None = None
    weapon: Literal["held", "thrown"] | None = None
    """The best such weapon in hand gives the Power and the Critical Value."""


@frozen_keywords
class Heal(Rolling, base.Heal):
    is_announced = False


@frozen_keywords
class Gain(Rolling, base.Gain):
    """A gain of MP may be rolled."""


@frozen_keywords
class Wake(Verb):
    """Brings someone who is unconscious round."""

    name = "wakes"
    wakes: bool


@frozen_keywords
class Reload(Verb):
    """Fills the emptiest of someone's guns."""

    name = "reloads"
    reloads: bool


@frozen_keywords
class Cure(Verb):
    """Ends each effect of some kinds, or `one` of them, if the check beats its success value or else `outright`."""

    name = "cures"
    cures: Annotated[tuple[Curable, ...], OneOrMore]
    sparing: Annotated[tuple[Annotated[str, ELEMENTS.extended({"permanent": (), "friendly": ()})], ...], OneOrMore] = ()
    one: bool | None = None
    outright: bool | None = None


@frozen_keywords
class Leave(base.Leave):
    """It `picks` a form for the lasting effects, in place of a choice of the user's.

    With `in_sections` they are on those alone, where `own` is the one that acts.
    """

    picks: Choice | None = None
    in_sections: Annotated[tuple[Id, ...], OneOrMore] = ()


@frozen_keywords
class Roll(Verb):
    """Rolls dice for the verbs after it, which name the total as `roll`, or what it gives on a row of `power`."""

    name = "roll"
    is_announced = False
    roll: DiceCode
    power: Power | None = None


@frozen_keywords
class Fell(Verb):
    """Brings HP to 0, or kills."""

    name = "fells"
    fells: Literal["down", "dead"]


@frozen_keywords
class Spend(Verb):
    """In a lasting trigger, uses up some of its own effect's charges. One that has none left ends."""

    name = "spends"
    is_announced = False
    spends: Amount


@frozen_keywords
class Hold(Verb):
    """Keeps someone in a section's grip, and under the ability's lasting effects, until they escape."""

    name = "hold"
    hold: bool


@frozen_keywords
class Displace(Verb):
    """Moves someone by force, by at most so many `metres`. In a `rush` it is the user who goes, to the first target."""

    name = "moves"
    moves: Literal["away", "closer", "teleport", "swap", "rush", "out"]
    metres: Number | None = None

    @property
    def is_the_owners(self) -> bool:  # type: ignore[override]
        return self.moves == "rush"

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse a push or a pull that does not say how far."""
        super().check(warnings)
        check_positive(self.metres, "metres")
        if self.metres is None and self.moves in ("away", "closer"):
            raise InvalidInput("missing_key", name="metres")


@frozen_keywords
class Wall(Verb):
    """Puts up a wall so many metres long, for some `rounds` or for good."""

    name = "wall"
    is_the_owners = True
    wall: Positive
    rounds: Number | None = None


@frozen_keywords
class Call(Verb):
    """Summons one of its user's own `servants` of a classification, up to a `level`, or else a stand-in of that level.

    It costs `mp_a_level` in all, if that is more than its use does, and a mana `stone` must pay so many points more.
    The servant acts by its chart if it is `charted`, and one that `waits` has no turn this round.
    """

    name = "calls"
    is_the_owners, is_announced = True, False
    calls: Classification
    level: Number
    rounds: Number | None = None
    mp_a_level: Positive | None = None
    stone: Positive | None = None
    charted: bool | None = None
    waits: bool | None = None


@frozen_keywords
class Seize(Verb):
    """Makes someone its user's servant for some `rounds`, from the next, or with `at_once` for one turn in this."""

    name = "seizes"
    seizes: bool
    rounds: Number | None = None
    at_once: bool | None = None


@frozen_keywords
class Become(Verb):
    """Puts a monster's other `form` in its place: `whole`, or as `hurt` as one `section` of it is.

    Of a whole form, that section has spent its Major Action. It cannot change again for some `rounds`.
    """

    name = "becomes"
    is_the_owners, is_announced = True, False
    becomes: Literal["whole", "hurt"]
    section: Id | None = None
    rounds: Positive | None = None


AnyVerb = (
    Harm
    | Heal
    | Gain
    | Summon
    | Leave
    | base.KnockProne
    | Wake
    | Reload
    | Cure
    | Hold
    | Displace
    | Wall
    | Remind
    | Roll
    | Fell
    | Spend
    | Call
    | Seize
    | Become
)


def flagged(*, leaves: object, rounds: int | str | None, knocks_prone: object) -> list[Verb]:
    return [
        *[Leave(leaves=True, rounds=rounds)] * bool(leaves),
        *[base.KnockProne(knocks_prone=True)] * bool(knocks_prone),
    ]


@frozen_keywords
class Trigger(base.Trigger, Conditional):
    """With `resisted_by`, a check against the ability's own spares the victim all of it, or half.

    The ability's check adds its `standard_value`. Where it is `against` a number, it makes none.

    A hold that has a `squeeze` deals that, once a turn, in place of the section's attacks. The keys from `heal` on are
    short for verbs, of which that one alone is for the owner.
    """

    at: Literal[
        "hit",
        "miss",
        "evaded",
        "damaged",
        "round_end",
        "fight_start",
        "turn_start",
        "turn_end",
        "fallen",
        "ally_fallen",
        "struck",
        "withstood",
        "used",
        "declared",
        "new_day",
        "source_turn_end",
        "expiry",
    ]
    do: tuple[AnyVerb, ...] = ()  # type: ignore[assignment]
    element: Element | None = None
    resisted_by: Literal["fortitude", "willpower"] | None = None
    resist: Literal["half"] | None = None
    standard_value: Amount = ()
    against: Amount = ()
    squeeze: Amount = ()
    heal: Amount = ()
    harm: Amount = ()
    knocks_prone: bool | None = None
    leaves: bool | None = None
    rounds: Number | None = None
    hold: bool | None = None
    remind: Id | None = None
    remind_ja: Id | None = None
    on_self: bool | None = None
    needs_damage: bool | None = None

    @property
    def is_contested(self) -> bool:
        return self.resisted_by is not None

    def long_form(self) -> Self:
        healing = [Heal(heal=self.heal, who=None if self.who else "self")] * bool(self.heal)
        deeds = [
            *[Harm(harm=self.harm)] * bool(self.harm),
            *reversed(flagged(leaves=self.leaves, rounds=self.rounds, knocks_prone=self.knocks_prone)),
            *[Hold(hold=True)] * bool(self.hold),
        ]
        reminder = [Remind(remind=self.remind, remind_ja=self.remind_ja)] if self.remind else []
        do = (*healing, *deeds, *self.do, *reminder)
        if any(isinstance(each, Hold) for each in do):
            # A section holds one victim, and does nothing of this to another meanwhile.
            do = tuple(each if each.who else changed(each, unless=(*each.unless, "has_a_hold")) for each in do)
        is_own = self.on_self or self.at in (*base.MOMENTS, *OF_A_CASTING, "used", "ally_fallen", "declared", "new_day")
        return changed(
            self,
            do=tuple(changed(each, who="self") if isinstance(each, Spend) else each for each in do),
            who=self.who or ("self" if is_own else "opponent"),
            when=(*self.when, "damage_dealt") if self.needs_damage and self.at != "round_end" else self.when,
            element=self.element or next((each.element for each in do if isinstance(each, Harm)), None),
        )

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse amounts below 1, and a hold that no hit begins."""
        for key in ("heal", "harm", "rounds"):
            check_positive(getattr(self, key), key)
        super().check(warnings)
        whole = self.long_form()
        holds = [each for each in whole.do if isinstance(each, Hold)]
        if (self.resist or self.standard_value or self.against) and not self.resisted_by:
            raise InvalidInput("missing_key", name="resisted_by")
        if self.squeeze and not holds:
            raise InvalidInput("missing_key", name="hold")
        if any(self.at != "hit" or (each.who or whole.who) not in ("opponent", "targets") for each in holds):
            raise InvalidInput("trigger_has_no_opponent").at("at")


Primitive = (
    Add
    | Base
    | Soften
    | PassOn
    | Fix
    | Automatic
    | Grant
    | Forbid
    | Lend
    | Wield
    | HasPart
    | HasAttack
    | Runs
    | Extra
    | Spread
    | Multiply
    | Saver
    | Pierce
    | Imbue
    | Load
    | Impose
    | Trigger
)
