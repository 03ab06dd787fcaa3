"""Grassrunner: Mana Interference; a daily dispel from level 6, and an edge on magical senses from level 11."""

from bolas.encounter.events import Term
from bolas.rules.sword_world.decisions.races.traits import Traits
from bolas.rules.sword_world.facts.sheets import Monster
from bolas.rules.sword_world.facts.state import Fighter


class Grassrunner(Traits):
    shrugs_off_resisted_spells = True

    def daily_uses(self) -> dict[str, int]:
        return {"dispel": 1} if self.grade >= 1 else {}

    def check_terms(self, purpose: str, opponent: Fighter | None) -> list[Term]:
        if self.grade < 2 or purpose not in ("accuracy", "evasion") or opponent is None:
            return []
        unseen = isinstance(opponent.sheet, Monster) and opponent.sheet.perception == "magic"
        return [Term("trait.mana_interference", 1, self.fighter.id)] if unseen else []
