"""A D6 character or creature, its gear, the die codes that they are written in, and the table's options."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

import attrs

from bolas.encounter.abilities import definitions as base
from bolas.encounter.authoring import (
    AbilitySheet,
    BoardOptions,
    Count,
    Id,
    InputWarning,
    InvalidInput,
    check_unique,
    frozen_keywords,
    limits,
    normal_code,
    normal_name,
    unknown,
)
from bolas.rules.d6.facts.names import DIFFICULTIES, Band, Condition, Size

PIPS_PER_DIE = 3

_CODE = re.compile(r"(\+?)([0-9]{1,9})d6?([+-][0-9]{1,9})?")


class Code(NamedTuple):
    """So many `dice` plus `pips`. One that `adds` goes on top of Brawn."""

    dice: int
    pips: int = 0
    adds: bool = False

    def __str__(self) -> str:
        return ("+" if self.adds else "") + f"{self.dice}D" + (f"{self.pips:+}" if self.pips else "")


@lru_cache(maxsize=1024)
def parse_code(text: str) -> Code:
    """Read a die code, in any case, width or spacing."""
    match = _CODE.fullmatch(normal_code(text))
    if match is None:
        raise InvalidInput("bad_die_code", code=text[:60])
    return _within_limits(Code(int(match[2]), int(match[3] or 0), bool(match[1])))


def _within_limits(code: Code) -> Code:
    if code.dice > limits.POOL_DICE:
        raise InvalidInput("limit_pool", limit=limits.POOL_DICE)
    if abs(code.pips) > limits.NUMBER:
        raise InvalidInput("limit_number", limit=f"{limits.NUMBER:,}")
    return code


class _Whole:
    def refine(self, text: str, warnings: object) -> str:
        code = parse_code(text)
        if code.adds:
            raise InvalidInput("code_is_not_whole", code=str(code))
        carried = max(code.pips, 0) // PIPS_PER_DIE
        return str(_within_limits(Code(code.dice + carried, code.pips - carried * PIPS_PER_DIE)))


class _Damage:
    def refine(self, text: str, warnings: object) -> str:
        return str(parse_code(text))


AbilityCode = Annotated[str, _Whole()]
"""An attribute or a skill. Three pips make a die."""
DiceCode = Annotated[str, _Damage()]


UNTRAINED = {
    "block": "brawn",
    "brawling": "brawn",
    "burn": "finesse",
    "dodge": "finesse",
    "shove": "brawn",
    "stamina": "brawn",
    "wrestling": "brawn",
}
"""The skills that the rules call for, each with the attribute that is rolled without it."""


@frozen_keywords
class Ability(base.Ability):
    """An ability. The `skills` that it lists may be named in expressions, even in a fight where nobody has them."""

    skills: tuple[Id, ...] = ()

    @property
    def defines(self) -> list[str]:
        return [*super().defines, *self.skills]


Abilities = Annotated[Mapping[Id, Ability], base.DistinctNames()]


@frozen_keywords
class Options(BoardOptions):
    """The table options. `range` is where opponents start; `players` is their side, by default the first listed."""

    wild_die: bool = True
    range: Band = "melee"
    players: Id | None = None
    library: Abilities | None = None

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse a starting band in metres, where positions say it."""
        super().check(warnings)
        if self.distances and self.range != "melee":
            raise InvalidInput("range_or_distances").at("range")


@frozen_keywords
class Weapon:
    """A weapon. Without a `skill` it uses Finesse if it shoots and Brawn if not. A `natural` one is never dropped."""

    id: Id
    skill: Id | None = None
    damage: DiceCode = "+0D"
    proficient: bool = False
    ranged: bool = False
    crossbow: bool = False
    thrown: bool = False
    reloads: bool = False
    natural: bool = False
    fire: bool = False

    @property
    def shoots(self) -> bool:
        """Whether it is a ranged weapon. A crossbow always is."""
        return self.ranged or self.crossbow


@frozen_keywords
class Spell:
    """A spell. One with `damage` or that `inflicts` something is an attack; any other must meet its `tn`."""

    id: Id
    skill: Id = "finesse"
    verbal: bool = True
    somatic: bool = True
    touch: bool = False
    damage: DiceCode | None = None
    fire: bool = False
    inflicts: tuple[Condition, ...] = ()
    cures: tuple[Condition, ...] = ()
    tn: Count = DIFFICULTIES["easy"]

    @property
    def is_attack(self) -> bool:
        """Whether it is cast as an attack, which the target may defend against."""
        return self.damage is not None or bool(self.inflicts)


@frozen_keywords
class Character(AbilitySheet):
    """Anyone in a D6 fight. Each of the `skills` is a whole die code, with its attribute already in it."""

    brawn: AbilityCode
    finesse: AbilityCode
    size: Size = "normal"
    skills: Mapping[Id, AbilityCode] = attrs.field(factory=dict)
    armor: Count = 0
    shield: Count = 0
    weapons: tuple[Weapon, ...] = ()
    spells: tuple[Spell, ...] = ()
    items: tuple[Id, ...] = ()
    rides: Id | None = None
    surprised: bool = False
    wound: Literal["wounded", "severely_wounded", "incapacitated", "mortally_wounded"] | None = None
    unconscious: bool | None = None
    definitions: Abilities | None = attrs.field(default=None, eq=False)

    @property
    def codes(self) -> dict[str, str]:
        """The attributes and skills, each with its die code."""
        return {"brawn": self.brawn, "finesse": self.finesse, **self.skills}

    def ability(self, name: str) -> tuple[str, Code]:
        """Return what is rolled for an attribute or skill: its name and its code."""
        codes = self.codes
        if name in codes:
            return name, parse_code(codes[name])
        normal = normal_name(name)
        found = next((each for each in codes if normal_name(each) == normal), UNTRAINED.get(normal))
        if found is None:
            raise unknown("skill", name, codes)
        return found, parse_code(codes[found])

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse repeated ids, and gear that names a skill which the sheet lacks."""
        super().check(warnings)
        check_unique([*(weapon.id for weapon in self.weapons), *self.items], "weapons")
        check_unique([spell.id for spell in self.spells], "spells")
        check_unique([normal_name(name) for name in ("brawn", "finesse", *self.skills)], "skills")
        lists: dict[str, Sequence[Weapon | Spell]] = {"weapons": self.weapons, "spells": self.spells}
        for place, gear in lists.items():
            for number, each in enumerate(gear, 1):
                try:
                    self.ability(each.skill or "brawn")
                except InvalidInput as error:
                    raise error.at(f"{place}[{number}].skill") from None
