"""A combatant's status fields: the folded state, and the figures that today's rules derive from it."""

from collections.abc import Callable
from typing import NotRequired, TypedDict

from bolas.encounter.authoring import Json, changed, total_of
from bolas.rules.sword_world.decisions.combat.movement import why_immobile
from bolas.rules.sword_world.decisions.rolls.figures import defense_terms, evasion_terms
from bolas.rules.sword_world.decisions.turns.lookup import named_section
from bolas.rules.sword_world.facts.knowledge import knows
from bolas.rules.sword_world.facts.machines import FLIGHT, FORM, IMPOSED
from bolas.rules.sword_world.facts.sheets import Monster
from bolas.rules.sword_world.facts.state import Fight, Fighter

PUBLIC = (
    "vitality",
    "entanglement",
    "breathing",
    "bindings",
    "bound",
    "can_move",
    "form",
    "flight",
    "submerged",
    "awareness",
    *(each.name for each in IMPOSED),
    "owner",
    "mount",
    "fallen_sections",
    "area",
    "identified",
    "weak_point_known",
)


class BindingStatus(TypedDict):
    id: str
    location: str
    section: str
    holder: str | None
    weapon: str | None
    detail: str | None


class Status(TypedDict):
    hp: int
    max_hp: int
    sections: dict[str, int]
    mp: int
    has_mp: bool
    xp: int
    vitality: str
    entanglement: str
    breathing: str
    bindings: list[BindingStatus]
    bound: list[str]
    can_move: bool
    evasion: int
    defense: int
    form: str
    flight: str
    submerged: bool
    uses_spent: dict[str, int]
    work_skills: dict[str, int]
    fallen_sections: list[str]
    awareness: NotRequired[str]
    paralysis: NotRequired[str]
    petrification: NotRequired[str]
    speech: NotRequired[str]
    visibility: NotRequired[str]
    sight: NotRequired[str]
    footing: NotRequired[str]
    counters: NotRequired[dict[str, int]]
    owner: NotRequired[str | None]
    mount: str | None
    area: str | None
    items: dict[str, int]
    mana_stones: list[int]
    cards: dict[str, int]
    identified: bool | None
    weak_point_known: bool | None
    sheet: NotRequired[Json]


def status(state: Fight, who: str) -> Status:
    fighter = state[who]
    first_section = next(iter(fighter.hp))
    bindings, is_monster = fighter.body_bindings, isinstance(fighter.sheet, Monster)
    return {
        "hp": sum(fighter.hp.values()),
        "max_hp": sum(fighter.max_hp.values()),
        "sections": dict(fighter.hp),
        "mp": fighter.mp,
        "has_mp": fighter.sheet.has_mp,
        "xp": fighter.xp,
        "vitality": fighter.vitality,
        "entanglement": fighter.entanglement,
        "breathing": fighter.breathing,
        "bindings": [
            {
                "id": each.id,
                "location": each.location,
                "section": each.section,
                "holder": each.holder,
                "weapon": each.weapon,
                "detail": each.detail,
            }
            for each in bindings
        ],
        "bound": sorted(binding.location for binding in bindings),
        "can_move": why_immobile(state, fighter) is None,
        "evasion": total_of(evasion_terms(state, fighter, first_section)),
        "defense": max(0, total_of(defense_terms(state, fighter, first_section))),
        "form": fighter.stance(FORM),
        "flight": fighter.stance(FLIGHT),
        "mount": fighter.mount,
        "submerged": fighter.submerged,
        "uses_spent": dict(fighter.uses_spent),
        "work_skills": dict(fighter.work_skills),
        "fallen_sections": [each for each, hp in fighter.hp.items() if hp <= 0 and len(fighter.hp) > 1],
        "area": fighter.area if state.options.areas else None,
        "items": dict(fighter.supplies),
        "mana_stones": list(fighter.mana_stones),
        "cards": {card: count for card, count in (fighter.cards or {}).items() if count},
        "identified": knows(state, None, fighter, "identified") if is_monster else None,
        "weak_point_known": knows(state, None, fighter, "weak_point") if is_monster else None,
    }


def gauges(fighter: Fighter) -> list[tuple[str, str | None, int, int]]:
    field = "sections" if len(fighter.hp) > 1 else "hp"
    hp = [(field, named_section(fighter, each), fighter.hp[each], most) for each, most in fighter.max_hp.items()]
    return [*hp, ("mp", None, fighter.mp, fighter.max_mp)] if fighter.max_mp else [*hp]


def revealed(state: Fight, who: str, side: str, write: Callable[[object], Json]) -> Json:
    """Return what a side has learned of a monster: its sheet, but not how it now stands or an unfound weak point."""
    fighter = state[who]
    sheet = fighter.sheet
    if not isinstance(sheet, Monster):
        return {}
    is_known, is_weak = (knows(state, side, fighter, grade) for grade in ("identified", "weak_point"))
    known: Json = {"identified": is_known, "weak_point_known": is_weak}
    if not is_known:
        return known
    listed = changed(
        sheet,
        current_mp=None,
        form=None,
        counters=None,
        sections=tuple(changed(each, current_hp=None) for each in sheet.sections),
        weak_point=sheet.weak_point if is_weak else None,
        definitions=None,
        unique_skills=tuple(
            changed(each, text=()) for each in sheet.unique_skills if not (each.manual or each.long_form().reminds)
        ),
    )
    first = sheet.sections[0]
    return known | {
        "max_hp": sum(fighter.max_hp.values()),
        "evasion": first.evasion,
        "defense": first.defense,
        "sheet": write(listed),
    }
