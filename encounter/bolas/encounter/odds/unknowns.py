"""Numbers that are not rolled yet, and the tables of what they may be."""

import operator
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import compress, count, repeat
from typing import Any, TypeVar, cast

T = TypeVar("T")
Operation = Callable[..., Any]
serials = count()
"""Numbers the unknowns in the order that they are made."""


class OutOfReach(Exception):
    """The odds cannot be worked out exactly."""

    spare = 0.0
    """How much of the budget was left, in runs."""


class Unfit(Exception):
    """The rule does what some shortcuts cannot follow. Its `args` name them, and the odds begin again without."""


class Unknown:
    """Stands in for an `int`: a roll, or an `operation` on some `operands`.

    Arithmetic makes another unknown. Anything that needs an answer, as a comparison or an index does, asks `settle`.
    """

    __slots__ = ("is_sealed", "operands", "operation", "serial", "settle")

    def __init__(
        self,
        settle: Callable[["Unknown"], Any],
        operation: Operation = operator.add,
        operands: tuple[Any, ...] = (),
        is_sealed: bool = False,
    ) -> None:
        self.settle = settle
        self.operation = operation
        self.operands = operands
        self.serial = next(serials)
        self.is_sealed = is_sealed
        """Whether all is forgotten but whether it is above 0. A rule that asks for more is `Unfit` for that."""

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


def worked_out(function: Callable[..., T], *numbers: Any) -> T:
    """Return `function(*numbers)`, which must turn on nothing else. The odds need no branch for what it compares."""
    for each in numbers:
        if type(each) is Unknown:
            return cast(T, Unknown(each.settle, function, numbers))
    return function(*numbers)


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
    """What some unknowns may be together: a column for each of its `serials`, and the chance of each row.

    Unknowns in different tables are independent. One that joins others keeps only which row of each `source` it has.
    """

    __slots__ = ("_columns", "_sources", "chances", "serials")

    def __init__(
        self, chances: list[float], columns: dict[int, list[Any]], sources: Sequence[tuple["Table", list[int]]] = ()
    ) -> None:
        self.chances = chances
        self.serials: frozenset[int] = frozenset(columns).union(*(each.serials for each, _ in sources))
        self._columns = columns
        self._sources = sources

    @classmethod
    def of(cls, serials: Sequence[int], rows: Mapping[tuple[Any, ...], float]) -> "Table":
        """Return the table of some rows, each with its weight."""
        columns = map(list, zip(*rows, strict=True))
        return cls(_shares([*rows.values()]), dict(zip(serials, columns, strict=True)))

    def own_column(self, serial: int) -> list[Any]:
        if serial not in self._columns:
            source, rows = next(each for each in self._sources if serial in each[0].serials)
            self._columns[serial] = _picked(source.own_column(serial), rows)
        return self._columns[serial]

    def column(self, unknown: Unknown) -> list[Any]:
        """Return the value in each row of an unknown that follows from this table."""
        if unknown.serial in self._columns or unknown.serial in self.serials:
            return self.own_column(unknown.serial)
        for source, rows in self._sources:
            if source.gives(unknown):
                values = _picked(source.column(unknown), rows)
                break
        else:
            operands = [self.column(each) if type(each) is Unknown else repeat(each) for each in unknown.operands]
            values = list(map(unknown.operation, *operands))
        self._columns[unknown.serial] = values
        return values

    def gives(self, unknown: Unknown) -> bool:
        """Tell whether an unknown follows from this table alone."""
        if unknown.serial in self.serials:
            return True
        return bool(unknown.operands) and all(self.gives(each) for each in unknown.operands if type(each) is Unknown)

    def mean(self, unknown: Unknown) -> float:
        return float(sum(map(operator.mul, self.chances, self.column(unknown))))

    def split(self, values: list[Any]) -> list[tuple[float, Any, "Table"]]:
        """Return each value in a column, with its chance and the table of the rows that have it."""
        parts = []
        for value in dict.fromkeys(values):
            rows = list(map(operator.eq, values, repeat(value)))
            chances = list(compress(self.chances, rows))
            parts.append((sum(chances), value, self._part(chances, rows)))
        return parts

    def weighted(self, weights: Iterable[float]) -> tuple[float, "Table"]:
        """Return the chance of something that has a chance of its own in each row, and the table once it happens."""
        chances = list(map(operator.mul, self.chances, weights))
        return sum(chances), self._part(list(filter(None, chances)), chances)

    def _part(self, chances: list[float], rows: list[Any]) -> "Table":
        own = () if self._sources else self.serials
        columns = {serial: list(compress(self._columns[serial], rows)) for serial in own}
        return Table(_shares(chances), columns, [(each, list(compress(picks, rows))) for each, picks in self._sources])

    def joined(self, other: "Table", least: float) -> "Table":
        """Return each row of this table with each row of the other, but for the pairs less likely than `least`.

        Most pairs of two long chains of criticals are, and leaving them out is three times as quick.
        """
        if len(other.chances) < len(self.chances):
            return other.joined(self, least)
        order = sorted(range(len(other.chances)), key=other.chances.__getitem__, reverse=True)
        likeliest = _picked(other.chances, order)
        mine: list[int] = []
        theirs: list[int] = []
        chances: list[float] = []
        for row, chance in enumerate(self.chances):
            count = bisect(likeliest, -least / chance, key=operator.neg) or 1
            mine += [row] * count
            theirs += order[:count]
            chances += [chance * each for each in likeliest[:count]]
        return Table(chances, {}, [(self, mine), (other, theirs)])


def _shares(weights: list[float]) -> list[float]:
    whole = sum(weights)
    return [each / whole for each in weights]


def _picked(column: list[Any], rows: list[int]) -> list[Any]:
    return [column[row] for row in rows]


def tables_behind(number: Unknown, tables: Sequence[Table]) -> list[Table]:
    """Return the tables that an unknown follows from."""
    found: list[Table] = []
    sought = [number]
    while sought:
        unknown = sought.pop()
        for table in tables:
            if unknown.serial in table.serials:
                if table not in found:
                    found.append(table)
                break
        else:
            if not unknown.operands:
                # It belongs to a step that is over.
                raise OutOfReach
            for each in unknown.operands:
                if type(each) is Unknown:
                    if each.is_sealed and not _asks_only_its_sign(unknown):
                        raise Unfit("seals")
                    sought.append(each)
    return found


def _asks_only_its_sign(question: Unknown) -> bool:
    bound = question.operands[-1]
    return question.operation in (operator.gt, operator.le) and type(bound) is int and bound == 0


def added_up(one: Mapping[int, float], other: Mapping[int, float]) -> dict[int, float]:
    """Return the weight of each sum of two independent numbers."""
    sums: dict[int, float] = defaultdict(float)
    for first, weight in one.items():
        for second, chance in other.items():
            sums[first + second] += weight * chance
    return sums
