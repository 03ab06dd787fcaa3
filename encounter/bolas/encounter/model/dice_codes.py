"""Dice as sheets write it: `2d+4`, `2d6-1`, or a bare number."""

import re
from functools import lru_cache
from typing import Annotated

from bolas.encounter import limits
from bolas.encounter.model.marks import BareNumber
from bolas.encounter.text.errors import InvalidInput
from bolas.encounter.text.names import normal_code

NO_DAMAGE = "0"
"""The code of a hit that does no harm, which nothing can add to."""

_CODE = re.compile(r"(?:([0-9]{1,9})d6?)?((?:^|[+-])[0-9]{1,9})?")


@lru_cache(maxsize=256)
def parse_dice(code: str) -> tuple[int, int]:
    """Return how many dice a code rolls, and what it adds."""
    match = _CODE.fullmatch(normal_code(code))
    if match is None or not match[0]:
        raise InvalidInput("bad_damage_code", code=code[:60])
    dice, bonus = int(match[1] or 0), int(match[2] or 0)
    if dice > limits.POOL_DICE:
        raise InvalidInput("limit_pool", limit=limits.POOL_DICE)
    if abs(bonus) > limits.NUMBER:
        raise InvalidInput("limit_number", limit=f"{limits.NUMBER:,}")
    return dice, bonus


class _UsualForm:
    def refine(self, code: str, warnings: object) -> str:
        dice, bonus = parse_dice(code)
        return f"{dice}d{bonus:+}".removesuffix("+0") if dice else str(bonus)


DiceCode = Annotated[str, BareNumber, _UsualForm()]
