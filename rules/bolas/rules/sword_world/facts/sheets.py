"""Characters and monsters. Their figures are final standard values: nothing here adds bonuses to them."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Annotated, ClassVar, Literal, Self

import attrs

from bolas.encounter.authoring import (
    AbilitySheet,
    Between,
    Count,
    DiceCode,
    Id,
    InputWarning,
    InvalidInput,
    Positive,
    ShortFor,
    changed,
    check_unique,
    frozen_keywords,
    limits,
    normal_name,
    suggest,
    unknown,
)
from bolas.rules.sword_world.facts.abilities.definition import Abilities
from bolas.rules.sword_world.facts.abilities.library import GODS, ITEMS, DailyUse, Feat
from bolas.rules.sword_world.facts.abilities.usage import Spell
from bolas.rules.sword_world.facts.basics.gear import DeclaredFeat, Shield, Tool, Weapon
from bolas.rules.sword_world.facts.basics.names import (
    CARDS,
    CONTRACTS,
    INTELLECT,
    SHEET_CLASSES,
    Classification,
    ClassLevel,
    Edition,
    Element,
    Location,
    Magisphere,
    Part,
    Perception,
    Race,
    School,
)
from bolas.rules.sword_world.facts.basics.work_skills import WorkSkills, over_pc_limits
from bolas.rules.sword_world.facts.sheet_parts import ALWAYS, Listed, LootRow, Magic, UniqueSkill, WeakPoint, loot_range

BODY = "body"
"""The id of a character's one section."""

MOST_PARTS = 6  # One die picks among them.
_LARGEST_STONE = 20
HEAVY_ARMOR = 10
_CHART_ROWS = 6
_BODY_PARTS = ("head", "arm", "special", "wings", "tail")
_ATTACK_STATS = ("accuracy", "damage", "critical")


def _check_at_most(current: int | None, most: int, place: str) -> None:
    if current is not None and current > most:
        raise InvalidInput("over_the_maximum", value=current, most=most).at(place)


