"""An ability as a content file or a log holds it."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, Self

from bolas.encounter.abilities import definitions as base
from bolas.encounter.abilities.definitions import DistinctNames, Leave, Remind
from bolas.encounter.abilities.expressions import Number
from bolas.encounter.authoring import Count, Id, InputWarning, InvalidInput, changed, frozen_keywords, unknown
from bolas.rules.sword_world.facts.abilities.primitives import (
    AS_IT_BEGINS,
    CHOSE,
    CHOSEN,
    OF_A_CASTING,
    UNDER,
    Add,
    Grant,
    Hold,
    Impose,
    Lend,
    Primitive,
    Runs,
    Saver,
    Soften,
    Spend,
    Trigger,
    Wield,
)
from bolas.rules.sword_world.facts.abilities.usage import Usage
from bolas.rules.sword_world.facts.basics.names import (
    CIRCUMSTANCES,
    CONTRACTS,
    EACH,
    SCORES,
    STATS,
    AnyClass,
    AnySchool,
    Choice,
    Classification,
    Edition,
    Magisphere,
)

ARTS = ("technique", "evocation", "song", "finale", "stratagem", "maneuver", "aspect")
"""The kinds of ability that a class learns one by one."""
SPECIAL = "special"
"""In place of a `contract`: the fairy spells that need all six."""
_BY_HAND = Usage(certain=True, resist="none")


@frozen_keywords
class Ability(base.Ability):
    """What an ability is called, who has it and what it does. Its name is its key in the file.

    Its `effects` always apply or, if it is `declared`, to the turn's attacks. It may have a `use`. What is `lasting`
    stays on someone after a declaration, a use or a trigger. The manual's page on abilities has every key.
    """

    kind: Literal[
        "trait",
        "feat",
        "skill",
        "spell",
        "stunt",
        "technique",
        "evocation",
        "item",
        "song",
        "finale",
        "stratagem",
        "maneuver",
        "aspect",
        "god",
    ] = "skill"
    for_each: Literal["category", "armor", "element", "school"] | None = None
    races: tuple[Id, ...] = ()
    classifications: tuple[Classification, ...] = ()
    species: tuple[Id, ...] = ()
    kin: tuple[Id, ...] = ()
    classes: tuple[AnyClass, ...] = ()
    school: AnySchool | None = None
    level: Count | None = None
    gods: tuple[Id, ...] = ()
    god_rank: Literal["minor", "major", "ancient"] | None = None
    second_sword: bool | None = None
    contract: Annotated[str, CONTRACTS.extended({SPECIAL: ("特殊",)})] | None = None
    magispheres: tuple[Magisphere, ...] = ()
    comes_with: Literal["weak_point", "metal_armor", "heavy_armor"] | None = None
    replaces: tuple[Id, ...] = ()
    brings: tuple[Id, ...] = ()
    needs: tuple[Literal["value", "section", "guard", "element"], ...] = ()
    value: int | None = None
    whole_body: bool | None = None
    declared: bool | None = None
    free: bool | None = None
    names_foe: bool | None = None
    all_turn: bool | None = None
    combines: bool | None = None
    passive_in: Edition | None = None
    only_in: Edition | None = None
    cooldown: Count | None = None
    choices: tuple[Choice, ...] = ()
    choices_ja: tuple[Id, ...] = ()
    apart: bool | None = None
    charges: Number | None = None
    escapable: bool | None = None
    sole: bool | None = None
    asks: tuple[Id, ...] = ()
    only_lent: bool | None = None
    effects: tuple[Primitive, ...] = ()  # type: ignore[assignment]
    use: Usage | None = None
    use_at_6: Usage | None = None
    use_at_11: Usage | None = None
    lasting: tuple[Primitive, ...] = ()  # type: ignore[assignment]
    renews: bool | None = None
    ends: tuple[
        Literal["hit", "loss", "attack", "power_roll", "damage", "evasion", "resistance", "major_action"], ...
    ] = ()
    woken_by: Literal["minor", "major"] | None = None
    from_memory: bool | None = None
    utility: bool | None = None

    @property
    def is_innate(self) -> bool:
        return bool(self.races or self.classifications or self.species)

    @property
    def is_daily(self) -> bool:
        uses = filter(None, (self.use, self.use_at_6, self.use_at_11))
        return any(each.daily or each.symbolic_lore or each.per_target for each in uses)

    @property
    def comes_unasked(self) -> bool:
        """Whether a sheet may have it for its schools, its classes or a key of its own."""
        return bool(self.school or self.classes or self.comes_with)

    @property
    def defines(self) -> list[str]:
        parts = (*self.effects, *self.lasting, self.use, *self.verbs)
        own = (*self.classes, self.school, *self.races, *(getattr(each, "element", None) for each in parts))
        words = (*(CHOSE + each for each in self.forms), *(UNDER + each for each in self.asks), *self.lent(()))
        return [*super().defines, *filter(None, own), *(each.replace(" ", "_") for each in words)]

    def lent(self, choices: Iterable[str | None]) -> list[str]:
        """Return the names of the abilities that it lends with some of its choices."""
        names = [each.lends for each in self.lasting if isinstance(each, Lend)]
        return [name for each in names for name in (choices if each == CHOSEN else [each]) if name]

    @property
    def forms(self) -> list[str]:
        """Its choices, and whatever its verbs pick."""
        return list(
            dict.fromkeys(filter(None, (*self.choices, *(getattr(each, "picks", None) for each in self.verbs))))
        )

    @property
    def reminds(self) -> bool:
        """Whether its long form says what is for the GM to rule, and when."""
        return any(isinstance(each, Remind) for each in self.verbs)

    def long_form(self) -> Self:
        whole = super().long_form()
        return changed(whole, manual=True) if self.utility else whole

    def use_by_hand(self) -> Usage | None:
        return None if self.declared else _BY_HAND

    def is_ever_left(self) -> bool:
        return bool(self.declared) or any(isinstance(each, Leave | Hold) for each in self.long_form().verbs)

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse a part that nothing would ever set off."""
        super().check(warnings)
        # In the other edition, a sheet has only its names.
        savers = [each for each in self.effects if isinstance(each, Saver)]
        needs_no_use = self.manual or savers or (self.only_in and self == self.under(""))
        if self.use is None and self.kind in ("spell", "item", *ARTS) and not needs_no_use:
            raise InvalidInput("missing_key", name="use")
        if savers and self.kind != "item":
            raise InvalidInput("nothing_to_spend").at("effects")
        if self.kind == "spell" and (self.school is None) != (self.level is None):
            raise InvalidInput("missing_key", name="level" if self.school else "school")
        self._check_choices()
        if any(map(_is_only_lasting, (*self.effects, *(self.use.do if self.use else ())))):
            raise InvalidInput("only_when_lasting")
        if self.charges is None and any(isinstance(each, Soften) and each.soften == "absorb" for each in self.lasting):
            raise InvalidInput("missing_key", name="charges")
        base.check_positive(self.charges, "charges")

    def _check_choices(self) -> None:
        for place, effects in (("effects", self.effects), ("lasting", self.lasting), ("use", self.verbs)):
            for each in effects:
                if CHOSEN in (*getattr(each, "to", ()), *getattr(each, "imbue", ()), getattr(each, "element", None)):
                    is_figure = isinstance(each, Add)
                    known = {**STATS.names, **SCORES.names} if is_figure else CIRCUMSTANCES.names
                    if place == "effects" or not self.choices or (isinstance(each, Add) and not each.is_plain):
                        raise InvalidInput("nothing_is_chosen").at(place)
                    for stray in (name for name in self.choices if name not in known):
                        raise unknown("name", stray, known).at("choices")
        if len(self.choices_ja) not in (0, len(self.forms)):
            raise InvalidInput("wrong_row_count", count=len(self.forms)).at("choices_ja")

    def at_level(self, level: int) -> "Ability":
        """Return the ability with the one use that its owner's level for racial traits gives it."""
        if not (self.use_at_6 or self.use_at_11):
            return self
        uses = ((11, self.use_at_11), (6, self.use_at_6), (0, self.use))
        use = next((each for lowest, each in uses if each and level >= lowest), None)
        return changed(self, use=use, use_at_6=None, use_at_11=None)

    def under(self, edition: str) -> "Ability":
        """Return the ability as one edition has it."""
        if self.only_in not in (None, edition):
            return Ability(ja=self.ja, also=self.also, kind=self.kind, only_in=self.only_in)
        effects, lasting = (
            tuple(changed(each, edition=None) for each in listed if each.edition in (None, edition))
            for listed in (self.effects, self.lasting)
        )
        declared = None if self.passive_in == edition else self.declared
        return changed(self, effects=effects, lasting=lasting, declared=declared, passive_in=None)


