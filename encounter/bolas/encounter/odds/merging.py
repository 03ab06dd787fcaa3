"""Bringing together the branches of a step that differ only in their numbers, which then become unknowns."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from itertools import compress, repeat
from math import prod
from operator import attrgetter, is_not
from typing import Any, NamedTuple

import attrs

from bolas.encounter.model.events import Term
from bolas.encounter.model.reads import Watched, unwatched
from bolas.encounter.model.state import Combatant, State
from bolas.encounter.model.values import changed
from bolas.encounter.odds.trials import Key
from bolas.encounter.odds.unknowns import Table, Unknown, tables_behind

Path = tuple[Any, ...]
"""The keys, places and names of fields that lead to a part of a value."""

_SCALARS = frozenset({int, float, str, bool, type(None)})
_NUMBERS = (int, Unknown)
_UNCHANGED, _NOTHING = object(), object()
_RESULT, STATE, _MARKS = 1, 2, 3
"""The places of a branch's parts."""
_FEW_VALUES = 6
_LONG = 1000
_MOST_ROWS = 5000
"""Branches stay apart where to merge them would multiply independent tables to more."""


class Branch(NamedTuple):
    """One way that a step ends, with its chance and what the step returned."""

    chance: float
    result: Any
    state: State[Any]
    marks: dict[Key, Any]
    tables: tuple[Table, ...]


class Outline:
    """Tells values apart by all but their `numbers`, which it gathers. If it is `exact`, only unknowns are left out.

    A state or a combatant is told only by how it differs from the one `before`, and a term may be `faceless`.
    """

    def __init__(self, before: State[Any], *, faceless: bool, exact: bool) -> None:
        self.numbers: dict[Path, Any] = {}
        self._before = before
        self._faceless = faceless
        self._gathered = (Unknown,) if exact else _NUMBERS

    def of_branch(self, branch: Branch) -> Hashable:
        # A mark that is a number may as well be missing, which counts as 0.
        self.numbers |= {(_MARKS, key): each for key, each in branch.marks.items() if type(each) in self._gathered}
        marks = frozenset(each for each in branch.marks.items() if type(each[1]) not in self._gathered)
        return marks, self.of(branch.state, path=(STATE,)), self.of(branch.result, path=(_RESULT,))

    def of(self, value: Any, old: Any = _NOTHING, path: Path = ()) -> Hashable:
        kind = type(value)
        if value is old or (kind in _SCALARS and kind is type(old) and value == old):
            return _UNCHANGED
        if kind in self._gathered:
            self.numbers[path] = value
            return _UNCHANGED if type(old) in self._gathered else Unknown
        if kind in _SCALARS or kind is Watched or (kind is frozenset and Unknown not in map(type, value)):
            return value  # type: ignore[no-any-return]
        if kind is Term and self._faceless:
            return value.code, self.of(value.value, path=(*path, "value")), value.owner, value.label, value.ability
        if isinstance(value, tuple | list):
            return kind, *[self.of(each, path=(*path, place)) for place, each in enumerate(value)]
        if isinstance(value, dict) and Unknown not in map(type, value):
            if isinstance(old, dict) and len(old) == len(value) and [*old] == [*value]:
                return self._of_changes(value, [*value.values()], [*old.values()], path)
            return dict, *[(key, self.of(each, path=(*path, key))) for key, each in value.items()]
        if isinstance(value, State):
            return self._of_fields(value, self._before, path)
        if isinstance(value, Combatant) and old is _NOTHING:
            return value.id, self._of_fields(value, self._before.combatants.get(value.id), path)
        return self._of_fields(value, old, path) if attrs.has(kind) else (id, id(value))

    def _of_fields(self, value: Any, old: Any, path: Path) -> Hashable:
        old, (names, fields) = unwatched(old), _fields_of(value.__class__)
        if type(old) is type(value):
            return self._of_changes(names, fields(value), fields(old), path)
        return type(value), *[
            self.of(each, path=(*path, name)) for name, each in zip(names, fields(value), strict=True)
        ]

    def _of_changes(self, names: Iterable[Any], new: Sequence[Any], old: Sequence[Any], path: Path) -> Hashable:
        changes = []
        for name, now, was in compress(zip(names, new, old, strict=True), map(is_not, new, old)):
            if (told := self.of(now, was, (*path, name))) is not _UNCHANGED:
                changes.append((name, told))
        return tuple(changes) or _UNCHANGED


