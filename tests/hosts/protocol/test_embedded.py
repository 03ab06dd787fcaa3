import json

import pytest

from bolas.hosts.protocol.embedded import Embedded
from tests.clients.javascript import example


def call(embedded, method, **params):
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": {"encounter": "marsh", **params}}
    return json.loads(embedded.handle(json.dumps(request)))


@pytest.fixture
def lines():
    embedded = Embedded()
    call(embedded, "create", scenario=example("whip-and-ogre")[0])
    return dict(json.loads(embedded.unkept()))["marsh"]


def test_a_restored_log_is_not_handed_over_again(lines):
    embedded = Embedded()
    assert json.loads(embedded.restore("marsh", "\r\n".join(lines) + "\r\n"))["result"] == {"seq": 4}

    outcome = call(embedded, "do", command={"do": "end_turn", "actor": "mira"})["result"]

    ((encounter, (line,)),) = json.loads(embedded.unkept())
    assert (encounter, json.loads(line)["events"]) == ("marsh", outcome["events"])


@pytest.mark.parametrize("damage", [lambda log: "", lambda log: log[:-9], lambda log: log + "\n\ud800"])
def test_a_damaged_log_is_refused_and_leaves_room_for_a_sound_one(lines, damage):
    embedded, log = Embedded(), "\n".join(lines)
    assert json.loads(embedded.restore("marsh", damage(log)))["error"]["code"] == -32002
    assert "result" in json.loads(embedded.restore("marsh", log))
    assert json.loads(embedded.restore("marsh", log))["error"]["data"]["code"] == "encounter_exists"
