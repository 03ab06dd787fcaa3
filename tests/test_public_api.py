import inspect
import subprocess
import sys

from bolas.hosts.protocol.methods import METHODS
from tests.api_pin.comparison import broken
from tests.api_pin.python_names import public_values
from tests.cast import ROOT
from tests.public_api import pinned, promises


def test_all_that_was_released_is_still_there():
    assert broken(pinned(), promises()) == []


def test_nothing_becomes_public_unnoticed():
    assert sorted(promises() - pinned()) == [], "if this is meant for good, run: python -m tests.public_api"


def test_the_result_of_every_protocol_method_is_pinned():
    called = {line.split()[1] for line in pinned() if line.startswith("result ")}
    assert set(METHODS) - called == set(), "call it in tests/api_pin/protocol_results.py"


def test_every_public_name_has_a_docstring():
    def is_documented(value):
        return bool(vars(value).get("__doc__") if inspect.isclass(value) else inspect.getdoc(value))

    assert [name for name, value in public_values() if not is_documented(value)] == []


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