@cache
def _fields_of(kind: Any) -> tuple[tuple[str, ...], Callable[[Any], tuple[Any, ...]]]:
    names = tuple(attrs.fields_dict(kind))
    return names, attrgetter(*names) if len(names) > 1 else lambda value: tuple(getattr(value, name) for name in names)


def _part_at(value: Any, path: Path) -> Any:
    for step in path:
        if isinstance(value, dict):
            value = value.get(step, 0)
        else:
            value = getattr(value, step) if type(step) is str else value[step]
    return value


def _with_part(value: Any, path: Path, part: Any) -> Any:
    if not path:
        return part
    step, new = path[0], _with_part(_part_at(value, path[:1]), path[1:], part)
    if isinstance(value, dict):
        return type(value)({**value, step: new})
    if type(step) is str:
        return changed(value, **{step: new})
    return getattr(value, "_make", type(value))([*value[:step], new, *value[step + 1 :]])


class Ending(NamedTuple):
    """A branch before it is merged, with the numbers that its outline left out."""

    branch: Branch
    numbers: dict[Path, Any]


class Merger:
    """Merges the endings of one step, which began with some `tables` and with the unknowns older than `since`.

    Of a number under the `sealed` path that may be many things, it keeps only whether it is above 0.
    """

    def __init__(
        self,
        tables: Sequence[Table],
        since: int,
        sealed: Path | None,
        settle: Callable[[Unknown], Any],
        join: Callable[[Sequence[Table]], Table],
    ) -> None:
        self.rows = 0
        """How many it has gone through."""
        self._older = {serial for table in tables for serial in table.serials}
        self._since, self._sealed, self._settle, self._join = since, sealed, settle, join

    def merged(self, endings: Sequence[Ending]) -> list[Branch]:
        """Return the branches that some endings with the same outline come to."""
        apart = list(map(self._is_too_wide, endings))
        alike = [each for each, is_apart in zip(endings, apart, strict=True) if not is_apart]
        return [*(each.branch for each in compress(endings, apart)), *(self._as_one(alike) if alike else ())]

    def _is_too_wide(self, ending: Ending) -> bool:
        """Tell whether it has a long table that must stay as long: it pairs older unknowns with a new amount."""
        long = [each for each in ending.branch.tables if len(each.chances) > _LONG and self._older & each.serials]
        return any(
            len(set(table.column(value))) > _FEW_VALUES
            for table in long
            for path, value in ending.numbers.items()
            if type(value) is Unknown and value.serial > self._since and not self._may_seal(path)
            if table.gives(value)
        )

    def _may_seal(self, path: Path) -> bool:
        return self._sealed is not None and path[: len(self._sealed)] == self._sealed

    def _as_one(self, endings: Sequence[Ending]) -> list[Branch]:
        """Return one branch for some endings with the same outline, or each of them if that would be too large."""
        first, all_tables = endings[0].branch, [list(each.branch.tables) for each in endings]
        kept: dict[int, Unknown] = {}
        mixed: dict[Hashable, tuple[Unknown, list[Any], list[Path]]] = {}
        for path in {path: None for each in endings for path in each.numbers}:
            values = [each.numbers[path] if path in each.numbers else _part_at(each.branch, path) for each in endings]
            names = tuple(each if type(each) is int else (each.serial,) for each in values)
            is_one = names.count(names[0]) == len(names)
            if is_one and (type(values[0]) is int or values[0].serial < self._since):
                continue
            is_sealed = self._is_sealed(path, values, all_tables)
            if is_one and is_sealed == values[0].is_sealed:
                kept[values[0].serial] = values[0]
            else:
                unknown = Unknown(self._settle, is_sealed=is_sealed)
                mixed.setdefault((names, is_sealed), (unknown, values, []))[2].append(path)

        # A table that is the same in every ending, and has no part in what differs, stays a table of its own.
        shared = [each for each in all_tables[0] if all(each in tables for tables in all_tables)]
        for _, values, _ in mixed.values():
            for value, tables in zip(values, all_tables, strict=True):
                if type(value) is Unknown and (table := self._table_of(value, tables)) in shared:
                    shared.remove(table)
        wanted = [self._wanted(tables, kept.values()) for tables in all_tables]
        apart = [self._narrowed(table, wanted[0].pop(table)) for table in shared if table in wanted[0]]
        for number, (tables, columns) in enumerate(zip(all_tables, wanted, strict=True)):
            for unknown, values, _ in mixed.values():
                if type(value := values[number]) is Unknown:
                    table = self._table_of(value, tables)
                    columns[table][unknown.serial] = _signs(table.column(value), unknown)
        parts = [{table: each for table, each in columns.items() if table not in shared} for columns in wanted]
        if len(endings) == 1:
            apart += [self._narrowed(*each) for each in parts[0].items()]
        elif (mixture := self._mixture(endings, parts, [each[:2] for each in mixed.values()])) is None:
            return [branch for each in endings for branch in self._as_one([each])]
        elif mixture.serials:
            apart.append(mixture)
        for unknown, _, paths in mixed.values():
            for path in paths:
                first = _with_part(first, path, unknown)
        return [first._replace(chance=sum(each.branch.chance for each in endings), tables=tuple(apart))]

    def _is_sealed(self, path: Path, values: Sequence[Any], all_tables: Sequence[list[Table]]) -> bool:
        is_sealed = False
        for value, tables in zip(values, all_tables, strict=True):
            if type(value) is Unknown:
                table = self._table_of(value, tables)
                is_sealed |= value.is_sealed or (self._may_seal(path) and len(set(table.column(value))) > _FEW_VALUES)
        return is_sealed

    def _table_of(self, unknown: Unknown, tables: list[Table]) -> Table:
        behind = tables_behind(unknown, tables)
        if len(behind) > 1:
            tables[:] = [*(each for each in tables if each not in behind), self._join(behind)]
            return tables[-1]
        return behind[0]

    def _wanted(self, tables: list[Table], kept: Iterable[Unknown]) -> dict[Table, dict[int, list[Any]]]:
        """Return the columns of each table that outlive the step as they are: the older ones, and those `kept`."""
        wanted: dict[Table, dict[int, list[Any]]] = defaultdict(dict)
        for table in tables:
            for serial in self._older.intersection(table.serials):
                wanted[table][serial] = table.own_column(serial)
        for unknown in kept:
            table = self._table_of(unknown, tables)
            wanted[table][unknown.serial] = table.column(unknown)
        return wanted

    def _narrowed(self, table: Table, columns: dict[int, list[Any]]) -> Table:
        if columns.keys() == table.serials:
            return table
        rows: dict[tuple[Any, ...], float] = defaultdict(float)
        self._add(rows, columns.values(), table.chances, 1.0)
        return Table.of([*columns], rows)

    def _mixture(
        self,
        endings: Sequence[Ending],
        parts: Sequence[dict[Table, dict[int, list[Any]]]],
        mixed: Sequence[tuple[Unknown, list[Any]]],
    ) -> Table | None:
        """Return one table with the rows of every ending, each of which has some columns of its tables."""
        serials = sorted({serial for each in parts[0].values() for serial in each} | {each.serial for each, _ in mixed})
        if not serials:
            return Table([1.0], {})
        rows: dict[tuple[Any, ...], float] = defaultdict(float)
        for number, (ending, part) in enumerate(zip(endings, parts, strict=True)):
            if len(part) > 1:
                tables = [self._narrowed(*each) for each in part.items()]
                sizes = [len(each.chances) for each in tables]
                if prod(sizes) > max(_MOST_ROWS, 2 * max(sizes)):
                    return None
                table = self._join(tables)
            else:
                table = next((Table(each.chances, columns) for each, columns in part.items()), Table([1.0], {}))
            fixed = {
                unknown.serial: repeat(*_signs([values[number]], unknown))
                for unknown, values in mixed
                if type(values[number]) is int
            }
            columns = [fixed.get(each) or table.own_column(each) for each in serials]
            self._add(rows, columns, table.chances, ending.branch.chance)
        return Table.of(serials, rows)

    def _add(
        self, rows: dict[tuple[Any, ...], float], columns: Iterable[Iterable[Any]], chances: list[float], share: float
    ) -> None:
        self.rows += len(chances)
        for chance, row in zip(chances, zip(*columns, strict=False), strict=False):
            rows[row] += chance * share


def _signs(values: list[Any], unknown: Unknown) -> list[Any]:
    """Return the values as an unknown keeps them."""
    return [each > 0 for each in values] if unknown.is_sealed else values
