"""How a logged fight stood: each side's chance of winning from any of its moments, and the roll that turned it.

A fight of a table's size takes a tenth of a second to play out, so a few moments are sampled, and the greatest swing
between two of them is halved down to one roll. Being picked for looking big, that roll is measured again on new dice.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import pairwise
from math import comb
from random import Random
from typing import Any, NamedTuple, cast

from bolas.encounter.codec.written import Reader
from bolas.encounter.encounter import Encounter
from bolas.encounter.model.commands import Command, GmCommand, Start
from bolas.encounter.model.events import ActionBegan, Choice, ChoiceMade, DiceRolled, Event, Notice, Prompted
from bolas.encounter.model.marks import Positive
from bolas.encounter.model.state import State
from bolas.encounter.model.values import Json
from bolas.encounter.odds.trials import wilson_interval
from bolas.encounter.play.dice import seeded_face
from bolas.encounter.play.playout import Playout
from bolas.encounter.record.fold import TIME_TRAVEL, Fold
from bolas.encounter.record.log import Head
from bolas.encounter.record.opening import read_seed
from bolas.hosts.simulation.fights import fight_on
from bolas.hosts.simulation.policy import as_policy
from bolas.hosts.simulation.runs import workers
from bolas.replay.what_if.standing import standing_actions

Progress = Callable[[int, int], object]
"""Is told how many steps are done, and of how many at most."""

_MOMENTS = 8
_MORE_ROUNDS = 30
# By default each moment gets as many runs as make about this many events from the fight's start, within bounds.
_EVENTS, _FEWEST_RUNS, _MOST_RUNS, _TRIAL_RUNS = 16_000, 20, 100, 4
_LEAST_SWING = 0.1
_BY_CHANCE = 0.025


def chances_at(
    encounter: Encounter,
    at: int | None = None,
    *,
    runs: int = 100,
    seed: int | str = "chances",
    policy: str = "skilled",
    jobs: int | None = None,
) -> Json:
    """Return each side's `chance` of winning just after an event, by default the last, with its 95% `interval`.

    Inside an action, its command and the dice rolled so far stand. A fight that is over needs no `runs`.
    """
    with _workers(encounter, read_seed(seed), policy, jobs, runs) as spread:
        return _Sampler(encounter, spread, runs).point(encounter.seq if at is None else at)


def chances_over_time(
    encounter: Encounter,
    until: int | None = None,
    *,
    runs: int | None = None,
    seed: int | str = "chances",
    policy: str = "skilled",
    jobs: int | None = None,
    progress: Progress = lambda done, total: None,
) -> Json:
    """Return the chances at some `points` of a fight, and the `turn`: the roll or ruling that did most for the winner.

    The turn is None if the chances hardly moved, and is not `clear` if sampling alone could well have made it.
    """
    until = encounter.seq if until is None else until
    ends, steps = _course(encounter, until)
    moments = sorted({ends[round(at * (len(ends) - 1) / _MOMENTS)] for at in range(_MOMENTS + 1)})
    total = len(moments) + (2 * len(steps) // _MOMENTS).bit_length() + 4
    with _workers(encounter, read_seed(seed), policy, jobs, runs) as spread:
        sampler = _Sampler(encounter, spread, runs, lambda done: progress(min(done, total), total))
        points = [sampler.point(seq) for seq in moments]
        turn = _turn(sampler, points, steps)
    by_seq = {
        each["seq"]: each for each in (*points, *((turn["before"], turn["after"]) if turn and turn["clear"] else ()))
    }
    return {"policy": policy, "runs": sampler.runs, "points": [by_seq[seq] for seq in sorted(by_seq)], "turn": turn}


class _Step(NamedTuple):
    """A roll or a GM's command, and the moments on either side of it."""

    before: int
    event: Event
    after: int


