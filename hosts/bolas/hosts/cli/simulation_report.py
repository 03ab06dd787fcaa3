"""The work of `bolas simulate`."""

import importlib
import sys
from pathlib import Path
from urllib.parse import quote

from rich.console import Console
from rich.progress import Progress

from bolas.encounter.model.values import Json, changed
from bolas.encounter.play.dice import new_seed
from bolas.encounter.text.errors import InvalidInput
from bolas.hosts.cli.outputs import check_page, save_pages
from bolas.hosts.cli.terminal import terminal
from bolas.hosts.scenarios.option_files import with_settings
from bolas.hosts.scenarios.scenario import Scenario
from bolas.hosts.scenarios.scenario_file import load_scenario
from bolas.hosts.simulation import Policy, report, simulate
from bolas.hosts.simulation.policy import OWN_POLICIES

_USUAL_POLICY = "skilled"


class Simulation:
    """A scenario with some `options` changed, and again with those to `compare` changed too."""

    def __init__(
        self, path: Path, seed: str | None, options: list[str], compare: list[str], policies: list[str], max_rounds: int
    ) -> None:
        self._path, self._max_rounds = path, max_rounds
        loaded = load_scenario(path)
        for warning in loaded.warnings:
            terminal.complain(warning)
        self._variants = [_with_options(loaded, options, "--option")]
        self._variants += [_with_options(self._variants[0], compare, "--compare")] if compare else []
        self._labels = [" ".join(options) or terminal.catalogue.text("simulate.as_written"), " ".join(compare)]
        self._seed = seed or loaded.seed or new_seed()
        self._policy_name = " ".join(policies) or _USUAL_POLICY
        self._policies = _policies_by_side(policies, [each.side for each in loaded.sheets])
        self._reports: list[Json] = []

    def run(self, runs: int, jobs: int | None) -> None:
        with progress_bar() as bar:
            task = bar.add_task(terminal.catalogue.text("simulate.working"), total=runs * len(self._variants))
            for variant in self._variants:
                tally = simulate(
                    variant,
                    runs,
                    self._seed,
                    policy=self._policies,
                    max_rounds=self._max_rounds,
                    jobs=jobs,
                    progress=lambda done: bar.update(task, advance=done, refresh=True),
                )
                self._reports.append({"options": variant.ruleset.codec.write(variant.options), **tally.to_json()})

    def print(self, *, as_json: bool) -> None:
        first, *compared = self._reports
        if as_json:
            about = {"seed": self._seed, "policy": self._policy_name}
            terminal.json({**about, **first, **({"compared": compared[0]} if compared else {})})
            return
        terminal.say(self._heading(), bold=True)
        columns = [dict(report.rows(each, terminal.catalogue)) for each in self._reports]
        rows = [[label, *(column[label] for column in columns)] for label in columns[0]]
        terminal.table(["", *self._labels[: len(columns)]], [row for row in rows if set(row[1:]) != {report.UNTRIED}])
        terminal.say()
        for label, each in zip(self._labels, self._reports, strict=False):
            terminal.say(f"{label}: " * bool(compared) + report.danger_sentence(each, terminal.catalogue), bold=True)

    def check_paths(self, path: Path, *, force: bool) -> None:
        for each in (path, *_replay_paths(path).values()):
            check_page(each, force=force, source=self._path)

    def write_pages(self, path: Path, *, force: bool) -> None:
        paths, language = _replay_paths(path), terminal.language
        replays = report.replay_pages(
            self._variants[0],
            self._reports[0],
            self._seed,
            language,
            policy=self._policies,
            max_rounds=self._max_rounds,
        )
        links = {name: quote(each.name) for name, each in paths.items()}
        labelled = list(zip(self._labels, self._reports, strict=False))
        pages = {paths[name]: html for name, html in replays.items()}
        pages[path] = report.report_page(self._heading(), labelled, self._policy_name, links, language)
        save_pages(pages, force=force, source=self._path)
        terminal.note(terminal.catalogue.text("simulate.written", page=path, **paths))

    def _heading(self) -> str:
        runs, title = f"{self._reports[0]['runs']:,}", self._variants[0].title
        return terminal.catalogue.text("simulate.heading", title=title, runs=runs, seed=self._seed)


def progress_bar() -> Progress:
    """Return a bar to be refreshed by hand, since a thread must not be running when the workers fork."""
    return Progress(console=Console(stderr=True), transient=True, auto_refresh=False, disable=not sys.stderr.isatty())


def _replay_paths(path: Path) -> dict[str, Path]:
    return {name: path.parent / f"{path.stem}-{name}{path.suffix or '.html'}" for name in report.REPLAYED}


def _with_options(scenario: Scenario, settings: list[str], flag: str) -> Scenario:
    try:
        return changed(scenario, options=with_settings(scenario.ruleset, scenario.options, settings))
    except InvalidInput as error:
        raise error.at(flag) from None


def _policies_by_side(given: list[str], sides: list[str]) -> dict[str, Policy]:
    """Read `NAME`, which is for every side that is not named, and `SIDE=NAME`."""
    named = {side: _load_policy(name) for side, _, name in (each.rpartition("=") for each in given)}
    return dict.fromkeys(sides, named.pop("") if "" in named else _load_policy(_USUAL_POLICY)) | named


def _load_policy(name: str) -> Policy:
    if name in OWN_POLICIES:
        return OWN_POLICIES[name]()
    module, _, attribute = name.partition(":")
    sys.path.append(str(Path.cwd()))
    try:
        cls = getattr(importlib.import_module(module), attribute)
    except (ImportError, AttributeError, ValueError, TypeError, SyntaxError) as error:
        raise InvalidInput("bad_policy", name=name, cause=str(error)).at("--policy") from None
    if not (isinstance(cls, type) and issubclass(cls, Policy)):
        raise InvalidInput("bad_policy", name=name).at("--policy")
    return cls()
