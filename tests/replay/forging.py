"""Logs to test with, and a forger who knows how to recompute the chain."""

import json

from bolas.encounter import Encounter
from bolas.hosts.scenarios.runner import ScenarioRun
from bolas.hosts.scenarios.scenario_file import load_scenario
from bolas.replay import FileStore, MemoryStore, audit
from bolas.replay.stores import log_format
from tests.cast import EXAMPLES, hero, ogre

NECK_SHOT = {"do": "attack", "actor": "mira", "target": "ogre", "weapon": "whip", "aim": "neck"}
SWORD_CUT = {"do": "attack", "actor": "mira", "target": "ogre", "weapon": "sword"}


def duel(**settings):
    """Begin the hero against the ogre. Without a seed, each roll is a prompt."""
    return Encounter.start("sw2.0", [hero(), ogre()], first="party", **settings)


def end_turn(who):
    return {"do": "end_turn", "actor": who}


def example(name="whip-and-ogre"):
    playing = ScenarioRun(load_scenario(EXAMPLES / f"{name}.toml"))
    assert not [failure for step in playing for failure in step.failures]
    return playing.encounter


def stored(encounter):
    store = MemoryStore()
    encounter.save(store)
    return store


def codes(store, head_hash=None):
    return [each.code for each in audit(store, head_hash).findings]


def choked():
    """Mira catches the neck for 6 (Power 10 on a 7 is 3; + 7 - 4), and the ogre chokes for 4."""
    fight = duel()
    fight.do(NECK_SHOT, dice={"accuracy": [4, 5], "damage": [3, 4]})
    fight.do(end_turn("mira"))
    fight.do(end_turn("ogre"), dice={"choke": [4]})
    return fight


def seeded(**settings):
    fight = duel(seed="marsh", **settings)
    for _ in range(3):
        for command in (SWORD_CUT, end_turn("mira"), end_turn("ogre")):
            fight.do(command)
    return fight


def on_disk(store, tmp_path):
    store.copy_to(FileStore(tmp_path / "fight.jsonl", overwrite=True))
    return tmp_path / "fight.jsonl"


def sealed(documents):
    lines = []
    for fields in documents:
        lines.append(log_format.seal(fields, log_format.stored_hash(lines[-1]) if lines else ""))
    return MemoryStore(lines)


class Forgery:
    """A log as plain JSON to tamper with: its `head`, and `entries` that each hold `events`."""

    def __init__(self, encounter):
        self.head, *self.entries = (json.loads(line) for line in stored(encounter).kept)
        for fields in (self.head, *self.entries):
            del fields["hash"]

    @property
    def events(self):
        return [event for entry in self.entries for event in entry["events"]]

    def first(self, **wanted):
        return next(event for event in self.events if wanted.items() <= event.items())

    def cut(self, *events):
        for entry in self.entries:
            entry["events"] = [each for each in entry["events"] if each not in events]

    def add(self, *events):
        self.entries.append({"events": list(events)})

    def sealed(self, renumber=True):
        for seq, event in enumerate(self.events if renumber else (), 1):
            event["seq"] = seq
        return sealed([self.head, *(entry for entry in self.entries if entry["events"])])
