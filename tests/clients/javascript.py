"""Runs the JavaScript client under Node, and builds the wheels that it loads."""

import json
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement

from tests.browser import unavailable
from tests.cast import EXAMPLES, ROOT

CLIENT = ROOT / "clients" / "js"
PYODIDE = CLIENT / "node_modules" / "pyodide"
CORE = ("attrs", "cattrs", "transitions")


def example(name):
    """Return an example scenario as `create` takes it, and its steps."""
    scenario = tomllib.loads((EXAMPLES / f"{name}.toml").read_text(encoding="utf-8"))
    return scenario, scenario.pop("step")


def need_packages():
    if not PYODIDE.is_dir():
        unavailable("The npm packages are not installed: npm install --no-package-lock --prefix clients/js")


def node(script, **given):
    """Run a script that lies beside this file, with JSON in and JSON out."""
    if shutil.which("node") is None:
        unavailable("Node is not on PATH")
    command = ["node", Path(__file__).with_name(script)]
    ran = subprocess.run(command, input=json.dumps(given), capture_output=True, encoding="utf-8", timeout=300)
    assert ran.returncode == 0, ran.stderr[-3000:]
    return json.loads(ran.stdout)


def build_wheels(folder):
    """Build the real wheel, and pack the core dependencies and theirs as they are installed. Needs no network."""
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    wanted = list(CORE)
    for name in wanted:
        installed = distribution(name)
        with zipfile.ZipFile(folder / f"{name}-{installed.version}-py3-none-any.whl", "w") as wheel:
            for file in installed.files:
                if file.suffix != ".pyc":
                    wheel.write(file.locate(), file.as_posix())
        needs = map(Requirement, installed.requires or ())
        needed = [each.name for each in needs if not each.marker or each.marker.evaluate({"extra": ""})]
        wanted += [each for each in needed if each not in wanted]
    return sorted(folder.glob("*.whl"))
