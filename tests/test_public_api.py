import inspect
import json
import subprocess
import sys
import tomllib
from functools import reduce
from pkgutil import resolve_name

import attrs
import pytest
import typer

from bolas.hosts.campaign.methods import Campaign
from bolas.hosts.cli import build_app
from bolas.hosts.protocol.dispatcher import METHODS
from tests.cast import ROOT

PROMISED = tomllib.loads((ROOT / "tests/promised.toml").read_text(encoding="utf-8"))


def names_in_python(path):
    value = resolve_name(path)
    if inspect.ismodule(value):
        return [name for name in value.__all__ if hasattr(value, name)]
    return dir(value) if inspect.isclass(value) else inspect.signature(value).parameters


def flags_of_command(line):
    command = reduce(lambda group, word: group.commands[word], line.split()[1:], typer.main.get_command(build_app()))
    return [flag for parameter in command.params for flag in parameter.opts]


def params_of_method(name):
    return attrs.fields_dict({**METHODS, **Campaign(lambda name: None, str).methods()}[name].params)


@pytest.mark.parametrize(
    ("section", "names_in"),
    [("python", names_in_python), ("commands", flags_of_command), ("protocol", params_of_method)],
)
def test_what_a_release_showed_is_still_there(section, names_in):
    gone = {owner: set(names.split()) - set(names_in(owner)) for owner, names in PROMISED[section].items()}
    assert {owner: names for owner, names in gone.items() if names} == {}


def test_the_changelog_and_the_javascript_client_have_the_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    assert f"\n## {version}\n" in (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    assert json.loads((ROOT / "clients/js/package.json").read_text(encoding="utf-8"))["version"] == version


def test_the_namespace_has_no_init_file_and_each_package_is_typed():
    assert list(ROOT.glob("*/bolas/__init__.py")) == []
    assert sorted(file.parent.name for file in ROOT.glob("*/bolas/*/py.typed")) == [
        "encounter",
        "hosts",
        "replay",
        "rules",
    ]


def test_the_core_imports_only_its_three_dependencies():
    code = """
import sys
import attrs, cattrs, transitions
before = set(sys.modules)
import bolas.hosts.protocol, bolas.replay, bolas.rules.d6, bolas.rules.sword_world
added = {name.partition(".")[0] for name in set(sys.modules) - before}
print(sorted(added - sys.stdlib_module_names - {"attr", "bolas", "cattrs"}))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
