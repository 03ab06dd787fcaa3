"""Change Fate: turning both dice over, once a day."""

from bolas.encounter.authoring import total_of
from bolas.rules.sword_world.decisions.abilities.in_play import added
from bolas.rules.sword_world.decisions.abilities.procedure import Procedure, TwoDice, uses_left
from bolas.rules.sword_world.decisions.rolls.checks import DOUBLE_ONES, DOUBLE_SIXES, shows
from bolas.rules.sword_world.facts.events import FateChanged, UseSpent
from bolas.rules.sword_world.facts.sheets import Character
from bolas.rules.sword_world.facts.state import Res


class ChangeFate(Procedure):
    name = "change_fate"

    def after_two_dice(self, res: Res, who: str, dice: TwoDice, purpose: str, topic: str | None) -> TwoDice:
        sheet = res[who].sheet
        manner = sheet.change_fate if isinstance(sheet, Character) else "ask"
        if manner == "never" or (manner == "ask" and res.is_trial) or not uses_left(res.state, res[who], self.name):
            return dice
        faces = 7 - dice.faces[0], 7 - dice.faces[1]
        is_double = shows(dice, DOUBLE_ONES) or shows(dice, DOUBLE_SIXES)
        bonus = 0 if is_double else total_of(added(res.state, res[who], "fate"))
        flipped = TwoDice(faces, bonus, "trait.change_fate")
        helps = flipped.total > dice.total
        unasked = helps and manner == "always"
        offered = helps and not unasked
        chosen = res.choose(
            who, self.name, (False, True), about=purpose, faces=dice.faces, offered=offered, topic=topic
        )
        if not (chosen or unasked):
            return dice
        res.emit(UseSpent(who, self.name))
        res.emit(FateChanged(who, purpose, dice.faces, flipped.faces, topic))
        return flipped
