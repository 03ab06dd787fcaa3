"""An ability as people write it and a log holds it. An effect or a verb is a table that is known by its first key.

A game that needs more keys, effects or verbs subclasses these.
"""

from collections.abc import Iterator, Mapping
from types import SimpleNamespace
from typing import Annotated, Any, ClassVar, Literal, Self

import attrs

from bolas.encounter import limits
from bolas.encounter.abilities.expressions import Amount, Conditions, Names, Number
from bolas.encounter.model.dice_codes import DiceCode
from bolas.encounter.model.marks import Count, Id, OneOrMore, Positive
from bolas.encounter.model.sheet import check_unique
from bolas.encounter.model.values import changed, frozen_keywords
from bolas.encounter.text.errors import InputWarning, InvalidInput
from bolas.encounter.text.names import Vocabulary, normal_name

Selector = Literal["self", "opponent", "targets", "allies", "side", "foes", "everyone", "owner", "servants"]
MOMENTS = ("fight_start", "turn_start", "turn_end", "round_end", "fallen")
"""The moments that every game has. A trigger at one of them acts on its owner, unless it says otherwise."""

# Each game puts its own names in place of these.
STAT, MOMENT, DEED, STATE, ABILITY = (
    Vocabulary(kind, {}, is_open=True) for kind in ("stat", "moment", "deed", "state", "ability")
)
_WORDS_ALONE = Names(lambda words, who, name, is_test: name in words.moment.circumstances)


def check_positive(amount: int | str | tuple[int | str, ...] | None, key: str, low: int = 1) -> None:
    """Refuse an amount that is plain numbers, and comes to too little."""
    parts = amount if isinstance(amount, tuple) else (amount,)
    numbers = [each for each in parts if isinstance(each, int)]
    if numbers and len(numbers) == len(parts) and sum(numbers) < low:
        raise InvalidInput("out_of_range", value=sum(numbers), low=low, high=limits.NUMBER).at(key)


@frozen_keywords
class Selecting:
    """Something that reaches those whom `who` picks, if they are `within` so many metres."""

    who: Selector | None = None
    within: Number | None = None

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse a distance below 0."""
        check_positive(self.within, "within", 0)


@frozen_keywords
class Conditional(Selecting):
    """An effect or a verb. It applies when all of `when` hold, one of any `when_any`, and none of `unless`."""

    SUBJECT: ClassVar[str] = ""
    """The key that says what it is about, by which the rules ask for it."""

    when: Conditions = ()
    when_any: Conditions = ()
    unless: Conditions = ()

    @property
    def conditions(self) -> tuple[tuple[str, ...], ...]:
        return self.when, self.when_any, self.unless

    @property
    def is_conditional(self) -> bool:
        return bool(self.when or self.when_any or self.unless)

    @property
    def is_aura(self) -> bool:
        """Whether it is a standing effect whose `who` may pick someone other than its holder."""
        return self.who not in (None, "self")

    @property
    def reaches_others(self) -> bool:
        """Whether it may be on someone other than its holder, as an aura or in some way of a game's own."""
        return self.is_aura

    def applies(self, words: frozenset[str]) -> bool:
        """Tell whether it applies where these words hold and nothing else is known."""
        moment = SimpleNamespace(circumstances=frozenset(map(normal_name, words)), opponent=None)
        scope = SimpleNamespace(moment=moment, owner=None, each=None)
        return bool(_WORDS_ALONE.condition(*self.conditions).evaluate(scope))


@frozen_keywords
class Add(Conditional):
    """Adds an amount `to` some figures."""

    SUBJECT = "to"
    add: Amount
    to: Annotated[tuple[Annotated[str, STAT], ...], OneOrMore]

    @property
    def is_plain(self) -> bool:
        """Whether it always adds the same to its holder alone. One that lasts is then logged as modifiers."""
        return not (self.is_conditional or self.is_aura)


@frozen_keywords
class Forbid(Conditional):
    """Keeps someone from doing something. The refusal names the ability, unless it has a `refusal` code of its own."""

    SUBJECT = "forbid"
    forbid: Annotated[str, DEED]
    refusal: Id | None = None


@frozen_keywords
class Impose(Conditional):
    """Keeps someone in a state, such as asleep."""

    SUBJECT = "impose"
    impose: Annotated[str, STATE]


