"""Shares the fights out among processes. The result does not depend on how many there are."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any

from bolas.encounter.codec.written import Reader
from bolas.encounter.encounter import Encounter
from bolas.encounter.model.marks import Count, Positive
from bolas.encounter.model.values import changed
from bolas.encounter.record.opening import read_seed
from bolas.hosts.scenarios.scenario import Scenario
from bolas.hosts.simulation.fights import Fights, Policies
from bolas.hosts.simulation.tally import Tally

_BATCH = 25
_in_this_worker: list[object] = []


def simulate(
    scenario: Scenario,
    runs: int,
    seed: int | str,
    *,
    policy: Policies = None,
    max_rounds: int = 100,
    jobs: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Tally:
    """Fight a scenario from its start, ignoring its steps. A fight that outlasts `max_rounds` is undecided.

    `policy` is `"plain"` (the default), `"skilled"` or a `Policy`: one for everyone, or a table of them by side.
    `jobs` processes share the work, by default one for each core. `progress` is told each batch's size.
    """
    for place, count in (("runs", runs), ("max_rounds", max_rounds), ("jobs", 1 if jobs is None else jobs)):
        Reader().read(Positive, count, place)
    prepare = partial(Fights, changed(scenario, steps=(), warnings=()), read_seed(seed), policy, max_rounds)
    total = Tally(tuple(dict.fromkeys(sheet.side for sheet in scenario.sheets)))
    batches = [range(at, min(at + _BATCH, runs)) for at in range(0, runs, _BATCH)]
    with workers(prepare, min(jobs or len(batches), len(batches))) as spread:
        for batch in spread(Fights.tally, batches):
            total.merge(batch)
            if progress is not None:
                progress(batch.runs)
    return total


def replay_run(
    scenario: Scenario, run: int, seed: int | str, *, policy: Policies = None, max_rounds: int = 100
) -> Encounter:
    """Return one of the fights that `simulate` plays from the same arguments, with its log. The first `run` is 0."""
    fights = Fights(scenario, read_seed(seed), policy, Reader().read(Positive, max_rounds, "max_rounds"))
    return fights.recorded(Reader().read(Count, run, "run"))


@contextmanager
def workers(prepare: Callable[[], object], jobs: int | None) -> Iterator[Callable[..., Iterator[Any]]]:
    """Yield a `map` of a method over items. Each process calls it on one object, and so keeps what that has learned."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    count = min(jobs or cores, cores)
    # Made here first, so that bad input is reported as such and not as a broken worker.
    own = prepare()
    if count == 1:
        yield lambda method, items: map(partial(method, own), items)
    else:
        with ProcessPoolExecutor(count, initializer=_start_worker, initargs=(prepare,)) as pool:
            yield lambda method, items: pool.map(partial(_call_in_worker, method), items)


def _start_worker(prepare: Callable[[], object]) -> None:
    _in_this_worker[:] = [prepare()]


def _call_in_worker(method: Callable[..., object], item: object) -> object:
    return method(_in_this_worker[0], item)