@frozen_keywords
class FighterSheet(AbilitySheet):
    """What characters and monsters have in common. `lacks` and `aim_penalties` are the GM's hit locations.

    `has_lungs` and `holds_breath` follow from a creature's nature, unless they differ from their defaults or are listed
    in `stated`. A table that gives either key states it. Bolas fills in `definitions` as the sheet comes into a fight.
    """

    WORKED_OUT: ClassVar[tuple[str, ...]] = ("has_lungs", "holds_breath")

    level: Count
    fortitude: int
    willpower: int
    mp: Count = 0
    has_mp: bool = True
    current_mp: Count | None = None
    vitality: Literal["conscious", "unconscious"] | None = None
    area: Literal["front", "rear"] | None = None
    edition: Edition | None = None
    magic: Mapping[School, Magic] | None = None
    god: Annotated[Id, GODS] | None = None
    contracts: tuple[Annotated[str, CONTRACTS], ...] | None = None
    magispheres: tuple[Magisphere, ...] | None = None
    initiative: int | None = None
    earshot: Count | None = None
    metal_armor: bool = False
    soulscars: Count | None = None
    feats: tuple[Feat, ...] = ()
    abilities: tuple[Annotated[Listed, ShortFor("name")], ...] = ()  # type: ignore[assignment]
    declared_feats: tuple[DeclaredFeat, ...] = ()
    shield: Shield | None = None
    weapons: tuple[Weapon, ...] = ()
    tools: tuple[Tool, ...] = ()
    spells: tuple[Spell, ...] = ()
    parts: tuple[Part, ...] = ()
    lacks: tuple[Location, ...] = ()
    aim_penalties: Mapping[Location, int] = attrs.field(factory=dict)
    has_lungs: bool = True
    holds_breath: bool = False
    breathes_water: bool = False
    cannot_fall: bool = False
    immune_to_entanglement: bool | None = None
    definitions: Abilities | None = attrs.field(default=None, eq=False)
    stated: tuple[Literal["has_lungs", "holds_breath"], ...] = attrs.field(default=(), eq=False)

    @property
    def gear(self) -> dict[str, Tool]:
        """Everything that can be held, by id. A weapon with the shield's id is that shield."""
        weapons = (each for each in self.weapons if each.same_as is None)
        things: list[Tool] = [*weapons, *([self.shield] if self.shield else []), *self.tools]
        return {thing.id: thing for thing in things if thing.hands}

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse repeated ids, a feat that no attack would feel, and an implement that the sheet does not carry."""
        super().check(warnings)
        check_unique([each.id for each in (*self.weapons, *self.tools)], "weapons")
        check_unique([each.id for each in (*self.tools, self.shield) if each], "tools")
        if self.mp and not self.has_mp:
            raise InvalidInput("mp_without_mp").at("mp")
        _check_at_most(self.current_mp, self.mp, "current_mp")
        check_unique([spell.id for spell in self.spells], "spells")
        check_unique([normal_name(feat.name) for feat in self.declared_feats], "declared_feats")
        check_unique(list(self.parts), "parts")
        if len(self.parts) > MOST_PARTS:
            raise InvalidInput("too_many_parts", limit=MOST_PARTS).at("parts")
        for number, feat in enumerate(self.declared_feats, 1):
            for stat in (each.stat for each in feat.attack if each.stat not in _ATTACK_STATS):
                raise unknown("name", stat, _ATTACK_STATS).at(f"declared_feats[{number}].attack")
        gear = self.gear
        for number, spell in enumerate(self.spells, 1):
            if spell.implement is not None and spell.implement not in gear:
                raise unknown("item", spell.implement, gear).at(f"spells[{number}].implement")
        check_unique(list(self.contracts or ()), "contracts")
        sections = [each.id for each in getattr(self, "sections", ())]
        for school, magic in (self.magic or {}).items():
            if magic.implement not in (None, *gear):
                raise unknown("item", magic.implement or "", gear).at(f"magic.{school}.implement")
            for stray in (each for each in magic.sections if each not in sections):
                raise unknown("section", stray, sections).at(f"magic.{school}.sections")
        for number, weapon in enumerate(self.weapons, 1):
            self._check_uses(weapon.uses, (), f"weapons[{number}].uses", warnings)
            if weapon.same_as not in (None, *gear):
                raise unknown("item", weapon.item, gear).at(f"weapons[{number}].same_as")

    def _check_uses(self, uses: str | None, held: Iterable[str], place: str, warnings: list[InputWarning]) -> None:
        known = [*_BODY_PARTS, *self.parts, *held]
        if uses is not None and normal_name(uses) not in map(normal_name, known):
            warnings.append(InputWarning("unknown_uses", name=uses, suggestion=suggest(uses, known)).at(place))


@frozen_keywords
class Character(FighterSheet):
    """A player character, or anyone who rolls like one. `uses_spent` carries daily uses over from another fight.

    An `npc` is free of the player characters' limits on `work_skills`. A subspecies `lacks_traits` of its race.
    Without `cards`, evocations draw on no stock.
    """

    race: Race
    hp: Positive
    evasion: int
    defense: int
    strength_bonus: int
    strength: Count | None = None
    change_fate: Literal["ask", "always", "never"] = "ask"
    charms: Literal["ask", "always", "never"] | None = None
    dexterity_bonus: int | None = None
    agility_bonus: int | None = None
    vitality_bonus: int | None = None
    intelligence_bonus: int = 0
    spirit_bonus: int | None = None
    danger_sense: int = 0
    weakness: Element | None = None
    uses_spent: Mapping[DailyUse, Count] = attrs.field(factory=dict)
    work_skills: WorkSkills = attrs.field(factory=dict)
    npc: bool = False
    current_hp: int | None = None
    classes: Mapping[Annotated[str, SHEET_CLASSES], ClassLevel] | None = None
    knowledge: int | None = None
    items: Mapping[Annotated[Id, ITEMS], Count] | None = None
    mana_stones: tuple[Annotated[int, Between(1, _LARGEST_STONE)], ...] = ()
    cards: Mapping[Annotated[str, CARDS], Count] | None = None
    earned_xp: Count | None = None
    spirit: Count | None = None
    lacks_traits: tuple[Feat, ...] = ()
    servants: "tuple[Servant, ...]" = ()
    servant_losses: Mapping[Id, Count] | None = None
    """What each servant that comes along lacks of its HP and MP, as `horse/body` and `horse/mp`."""
    rides: Id | None = None
    on_foot: bool | None = None
    armor_strength: Count | None = None

    @property
    def heavy_armor(self) -> bool:
        """Whether their armour is not of metal, but needs Strength enough to hinder a spell's gestures."""
        return not self.metal_armor and (self.armor_strength or 0) >= HEAVY_ARMOR

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse more levels of Work Skills than a player character may have."""
        super().check(warnings)
        _check_at_most(self.current_hp, self.hp, "current_hp")
        check_unique([each.id for each in self.servants], "servants")
        for refusal in () if self.npc else over_pc_limits(self.work_skills):
            raise InvalidInput("pc_work_limit", cause=refusal).at("work_skills")


@frozen_keywords
class Section:
    """One section of a monster. With no `accuracy` it has no attack; with no `damage` its hits only entangle.

    `uses` is the part of the body that strikes, or the id of something that the monster holds. `parts` are those of the
    monster's special parts that are on this section, by default all. One with a `capacity` reloads after so many shots.
    """

    id: Id
    evasion: int
    defense: int
    hp: Positive
    accuracy: int | None = None
    damage: DiceCode | None = None
    core: bool = False
    entangles: bool = False
    uses: Part = "arm"
    element: Element | None = None
    magic_damage: bool = False
    lacks: tuple[Location, ...] = ()
    parts: tuple[Part, ...] = ()
    current_hp: int | None = None
    edged: bool | None = None
    range: Count | None = None
    ranged: bool = False
    capacity: Positive | None = None

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse more HP than the maximum."""
        _check_at_most(self.current_hp, self.hp, "current_hp")


