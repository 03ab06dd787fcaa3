"""Mutation testing of both games' rules and of the fold, with mutmut. It needs the `bench` extra.

    python -m tests.benchmarks.mutation FOLDER [mutant name patterns...]

mutmut wants one source folder and passes over decorated functions, so this stages a copy in FOLDER, which must be
new: the four packages under `src/bolas`, with each reducer registered by a call instead of by `@on`. Afterwards, in
FOLDER, `mutmut results` lists the survivors and `mutmut show NAME` shows one.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

from tests.cast import ROOT

FOLD = (
    "record/fold",
    "record/history",
    "model/reducers",
    "model/machine",
    "model/state",
    "play/effects",
    "play/turns",
    "play/shared_rules",
)
SETTINGS = {
    "source_paths": ["src"],
    "only_mutate": [
        *(f"src/bolas/rules/{game}/{layer}/*" for game in ("sword_world", "d6") for layer in ("facts", "decisions")),
        *(f"src/bolas/encounter/{module}.py" for module in FOLD),
    ],
    "also_copy": ["examples", "docs"],
    # Random play would be slow, and would count a crash as a kill where no test knows the right value.
    "pytest_add_cli_args": [
        "-m",
        "not hypothesis",
        "-k",
        "not random_play and not bcdice and not importing",
        "--tb=line",
    ],
    "pytest_add_cli_args_test_selection": [
        "tests/rules",
        *(f"tests/encounter/test_{name}.py" for name in ("encounter", "fold", "machines", "shared_rules")),
        "tests/replay/test_time_travel.py",
    ],
}
PYTEST = """
[tool.pytest.ini_options]
pythonpath = ["src", "."]
addopts = "--import-mode=importlib"
consider_namespace_packages = true
"""
DECORATED = re.compile(r"^@on\n(def (\w+)\((?:.*\n)+?)(?=^[^\s)]|\Z)", re.MULTILINE)
SURVIVED, UNTESTED = (0,), (5, 33)


def stage(folder):
    ignore = shutil.ignore_patterns("__pycache__", "node_modules")
    for package in ("encounter", "rules", "replay", "hosts"):
        shutil.copytree(ROOT / package / "bolas", folder / "src/bolas", dirs_exist_ok=True, ignore=ignore)
    for name in ("tests", "examples", "docs"):
        shutil.copytree(ROOT / name, folder / name, dirs_exist_ok=True, ignore=ignore)
    for file in folder.glob("src/**/reducers.py"):
        file.write_text(DECORATED.sub(r"\1on(\2)\n", file.read_text(encoding="utf-8")), encoding="utf-8")
    # Python skips for good a folder on its path that is missing when it starts.
    (folder / "mutants/src").mkdir(parents=True, exist_ok=True)
    settings = "\n".join(f"{key} = {json.dumps(value)}" for key, value in SETTINGS.items())
    (folder / "pyproject.toml").write_text(f"[tool.mutmut]\n{settings}\n{PYTEST}", encoding="utf-8")


def report(folder):
    made, lived = Counter(), Counter()
    for file in folder.glob("mutants/src/**/*.meta"):
        for name, status in json.loads(file.read_text(encoding="utf-8"))["exit_code_by_key"].items():
            if status is not None:
                for part in (name.removeprefix("bolas.").removeprefix("rules.").split(".")[0], "all"):
                    made[part] += 1
                    lived[part] += status in SURVIVED + UNTESTED
    for part, count in sorted(made.items(), key=lambda item: item[1]):
        print(f"{part:<12}{count - lived[part]:>6} of {count:>5} killed: {1 - lived[part] / count:.1%}")


if __name__ == "__main__":
    staged = Path(sys.argv[1]).absolute()
    stage(staged)
    environment = {**os.environ, "PYTHONPATH": str(staged / "mutants/src")}
    subprocess.run([sys.executable, "-m", "mutmut", "run", *sys.argv[2:]], cwd=staged, env=environment, check=True)
    report(staged)
