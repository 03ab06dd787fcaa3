"""Mutation testing of both games, the engine, the audit and the secrecy filter. It needs the `bench` extra.

    python -m tests.benchmarks.mutation FOLDER [--sample N] [--seed S] [--parts PART...] [--jobs N]

mutmut wants one source folder and passes over decorated functions, so this stages a copy for each group of tests in
FOLDER, which must be new: the four packages under `src/bolas`, with each reducer registered by a call instead of by
`@on`. The survivors are printed. Afterwards, in a group's folder, `mutmut show NAME` shows one.
"""

import argparse
import json
import os
import random
import re
import shutil
import subprocess
import sys
from fnmatch import fnmatch
from pathlib import Path

from tests.cast import ROOT


def modules(package, *names):
    return [f"src/bolas/{package}/{name}.py" for name in names]


def tests_in(folder, *names):
    return [f"tests/{folder}/test_{name}.py" for name in names]


def rules_of(game):
    """Return a game's facts and decisions, without `scoring` and `tactics`, which are advice and no rule."""
    decisions = (ROOT / "rules/bolas/rules" / game / "decisions").iterdir()
    names = (f"{each.name}/*" if each.is_dir() else each.stem for each in decisions if not each.name.startswith("__"))
    return modules(f"rules/{game}", "facts/*", *(f"decisions/{each}" for each in names if each not in ADVICE))


ADVICE = ("scoring", "tactics", "tactics/*")
PARTS = {
    "sword_world": rules_of("sword_world"),
    "d6": rules_of("d6"),
    "fold": modules("encounter", "record/fold", "record/history", "model/reducers", "model/machine", "model/state"),
    "referee": modules(
        "encounter/play",
        "referee",
        "resolution",
        "answers",
        "effects",
        "turns",
        "shared_rules",
    ),
    "codec": modules("encounter/codec", "*"),
    "audit": modules("replay/audit", "chain", "rulings", "dice", "knock_ons"),
    "secrecy": modules("replay/story", "views"),
}
# Each group of parts, with the tests that are to catch its mutants.
GROUPS = {
    "sword_world": (
        ["sword_world"],
        [
            "tests/rules/sword_world",
            *tests_in("golden", "golden"),
            *tests_in("hosts/cli", "carry"),
            *tests_in("hosts/protocol", "menus", "sides"),
            *tests_in("replay/story", "views", "why"),
        ],
    ),
    "d6": (["d6"], ["tests/rules/d6"]),
    "engine": (
        ["fold", "referee", "codec", "audit", "secrecy"],
        [
            *tests_in("encounter", "encounter"),
            *(f"tests/encounter/{each}" for each in ("codec", "model", "play", "record")),
            *tests_in("rules/sword_world/turns", "turns"),
            *tests_in("rules/d6", "turns"),
            *tests_in("hosts/protocol", "methods", "secrecy", "sides"),
            *tests_in("replay/audit", "audit", "dice", "knock_ons", "machines"),
            *tests_in("replay/story", "names_and_sides", "time_travel", "views", "why"),
        ],
    ),
}
# Random play would be slow, and would count a crash as a kill where no test knows the right value.
# The staged copy has no place for tests that read the source or start a process.
LEFT_OUT = ("random_play", "bcdice", "ytsheet", "importing", "name_no_ability")
PYTEST_ARGUMENTS = ["-m", "not hypothesis", "-k", f"not ({' or '.join(LEFT_OUT)})", "--tb=line"]
GENERATE = "import mutmut.__main__ as m; m.copy_src_dir(); m.create_mutants({jobs})"
PYTEST = """
[tool.pytest.ini_options]
pythonpath = ["src", "."]
addopts = "--import-mode=importlib"
consider_namespace_packages = true
"""
DECORATED = re.compile(r"^@on\n(def (\w+)\((?:.*\n)+?)(?=^[^\s)]|\Z)", re.MULTILINE)
SURVIVED, UNTESTED = (0,), (5, 33)


def stage(folder, parts, tests):
    ignore = shutil.ignore_patterns("__pycache__", "node_modules")
    for package in ("encounter", "rules", "replay", "hosts"):
        shutil.copytree(ROOT / package / "bolas", folder / "src/bolas", dirs_exist_ok=True, ignore=ignore)
    for name in ("tests", "examples", "docs"):
        shutil.copytree(ROOT / name, folder / name, dirs_exist_ok=True, ignore=ignore)
    for file in folder.glob("src/**/reducers.py"):
        file.write_text(DECORATED.sub(r"\1on(\2)\n", file.read_text(encoding="utf-8")), encoding="utf-8")
    # Python skips for good a folder on its path that is missing when it starts.
    (folder / "mutants/src").mkdir(parents=True, exist_ok=True)
    chosen = {
        "source_paths": ["src"],
        "only_mutate": [pattern for part in parts for pattern in PARTS[part]],
        "also_copy": ["examples", "docs"],
        "pytest_add_cli_args": PYTEST_ARGUMENTS,
        "pytest_add_cli_args_test_selection": tests,
    }
    settings = "\n".join(f"{key} = {json.dumps(value)}" for key, value in chosen.items())
    (folder / "pyproject.toml").write_text(f"[tool.mutmut]\n{settings}\n{PYTEST}", encoding="utf-8")


def mutants_of(folder, part):
    """Return each mutant's exit code by name: None until it has been tried."""
    found = {}
    for file in sorted(folder.glob("mutants/src/**/*.meta")):
        if any(fnmatch(file.relative_to(folder / "mutants").as_posix(), f"{each}.meta") for each in PARTS[part]):
            found |= json.loads(file.read_text(encoding="utf-8"))["exit_code_by_key"]
    return found


def measure(folder, parts, asked):
    def python(*arguments):
        environment = {**os.environ, "PYTHONPATH": str(folder / "mutants/src")}
        subprocess.run([sys.executable, *arguments], cwd=folder, env=environment, check=True, stdout=sys.stderr)

    python("-c", GENERATE.format(jobs=asked.jobs))
    samples = {part: sorted(mutants_of(folder, part)) for part in parts}
    if asked.sample:
        samples = {
            part: random.Random(asked.seed).sample(names, min(asked.sample, len(names)))
            for part, names in samples.items()
        }
    named = [name for names in samples.values() for name in names] if asked.sample else []
    python("-m", "mutmut", "run", "--max-children", str(asked.jobs), *named)
    for part, names in samples.items():
        results = mutants_of(folder, part)
        lived = sorted(name for name in names if results[name] in (None, *SURVIVED, *UNTESTED))
        killed = len(names) - len(lived)
        print(f"{part}: {killed} of {len(names)} killed ({killed / len(names):.0%}), out of {len(results)} mutants")
        print("".join(f"  {name}\n" for name in lived), end="", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sample", type=int, help="try only this many mutants of each part")
    parser.add_argument("--seed", type=int, default=1, help="picks the sample")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    asked = parser.parse_args()
    for group, (members, tests) in GROUPS.items():
        if parts := [part for part in members if part in asked.parts]:
            staged = asked.folder.absolute() / group
            stage(staged, parts, tests)
            measure(staged, parts, asked)