@frozen_keywords
class Verb(Conditional):
    """One thing that a trigger or a use does. Its first key is its `name`."""

    name: ClassVar[str]
    is_the_owners: ClassVar[bool] = False
    """Whether, without a `who` of its own, it happens once and to the owner."""
    is_announced: ClassVar[bool] = True
    """Whether a trigger says that it takes effect before this. Otherwise the verb's own event names the ability."""
    is_resisted: ClassVar[bool] = True


@frozen_keywords
class Harm(Verb):
    """Deals an amount of damage, with any `dice`."""

    name = "harm"
    harm: Amount
    dice: DiceCode | None = None
    element: Id | None = None
    physical: bool | None = None


@frozen_keywords
class Heal(Verb):
    """Heals an amount, with any `dice`."""

    name = "heal"
    is_resisted = False
    heal: Amount
    dice: DiceCode | None = None


@frozen_keywords
class Gain(Verb):
    """Changes a counter, or a store such as MP, within its bounds."""

    name = "gain"
    is_the_owners, is_announced = True, False
    gain: Amount
    of: Id


@frozen_keywords
class Summon(Verb):
    """Brings a sheet in on its owner's side, for some `rounds` or for good."""

    name = "summon"
    is_the_owners, is_announced = True, False
    summon: Mapping[str, Any]
    rounds: Number | None = None


@frozen_keywords
class Leave(Verb):
    """Puts the ability's `lasting` effects on someone, for some `rounds` or for good."""

    name = "leaves"
    leaves: bool
    rounds: Number | None = None


@frozen_keywords
class KnockProne(Verb):
    """Knocks someone prone."""

    name = "knocks_prone"
    knocks_prone: bool


@frozen_keywords
class Remind(Verb):
    """Tells the GM of a part that Bolas does not play. `remind_ja` says it in Japanese."""

    name = "remind"
    is_the_owners, is_announced = True, False
    remind: Id
    remind_ja: Id | None = None


AnyVerb = Harm | Heal | Gain | Summon | Leave | KnockProne | Remind


def _check_verbs(verbs: tuple[Verb, ...]) -> None:
    if len(verbs) > limits.VERBS:
        raise InvalidInput("limit_verbs", limit=limits.VERBS).at("do")
    for number, verb in enumerate(verbs, 1):
        place = f"do[{number}]"
        if getattr(verb, verb.name) is False:
            raise InvalidInput("does_nothing").at(place)
        check_positive(getattr(verb, "rounds", None), f"{place}.rounds")
        if isinstance(verb, Harm | Heal):
            is_rolled = verb.dice or any(getattr(verb, key, None) not in (None, ()) for key in ("power", "table"))
            check_positive(getattr(verb, verb.name), f"{place}.{verb.name}", -limits.NUMBER if is_rolled else 1)


@frozen_keywords
class Trigger(Conditional):
    """Plays the verbs in `do` `at` a moment."""

    SUBJECT = "at"
    at: Annotated[str, MOMENT]
    do: tuple[AnyVerb, ...] = ()

    @property
    def is_aura(self) -> bool:
        return False

    @property
    def is_contested(self) -> bool:
        """Whether its victims may avoid all of it, what it does for its owner included."""
        return False

    def long_form(self) -> Self:
        """Return it with all that it does in `do`, and its `who` spelled out."""
        return changed(self, who=self.who or ("self" if self.at in MOMENTS else "opponent"))

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse a trigger that does nothing, or that has nobody to do it to."""
        super().check(warnings)
        _check_verbs(self.do)
        whole = self.long_form()
        if not whole.do:
            raise InvalidInput("trigger_does_nothing")
        picks = {each.who or whole.who for each in whole.do}
        if self.at in MOMENTS and self.at != "fallen" and picks & {"opponent", "targets"}:
            raise InvalidInput("trigger_has_no_opponent").at("at")


@frozen_keywords
class Usage(Conditional):
    """What using an ability does: its `cost` is paid, and the verbs in `do` are played on its targets.

    Its conditions say whom it can be used on, and `area` how many at most. Nobody resists one that is `certain`.
    It reaches as far as its `range`, and takes in a circle of its `radius`, both in metres.
    """

    area: Positive | None = None
    range: Count | None = None
    radius: Positive | None = None
    certain: bool | None = None
    cost: Mapping[Id, Amount] | None = None
    do: tuple[AnyVerb, ...] = ()

    @property
    def takes_targets(self) -> bool:
        """Whether a command says whom it is for."""
        return self.who in (None, "targets", "opponent")

    @property
    def on_targets(self) -> list[Any]:
        """The verbs that are for its targets."""
        return [each for each in self.do if each.who in ("targets", "opponent") or not (each.who or each.is_the_owners)]

    def long_form(self) -> Self:
        """Return it with all that it does in `do`."""
        return self

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse a cost below 0."""
        super().check(warnings)
        _check_verbs(self.do)
        check_unique([normal_name(name) for name in self.cost or ()], "cost")
        for name, amount in (self.cost or {}).items():
            check_positive(amount, f"cost.{name}", 0)


