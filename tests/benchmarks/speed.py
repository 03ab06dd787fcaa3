"""Measures Bolas against `eventsourcing` and against itself, on a real fight of 100,000 events.

    python -m tests.benchmarks.speed

Each pair runs in turn in one process, and the figure is the median of their ratios of CPU time.
It needs the `bench` extra.
"""

import gc
import statistics
import tempfile
import time
import tracemalloc
from pathlib import Path
from random import Random

from bolas.encounter import Encounter
from bolas.encounter.record.fold import Fold
from bolas.replay import FileStore
from bolas.replay.audit import audit
from tests.benchmarks import long_fight

EVENTS = 100_000
PAIRS = 7


def seconds(work):
    gc.collect()
    began = time.process_time()
    kept = work()  # noqa: F841 - freeing the result is no part of the work
    return time.process_time() - began


def ratio(ours, theirs, pairs=PAIRS):
    """Return the median of our time over theirs."""
    return statistics.median(seconds(ours) / seconds(theirs) for _ in range(pairs))


def report(measure, figure, reach=None, holds=True):
    print(f"{measure:<58}{figure:>12}  {reach or '':<14}{'' if reach is None else 'ok' if holds else 'MISSED'}")


def at_least(measure, figure, reach):
    report(measure, f"{figure:.2f}", f"at least {reach}", figure >= reach)


def at_most(measure, figure, reach):
    report(measure, f"{figure:.2f}", f"at most {reach}", figure <= reach)


def stream(path):
    head, entries = FileStore(path).read()
    fold = Fold(head)
    for entry in entries:
        fold.extend(entry.events)
    return fold.state


def peak_bytes(work):
    gc.collect()
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def measure_reading(folder, path):
    from tests.benchmarks import rivals

    fight = Encounter.open(FileStore(path))
    head, events = fight.head, fight.events()
    replay_rival = rivals.event_sourced(folder / "rival.db", map(fight.ruleset.codec.write, events))
    assert replay_rival() == len(events)
    # What this function holds must not weigh on either side's garbage collections.
    gc.freeze()

    def open_log():
        return Encounter.open(FileStore(path))

    def fold():
        Fold(head).extend(events)

    at_least("Open: times as fast as eventsourcing from SQLite", 1 / ratio(open_log, replay_rival), 3)
    places = Random(1).sample(range(len(events)), 300)
    slowest = max(min(seconds_uncollected(fight.state_at, at) for _ in range(3)) for at in places)
    at_least("Seek: slowest of 300, as one over this of a full fold", seconds(fold) / slowest, 200)
    report("Open: events per second", f"{len(events) / seconds(open_log):,.0f}")
    gc.unfreeze()


def seconds_uncollected(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def measure_growth(long_path, short_path, commands):
    growth = ratio(lambda: stream(long_path), lambda: [stream(short_path) for _ in range(10)]) * 10
    at_most("Ten times the log: times the time to replay", growth, 11)
    audit_short = lambda: [audit(FileStore(short_path)) for _ in range(10)]  # noqa: E731
    at_most(
        "Ten times the log: times the time to audit",
        ratio(lambda: audit(FileStore(long_path)), audit_short, 3) * 10,
        11,
    )
    memory = peak_bytes(lambda: stream(long_path)) / peak_bytes(lambda: stream(short_path))
    at_most("Ten times the log: times the memory to stream it", memory, 1.2)
    late, early = Encounter.open(FileStore(long_path)).fork(seed=1), long_fight.begin()
    costs = []
    for _ in range(1000):
        for fight in (late, early):
            command = long_fight.next_command(fight, Random(len(costs) // 2))
            costs.append(seconds_uncollected(lambda fight=fight, command=command: fight.do(command, choose={})))
    at_most(
        "A command at the end: times its cost at the start",
        statistics.mean(costs[::2]) / statistics.mean(costs[1::2]),
        1.2,
    )
    fight = long_fight.begin()
    timed = [(each.do, seconds_uncollected(lambda each=each: fight.do(each, choose={}))) for each in commands]
    attacks = [cost for kind, cost in timed if kind == "attack"]
    report("Attacks resolved per second, in memory", f"{len(attacks) / sum(attacks):,.0f}")


def main():
    with tempfile.TemporaryDirectory(dir=".") as name:
        folder = Path(name).absolute()
        long_path, short_path = folder / "long.jsonl", folder / "short.jsonl"
        fight, commands = long_fight.play(EVENTS)
        fight.save(FileStore(long_path))
        long_fight.play(EVENTS // 10)[0].save(FileStore(short_path))
        report("Bytes per event", f"{long_path.stat().st_size / fight.seq:.0f}")
        del fight
        measure_reading(folder, long_path)
        measure_growth(long_path, short_path, commands[:5000])


if __name__ == "__main__":
    main()
