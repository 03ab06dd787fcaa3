"""Playing a rule down every branch that its dice allow."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Any, TypeVar

from bolas.encounter import limits
from bolas.encounter.model.commands import ActorCommand
from bolas.encounter.model.state import C, State
from bolas.encounter.model.values import changed
from bolas.encounter.odds.merging import Branch, Ending, Outline, merged
from bolas.encounter.odds.trial import Key, Trial
from bolas.encounter.odds.unknowns import OutOfReach, Table, Unknown, added_up, serials, tables_behind
from bolas.encounter.play.ruleset import Ruleset

T = TypeVar("T")

_DIE = dict.fromkeys(range(1, 7), 1 / 6)
_NEGLIGIBLE = 1e-14
"""No request has so many branches that those below this could come to 1e-9."""
_NEGLIGIBLE_ROW = 1e-13
"""Rows below this grow rarer by a factor each, so all of them together come to about 1e-9."""
_ROWS_PER_RUN = 200  # What takes about as long as one run.


class _Dropped(Exception):
    """This branch is too unlikely to follow."""


class Brancher(Trial[C]):
    """Where a rule's question has several answers it takes one, and runs the innermost step again for each other."""

    def __init__(self, ruleset: Ruleset[C], state: State[C], command: ActorCommand) -> None:
        super().__init__(ruleset, state, command)
        self.work = 0.0
        self._means: dict[Key, float] = defaultdict(float)
        self._tables: tuple[Table, ...] = ()
        self._chance = 1.0
        self._forks: list[list[Any]] = []
        """At each fork that this step has met, the ways not yet finished. The run takes the last."""
        self._passed = 0

    def means(self) -> dict[Key, float]:
        """Return the mean of each figure over all branches. Raises `OutOfReach`."""
        self._explore(self._play)
        return self._means

    def roll(self, who: str, purpose: str, count: int, *, summed: bool = False, **_: object) -> tuple[Any, ...]:
        if count > limits.POOL_DICE:
            raise OutOfReach

        def unrolled() -> list[tuple[float, Any, tuple[Table, ...]]]:
            dice: list[Mapping[int, float]] = [_DIE] * count
            if summed and count > 1:
                dice = [_DIE, reduce(added_up, dice[1:])]
            faces, tables = zip(*map(self._unknown, dice), strict=True)
            return [(1.0, faces + (0,) * (count - len(faces)), self._tables + tables)]

        if count < 1:
            return ()
        _, faces, self._tables = self._fork(unrolled)
        return faces  # type: ignore[no-any-return]

    def step(self, play: Callable[[], T]) -> T:
        return self._take(lambda: self._branches(play))  # type: ignore[no-any-return]

    def _take(self, branches: Callable[[], list[Branch]]) -> Any:
        """Go on from one of some branches, and return its result."""
        _, result, state, self._marks, self._tables = self._fork(branches)
        # A copy, since rules remember answers by a state's identity, and those may hold in one branch only.
        self.state = changed(state)
        return result

    def _branches(self, play: Callable[[], Any]) -> list[Branch]:
        """Return the ways that a step can end from here, merged."""
        before, since = self.state, next(serials)

        def ended() -> tuple[Any, Any, list[Unknown]]:
            result, outline = play(), Outline(before, since)
            state = outline.of(self.state)
            # Whether HP is above 0 is asked everywhere, so no merged branch leaves it open.
            signs = tuple(each > 0 for each in outline.unknowns)  # type: ignore[operator]
            told = (state, signs, frozenset(self._marks.items()), outline.of(result))
            for each in outline.unknowns:
                self._table_of(each)
            return result, told, outline.unknowns

        endings = [Ending(each._replace(result=each.result[0]), *each.result[1:]) for each in self._explore(ended)]
        return merged(endings, self._tables, self._joined)

    def _explore(self, play: Callable[[], Any]) -> list[Branch]:
        """Run `play` down each of its branches, add what they score to the means, and leave all else as it was."""
        outer = self._forks, self._passed, self._scored
        start = self.state, self._marks, self._tables, self._chance
        forks: list[list[Any]] = []
        branches = []
        while True:
            self._spend(1)
            self.state, self._marks, self._tables, self._chance = start
            self._forks, self._passed, self._scored, self.state = forks, 0, [], changed(self.state)
            try:
                result = play()
            except _Dropped:
                pass
            else:
                for key, amount in self._scored:
                    mean = self._table_of(amount).mean(amount) if type(amount) is Unknown else amount
                    self._means[key] += self._chance * mean
                branches.append(Branch(self._chance / start[-1], result, self.state, self._marks, self._tables))
            while forks and len(forks[-1]) <= 1:
                forks.pop()
            if not forks:
                break
            forks[-1].pop()
        self._forks, self._passed, self._scored = outer
        self.state, self._marks, self._tables, self._chance = start
        return branches

    def _fork(self, ways: Callable[[], list[Any]]) -> Any:
        """Return the way that this run takes. Each way starts with its chance, and they are listed only once."""
        if self._passed == len(self._forks):
            listed = [way for way in ways() if way[0] * self._chance > _NEGLIGIBLE]
            self._forks.append(listed)
            if not listed:
                raise _Dropped
        way = self._forks[self._passed][-1]
        self._passed += 1
        self._chance *= way[0]
        return way

    def _settle(self, unknown: Unknown) -> Any:
        """Return what an unknown is in this run, forking if it may be several things."""
        table = self._table_of(unknown)
        values = table.column(unknown)
        self.work += len(values) / _ROWS_PER_RUN / 10
        if values.count(values[0]) == len(values):
            return values[0]
        rest = tuple(each for each in self._tables if each is not table)
        _, value, self._tables = self._fork(
            lambda: [(chance, value, (*rest, part)) for chance, value, part in table.split(values)]
        )
        return value

    def _unknown(self, weights: Mapping[int, float]) -> tuple[Unknown, Table]:
        unknown = Unknown(self._settle)
        return unknown, Table.of([unknown.serial], {(value,): weight for value, weight in weights.items()})

    def _table_of(self, unknown: Unknown) -> Table:
        """Return the one table that an unknown follows from, joining several if need be."""
        tables = tables_behind([unknown], self._tables)
        if len(tables) == 1:
            return tables[0]
        table = self._joined(tables)
        self._tables = (*(each for each in self._tables if each not in tables), table)
        return table

    def _joined(self, tables: Sequence[Table]) -> Table:
        table = tables[0]
        for other in tables[1:]:
            if len(table.chances) * len(other.chances) > limits.ODDS_RUNS * _ROWS_PER_RUN:
                raise OutOfReach
            table = table.joined(other, _NEGLIGIBLE_ROW / self._chance)
            self._spend(len(table.chances) / _ROWS_PER_RUN)
        return table

    def _spend(self, work: float) -> None:
        self.work += work
        if self.work > limits.ODDS_RUNS:
            raise OutOfReach
