"""The loot roll. The GM reads the monster's own table; it is rolled here because Change Fate can turn it."""

from bolas.encounter.commands import GmCommand
from bolas.encounter.events import CheckMade, Term, total_of
from bolas.encounter.reading import Id
from bolas.encounter.rule import Rule
from bolas.encounter.values import frozen
from bolas.rules.sword_world.decisions.change_fate import roll_2d
from bolas.rules.sword_world.decisions.racial_actions import check_conscious_character
from bolas.rules.sword_world.facts.state import Res


@frozen
class RollLoot(GmCommand):
    """Have a character roll 2d for loot. Doubles mean nothing special."""

    do = "roll_loot"
    target: Id


def _roll_loot(res: Res, command: RollLoot) -> None:
    who = command.target
    dice = roll_2d(res, who, "loot", "2D6")
    terms = (Term("dice", sum(dice.faces), who, faces=dice.faces), Term("trait.change_fate", dice.bonus, who))
    res.emit(CheckMade(who, "loot", tuple(term for term in terms if term.value), total_of(terms)))


RULES = (Rule(RollLoot, lambda state, command: check_conscious_character(state, command.target), _roll_loot),)
