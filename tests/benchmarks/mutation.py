"""Mutation testing with mutmut's operators. It needs the `bench` extra, and a system that can fork.

    python -m tests.benchmarks.mutation FOLDER [--sample N] [--seed S] [--parts PART...] [--patience SECONDS]

FOLDER remembers which lines each test runs, so only new and edited test files are traced again. Each mutant is tried
in a fork of one pytest session, and the source on disk is never changed. The survivors are printed.
"""

import argparse
import ast
import contextlib
import difflib
import gc
import importlib
import importlib.machinery
import itertools
import os
import pickle
import random
import re
import resource
import signal
import sys
import time
import types
import zlib
from collections import defaultdict
from functools import cache
from pathlib import Path

import attrs
import coverage
import libcst
import pytest
from _pytest.runner import runtestprotocol
from mutmut.configuration import config
from mutmut.mutation.file_mutation import create_mutations, deep_replace

ROOT = Path(__file__).parents[2]


@attrs.frozen
class Part:
    package: str
    modules: tuple
    own_tests: tuple
    other_tests: tuple = ()

    def files(self):
        folder = next(ROOT.glob(f"*/bolas/{self.package}"))
        found = {file for pattern in self.modules for file in folder.glob(f"{pattern}.py")}
        # These are advice to the simulator, and no rule.
        return sorted(each for each in found if not {"scoring", "tactics"} & {each.stem, each.parent.name})


ENGINE_TESTS = (
    "tests/encounter",
    "tests/golden",
    "tests/hosts/protocol",
    "tests/replay/audit",
    "tests/replay/story",
    "tests/replay/what_if",
    "tests/rules/d6",
    "tests/rules/test_outside_ruleset.py",
    *(f"tests/rules/sword_world/{each}" for each in ("abilities", "gm", "turns", "test_corrections.py")),
)
GAME = ("facts/**/*", "decisions/**/*")
REFEREE = ("referee", "resolution", "answers", "effects", "turns", "shared_rules")
FOLD = ("record/fold", "record/history", "model/reducers", "model/machine", "model/state")
PARTS = {
    "codec": Part("encounter/codec", ("*",), ("tests/encounter/codec",), ENGINE_TESTS),
    "referee": Part("encounter/play", REFEREE, ("tests/encounter/play",), ENGINE_TESTS),
    "audit": Part("replay/audit", ("chain", "rulings", "dice", "knock_ons"), ("tests/replay/audit",), ENGINE_TESTS),
    "secrecy": Part("replay/story", ("views", "concealment"), ("tests/replay/story",), ENGINE_TESTS),
    "abilities": Part("encounter/abilities", ("*",), ("tests/encounter/abilities",), ENGINE_TESTS),
    "odds": Part("encounter/odds", ("*",), ("tests/encounter/odds",), ENGINE_TESTS),
    "fold": Part("encounter", FOLD, ("tests/encounter/model", "tests/encounter/record"), ENGINE_TESTS),
    "sword_world": Part("rules/sword_world", GAME, ("tests/rules/sword_world",), ("tests/golden",)),
    "d6": Part("rules/d6", GAME, ("tests/rules/d6",)),
}
# Random play and sweeps would count a crash as a kill where no test knows the right value.
PYTEST = ["-m", "not hypothesis and not slow", "-k", "not (random_play or test_every_ability.py)"]
# mutmut passes over a function that has a decorator, so it is shown none.
DECORATOR = re.compile(r"^( *)@(?=[\w.]+(\(.*\))?$)", re.MULTILINE)
ENDLESS = "(never ends)"


@attrs.frozen
class Mutant:
    file: Path
    function: str
    lines: range
    source: str

    def __str__(self):
        changes = difflib.unified_diff(text_of(self.file).splitlines(), self.source.splitlines(), n=0)
        shown = (f"    {each[0]} {each[1:].strip()}" for each in list(changes)[3:])
        return "\n".join([f"  {self.file.name}:{self.lines[-1]} {self.function}", *shown])


@cache
def text_of(file):
    return Path(file).read_text(encoding="utf-8")


@cache
def places_in(file):
    """Name each line by its function and text, which outlast most edits as its number does not."""
    tree, lines = ast.parse(text_of(file)), text_of(file).splitlines()
    members = [each for top in tree.body for each in (top.body if isinstance(top, ast.ClassDef) else [top])]
    return {
        number: sys.intern(f"{Path(file).relative_to(ROOT)} {each.name} {lines[number - 1].strip()}")
        for each in members
        if isinstance(each, ast.FunctionDef)
        for number in range(each.lineno, each.end_lineno + 1)
    }


