import subprocess
import sys

from tests.cast import ROOT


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
