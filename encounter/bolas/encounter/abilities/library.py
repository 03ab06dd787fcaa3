"""Where abilities are looked up by name, and the checks that need a whole library."""

from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain
from types import MappingProxyType
from typing import Any, Generic, Self, TypeVar, cast

from bolas.encounter.abilities.definitions import Ability, Gain, Usage, parts_of
from bolas.encounter.abilities.language import Language
from bolas.encounter.model.values import changed
from bolas.encounter.text.errors import InvalidInput
from bolas.encounter.text.names import Vocabulary, normal_name, suggest, unknown

A = TypeVar("A", bound=Ability)


class _InFull(Mapping[str, A]):
    def __init__(self, index: Mapping[str, Any]) -> None:
        self._index = index

    def __getitem__(self, name: str) -> A:
        ability: A = getattr(self._index[name], "in_full", self._index[name])
        return ability

    def __contains__(self, name: object) -> bool:
        return name in self._index

    def __iter__(self) -> Iterator[str]:
        return iter(self._index)

    def __len__(self) -> int:
        return len(self._index)


class Library(Generic[A]):
    """Abilities by name. One may be a stand-in that answers for its keys, and is read only if wanted `in_full`.

    So search the `index`, which has the stand-ins, and take from `abilities` only those that are needed.
    """

    def __init__(self, abilities: Mapping[str, A]) -> None:
        self.index = MappingProxyType(dict(abilities))
        self.abilities: Mapping[str, A] = _InFull(self.index)
        self._having: dict[str, Mapping[str, A]] = {}
        self._latest: tuple[object, Any] = None, None

    @cached_property
    def spellings(self) -> Mapping[str, tuple[str, ...]]:
        """Each name with its others. The last to have a spelling wins it, so one like "Flight (spell)" is first."""
        names = sorted(self.index, key=lambda name: not name.endswith(")"))
        return MappingProxyType({name: self.index[name].spellings for name in names})

    @cached_property
    def _names(self) -> Vocabulary:
        return Vocabulary("ability", self.spellings)

    def find(self, typed: str) -> str | None:
        """Return the name of the ability that this spells, if any."""
        return typed if typed in self.index else self._names.find(typed)

    def having(self, key: str) -> Mapping[str, A]:
        """Return the part of the index that sets a key."""
        if key not in self._having:
            self._having[key] = MappingProxyType(
                {name: each for name, each in self.index.items() if getattr(each, key)}
            )
        return self._having[key]

    def replaced_by(self, name: str, ability: A) -> str | None:
        """Return the ability that a group's own is a namesake of, in either language."""
        return self.find(f"{name} ({ability.kind})") or self.find(name) or self.find(ability.ja or name)

    def under(self, own: Mapping[str, A] | None) -> Self:
        """Return this library with a group's own abilities, each of which takes the place and names of a namesake."""
        if not own:
            return self
        latest, library = self._latest
        if latest is not own:
            taken = {other for name, each in own.items() for _, other in self._others_named(name, each)}
            abilities = {name: each for name, each in self.index.items() if name not in taken}
            for name, ability in own.items():
                usual = self.replaced_by(name, ability)
                if usual != name and (usual in own or abilities.get(usual or "") is not self.index.get(usual or "")):
                    usual = None
                others = () if usual is None else (name, *self.spellings[usual])
                ja = ability.ja or (usual and self.index[usual].ja)
                abilities[usual or name] = changed(ability, ja=ja, also=(*ability.also, *others))
            library = type(self)(abilities)
            self._latest = own, library
        return cast(Self, library)

    def _others_named(self, name: str, ability: A) -> Iterator[tuple[str, str | None]]:
        """Yield each spelling of a group's ability, with any that has it besides the one that it replaces."""
        replaced = self.replaced_by(name, ability)
        shared = self.spellings[replaced] if replaced and replaced.endswith(")") else ()
        for spelling in (each for each in (name, *ability.spellings) if each not in shared):
            yield spelling, None if (other := self.find(spelling)) == replaced else other

    def check_spellings(self, own: Mapping[str, A], reserved: Container[str]) -> None:
        """Refuse a group's ability that takes a name of another of theirs, or of a `reserved` one."""
        owners: dict[str, str] = {}
        for name, ability in own.items():
            for spelling, other in self._others_named(name, ability):
                owner = other if other and other in reserved else owners.setdefault(normal_name(spelling), name)
                if owner != name:
                    raise InvalidInput("name_of_another", name=spelling, other=owner).at(name)


def check_names(language: Language[Any], ability: Ability, around: Iterable[Ability], classes: Iterable[str]) -> None:
    """Refuse a bad expression, and a name that neither the game, the abilities `around` it nor the `classes` define."""
    around = [ability, *around]
    counters = {normal_name(name): name for each in around for name in each.counters or ()}
    for name in ability.counters or ():
        if language.names.find(name, is_test=True)[0] != "own":
            raise InvalidInput("name_is_taken", name=name).at(f"counters.{name}")
    for place, expression in language.expressions_in(ability):
        for name in sorted(each for each in expression.own if normal_name(each) not in counters):
            # One at a time, so that no more of a library is read than it takes to find the name.
            defined = chain(classes, (own for each in around for own in each.defines))
            if normal_name(name) not in map(normal_name, defined):
                known = [*classes, *(own for each in around for own in each.defines), *language.names.known]
                raise InvalidInput("undefined_name", name=name, suggestion=suggest(name, known)).at(place)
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
