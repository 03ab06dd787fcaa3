"""What is shown of a fight: a combatant's status fields, and an event's fields as its sentence needs them."""

from bolas.encounter.authoring import AbilityStatus, Json
from bolas.rules.d6.decisions.combat.movement import can_move
from bolas.rules.d6.decisions.space import band_between
from bolas.rules.d6.decisions.turns import actions_left
from bolas.rules.d6.facts.events import TargetNumberSet
from bolas.rules.d6.facts.names import difficulty_of
from bolas.rules.d6.facts.state import Fight, climbers_of

PUBLIC = (
    "wound",
    "senses",
    "grapple",
    "partner",
    "climbers",
    "covered",
    "conditions",
    "sources",
    "frozen",
    "can_move",
    "ranges",
    "size",
    "mount",
    "full_dodge",
    "actions_left",
    "owner",
)


class Status(AbilityStatus):
    wound: str
    senses: str
    grapple: str
    partner: str | None
    climbers: list[str]
    covered: bool
    conditions: list[str]
    sources: dict[str, list[str]]
    frozen: int
    can_move: bool
    ranges: dict[str, str]
    size: str
    mount: str | None
    full_dodge: bool
    actions_left: int
    proficient: list[str]
    unloaded: list[str]


def status(state: Fight, who: str) -> Status:
    fighter = state[who]
    # Not to have noticed someone hidden is nothing that their own side could know of.
    known = [each for each in fighter.afflictions if each.condition != "surprised" or each.source not in state.unseen]
    conditions = sorted({each.condition for each in known})
    return {
        "wound": fighter.wound,
        "senses": fighter.senses,
        "grapple": fighter.grapple,
        "partner": fighter.partner,
        "climbers": climbers_of(state, who),
        "covered": fighter.covered,
        "conditions": [each for each in conditions if each != "frozen"],
        "sources": {
            name: [
                each.source if each.source and state.knows(each.source) else each.cause
                for each in known
                if each.condition == name
            ]
            for name in conditions
        },
        "frozen": fighter.frozen_stage,
        "can_move": can_move(state, fighter),
        "ranges": {each.id: band_between(state, who, each.id) for each in state.present() if each.side != fighter.side},
        "size": fighter.sheet.size,
        "mount": fighter.mount,
        "full_dodge": fighter.full_dodge,
        "actions_left": actions_left(fighter) if fighter.turn == "acting" or fighter.declared else 0,
        "proficient": sorted(fighter.proficient),
        "unloaded": sorted(fighter.unloaded),
        "counters": dict(fighter.counters),
        "owner": fighter.sheet.owner,
    }


def for_telling(fields: Json) -> Json:
    """Add up a target number for a side that sees every term of it, as an attacker does when there is no defence."""
    terms = fields.get("terms")
    if fields["type"] != TargetNumberSet.type or "total" in fields or not terms:
        return fields
    if any("value" not in term for term in terms):
        return fields
    total = sum(term["value"] for term in terms)
    return {**fields, "total": total, "difficulty": difficulty_of(total)}
