"""`bolas simulate`: fight a scenario out many times."""

from pathlib import Path
from typing import Annotated

import typer

from bolas.hosts.cli.terminal import AsJson, Force, Language


def register(app: typer.Typer) -> None:
    app.command()(simulate)


def simulate(
    scenario: Annotated[Path, typer.Argument()],
    runs: Annotated[int, typer.Option(metavar="N")] = 1000,
    seed: Annotated[str | None, typer.Option()] = None,
    option: Annotated[list[str] | None, typer.Option(metavar="KEY=VALUE")] = None,
    compare: Annotated[list[str] | None, typer.Option(metavar="KEY=VALUE")] = None,
    policy: Annotated[
        list[str] | None,
        typer.Option(metavar="[SIDE=]NAME"),
    ] = None,
    max_rounds: Annotated[int, typer.Option()] = 100,
    jobs: Annotated[int | None, typer.Option()] = None,
    page: Annotated[Path | None, typer.Option("--html", metavar="PAGE")] = None,
    force: Force = False,
    as_json: AsJson = False,
    lang: Language = None,
) -> None:
    from bolas.hosts.cli.simulation_report import Simulation

    simulation = Simulation(scenario, seed, option or [], compare or [], policy or [], max_rounds)
    if page is not None:
        simulation.check_paths(page, force=force)
    simulation.run(runs, jobs)
    if page is not None:
        simulation.write_pages(page, force=force)
    simulation.print(as_json=as_json)
