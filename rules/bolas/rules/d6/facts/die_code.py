"""Die codes as sheets write them: `3D+1`, or `+2D` for damage that adds to Brawn."""

import re
from functools import lru_cache
from typing import Annotated, NamedTuple

from bolas.encounter.authoring import InvalidInput, limits, normal_code

PIPS_PER_DIE = 3

_CODE = re.compile(r"(\+?)([0-9]{1,9})d6?([+-][0-9]{1,9})?")


class Code(NamedTuple):
    """So many `dice` plus `pips`. One that `adds` goes on top of Brawn."""

    dice: int
    pips: int = 0
    adds: bool = False

    def __str__(self) -> str:
        return ("+" if self.adds else "") + f"{self.dice}D" + (f"{self.pips:+}" if self.pips else "")


@lru_cache(maxsize=1024)
def parse_code(text: str) -> Code:
    """Read a die code, in any case, width or spacing."""
    match = _CODE.fullmatch(normal_code(text))
    if match is None:
        raise InvalidInput("bad_die_code", code=text[:60])
    return _within_limits(Code(int(match[2]), int(match[3] or 0), bool(match[1])))


def _within_limits(code: Code) -> Code:
    if code.dice > limits.POOL_DICE:
        raise InvalidInput("limit_pool", limit=limits.POOL_DICE)
    if abs(code.pips) > limits.NUMBER:
        raise InvalidInput("limit_number", limit=f"{limits.NUMBER:,}")
    return code


class _Ability:
    def refine(self, text: str, warnings: object) -> str:
        code = parse_code(text)
        if code.adds:
            raise InvalidInput("code_is_not_whole", code=str(code))
        carried = max(code.pips, 0) // PIPS_PER_DIE
        return str(_within_limits(Code(code.dice + carried, code.pips - carried * PIPS_PER_DIE)))


class _Damage:
    def refine(self, text: str, warnings: object) -> str:
        return str(parse_code(text))


AbilityCode = Annotated[str, _Ability()]
"""An attribute or a skill. Three pips make a die."""
DiceCode = Annotated[str, _Damage()]
