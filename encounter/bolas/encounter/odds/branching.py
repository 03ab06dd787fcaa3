"""Playing a rule down every branch that its dice allow."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import nullcontext
from functools import cache, reduce
from math import prod
from operator import getitem
from typing import Any, TypeVar

from bolas.encounter import limits
from bolas.encounter.model.commands import ActorCommand
from bolas.encounter.model.events import Event
from bolas.encounter.model.reads import is_watched, replacing
from bolas.encounter.model.state import C, State
from bolas.encounter.model.values import changed
from bolas.encounter.odds.merging import Branch, Ending, Merger, Outline, Path
from bolas.encounter.odds.safeguards import Inspector, Snapshot, is_own
from bolas.encounter.odds.trials import Key, Trial
from bolas.encounter.odds.unknowns import (
    OutOfReach,
    Table,
    Unfit,
    Unknown,
    added_up,
    serials,
    tables_behind,
    worked_out,
)
from bolas.encounter.play.ruleset import Ruleset

T = TypeVar("T")

_DIE = dict.fromkeys(range(1, 7), 1 / 6)
_NEGLIGIBLE = 1e-14
"""No request has so many branches that those below this could come to 1e-9."""
_NEGLIGIBLE_ROW = 1e-13
"""Rows below this grow rarer by a factor each, so all of them together come to about 1e-9."""
# What takes about as long as a usual run.
_ROWS_PER_RUN = 400
_QUESTIONS_PER_RUN = 10
_CAST_PER_RUN = 12
_LONGEST_RUN = 1.25
_MOST_PAIRS = 500_000


@cache
def _sums_of(die: tuple[tuple[int, float], ...], count: int) -> Mapping[int, float]:
    return reduce(added_up, [dict(die)] * count)


class _Dropped(Exception):
    """This branch is too unlikely to follow."""


class Brancher(Trial[C]):
    """Where a rule's question has several answers it takes one, and runs the innermost step again for each other.

    The shortcuts that are `off` are not taken. Without `unknowns` the dice are real, and each face is a branch.
    """

    def __init__(self, ruleset: Ruleset[C], state: State[C], command: ActorCommand, off: set[object]) -> None:
        super().__init__(ruleset, state, command)
        self.work = 0.0
        self._off = off
        self._is_own = is_own(type(ruleset).__module__)
        self._inspector = None if self._is_own else Inspector(ruleset, off)
        self._means: dict[Key, float] = defaultdict(float)
        self._tables: tuple[Table, ...] = ()
        self._chance = 1.0
        self._forks: list[tuple[object, list[Any]]] = []
        """Each question that this step has met, with the ways not yet finished. The run takes the last."""
        self._passed = 0
        self._is_over = False

    @property
    def events(self) -> list[Event]:
        """Branches that are merged have no one list of events."""
        raise OutOfReach

    @events.setter
    def events(self, _: list[Event]) -> None:
        pass

    def means(self) -> dict[Key, float]:
        """Return the mean of each figure over all branches. Raises `OutOfReach` or `Unfit`."""
        try:
            with self._inspector.watching() if self._inspector else nullcontext():
                self._explore(self._play)
        finally:
            self._is_over = True
        return self._means

    def roll(
        self, who: str, purpose: str, count: int, *, summed: bool = False, wild: bool = False, **_: object
    ) -> tuple[Any, ...]:
        if count > limits.POOL_DICE:
            raise OutOfReach

        def unrolled() -> list[tuple[float, Any, tuple[Table, ...]]]:
            dice: list[Mapping[int, float]] = [_DIE] * count
            if summed and count > wild and self._is_own:
                dice = [*dice[:wild], _sums_of(tuple(_DIE.items()), count - wild)]
            faces, tables = zip(*map(self._unknown, dice), strict=True)
            return [(1.0, faces + (0,) * (count - len(faces)), self._tables + tables)]

        if "unknowns" in self._off or count < 1:
            return tuple(self._fork(purpose, lambda: [(_DIE[face], face) for face in _DIE])[1] for _ in range(count))
        _, faces, self._tables = self._fork(purpose, unrolled)
        return faces  # type: ignore[no-any-return]

    def look_up(self, row: Sequence[int], place: Any) -> Any:
        return worked_out(getitem, tuple(row), place)

    def step(self, play: Callable[[], T]) -> T:
        return play() if "steps" in self._off else self._take(lambda: self._branches(play, Snapshot(play)))

    def _take(self, branches: Callable[[], list[Branch]]) -> Any:
        """Go on from one of some branches, and return its result."""
        _, branch, handed = self._fork(
            None, lambda: [(each.chance, each, Snapshot(each.result)) for each in branches()]
        )
        # Every run that comes this way is handed the same result.
        handed.check()
        _, result, state, self._marks, self._tables = branch
        self.state = self._copied(state)
        return result

    def _copied(self, state: State[C]) -> State[C]:
        """Rules remember answers by the identity of a state or a combatant, and those may hold in one branch only."""
        start = self._start.combatants
        touched = [each for who, each in state.combatants.items() if each is not start.get(who)]
        copies = {each.id: changed(each) for each in touched if not is_watched(each)}
        return replacing(state, copies) if copies else changed(state)

    def _outline(self, before: State[C], *, exact: bool = True) -> Outline:
        return Outline(before, faceless=self._is_own, exact=exact)

    def _branches(self, play: Callable[[], Any], untouched: Snapshot, sealed: Path | None = None) -> list[Branch]:
        """Return the ways that a step can end from here, merged. It must leave some things `untouched`."""

        def checked() -> Any:
            result = play()
            untouched.check()
            if self._inspector:
                self._inspector.shared.check()
            return result

        merger = Merger(self._tables, next(serials), sealed, self._settle, self._joined)
        alike: dict[Hashable, list[Ending]] = defaultdict(list)
        for branch in self._explore(checked):
            outline = self._outline(self.state, exact="unknowns" in self._off)
            alike[outline.of_branch(branch)].append(Ending(branch, outline.numbers))
        branches = [each for endings in alike.values() for each in merger.merged(endings)]
        self._spend(merger.rows / _ROWS_PER_RUN)
        return branches

    def _explore(self, play: Callable[[], Any]) -> list[Branch]:
        """Run `play` down each of its branches, add what they score to the means, and leave all else as it was."""
        outer = self._forks, self._passed, self._scored
        start = self.state, self._marks, self._tables, self._chance
        forks: list[tuple[object, list[Any]]] = []
        branches = []
        while True:
            self.state, self._marks, self._tables, self._chance = start
            self._forks, self._passed, self._scored, self.state = forks, 0, [], self._copied(self.state)
            try:
                result = play()
            except _Dropped:
                pass
            else:
                if self._inspector:
                    self._inspector.check()
                if self._passed < len(forks):
                    raise OutOfReach
                for key, amount in self._scored:
                    mean = self._table_of(amount).mean(amount) if type(amount) is Unknown else amount
                    self._means[key] += self._chance * mean
                branches.append(Branch(self._chance / start[-1], result, self.state, self._marks, self._tables))
            self._spend(len(start[0].combatants) / _CAST_PER_RUN + min(self._passed / _QUESTIONS_PER_RUN, _LONGEST_RUN))
            while forks and len(forks[-1][1]) <= 1:
                forks.pop()
            if not forks:
                break
            forks[-1][1].pop()
        self._forks, self._passed, self._scored = outer
        self.state, self._marks, self._tables, self._chance = start
        return branches

    def _fork(self, question: object, ways: Callable[[], list[Any]]) -> Any:
        """Return the way that this run takes. Each way starts with its chance, and they are listed only once."""
        if self._passed == len(self._forks):
            self._forks.append((question, [way for way in ways() if way[0] * self._chance > _NEGLIGIBLE]))
        asked, listed = self._forks[self._passed]
        if asked != question:
            # The same answers led to another question, so the rule remembers something from an earlier run.
            raise OutOfReach
        if not listed:
            raise _Dropped
        way = listed[-1]
        self._passed += 1
        self._chance *= way[0]
        return way

    def _settle(self, unknown: Unknown) -> Any:
        """Return what an unknown is in this run, forking if it may be several things."""

        def ways() -> list[tuple[float, Any, tuple[Table, ...]]]:
            table = self._table_of(unknown)
            values = table.column(unknown)
            self.work += len(values) / _ROWS_PER_RUN / 10
            if values.count(values[0]) == len(values):
                return [(1.0, values[0], self._tables)]
            rest = tuple(each for each in self._tables if each is not table)
            return [(chance, value, (*rest, part)) for chance, value, part in table.split(values)]

        if self._is_over:
            # One that a cache has kept as a key must equal nothing in play.
            return False
        _, value, self._tables = self._fork(unknown.operation, ways)
        return value

    def _unknown(self, weights: Mapping[int, float]) -> tuple[Unknown, Table]:
        unknown = Unknown(self._settle)
        whole = sum(weights.values())
        return unknown, Table([each / whole for each in weights.values()], {unknown.serial: [*weights]})

    def _table_of(self, unknown: Unknown) -> Table:
        """Return the one table that an unknown follows from, joining several if need be."""
        if unknown.is_sealed:
            raise Unfit("seals")
        tables = tables_behind(unknown, self._tables)
        if len(tables) == 1:
            return tables[0]
        table = self._joined(tables)
        self._tables = (*(each for each in self._tables if each not in tables), table)
        return table

    def _joined(self, tables: Sequence[Table]) -> Table:
        if prod(len(each.chances) for each in tables) > _MOST_PAIRS:
            raise OutOfReach
        table = tables[0]
        for other in tables[1:]:
            table = table.joined(other, _NEGLIGIBLE_ROW / self._chance)
            self._spend(len(table.chances) / _ROWS_PER_RUN)
        return table

    def _spend(self, work: float) -> None:
        self.work += work
        if self.work > limits.ODDS_RUNS:
            raise OutOfReach
