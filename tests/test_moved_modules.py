"""Every module path of a release still imports."""

import importlib
import re
import subprocess
import sys

import pytest

from bolas.encounter.moved import new_homes
from tests.cast import ROOT

RELEASED = (ROOT / "tests/api_pin/released_modules.txt").read_text(encoding="utf-8").split()


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_path_imports(name):
    assert importlib.import_module(name).__name__ in (name, *new_homes().get(name, ()))


def test_an_old_path_gives_the_same_objects_in_a_fresh_program():
    code = """
from bolas.rules.sword_world.decisions.hit_locations import __name__ as home
from bolas.encounter.reading import Between, Reader
import bolas.encounter, bolas.hosts.runner
assert home.endswith("tangling.hit_locations")
assert bolas.encounter.errors.Refused is bolas.encounter.Refused
assert bolas.hosts.runner.ScenarioRun is bolas.hosts.ScenarioRun
assert bolas.hosts.runner.__spec__.name == "bolas.hosts.scenarios.runner"
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_path_that_never_was_is_still_an_error():
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module("bolas.encounter.erors")
    assert not hasattr(importlib.import_module("bolas.encounter"), "erors")


def test_bolas_itself_uses_no_old_path():
    used = {
        name
        for file in ROOT.glob("*/bolas/**/*.py")
        for name in re.findall(r"from (bolas\S+) import", file.read_text(encoding="utf-8"))
    }
    assert used & set(new_homes()) == set()
