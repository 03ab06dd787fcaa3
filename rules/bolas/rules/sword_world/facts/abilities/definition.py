"""An ability as a content file or a log holds it."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from bolas.encounter.authoring import (
    Count,
    Id,
    InputWarning,
    InvalidInput,
    Positive,
    changed,
    check_unique,
    frozen_keywords,
    normal_name,
)
from bolas.rules.sword_world.facts.abilities.circumstances import EACH
from bolas.rules.sword_world.facts.abilities.primitives import CHOSEN, Add, Grant, Primitive, Runs, Trigger
from bolas.rules.sword_world.facts.abilities.usage import Usage
from bolas.rules.sword_world.facts.basics.names import Classification, Edition, School, Stat


@frozen_keywords
class Ability:
    """What an ability is called, who has it and what it does. Its name is its key in the file.

    Its `effects` always apply or, if it is `declared`, to the turn's attacks. It may have a `use`. What is `lasting`
    stays on someone after a declaration, a use or a trigger. The manual's page on abilities has every key.
    """

    ja: Id | None = None
    also: tuple[Id, ...] = ()
    kind: Literal["trait", "feat", "skill", "spell", "technique", "evocation", "item"] = "skill"
    for_each: Literal["category", "armor", "element", "school"] | None = None
    races: tuple[Id, ...] = ()
    classifications: tuple[Classification, ...] = ()
    species: tuple[Id, ...] = ()
    school: School | None = None
    level: Count | None = None
    comes_with: Literal["weak_point"] | None = None
    replaces: tuple[Id, ...] = ()
    needs: tuple[Literal["value", "section", "guard", "element"], ...] = ()
    value: int | None = None
    whole_body: bool | None = None
    declared: bool | None = None
    free: bool | None = None
    names_foe: bool | None = None
    passive_in: Edition | None = None
    only_in: Edition | None = None
    cooldown: Count | None = None
    choices: tuple[Stat, ...] = ()
    effects: tuple[Primitive, ...] = ()
    use: Usage | None = None
    lasting: tuple[Primitive, ...] = ()
    stacks: Positive | None = None
    ends: tuple[Literal["hit", "loss", "attack", "power_roll"], ...] = ()
    woken_by: Literal["minor", "major"] | None = None
    manual: bool | None = None
    from_memory: bool | None = None

    @property
    def spellings(self) -> tuple[str, ...]:
        """Its other names."""
        return (*([self.ja] if self.ja else []), *self.also)

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse a part that nothing would ever set off."""
        if self.lasting and not (self.declared or sets_off_lasting(self) or (self.use and self.use.duration)):
            raise InvalidInput("lasting_never_begins").at("lasting")
        if self.use is None and self.kind in ("spell", "technique", "evocation", "item") and not self.manual:
            raise InvalidInput("missing_key", name="use")
        if self.kind == "spell" and (self.school is None) != (self.level is None):
            raise InvalidInput("missing_key", name="level" if self.school else "school")
        for place, effects in (("effects", self.effects), ("lasting", self.lasting)):
            for each in (each for each in effects if isinstance(each, Add) and CHOSEN in each.to):
                if place == "effects" or each.is_conditional or not self.choices:
                    raise InvalidInput("nothing_is_chosen").at(place)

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


class _DistinctNames:
    def refine(self, abilities: Mapping[str, Ability], warnings: list[InputWarning]) -> Mapping[str, Ability]:
        check_unique([normal_name(name) for name in abilities], "")
        for name, ability in abilities.items():
            if (ability.for_each is None) == (EACH in name):
                raise InvalidInput("for_each_needs_star").at(name)
        return abilities


Abilities = Annotated[Mapping[Id, Ability], _DistinctNames()]


def always_granted(abilities: Iterable[Ability]) -> set[str]:
    """Return the permissions that some abilities give whatever the circumstances."""
    effects = (effect for ability in abilities if not ability.declared for effect in ability.effects)
    return {each.grant for each in effects if isinstance(each, Grant) and not each.is_conditional}


def sets_off_lasting(ability: Ability) -> bool:
    """Tell whether what is lasting in an ability is begun by a trigger of its own."""
    return any(isinstance(each, Trigger) and (each.leaves or each.hold) for each in ability.effects)


def procedure_names(ability: Ability) -> list[str]:
    return list(dict.fromkeys(each.procedure for each in ability.effects if isinstance(each, Runs)))
