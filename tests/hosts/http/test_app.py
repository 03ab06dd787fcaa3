import asyncio
import http.client
import itertools
import json
import mimetypes
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from bolas.encounter import limits
from bolas.hosts.http.app import Service
from bolas.hosts.http.tokens import Caller, Tokens
from bolas.replay import MemoryArchive
from tests.benchmarks.load_test import compare, measure
from tests.hosts.http_server import Server
from tests.hosts.protocol.client import END_TURN, SWORD, request, scenario

GM_TOKEN = "a-token-for-these-tests"
ORIGIN = "https://table.example"


class Http(httpx.Client):
    def __init__(self, server, token):
        super().__init__(base_url=server.url, headers={"Authorization": f"Bearer {token}"}, trust_env=False, timeout=60)

    def call(self, method, **params):
        reply = self.post("/rpc", json=request(method, **params)).json()
        return reply["result"] if "result" in reply else reply["error"]["data"]["code"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    (folder / "site").mkdir()
    (folder / "site/index.html").write_text("<p>The table</p>")
    options = [
        "--allow-origin",
        "HTTPS://Table.example:443/",
        "--allow-host",
        "gm.example",
        "--static",
        folder / "site",
    ]
    with Server(folder / "fights.sqlite", *options, token=GM_TOKEN) as running:
        yield running


@pytest.fixture
def gm(server):
    with Http(server, GM_TOKEN) as client:
        yield client


@pytest.fixture
def name(gm, request):
    """The id of a new fight with typed dice."""
    name = f"戦闘/{request.node.name}"
    gm.call("create", encounter=name, scenario=scenario(), dice="manual")
    return name


@pytest.fixture
def party(server, gm, name):
    with Http(server, gm.call("tokens", encounter=name)["tokens"]["party"]) as client:
        yield client


def messages(response):
    """Yield a stream's events, checking that each one's id is its number."""
    last_id = None
    for line in response.iter_lines():
        field, _, value = line.partition(": ")
        last_id = value if field == "id" else last_id
        if field == "data":
            assert json.loads(value)["seq"] == int(last_id)
            yield json.loads(value)


def test_it_listens_on_loopback_and_answers_at_both_paths(server, gm):
    assert server.url.startswith("http://127.0.0.1:")
    for path in ("/rpc", "/"):
        assert "encounters" in gm.post(path, json=request("list")).json()["result"]
    assert gm.post("/rpc", json={"jsonrpc": "2.0", "method": "list"}).status_code == 204
    assert gm.post("/rpc", content=b"{").json()["error"]["code"] == -32700
    assert gm.post("/rpc", content=b"").json()["error"]["code"] == -32600


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", f"Basic {GM_TOKEN}", "Bearer a.b", b"Bearer \xff"])
def test_without_a_valid_token_nothing_is_answered(gm, header):
    headers = {"Authorization": header}

    for response in (gm.post("/rpc", json=request("list"), headers=headers), gm.get("/events", headers=headers)):
        assert (response.status_code, response.json()["error"]["data"]["code"]) == (401, "unauthorized")


def test_a_side_token_is_good_only_as_it_was_made():
    tokens = Tokens(GM_TOKEN)
    party, foes = tokens.for_side("a", "party"), tokens.for_side("a", "foes")

    assert tokens.caller(party) == Caller("party", "a")
    assert tokens.caller(foes.partition(".")[0] + "." + party.partition(".")[2]) is None
    assert Tokens("another-gm-token").caller(party) is None


def test_a_side_token_commands_its_own_side_in_its_own_encounter(gm, party, name):
    gm.call("create", encounter="elsewhere", scenario=scenario())

    assert party.call("do", encounter=name, command=END_TURN)["prompt"] is None
    assert party.call("do", encounter=name, command=END_TURN | {"actor": "ogre"}) == "not_your_combatant"
    assert "hp" not in party.call("view", encounter=name)["combatants"]["ogre"]
    assert party.call("view", encounter="elsewhere") == "not_your_encounter"
    assert party.call("tokens", encounter=name) == "gm_only"
    assert party.get("/events", params={"encounter": "elsewhere"}).status_code == 403
    assert party.get("/events", params={"encounter": name, "viewer": "gm"}).status_code == 403


def test_an_allowed_origin_passes_preflight_and_can_read_even_an_error(gm):
    asking = {"Origin": ORIGIN, "Access-Control-Request-Method": "POST", "Authorization": ""}

    preflight = gm.options("/rpc", headers=asking)

    assert (preflight.status_code, preflight.headers["access-control-allow-origin"]) == (204, ORIGIN)
    assert "Authorization" in preflight.headers["access-control-allow-headers"]
    private = gm.options("/rpc", headers=asking | {"Access-Control-Request-Private-Network": "true"})
    assert (private.status_code, private.headers["access-control-allow-private-network"]) == (204, "true")
    assert gm.post("/rpc", headers=asking).headers["access-control-allow-origin"] == ORIGIN


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({"Origin": "https://other.example"}, "origin_not_allowed"),
        ({"Origin": f"{ORIGIN}.other.example"}, "origin_not_allowed"),
        ({"Origin": "null"}, "origin_not_allowed"),
        ({"Host": "other.example"}, "host_not_allowed"),
        ({"Host": "localhost.other.example", "Origin": "http://localhost.other.example"}, "host_not_allowed"),
        ({"Host": "["}, "host_not_allowed"),
    ],
)
def test_another_site_is_refused_even_with_a_token(gm, headers, code):
    create = request("create", encounter="foreign", scenario=scenario())

    for response in (gm.post("/rpc", json=create, headers=headers), gm.options("/rpc", headers=headers)):
        assert (response.status_code, response.json()["error"]["data"]["code"]) == (403, code)
        assert "access-control-allow-origin" not in response.headers
    assert "foreign" not in gm.call("list")["encounters"]


