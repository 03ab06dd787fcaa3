import contextlib
import io
import json
import os

import attrs
import pytest
from hypothesis import HealthCheck, Phase, settings

from bolas.hosts.cli import main
from tests.postgres import Postgres, programs

# The quick profile finds the same examples on every run and does not shrink them; the other two explore. They say so
# outright, since Hypothesis's own default stops exploring wherever the variable CI is set.
settings.register_profile(
    "thorough",
    max_examples=500,
    derandomize=False,
    print_blob=True,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("explore", settings.get_profile("thorough"), max_examples=60)
settings.register_profile(
    "quick",
    settings.get_profile("thorough"),
    max_examples=25,
    derandomize=True,
    phases=[Phase.explicit, Phase.generate],
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

# Tests read English, whatever the machine's locale.
os.environ["LC_ALL"] = "C.UTF-8"


def pytest_collection_modifyitems(items):
    for item in items:
        if {"tab", "firefox"} & set(getattr(item, "fixturenames", ())):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True, scope="session")
def compiled_once(tmp_path_factory):
    """Where Python may not cache bytecode, each process that a test starts would compile all of Bolas again."""
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        os.environ["PYTHONPYCACHEPREFIX"] = str(tmp_path_factory.mktemp("bytecode"))


@attrs.frozen
class Ran:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        """Standard output, read as one JSON value a line."""
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def bolas():
    """Run the command line in this process: `bolas("run", path, "--json")`."""

    def run(*arguments):
        out, err = io.StringIO(), io.StringIO()
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            status = main([str(each) for each in arguments])
        return Ran(status, out.getvalue(), err.getvalue())

    return run


@pytest.fixture(scope="session")
def postgres():
    """A PostgreSQL server. Where there is none to start, the test is skipped, except in CI."""
    if not programs():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is not installed.")
    with Postgres() as server:
        yield server
