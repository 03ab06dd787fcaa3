"""Writes a set of golden logs with the code at hand: `python -m tests.golden.regenerate tests/golden/FOLDER`.

A released log is promised to open for good, so this overwrites nothing: each version of the rules gets its own folder.
"""

import gzip
import json
import random
import sys
import tempfile
from pathlib import Path

from bolas.encounter import Encounter
from bolas.replay import FileStore, MemoryStore, open_archive
from tests.golden.contents import events_by_line, pauses_by_line
from tests.golden.generators.random_play import any_answer
from tests.golden.generators.selection import GAMES, all_happenings, logs_of

ARCHIVE = "every-rule.db.gz"
INVENTORY = "inventory.json"
"""Lists the event types, commands and kinds of prompt that each game had when the folder was written."""


def expectations(lines):
    """Return how a log stands, and how its open action goes on."""
    store, rng = MemoryStore(list(lines)), random.Random(0)
    fight = Encounter.open(store)
    statuses = {who: fight.status(who) for who in fight.state.combatants}
    expected = {"seq": fight.seq, "head": store.head_hash, "archive": ARCHIVE, "combatants": statuses, "goes_on": []}
    while fight.prompt is not None:
        answer = any_answer(rng, fight.prompt)
        fight.answer(fight.prompt, answer)
        expected["goes_on"].append({"answer": answer, "events": events_by_line(store.lines())[-1]})
    return expected


def sqlite_store(logs):
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "logs.db"
        with open_archive(path) as archive:
            for name, lines in logs.items():
                archive.store(name).write_lines(lines)
        return path.read_bytes()


def write_json(path, value):
    path.write_text(json.dumps(value, ensure_ascii=False, separators=(",", ":")) + "\n", encoding="utf-8")


def write(folder):
    for path in (folder / ARCHIVE, folder / INVENTORY):
        refuse_existing(path)
    logs, inventory = {}, {}
    for game in GAMES:
        logs |= (own := logs_of(game))
        pauses = {kind for lines in own.values() for kind in pauses_by_line(lines) if kind}
        inventory[game] = sorted(all_happenings(game) | pauses)
    for name in logs:
        refuse_existing(folder / f"{name}.jsonl")
        refuse_existing(folder / f"{name}.json")
    folder.mkdir(exist_ok=True)
    write_json(folder / INVENTORY, inventory)
    (folder / ARCHIVE).write_bytes(gzip.compress(sqlite_store(logs), mtime=0))
    for name, lines in logs.items():
        FileStore(folder / f"{name}.jsonl").write_lines(lines)
        write_json(folder / f"{name}.json", expectations(lines))


def refuse_existing(path):
    if path.exists():
        raise SystemExit(f"{path} exists. Golden logs are never written again: name a new folder.")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    write(Path(sys.argv[1]))