def test_its_own_pages_and_names_are_let_in(server, gm):
    for headers in ({"Origin": server.url}, {"Host": "localhost:1"}, {"Host": "[::1]:1"}, {"Host": "GM.example"}):
        assert gm.post("/rpc", json=request("list"), headers=headers).status_code == 200
    assert gm.get("/", headers={"Authorization": ""}).text == "<p>The table</p>"
    assert gm.get("/%2e%2e/fights.sqlite").status_code == 404


def test_a_request_past_the_limit_is_refused_whether_or_not_it_declares_its_size(server, gm):
    at_the_limit = json.dumps(request("list")).encode().ljust(limits.LINE_BYTES)
    declared = http.client.HTTPConnection("127.0.0.1", server.port)
    declared.request("POST", "/rpc", headers={"Authorization": f"Bearer {GM_TOKEN}", "Content-Length": str(10**10)})

    assert declared.getresponse().status == 413
    declared.close()
    assert "4 MiB" in gm.post("/rpc", content=iter([at_the_limit, b" "])).json()["error"]["message"]
    assert "result" in gm.post("/rpc", content=at_the_limit).json()


def test_a_stream_catches_up_and_then_follows_live_as_the_side_sees_it(gm, party, name):
    token = party.headers["Authorization"].removeprefix("Bearer ")
    query = {"encounter": name, "after": 1, "token": token, "text": "true"}

    with party.stream("GET", "/events", params=query, headers={"Authorization": ""}) as response:
        stream = messages(response)
        streamed = [next(stream)]
        outcome = gm.call("do", encounter=name, command=SWORD)
        for _ in ("accuracy", "damage"):
            outcome = gm.call("answer", encounter=name, prompt=outcome["seq"], value=[3, 4])
        streamed += itertools.islice(stream, outcome["seq"] - 2)

    assert streamed == party.call("events", encounter=name, after=1, text=True)["events"]
    assert (streamed[-1]["amount"], "hp" in streamed[-1]) == (8, False)


def test_a_stream_resumes_from_the_last_event_id_and_refuses_a_bad_query(gm, name):
    with gm.stream(
        "GET", "/events", params={"encounter": name, "after": 0}, headers={"Last-Event-ID": "2"}
    ) as response:
        assert next(messages(response))["seq"] == 3

    assert gm.get("/events", params={"encounter": "none"}).status_code == 404
    assert gm.get("/events", params={"encounter": name, "after": "-1"}).status_code == 400
    assert gm.get("/events").status_code == 400


@pytest.mark.skipif(sys.platform == "win32", reason="Needs SIGINT and file modes.")
def test_tokens_outlive_a_restart_and_an_interrupt_ends_the_streams(tmp_path):
    file = tmp_path / "logs.token"
    with Server(tmp_path / "logs") as first, Http(first, file.read_text().strip()) as gm:
        gm.call("create", encounter="a", scenario=scenario())
        token = gm.call("tokens", encounter="a")["tokens"]["party"]
        with gm.stream("GET", "/events", params={"encounter": "a"}) as response:
            stream = messages(response)
            next(stream)
            first.process.send_signal(signal.SIGINT)
            assert [each["seq"] for each in stream] == [2, 3, 4]
        assert first.process.wait() == 0

    with Server(tmp_path / "logs") as second, Http(second, token) as party:
        assert party.call("view", encounter="a")["viewer"] == "party"
    assert file.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "either --stdio or --http"),
        (["--stdio", "--http"], "either --stdio or --http"),
        (["--stdio", "--token", "x"], "--token goes only with --http"),
        (["--http", "--allow-origin", "*"], "is not an origin"),
        (["--http", "--allow-origin", f"{ORIGIN}/game"], "is not an origin"),
        (["--http", "--port", "0", "--token", ""], "A token must be"),
        (["--http", "--static", "missing"], "not a folder"),
        (["--http", "--static", "."], "must be outside it"),
    ],
)
def test_unusable_options_get_a_message(bolas, tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)

    ran = bolas("serve", "--store", "logs", *options)

    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


def test_a_port_in_use_gets_a_message(bolas, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = bolas("serve", "--http", "--store", tmp_path, "--port", taken.getsockname()[1])
    assert (ran.status, "Cannot listen on 127.0.0.1" in ran.err) == (2, True)


def test_a_kill_under_load_loses_and_doubles_nothing(tmp_path):
    figures = measure(tmp_path / "fights.sqlite", encounters=8, clients=4, commands=120, cache=3)

    assert figures["acknowledged"] >= 120
    assert figures["faults"] == {"lost": 0, "doubled": 0, "unacknowledged": 0}
    assert compare(tmp_path / "fights.sqlite", {("fight-0", "never sent"): []})["lost"] == 1


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("a.js", "text/javascript; charset=utf-8"),
        ("a.MJS", "text/javascript; charset=utf-8"),
        ("a.css", "text/css; charset=utf-8"),
        ("a.wasm", "application/wasm"),
        ("a.svg", "image/svg+xml"),
    ],
)
def test_a_static_files_type_is_not_the_systems_to_say(tmp_path, monkeypatch, name, kind):
    (tmp_path / name).write_text("x")
    monkeypatch.setitem(mimetypes.types_map, name[1:].lower(), "text/plain")
    assert mimetypes.guess_type(name)[0] == "text/plain"
    app = Service(MemoryArchive(), Tokens(GM_TOKEN), 1, "en").app([], [], tmp_path)

    async def fetch():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost") as client:
            return await client.get(f"/{name}")

    # In a thread, since the browser tests may have left a loop running in this one.
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(asyncio.run, fetch()).result().headers["content-type"] == kind
