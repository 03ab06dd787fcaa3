"""Assertions over every way that a command's dice may fall.

The chance comes from the engine's odds, which run the rule on dice that are not rolled. The dice that a failure shows
come from real play with loaded dice, so they can be given to `when` as they are.
"""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial, reduce
from itertools import islice
from random import Random
from types import SimpleNamespace
from typing import Any, Self, SupportsFloat, cast

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.commands import BeginTurn, Command
from bolas.encounter.model.events import Event
from bolas.encounter.model.secrecy import has_hidden
from bolas.encounter.model.state import State
from bolas.encounter.odds.shortcuts import Shortcuts, exact_means
from bolas.encounter.odds.unknowns import OutOfReach
from bolas.encounter.play.answers import Answers
from bolas.encounter.play.referee import Referee, once_begun, perform
from bolas.encounter.text.errors import InvalidInput, Refused
from bolas.encounter.text.names import unknown
from bolas.hosts.scenarios.expectations import Failure, check_expectations
from bolas.hosts.testing.random_play import LoadedDice
from bolas.replay.story.narration import narrate

Claim = str | Callable[[Callable[[str], Mapping[str, Any]]], object]
"""A combatant's id, to go with some fields; or a function that is given `status`, and returns whether it holds."""
_Test = Callable[[Any], bool]
_HOLDS = ("", "holds")
_TOLERANCE = 1e-7  # A chain of criticals has no end, and is cut where the rest comes to about 1e-9.
_FIRST_PLAYS, _MOST_PLAYS = 100, 5000


def report(failures: Sequence[Failure], encounter: Encounter) -> None:
    """Fail the test, with the story so far, if there are failures."""
    __tracebackhide__ = True
    if failures:
        raise AssertionError("\n".join([*map(str, failures), "", narrate(encounter)]))


class Outcomes:
    """How a fight may stand after one command, with every choice in it declined."""

    def __init__(self, encounter: Encounter, command: Command) -> None:
        self._fight, self._command = encounter, command
        self._play(0)
        state, who = encounter.state, getattr(command, "actor", None)
        if who and state.actor is None and encounter.ruleset.all_rules[command.do].needs_turn(state):
            begun = state if isinstance(command, BeginTurn) else once_begun(encounter.ruleset, state, who)
            if begun is None:
                raise Refused("turn_not_begun", who=who)
            state = begun
        self._before = state

    def chance(self, claim: Claim, /, **fields: Any) -> float:
        """Return the chance that a claim holds."""
        return self._chance(self._test(claim, fields))

    def has_chance(self, expected: SupportsFloat, claim: Claim, /, **fields: Any) -> Self:
        """Check the chance that a claim holds, to within a ten-millionth."""
        __tracebackhide__ = True
        test = self._test(claim, fields)
        found = self._chance(test)
        if not abs(found - float(expected)) <= _TOLERANCE:
            failure = Failure("chance_differs", expected=_shown(float(expected)), found=_shown(found))
            self._fail(failure, test, holds=found > float(expected))
        return self

    def always(self, claim: Claim, /, **fields: Any) -> Self:
        """Check that a claim holds however the dice fall."""
        __tracebackhide__ = True
        test = self._test(claim, fields)
        chance = self._chance(lambda after: not test(after))
        # Loaded dice reach further down a chain of criticals than the odds go.
        if chance or self._dice_where(test, holds=False, plays=_FIRST_PLAYS):
            code = "not_always" if chance > _TOLERANCE else "not_always_rarely"
            self._fail(Failure(code, chance=_shown(chance)), test, holds=False)
        return self

    def _test(self, claim: Claim, fields: Mapping[str, Any]) -> _Test:
        if callable(claim) == bool(fields):
            raise TypeError("give an id with some fields, or a function alone")

        def test(after: Any) -> bool:
            return bool(claim(after.status)) if callable(claim) else not check_expectations(after, {claim: fields})

        # A slip in the claim comes out here, and not as odds that cannot be found.
        test(self._play(0)[0])
        return test

    def _chance(self, test: _Test) -> float:
        fight = self._fight
        try:
            means = exact_means(
                fight.ruleset, self._before, cast(Any, self._command), kind=partial(_Judge, fight, test)
            )
        except OutOfReach:
            raise InvalidInput("too_many_ways") from None
        return min(1.0, means.get(_HOLDS, 0.0))

    def _play(self, number: int) -> tuple[Any, LoadedDice]:
        fight, dice = self._fight, LoadedDice(Random(number), declines=True)
        referee = Referee(fight.ruleset, fight.state, fight.seq, Answers(script=dice))
        referee.play(self._command)
        if referee.refusal is not None:
            raise referee.refusal
        return _standing(fight, reduce(fight.ruleset.apply, referee.events, fight.state)), dice

    def _dice_where(self, test: _Test, *, holds: bool, plays: int) -> list[Any]:
        """Return the dice of the shortest of the first few plays in which a claim holds, or fails, if there is one."""
        found = (dice.dice for after, dice in map(self._play, range(plays)) if test(after) == holds)
        return sorted(islice(found, 3), key=lambda dice: len(str(dice)))[:1]

    def _fail(self, failure: Failure, test: _Test, *, holds: bool) -> None:
        __tracebackhide__ = True
        failures, shown = [failure], self._fight.fork(seed=0)
        for dice in self._dice_where(test, holds=holds, plays=_MOST_PLAYS):
            shown.do(self._command, dice=dice)
            failures.append(Failure("with_dice", holds=holds, dice=json.dumps(dice, ensure_ascii=False)))
        report(failures, shown)


class _Judge(Shortcuts[Any]):
    """Follows a command down every branch as whole play would go, and scores each end at which a claim holds."""

    is_trial = False
    """A claim may be about what the odds leave out, such as experience."""

    def __init__(self, fight: Encounter, test: _Test, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._fight, self._test = fight, test
        self.has_secrets = has_hidden(self._start)

    def emit(self, event: Event) -> None:
        if self.has_secrets:
            self._reveal_if_met(event)
        self.state = self._game.apply(self.state, event)

    def _play(self) -> None:
        self.state, self._marks = self._start, {}
        perform(self, self._rule, self._command)
        self._scored.append((_HOLDS, int(self._test(_standing(self._fight, self.state)))))


def _standing(fight: Encounter, state: State[Any]) -> Any:
    """Return as much of an encounter as a claim needs, in another state."""

    def status(who: str) -> Mapping[str, Any]:
        if who not in state.combatants:
            raise unknown("combatant", who, state.combatants)
        return _Settled(fight.ruleset.full_status(state, who))

    return SimpleNamespace(ruleset=fight.ruleset, state=state, status=status)


class _Settled(Mapping[str, Any]):
    """A status whose numbers become plain ones as they are read, so that only those part one branch from another."""

    def __init__(self, status: Mapping[str, Any]) -> None:
        self._status = status

    def __getitem__(self, field: str) -> Any:
        return _plain(self._status[field])

    def __iter__(self) -> Iterator[str]:
        return iter(self._status)

    def __len__(self) -> int:
        return len(self._status)


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_plain, value))
    return int(value) if isinstance(value, int) and type(value) is not bool else value


def _shown(chance: float) -> str:
    fraction = Fraction(chance).limit_denominator(6**4)
    return f"{chance:.7g} ({fraction})" if 0 < fraction < 1 and abs(fraction - chance) < 1e-9 else f"{chance:.7g}"
