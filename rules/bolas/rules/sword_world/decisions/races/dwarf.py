"""Dwarf: Body of Flame; shared by hand from level 6, and proof against Energy from level 11."""

from bolas.rules.sword_world.decisions.races.traits import Harm, Softening, Traits


class Dwarf(Traits):
    grace = "body_of_flame"

    def softens(self, harm: Harm) -> Softening:
        if harm.element == "energy" and self.grade == 2:
            return "immune" if harm.resisted else "halved"
        return self.softens_for_ally(harm)

    def softens_for_ally(self, harm: Harm) -> Softening:
        return "immune" if harm.element == "fire" else None

    def shares_by_hand(self) -> bool:
        return self.grade >= 1