def _course(encounter: Encounter, until: int) -> tuple[list[int], list[_Step]]:
    """Return the start and the end of each action that stands, up to the fight's result, and the steps in them."""
    ends, steps = [0], list[_Step]()
    for began, events, before, after in standing_actions(encounter, until):
        # That the GM calls a fight off says nothing of how it stood.
        if after.ended_by_gm or (before.over and after.over):
            continue
        ends.append(min(until, (began, *events)[-1].seq))
        rule = encounter.ruleset.all_rules.get(str(began.command.get("do")))
        if rule is not None and issubclass(rule.command, GmCommand):
            steps.append(_Step(began.seq - 1, began, ends[-1]))
        else:
            steps += [_Step(each.seq - 1, each, each.seq) for each in events if type(each) is DiceRolled]
    return ends, steps


def _turn(sampler: "_Sampler", points: list[Json], steps: list[_Step]) -> Json | None:
    side = max(points[-1]["sides"], key=lambda each: points[-1]["sides"][each]["chance"])

    def rise(span: tuple[int, int]) -> float:
        start, end = (sampler.winners(seq).count(side) for seq in span)
        return (end - start) / sampler.runs

    low, high = max(pairwise(each["seq"] for each in points), key=rise, default=(0, 0))
    within = [each for each in steps if low < each.after <= high]
    if not within or rise((low, high)) < _LEAST_SWING:
        return None
    while half := len(within) // 2:
        middle = within[half - 1].after
        if rise((low, middle)) >= rise((middle, high)):
            within, high = within[:half], middle
        else:
            within, low = within[half:], middle
    start, event, end = within[0]
    fresh = range(sampler.runs, 3 * sampler.runs)
    changes = Counter(
        (was == side) - (now == side)
        for was, now in zip(*(sampler.winners(seq, fresh) for seq in (start, end)), strict=True)
    )
    # The sign test: were the step of no account, a run would as soon be lost by it as won.
    lost, won = changes[1], changes[-1]
    by_chance = sum(comb(lost + won, count) for count in range(lost + 1)) / 2 ** (lost + won)
    return {
        "event": sampler.encounter.ruleset.codec.write(event),
        "side": side,
        "before": sampler.point(start, fresh),
        "after": sampler.point(end, fresh),
        "clear": by_chance < _BY_CHANCE,
    }


