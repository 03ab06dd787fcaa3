"""Measures the replay page of a real fight of 10,000 events, in Chromium.

    python -m tests.benchmarks.viewer_speed

A step or a jump is CPU time on the page's main thread, from the input until the next frame is drawn.
"""

import shutil
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from bolas.replay import MemoryStore
from bolas.replay.viewer import replay_page
from tests.benchmarks import long_fight

EVENTS = 10_000
FRAME = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def milliseconds(tab, devtools, act, *arguments):
    def spent():
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "ThreadTime")

    before = spent()
    act(*arguments)
    tab.evaluate(FRAME)
    return 1000 * (spent() - before)


def main():
    store = MemoryStore()
    long_fight.play(EVENTS)[0].save(store)
    began = time.process_time()
    page = replay_page(store).html.encode()
    print(f"build: {time.process_time() - began:.1f} s of CPU, {len(page) / 1e6:.2f} MB")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = Path(folder, "fight.html")
        path.write_bytes(page)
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


if __name__ == "__main__":
    main()
