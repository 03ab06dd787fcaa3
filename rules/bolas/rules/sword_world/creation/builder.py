"""From a plan to a sheet with its final standard values."""

from collections.abc import Mapping
from typing import Any, cast

import attrs

from bolas.encounter.authoring import InputWarning, InvalidInput, Json, Reader, Refused, changed, frozen
from bolas.rules.sword_world.creation.equipment import Outfitter, bonus_of
from bolas.rules.sword_world.creation.plan import WEAKNESS_BY_PARENTS, Plan
from bolas.rules.sword_world.creation.pricing import PointBuy, point_buy, read_scores
from bolas.rules.sword_world.creation.races_and_classes import (
    STARTING_ABILITIES,
    adventurer_level,
    automatic_feats,
    class_problems,
    feat_problems,
    find_birth,
)
from bolas.rules.sword_world.facts.abilities.library import FEATS
from bolas.rules.sword_world.facts.basics.names import MAGIC_CLASSES, SCORES
from bolas.rules.sword_world.facts.basics.work_skills import over_pc_limits, under_listed_names
from bolas.rules.sword_world.facts.sheet_parts import Magic
from bolas.rules.sword_world.facts.sheets import Character

_POINTS_A_LEVEL = 3
_HARDY_FEATS = {"Tenacity": 15, "Tenacity II": 15, "Toughness": 15}
_CAPACITY = 15
_SCALY_HIDE = {"lildraken": 1}
_WITHOUT_MP = ("grassrunner",)
_FIRST_KEYS = ("id", "name", "side", "race", "level", "hp", "mp", "evasion", "defense", "fortitude", "willpower")


@frozen
class BuiltCharacter:
    """A built character: the `sheet`, the six ability scores, and each rule that the plan breaks."""

    sheet: Character
    abilities: Mapping[str, int]
    problems: tuple[Refused, ...]
    warnings: tuple[InputWarning, ...]

    @property
    def legal(self) -> bool:
        """Whether the plan breaks no rule."""
        return not self.problems

    @property
    def bonuses(self) -> dict[str, int]:
        """Each ability's bonus."""
        return {name: bonus_of(score) for name, score in self.abilities.items()}

    @property
    def combatant(self) -> Json:
        """The sheet as a scenario's `[[combatant]]` table, without the keys that are at their defaults."""
        table = attrs.asdict(cast(Any, self.sheet), filter=lambda field, value: value not in (field.default, {}))
        ordered = {key: table[key] for key in _FIRST_KEYS if key in table} | table
        return dict(sorted(ordered.items(), key=lambda item: isinstance(item[1], list | tuple | dict)))


