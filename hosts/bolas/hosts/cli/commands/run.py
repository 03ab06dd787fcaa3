"""`bolas run`: play a scenario."""

from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from bolas.encounter.model.values import changed
from bolas.encounter.text.errors import InputWarning
from bolas.hosts.cli.databases import database_at
from bolas.hosts.cli.logs import new_log
from bolas.hosts.cli.outputs import check_output
from bolas.hosts.cli.terminal import FAILED, AsJson, Force, Language, terminal
from bolas.hosts.scenarios.runner import ScenarioRun, StepResult
from bolas.hosts.scenarios.scenario_file import load_scenario
from bolas.replay import Narrator, View


def register(app: typer.Typer) -> None:
    app.command()(run)


def run(
    scenario: Annotated[Path, typer.Argument()],
    log: Annotated[Path | None, typer.Option("--log", metavar="LOG")] = None,
    force: Force = False,
    as_json: AsJson = False,
    lang: Language = None,
) -> None:
    if log is not None and not database_at(log):
        check_output(log, force=force, source=scenario)
    loaded = load_scenario(scenario)
    store = None if log is None else new_log(log, overwrite=force)
    for warning in loaded.warnings:
        terminal.complain(warning)
    playing = ScenarioRun(loaded)
    results = iter(playing)
    try:
        passed = _tell(playing, results, as_json=as_json)
    except BrokenPipeError:
        # Nobody is reading any more, as with `| head`, but the log was asked for whole.
        if store is not None:
            deque(results, maxlen=0)
            playing.encounter.save(store)
        raise
    if store is not None:
        playing.encounter.save(store)
    if not passed:
        raise typer.Exit(FAILED)


def _tell(playing: ScenarioRun, results: Iterator[StepResult], *, as_json: bool) -> bool:
    """Print each step as it is played, and return whether all passed their checks."""
    encounter = playing.encounter
    narrator = Narrator(View.of(encounter), terminal.language)
    if playing.scenario.title and not as_json:
        terminal.say(playing.scenario.title, bold=True)
    if not as_json:
        terminal.narrate(narrator, playing.opening)
    result, untold = None, playing.opening
    for result in results:
        if not as_json:
            _print_story(narrator, playing, result)
        elif result.events:
            # The opening goes with the first step that does anything, so that a refusal shows no events.
            _print_json(narrator.view, playing, changed(result, events=untold + result.events))
            untold = ()
        else:
            _print_json(narrator.view, playing, result)
        for failure in result.failures:
            terminal.complain(failure, narrator.catalogue)
    if not as_json:
        terminal.statuses(narrator, narrator.view.statuses(encounter.state))
    if (prompt := encounter.prompt) is not None and not any(step.prompt for step in playing.scenario.steps):
        code = "run_waits_for_choice" if prompt.dice is None else "run_waits_for_dice"
        waiting = InputWarning(code, question=narrator.question(prompt), purpose=prompt.purpose)
        terminal.complain(waiting.in_file(playing.scenario.file))
    return result is None or not result.failures


def _print_json(view: View, playing: ScenarioRun, result: StepResult) -> None:
    terminal.json(
        {
            "step": result.number,
            "refused": None if result.refusal is None else result.refusal.code,
            "events": [view.event(event) for event in result.events],
            "combatants": view.statuses(playing.encounter.state),
        }
    )


def _print_story(narrator: Narrator, playing: ScenarioRun, result: StepResult) -> None:
    terminal.narrate(narrator, result.events)
    if result.refusal is not None:
        command = narrator.command(playing.scenario.steps[result.number - 1].command)
        reason = result.refusal.text(narrator.catalogue)
        terminal.say(" " * 9 + narrator.catalogue.text("run.refused", command=command, reason=reason))
