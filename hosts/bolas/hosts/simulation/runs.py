"""Plays the fights, each from a seed of its own, so that the result does not depend on how many cores share them."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

from bolas.encounter.codec.written import Reader
from bolas.encounter.encounter import Encounter
from bolas.encounter.model.commands import EndTurn
from bolas.encounter.model.marks import Positive
from bolas.encounter.model.values import changed
from bolas.encounter.record.opening import read_seed
from bolas.hosts.scenarios.scenario import Scenario
from bolas.hosts.simulation.policy import Policy
from bolas.hosts.simulation.tally import Tally

_BATCH = 25
# Minor Actions are unlimited, so a policy could drop and pick up for ever.
_COMMANDS_IN_A_TURN = 100


def simulate(
    scenario: Scenario,
    runs: int,
    seed: int | str,
    *,
    policy: Policy | None = None,
    max_rounds: int = 100,
    jobs: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Tally:
    """Fight a scenario from its start, ignoring its steps. A fight that outlasts `max_rounds` is undecided.

    `jobs` processes share the work, by default one for each core. `progress` is told each batch's size.
    """
    for place, count in (("runs", runs), ("max_rounds", max_rounds), ("jobs", 1 if jobs is None else jobs)):
        Reader().read(Positive, count, place)
    scenario = changed(scenario, steps=(), warnings=())
    play = partial(_play_batch, scenario, read_seed(seed), policy or Policy(), max_rounds)
    total = _empty_tally(scenario)
    for batch in _spread(play, [range(at, min(at + _BATCH, runs)) for at in range(0, runs, _BATCH)], jobs):
        total.merge(batch)
        if progress is not None:
            progress(batch.runs)
    return total


def _spread(play: Callable[[range], Tally], batches: list[range], jobs: int | None) -> Iterator[Tally]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = min(jobs or cores, cores, len(batches))
    if workers == 1:
        yield from map(play, batches)
    else:
        with ProcessPoolExecutor(workers) as pool:
            yield from pool.map(play, batches)


def _empty_tally(scenario: Scenario) -> Tally:
    return Tally(tuple(dict.fromkeys(sheet.side for sheet in scenario.sheets)))


def _play_batch(scenario: Scenario, seed: str | None, policy: Policy, max_rounds: int, numbers: range) -> Tally:
    tally = _empty_tally(scenario)
    for number in numbers:
        encounter = scenario.start(seed=f"{seed}/{number}")
        _play_out(encounter, policy, Random(encounter.head.seed), max_rounds)
        tally.count_fight(encounter, min(encounter.state.round, max_rounds))
    return tally


def _play_out(encounter: Encounter, policy: Policy, random: Random, max_rounds: int) -> None:
    commands = 0
    while not encounter.state.over and encounter.state.round <= max_rounds:
        if encounter.prompt is not None:
            encounter.answer(encounter.prompt, policy.answer(encounter, encounter.prompt, random))
            continue
        commands = 0 if encounter.state.actor is None else commands + 1
        actor = next(iter(encounter.next_actors()), None)
        if actor is None:
            # Everyone left is asleep for good, so the fight is undecided.
            return
        encounter.do(policy.command(encounter, actor, random) if commands < _COMMANDS_IN_A_TURN else EndTurn(actor))
