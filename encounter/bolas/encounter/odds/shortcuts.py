"""What `chain`, `retry`, `some_of` and `each_target` save over following every branch.

Each checks that the rule allows it, and if not raises `Unfit`, so that the odds begin again without it. What cannot be
checked is taken only in Bolas's own games: a chain's total for its terms, the chances of lots, a `finish` in parts,
and a follow-up that is tried on one target at a time.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from operator import truediv
from typing import Any, NamedTuple, TypeVar

from bolas.encounter import limits
from bolas.encounter.model.commands import ActorCommand
from bolas.encounter.model.events import Term
from bolas.encounter.model.reads import differs, is_watched, replacing, watched
from bolas.encounter.model.state import C, State
from bolas.encounter.model.values import changed
from bolas.encounter.odds.branching import Brancher
from bolas.encounter.odds.merging import STATE, Branch
from bolas.encounter.odds.safeguards import Snapshot, is_own
from bolas.encounter.odds.trials import Key
from bolas.encounter.odds.unknowns import OutOfReach, Table, Unfit, Unknown, added_up, tables_behind, worked_out
from bolas.encounter.play.resolution import Met, Target
from bolas.encounter.play.ruleset import Ruleset

T = TypeVar("T")

_CHAIN_CUT = 1e-9
_PRODUCTS_PER_RUN = 2000
_SET_ASIDE = "set_aside"
_THE_FIGHT = ""
"""Stands where an id would, for what belongs to no one combatant."""
_LOTS = (_THE_FIGHT, "lots")

_Totals = Mapping[int, float]
_Link = tuple[int, str, bool, tuple[tuple[int, float], ...]]
"""One way that a roll of a chain goes: the state after it by number, its code, whether another roll follows, and the
chance of each value."""


class _Chain(NamedTuple):
    """The `ends` of a chain that changes no state. They hold wherever the same is found for each of its `reads`."""

    state: State[Any]
    reads: list[Key]
    ends: list[tuple[Term, _Totals]]

    def holds_in(self, state: State[Any]) -> bool:
        return _is_same_fight(self.state, state) and all(
            getattr(self.state[who], name) is getattr(state[who], name) for who, name in self.reads
        )


def exact_means(
    ruleset: Ruleset[C],
    state: State[C],
    command: ActorCommand,
    runs: int = limits.ODDS_RUNS,
    *,
    kind: Callable[..., Brancher[C]] | None = None,
) -> dict[Key, float]:
    """Return the mean of each figure of a legal command, by every shortcut that it allows.

    It raises `OutOfReach` once it has done the work of so many `runs`. Another `kind` of trial may score other things.
    """
    off: set[object] = set()
    work = float(limits.ODDS_RUNS - runs)
    while True:
        trial = (kind or Shortcuts)(ruleset, state, command, off)
        trial.work = work
        try:
            return trial.means()
        except OutOfReach as error:
            error.spare = max(0.0, limits.ODDS_RUNS - trial.work)
            raise
        except Unfit as found:
            unfit = found.args
        except (TypeError, AttributeError, ArithmeticError, IndexError, RecursionError):
            # It may need a real number. If the fault is the rule's own, sampling meets it again.
            unfit = ("unknowns",)
        if off.issuperset(unfit):
            raise OutOfReach
        off.update(unfit)
        work = trial.work


class Shortcuts(Brancher[C]):
    def __init__(self, ruleset: Ruleset[C], state: State[C], command: ActorCommand, off: set[object]) -> None:
        super().__init__(ruleset, state, command, off)
        self._chains: dict[Hashable, list[_Chain]] = defaultdict(list)
        self._repeating: tuple[str, tuple[Table, ...]] = "", ()
        """The shortcut that is being explored to be repeated, with the tables from before it."""
        self._file: list[Any] = []
        self._numbers: dict[Hashable, int] = {}
        self._misread: dict[int, tuple[str, Branch]] = {}
        """By its identity, each ending of a target whose stand-in has answered otherwise in the follow-up."""
        self._checked: set[int] = set()
        self._untrue: set[tuple[C, str]] = set()
        self._is_following_up = self._has_follow_up_scored = False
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
        if earlier and any(each in earlier for each in tables_behind(unknown, self._tables)):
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
            outline, state = self._outline(self._start), self.state
            key = roll_once, outline.of(arguments), *(each.serial for each in outline.numbers.values())
            for known in self._chains[key]:
                if known.holds_in(state):
                    return [self._with_total(state, *each) for each in known.ends]
            reads: list[Key] = []
            veils = {
                who: watched(each, lambda name, who=who: reads.append((who, name)))  # type: ignore[misc]
                for who, each in state.combatants.items()
            }
            untouched, earlier_reads = Snapshot(roll_once, arguments), self._earlier_reads
            self.state = veiled = replacing(state, veils)
            with self._repeatable("chain"):
                ends = self._chain_ends(lambda is_first: roll_once(self, is_first, *arguments))
            self.state = state
            untouched.check()
            holds_only_here = untouched.may_change or earlier_reads != self._earlier_reads
            if not holds_only_here and all(after is veiled for after, _, _ in ends):
                self._chains[key].append(_Chain(state, reads, [each[1:] for each in ends]))
            return [
                self._with_total(
                    replacing(after, {who: state[who] for who in veils if after[who] is veils[who]}), *each
                )
                for after, each in ((end[0], end[1:]) for end in ends)
            ]

        if self._takes("chain") and "unknowns" not in self._off and is_own(roll_once.__module__):
            return [*self._take(totalled)]
        return super().chain(roll_once, *arguments)

    def _with_total(self, state: State[C], term: Term, totals: _Totals) -> Branch:
        total, table = self._unknown(totals)
        return Branch(sum(totals.values()), (changed(term, value=total),), state, self._marks, (*self._tables, table))

    def _chain_ends(self, roll_once: Callable[[bool], tuple[Term, bool]]) -> list[tuple[State[C], Term, _Totals]]:
        """Return the weight of each total, for each code that a chain may begin with and state that it may leave."""
        start = self.state
        states, numbers = [start], {self._outline(start).of(start): 0}
        terms: dict[str, Term] = {}

        def links_from(state: State[C], *, is_first: bool) -> tuple[_Link, ...]:
            found: dict[tuple[int, str, bool], dict[int, float]] = {}
            self.state = state
            for share, (term, again), after, _, tables in self._explore(lambda: self._with_table(*roll_once(is_first))):
                outline = self._outline(start)
                number = numbers.setdefault(outline.of(after), len(states))
                if outline.numbers:
                    raise Unfit("chain")
                states.extend([after] * (number == len(states)))
                terms.setdefault(term.code, term)
                values = found.setdefault((number, term.code, again), defaultdict(float))
                if type(value := term.value) is Unknown:
                    (table,) = tables_behind(value, tables)
                    for each, part in zip(table.column(value), table.chances, strict=True):
                        values[each] += share * part
                else:
                    values[value] += share
            return tuple((*way, tuple(values.items())) for way, values in found.items())

        first = links_from(start, is_first=True)
        later: dict[int, tuple[_Link, ...]] = {}
        sought = list(first)
        while sought:
            number, _, again, _ = sought.pop()
            if again and number not in later:
                later[number] = links_from(states[number], is_first=False)
                sought += later[number]
        self.state = start
        totals, products = _totals_of(first, tuple(later.items()))
        self._spend(products / _PRODUCTS_PER_RUN)
        return [(states[number], terms[code], each) for (number, code), each in totals.items()]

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
        def ways() -> list[tuple[float, bool, tuple[Table, ...]]]:
            if isinstance(chances, int):
                chance: Any = worked_out(truediv, chances - drawn, among - place)
            else:
                chance = chances[place]
            if type(chance) is not Unknown:
                return [(chance, True, self._tables), (1 - chance, False, self._tables)]
            table = self._table_of(chance)
            rest, each_row = [each for each in self._tables if each is not table], table.column(chance)
            parts = {True: table.weighted(each_row), False: table.weighted(1 - each for each in each_row)}
            return [(share, is_drawn, (*rest, part)) for is_drawn, (share, part) in parts.items()]

        _, is_drawn, self._tables = self._fork(_LOTS, ways)
        return is_drawn  # type: ignore[no-any-return]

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
        stand_ins: dict[str, tuple[C, list[Branch]]] = {}
        read_early: dict[Key, int] = {}

        def mets(waiting: Iterable[tuple[str, Any]]) -> list[Met]:
            return [met for _, kept in waiting for met in self._fetched(kept)]

        def step(count: int) -> Any:
            sealed = (STATE, "combatants", targets[count - 1][0]) if self._takes("seals") else None
            return self._take(lambda: self._branches(partial(through, count), untouched, sealed))

        def through(count: int) -> tuple[int, tuple[tuple[str, Any], ...], tuple[Any, ...]]:
            drawn, waiting, results = step(count - 1) if count > 1 else (0, (), ())
            (who, target), later = targets[count - 1], [each for each, _ in targets[count:]]
            before, result, met = self.state, None, []
            if self._is_drawn(chances, count - 1, len(targets), drawn):
                met = [self._as_at(entry, partial(meet, target))]
                result = suffer(target, *met)
                drawn += isinstance(chances, int)
            waiting += ((who, self._filed(tuple(met))),) if finish else ()
            is_done = who not in later and who != self._command.actor and (who, _SET_ASIDE) not in self._off
            if finish and not later:
                finish(mets(waiting))
                waiting = ()
            self._check_unread(before, [key for key, place in read_early.items() if place < count])
            if finish and later and is_done:
                own = mets(each for each in waiting if each[0] == who)
                self._alone(who, partial(finish, own), lambda *key: read_early.setdefault(key, count))
                waiting = tuple(each for each in waiting if each[0] != who)
            if is_done:
                self._set_aside(entry[who], stand_ins)
            return drawn if later else 0, waiting, (*results, self._filed(result))

        untouched = Snapshot(meet, suffer, finish)
        return [*map(self._fetched, step(len(targets))[2])]

    def _filed(self, value: Any) -> Any:
        """Return a number that stands for a value, if one can. As an unknown it keeps no branches apart."""
        outline = self._outline(self._start)
        told = outline.of(value)
        if outline.numbers or Snapshot(value).may_change:
            return (value,)
        self._file += [value] * (told not in self._numbers)
        return self._numbers.setdefault(told, len(self._numbers))

    def _fetched(self, filed: Any) -> Any:
        return filed[0] if type(filed) is tuple else self._file[filed]

    def _as_at(self, entry: State[C], meet: Callable[[], Met]) -> Met:
        """Have a target meet the action before anyone has suffered it, as at the table."""
        now, marks, self.state = self.state, self._marks, self._copied(entry)
        met = self.step(meet)
        remarked = (each * self._marks[key] for key, each in marks.items() if self._marks[key] is not each)
        if _changes(entry, self.state) or any(each < 0 for each in remarked):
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
        marked = {key[0] for key in marks | self._marks if marks.get(key) is not self._marks.get(key)}
        if not {*_changes(veiled, self.state), *marked} <= {who}:
            raise Unfit("order")
        self.state = replacing(before, {who: self[who]})

    def _check_unread(self, before: State[C], reads: Iterable[Key]) -> None:
        changes = _changes(before, self.state) if reads else ()
        for who, name in reads:
            if who in changes and (who == _THE_FIGHT or self._may_differ(before[who], self[who], name)):
                raise Unfit("order")

    def _set_aside(self, unhurt: C, stand_ins: dict[str, tuple[C, list[Branch]]]) -> None:
        """Score a target, and put in their place one who answers only for what is the same however they ended."""
        who = unhurt.id

        def on_read(name: str) -> None:
            for each in (each for each in endings if self._may_differ(unhurt, each.state[who], name)):
                if not self._is_following_up:
                    raise Unfit((who, _SET_ASIDE))
                self._misread[id(each)] = who, each
                self._untrue.add((stand_in, name))

        stand_in, endings = stand_ins.setdefault(who, (watched(unhurt, on_read), []))
        if (who, _SET_ASIDE) in self._marks:
            raise Unfit((who, _SET_ASIDE))
        endings.append(Branch(1.0, None, self.state, self._marks, self._tables))
        self._close([who])
        self.state, self._marks = replacing(self.state, {who: stand_in}), {**self._marks, (who, _SET_ASIDE): True}

    def _follow_up(self) -> None:
        """What follows any action may look at those set aside, if it scores nothing however any one of them ended."""

        def scores() -> bool:
            met, before = self._scores_met, self.state
            self._game.after_action(self, self._command)
            changes = (self.state[who] for who, each in before.combatants.items() if self.state[who] is not each)
            return met != self._scores_met or any(each.conscious != before[each.id].conscious for each in changes)

        self._is_following_up = self._is_own
        try:
            self._has_follow_up_scored |= scores()
            now = self.state, self._marks, self._tables
            while unchecked := [each for key, (_, each) in self._misread.items() if key not in self._checked]:
                self._checked.update(map(id, unchecked))
                for ending in unchecked:
                    self.state, self._marks, self._tables = ending[2:]
                    self._has_follow_up_scored |= any(each.result for each in self._explore(scores))
            self.state, self._marks, self._tables = now
        finally:
            self._is_following_up = False
            while self._untrue:
                # A stand-in remembers its answers, and the rule itself must not be given these.
                delattr(*self._untrue.pop())
        if self._has_follow_up_scored and self._misread:
            raise Unfit(*((who, _SET_ASIDE) for who, _ in self._misread.values()))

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


@lru_cache(maxsize=256)
def _totals_of(
    first: tuple[_Link, ...], later: tuple[tuple[int, tuple[_Link, ...]], ...]
) -> tuple[dict[tuple[int, str], dict[int, float]], int]:
    """Return the weight of each total of a chain by its last state and first code, and how many products that took."""
    links, products = dict(later), 0
    ended: dict[tuple[int, str], dict[int, float]] = {}
    going: dict[tuple[int, str], dict[int, float]] = {(0, ""): {0: 1.0}}
    while going:
        was, going = going, {}
        is_last = sum(sum(totals.values()) for totals in was.values()) < _CHAIN_CUT
        for (state, opening), totals in was.items():
            for after, code, again, values in links[state] if opening else first:
                products += len(totals) * len(values)
                bucket = going if again and not is_last else ended
                sums = bucket.setdefault((after, opening or code), defaultdict(float))
                for total, weight in added_up(totals, dict(values)).items():
                    sums[total] += weight
        if products > limits.ODDS_RUNS * _PRODUCTS_PER_RUN:
            raise OutOfReach
    return ended, products


def _is_copy(old: Any, new: Any, but: str = "") -> bool:
    if is_watched(old) or is_watched(new):
        return is_watched(old) and is_watched(new)
    now = vars(new)
    return old is new or all(each is now.get(name) or name == but for name, each in vars(old).items())


def _is_same_fight(before: State[C], after: State[C]) -> bool:
    """Tell whether nothing has changed but the combatants' own fields."""
    return before.combatants.keys() == after.combatants.keys() and _is_copy(before, after, "combatants")


def _changes(before: State[C], after: State[C]) -> list[str]:
    """Return who is not as they were, a mere copy aside, or only `_THE_FIGHT` if more has changed than combatants."""
    if not _is_same_fight(before, after):
        return [_THE_FIGHT]
    return [new.id for old, new in after.changed_since(before) if not _is_copy(old, new)]
