"""Where abilities are looked up: the shipped packs, with a group's own on top."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from typing import Annotated, Any, cast

import attrs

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
_INDEXED = (
    *("ja", "also", "kind", "for_each", "only_in", "counters", "choices_ja"),
    *("races", "classifications", "species", "comes_with", "classes", "school", "level"),
    *("gods", "second_sword", "contract", "magispheres"),
)
_UNSAID = {field.name: field.default for field in attrs.fields(cast(Any, Ability)) if field.name in _INDEXED}
_START = re.compile(r'\n(?=\["?([^".\n\[\]]+)"?\]|"[^"\n]+" = )')
_LINE = re.compile(rf"\n({'|'.join(_INDEXED)})\b(?: = )?(.*)")


class Library(library.Library[Ability]):
    """Abilities by name, with one for each thing that a `*` stands for."""

    def __init__(self, abilities: Mapping[str, Ability]) -> None:
        super().__init__(dict(each for written in abilities.items() for each in _one_for_each(*written)))

    def of_kind(self, kind: str) -> dict[str, tuple[str, ...]]:
        """Return the spellings of the abilities of one kind."""
        return {name: each.spellings for name, each in self.index.items() if each.kind == kind}

    def innate(self, race: str | None, classification: str | None, species: str) -> list[str]:
        """Return the abilities that come with being what one is."""
        folded, own = normal_name(species), race and normal_name(race)
        return [
            name
            for name, each in self.having("is_innate").items()
            if own in _normal_races(each.races)
            or classification in each.classifications
            or (each.species and _species_pattern(each.species).fullmatch(folded))
        ]


class _Unread:
    """Stands in for a shipped ability. What says who has it is taken from its lines, and any other key reads it all."""

    spellings, is_innate, comes_unasked = Ability.spellings, Ability.is_innate, Ability.comes_unasked

    def __init__(self, file: str, text: str) -> None:
        self._file, self._text = file, text
        said = {key: _skimmed(value) for key, value in _LINE.findall(text)}
        self.__dict__.update(_UNSAID, **said)
        for key in said:
            if said[key] is None:
                del self.__dict__[key]

    def __getattr__(self, key: str) -> Any:
        return getattr(self.in_full, key)

    @property
    def is_daily(self) -> bool:
        return any(key in self._text for key in ("daily", "symbolic_lore", "per_target")) and self.in_full.is_daily

    @cached_property
    def in_full(self) -> Ability:
        (ability,) = _read(self._file, self._text).values()
        return ability


@cache
def _skimmed(value: str) -> Any:
    """Return what a line gives a key, or None if it is TOML that is not also JSON."""
    try:
        said = json.loads(value)
    except ValueError:
        return None
    return tuple(said) if isinstance(said, list) else said


@cache
def shipped() -> Library:
    """Return all that is in `content`, at any depth."""
    found: dict[str, Any] = {}
    for file, text in _files("content"):
        parts = _START.split("\n" + text)
        for name, written in zip(parts[1::2], parts[2::2], strict=True):
            found |= {name: _Unread(file, written)} if name else _read(file, written)
    return Library(found)


@cache
def of_version_1() -> Library:
    """Return what was known to the logs that carry no abilities of their own."""
    return Library(_read(*next(_files("versions"))))


@cache
def reserved() -> frozenset[str]:
    """Return the names that a file may not come close to. One shipped since must not shut out a file that loaded."""
    from importlib.resources import files

    listed = files("bolas.rules.sword_world") / "versions/version-2-names.txt"
    return frozenset(listed.read_text(encoding="utf-8").splitlines())


def _files(folder: str) -> Iterator[tuple[str, str]]:
    from importlib.resources import files

    for each in sorted(files("bolas.rules.sword_world").joinpath(folder).iterdir(), key=lambda each: each.name):
        if each.name.endswith(".toml"):
            yield each.name, each.read_text(encoding="utf-8")
        elif each.is_dir():
            yield from _files(f"{folder}/{each.name}")


def _read(file: str, text: str) -> Mapping[str, Ability]:
    import tomllib

    try:
        abilities: Mapping[str, Ability] = Reader().read(cast(Any, Abilities), tomllib.loads(text))
    except InvalidInput as error:
        raise error.in_file(file) from None
    return abilities


@lru_cache(maxsize=1024)
def _normal_races(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(normal_name(RACES.find(name) or name) for name in names)


@cache
def _species_pattern(names: tuple[str, ...]) -> re.Pattern[str]:
    alternatives = "|".join(".*".join(map(re.escape, normal_name(name).split(EACH))) for name in names)
    return re.compile(f"({alternatives}){_TOKEN_MARK}")


def _one_for_each(name: str, ability: Ability) -> Iterator[tuple[str, Ability]]:
    if ability.for_each is None:
        yield name, ability
        return
    kinds, ability = _KINDS[ability.for_each], getattr(ability, "in_full", ability)
    for kind, others in kinds.items():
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
        for name, ability in shipped().index.items()
        if ability.kind == "feat"
        for effect in ability.effects
        if isinstance(effect, Grant) and effect.grant == permission and effect.applies(circumstances)
    )


SKILLS = Vocabulary("skill", lambda: shipped().spellings, is_open=True, strict=lambda name: name in reserved())
GODS = Vocabulary("god", lambda: shipped().of_kind("god"), is_open=True, strict=lambda name: False)
_DAILY_PROCEDURES = ("alternate_form", "change_fate", "dispel", "flight", "hp_conversion", "soak")
DAILY_USES = Vocabulary(
    "ability",
    lambda: (
        {name: each.spellings for name, each in shipped().having("is_daily").items()}
        | dict.fromkeys(_DAILY_PROCEDURES, ())
    ),
)
DailyUse = Annotated[str, DAILY_USES]
# Loot is anything at all, so a name like a known item's only warns.
ITEMS = Vocabulary("item", lambda: shipped().of_kind("item"), is_open=True, strict=lambda name: False)