def build_character(plan: Mapping[str, Any]) -> BuiltCharacter:
    """Work out a sheet from a plan: race, birth or base abilities, A to F, class levels, feats and gear.

    Raises `InvalidInput` for a plan that means nothing. One that only breaks rules comes back with `problems`.
    """
    reader = Reader()
    read = reader.read(Plan, plan)
    base, classes, bought = _origin(read)
    abilities = {
        name: base[number // 2] + each.score + each.dice.plus + read.growth.get(name, 0)
        for number, (name, each) in enumerate(zip(SCORES.names, bought.scores, strict=True))
    }
    outfitter = Outfitter(classes, abilities, list(dict.fromkeys([*read.feats, *automatic_feats(classes)])))
    sheet = _sheet(read, outfitter)
    # Read as an NPC, since too many Work Skills make an illegal build and not an unreadable one.
    Reader().read(Character, changed(sheet, npc=True))
    declared = [FEATS.find(feat.name) or feat.name for feat in read.declared_feats]
    problems = (
        *(() if read.rolled else bought.problems),
        *class_problems(read.race, classes),
        *feat_problems(classes, list(dict.fromkeys([*read.feats, *declared]))),
        *outfitter.problems,
        *(() if read.npc else over_pc_limits(read.work_skills)),
    )
    return BuiltCharacter(sheet, abilities, problems, (*reader.warnings, *outfitter.warnings))


def _origin(plan: Plan) -> tuple[tuple[int, ...], dict[str, int], PointBuy]:
    """Return Skill, Body and Mind, the class levels with the birth's among them, and what it all costs."""
    birth = None if plan.birth is None else find_birth(plan.race, plan.birth)
    given = [base for base in (plan.base, birth.base if birth else None) if base is not None]
    if len(given) != 1:
        raise InvalidInput("birth_or_base")
    classes = dict.fromkeys(birth.classes if birth else (), 1) | dict(plan.classes)
    bought = point_buy(plan.race, plan.scores, plan.base if plan.race == "human" else None)
    return read_scores(given[0], STARTING_ABILITIES, "base"), classes, bought


def _figures(plan: Plan, outfitter: Outfitter) -> dict[str, int]:
    classes, abilities, feats = outfitter.classes, outfitter.abilities, outfitter.feats
    level, magic_levels = adventurer_level(classes), sum(classes.get(name, 0) for name in MAGIC_CLASSES)
    worn = [each for each in (plan.armor, plan.shield) if each is not None]
    figures = {
        "hp": _POINTS_A_LEVEL * level + abilities["vitality"] + sum(_HARDY_FEATS.get(feat, 0) for feat in feats),
        "mp": 0 if plan.race in _WITHOUT_MP else _POINTS_A_LEVEL * magic_levels + abilities["spirit"],
        "evasion": outfitter.evasion(worn),
        "defense": sum(map(outfitter.defense, worn)) + _SCALY_HIDE.get(plan.race, 0),
        "fortitude": level + bonus_of(abilities["vitality"]) + outfitter.rank_in("Enhanced Resistance"),
        "willpower": level + bonus_of(abilities["spirit"]) + outfitter.rank_in("Enhanced Resistance"),
    }
    figures["mp"] += _CAPACITY * ("Capacity" in feats and plan.race not in _WITHOUT_MP)
    if quickest := outfitter.best_of(("scout", "tactician")):
        figures["initiative"] = outfitter.standard_value(quickest, "agility")
    return figures | {name: figures.get(name, 0) + extra for name, extra in plan.extras.items()}


def _sheet(plan: Plan, outfitter: Outfitter) -> Character:
    figures: dict[str, Any] = _figures(plan, outfitter)
    figures |= {f"{name}_bonus": bonus_of(score) for name, score in outfitter.abilities.items()}
    classes, bonus = outfitter.classes, figures["intelligence_bonus"]
    magic: dict[Any, Magic] = {
        name: Magic(level=n, power=outfitter.magic_power(name)) for name, n in classes.items() if name in MAGIC_CLASSES
    }
    return Character(
        id=plan.id,
        side=plan.side,
        name=plan.name,
        race=plan.race,
        level=adventurer_level(classes),
        classes=dict(classes) or None,
        magic=magic or None,
        knowledge=classes["sage"] + bonus if "sage" in classes else None,
        has_mp=plan.race not in _WITHOUT_MP or bool(figures["mp"]),
        spirit=outfitter.abilities["spirit"],
        strength=outfitter.abilities["strength"],
        speed=outfitter.abilities["agility"],
        danger_sense=outfitter.standard_value(outfitter.best_of(("scout", "ranger")), "intelligence"),
        weakness=WEAKNESS_BY_PARENTS[plan.born_to or "human"] if plan.race == "nightmare" else None,
        metal_armor=plan.armor is not None and plan.armor.metal,
        armor_strength=None if plan.armor is None or plan.armor.metal else plan.armor.required_strength or None,
        feats=tuple(outfitter.feats),
        declared_feats=plan.declared_feats,
        abilities=plan.abilities,
        cards=plan.cards,
        shield=None if plan.shield is None else outfitter.shield(plan.shield),
        weapons=tuple(map(outfitter.weapon, plan.weapons)),
        tools=plan.tools,
        spells=tuple(map(outfitter.spell, plan.spells)),
        work_skills=under_listed_names(plan.work_skills),
        change_fate=plan.change_fate,
        npc=plan.npc,
        **figures,
    )
