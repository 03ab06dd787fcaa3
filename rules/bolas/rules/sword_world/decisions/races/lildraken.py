"""Lildraken: Wings of the Wind, 6 rounds a day; at a Full Move from level 6, and 12 rounds from level 11."""

from bolas.encounter.events import Term
from bolas.rules.sword_world.decisions.races.traits import Traits
from bolas.rules.sword_world.facts.state import Fighter


class Lildraken(Traits):
    parts = ("tail", "wings")

    def daily_uses(self) -> dict[str, int]:
        return {"flight": 12 if self.grade == 2 else 6}

    def check_terms(self, purpose: str, opponent: Fighter | None) -> list[Term]:
        aloft = self.fighter.flight == "flying" and not self.fighter.is_bound("special", "wings")
        return [Term("trait.flight", 1, self.fighter.id)] if aloft and purpose in ("accuracy", "evasion") else []

    def allows_pace(self, pace: str) -> bool:
        return pace != "full" or self.fighter.flight != "flying" or self.grade >= 1
