"""Elf: Gentle Water, an hour under water; shared by hand from level 6, with a daily soak from level 11."""

from bolas.rules.sword_world.decisions.races.traits import ROUNDS_IN_AN_HOUR, Traits


class Elf(Traits):
    grace = "gentle_water"

    def daily_uses(self) -> dict[str, int]:
        return {"soak": 1} if self.grade == 2 else {}

    def breathes_water(self) -> bool:
        return self.fighter.rounds_under < ROUNDS_IN_AN_HOUR

    def shares_by_hand(self) -> bool:
        return self.grade >= 1
