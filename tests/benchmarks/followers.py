"""Times a command while many streams follow its fight.

python -m tests.benchmarks.followers
"""

import json
import selectors
import socket
import statistics
import tempfile
import time
from pathlib import Path

import httpx

from bolas.hosts.http.connections import most_connections
from tests.benchmarks.pestering import long_fight
from tests.hosts.http_server import Server
from tests.hosts.protocol.client import request

TOKEN = "the-benchmarks-own-token"


def follow(port, token, after):
    stream = socket.create_connection(("127.0.0.1", port))
    query = f"encounter=fight&after={after}&text=true&token={token}"
    stream.sendall(f"GET /events?{query} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    return stream


def wait_for(streams, mark):
    with selectors.DefaultSelector() as selector:
        for stream in streams:
            selector.register(stream, selectors.EVENT_READ)
        while selector.get_map():
            for key, _ in selector.select():
                if mark in key.fileobj.recv(65536):
                    selector.unregister(key.fileobj)


def measure(server, client, followers):
    def call(method, **params):
        return client.post("/rpc", json=request(method, **params)).json()

    token = long_fight(call, "fight", 100)
    streams = [follow(server.port, token, call("view", encounter="fight")["result"]["seq"]) for _ in range(followers)]
    wait_for(streams, b"retry")
    replies, deliveries = [], []
    for actor in ["mira", "ogre"] * 15:
        began = time.perf_counter()
        seq = call("do", encounter="fight", command={"do": "end_turn", "actor": actor})["result"]["seq"]
        replies.append(time.perf_counter() - began)
        wait_for(streams, f"id: {seq}\n".encode())
        deliveries.append(time.perf_counter() - began)
    medians = (round(1000 * statistics.median(each), 1) for each in (replies, deliveries))
    return dict(zip(("followers", "ms to the reply", "ms to the last follower"), (followers, *medians), strict=True))


if __name__ == "__main__":
    most_connections()
    for count in (1, 900):
        with (
            tempfile.TemporaryDirectory() as folder,
            Server(Path(folder) / "fights.sqlite", token=TOKEN) as running,
            httpx.Client(base_url=running.url, headers={"Authorization": f"Bearer {TOKEN}"}, trust_env=False) as http,
        ):
            print(json.dumps(measure(running, http, count)))
