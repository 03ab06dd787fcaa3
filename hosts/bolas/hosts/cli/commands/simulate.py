"""`bolas simulate`: fight a scenario out many times."""

from pathlib import Path
from typing import Annotated

import typer

from bolas.hosts.cli.terminal import AsJson, Force, Language


def register(app: typer.Typer) -> None:
    app.command()(simulate)


def simulate(
    scenario: Annotated[Path, typer.Argument(help="A scenario in TOML or JSON. Its steps are ignored.")],
    runs: Annotated[int, typer.Option(metavar="N", help="How many fights.")] = 1000,
    seed: Annotated[str | None, typer.Option(help="Default: the scenario's, or else a new one.")] = None,
    option: Annotated[list[str] | None, typer.Option(metavar="KEY=VALUE", help="Change a table option.")] = None,
    compare: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="Also play with this option changed, side by side.")
    ] = None,
    policy: Annotated[
        list[str] | None,
        typer.Option(metavar="[SIDE=]NAME", help="skilled (the default), plain or MODULE:CLASS. Repeatable, by side."),
    ] = None,
    max_rounds: Annotated[int, typer.Option(help="A fight that lasts longer is undecided.")] = 100,
    jobs: Annotated[int | None, typer.Option(help="How many processes. Default: one for each core.")] = None,
    page: Annotated[
        Path | None, typer.Option("--html", metavar="PAGE", help="Draw the report, with two replays beside it.")
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
    lang: Language = None,
) -> None:
    """Fight a scenario out many times, and report how dangerous it is."""
    from bolas.hosts.cli.simulating import Simulation

    simulation = Simulation(scenario, seed, option or [], compare or [], policy or [], max_rounds)
    if page is not None:
        simulation.check_paths(page, force=force)
    simulation.run(runs, jobs)
    if page is not None:
        simulation.write_pages(page)
    simulation.print(as_json=as_json)
