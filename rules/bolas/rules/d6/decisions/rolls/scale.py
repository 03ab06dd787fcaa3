"""Size classes: the gap between two creatures, and the dice that it is worth."""

from bolas.rules.d6.facts.names import SIZES
from bolas.rules.d6.facts.state import Fight, Fighter
from bolas.rules.d6.versions.corrections import GIANTS_STAND_FIRM

_TOWERING_GAP = 2
_SCALE_DICE = {"small": 0, "normal": 0, "large": 2, "huge": 4, "colossal": 6}


def gap(larger: Fighter, smaller: Fighter) -> int:
    """Return by how many classes the first is larger, or 0 if it is not."""
    return max(0, SIZES.index(larger.sheet.size) - SIZES.index(smaller.sheet.size))


def scale_bonus(larger: Fighter, smaller: Fighter) -> int:
    """Return the dice that the first's size is worth over the second's, or 0 if it is not larger."""
    return max(0, _SCALE_DICE[larger.sheet.size] - _SCALE_DICE[smaller.sheet.size])


def can_climb(climber: Fighter, host: Fighter) -> bool:
    """Tell whether the host is Large or bigger, and bigger than the climber: just when there is a scale bonus."""
    return scale_bonus(host, climber) > 0


def towers_over(state: Fight, larger: str, smaller: str) -> bool:
    """Tell whether one is too large for the other to hold or to fell."""
    return state.has(GIANTS_STAND_FIRM) and gap(state[larger], state[smaller]) >= _TOWERING_GAP
