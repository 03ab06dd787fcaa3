"""The loot roll. The GM reads the monster's own table; it is rolled here because an ability may change it."""

from bolas.encounter.authoring import CheckMade, GmCommand, Id, Rule, frozen
from bolas.rules.sword_world.decisions.rolls.two_dice import roll_2d
from bolas.rules.sword_world.decisions.turns.finding import check_conscious_character
from bolas.rules.sword_world.facts.state import Res


@frozen
class RollLoot(GmCommand):
    """Have a character roll 2d for loot. Doubles mean nothing special."""

    do = "roll_loot"
    target: Id


def _roll_loot(res: Res, command: RollLoot) -> None:
    who = command.target
    dice = roll_2d(res, who, "loot", "2D6")
    res.emit(CheckMade(who, "loot", tuple(dice.terms(who)), dice.total))


RULES = (Rule(RollLoot, lambda state, command: check_conscious_character(state, command.target), _roll_loot),)
