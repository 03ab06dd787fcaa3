"""Gets a fight ready for the table, from a scenario or a log, with a log to save it in."""

import os
from itertools import count
from pathlib import Path

import typer

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.values import changed
from bolas.encounter.play.dice import new_seed
from bolas.encounter.record.opening import read_seed
from bolas.hosts.cli.databases import database_at
from bolas.hosts.cli.logs import new_log
from bolas.hosts.cli.outputs import check_not_input
from bolas.hosts.cli.terminal import FAILED, terminal
from bolas.hosts.scenarios.runner import ScenarioRun
from bolas.hosts.scenarios.scenario_file import load_scenario
from bolas.replay import LineStore, MemoryStore


def from_scenario(path: Path, seed: str | None, *, manual: bool, with_steps: bool) -> Encounter:
    """Begin a scenario's fight and play its steps, just as `bolas run` would. What follows has no script.

    Nor has it the scenario's seed, from which anyone who has read the file or seen a few dice could tell the rest.
    """
    scenario = load_scenario(path)
    for warning in scenario.warnings:
        terminal.complain(warning)
    seed = read_seed(seed)
    if not (with_steps and scenario.steps):
        return scenario.start(seed=seed or new_seed(), manual=manual, scripted_dice=False)
    playing = ScenarioRun(scenario)
    for result in playing:
        for failure in result.failures:
            terminal.complain(failure)
        if result.failures:
            raise typer.Exit(FAILED)
    played = MemoryStore()
    playing.encounter.fork(seed=seed).save(played)
    head, entries = played.read()
    return Encounter(changed(head, manual=manual, scripted_until=playing.encounter.seq), entries)


def log_for(source: Path, log: Path | None, *, overwrite: bool) -> LineStore:
    """Return the store that was asked for, or else a file here with a name like the source's that is not taken."""
    if log is None:
        stem = "fight" if database_at(source) else Path(source.name.partition("#")[0]).stem or "fight"
        names = (f"{stem}.jsonl" if number == 1 else f"{stem}-{number}.jsonl" for number in count(1))
        return new_log(Path(next(name for name in names if not os.path.lexists(name))))
    check_not_input(log, source)
    return new_log(log, overwrite=overwrite)
