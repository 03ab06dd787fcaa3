"""What a player writes down for the builder: choices and gear as listed, with no bonuses worked in."""

from collections.abc import Mapping
from typing import Annotated, Literal

import attrs

from bolas.encounter.authoring import (
    Between,
    Count,
    Id,
    InputWarning,
    InvalidInput,
    ShortFor,
    check_unique,
    frozen_keywords,
)
from bolas.rules.sword_world.creation.races_and_classes import PlayableRace
from bolas.rules.sword_world.facts.abilities.library import Feat
from bolas.rules.sword_world.facts.abilities.usage import Spell
from bolas.rules.sword_world.facts.basics.gear import Critical, DeclaredFeat, Shield, Tool, Weapon
from bolas.rules.sword_world.facts.basics.names import CARDS, ClassLevel, ClassName, Grip, Score
from bolas.rules.sword_world.facts.basics.work_skills import WorkSkills
from bolas.rules.sword_world.facts.sheet_parts import Listed

_Rank = Literal["B", "A", "S"]
_Figure = Literal["hp", "mp", "evasion", "defense", "fortitude", "willpower", "initiative"]

WEAKNESS_BY_PARENTS = {"human": "earth", "elf": "water", "dwarf": "fire", "lildraken": "wind"}


@frozen_keywords
class PlannedWeapon(Weapon):
    """A weapon as listed: `accuracy` and `extra_damage` are its own modifiers."""

    hand: Grip = "right"
    accuracy: int = 0
    critical: Critical = 10
    extra_damage: int = 0
    with_class: Literal["fighter", "fencer", "grappler", "battle_dancer", "marksman"] | None = None

    def check(self, warnings: list[InputWarning]) -> None:
        """Warn of nothing: the builder reports a weapon that cannot be used."""


@frozen_keywords
class PlannedShield(Shield):
    """A shield as listed."""

    id: Id = "shield"
    hand: Grip = "left"
    required_strength: Count = 0
    rank: _Rank = "B"


@frozen_keywords
class PlannedArmor:
    """Armour as listed. `grappler` marks the kinds that a Grappler may wear."""

    id: Id = "armor"
    defense: int
    evasion: int = 0
    required_strength: Count = 0
    rank: _Rank = "B"
    metal: bool = False
    grappler: bool = False


@frozen_keywords
class PlannedSpell(Spell):
    """A spell as listed: `magic_power` is only what gear adds to it."""

    magic_power: int = 0
    with_class: ClassName | None = None


@frozen_keywords
class Plan:
    """A character to build. `scores` are A to F as bare dice results, bought with points unless `rolled`."""

    id: Id
    side: Id = "party"
    name: str = ""
    race: PlayableRace
    birth: Id | None = None
    base: tuple[Annotated[int, Between(0, 99)], ...] | None = None
    scores: tuple[int, ...]
    rolled: bool = False
    born_to: PlayableRace | None = None
    growth: Mapping[Score, Count] = attrs.field(factory=dict)
    classes: Mapping[ClassName, ClassLevel] = attrs.field(factory=dict)
    feats: tuple[Feat, ...] = ()
    declared_feats: tuple[DeclaredFeat, ...] = ()
    abilities: tuple[Annotated[Listed, ShortFor("name")], ...] = ()
    cards: Mapping[Annotated[str, CARDS], Count] | None = None
    armor: PlannedArmor | None = None
    shield: PlannedShield | None = None
    weapons: tuple[PlannedWeapon, ...] = ()
    tools: tuple[Tool, ...] = ()
    spells: tuple[PlannedSpell, ...] = ()
    extras: Mapping[_Figure, int] = attrs.field(factory=dict)
    work_skills: WorkSkills = attrs.field(factory=dict)
    change_fate: Literal["ask", "always", "never"] = "ask"
    npc: bool = False

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse a repeated feat, and parents that give no weakness."""
        check_unique(list(self.feats), "feats")
        if self.born_to is not None and (self.race != "nightmare" or self.born_to not in WEAKNESS_BY_PARENTS):
            raise InvalidInput("bad_parents", known=list(WEAKNESS_BY_PARENTS)).at("born_to")
