"""An ability as a content file or a log holds it."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from bolas.encounter.authoring import Id, InputWarning, InvalidInput, check_unique, frozen_keywords, normal_name
from bolas.rules.sword_world.facts.abilities.circumstances import EACH
from bolas.rules.sword_world.facts.abilities.primitives import Grant, Primitive
from bolas.rules.sword_world.facts.names import Classification


@frozen_keywords
class Ability:
    """What an ability is called, who has it and what it does. Its name is its key in the file.

    Its `effects` always apply or, if it is `declared`, during the turn of the declaration. What is `lasting` then holds
    until the next turn. It comes unasked with any of its `races`, `classifications` or `species`, in which `*` stands
    for any text. One with a `for_each` is many abilities, with `*` in its names.
    """

    ja: Id | None = None
    also: tuple[Id, ...] = ()
    kind: Literal["trait", "feat", "skill"] = "skill"
    for_each: Literal["category", "armor"] | None = None
    races: tuple[Id, ...] = ()
    classifications: tuple[Classification, ...] = ()
    species: tuple[Id, ...] = ()
    declared: bool | None = None
    effects: tuple[Primitive, ...] = ()
    lasting: tuple[Primitive, ...] = ()

    @property
    def spellings(self) -> tuple[str, ...]:
        """Its other names."""
        return (*([self.ja] if self.ja else []), *self.also)

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse a part that nothing would ever set off."""
        if self.lasting and not self.declared:
            raise InvalidInput("lasting_never_begins").at("lasting")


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