def _is_only_lasting(part: object) -> bool:
    if isinstance(part, Trigger):
        return part.at in OF_A_CASTING or any(map(_is_only_lasting, part.do))
    is_settled = isinstance(part, Add) and not AS_IT_BEGINS.isdisjoint(part.to)
    return (
        is_settled or isinstance(part, Spend | Lend | Wield) or (isinstance(part, Soften) and part.soften == "absorb")
    )


class _StarredForEach:
    def refine(self, abilities: Mapping[str, Ability], warnings: list[InputWarning]) -> Mapping[str, Ability]:
        for name, ability in abilities.items():
            if (ability.for_each is None) == (EACH in name):
                raise InvalidInput("for_each_needs_star").at(name)
        return abilities


Abilities = Annotated[Mapping[Id, Ability], DistinctNames(), _StarredForEach()]


def always_granted(abilities: Iterable[Ability]) -> set[str]:
    """Return the permissions that some abilities give whatever the circumstances."""
    effects = (effect for ability in abilities if not ability.declared for effect in ability.effects)
    own = (each for each in effects if not each.is_conditional and each.who in (None, "self", "side", "everyone"))
    return {each.grant for each in own if isinstance(each, Grant)}


def sets_off_lasting(ability: Ability) -> bool:
    """Tell whether what is lasting in an ability's long form is begun by a trigger of its own."""
    verbs = (verb for each in ability.effects if isinstance(each, Trigger) for verb in each.do)
    return any(isinstance(each, Leave | Hold) for each in verbs)


def procedure_names(ability: Ability) -> list[str]:
    return list(dict.fromkeys(each.procedure for each in ability.effects if isinstance(each, Runs)))


def is_against_foes(ability: Ability) -> bool:
    """Tell whether a use is meant for foes: it says so, or all that it leaves on another is a state that hinders."""
    if ability.use is None or ability.use.is_harmful:
        return ability.use is not None
    hinders = [isinstance(each, Impose) and each.impose != "unseen" for each in ability.lasting]
    return bool(hinders) and all(hinders) and ability.use.takes_targets and ability.use.target != "self"
