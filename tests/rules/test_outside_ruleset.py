"""The example ruleset, found through its entry point by a Bolas that knows nothing of it."""

import json
import os
import subprocess
import sys
import tomllib

import pytest

from bolas.encounter.play import ruleset as rulesets
from tests.cast import EXAMPLES, ROOT

PROJECT = EXAMPLES / "snowball"
# The example as release 1.1.0 had it.
WITHOUT_ABILITIES = ROOT / "tests" / "golden" / "plain-snowball"


def install(folder, project_folder=PROJECT):
    """Write the metadata that installing the example's pyproject.toml would, and return the search path."""
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    info = folder / f"{project['name']}-{project['version']}.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    ((group, entries),) = project["entry-points"].items()
    (info / "entry_points.txt").write_text("\n".join([f"[{group}]", *map(" = ".join, entries.items())]))
    return os.pathsep.join([str(folder), str(project_folder)])


@pytest.mark.parametrize("project", [PROJECT, WITHOUT_ABILITIES])
def test_a_ruleset_from_another_package_runs_replays_and_passes_the_audit(tmp_path, project):
    environment = {**os.environ, "PYTHONPATH": install(tmp_path, project), "PYTHONDONTWRITEBYTECODE": "1"}
    log = tmp_path / "yard.jsonl"

    def bolas(*arguments):
        command = [sys.executable, "-m", "bolas.hosts", *arguments]
        return subprocess.check_output(command, env=environment, encoding="utf-8")

    story = bolas("run", project / "yard.toml", "--log", log)
    assert story.count("A snowball bursts on bo.") == 2
    assert "bo misses ada." in story
    assert "The winning side is fort." in story
    assert json.loads(bolas("replay", log, "--as", "fort", "--json"))["combatants"]["bo"]["coat"] == "soaked"
    bolas("audit", log)


def test_it_is_unknown_until_it_is_installed(bolas, monkeypatch):
    # The manual's example makes the same ruleset, and may have run in this process.
    monkeypatch.delitem(rulesets._made, "snowball", raising=False)
    ran = bolas("run", PROJECT / "yard.toml")
    assert (ran.status, 'There is no ruleset "snowball"' in ran.err) == (2, True)
