"""Measures the replay page of a real fight of 10,000 events: writing it, and using it in Chromium.

    python -m tests.benchmarks.viewer_speed [PYTHON]

PYTHON runs an earlier release, to be measured side by side. Writing is the least CPU time of a few interleaved runs,
each in a fresh process. A step or a jump is CPU time on the main thread, from the input until the next frame is drawn.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import attrs

from bolas.encounter import Encounter
from bolas.replay import FileStore, MemoryStore, audit
from bolas.replay.viewer import replay_page
from tests.benchmarks import long_fight

EVENTS = 10_000
RUNS = 3
FRAME = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def milliseconds(tab, devtools, act, *arguments):
    def spent():
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "ThreadTime")

    before = spent()
    act(*arguments)
    tab.evaluate(FRAME)
    return 1000 * (spent() - before)


def play(log, combatants):
    six = long_fight.begin().head.sheets
    sheets = [attrs.evolve(each, id=f"{each.id}{copy}") for copy in range(int(combatants) // 6) for each in six]
    fight, random = Encounter.start("sw2.0", sheets, first="party", seed="benchmark"), Random(1)
    while fight.seq < EVENTS:
        fight.do(long_fight.next_command(fight, random), choose={})
    fight.save(FileStore(log))


def write(log):
    """Print the CPU time of the page, and of the audit that is a part of it."""
    store = MemoryStore(list(FileStore(log).lines()))
    replay_page(MemoryStore(store.kept[:9]))
    for work in (replay_page, audit):
        began = time.process_time()
        work(store)
        print(time.process_time() - began)


def run(python, task, *arguments):
    command = [python, "-m", __spec__.name, f"--{task.__name__}", *map(str, arguments)]
    return [float(each) for each in subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.split()]


def compare_writing(folder, pythons):
    """Each release writes the page of a fight that it played itself."""
    cases = [(name, count) for count in (6, 60) for name in pythons]
    for name, count in cases:
        run(pythons[name], play, folder / f"{name}-{count}.jsonl", count)
    runs = [[run(pythons[name], write, folder / f"{name}-{count}.jsonl") for name, count in cases] for _ in range(RUNS)]
    best = {}
    for (name, count), times in zip(cases, zip(*runs, strict=True), strict=True):
        best[name, count], audited = map(min, zip(*times, strict=True))
        print(
            f"write, {count} combatants, {name}: {best[name, count]:.2f} s of CPU, of which the audit {audited:.2f} s"
        )
    print(f"sixty against six: {best['now', 60] / best['now', 6]:.2f} (aim: at most 1.5)")
    if "release" in pythons:
        print(f"six against the release: {best['now', 6] / best['release', 6]:.2f} (aim: at most 0.5)")


def use_page(log):
    from playwright.sync_api import sync_playwright

    path = log.with_suffix(".html")
    path.write_text(replay_page(FileStore(log)).html, encoding="utf-8")
    print(f"size: {path.stat().st_size / 1e6:.2f} MB")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(viewport={"width": 1360, "height": 900})
        began = time.perf_counter()
        tab.goto(path.as_uri())
        tab.evaluate(FRAME)
        print(f"open: {time.perf_counter() - began:.1f} s by the clock")
        devtools = tab.context.new_cdp_session(tab)
        devtools.send("Performance.enable")
        for name, moves in {
            "jump": [(tab.fill, "#scrubber", str(count * 3571 % EVENTS)) for count in range(1, 51)],
            "step": [(tab.keyboard.press, "ArrowRight")] * 50,
        }.items():
            times = [milliseconds(tab, devtools, *move) for move in moves]
            print(f"{name}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")


def main(release=None):
    with tempfile.TemporaryDirectory() as folder:
        compare_writing(Path(folder), {"now": sys.executable} | ({"release": release} if release else {}))
        use_page(Path(folder, "now-6.jsonl"))


if __name__ == "__main__":
    task = {"--play": play, "--write": write}.get(sys.argv[1] if sys.argv[1:] else "")
    task(*sys.argv[2:]) if task else main(*sys.argv[1:])
