"""BCDice's Sword World 2.0 and 2.5 commands, and the result lines that they give."""

from bolas.rules.sword_world.bcdice.commands import roll
from bolas.rules.sword_world.bcdice.results import faces_in_result
from bolas.rules.sword_world.bcdice.rolls import Roll

__all__ = ["Roll", "faces_in_result", "roll"]
