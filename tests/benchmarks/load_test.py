"""Loads `bolas serve --http` on loopback, kills it midway, and holds the logs against what it acknowledged.

    python -m tests.benchmarks.load_test [--encounters 200] [--clients 20] [--commands 10000] [--cache 64]
                                         [--folder | --postgres] [--hostile export|roll|unread]

Every client plays every fight, so they race each other. A request that gets no reply is sent again with the same
command id, and so is every tenth that got one. With `--postgres` each request goes to either of two servers; one is
killed after a third of the commands, and the database after two thirds. With `--hostile`, a player at another table
asks for as much as they can throughout.
"""

import argparse
import http.client
import json
import random
import re
import statistics
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bolas.encounter.encounter import Encounter
from bolas.replay.stores.archive import open_archive
from tests.benchmarks.pestering import DEMANDS, HOSTILE_TABLE, pestering
from tests.cast import hero, ogre, section
from tests.hosts.http_server import Server
from tests.postgres import Postgres

TOKEN = "the-load-tests-own-token"
LONGEST_SECONDS = 600
# With this much HP no fight ends before the test does.
CAST = [hero(race="dwarf", hp=100_000), ogre(sections=[section(hp=100_000)])]


class Load:
    """One run. `acknowledged` holds each accepted command's events, by encounter and command id."""

    def __init__(self, store, encounters, commands, cache, database=None):
        self.ids = [f"fight-{number}" for number in range(encounters)]
        self.commands = commands
        self.acknowledged = {}
        self.counts = Counter()
        self.latencies = []
        self.peaks = []
        self._start = lambda: Server(store, "--cache", str(cache), token=TOKEN)
        self._deadline = time.monotonic() + LONGEST_SECONDS
        self._lock = threading.Lock()
        self._local = threading.local()
        self._database = database
        self._mishaps = {commands // 2: self._restart_a_server}
        if database is not None:
            self._mishaps = {commands // 3: self._restart_a_server, 2 * commands // 3: self._restart_the_database}
        self.servers = [self._start() for _ in range(2 if database else 1)]

    def run(self, clients, hostile=None):
        try:
            for number, name in enumerate(self.ids):
                scenario = {"ruleset": "sw2.0", "first": "party", "combatant": CAST}
                self._change("create", name, "create", scenario=scenario, dice=("auto", "manual")[number % 2])
            with pestering(hostile, lambda: self.servers[0].port, self._call), ThreadPoolExecutor(clients) as pool:
                self.latencies.clear()
                self.began = time.perf_counter()
                list(pool.map(self._play, range(clients)))
        finally:
            for server in self.servers:
                self._kill(server)

    def _restart_a_server(self):
        with self._lock:
            self._kill(self.servers[0])
            self.servers[0] = self._start()

    def _restart_the_database(self):
        self._database.crash()
        self._database.start()

    def _play(self, client):
        chance, sent = random.Random(client), 0
        while len(self.acknowledged) < self.commands:
            name, sent = chance.choice(self.ids), sent + 1
            view = self._call("view", encounter=name)["result"]
            if view["prompt"]:
                faces = [chance.randint(1, 6) for _ in range(view["prompt"]["dice"])]
                self._change("answer", name, f"{client}-{sent}", prompt=view["prompt"]["seq"], value=faces)
                continue
            (actor,) = view["next_actors"]
            attack = {"target": "ogre", "weapon": "sword"} if actor == "mira" else {"target": "mira"}
            command = {"do": "end_turn"} if view["actor"] else {"do": "attack", **attack}
            self._change("do", name, f"{client}-{sent}", command=command | {"actor": actor}, expected_seq=view["seq"])

    def _change(self, method, name, command_id, **params):
        reply = self._call(method, encounter=name, command_id=command_id, **params)
        with self._lock:
            if "error" in reply:
                assert reply["error"]["data"]["code"] in ("stale_seq", "stale_prompt"), reply
                self.counts["refused as stale"] += 1
                return
            self.acknowledged[name, command_id] = reply["result"]["events"]
            count = len(self.acknowledged)
        if mishap := self._mishaps.pop(count, None):
            mishap()
        if count % 10 == 0:
            assert self._call(method, encounter=name, command_id=command_id, **params) == reply

    def _call(self, method, **params):
        body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode()
        while time.monotonic() < self._deadline:
            began = time.perf_counter()
            try:
                connection = self._connection()
                connection.request("POST", "/rpc", body, {"Authorization": f"Bearer {TOKEN}"})
                reply = json.loads(connection.getresponse().read())
            except (OSError, http.client.HTTPException):
                self._local.connections = {}
                with self._lock:
                    self.counts["sent again after no reply"] += 1
                    assert all(each.process.poll() is None for each in self.servers), "A server died by itself."
            else:
                self.latencies.append(time.perf_counter() - began)
                return reply
        raise TimeoutError

    def _connection(self):
        # The lock is held during a restart, so nobody dials the dead server's port.
        with self._lock:
            server, connections = random.choice(self.servers), vars(self._local).setdefault("connections", {})
            if server not in connections:
                connections[server] = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
                connections[server].connect()
        return connections[server]

    def _kill(self, server):
        status = Path(f"/proc/{server.process.pid}/status")
        if status.exists() and (peak := re.search(r"VmHWM:\s*(\d+)", status.read_text())):
            self.peaks.append(round(int(peak[1]) / 1024, 1))
        server.kill()


def compare(store, acknowledged):
    """Count the commands that the logs have lost or changed, hold twice, or hold without having acknowledged."""
    stored = []
    with open_archive(store) as archive:
        for name in set(archive.ids()) - {HOSTILE_TABLE}:
            Encounter.open(archive.store(name))
            _, *entries = map(json.loads, archive.store(name).lines())
            stored += [((name, entry["command_id"]), entry["events"]) for entry in entries]
    by_id = dict(stored)
    return {
        "lost": sum(by_id.get(key) != events for key, events in acknowledged.items()),
        "doubled": len(stored) - len(by_id),
        "unacknowledged": len(by_id.keys() - acknowledged.keys()),
    }


def measure(store, encounters, clients, commands, cache, database=None, hostile=None):
    """Run the load and return its figures."""
    load = Load(store, encounters, commands, cache, database)
    load.run(clients, hostile)
    seconds = time.perf_counter() - load.began
    cuts = statistics.quantiles(load.latencies, n=100)
    return {
        "acknowledged": len(load.acknowledged),
        "faults": compare(store, load.acknowledged),
        **load.counts,
        "requests": len(load.latencies),
        "seconds": round(seconds, 1),
        "requests a second": round(len(load.latencies) / seconds),
        "median ms": round(cuts[49] * 1000, 1),
        "99th percentile ms": round(cuts[98] * 1000, 1),
        "peak MiB of each server": load.peaks,
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for option, default in {"encounters": 200, "clients": 20, "commands": 10_000, "cache": 64}.items():
        parser.add_argument(f"--{option}", type=int, default=default)
    parser.add_argument("--folder", action="store_true", help="Use a folder of logs, not SQLite.")
    parser.add_argument("--postgres", action="store_true", help="Use two servers on a PostgreSQL of the test's own.")
    parser.add_argument("--hostile", choices=list(DEMANDS))
    settings = vars(parser.parse_args())
    name = "logs" if settings.pop("folder") else "fights.sqlite"
    if settings.pop("postgres"):
        with Postgres(durable=True) as database:
            figures = measure(database.new_store(), database=database, **settings)
    else:
        with tempfile.TemporaryDirectory() as folder:
            figures = measure(Path(folder) / name, **settings)
    print(json.dumps(figures, indent=2))
    sys.exit(any(figures["faults"].values()))
