"""A pytest plugin that collects scenario files as tests. It has no entry point, so it costs others nothing.

Opt in with `-p bolas.hosts.testing.plugin`, and name the files in the `bolas_scenarios` setting.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from bolas.encounter.text.errors import BolasError
from bolas.hosts.scenarios.runner import ScenarioRun
from bolas.hosts.scenarios.scenario_file import load_scenario
from bolas.hosts.testing.scene import report


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("bolas_scenarios", "Glob patterns of Bolas scenario files.", "args", default=["*.scenario.toml"])


def pytest_collect_file(parent: pytest.Collector, file_path: Path) -> pytest.Collector | None:
    if any(file_path.match(pattern) for pattern in parent.config.getini("bolas_scenarios")):
        return ScenarioFile.from_parent(parent, path=file_path)
    return None


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield ScenarioItem.from_parent(self, name="scenario")


class ScenarioItem(pytest.Item):
    def runtest(self) -> None:
        playing = ScenarioRun(load_scenario(self.path))
        for result in playing:
            report(result.failures, playing.encounter)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, AssertionError | BolasError):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.path.name
