"""A D6 character or creature, its gear, and the table's options."""

from collections.abc import Mapping, Sequence

import attrs

from bolas.encounter.authoring import (
    Count,
    Id,
    InputWarning,
    InvalidInput,
    Sheet,
    check_unique,
    frozen_keywords,
    normal_name,
    unknown,
)
from bolas.rules.d6.facts.die_code import AbilityCode, Code, DiceCode, parse_code
from bolas.rules.d6.facts.names import DIFFICULTIES, Band, Condition, Size

_UNTRAINED = {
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
class Options:
    """The table options. `range` is where opponents start; `players` is their side, by default the first listed."""

    wild_die: bool = True
    range: Band = "melee"
    players: Id | None = None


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
class Character(Sheet):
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

    @property
    def abilities(self) -> dict[str, str]:
        """The attributes and skills, each with its die code."""
        return {"brawn": self.brawn, "finesse": self.finesse, **self.skills}

    def ability(self, name: str) -> tuple[str, Code]:
        """Return what is rolled for an attribute or skill: its name and its code."""
        abilities = self.abilities
        normal = normal_name(name)
        found = next((each for each in abilities if normal_name(each) == normal), _UNTRAINED.get(normal))
        if found is None:
            raise unknown("skill", name, abilities)
        return found, parse_code(abilities[found])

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
