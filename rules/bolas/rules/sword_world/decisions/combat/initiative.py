"""Side initiative, settled once a fight: each character's roll against the best monster's listed number."""

from bolas.encounter.authoring import CheckMade, Term
from bolas.rules.sword_world.decisions.rolls.checks import rolled_check
from bolas.rules.sword_world.decisions.rolls.two_dice import roll_2d
from bolas.rules.sword_world.facts.sheets import Monster
from bolas.rules.sword_world.facts.state import Res

# A side's showing: whether anyone got a result, the best result, and whether a character rolled it.
_Showing = tuple[bool, int, bool]


def roll_initiative(res: Res) -> str:
    """Return the side that goes first. Characters win a tie with monsters, and roll again against characters."""
    sides = list(res.state.sides)
    while len(sides) > 1:
        showings = {side: _showing(res, side) for side in sides}
        best = max(showings.values())
        sides = [side for side in sides if showings[side] == best]
        if best[0] and not best[2]:
            break
    return sides[0]


def _showing(res: Res, side: str) -> _Showing:
    members = [each.sheet for each in res.state.present() if each.side == side]
    has_scout = any(sheet.initiative is not None for sheet in members)
    showings: list[_Showing] = [(False, 0, False)]
    for sheet in members:
        value = sheet.initiative or 0
        terms = (Term("initiative", value, sheet.id),)
        if isinstance(sheet, Monster):
            res.emit(CheckMade(sheet.id, "initiative", terms, value))
            showings.append((True, value, False))
            continue
        may_sit_out = has_scout and sheet.initiative is None
        dice = roll_2d(res, sheet.id, "initiative", f"2D6{value:+}", optional=may_sit_out)
        if dice.faces:
            check = rolled_check(res, sheet.id, "initiative", terms, dice, sixes_succeed=False)
            showings += [] if check.automatic else [(True, check.total, True)]
    return max(showings)
