"""Runefolk: HP Conversion, once a day; a Minor Action from level 6, and twice a day from level 11."""

from bolas.rules.sword_world.decisions.races.traits import Traits


class Runefolk(Traits):
    def daily_uses(self) -> dict[str, int]:
        return {"hp_conversion": 2 if self.grade == 2 else 1}

    def conversion_is_minor(self) -> bool:
        return self.grade >= 1
