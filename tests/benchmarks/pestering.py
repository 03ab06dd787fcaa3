"""A player who asks the load test's own server for as much as they can."""

import http.client
import json
import threading
from contextlib import contextmanager, suppress

from tests.cast import hero, ogre, section
from tests.hosts.protocol.client import SWORD, request, scenario

HOSTILE_TABLE = "hostile"
EVENTS = 4_000
EXPORTS = [request("export", encounter=HOSTILE_TABLE)] * 1_000
DEMANDS = {"export": EXPORTS, "roll": [request("roll", command="x100 K100@3r100")] * 100, "unread": EXPORTS}
_AT_ONCE = 8


def long_fight(call, name, events=EVENTS):
    """Play a fight to so many events, and return the party's token for it."""
    cast = hero(race="dwarf", hp=100_000), ogre(sections=[section(hp=100_000)])
    call("create", encounter=name, scenario=scenario(*cast))
    a_round = [SWORD, {"do": "end_turn", "actor": "mira"}, {"do": "end_turn", "actor": "ogre"}]
    while [call("do", encounter=name, command=each)["result"]["seq"] for each in a_round][-1] < events:
        pass
    return call("tokens", encounter=name)["result"]["tokens"]["party"]


@contextmanager
def pestering(demand, port_now, call):
    """Keep several of one kind of demand going for as long as the block lasts. With None, do nothing."""
    if demand is None:
        yield
        return
    headers = {"Authorization": f"Bearer {long_fight(call, HOSTILE_TABLE)}"}
    body, done, unread = json.dumps(DEMANDS[demand]).encode(), threading.Event(), []

    def pester():
        while not done.is_set():
            connection = http.client.HTTPConnection("127.0.0.1", port_now(), timeout=60)
            with suppress(OSError, http.client.HTTPException):
                connection.request("POST", "/rpc", body, headers)
                reply = connection.getresponse()
                unread.append(connection) if demand == "unread" else reply.read()
            done.wait(0.05)

    for _ in range(_AT_ONCE):
        threading.Thread(target=pester, daemon=True).start()
    try:
        yield
    finally:
        done.set()
        for connection in unread:
            connection.close()
