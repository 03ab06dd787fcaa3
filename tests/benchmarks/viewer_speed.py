"""Measures the replay page of a real fight of 10,000 events, in Chromium.

    python -m tests.benchmarks.viewer_speed

A step or a jump is timed from the input until the next frame has been drawn.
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
TIMES = """async () => {
    const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const scrubber = document.getElementById("scrubber");
    const moves = {
        jump: (count) => {
            scrubber.value = (count * 3571) % scrubber.max;
            scrubber.dispatchEvent(new Event("input"));
        },
        step: () => document.getElementById("forward").click(),
    };
    const times = { open: [performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd] };
    for (const [name, move] of Object.entries(moves)) {
        times[name] = [];
        for (let count = 1; count <= 100; count++) {
            await frame();
            const began = performance.now();
            move(count);
            await frame();
            times[name].push(performance.now() - began);
        }
    }
    return times;
}"""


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
        tab.goto(path.as_uri())
        for name, times in tab.evaluate(TIMES).items():
            print(f"{name}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")


if __name__ == "__main__":
    main()
