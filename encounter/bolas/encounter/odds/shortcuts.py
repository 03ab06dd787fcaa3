"""What `chain`, `retry`, `some_of` and `each_target` save over following every branch.

Each checks that the rule allows it, and if not raises `Unfit`, so that the odds begin again without it. What cannot be
checked is taken only in Bolas's own games: a chain's total for its terms, the chances of lots, and a `finish` in parts.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from bolas.encounter import limits
from bolas.encounter.model.commands import ActorCommand
from bolas.encounter.model.events import Term
from bolas.encounter.model.reads import differs, is_watched, replacing, watched
from bolas.encounter.model.state import C, State
from bolas.encounter.model.values import changed
from bolas.encounter.odds.branching import Brancher
from bolas.encounter.odds.merging import Branch
from bolas.encounter.odds.safeguards import Snapshot, is_own
from bolas.encounter.odds.trials import Key
from bolas.encounter.odds.unknowns import OutOfReach, Table, Unfit, Unknown, added_up, serials, tables_behind
from bolas.encounter.play.resolution import Met, Target
from bolas.encounter.play.ruleset import Ruleset

T = TypeVar("T")

_CHAIN_CUT = 1e-9
_SET_ASIDE = "set_aside"
_THE_FIGHT = ""
"""Stands where an id would, for what belongs to no one combatant."""
_LOTS = (_THE_FIGHT, "lots")
_LAST_RESORTS = frozenset({"steps", "unknowns"})
_RUNS_FOR_A_LAST_RESORT = 10_000

_Totals = Mapping[int, float]
_Link = tuple[State[Any], Term, bool]
"""The state after a roll of a chain, a term that it may give, and whether another roll follows."""


def exact_means(ruleset: Ruleset[C], state: State[C], command: ActorCommand) -> dict[Key, float]:
    """Return the mean of each figure of a legal command, by every shortcut that it allows. Raises `OutOfReach`."""
    off: set[object] = set()
    work = 0.0
    while True:
        trial = Shortcuts(ruleset, state, command, off)
        trial.work = work if off.isdisjoint(_LAST_RESORTS) else max(work, limits.ODDS_RUNS - _RUNS_FOR_A_LAST_RESORT)
        try:
            return trial.means()
        except Unfit as found:
            unfit = found.args
        except (TypeError, AttributeError, ArithmeticError, RecursionError):
            # It may need a real number. If the fault is the rule's own, sampling meets it again.
            unfit = ("unknowns",)
        if off.issuperset(unfit):
            raise OutOfReach
        off.update(unfit)
        work = trial.work


class Shortcuts(Brancher[C]):
    def __init__(self, ruleset: Ruleset[C], state: State[C], command: ActorCommand, off: set[object]) -> None:
        super().__init__(ruleset, state, command, off)
        self._chains: dict[Hashable, list[tuple[Term, _Totals]]] = {}
        self._repeating: tuple[str, tuple[Table, ...]] = "", ()
        """The shortcut that is being explored to be repeated, with the tables from before it."""
        self._earlier_reads = 0
        self._is_comparing = False

    def _takes(self, shortcut: str) -> bool:
        return shortcut not in self._off and "steps" not in self._off

    @contextmanager
    def _repeatable(self, shortcut: str) -> Iterator[None]:
        """Explore what is played once to stand for many times. It may score nothing, and turn on no earlier die."""
        outer, self._repeating, scores = self._repeating, (shortcut, self._tables), self._scores_met
        # The chance of coming here must not decide what is left out.
        chance, self._chance = self._chance, 1.0
        yield
        self._repeating, self._chance = outer, chance
        if self._scores_met != scores:
            raise Unfit(shortcut)

    def _table_of(self, unknown: Unknown) -> Table:
        shortcut, earlier = self._repeating
        if earlier and any(each in earlier for each in tables_behind([unknown], self._tables)):
            table = super()._table_of(unknown)
            if table not in earlier or len(set(table.column(unknown))) > 1:
                raise Unfit(shortcut)
            self._earlier_reads += 1
        return super()._table_of(unknown)

    def retry(self, attempt: Callable[[], T | None]) -> T:
        def in_the_end() -> list[Branch]:
            with self._repeatable("retry"):
                branches = self._branches(attempt, Snapshot(attempt))
            passed = [each for each in branches if each.result is not None]
            if not passed or any(_changes(self.state, each.state) for each in branches if each.result is None):
                raise Unfit("retry")
            chance = sum(each.chance for each in passed)
            return [each._replace(chance=each.chance / chance) for each in passed]

        return self._take(in_the_end) if self._takes("retry") else super().retry(attempt)

    def chain(self, roll_once: Callable[..., tuple[Term, bool]], *arguments: Hashable) -> list[Term]:
        def totalled() -> list[Branch]:
            key = roll_once, self._outline(self._start, next(serials)).of((self.state, arguments))
            ends = [(self.state, *each) for each in self._chains.get(key, ())]
            if not ends:
                untouched, reads = Snapshot(roll_once, arguments), self._earlier_reads
                with self._repeatable("chain"):
                    ends = self._chain_ends(lambda is_first: roll_once(self, is_first, *arguments))
                untouched.check()
                holds_only_here = untouched.may_change or reads != self._earlier_reads
                if not (holds_only_here or any(_changes(self.state, state) for state, _, _ in ends)):
                    self._chains[key] = [each[1:] for each in ends]
            return [self._with_total(*each) for each in ends]

        if self._takes("chain") and "unknowns" not in self._off and is_own(roll_once.__module__):
            return [*self._take(totalled)]
        return super().chain(roll_once, *arguments)

    def _with_total(self, state: State[C], term: Term, totals: _Totals) -> Branch:
        total, table = self._unknown(totals)
        return Branch(sum(totals.values()), (changed(term, value=total),), state, self._marks, (*self._tables, table))

    def _chain_ends(self, roll_once: Callable[[bool], tuple[Term, bool]]) -> list[tuple[State[C], Term, _Totals]]:
        """Return the weight of each total, for each code that a chain may begin with and state that it may leave."""
        start = self.state
        links: dict[Hashable, list[tuple[Hashable, _Link, _Totals]]] = {}
        ended: dict[Hashable, tuple[State[C], Term, dict[int, float]]] = {}
        going: dict[tuple[Hashable, str | None], tuple[State[C], Any, dict[int, float]]] = {
            (None, None): (start, None, {0: 1.0})
        }
        while going:
            was, going = going, {}
            is_last = sum(sum(totals.values()) for _, _, totals in was.values()) < _CHAIN_CUT
            for (outline, _), (state, first, totals) in was.items():
                if outline not in links:
                    self.state = state
                    links[outline] = self._links(lambda: roll_once(first is None), start)  # noqa: B023
                for after, (next_state, term, again), values in links[outline]:
                    self._spend(len(totals) * len(values) / 1000)
                    opening = first or term
                    bucket = going if again and not is_last else ended
                    sums = bucket.setdefault((after, opening.code), (next_state, opening, defaultdict(float)))[2]
                    for total, weight in added_up(totals, values).items():
                        sums[total] += weight
        self.state = start
        return list(ended.values())

    def _links(
        self, roll_once: Callable[[], tuple[Term, bool]], start: State[C]
    ) -> list[tuple[Hashable, _Link, _Totals]]:
        """Return each way that one roll of a chain goes, with the outline of its state and the chance of each value."""
        found: dict[Hashable, tuple[Hashable, _Link, dict[int, float]]] = {}
        since = next(serials)
        for share, (term, again), state, _, tables in self._explore(lambda: self._with_table(*roll_once())):
            outline = self._outline(start, since)
            after = outline.of(state)
            if outline.unknowns:
                raise Unfit("chain")
            values = found.setdefault((after, term.code, again), (after, (state, term, again), defaultdict(float)))[2]
            if type(value := term.value) is Unknown:
                (table,) = tables_behind([value], tables)
                for each, part in zip(table.column(value), table.chances, strict=True):
                    values[each] += share * part
            else:
                values[value] += share
        return list(found.values())

    def _with_table(self, term: Term, again: bool) -> tuple[Term, bool]:
        value: Any = term.value
        if type(value) is Unknown:
            self._table_of(value)
        return term, again

    def some_of(self, everyone: Sequence[T], draw: Callable[[], list[T]], chances: Sequence[float] | int) -> list[T]:
        if not (self._is_own and self._takes("lots")) or _LOTS in self._marks:
            return draw()
        self._marks = {**self._marks, _LOTS: (tuple(everyone), chances if isinstance(chances, int) else (*chances,))}
        return list(everyone)

    def _count(self, who: str, figure: str, amount: int) -> None:
        # Until the lots are drawn the rule believes that it has caught everyone.
        if _LOTS in self._marks:
            raise Unfit("lots")
        super()._count(who, figure, amount)

    def _lots_for(self, targets: Sequence[tuple[str, object]]) -> Sequence[float] | int:
        """Return each target's chance to be drawn, or how many of them are."""
        everyone, chances = self._marks.get(_LOTS, (None, len(targets)))
        if everyone not in (None, tuple(target for _, target in targets)):
            raise Unfit("lots")
        self._marks = {key: mark for key, mark in self._marks.items() if key != _LOTS}
        return chances  # type: ignore[no-any-return]

    def _is_drawn(self, chances: Sequence[float] | int, place: int, among: int, drawn: int) -> bool:
        chance = (chances - drawn) / (among - place) if isinstance(chances, int) else chances[place]
        return self._fork(_LOTS, lambda: [(chance, True), (1 - chance, False)])[1]  # type: ignore[no-any-return]

    def each_target(
        self,
        targets: Sequence[tuple[str, Target]],
        meet: Callable[[Target], Met],
        suffer: Callable[[Target, Met], T],
        finish: Callable[[list[Met]], None] | None = None,
    ) -> list[T]:
        chances = self._lots_for(targets)
        if len(targets) > 1 and self._takes("order") and (self._is_own or finish is None):
            return self._one_by_one(targets, chances, meet, suffer, finish)
        drawn: list[tuple[str, Target]] = []
        for place, each in enumerate(targets):
            drawn += [each] * self._is_drawn(chances, place, len(targets), len(drawn))
        return super().each_target(drawn, lambda target: self.step(partial(meet, target)), suffer, finish)

    def _one_by_one(
        self,
        targets: Sequence[tuple[str, Target]],
        chances: Sequence[float] | int,
        meet: Callable[[Target], Met],
        suffer: Callable[[Target, Met], T],
        finish: Callable[[list[Met]], None] | None,
    ) -> list[T]:
        """Take one target through every stage and set them aside before the next, so that their branches add up.

        That is not the order of play, so no stage may read what another that it has changed places with writes.
        """
        entry = self.state
        stand_ins: dict[str, tuple[C, list[C]]] = {}
        read_early: dict[Key, int] = {}

        def step(count: int) -> Any:
            return self._take(
                lambda: self._branches(
                    partial(through, count), Snapshot(meet, suffer, finish), seals=self._takes("seals")
                )
            )

        def through(count: int) -> tuple[int, tuple[tuple[str, Met], ...], tuple[T | None, ...]]:
            drawn, waiting, results = step(count - 1) if count > 1 else (0, (), ())
            (who, target), later = targets[count - 1], [each for each, _ in targets[count:]]
            before, result = self.state, None
            if self._is_drawn(chances, count - 1, len(targets), drawn):
                met = self._as_at(entry, partial(meet, target))
                result = suffer(target, met)
                drawn += isinstance(chances, int)
                waiting += ((who, met),) if finish else ()
            is_done = who not in later and who != self._command.actor and (who, _SET_ASIDE) not in self._off
            if finish and not later:
                finish([met for _, met in waiting])
                waiting = ()
            self._check_unread(before, [key for key, place in read_early.items() if place < count])
            if finish and later and is_done:
                own = [met for each, met in waiting if each == who]
                self._alone(who, partial(finish, own), lambda *key: read_early.setdefault(key, count))
                waiting = tuple(each for each in waiting if each[0] != who)
            if is_done:
                self._set_aside(entry[who], stand_ins)
            return drawn, waiting, (*results, result)

        return [*step(len(targets))[2]]

    def _as_at(self, entry: State[C], meet: Callable[[], Met]) -> Met:
        """Have a target meet the action before anyone has suffered it, as at the table."""
        now, marks, self.state = self.state, self._marks, self._copied(entry)
        met = self.step(meet)
        if _changes(entry, self.state) or not marks.items() <= self._marks.items():
            raise Unfit("order")
        self.state = now
        return met

    def _alone(self, who: str, finish: Callable[[], None], on_read: Callable[[str, str], object]) -> None:
        """Finish one target ahead of time, noting what that reads of the others. It may change only that one."""
        before, marks = self.state, self._marks
        others = {key: watched(each, partial(on_read, key)) for key, each in before.combatants.items() if key != who}
        on_read(_THE_FIGHT, _THE_FIGHT)
        self.state = veiled = replacing(before, others)
        finish()
        marked = {key[0] for key, _ in marks.items() ^ self._marks.items()}
        if not {*_changes(veiled, self.state), *marked} <= {who}:
            raise Unfit("order")
        self.state = replacing(before, {who: self[who]})

    def _check_unread(self, before: State[C], reads: Iterable[Key]) -> None:
        changes = _changes(before, self.state) if reads else ()
        for who, name in reads:
            if who in changes and (who == _THE_FIGHT or self._may_differ(before[who], self[who], name)):
                raise Unfit("order")

    def _set_aside(self, unhurt: C, stand_ins: dict[str, tuple[C, list[C]]]) -> None:
        """Score a target, and put in their place one who answers only for what is the same however they ended."""
        who = unhurt.id

        def on_read(name: str) -> None:
            if any(self._may_differ(unhurt, each, name) for each in endings):
                raise Unfit((who, _SET_ASIDE))

        stand_in, endings = stand_ins.setdefault(who, (watched(unhurt, on_read), []))
        if (who, _SET_ASIDE) in self._marks:
            raise Unfit((who, _SET_ASIDE))
        endings.append(self[who])
        self._close([who])
        self.state, self._marks = replacing(self.state, {who: stand_in}), {**self._marks, (who, _SET_ASIDE): True}

    def _may_differ(self, one: C, other: C, name: str) -> bool:
        """Compare combatants of different branches, in which no unknown can be settled."""
        was, self._is_comparing = self._is_comparing, True
        try:
            return differs(one, other, name)
        except OutOfReach:
            return True
        finally:
            self._is_comparing = was

    def _settle(self, unknown: Unknown) -> Any:
        if self._is_comparing:
            raise OutOfReach
        return super()._settle(unknown)

    def _close(self, finished: Sequence[str]) -> None:
        aside = [who for who in finished if (who, _SET_ASIDE) in self._marks]
        for who in aside:
            if not is_watched(self[who]) or any(key[0] == who and key[1] != _SET_ASIDE for key in self._marks):
                raise Unfit((who, _SET_ASIDE))
        super()._close([who for who in finished if who not in aside])


def _changes(before: State[C], after: State[C]) -> list[str]:
    """Return who is not as they were, a mere copy aside, or only `_THE_FIGHT` if more has changed than combatants."""

    def is_copy(old: Any, new: Any, but: str = "") -> bool:
        if is_watched(old) or is_watched(new):
            return is_watched(old) and is_watched(new)
        now = vars(new)
        return all(each is now.get(name) or name == but for name, each in vars(old).items())

    if before.combatants.keys() != after.combatants.keys() or not is_copy(before, after, "combatants"):
        return [_THE_FIGHT]
    return [new.id for old, new in after.changed_since(before) if not is_copy(old, new)]
