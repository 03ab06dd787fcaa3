"""Tabbit: Sixth Sense, a base of its own for Danger Sense checks, with +4 from level 11."""

from bolas.encounter.events import Term
from bolas.rules.sword_world.decisions.races.traits import Traits
from bolas.rules.sword_world.facts.sheets import Character
from bolas.rules.sword_world.facts.state import Fighter


class Tabbit(Traits):
    def danger_sense_base(self) -> Term | None:
        sheet = self.fighter.sheet
        assert isinstance(sheet, Character)
        return Term("trait.sixth_sense", sheet.level + sheet.intelligence_bonus, sheet.id)

    def check_terms(self, purpose: str, opponent: Fighter | None) -> list[Term]:
        keen = purpose == "danger_sense" and self.grade == 2
        return [Term("trait.keen_sense", 4, self.fighter.id)] if keen else []
