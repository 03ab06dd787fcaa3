"""A pytest plugin that collects scenario files as tests. It has no entry point, so it costs others nothing.

Opt in with `-p bolas.hosts.testing.plugin`, and name the files in the `bolas_scenarios` setting.
"""

import re
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any
from zlib import crc32

import pytest

from bolas.encounter.encounter import Encounter
from bolas.encounter.text.errors import BolasError
from bolas.hosts.scenarios.runner import ScenarioRun
from bolas.hosts.scenarios.scenario_file import load_scenario
from bolas.hosts.testing.faults import stored
from bolas.hosts.testing.outcomes import report
from bolas.hosts.testing.scene import Scene
from bolas.replay.stores.disk import publish
from bolas.replay.viewer.page import replay_page


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("bolas_scenarios", "Glob patterns of Bolas scenario files.", "args", default=["*.scenario.toml"])
    told = "A folder for the replay page of each fight whose test fails."
    parser.addini("bolas_pages", told)
    parser.addoption("--bolas-pages", metavar="FOLDER", help=told)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
    result, config = (yield), item.config
    given, set_up = config.getoption("bolas_pages"), config.getini("bolas_pages")
    if (given or set_up) and result.failed and call.excinfo and (fight := _fight_in(call.excinfo)):
        folder = config.invocation_params.dir / given if given else config.rootpath / set_up
        # Two ids may differ only in what a file's name cannot hold.
        name = re.sub(r"\W+", "-", item.nodeid)[-60:].strip("-")
        page = folder / f"{name}-{crc32(item.nodeid.encode(errors='replace')):08x}.html"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            publish(page, [replay_page(stored(fight), at=fight.seq).html.encode()], overwrite=True)
            said = page.as_uri()
        except Exception as error:
            # Whatever failed the test may break its page too, and must not end the whole run.
            said = f"It could not be written: {error}"
        result.sections.append(("Bolas replay page", said))
    return result


def _fight_in(failure: pytest.ExceptionInfo[BaseException]) -> Encounter | None:
    """Return the fight that is nearest to where a test failed."""
    for entry in reversed(failure.traceback):
        for value in reversed(list(entry.locals.values())):
            fight = value.encounter if isinstance(value, Scene | ScenarioRun) else value
            if isinstance(fight, Encounter) and fight.seq:
                return fight
    return None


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
