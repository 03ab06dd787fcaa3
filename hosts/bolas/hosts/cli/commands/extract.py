"""`bolas extract`: write a log, or a part of one, as a scenario."""

import json
from pathlib import Path
from typing import Annotated

import typer

from bolas.encounter.text.errors import InputWarning, InvalidInput
from bolas.hosts.cli.logs import LogPath, holds_log, open_encounter, open_log
from bolas.hosts.cli.outputs import check_output
from bolas.hosts.cli.terminal import Force, Language, terminal
from bolas.hosts.scenarios import anonymising, extracting, shrinking, writing
from bolas.replay.stores.disk import publish


def register(app: typer.Typer) -> None:
    app.command()(extract)


def extract(
    log: LogPath,
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    to: Annotated[int | None, typer.Option("--to", metavar="SEQ")] = None,
    shrink: Annotated[bool, typer.Option("--shrink")] = False,
    anonymise: Annotated[bool, typer.Option("--anonymise", "--anonymize")] = False,
    force: Force = False,
    lang: Language = None,
) -> None:
    store = open_log(log)
    check_output(file, force=force, source=Path(store.name))
    if holds_log(file):
        raise InvalidInput("scenario_over_log").in_file(file)
    try:
        scenario = extracting.extract(open_encounter(store), to)
    except InvalidInput as error:
        raise error.in_file(store.name) from None
    if failure := extracting.first_failure(scenario):
        terminal.complain(InputWarning("extract_fails", cause=failure).in_file(file))
    elif shrink:
        scenario = shrinking.shrink(scenario)
    if anonymise:
        scenario = anonymising.anonymise(scenario)
    if file.suffix.lower() == ".json":
        text = json.dumps(writing.scenario_table(scenario), ensure_ascii=False, indent=2) + "\n"
    else:
        text = writing.scenario_toml(scenario)
    # It holds every side's sheets, as the log does.
    publish(file.resolve(), [text.encode()], overwrite=force)
    sizes = {"combatants": len(scenario.sheets), "steps": len(scenario.steps), "version": scenario.logged_version}
    terminal.say(terminal.catalogue.text("extract.written", file=str(file), **sizes))
