"""The Power Table: what a 2d total is worth at each Power."""

import pkgutil
from functools import cache

HIGHEST_POWER = 100
LOWEST_ROLL = 2
HIGHEST_ROLL = 12
NO_CRITICAL = HIGHEST_ROLL + 1


@cache
def _rows() -> tuple[tuple[int, ...], ...]:
    text = (pkgutil.get_data(__package__, "power_table.csv") or b"").decode()
    return tuple(tuple(map(int, line.split(",")[1:])) for line in text.split()[1:])


def power_row(power: int) -> tuple[int, ...]:
    """Return a Power's values for the rolls 3 to 12."""
    return _rows()[power]


def read_row(row: tuple[int, ...], roll: int) -> int:
    """Return what a roll is worth on a row. A 2 is worth nothing."""
    return 0 if roll <= LOWEST_ROLL else row[min(roll, HIGHEST_ROLL) - 3]
