"""Nightmare: Alternate Form, with +1 damage from level 6 and +1 to hit and cast from level 11; and a weakness."""

from bolas.encounter.events import Term
from bolas.rules.sword_world.decisions.races.traits import Harm, Traits
from bolas.rules.sword_world.facts.sheets import Character
from bolas.rules.sword_world.facts.state import Fighter


class Nightmare(Traits):
    def has_alternate_form(self) -> bool:
        return True

    def casts_silently(self) -> bool:
        return self.fighter.form == "alternate"

    def damage_dealt_terms(self) -> list[Term]:
        return self._bonus_from(1)

    def check_terms(self, purpose: str, opponent: Fighter | None) -> list[Term]:
        return self._bonus_from(2) if purpose in ("accuracy", "casting") else []

    def damage_taken_terms(self, harm: Harm) -> list[Term]:
        sheet = self.fighter.sheet
        assert isinstance(sheet, Character)
        weak = harm.silver or (harm.element is not None and harm.element == sheet.weakness)
        return [Term("trait.weakness", 2, sheet.id)] if weak else []

    def _bonus_from(self, grade: int) -> list[Term]:
        applies = self.fighter.form == "alternate" and self.grade >= grade
        return [Term("trait.alternate_form", 1, self.fighter.id)] if applies else []
