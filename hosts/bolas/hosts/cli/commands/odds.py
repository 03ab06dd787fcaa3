"""`bolas odds`: what each of one combatant's attacks, spells and contests may do."""

from pathlib import Path
from typing import Annotated

import typer

from bolas.encounter.model.sheet import GM
from bolas.hosts.cli.terminal import AsJson, At, Language, Viewer


def register(app: typer.Typer) -> None:
    app.command()(odds)


def odds(
    source: Annotated[Path, typer.Argument(metavar="SCENARIO|LOG")],
    actor: Annotated[str, typer.Option("--actor", metavar="ID")],
    only: Annotated[list[str] | None, typer.Option("--only", metavar="WORD")] = None,
    at: At = None,
    no_steps: Annotated[bool, typer.Option("--no-steps")] = False,
    viewer: Viewer = GM,
    as_json: AsJson = False,
    lang: Language = None,
) -> None:
    from bolas.hosts.cli.odds_report import print_odds, scratch_fight

    encounter = scratch_fight(source, at, viewer, with_steps=not no_steps)
    print_odds(encounter, actor, viewer, only or (), as_json=as_json)
