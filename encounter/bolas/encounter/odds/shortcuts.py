"""What `chain`, `retry`, `some_of` and `each_target` save over following every branch."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, TypeVar

import attrs

from bolas.encounter.model.commands import ActorCommand
from bolas.encounter.model.events import Event, Term
from bolas.encounter.model.state import C, State
from bolas.encounter.model.values import changed
from bolas.encounter.odds.branching import Brancher
from bolas.encounter.odds.merging import Aside, Branch, Outline
from bolas.encounter.odds.trial import Key
from bolas.encounter.odds.unknowns import OutOfReach, Unknown, added_up, serials, tables_behind
from bolas.encounter.play.resolution import Met, Target
from bolas.encounter.play.ruleset import Ruleset

T = TypeVar("T")

_CHAIN_CUT = 1e-9
_SET_ASIDE = "set_aside"
_DRAWN = ("", "drawn")

_Totals = Mapping[int, float]
_Link = tuple[State[Any], Term, bool]
"""The state after a roll of a chain, a term that it may give, and whether another roll follows."""


class _Coupled(Exception):
    """A combatant cannot be worked out apart after all. If it is the actor, nobody can."""

    def __init__(self, who: str) -> None:
        self.who = who


def exact_means(ruleset: Ruleset[C], state: State[C], command: ActorCommand) -> dict[Key, float]:
    """Return the mean of each figure of a legal command. Raises `OutOfReach`."""
    coupled: set[str] = set()
    work = 0.0
    while True:
        trial = _Shortcuts(ruleset, state, command, coupled)
        trial.work = work
        try:
            return trial.means()
        except _Coupled as found:
            coupled.add(found.who)
            work = trial.work


class _Shortcuts(Brancher[C]):
    def __init__(self, ruleset: Ruleset[C], state: State[C], command: ActorCommand, coupled: set[str]) -> None:
        super().__init__(ruleset, state, command)
        self._coupled = coupled
        self._lots: tuple[list[Any], Sequence[float] | int] = [], 0
        self._chains: dict[Hashable, list[tuple[Term, _Totals]]] = {}

    def emit(self, event: Event) -> None:
        for who in (getattr(event, "who", ""), getattr(event, "target", "")) if self._marks else ():
            if (who, _SET_ASIDE) in self._marks:
                raise _Coupled(who)
        super().emit(event)

    def retry(self, attempt: Callable[[], T | None]) -> T:
        def in_the_end() -> list[Branch]:
            branches = self._branches(attempt)
            failed = [each for each in branches if each.result is None]
            if any(each.state.changed_since(self.state) or each.marks != self._marks for each in failed):
                raise OutOfReach
            chance = 1 - sum(each.chance for each in failed)
            return [each._replace(chance=each.chance / chance) for each in branches if each.result is not None]

        return self._take(in_the_end)  # type: ignore[no-any-return]

    def chain(self, roll_once: Callable[..., tuple[Term, bool]], *arguments: Hashable) -> list[Term]:
        def totalled() -> list[Branch]:
            key = roll_once, arguments, Outline(self._start, next(serials)).of(self.state)
            ends = [(self.state, *each) for each in self._chains.get(key, ())]
            ends = ends or self._chain_ends(lambda is_first: roll_once(self, is_first, *arguments))
            if not any(state.changed_since(self.state) for state, _, _ in ends):
                self._chains[key] = [each[1:] for each in ends]
            return [self._with_total(*each) for each in ends]

        return self._take(totalled)  # type: ignore[no-any-return]

    def _with_total(self, state: State[C], term: Term, totals: _Totals) -> Branch:
        total, table = self._unknown(totals)
        return Branch(sum(totals.values()), [changed(term, value=total)], state, self._marks, (*self._tables, table))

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
        # A chain is remembered, so the chance of coming to it must not decide what is left out.
        since, chance, self._chance = next(serials), self._chance, 1.0
        for share, (term, again), state, _, tables in self._explore(lambda: self._with_table(*roll_once())):
            outline = Outline(start, since)
            after = outline.of(state)
            if outline.unknowns or any(each not in tables for each in self._tables):
                raise OutOfReach
            values = found.setdefault((after, term.code, again), (after, (state, term, again), defaultdict(float)))[2]
            if type(value := term.value) is Unknown:
                (table,) = tables_behind([value], tables)
                for each, part in zip(table.column(value), table.chances, strict=True):
                    values[each] += share * part
            else:
                values[value] += share
        self._chance = chance
        return list(found.values())

    def _with_table(self, term: Term, again: bool) -> tuple[Term, bool]:
        value: Any = term.value
        if type(value) is Unknown:
            self._table_of(value)
        return term, again

    def some_of(self, everyone: Sequence[T], draw: Callable[[], list[T]], chances: Sequence[float] | int) -> list[T]:
        self._lots = list(everyone), chances
        return list(everyone)

    def _is_drawn(self, place: int, targets: Sequence[tuple[str, object]]) -> bool:
        everyone, chances = self._lots
        if everyone != [target for _, target in targets]:
            return True
        drawn = self._marks.get(_DRAWN, 0)
        chance = (chances - drawn) / (len(targets) - place) if isinstance(chances, int) else chances[place]
        is_drawn: bool = self._fork(lambda: [(chance, True), (1 - chance, False)])[1]
        if isinstance(chances, int):
            self._marks = {**self._marks, _DRAWN: drawn + is_drawn}
        return is_drawn

    def each_target(
        self,
        targets: Sequence[tuple[str, Target]],
        meet: Callable[[Target], Met],
        suffer: Callable[[Target, Met], T],
        finish: Callable[[list[Met]], None] | None = None,
    ) -> list[T]:
        """Take one target through every stage before the next, and then set them aside.

        `meet` is played on a second state, in which nobody has suffered yet, as it is at the table.
        """
        actor = self._command.actor
        if actor in self._coupled or not targets:
            drawn = [each for place, each in enumerate(targets) if self._is_drawn(place, targets)]
            return super().each_target(drawn, meet, suffer, finish)
        entry = self.state

        def through(count: int) -> tuple[State[C] | None, list[tuple[str, Met]], Aside]:
            unhurt, waiting, results = self.step(lambda: through(count - 1)) if count > 1 else (None, [], Aside([]))
            (who, target), later = targets[count - 1], [each for each, _ in targets[count:]]
            unhurt = unhurt or self.state
            if self._is_drawn(count - 1, targets):
                now, self.state = self.state, unhurt
                before, met = self.state, self.step(lambda: meet(target))
                if count > 1 and self.state[actor] is not before[actor]:
                    raise _Coupled(actor)
                unhurt, self.state = self.state, self._carried_over(before, self.state, now)
                results = Aside([*results.value, suffer(target, met)])
                waiting = [*waiting, (who, met)] if finish else []
            # The actor is finished last, since what becomes of them bears on everyone.
            done = [each for each, _ in targets[:count] if not later or (each == who != actor and who not in later)]
            if finish and done:
                finish([met for each, met in waiting if each in done])
            if who in done and who != actor and self._set_aside(entry[who]):
                unhurt = unhurt.with_combatant(entry[who])
            return unhurt if later else None, [each for each in waiting if each[0] not in done], results

        return self.step(lambda: through(len(targets)))[2].value  # type: ignore[no-any-return]

    def _carried_over(self, before: State[C], after: State[C], onto: State[C]) -> State[C]:
        """Return a state with the changes that lead from one other state to another."""
        for old, new in after.changed_since(before):
            if onto[new.id] is old:
                onto = onto.with_combatant(new)
                continue
            names = [each.name for each in attrs.fields(type(new))]  # type: ignore[arg-type]
            changes = {name: getattr(new, name) for name in names if getattr(new, name) is not getattr(old, name)}
            if any(getattr(onto[new.id], name) is not getattr(old, name) for name in changes):
                raise _Coupled(self._command.actor)
            onto = onto.with_fields(new.id, **changes)
        return onto

    def _set_aside(self, unhurt: C) -> bool:
        """Score a target and put them back as they were, unless what became of them bears on someone else."""
        who, restored = unhurt.id, self.state.with_combatant(unhurt)
        if who in self._coupled or (self[who] is not unhurt and {*self._game.touched(restored, self.state)} - {who}):
            return False
        self._close([who])
        self.state, self._marks = restored, {**self._marks, (who, _SET_ASIDE): True}
        return True

    def _close(self, finished: Sequence[str]) -> None:
        super()._close([who for who in finished if (who, _SET_ASIDE) not in self._marks])