@frozen_keywords
class Counter:
    """A number that an ability keeps for its owner, from 0 to its `max`. `ja` is its Japanese name.

    One that `resets` ends with the fight.
    """

    start: Number = 0
    max: Number | None = None
    resets: bool | None = None
    ja: Id | None = None

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse a start outside the bounds."""
        check_positive(self.start, "start", 0)
        check_positive(self.max, "max", 0)
        if isinstance(self.start, int) and isinstance(self.max, int) and self.start > self.max:
            raise InvalidInput("out_of_range", value=self.start, low=0, high=self.max).at("start")


@frozen_keywords
class Ability:
    """What an ability is called and what it does. Its name is its key in the library.

    Its `effects` always apply, it may have a `use`, and what is `lasting` stays on whomever a verb leaves it on.
    """

    IS_SHARED: ClassVar[bool] = True
    """Many sheets and logs hold the same one, so the readers remember what they have made of it."""

    kind: Id | None = None
    ja: Id | None = None
    also: tuple[Id, ...] = ()
    counters: Mapping[Id, Counter] | None = None
    effects: tuple[Add | Forbid | Impose | Trigger, ...] = ()
    use: Usage | None = None
    lasting: tuple[Add | Forbid | Impose | Trigger, ...] = ()
    stacks: Positive | None = None
    manual: bool | None = None

    @property
    def spellings(self) -> tuple[str, ...]:
        """Its other names."""
        return (*([self.ja] if self.ja else []), *self.also)

    @property
    def verbs(self) -> list[Any]:
        """All that its triggers and its use have in `do`."""
        acting = (each for each in (*self.effects, *self.lasting, self.use) if isinstance(each, Trigger | Usage))
        return [verb for each in acting for verb in each.do]

    @property
    def defines(self) -> list[str]:
        """The names that it gives a meaning in expressions."""
        return list(self.counters or ())

    def long_form(self) -> Self:
        """Return it as it is played, with the short ways of writing it spelled out."""
        effects, lasting = (
            tuple(each.long_form() if isinstance(each, Trigger) else each for each in listed)
            for listed in (self.effects, self.lasting)
        )
        # Whatever the GM rules can at least be used, which spends the action.
        use = self.use or (self.use_by_hand() if self.manual and not self.effects else None)
        return changed(self, effects=effects, lasting=lasting, use=use and use.long_form())

    def use_by_hand(self) -> Usage | None:
        """Return the use of a manual ability that has no other part."""
        return Usage()

    def is_ever_left(self) -> bool:
        """Tell whether anything would begin its lasting effects."""
        return any(isinstance(each, Leave) for each in self.long_form().verbs)

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse two counters that are spelled alike."""
        check_unique([normal_name(name) for name in self.counters or ()], "counters")


class DistinctNames:
    """Annotates a table of abilities, of which no two may be spelled alike."""

    def refine(self, abilities: Mapping[str, Ability], warnings: list[InputWarning]) -> Mapping[str, Ability]:
        check_unique([normal_name(name) for name in abilities], "")
        return abilities


Abilities = Annotated[Mapping[Id, Ability], DistinctNames()]


def parts_of(value: Any, place: str = "") -> Iterator[tuple[str, Any]]:
    """Yield a definition and each table within it, however deep, each with what its keys' places begin with."""
    if attrs.has(type(value)):
        yield place and f"{place}.", value
        for name, inner in vars(value).items():
            if inner and name != "summon":
                yield from parts_of(inner, f"{place}.{name}" if place else name)
    elif isinstance(value, tuple):
        for number, each in enumerate(value, 1):
            yield from parts_of(each, f"{place}[{number}]")
    elif isinstance(value, Mapping):
        for name, each in value.items():
            yield from parts_of(each, f"{place}.{name}")
