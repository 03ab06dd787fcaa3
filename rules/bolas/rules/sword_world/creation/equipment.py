"""Gear in a character's hands: which class uses each thing, whether they may, and the figures that result."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import attrs

from bolas.encounter.authoring import InputWarning, Refused
from bolas.rules.sword_world.creation.plan import PlannedArmor, PlannedShield, PlannedSpell, PlannedWeapon
from bolas.rules.sword_world.creation.races_and_classes import WARRIOR_CLASSES
from bolas.rules.sword_world.decisions.combat.weapons import UNTRAINED_STRENGTH, is_melee
from bolas.rules.sword_world.facts.abilities.proficiency import PROFICIENCY, proficiency_feat
from bolas.rules.sword_world.facts.abilities.usage import Spell
from bolas.rules.sword_world.facts.basics.gear import LOWEST_CRITICAL, Shield, Weapon
from bolas.rules.sword_world.facts.basics.names import MAGIC_CLASSES

T = TypeVar("T")

_PROFICIENCY_BONUS = {"A": 1, "S": 2}


def bonus_of(score: int) -> int:
    return score // 6


@attrs.define
class Outfitter:
    """Works out one character's gear, and gathers the `problems` and `warnings` met on the way."""

    classes: Mapping[str, int]
    abilities: Mapping[str, int]
    feats: Sequence[str]
    problems: list[Refused] = attrs.field(factory=list)
    warnings: list[InputWarning] = attrs.field(factory=list)

    def standard_value(self, class_name: str | None, ability: str) -> int:
        """Return class level + ability bonus. Without the class the bonus is lost too."""
        level = self.classes.get(class_name or "")
        return level + bonus_of(self.abilities[ability]) if level else 0

    def rank_in(self, feat: str) -> int:
        """Return 2 for a feat's second rank, 1 for its first, and else 0."""
        return 2 if f"{feat} II" in self.feats else int(feat in self.feats)

    def magic_power(self, class_name: str | None) -> int:
        return self.standard_value(class_name, "intelligence") + self.rank_in("Powerful Magic")

    def best_of(self, names: Sequence[str]) -> str | None:
        """Return the highest of these classes that the character has; of equals, the first."""
        return max((name for name in names if name in self.classes), key=self.classes.__getitem__, default=None)

    def weapon(self, planned: PlannedWeapon) -> Weapon:
        feats = {rank: proficiency_feat(rank, planned.category or "other") for rank in PROFICIENCY}
        suited = _classes_for(planned)
        if planned.with_class is not None:
            suited = self._chosen(planned.id, planned.with_class, suited)
        used = self._class_for(planned.id, suited, self._weapon_strength(planned, feats))
        if planned.category == "gun":
            damage = self.standard_value("artificer", "intelligence")
        elif planned.category == "crossbow":
            damage = self.classes.get(used or "", 0)
        else:
            damage = self.standard_value(used, "strength")
        return _finished(
            Weapon,
            planned,
            accuracy=planned.accuracy + self.standard_value(used, "dexterity") + self.rank_in("Pinpoint Attack"),
            critical=max(LOWEST_CRITICAL, planned.critical - (used == "fencer")),
            extra_damage=planned.extra_damage + damage + self._proficiency_bonus(feats),
            magic_damage=planned.magic_damage or planned.category == "gun",
        )

    def spell(self, planned: PlannedSpell) -> Spell:
        suited = self._chosen(planned.id, planned.with_class, MAGIC_CLASSES) if planned.with_class else MAGIC_CLASSES
        used = self.best_of(suited)
        if used is None and planned.with_class is None:
            self.problems.append(Refused("no_magic_class", item=planned.id))
        return _finished(Spell, planned, magic_power=planned.magic_power + self.magic_power(used))

    def shield(self, planned: PlannedShield) -> Shield:
        return _finished(Shield, planned, defense=self.defense(planned))

    def defense(self, worn: PlannedArmor | PlannedShield) -> int:
        return worn.defense + self._proficiency_bonus(_armor_feats(worn))

    def evasion(self, worn: Sequence[PlannedArmor | PlannedShield]) -> int:
        """Return Evasion by the best class that can wear all this, with the gear's own modifiers."""
        suited = ["fighter", "fencer", *["marksman"] * self.rank_in("Archer's Grace")]
        if all(isinstance(each, PlannedArmor) and each.grappler for each in worn):
            suited += ("grappler", "battle_dancer")
        needs = [(self._strength_for(each.required_strength, each.rank, _armor_feats(each)), each.id) for each in worn]
        needed, heaviest = max(needs, default=(0, ""))
        used = self._class_for(heaviest, suited, needed, rivals=("grappler", "battle_dancer"))
        trained = min(self.rank_in("Evasive Maneuvers"), 2 if used == "fencer" else 1)
        return self.standard_value(used, "agility") + trained + sum(each.evasion for each in worn)

    def _chosen(self, item: str, name: str, suited: Sequence[str]) -> Sequence[str]:
        if name not in suited or name not in self.classes:
            self.problems.append(Refused("class_cannot_use", name=name, item=item))
        return [name]

    def _class_for(
        self, item: str, suited: Sequence[str], needed: int, rivals: Sequence[str] = WARRIOR_CLASSES
    ) -> str | None:
        """Return the best suited class with the Strength needed. `rivals` are those one might have hoped to use."""
        used = self.best_of([name for name in suited if self._strength_as(name) >= needed]) or self.best_of(suited)
        short = needed - self._strength_as(used)
        if short > 0:
            halved = used if used == "fencer" else None
            self.problems.append(Refused("gear_too_heavy", item=item, needed=needed, over=short, halved=halved))
        if used is None and self.best_of(rivals):
            self.warnings.append(InputWarning("no_class_for_gear", item=item))
        return used

    def _strength_as(self, class_name: str | None) -> int:
        strength = self.abilities["strength"]
        return (strength + 1) // 2 if class_name == "fencer" else strength

    def _weapon_strength(self, planned: PlannedWeapon, feats: Mapping[str, str]) -> int:
        if planned.category != "tangling":
            return self._strength_for(planned.required_strength, planned.rank or "B", feats)
        rank = planned.rank or "A"
        if rank == "B":
            self.problems.append(Refused("no_b_rank", weapon=planned.id))
        elif feats[rank] not in self.feats and not (rank == "A" and feats["S"] in self.feats):
            self.problems.append(Refused("gear_needs_feat", item=planned.id, feat=feats[rank]))
        return planned.required_strength

    def _strength_for(self, required: int, rank: str, feats: Mapping[str, str]) -> int:
        return required if rank == "B" or self._opens(rank, feats) else required + UNTRAINED_STRENGTH

    def _opens(self, rank: str, feats: Mapping[str, str]) -> bool:
        ranks = list(feats)
        return any(feats[each] in self.feats for each in ranks[ranks.index(rank) :])

    def _proficiency_bonus(self, feats: Mapping[str, str]) -> int:
        return sum(bonus for rank, bonus in _PROFICIENCY_BONUS.items() if feats[rank] in self.feats)


def _classes_for(weapon: Weapon) -> Sequence[str]:
    if weapon.thrown or weapon.category == "throw":
        return ("fighter", "fencer", "battle_dancer", "marksman")
    if not is_melee(weapon):
        return ("marksman",)
    return ("fighter", "fencer", *["grappler"] * (weapon.category == "wrestling"), "battle_dancer")


def _armor_feats(worn: PlannedArmor | PlannedShield) -> dict[str, str]:
    category = "Shield" if isinstance(worn, PlannedShield) else "Metal Armor" if worn.metal else "Nonmetal Armor"
    return {"A": f"Armor Proficiency/{category}", "S": f"Armor Proficiency II/{category}"}


def _finished(cls: type[T], planned: T, **figures: Any) -> T:
    """Return the sheet's own kind of thing, with its final figures and without the plan's extra keys."""
    return cls(**{name: getattr(planned, name) for name in attrs.fields_dict(cls)} | figures)  # type: ignore[arg-type]
