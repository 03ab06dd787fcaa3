"""Simulates a fight for the set-up screen. It runs in a process of its own, so that no table waits for it.

Run as a program, this module reads a request on standard input and prints the result.
"""

import json
import os
import subprocess
import sys
import threading
import time

from bolas.encounter.model.values import Json
from bolas.encounter.text.catalogue import Catalogue
from bolas.encounter.text.errors import Refused
from bolas.hosts.campaign.params import SimulateParams
from bolas.hosts.protocol.call import Call
from bolas.hosts.protocol.changes import read_stepless

_SEED = "forecast"
_POLICY = "skilled"
_FIGHTING_SECONDS = 15
_PATIENCE_SECONDS = 90
_NICENESS = 10
_running = threading.Lock()


def simulate(call: Call, params: SimulateParams) -> Json:
    read_stepless(params.scenario)
    if not _running.acquire(blocking=False):
        raise Refused("simulation_busy")
    request = json.dumps([params.scenario, params.runs, call.language]).encode()
    try:
        program = [sys.executable, "-m", __name__]
        done = subprocess.run(program, input=request, stdout=subprocess.PIPE, timeout=_PATIENCE_SECONDS, check=True)
    except subprocess.TimeoutExpired:
        raise Refused("simulation_too_slow") from None
    finally:
        _running.release()
    # The last line, since a third party's ruleset may print.
    return dict(json.loads(done.stdout.splitlines()[-1]))


def _play_out(document: Json, runs: int, language: str) -> Json:
    """Play so many fights, or as many as there is time for."""
    from bolas.hosts.simulation import report
    from bolas.hosts.simulation.fights import Fights

    scenario, catalogue = read_stepless(document), Catalogue(language)
    fights, deadline = Fights(scenario, _SEED, _POLICY, max_rounds=100), time.monotonic() + _FIGHTING_SECONDS
    tally = fights.tally(range(1))
    while tally.runs < runs and time.monotonic() < deadline:
        tally.merge(fights.tally(range(tally.runs, tally.runs + 1)))
    figures = tally.to_json()
    heading = catalogue.text("simulate.heading", title=scenario.title, runs=f"{tally.runs:,}", seed=_SEED)
    return {
        "report": figures,
        "text": report.danger_sentence(figures, catalogue),
        "html": report.report_page(heading, [("", figures)], _POLICY, {}, language),
        "replays": report.replay_pages(scenario, figures, _SEED, language, policy=_POLICY),
    }


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    print("\n" + json.dumps(_play_out(*json.load(sys.stdin))))
