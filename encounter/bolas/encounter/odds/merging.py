"""Bringing together the branches of a step that differ only in their unknowns."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cache
from itertools import compress, count
from operator import attrgetter, is_not
from typing import Any, NamedTuple

import attrs

from bolas.encounter.model.events import Term
from bolas.encounter.model.reads import Watched, unwatched
from bolas.encounter.model.state import Combatant, State
from bolas.encounter.odds.trials import Key
from bolas.encounter.odds.unknowns import Table, Unknown, tables_behind

_SCALARS = frozenset({int, str, bool, type(None), Watched})
_UNCHANGED, _NOTHING = object(), object()


class Branch(NamedTuple):
    """One way that a step ends, with its chance and what the step returned."""

    chance: float
    result: Any
    state: State[Any]
    marks: dict[Key, Any]
    tables: tuple[Table, ...]


class Outline:
    """Tells values apart by all but their `unknowns`: those made after serial `since`, which it gathers in order.

    A state or a combatant is told only by how it differs from the one `before`, and a term may be `faceless`.
    """

    def __init__(self, before: State[Any], since: int, *, faceless: bool) -> None:
        self.unknowns: list[Unknown] = []
        self._before = before
        self._since = since
        self._faceless = faceless

    def of(self, value: Any, old: Any = _NOTHING) -> Hashable:
        kind = type(value)
        if kind in _SCALARS or (kind is frozenset and Unknown not in map(type, value)):
            return value  # type: ignore[no-any-return]
        if value is old:
            return _UNCHANGED
        if kind is Unknown:
            return Unknown, self._place_of(value)
        if kind is Term and self._faceless:
            return value.code, self.of(value.value), value.owner, value.label, value.ability
        if isinstance(value, tuple | list):
            return kind, *map(self.of, value)
        if isinstance(value, dict):
            was = old if isinstance(old, dict) else {}
            return dict, *[(self.of(key), self.of(each, was.get(key, _NOTHING))) for key, each in value.items()]
        if isinstance(value, State):
            return self._of_fields(value, self._before)
        if isinstance(value, Combatant) and old is _NOTHING:
            return value.id, self._of_fields(value, self._before.combatants.get(value.id))
        return self._of_fields(value, old) if attrs.has(kind) else id(value)

    def _of_fields(self, value: Any, old: Any) -> Hashable:
        old, fields = unwatched(old), _fields_of(value.__class__)
        if type(old) is not type(value):
            return type(value), *map(self.of, fields(value))
        if value is old:
            return _UNCHANGED
        new, was = fields(value), fields(old)
        differing = compress(count(), map(is_not, new, was))
        return tuple([(place, self.of(new[place], was[place])) for place in differing]) or _UNCHANGED

    def _place_of(self, unknown: Unknown) -> Hashable:
        if unknown.serial < self._since:
            return "older", unknown.serial
        if all(each is not unknown for each in self.unknowns):
            self.unknowns.append(unknown)
        return [each.serial for each in self.unknowns].index(unknown.serial)


@cache
def _fields_of(kind: Any) -> Callable[[Any], tuple[Any, ...]]:
    names = attrs.fields_dict(kind)
    return attrgetter(*names) if len(names) > 1 else lambda value: tuple(getattr(value, name) for name in names)


class Ending(NamedTuple):
    """A branch before it is merged, with its outline and the new unknowns that outlive the step."""

    branch: Branch
    outline: Hashable
    unknowns: list[Unknown]


def merged(
    endings: Sequence[Ending], before: Sequence[Table], join: Callable[[Sequence[Table]], Table]
) -> list[Branch]:
    """Merge the endings with one outline. The unknowns in the tables from `before` the step are all kept."""
    older = {serial for table in before for serial in table.columns}
    alike: dict[Hashable, list[tuple[Branch, list[Table], list[Unknown]]]] = defaultdict(list)
    for branch, outline, unknowns in endings:
        behind = [tables_behind([each], branch.tables)[0] for each in unknowns]
        live = [each for each in branch.tables if each in behind or not older.isdisjoint(each.columns)]
        # One table is mixed and the others must be the same, since to mix two would be to multiply their rows.
        mixed = behind[-1:] or [each for each in live if each not in before]
        kept = tuple(each for each in live if each not in mixed)
        places = tuple(None if table in mixed else each.serial for each, table in zip(unknowns, behind, strict=True))
        own = [each for each, table in zip(unknowns, behind, strict=True) if table in mixed]
        alike[outline, places, kept if unknowns else ()].append((branch._replace(tables=tuple(live)), mixed, own))
    return [_mixture(group, older, join) for group in alike.values()]


def _mixture(
    group: list[tuple[Branch, list[Table], list[Unknown]]], older: set[int], join: Callable[[Sequence[Table]], Table]
) -> Branch:
    first, _, unknowns = group[0]
    chance = sum(branch.chance for branch, _, _ in group)
    carried = sorted({serial for _, mixed, _ in group for each in mixed for serial in each.columns} & older)
    if not (carried or unknowns):
        return first._replace(chance=chance)
    rows: dict[tuple[Any, ...], float] = defaultdict(float)
    for branch, mixed, own in group:
        table = join([each for each in branch.tables if each in mixed or not each.columns.keys().isdisjoint(carried)])
        columns = [*(table.columns[serial] for serial in carried), *map(table.column, own)]
        for row, share in zip(zip(*columns, strict=True), table.chances, strict=True):
            rows[row] += share * branch.chance
    kept = (each for each in first.tables if each not in group[0][1] and each.columns.keys().isdisjoint(carried))
    return first._replace(
        chance=chance, tables=(*kept, Table.of([*carried, *(each.serial for each in unknowns)], rows))
    )
