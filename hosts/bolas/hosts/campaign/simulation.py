"""Simulates fights for the set-up screen, in the background. A simulation is known by the fight that it is of."""

import json
import threading
import time
from collections.abc import Callable
from concurrent.futures import wait
from hashlib import sha256
from math import inf
from typing import TYPE_CHECKING

from bolas.encounter.model.values import Json
from bolas.encounter.text.catalogue import Catalogue
from bolas.encounter.text.errors import BolasError, Refused
from bolas.hosts.campaign.jobs import Job, Tell, Worker
from bolas.hosts.campaign.params import CheckParams, SimulateParams, StartSimulationParams
from bolas.hosts.protocol.call import Call
from bolas.hosts.protocol.changes import read_stepless
from bolas.hosts.protocol.dispatcher import Method

if TYPE_CHECKING:
    from bolas.hosts.simulation.tally import Tally

_SEED = "forecast"
_POLICY = "skilled"
_MOST_KEPT = 16
_TELLING_SECONDS = 0.25
_FIGHTING_SECONDS = 15
_PATIENCE_SECONDS = 90


class _Simulation:
    """The `tally` so far is replaced whole, so any thread may read it."""

    job: Job
    runs: int
    tally: "Tally | None" = None

    def take(self, tally: "Tally") -> None:
        self.tally = tally


class Simulations:
    """The latest simulations. One runs at a time, and a second worker serves whoever waits for a reply."""

    def __init__(self) -> None:
        self._fighting, self._replying = Worker(1, "simulation_busy"), Worker(1, "simulation_busy")
        self._kept: dict[str, _Simulation] = {}
        self._starting = threading.Lock()

    def methods(self) -> dict[str, Method]:
        return {
            "simulate": Method(SimulateParams, self._simulate, gm_only=True),
            "start_simulation": Method(StartSimulationParams, self._start, gm_only=True),
            "simulation": Method(CheckParams, self._progress, gm_only=True),
            "stop_simulation": Method(CheckParams, self._stop, gm_only=True),
            "simulation_pages": Method(CheckParams, self._pages, gm_only=True),
        }

    def close(self) -> None:
        self._fighting.close()
        self._replying.close()

    def _start(self, call: Call, params: StartSimulationParams) -> Json:
        read_stepless(params.scenario)
        with self._starting:
            key = _key(params.scenario)
            found = self._kept.get(key) or _Simulation()
            if key not in self._kept or found.job.ended or found.runs != params.runs:
                self._fighting.stop()
                found.job = self._fighting.submit(found.take, _fight, params.scenario, found.tally, params.runs)
                found.runs = params.runs
            others = [each for each in self._kept.items() if each[0] != key]
            self._kept = dict([*others, (key, found)][-_MOST_KEPT:])
        return self._progress(call, params)

    def _progress(self, call: Call, params: CheckParams) -> Json:
        found = self._kept.get(_key(params.scenario))
        if found is None:
            return {"state": None, "done": 0, "total": 0, "report": None, "text": None}
        # In this order, so that a simulation that is done has all of its fights.
        state, tally = found.job.state, found.tally
        told = _in_words(tally, call.language) if tally else {"report": None, "text": None}
        return {"state": state, "done": tally.runs if tally else 0, "total": found.runs, **told}

    def _stop(self, call: Call, params: CheckParams) -> Json:
        if found := self._kept.get(_key(params.scenario)):
            self._fighting.stop(found.job)
            wait([found.job.future])
        return self._progress(call, params)

    def _pages(self, call: Call, params: CheckParams) -> Json:
        found = self._kept.get(_key(params.scenario))
        if found is None or found.tally is None:
            raise Refused("not_simulated")
        return self._waited_for(_draw, params.scenario, found.tally, call.language)

    def _simulate(self, call: Call, params: SimulateParams) -> Json:
        read_stepless(params.scenario)
        return self._waited_for(_fight_and_draw, params.scenario, params.runs, call.language)

    def _waited_for(self, work: Callable[..., None], *arguments: object) -> Json:
        result: Json = {}
        job = self._replying.submit(result.update, work, *arguments)
        if not wait([job.future], _PATIENCE_SECONDS).done:
            self._replying.stop(job)
            raise Refused("simulation_too_slow")
        if job.state != "done":
            raise BolasError("internal_error")
        return result


def _key(document: Json) -> str:
    """A fight's title changes nothing in it."""
    return sha256(json.dumps(document | {"title": ""}, sort_keys=True).encode()).hexdigest()


def _in_words(tally: "Tally", language: str) -> Json:
    from bolas.hosts.simulation.report import danger_sentence

    figures = tally.to_json()
    return {"report": figures, "text": danger_sentence(figures, Catalogue(language))}


def _fight(tell: Tell, document: Json, so_far: "Tally | None", runs: int, seconds: float = inf) -> None:
    """Play on until there have been so many fights, or the time is up, and tell the tally as it grows."""
    from bolas.hosts.simulation.fights import Fights

    fights, began = Fights(read_stepless(document), _SEED, _POLICY, max_rounds=100), time.monotonic()
    tally, told_at = so_far or fights.tally(range(1)), -inf
    while tally.runs < runs and (now := time.monotonic()) < began + seconds:
        if now > told_at + _TELLING_SECONDS:
            tell(tally)
            told_at = now
        tally.merge(fights.tally(range(tally.runs, tally.runs + 1)))
    tell(tally)


def _draw(tell: Tell, document: Json, tally: "Tally", language: str) -> None:
    from bolas.hosts.simulation import report

    scenario, told = read_stepless(document), _in_words(tally, language)
    heading = Catalogue(language).text("simulate.heading", title=scenario.title, runs=f"{tally.runs:,}", seed=_SEED)
    page = report.report_page(heading, [("", told["report"])], _POLICY, {}, language)
    replays = report.replay_pages(scenario, told["report"], _SEED, language, policy=_POLICY)
    tell(told | {"html": page, "replays": replays})


def _fight_and_draw(tell: Tell, document: Json, runs: int, language: str) -> None:
    tallies: list[Tally] = []
    _fight(tallies.append, document, None, runs, _FIGHTING_SECONDS)
    _draw(tell, document, tallies[-1], language)
