"""What the table's forms make a sheet from: a monster's level, or a character's plan as it is being filled in."""

from typing import Annotated, Any, Literal

from bolas.encounter.authoring import Between, Catalogue, InvalidInput, Json, Reader, frozen_keywords
from bolas.rules.sword_world.creation.builder import build_character
from bolas.rules.sword_world.creation.pricing import BASE_COSTS, COSTS
from bolas.rules.sword_world.creation.races_and_classes import (
    ABILITY_DICE,
    LETTERS,
    STARTING_ABILITIES,
    Birth,
    births,
    read_race,
)
from bolas.rules.sword_world.facts.basics.names import LOCATIONS, SCORES, Classification
from bolas.rules.sword_world.facts.basics.work_skills import PC_HIGHEST_LEVEL, PC_TOTAL_LEVELS
from bolas.rules.sword_world.facts.servants import usual_figures

_BODIES = {
    "single": ("body",),
    "headed": ("head", "body"),
    "tailed": ("head", "body", "tail"),
    "winged": ("head", "body", "right_wing", "left_wing"),
}
_PARTS = {"tail": "tail", "right_wing": "wings", "left_wing": "wings"}

_PLACES = {
    "scores": ("scores_over_budget",),
    "base": ("base_over_budget",),
    "classes": ("class_barred",),
    "feats": ("too_many_feats", "feat_comes_with_class", "feat_needs_level", "feat_needs_feat"),
    "work_skills": ("work_skill_too_high", "work_skills_too_many"),
}


@frozen_keywords
class MonsterLevel:
    """What a monster's figures follow from."""

    level: Annotated[int, Between(1, 30)]
    classification: Classification | None = None
    body: Literal["single", "headed", "tailed", "winged"] = "single"


def from_level(given: Json | None, catalogue: Catalogue) -> Json:
    """Return a monster whose figures are usual for its level."""
    given = {"level": 1} if given is None else given
    asked = Reader().read(MonsterLevel, given)
    level, names = asked.level, _BODIES[asked.body]
    figures, whole = usual_figures(level)
    parts = [*{_PARTS[name] for name in names if name in _PARTS}]
    shapes: dict[str, Json] = {
        "head": {"uses": "head", "core": True},
        **{name: {"uses": "special", "lacks": [e for e in LOCATIONS.names if e != "special"]} for name in _PARTS},
    }
    # A wing or a tail that is a section of its own is caught there, and nowhere else.
    apart = {"lacks": ["special"]} if parts else {}
    sections = [{"id": catalogue.word("recipe", name), **figures, **apart, **shapes.get(name, {})} for name in names]
    rest = {"classification": asked.classification, "parts": parts, "sections": sections}
    return {"given": given, "combatant": {"level": level, **whole, **{k: v for k, v in rest.items() if v}}}


def from_plan(given: Json | None, catalogue: Catalogue) -> Json:
    """Return a plan put right for its race, what may be chosen in it, the points left, and the sheet if it has one."""
    sword = {"id": catalogue.text("recipe.short_sword"), "category": "sword", "required_strength": 3, "power": 3}
    plan: Json = {"race": "human", "birth": "fighter", "weapons": [sword]} if given is None else dict(given)
    race = read_race(plan.get("race", ""))
    table = births(race)
    birth = next((each for each in table if each.name == plan.get("birth")), table[0])
    plan["birth"] = birth.name
    fields: Json = {
        "race": _choice({each: catalogue.word("race_name", each) for each in ABILITY_DICE}),
        "birth": _choice({each.name: _birth_label(each, catalogue) for each in table}),
        "base": None,
        **({} if race == "nightmare" else {"born_to": None}),
    }
    notes = {"classes": catalogue.text("recipe.classes", **vars(birth))}
    scores = zip(LETTERS, SCORES.names, ABILITY_DICE[race], strict=True)
    budgets = {
        "scores": {catalogue.text("recipe.score", letter=k, name=v, dice=d): COSTS[d.count] for k, v, d in scores}
    }
    if birth.base is None:
        budgets["base"] = {catalogue.word("score_name", each): BASE_COSTS for each in STARTING_ABILITIES}
    plan = {key: value for key, value in plan.items() if key in budgets or fields.get(key, key)}
    for key, prices in budgets.items():
        plan[key], fields[key], left = _bought(
            Reader().read(tuple[int, ...], plan.get(key, ()), key), prices, catalogue
        )
        notes[key] = "" if plan.get("rolled") else catalogue.text("recipe.points_left", points=left)
    made: Json = {"given": plan, "fields": fields, "notes": notes}
    try:
        built = build_character(plan | {"id": "new"})
    except InvalidInput as error:
        return made | {"problems": [error]}
    if not built.sheet.npc:
        left = PC_TOTAL_LEVELS - sum(built.sheet.work_skills.values())
        notes["work_skills"] = catalogue.text("recipe.levels_left", levels=left, most=PC_HIGHEST_LEVEL)
    told = [
        catalogue.text("character.ability", name=k, score=v, bonus=built.bonuses[k]) for k, v in built.abilities.items()
    ]
    notes["scores"] = "\n".join((notes["scores"], catalogue.text("list.separator").join(told))).strip()
    notes[""] = catalogue.text("recipe.figures", **vars(built.sheet))
    places = {code: place for place, codes in _PLACES.items() for code in codes}
    # The builder knows no group's library, and the sheet's own check tells of a name that is truly unknown.
    doubts = [each for each in built.warnings if each.code != "unknown_name"]
    problems = [*(each.at(places.get(each.code, "")) for each in built.problems), *doubts]
    sheet = {key: each for key, each in built.combatant.items() if key not in ("id", "side")}
    return made | {"combatant": sheet, "problems": problems}


def _birth_label(birth: Birth, catalogue: Catalogue) -> str:
    name = catalogue.word("birth", birth.name).replace("_", " ").capitalize()
    return catalogue.text("recipe.birth", name=name, base=birth.base)


def _choice(labels: dict[Any, str]) -> Json:
    options = [{"value": value, "label": label} for value, label in labels.items()]
    return {"type": "choice", "options": options, "required": True, "open": False}


def _bought(
    scores: tuple[int, ...], prices: dict[str, dict[int, int]], catalogue: Catalogue
) -> tuple[list[int], Json, int]:
    """Return the scores, a field that offers each at its cost, and the points left. One not on its dice costs 0."""
    chosen, entries, left = [], [], 0
    for number, (label, costs) in enumerate(prices.items()):
        free = next(score for score, cost in costs.items() if not cost)
        chosen.append(next((each for each in scores[number : number + 1] if each in costs), free))
        left -= costs[chosen[-1]]
        labels = {score: catalogue.text("recipe.price", score=score, points=cost) for score, cost in costs.items()}
        entries.append(_choice(labels) | {"label": label})
    return chosen, {"type": "row", "entries": entries}, left
