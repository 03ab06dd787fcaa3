import json
import random
import subprocess
import sys

import pytest

from bolas.encounter import limits
from bolas.hosts.protocol import Dispatcher
from bolas.hosts.protocol.dispatcher import METHODS
from bolas.replay.stores.archive import MemoryArchive
from tests.hosts.protocol.client import SWORD, request, scenario, table


def send(line, **caller):
    reply = Dispatcher(MemoryArchive()).handle_line(
        line if isinstance(line, str | bytes) else json.dumps(line), **caller
    )
    return reply and json.loads(reply.encode())


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


@pytest.mark.parametrize(
    ("line", "number", "code", "reply_id"),
    [
        ("{", -32700, "parse_error", None),
        (b'"\xff"', -32700, "parse_error", None),
        ('{"jsonrpc": "2.0", "id": NaN, "method": "list"}', -32700, "parse_error", None),
        ('{"jsonrpc": "2.0", "id": 1e999, "method": "list"}', -32700, "parse_error", None),
        ("[]", -32600, "invalid_request", None),
        ("null", -32600, "invalid_request", None),
        ({"id": 7, "method": "list"}, -32600, "invalid_request", 7),
        ({"jsonrpc": "2.0", "method": 1}, -32600, "invalid_request", None),
        ({"jsonrpc": "2.0", "id": True, "method": "list"}, -32600, "invalid_request", None),
        ({"jsonrpc": "2.0", "id": 7, "method": "list", "params": "x"}, -32600, "invalid_request", 7),
        ({"jsonrpc": "2.0", "id": 7, "method": "view", "params": ["fight"]}, -32602, "params_by_name", 7),
        (request("fly", "a"), -32601, "unknown_method", "a"),
        (request("tokens", encounter="fight"), -32601, "no_tokens", 1),
        (request("view"), -32602, "missing_key", 1),
        (request("view", encounter=5), -32602, "wrong_type", 1),
        (request("view", encounter="fight", veiwer="party"), -32602, "unknown_key", 1),
        (request("view", encounter="fight"), -32602, "unknown_encounter", 1),
        (request("list", lang=["ja"]), -32602, "wrong_shape", 1),
        (request("answer", encounter="fight", prompt=1, value=nested(33)), -32602, "limit_nesting", 1),
        pytest.param("[" * 200_000, -32600, "limit_nesting", None, id="deep"),
        pytest.param("9" * 5000, -32600, "limit_number", None, id="digits"),
        pytest.param(" " * limits.LINE_BYTES + "1", -32600, "limit_line", None, id="long"),
        pytest.param([request("list")] * 1001, -32600, "limit_batch", None, id="batch"),
    ],
)
def test_a_bad_line_gets_its_standard_number_and_a_stable_code(line, number, code, reply_id):
    reply = send(line)

    assert (reply["error"]["code"], reply["error"]["data"]["code"], reply["id"]) == (number, code, reply_id)
    assert code not in reply["error"]["message"]


@pytest.mark.parametrize("request_id", [0, "", 1.5, None, "ミラ", "\ud800", "a\u2028b"])
def test_an_id_comes_back_as_it_went_on_one_line(request_id):
    line = Dispatcher(MemoryArchive()).handle_line(json.dumps(request("list", request_id)))

    assert len(line.splitlines()) == 1
    assert json.loads(line.encode()) == {"jsonrpc": "2.0", "id": request_id, "result": {"encounters": []}}


def test_a_batch_runs_in_order_and_notifications_get_no_reply():
    create = {"jsonrpc": "2.0", "method": "create", "params": {"encounter": "a", "scenario": scenario()}}
    failing = {"jsonrpc": "2.0", "method": "fly"}

    listed, junk = send([create, failing, request("list"), 5])

    assert listed["result"] == {"encounters": ["a"]}
    assert junk["error"]["code"] == -32600
    assert [send(create), send([create, failing]), send(" \r\n")] == [None, None, None]


def test_the_message_is_in_the_language_of_the_request_or_else_of_the_transport():
    def message(caller, **params):
        return send(request("view", encounter="x", **params), language=caller)["error"]["message"]

    assert message("en") == message("ja", lang="en") == 'There is no encounter "x".'
    assert message("ja") == message("en", lang="ja") == "「x」という戦闘はありません。"


def test_a_fault_in_a_rule_is_an_internal_error_that_tells_the_caller_nothing(monkeypatch, caplog):
    gm = table()
    with monkeypatch.context() as patch:
        patch.setattr("bolas.encounter.play.referee.Referee.play", lambda *_: {}["the seed"])
        error = gm.error("do", command=SWORD)

    assert (error["code"], error["data"]) == (-32603, {"code": "internal_error", "details": {}})
    assert "the seed" in caplog.text
    assert gm("do", command=SWORD)["prompt"]["purpose"] == "accuracy"


def test_no_mangled_request_is_an_internal_error():
    chance = random.Random(6)
    junk = [None, True, -1, 0, 3.5, 10**7, 10**30, "", " ", "gm", "mira", "../x", "\0", "\ud800", [], [[]], {}, {"": 1}]
    good = {"encounter": "fight", "command": SWORD, "scenario": scenario(), "value": [3, 4], "actor": "mira"}
    good |= {"who": "ogre", "field": "hp", "viewer": "party", "at": 2, "after": 1, "command_id": "a", "lang": "ja"}

    def mangled(value):
        if chance.random() < 0.08:
            return chance.choice(junk)
        if isinstance(value, list):
            return [mangled(each) if chance.random() < 0.5 else each for each in value]
        return {key: mangled(each) for key, each in value.items()} if isinstance(value, dict) else value

    gm, codes = table(), set()
    for _ in range(1500):
        name = chance.choice(list(METHODS))
        good["prompt"] = gm("view")["seq"]
        fields = [each.name for each in METHODS[name].params.__attrs_attrs__]
        params = {key: good.get(key) for key in fields if key in good and (key != "viewer" or chance.random() < 0.3)}
        reply = json.loads(gm.dispatcher.handle_line(json.dumps(request(name) | {"params": mangled(params)})))
        codes.add(reply.get("error", {}).get("code"))

    assert -32603 not in codes
    assert {None, -32602, -32000, -32001} <= codes


def test_the_dispatcher_needs_only_the_core_and_starts_no_thread():
    barred = ["PIL", "filelock", "jinja2", "rich", "sqlite3", "starlette", "typer", "uvicorn"]
    program = f"""
import sys, threading
sys.modules.update(dict.fromkeys({barred}))
from bolas.hosts.protocol import Dispatcher
from bolas.replay.stores.archive import MemoryArchive
print(Dispatcher(MemoryArchive()).handle_line(sys.argv[1]), threading.active_count(), sep="\\n")
"""
    calls = [
        request("create", encounter="a", scenario=scenario()),
        request("why", encounter="a", who="ogre", field="hp"),
        request("roll", command="2D6"),
    ]
    ran = subprocess.run([sys.executable, "-c", program, json.dumps(calls)], capture_output=True, check=True)

    replies, threads = map(json.loads, ran.stdout.splitlines())
    assert ["result" in each for each in replies] == [True] * 3
    assert threads == 1
