"""Takes from a scenario the combatants and steps that something about it does not depend on."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import groupby
from typing import Any

from bolas.encounter.model.commands import Join
from bolas.encounter.model.events import ActionBegan, Event, OrderSet, RoundBegan, SideCalled, TurnBegan, TurnEnded
from bolas.encounter.model.secrecy import named_in
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.state import State
from bolas.encounter.model.values import Json, changed
from bolas.encounter.text.errors import BolasError, InvalidInput
from bolas.hosts.scenarios.extracting import with_expectations
from bolas.hosts.scenarios.runner import ScenarioRun
from bolas.hosts.scenarios.scenario import Scenario, Step

_ORDER_OF_PLAY = (ActionBegan, OrderSet, RoundBegan, SideCalled, TurnBegan, TurnEnded)
# Each try plays the fight again, so a long one is only shrunk as far as this many steps allow.
_STEPS_TRIED = 50_000


def shrink(scenario: Scenario, holds: Callable[[Scenario], object] | None = None) -> Scenario:
    """Return a smaller scenario of which `holds` is still true: by default, that its last step gives the same events.

    `holds` is given scenarios without their `expect`s. Those for which it raises a `BolasError` are passed over.
    The steps of the result expect what they now change.
    """
    smallest = changed(scenario, steps=tuple(changed(each, expect=None) for each in scenario.steps))
    holds = holds or _ends_as(smallest)
    if not holds(smallest):
        raise InvalidInput("nothing_to_shrink")
    steps_left, before = _STEPS_TRIED, None
    while smallest is not before:
        before = smallest
        for ways in (_begun_later, _without_rounds, _without_combatants, _without_turns, _without_steps):
            tried, candidates = 0, ways(smallest, 0)
            while steps_left > 0 and (candidate := next(candidates, None)) is not None:
                steps_left -= len(candidate.steps)
                if _holds_of(holds, candidate):
                    smallest, candidates = candidate, ways(candidate, tried)
                else:
                    tried += 1
    return with_expectations(smallest)


def _holds_of(holds: Callable[[Scenario], object], scenario: Scenario) -> bool:
    try:
        return bool(holds(scenario))
    except BolasError:
        return False


def _ends_as(scenario: Scenario) -> Callable[[Scenario], bool]:
    def ending(playing: Scenario) -> list[Event]:
        run = ScenarioRun(playing)
        results = list(run)
        for failure in (each for result in results for each in result.failures):
            raise failure
        events = (results[-1].events if results else ()) or run.opening
        return [each for each in events if not isinstance(each, _ORDER_OF_PLAY)]

    def last(steps: tuple[Step, ...]) -> list[object]:
        return [(each.command, each.logged_at) for each in steps[-1:]]

    wanted = ending(scenario)
    return lambda other: last(other.steps) == last(scenario.steps) and ending(other) == wanted


def _without_runs(scenario: Scenario, tried: int, key: Callable[[Step], object]) -> Iterator[Scenario]:
    """Yield it without each run of steps that share a key, from the last: the later a step, the less rests on it."""
    steps, ends = scenario.steps, [0]
    for _, run in groupby(steps, key):
        ends.append(ends[-1] + len(list(run)))
    for place in reversed(range(len(ends) - 1 - tried)):
        yield changed(scenario, steps=steps[: ends[place]] + steps[ends[place + 1] :])


def _without_rounds(scenario: Scenario, tried: int) -> Iterator[Scenario]:
    return _without_runs(scenario, tried, lambda step: step.logged_at and step.logged_at[0])


def _without_turns(scenario: Scenario, tried: int) -> Iterator[Scenario]:
    return _without_runs(scenario, tried, lambda step: getattr(step.command, "actor", None))


def _without_steps(scenario: Scenario, tried: int) -> Iterator[Scenario]:
    return _without_runs(scenario, tried, id)


def _begun_later(scenario: Scenario, tried: int) -> Iterator[Scenario]:
    """Yield it begun at its last turn, or ever more rounds back: with its sheets, then with them as they stood."""
    states = []
    with suppress(Exception):
        playing = ScenarioRun(scenario)
        states = [playing.encounter.state]
        for _ in playing:
            states.append(playing.encounter.state)
    places = range(1, min(len(states), len(scenario.steps)))
    turns = [place for place in places if states[place].actor is None]
    rounds = [place for place in reversed(places) if place == 1 or states[place].round > states[place - 1].round]
    further_back = (rounds[(1 << power) - 1] for power in range(len(rounds).bit_length()))
    for place in dict.fromkeys((*turns[-1:], *further_back, *rounds[-1:])):
        state = states[place]
        later = changed(scenario, first=state.side or state.sides[0], steps=scenario.steps[place:])
        yield later
        # A game need not be able to carry anyone on.
        with suppress(BolasError):
            yield changed(later, sheets=tuple(_as_they_stand(scenario, state)))


def _as_they_stand(scenario: Scenario, state: State[Any]) -> Iterator[Sheet]:
    for each in state.present():
        if (sheet := scenario.ruleset.carried(state, each.id)) is not None:
            yield changed(sheet, position=each.position, hidden=each.hidden or None)


def _without_combatants(scenario: Scenario, tried: int) -> Iterator[Scenario]:
    """Yield it without each combatant, be they there from the start or not, and all the steps that name them."""
    given = (each.command for each in scenario.steps)
    ids = dict.fromkeys([*(sheet.id for sheet in scenario.sheets), *named_in(tuple(given), ("actor",))])
    for who in list(ids)[tried:]:
        steps = filter(None, (_step_without(each, who) for each in scenario.steps))
        yield changed(scenario, sheets=tuple(each for each in scenario.sheets if each.id != who), steps=tuple(steps))


def _step_without(step: Step, who: str) -> Step | None:
    """Return a step as it is with someone gone, or None if it was theirs or about them."""
    command = step.command
    if isinstance(command, Join) and command.combatant.id == who:
        return None
    if len(targets := getattr(command, "targets", None) or ()) > 1:
        command = changed(command, targets=tuple(each for each in targets if who not in named_in(each, key="target")))
    if who in named_in(command):
        return None
    return changed(step, command=command, dice=_for_others(step.dice, who), choose=_for_others(step.choose, who))


def _for_others(script: Mapping[str, Any] | None, who: str) -> Json | None:
    kept = {
        purpose: {key: value for key, value in each.items() if key != who} if isinstance(each, Mapping) else each
        for purpose, each in (script or {}).items()
    }
    return {purpose: each for purpose, each in kept.items() if each != {}} or None
