"""The JavaScript client over HTTP, under Node, against a real server."""

import secrets

import pytest

from tests.clients.javascript import example, node
from tests.hosts.http_server import Server


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    token = secrets.token_hex(16)
    scenario, _ = example("whip-and-ogre")
    with Server(tmp_path_factory.mktemp("http") / "fights.sqlite", token=token) as server:
        return node("over_http.mjs", url=server.url, token=token, scenario=scenario | {"seed": 1})


def test_a_command_whose_reply_is_lost_is_sent_again_and_played_once(report):
    retry = report["retry"]
    assert retry["tries"] == 3
    assert retry["log"] == retry["outcome"]["events"]
    assert [event["type"] for event in retry["log"]].count("turn_ended") == 1


def test_a_stream_that_keeps_dropping_gives_each_event_once_and_in_order(report):
    stream = report["stream"]
    assert stream["streamed"] == stream["wanted"]
    assert stream["live"][:4] == [True, False, True, False]


def test_each_failure_has_a_code(report):
    errors = report["errors"]
    assert errors["refused"]["code"] == "unknown_combatant"
    assert errors["refused"]["place"].startswith("command")
    assert errors["token"]["code"] == errors["streamToken"]["code"] == "unauthorized"
    assert errors["path"]["code"] == "not_bolas"
    assert errors["dead"] == {"name": "BolasError", "code": "unreachable", "commandId": "b"}


def test_a_url_without_its_scheme_and_a_missing_viewer_are_refused_at_once(report):
    assert report["errors"]["scheme"] == report["errors"]["viewer"] == {"name": "TypeError"}


def test_the_url_keeps_its_scheme_and_path(report):
    assert report["proxied"] == "https://table.example/bolas/rpc"


def test_a_client_with_a_seat_cannot_be_talked_out_of_it_and_follows_the_fight(report):
    assert (report["seat"]["other"]["code"], report["seat"]["first"]) == ("not_your_combatant", 1)
