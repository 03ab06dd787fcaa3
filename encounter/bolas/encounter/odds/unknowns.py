"""Numbers that are not rolled yet, and the tables of what they may be."""

import operator
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, compress, count, repeat
from typing import Any

Operation = Callable[[Any, Any], Any]
serials = count()
"""Numbers the unknowns in the order that they are made."""


class OutOfReach(Exception):
    """The odds cannot be worked out exactly."""


class Unfit(Exception):
    """The rule does what some shortcuts cannot follow. Its `args` name them, and the odds begin again without."""


class Unknown:
    """Stands in for an `int`: a roll, or an `operation` on two `operands`.

    Arithmetic makes another unknown. Anything that needs an answer, as a comparison or an index does, asks `settle`.
    """

    __slots__ = ("is_positive", "operands", "operation", "serial", "settle")

    def __init__(
        self, settle: Callable[["Unknown"], Any], operation: Operation = operator.add, operands: tuple[Any, ...] = ()
    ) -> None:
        self.settle = settle
        self.operation = operation
        self.operands = operands
        self.serial = next(serials)
        self.is_positive: bool | None = None

    def seal(self, *, is_positive: bool) -> None:
        """Forget all but whether it is above 0. A rule that asks for more is `Unfit` for that."""
        if self.is_positive not in (None, is_positive):
            raise Unfit("seals")
        self.is_positive = is_positive

    def by_its_seal(self) -> bool | None:
        """Return the answer, if this asks whether a sealed unknown is above 0."""
        if self.operation in (operator.gt, operator.le):
            number, bound = self.operands
            if number.is_positive is not None and type(bound) is int and bound == 0:
                return bool(number.is_positive == (self.operation is operator.gt))
        return None

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """It is an `int` to `isinstance` and to `match`."""
        return int

    def __add__(self, other: Any) -> Any:
        if not isinstance(other, int):
            return int(self) + other
        return self if type(other) is int and not other else Unknown(self.settle, operator.add, (self, other))

    __radd__ = __add__

    def __neg__(self) -> "Unknown":
        return Unknown(self.settle, operator.mul, (self, -1))

    def __abs__(self) -> "Unknown":
        return -self if self < 0 else self  # type: ignore[operator]

    def __getattr__(self, name: str) -> Any:
        getattr(0, name)  # What no `int` has is missing whatever the dice show.
        return getattr(int(self), name)

    def __bool__(self) -> bool:
        return bool(self.settle(Unknown(self.settle, operator.ne, (self, 0))))

    def __index__(self) -> int:
        return int(self.settle(self))

    def __hash__(self) -> int:
        return hash(int(self))

    def __format__(self, spec: str) -> str:
        return format(int(self), spec)

    def __repr__(self) -> str:
        return str(int(self))

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return int, (int(self),)


def _teach_comparison(operation: Operation) -> None:
    def compared(self: Unknown, other: Any) -> Any:
        return self.settle(Unknown(self.settle, operation, (self, other)))

    setattr(Unknown, f"__{operation.__name__}__", compared)


def _teach_arithmetic(operation: Operation, *, is_whole: bool) -> None:
    """Only what gives a whole number can stay unknown. `[0] * die` does not, nor does `die / 2`."""

    def forward(self: Unknown, other: Any) -> Any:
        stays = is_whole and isinstance(other, int)
        return Unknown(self.settle, operation, (self, other)) if stays else operation(int(self), other)

    def reflected(self: Unknown, other: Any) -> Any:
        stays = is_whole and isinstance(other, int)
        return Unknown(self.settle, operation, (other, self)) if stays else operation(other, int(self))

    setattr(Unknown, f"__{operation.__name__}__", forward)
    setattr(Unknown, f"__r{operation.__name__}__", reflected)


for _each in (operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge):
    _teach_comparison(_each)
for _each in (operator.sub, operator.mul, operator.floordiv, operator.mod):
    _teach_arithmetic(_each, is_whole=True)
for _each in (operator.truediv, operator.pow):
    _teach_arithmetic(_each, is_whole=False)


class Table:
    """What some unknowns may be together: a column for each, by its serial, and the chance of each row.

    Unknowns in different tables are independent.
    """

    __slots__ = ("_worked_out", "chances", "columns")

    def __init__(self, chances: list[float], columns: dict[int, list[Any]]) -> None:
        self.chances = chances
        self.columns = columns
        self._worked_out = dict(columns)

    @classmethod
    def of(cls, serials: Sequence[int], rows: Mapping[tuple[Any, ...], float]) -> "Table":
        """Return the table of some rows, each with its weight."""
        whole = sum(rows.values())
        columns = map(list, zip(*rows, strict=True))
        return cls([weight / whole for weight in rows.values()], dict(zip(serials, columns, strict=True)))

    def column(self, unknown: Unknown) -> list[Any]:
        """Return the value in each row of an unknown that follows from this table."""
        values = self._worked_out.get(unknown.serial)
        if values is None:
            operands = [self.column(each) if type(each) is Unknown else repeat(each) for each in unknown.operands]
            values = self._worked_out[unknown.serial] = list(map(unknown.operation, *operands))
        return values

    def mean(self, unknown: Unknown) -> float:
        return float(sum(map(operator.mul, self.chances, self.column(unknown))))

    def split(self, values: list[Any]) -> list[tuple[float, Any, "Table"]]:
        """Return each value in a column, with its chance and the table of the rows that have it."""
        parts = []
        for value in dict.fromkeys(values):
            rows = [each == value for each in values]
            chance = sum(compress(self.chances, rows))
            columns = {serial: list(compress(column, rows)) for serial, column in self.columns.items()}
            parts.append((chance, value, Table([each / chance for each in compress(self.chances, rows)], columns)))
        return parts

    def joined(self, other: "Table", least: float) -> "Table":
        """Return each row of this table with each row of the other, but for the pairs less likely than `least`.

        Most pairs of two long chains of criticals are, and leaving them out is three times as quick.
        """
        order = sorted(range(len(other.chances)), key=other.chances.__getitem__, reverse=True)
        rarities = [-other.chances[row] for row in order]
        counts = [bisect(rarities, -least / chance) or 1 for chance in self.chances]
        mine = [row for row, count in enumerate(counts) for _ in range(count)]
        theirs = list(chain.from_iterable(order[:count] for count in counts))
        columns = {serial: _picked(column, mine) for serial, column in self.columns.items()}
        columns |= {serial: _picked(column, theirs) for serial, column in other.columns.items()}
        return Table(list(map(operator.mul, _picked(self.chances, mine), _picked(other.chances, theirs))), columns)


def _picked(column: list[Any], rows: list[int]) -> list[Any]:
    return list(map(column.__getitem__, rows))


def tables_behind(unknowns: Iterable[Unknown], tables: Sequence[Table]) -> list[Table]:
    """Return the tables that some unknowns follow from."""
    found: list[Table] = []
    sought = list(unknowns)
    while sought:
        unknown = sought.pop()
        if unknown.is_positive is not None:
            raise Unfit("seals")
        for table in tables:
            if unknown.serial in table.columns:
                if table not in found:
                    found.append(table)
                break
        else:
            if not unknown.operands:
                # It belongs to a step that is over.
                raise OutOfReach
            sought += [each for each in unknown.operands if type(each) is Unknown]
    return found


def added_up(one: Mapping[int, float], other: Mapping[int, float]) -> dict[int, float]:
    """Return the weight of each sum of two independent numbers."""
    sums: dict[int, float] = defaultdict(float)
    for first, weight in one.items():
        for second, chance in other.items():
            sums[first + second] += weight * chance
    return sums
