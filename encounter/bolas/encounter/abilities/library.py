"""Where abilities are looked up by name, and the checks that need a whole library."""

from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import Any, Generic, Self, TypeVar

from bolas.encounter.abilities.definitions import Ability, Gain, Usage, parts_of
from bolas.encounter.abilities.language import Language
from bolas.encounter.model.values import changed
from bolas.encounter.text.errors import InvalidInput
from bolas.encounter.text.names import Vocabulary, normal_name, suggest, unknown

A = TypeVar("A", bound=Ability)


class Library(Generic[A]):
    """Abilities by name."""

    def __init__(self, abilities: Mapping[str, A]) -> None:
        self.abilities = MappingProxyType(dict(abilities))
        self.spellings = MappingProxyType({name: ability.spellings for name, ability in self.abilities.items()})
        self._names = Vocabulary("ability", self.spellings)

    def find(self, typed: str) -> str | None:
        """Return the name of the ability that this spells, if any."""
        return self._names.find(typed)

    def replaced_by(self, name: str, ability: A) -> str | None:
        """Return the ability that a group's own is a namesake of, in either language."""
        return self.find(name) or self.find(ability.ja or name)

    def under(self, own: Mapping[str, A] | None) -> Self:
        """Return this library with a group's own abilities, each of which takes the place and names of a namesake."""
        if not own:
            return self
        abilities = dict(self.abilities)
        for name, ability in own.items():
            usual = self.replaced_by(name, ability)
            others = () if usual is None else (name, *self.spellings[usual])
            ja = ability.ja or (usual and self.abilities[usual].ja)
            abilities[usual or name] = changed(ability, ja=ja, also=(*ability.also, *others))
        return type(self)(abilities)

    def check_spellings(self, own: Mapping[str, A]) -> None:
        """Refuse a group's ability that takes a name of another."""
        owners: dict[str, str] = {}
        for name, ability in own.items():
            replaced = self.replaced_by(name, ability)
            for spelling in (name, *ability.spellings):
                other = self.find(spelling)
                other = owners.setdefault(normal_name(spelling), name) if other in (None, replaced) else other
                if other != name:
                    raise InvalidInput("name_of_another", name=spelling, other=other).at(name)


def check_names(language: Language[Any], ability: Ability, around: Iterable[Ability], classes: Iterable[str]) -> None:
    """Refuse a bad expression, and a name that neither the game, the abilities `around` it nor the `classes` define."""
    around = [ability, *around]
    counters = {normal_name(name): name for each in around for name in each.counters or ()}
    defined = {normal_name(name): name for name in (*classes, *(name for each in around for name in each.defines))}
    for name in ability.counters or ():
        if language.names.find(name, is_test=True)[0] != "own":
            raise InvalidInput("name_is_taken", name=name).at(f"counters.{name}")
    for place, expression in language.expressions_in(ability):
        for name in sorted(each for each in expression.own if normal_name(each) not in defined):
            near = suggest(name, [*defined.values(), *language.names.known])
            raise InvalidInput("undefined_name", name=name, suggestion=near).at(place)
    for place, name, stores in stores_named(language, ability):
        if normal_name(name) not in (*stores, *counters):
            raise unknown("name", name, [*stores, *counters.values()]).at(place)


def stores_named(language: Language[Any], ability: Ability) -> Iterator[tuple[str, str, list[str]]]:
    """Yield the place and name of all that an ability pays from or gains, with the stores that would do there."""
    for place, part in parts_of(ability):
        if isinstance(part, Gain):
            # HP is for `heal` and `harm`, which know what follows from it.
            yield f"{place}of", part.of, [each for each in language.stores if each != "hp"]
        if isinstance(part, Usage):
            yield from ((f"{place}cost.{name}", name, list(language.stores)) for name in part.cost or ())