@frozen_keywords
class PartBonus:
    """A special part's share of a monster's Accuracy and Evasion, lost while the part is bound."""

    part: Part
    accuracy: int = 0
    evasion: int = 0


@frozen_keywords
class _MonsterKeys(FighterSheet):
    """All that a monster and its other form both have."""

    sections: tuple[Section, ...]
    cores: Literal["any", "all"] = "any"
    sword_shards: Count = 0
    perception: Perception | None = None
    intellect: Annotated[str, INTELLECT] | None = None
    part_bonuses: tuple[PartBonus, ...] = ()
    undead: bool = False
    mount: bool | None = None
    rolls: bool | None = None
    classification: Classification | None = None
    species: Id | None = None
    element: Element | None = None
    reputation: int | None = None
    weak_point: WeakPoint | None = None
    loot: tuple[LootRow, ...] = ()
    unique_skills: tuple[UniqueSkill, ...] = ()
    chart: tuple[Id, ...] = ()
    familiar: bool | None = None
    needs_stunt: Mapping[Id, Id] | None = None
    stunt_hp: Count | None = None
    """The HP from stunts and enhancements that each section's figure includes."""
    listed_as: Id | None = None
    """Its id among its owner's `servants`, if it came from there."""
    submerged: bool | None = None

    @property
    def known_as(self) -> str:
        """The name of its kind, which its copies share."""
        return self.species or self.name or self.id

    def _lettered(self, letter: str) -> Self:
        """Return one of several copies, which are all of one species."""
        return changed(super()._lettered(letter), species=self.known_as)

    @property
    def nature(self) -> str | None:
        """Its classification, however the sheet gives it."""
        return "undead" if self.undead else self.classification

    def wielded_by(self, section: Section) -> Tool | None:
        """Return the thing that a section strikes with, if it is one that the monster can hold."""
        if section.uses in _BODY_PARTS or section.uses in self.parts:
            return None
        return next((thing for thing in self.gear.values() if normal_name(thing.id) == normal_name(section.uses)), None)

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse a monster with no sections, or too many."""
        super().check(warnings)
        if not self.sections:
            raise InvalidInput("empty").at("sections")
        if len(self.chart) not in (0, _CHART_ROWS):
            raise InvalidInput("wrong_row_count", count=_CHART_ROWS).at("chart")
        if len(self.sections) > limits.SECTIONS:
            raise InvalidInput("limit_sections", limit=limits.SECTIONS).at("sections")
        check_unique([section.id for section in self.sections], "sections")
        check_unique([*(each.id for each in self.sections if each.entangles), *self.gear], "weapons")
        for number, section in enumerate(self.sections, 1):
            self._check_uses(section.uses, self.gear, f"sections[{number}].uses", warnings)
            for part in (each for each in section.parts if each not in self.parts):
                raise unknown("name", part, self.parts).at(f"sections[{number}].parts")
        check_unique([normal_name(skill.name) for skill in self.unique_skills], "unique_skills")
        ids = [section.id for section in self.sections]
        for number, skill in enumerate(self.unique_skills, 1):
            check_unique(list(skill.sections), f"unique_skills[{number}].sections")
            for stray in (each for each in skill.sections if each not in ids):
                raise unknown("section", stray, ids).at(f"unique_skills[{number}].sections")
            for stray in (each for each in skill.guards if each not in ids):
                raise unknown("section", stray, ids).at(f"unique_skills[{number}].guards")
        rows = sorted((loot_range(row.roll), number) for number, row in enumerate(self.loot, 1) if row.roll != ALWAYS)
        for ((_, high), _), ((low, _), number) in pairwise(rows):
            if low <= high:
                warnings.append(InputWarning("loot_rows_overlap").at(f"loot[{number}].roll"))
        for number, bonus in enumerate(self.part_bonuses, 1):
            if bonus.part not in self.parts:
                raise unknown("name", bonus.part, self.parts).at(f"part_bonuses[{number}].part")


@frozen_keywords
class Form(_MonsterKeys):
    """What the verb `becomes` turns a monster into."""

    side: Id = ""


@frozen_keywords
class Monster(_MonsterKeys):
    """A monster. Its `initiative` is the listed target number; its other figures are 7 below the fixed values.

    The players' `mount` rolls its dice as they do, and so does any monster that `rolls`.
    """

    kind: ClassVar[str] = "monster"

    form: Form | None = None


@frozen_keywords
class Servant(Monster):
    """A monster on its owner's sheet. It `joins` each fight with them, or else waits to be summoned for `call_mp`."""

    side: Id = ""
    joins: bool | None = None
    call_mp: Count | None = None

    @property
    def comes_along(self) -> bool:
        return self.nature not in ("fairy", "daemon") if self.joins is None else self.joins
