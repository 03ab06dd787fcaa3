"""The smaller tables on a sheet: a listed ability, a unique skill, a school of magic, a weak point, a row of loot."""

import re
from typing import Annotated

from bolas.encounter.authoring import (
    BareNumber,
    Count,
    DiceCode,
    GmOnly,
    Id,
    InvalidInput,
    Positive,
    Vocabulary,
    frozen_keywords,
    limits,
    normal_code,
    normal_name,
)
from bolas.rules.sword_world.facts.abilities.definition import Ability
from bolas.rules.sword_world.facts.abilities.library import SKILLS
from bolas.rules.sword_world.facts.basics.names import CATEGORIES, ELEMENTS, Element

IMPOSSIBLE = "impossible"
_WORDS = Vocabulary("value", {IMPOSSIBLE: ["不可"]})
_WEAK_AGAINST = Vocabulary(
    "weak_point",
    {
        **ELEMENTS.names,
        **CATEGORIES.names,
        "physical": ["物理"],
        "magic": ["魔法"],
        "accuracy": ["命中力"],
        "healing": ["回復効果"],
        "silver": ["銀"],
        "edged": ["刃"],
        "bludgeoning": ["打撃"],
    },
)
ALWAYS = "always"
_ROLLS = re.compile(r"([0-9]{1,3})?(?:([-~〜+])([0-9]{1,3})?)?")


@frozen_keywords
class Listed:
    """An ability on a sheet, with what the entry says of it, such as the `value` of Regeneration and its `section`.

    A skill that is rolled takes a `standard_value`, `damage` dice, an `element`, an `area`, a `range` and a
    `radius`. An obstacle has the `guard` that shields the section, and may differ against `ranged` attacks. Any
    ability may hang on some `guards`, of which `guards_needed` must stand, by default all.
    """

    name: Annotated[Id, SKILLS]
    value: int | Annotated[str, _WORDS.extended(ELEMENTS.names)] | None = None
    section: Id | None = None
    guard: Id | None = None
    guards: tuple[Id, ...] = ()
    guards_needed: Positive | None = None
    ranged: int | Annotated[str, _WORDS] | None = None
    standard_value: int | None = None
    damage: DiceCode | None = None
    element: Element | None = None
    area: Positive | None = None
    range: Count | None = None
    radius: Count | None = None

    @property
    def all_guards(self) -> tuple[str, ...]:
        return self.guards if self.guard is None else (self.guard, *self.guards)

    @property
    def named_element(self) -> str | None:
        """The element that it gives, under that key or as its `value`."""
        return self.element or (self.value if isinstance(self.value, str) and self.value != IMPOSSIBLE else None)


@frozen_keywords
class UniqueSkill(Ability):
    """An ability that a monster's sheet spells out. Each of its `sections` has it, or else the whole monster.

    Its `text`, in paragraphs, is for the GM alone. A trigger rolls with the `standard_value` and adds the `damage`.
    """

    name: Id
    sections: tuple[Id, ...] = ()
    guards: tuple[Id, ...] = ()
    guards_needed: Positive | None = None
    standard_value: int | None = None
    damage: DiceCode | None = None
    text: GmOnly[tuple[str, ...]] = ()

    def entries(self) -> list[Listed]:
        """Return it as it would be listed, once for each section that has it."""
        sections: tuple[str | None, ...] = self.sections or (None,)
        keys = {key: getattr(self, key) for key in ("guards", "guards_needed", "standard_value", "damage")}
        return [Listed(name=self.name, section=each, **keys) for each in sections]


@frozen_keywords
class Magic:
    """A school's `level`, up to which its spells are known, and its Magic Power.

    An `implement` must be in hand to cast. A monster casts with each of these `sections`.
    """

    level: Count
    power: int
    implement: Id | None = None
    sections: tuple[Id, ...] = ()


@frozen_keywords
class WeakPoint:
    """What a Sage who reaches `value` learns: a `bonus` for what it is `against`."""

    value: int
    against: Annotated[str, _WEAK_AGAINST]
    bonus: int


def loot_range(roll: str) -> tuple[int, int]:
    """Return the lowest and highest totals of a row such as `2-6`, `7` or `13+`."""
    match = _ROLLS.fullmatch(normal_code(roll))
    if match is None or not (match[1] or match[3]) or (match[2] == "+" and match[3]):
        raise InvalidInput("bad_loot_roll", value=roll[:60])
    low = int(match[1]) if match[1] else -limits.NUMBER
    high = int(match[3]) if match[3] else limits.NUMBER if match[2] else low
    if high < low:
        raise InvalidInput("bad_loot_roll", value=roll[:60])
    return low, high


class _LootRoll:
    def refine(self, roll: str, warnings: object) -> str:
        if normal_name(roll) in (ALWAYS, "自動"):
            return ALWAYS
        loot_range(roll)
        return normal_code(roll)


@frozen_keywords
class LootRow:
    """One row of a monster's loot table."""

    roll: Annotated[str, BareNumber, _LootRoll()]
    item: Id
