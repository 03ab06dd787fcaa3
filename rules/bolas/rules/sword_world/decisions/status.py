"""A combatant's status fields: the folded state, and the figures that today's rules derive from it."""

from typing import TypedDict

from bolas.encounter.authoring import total_of
from bolas.rules.sword_world.decisions.combat.movement import why_immobile
from bolas.rules.sword_world.decisions.rolls.figures import defense_terms, evasion_terms
from bolas.rules.sword_world.facts.machines import FLIGHT, FORM
from bolas.rules.sword_world.facts.state import Fight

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


def status(state: Fight, who: str) -> Status:
    fighter = state[who]
    first_section = next(iter(fighter.hp))
    bindings = fighter.body_bindings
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
        "submerged": fighter.submerged,
        "uses_spent": dict(fighter.uses_spent),
        "work_skills": dict(fighter.work_skills),
    }
