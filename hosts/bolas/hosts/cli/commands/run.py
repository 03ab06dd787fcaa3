"""`bolas run`: play a scenario."""

from pathlib import Path
from typing import Annotated

import typer

from bolas.encounter.errors import InvalidInput
from bolas.hosts.cli.terminal import FAILED, AsJson, Force, Language, terminal
from bolas.hosts.runner import ScenarioRun, StepResult
from bolas.hosts.scenario_file import load_scenario
from bolas.replay import FileStore, Narrator, View


def register(app: typer.Typer) -> None:
    app.command()(run)


def run(
    scenario: Annotated[Path, typer.Argument(help="A scenario in TOML or JSON.")],
    log: Annotated[Path | None, typer.Option("--log", metavar="LOG", help="Write the fight's log here.")] = None,
    force: Force = False,
    as_json: AsJson = False,
    lang: Language = None,
) -> None:
    """Play a scenario's steps, narrate them and check each `expect`."""
    loaded = load_scenario(scenario)
    if log is not None and log.exists() and (not force or log.samefile(scenario)):
        raise InvalidInput("output_exists" if not force else "output_is_input").in_file(log)
    for warning in loaded.warnings:
        terminal.complain(warning)
    playing = ScenarioRun(loaded)
    encounter = playing.encounter
    narrator = Narrator(View.of(encounter), terminal.language)
    if loaded.title and not as_json:
        terminal.say(loaded.title, bold=True)
    result = None
    for result in playing:
        if as_json:
            _print_json(narrator.view, playing, result)
        else:
            _print_story(narrator, playing, result)
        for failure in result.failures:
            terminal.complain(failure, narrator.catalogue)
    if not as_json:
        terminal.narrate(narrator, encounter.events() if result is None else ())
        terminal.statuses(narrator, narrator.view.statuses(encounter.state))
    if log is not None:
        encounter.save(FileStore(log, overwrite=force))
    if result is not None and result.failures:
        raise typer.Exit(FAILED)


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
