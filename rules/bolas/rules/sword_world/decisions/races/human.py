"""Human: Change Fate, once a day, with +1 from level 6 and +2 from level 11."""

from bolas.rules.sword_world.decisions.races.traits import Traits


class Human(Traits):
    def daily_uses(self) -> dict[str, int]:
        return {"change_fate": 1}

    def fate_bonus(self) -> int:
        return self.grade
