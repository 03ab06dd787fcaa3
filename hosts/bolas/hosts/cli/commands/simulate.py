"""`bolas simulate`: fight a scenario out many times."""

import importlib
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bolas.encounter.codec.written import split_table
from bolas.encounter.model.values import Json, changed
from bolas.encounter.play.dice import new_seed
from bolas.encounter.text.errors import InvalidInput
from bolas.hosts.cli.terminal import AsJson, Language, terminal
from bolas.hosts.scenarios.scenario import Scenario
from bolas.hosts.scenarios.scenario_file import load_scenario

if TYPE_CHECKING:
    from bolas.hosts.simulation import Policy

_UNTRIED = "-"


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
        str | None, typer.Option(metavar="MODULE:CLASS", help="A subclass of bolas.hosts.simulation.Policy.")
    ] = None,
    max_rounds: Annotated[int, typer.Option(help="A fight that lasts longer is undecided.")] = 100,
    jobs: Annotated[int | None, typer.Option(help="How many processes. Default: one for each core.")] = None,
    as_json: AsJson = False,
    lang: Language = None,
) -> None:
    """Fight a scenario out many times, and report win rates, rounds and deaths."""
    from rich.console import Console
    from rich.progress import Progress

    from bolas.hosts import simulation

    loaded = load_scenario(scenario)
    for warning in loaded.warnings:
        terminal.complain(warning)
    variants = [_with_options(loaded, option or [], "--option")]
    variants += [_with_options(variants[0], compare, "--compare")] if compare else []
    seed = seed or loaded.seed or new_seed()
    player = None if policy is None else _load_policy(policy)
    reports = []
    # Refreshed by hand, since a thread must not be running when the workers fork.
    bar = Progress(console=Console(stderr=True), transient=True, auto_refresh=False, disable=not sys.stderr.isatty())
    with bar:
        task = bar.add_task(terminal.catalogue.text("simulate.working"), total=runs * len(variants))
        for variant in variants:
            tally = simulation.simulate(
                variant,
                runs,
                seed,
                policy=player,
                max_rounds=max_rounds,
                jobs=jobs,
                progress=lambda done: bar.update(task, advance=done, refresh=True),
            )
            reports.append({"options": loaded.ruleset.codec.write(variant.options), **tally.to_json()})
    if as_json:
        terminal.json({"seed": seed, **reports[0], **({"compared": reports[1]} if compare else {})})
        return
    text = terminal.catalogue.text
    terminal.say(text("simulate.heading", title=loaded.title, runs=f"{runs:,}", seed=seed), bold=True)
    columns = [dict(_rows(report)) for report in reports]
    header = ["", " ".join(option or []) or text("simulate.as_written"), *([" ".join(compare)] if compare else [])]
    rows = [[label, *(column[label] for column in columns)] for label in columns[0]]
    terminal.table(header, [row for row in rows if set(row[1:]) != {_UNTRIED}])


def _with_options(scenario: Scenario, settings: list[str], flag: str) -> Scenario:
    ruleset = scenario.ruleset
    options = ruleset.codec.write(scenario.options)
    try:
        for setting in settings:
            key, equals, value = setting.partition("=")
            if not equals:
                raise InvalidInput("not_a_setting", text=setting[:100])
            known, new = split_table({key: {"true": True, "false": False}.get(value.lower(), value)}, tuple(options))
            options |= known | new
        return changed(scenario, options=ruleset.reader().read(ruleset.options, options))
    except InvalidInput as error:
        raise error.at(flag) from None


def _load_policy(name: str) -> "Policy":
    from bolas.hosts.simulation import Policy

    module, _, attribute = name.partition(":")
    sys.path.append(str(Path.cwd()))
    try:
        cls = getattr(importlib.import_module(module), attribute)
    except (ImportError, AttributeError, ValueError, TypeError, SyntaxError) as error:
        raise InvalidInput("bad_policy", name=name, cause=str(error)).at("--policy") from None
    if not (isinstance(cls, type) and issubclass(cls, Policy)):
        raise InvalidInput("bad_policy", name=name).at("--policy")
    return cls()


def _rows(report: Json) -> Iterator[tuple[str, str]]:
    text = terminal.catalogue.text
    sides: dict[str, Json] = report["sides"]
    for side, figures in sides.items():
        rate, low, high = (f"{each:.1%}" for each in (figures["win_rate"], *figures["win_interval"]))
        yield text("simulate.wins", side=side), text("simulate.interval", rate=rate, low=low, high=high)
    yield text("simulate.undecided"), f"{report['undecided'] / report['runs']:.1%}"
    yield text("simulate.rounds"), f"{report['mean_rounds']:.2f}"
    for key, form in (("mean_deaths", ".3f"), ("hit_rate", ".1%"), ("fumble_rate", ".1%")):
        for side, figures in sides.items():
            yield text(f"simulate.{key}", side=side), _UNTRIED if figures[key] is None else format(figures[key], form)
