"""Where abilities are looked up: the shipped packs, with a group's own on top."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Annotated, Any, cast

from bolas.encounter.abilities import library
from bolas.encounter.authoring import InvalidInput, Reader, Vocabulary, changed, normal_name
from bolas.rules.sword_world.facts.abilities.definition import Abilities, Ability
from bolas.rules.sword_world.facts.abilities.primitives import Grant, Permission, Primitive
from bolas.rules.sword_world.facts.basics.names import CATEGORIES, EACH, ELEMENTS, RACES, SCHOOLS

_ARMOR = {"metal armor": ("金属鎧",), "nonmetal armor": ("非金属鎧",), "shield": ("盾",)}
_KINDS: dict[str, Mapping[str, Iterable[str]]] = {
    "category": CATEGORIES.names,
    "armor": _ARMOR,
    "element": ELEMENTS.names,
    "school": SCHOOLS.names,
}
# A token's name may end in a number or a letter.
_TOKEN_MARK = r"(#?\d+|[a-h])?"


class Library(library.Library[Ability]):
    """Abilities by name, with one for each thing that a `*` stands for."""

    def __init__(self, abilities: Mapping[str, Ability]) -> None:
        super().__init__(dict(each for written in abilities.items() for each in _one_for_each(*written)))

    def of_kind(self, kind: str) -> dict[str, tuple[str, ...]]:
        """Return the spellings of the abilities of one kind."""
        return {name: each.spellings for name, each in self.abilities.items() if each.kind == kind}

    def innate(self, race: str | None, classification: str | None, species: str) -> list[str]:
        """Return the abilities that come with being what one is."""
        folded = normal_name(species)
        return [
            name
            for name, each in self.abilities.items()
            if (
                each.races
                and race is not None
                and normal_name(race) in (normal_name(RACES.find(r) or r) for r in each.races)
            )
            or classification in each.classifications
            or (each.species and _species_pattern(each.species).fullmatch(folded))
        ]


@cache
def shipped() -> Library:
    """Return the packs that come with Bolas."""
    return Library({name: each for file in _files("content") for name, each in _read(file).items()})


@cache
def of_version_1() -> Library:
    """Return what was known to the logs that carry no abilities of their own."""
    return Library(_read(_files("versions")[0]))


def _files(folder: str) -> list[Any]:
    from importlib.resources import files

    listed = (files("bolas.rules.sword_world") / folder).iterdir()
    return sorted((each for each in listed if each.name.endswith(".toml")), key=lambda each: each.name)


def _read(file: Any) -> Mapping[str, Ability]:
    import tomllib

    try:
        abilities: Mapping[str, Ability] = Reader().read(
            cast(Any, Abilities), tomllib.loads(file.read_text(encoding="utf-8"))
        )
    except InvalidInput as error:
        raise error.in_file(file.name) from None
    return abilities


@cache
def _species_pattern(names: tuple[str, ...]) -> re.Pattern[str]:
    alternatives = "|".join(".*".join(map(re.escape, normal_name(name).split(EACH))) for name in names)
    return re.compile(f"({alternatives}){_TOKEN_MARK}")


def _one_for_each(name: str, ability: Ability) -> Iterator[tuple[str, Ability]]:
    if ability.for_each is None:
        yield name, ability
        return
    for kind, others in _KINDS[ability.for_each].items():
        english, japanese = kind.replace("_", " ").title(), next(each for each in others if not each.isascii())
        spellings = (
            each.replace(EACH, other)
            for each in (name, *ability.also)
            for other in (english, *others)
            if each.isascii() == other.isascii()
        )
        yield (
            name.replace(EACH, english),
            changed(
                ability,
                for_each=None,
                ja=ability.ja and ability.ja.replace(EACH, japanese),
                also=tuple(dict.fromkeys(each for each in spellings if each != name.replace(EACH, english))),
                effects=tuple(_narrowed(each, kind) for each in ability.effects),
            ),
        )


def _narrowed(effect: Primitive, kind: str) -> Primitive:
    return changed(effect, when=tuple(kind if each == EACH else each for each in effect.when))


FEATS = Vocabulary(
    "feat", lambda: shipped().spellings, is_open=True, strict=lambda name: name in of_version_1().abilities
)
Feat = Annotated[str, FEATS]


@cache
def feat_that_grants(permission: Permission, circumstances: frozenset[str] = frozenset()) -> str:
    """Return the first shipped feat that gives a permission, for a refusal or a warning to name."""
    return next(
        name
        for name, ability in shipped().abilities.items()
        for effect in ability.effects
        if isinstance(effect, Grant) and effect.grant == permission and effect.applies(circumstances)
    )


SKILLS = Vocabulary("skill", lambda: shipped().spellings, is_open=True)
# Loot is anything at all, so a name like a known item's only warns.
ITEMS = Vocabulary("item", lambda: shipped().of_kind("item"), is_open=True, strict=lambda name: False)