def mutations_in(file):
    module, mutations, *_ = create_mutations(str(file), DECORATOR.sub(r"\1#@", text_of(file)))
    return [(file, module, each) for each in mutations if is_in_a_function(each)]


def is_in_a_function(mutation):
    return isinstance(mutation.contained_by_top_level_function, libcst.FunctionDef)


def make(file, module, mutation):
    source = deep_replace(module, mutation.original_node, mutation.mutated_node).code.replace("#@", "@")
    span = mutation.source_span
    statements = (each.lineno for each in ast.walk(ast.parse(text_of(file))) if isinstance(each, ast.stmt))
    first = max(line for line in statements if line <= span.start_line)
    return Mutant(file, mutation.contained_by_top_level_function.name.value, range(first, span.end_line + 1), source)


def in_a_fork(work, *arguments, otherwise=None):
    """Return what the work returns, or `otherwise` if its process is ended."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            with os.fdopen(writing, "wb") as pipe:
                pickle.dump(work(*arguments), pipe)
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        answer = pipe.read()
    return otherwise if os.WIFSIGNALED(os.waitpid(child, 0)[1]) else pickle.loads(answer)


def passes(test, following):
    return not any(each.failed for each in runtestprotocol(test, log=False, nextitem=following))


def first_failure(tests, patience):
    """Run tests until one fails or patience runs out. One that goes on far past its time is ended by a signal."""
    resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))
    began = time.process_time()
    for (test, seconds), (following, _) in itertools.pairwise([*tests, (None, 0)]):
        signal.setitimer(signal.ITIMER_PROF, 3 + 5 * seconds)
        if not passes(test, following):
            return test.nodeid
        if time.process_time() - began > patience:
            break
    return None


def codes_in(code, path=()):
    yield path, code
    seen = defaultdict(itertools.count)
    for each in code.co_consts:
        if isinstance(each, types.CodeType):
            yield from codes_in(each, (*path, each.co_name, next(seen[each.co_name])))


class Trial:
    """The pytest plugin that traces the tests and then tries the mutants, instead of running the tests once."""

    def __init__(self, asked):
        self.asked = asked
        self.files = {str(file) for part in asked.parts for file in PARTS[part].files()}
        # What the engine's tests run is traced for all of its parts at once.
        shared = (str(file) for part in PARTS.values() if part.other_tests is ENGINE_TESTS for file in part.files())
        traced = sorted({*shared, *self.files})
        self.memory = asked.folder / f"traced-{zlib.crc32(str(traced).encode())}.pickle"
        self.tracer = coverage.Coverage(data_file=None, include=traced, config_file=False)
        self.tracer.set_option("run:disable_warnings", ["no-data-collected"])

    def places_run(self):
        data = self.tracer.get_data()
        lines = [(file, line) for file in data.measured_files() for line in data.lines(file)]
        data.erase()
        return frozenset(filter(None, (places_in(file).get(line) for file, line in lines)))

    def trace(self, tests):
        found = {}
        self.tracer.start()
        for test, following in itertools.pairwise([*tests, None]):
            began = time.process_time()
            is_sound = passes(test, following)
            seconds, places = time.process_time() - began, self.places_run()
            found[test.nodeid] = (zlib.crc32(text_of(test.path).encode()), seconds, places if is_sound else frozenset())
        return found

    def pytest_runtestloop(self, session):
        for file in self.files:
            importlib.import_module("bolas." + file.rpartition("/bolas/")[2].removesuffix(".py").replace("/", "."))
        self.functions = [each for each in gc.get_objects() if type(each) is types.FunctionType]
        self.functions = [each for each in self.functions if each.__code__.co_filename in self.files]
        self.tests = {each.nodeid: each for each in session.items}
        self.traced = pickle.loads(self.memory.read_bytes()) if self.memory.exists() else {}
        new = [
            each
            for each in session.items
            if self.traced.get(each.nodeid, [None])[0] != zlib.crc32(text_of(each.path).encode())
        ]
        self.traced |= in_a_fork(self.trace, new)
        self.memory.write_bytes(pickle.dumps(self.traced))
        for part in self.asked.parts:
            self.measure(part)
        return True

    def measure(self, name):
        def draw():
            everything = [each for file in PARTS[name].files() for each in mutations_in(file)]
            sample = random.Random(self.asked.seed).sample(everything, min(self.asked.sample, len(everything)))
            return len(everything), sorted((make(*each) for each in sample), key=lambda m: (m.file, m.lines[0]))

        total, sample = in_a_fork(draw)
        gc.freeze()
        killers = []
        for mutant in sample:
            killers.append(self.killer_of(mutant, PARTS[name]))
            if not killers[-1]:
                print(mutant, flush=True)
        killed = sum(map(bool, killers))
        print(
            f"{name}: {killed} of {len(sample)} killed, {killers.count(ENDLESS)} by never ending; {total} mutants",
            flush=True,
        )

    def killer_of(self, mutant, part):
        places = places_in(str(mutant.file))
        changed = {places[line] for line in mutant.lines if line in places}
        names = self.tests_for(changed, part)
        for attempt in (self.try_swapped, self.try_imported):
            killer = in_a_fork(attempt, mutant, names, otherwise=ENDLESS)
            if killer == ENDLESS or (killer and self.is_sound(attempt, killer)):
                return killer
            if killer:
                print(f"Left out, as it fails with no mutant: {killer}")
                del self.tests[killer]
                return self.killer_of(mutant, part)
        return None

    def tests_for(self, changed, part):
        """Return those that run the lines, the part's own first, and each file's cheapest before any file's next."""
        by_file = defaultdict(list)
        for name in sorted(self.tests, key=lambda name: self.traced[name][1]):
            if changed & self.traced[name][2]:
                by_file[name.partition("::")[0]].append(name)
        spent = {}
        for file, names in by_file.items():
            weight = 1 if file.startswith(part.own_tests) else 5
            spent |= zip(names, itertools.accumulate(weight * self.traced[each][1] for each in names), strict=True)
        # What is worked out once and kept is traced to one test at most, though others depend on it.
        others = [each for each in self.tests if each.startswith(part.own_tests) and each not in spent]
        return sorted(spent, key=spent.get) + sorted(others, key=lambda name: self.traced[name][1])

    def run(self, tests, names):
        return first_failure([(tests[each], self.traced[each][1]) for each in names], self.asked.patience)

    @cache  # noqa: B019
    def is_sound(self, attempt, name):
        """A failure is a kill only if the same test, tried in the same way, passes with no mutant."""
        return not in_a_fork(attempt, Mutant(Path(__file__), "", range(0), ""), [name], otherwise=ENDLESS)

    def try_swapped(self, mutant, names):
        """Give the mutant's code to the functions that are already loaded."""
        before, after = (
            dict(codes_in(compile(each, str(mutant.file), "exec"))) for each in (text_of(mutant.file), mutant.source)
        )
        swaps = {code: after[path] for path, code in before.items() if path in after and mutant.function in path}
        for each in self.functions:
            if (code := swaps.get(each.__code__)) and code.co_freevars == each.__code__.co_freevars:
                each.__code__ = code
        return self.run(self.tests, names)

    def try_imported(self, mutant, names):
        """Load Bolas and the tests again with the mutant in place, since its function may run as they are imported."""
        loader = importlib.machinery.SourceFileLoader
        code, get_code = compile(mutant.source, str(mutant.file), "exec"), loader.get_code
        loader.get_code = lambda self, name: code if self.path == str(mutant.file) else get_code(self, name)
        for name in [each for each in sys.modules if each.partition(".")[0] in ("bolas", "tests")]:
            del sys.modules[name]
        times = itertools.accumulate(self.traced[each][1] for each in names)
        names = [each for each, at in zip(names, [0, *times], strict=False) if at <= 2 * self.asked.patience]
        found = []

        class Again:
            def pytest_runtestloop(_, session):
                tests = {each.nodeid: each for each in session.items}
                found.append(names[0] if session.testsfailed else self.run(tests, [n for n in names if n in tests]))
                return True

        signal.setitimer(signal.ITIMER_PROF, 60)
        with Path(os.devnull).open("w") as nowhere, contextlib.redirect_stdout(nowhere):
            pytest.main([*PYTEST, *{each.partition("::")[0] for each in names}], plugins=[Again()])
        return found[0] if found else names[0]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sample", type=int, default=150, help="try this many mutants of each part")
    parser.add_argument("--seed", type=int, default=1, help="picks the sample")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--patience", type=float, default=2, help="seconds of tests that a mutant must survive")
    asked = parser.parse_args()
    asked.folder = asked.folder.absolute()
    (asked.folder / "src").mkdir(parents=True, exist_ok=True)
    with contextlib.chdir(asked.folder):
        config()  # mutmut will not start until it has seen a folder `src`.
    tests = {each for part in asked.parts for each in (*PARTS[part].other_tests, *PARTS[part].own_tests)}
    tests = sorted(each for each in tests if not any(each.startswith(f"{other}/") for other in tests))
    PYTEST += ["-q", "--tb=no", "-p", "no:cacheprovider", "-p", "no:xdist", f"--basetemp={asked.folder / 'tmp'}"]
    pytest.main([*PYTEST, *tests], plugins=[Trial(asked)])
