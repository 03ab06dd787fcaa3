"""A real server with few open files, and callers who are silent or greedy."""

import json
import socket
from contextlib import ExitStack, suppress

import httpx
import pytest

from tests.benchmarks.followers import follow
from tests.cast import hero, ogre
from tests.hosts.http_server import Server
from tests.hosts.protocol.client import END_TURN, request, scenario

resource = pytest.importorskip("resource")

TOKEN = "a-token-for-these-tests"
FILES = 200
PATIENCE_SECONDS = 60


class Table:
    """A server that can hold 104 connections, of which one token may have 78, with one fight."""

    def __init__(self, folder, stack):
        def few_files():
            resource.setrlimit(resource.RLIMIT_NOFILE, (FILES, FILES))

        self.stack, self.errors = stack, folder / "errors"
        settings = {"preexec_fn": few_files, "stderr": stack.enter_context(self.errors.open("wb"))}
        self.server = stack.enter_context(Server(folder / "fights.sqlite", token=TOKEN, **settings))
        self.call("create", scenario=scenario(hero(name="ミラ" * 400), ogre()))
        self.tokens = self.call("tokens")["result"]["tokens"]

    def post(self, body, token=TOKEN):
        headers = {"Authorization": f"Bearer {token}"}
        return httpx.post(self.server.url, content=body, headers=headers, trust_env=False, timeout=PATIENCE_SECONDS)

    def call(self, method, token=TOKEN, **params):
        return self.post(json.dumps(request(method, encounter="fight", **params)), token).json()

    def connect(self, sent=b""):
        connection = self.stack.enter_context(socket.socket())
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        connection.settimeout(PATIENCE_SECONDS)
        connection.connect(("127.0.0.1", self.server.port))
        with suppress(ConnectionError):
            connection.sendall(sent)
        return connection

    def posting(self, length):
        headers = f"Host: localhost\r\nAuthorization: Bearer {self.tokens['party']}\r\nContent-Length: {length}"
        return f"POST /rpc HTTP/1.1\r\n{headers}\r\n\r\n".encode()


@pytest.fixture
def table(tmp_path):
    with ExitStack() as stack:
        yield Table(tmp_path, stack)


def is_dropped(connection):
    """Wait for the server to hang up. A connection that it keeps ends in a timeout."""
    with suppress(ConnectionError):
        while connection.recv(65536):
            pass
    return True


@pytest.mark.slow
def test_silent_connections_lock_nobody_out_and_are_dropped_while_a_stream_stays(table):
    stream = table.stack.enter_context(follow(table.server.port, table.tokens["party"], 4))
    stream.settimeout(PATIENCE_SECONDS)
    stream.recv(65536)
    silent = [table.connect() for _ in range(2 * FILES)]
    slow = [table.connect(b"POST /rpc HTTP/1.1\r\nHo"), table.connect(table.posting(100) + b"{")]

    assert "result" in table.call("view")
    assert all(map(is_dropped, silent + slow))

    table.call("do", command=END_TURN)
    assert any(b"turn_ended" in stream.recv(65536) for _ in range(3))
    assert table.errors.read_bytes() == b""


def test_one_token_may_hold_only_its_share_of_the_connections(table):
    streams = [table.stack.enter_context(follow(table.server.port, table.tokens["party"], 4)) for _ in range(90)]

    statuses = [each.recv(12)[-3:] for each in streams]

    assert (statuses.count(b"200"), statuses.count(b"429")) == (78, 12)
    assert table.call("view", table.tokens["party"])["error"]["data"]["code"] == "limit_connections"
    assert "result" in table.call("view", table.tokens["foes"])


def test_a_sides_request_is_held_to_less_than_the_gms(table):
    body = json.dumps(request("list")) + " " * 2_000_000
    assert [table.post(body, each).status_code for each in (table.tokens["party"], TOKEN)] == [413, 200]


def test_head_on_a_stream_ends(table):
    asked = f"HEAD /events?encounter=fight&token={TOKEN} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
    connection = table.connect(asked + asked.replace(b"\r\n\r\n", b"\r\nConnection: close\r\n\r\n"))
    assert b"".join(iter(lambda: connection.recv(65536), b"")).count(b"200 OK") == 2
