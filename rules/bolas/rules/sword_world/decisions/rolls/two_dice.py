"""Rolling 2d, with the chance for an ability to step in before anything follows from the roll."""

from bolas.rules.sword_world.decisions.abilities.procedure import PROCEDURES, TwoDice
from bolas.rules.sword_world.facts.state import Res

DOUBLE_ONES = (1, 1)
DOUBLE_SIXES = (6, 6)


def shows(dice: TwoDice, double: tuple[int, int]) -> bool:
    """Tell whether the dice lie as double 1s, or as double 6s. No other faces have those sums."""
    return sum(dice.faces) == sum(double)


def roll_2d(
    res: Res, who: str, purpose: str, hint: str, *, optional: bool = False, topic: str | None = None
) -> TwoDice:
    dice = TwoDice(res.roll(who, purpose, 2, hint=hint, optional=optional, topic=topic))
    for procedure in PROCEDURES.values() if dice.faces else ():
        dice = procedure.after_two_dice(res, who, dice, purpose, topic)
    return dice
