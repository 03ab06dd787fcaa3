"""Fits an event's fields to its sentence."""

from bolas.encounter.authoring import Json
from bolas.rules.d6.facts.events import TargetNumberSet
from bolas.rules.d6.facts.names import difficulty_of


def for_telling(fields: Json) -> Json:
    """Add up a target number for a side that sees every term of it, as an attacker does when there is no defence."""
    terms = fields.get("terms")
    if fields["type"] != TargetNumberSet.type or "total" in fields or not terms:
        return fields
    if any("value" not in term for term in terms):
        return fields
    total = sum(term["value"] for term in terms)
    return {**fields, "total": total, "difficulty": difficulty_of(total)}