class _Sampler:
    """Has the workers play runs from a moment, and keeps who won each."""

    def __init__(
        self,
        encounter: Encounter,
        spread: Callable[..., Any],
        runs: int | None,
        progress: Callable[[int], object] = lambda done: None,
    ) -> None:
        self.encounter, self._spread, self._progress = encounter, spread, progress
        self._played: dict[tuple[int, int], tuple[str | None, int]] = {}
        self._sides = list(dict.fromkeys(sheet.side for sheet in encounter.sheets))
        self.runs = runs or _TRIAL_RUNS
        if runs is None:
            self.winners(0)
            events = sum(length for _, length in self._played.values())
            self.runs = min(_MOST_RUNS, max(_FEWEST_RUNS, _EVENTS * _TRIAL_RUNS // events))

    def winners(self, seq: int, numbers: range | None = None) -> list[str | None]:
        wanted = [(seq, number) for number in numbers or range(self.runs)]
        if new := [each for each in wanted if each not in self._played]:
            self._played.update(zip(new, self._spread(_Endings.play, new), strict=True))
            self._progress(len(self._played) // self.runs)
        return [self._played[each][0] for each in wanted]

    def point(self, seq: int, numbers: range | None = None) -> Json:
        state = self.encounter.state_at(seq)
        winners = [state.winner] if state.over else self.winners(seq, numbers)

        def share(winner: str | None) -> Json:
            chance = winners.count(winner) / len(winners)
            return {
                "chance": chance,
                "interval": [chance] * 2 if state.over else [*wilson_interval(chance, len(winners))],
            }

        return {
            "seq": seq,
            "round": state.round,
            "runs": 0 if state.over else len(winners),
            "sides": {side: share(side) for side in self._sides if side in state.sides},
            "undecided": share(None),
        }


def _workers(encounter: Encounter, seed: str | None, policy: str, jobs: int | None, runs: int | None) -> Any:
    for place, count in (("runs", runs), ("jobs", jobs)):
        Reader().read(Positive, 1 if count is None else count, place)
    return workers(partial(_Endings, encounter.head, encounter.events(), seed, policy), jobs)


class _Endings:
    """Plays a log's fight to an end from any moment. What its player works out serves every moment."""

    def __init__(self, head: Head, events: Sequence[Event], seed: str | None, policy: str) -> None:
        self._head, self._events, self._seed = head, events, seed
        self._player = as_policy(policy)._player(head.ruleset, head.opening_state())
        self._plans: dict[Hashable, object] = {}
        self._starts: dict[int, tuple[State[Any], Command | None, list[Event]]] = {}

    def play(self, run: tuple[int, int]) -> tuple[str | None, int]:
        """Return the winner of one run, given as a moment and a number, and how many events it took."""
        seq, seed = run[0], f"{self._seed}/{run[1]}"
        if seq not in self._starts:
            self._starts[seq] = self._start(seq)
        state, command, logged = self._starts[seq]
        ruleset, random = self._head.ruleset, Random(seed)
        playout = _Resumed(ruleset, state, seed, partial(self._player.answer, random=random), self._plans)
        if command is not None:
            playout.finish(command, logged)
        choose = partial(self._player.command, random=random)
        fight_on(ruleset, lambda: playout.state, choose, playout.play, state.round + _MORE_ROUNDS)
        return playout.state.winner, len(playout.events)

    def _start(self, seq: int) -> tuple[State[Any], Command | None, list[Event]]:
        """Return the state between actions to start from, with any action under way and its events so far."""
        fold, ruleset = Fold(self._head), self._head.ruleset
        fold.extend(self._events[:seq])
        following = next((each for each in self._events[seq:] if not isinstance(each, Notice)), None)
        _, before, events = fold.played[-1]
        if not events:
            first = cast(ActionBegan, self._events[0]).command.get("first") if self._events else None
            return before, Start(first), []
        if fold.state.prompt is None and type(following) in (type(None), ActionBegan, *TIME_TRAVEL):
            return fold.state, None, []
        given = cast(ActionBegan, events[0]).command
        if not before.round:
            return before, Start(given.get("first")), events
        return before, ruleset.read_command(given, ruleset.reader(as_logged=True)), events


class _Resumed(Playout[Any]):
    """Gives each combatant dice of their own for each purpose and round.

    A run then meets much the same luck from whichever moment it starts, so that two moments differ less by chance.
    """

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._used: Counter[str] = Counter()
        self._logged: defaultdict[tuple[type, str, str], deque[Any]] = defaultdict(deque)

    def finish(self, command: Command, logged: Sequence[Event]) -> None:
        """Play an action with the dice and choices that it has had so far."""
        for event in (each for each in logged if isinstance(each, DiceRolled | ChoiceMade)):
            self._logged[type(event), event.who, event.purpose].append(event)
        decide = self._decide

        def as_logged(state: State[Any], asked: Prompted) -> Choice:
            made = self._logged[ChoiceMade, asked.who, asked.purpose]
            return cast(Choice, made.popleft().value) if made else decide(state, asked)

        self._decide = as_logged
        self.play(command)
        self._logged.clear()

    def faces(self, who: str, purpose: str, count: int) -> tuple[int, ...]:
        stream = f"{self._seed}/{self.state.round}/{who}/{purpose}"
        first = self._used[stream]
        self._used[stream] += count
        if rolled := self._logged.get((DiceRolled, who, purpose)):
            return cast(DiceRolled, rolled.popleft()).faces
        return tuple(seeded_face(stream, number) for number in range(first, first + count))
