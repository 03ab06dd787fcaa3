"""Two real servers on one PostgreSQL, with no token given to either."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.benchmarks.load_test import measure
from tests.hosts.http_server import Server
from tests.hosts.protocol.client import END_TURN, request, scenario

pytestmark = pytest.mark.slow

# Under the 15 seconds after which a stream looks for itself, so only a notice from the database can be in time.
PATIENCE_SECONDS = 12


@pytest.fixture
def pair(postgres):
    url = postgres.new_store()
    with Server(url) as one, Server(url) as other:
        ((token,),) = postgres.execute("SELECT value FROM bolas_kept WHERE shelf = 'token'", url)
        headers = {"Authorization": "Bearer " + token.strip('"')}
        settings = {"headers": headers, "trust_env": False, "timeout": PATIENCE_SECONDS}
        with (
            httpx.Client(base_url=one.url, **settings) as first,
            httpx.Client(base_url=other.url, **settings) as second,
        ):
            call(first, "create", scenario=scenario())
            yield first, second


def call(server, method, **params):
    return server.post("/rpc", json=request(method, encounter="fight", **params)).json()["result"]


def test_a_stream_on_one_server_is_woken_by_a_command_on_the_other(pair, postgres):
    one, other = pair
    with other.stream("GET", "/events", params={"encounter": "fight"}) as stream:
        lines = stream.iter_lines()
        next(line for line in lines if "round_began" in line)
        call(one, "do", command=END_TURN)
        assert any("turn_ended" in line for line in lines)
        postgres.drop_connections()
        call(one, "do", command={"do": "end_turn", "actor": "ogre"})
        assert any("round_began" in line for line in lines)


def test_tokens_links_and_rooms_and_their_revocation_hold_on_both(pair):
    one, other = pair
    tokens, (link,) = call(one, "tokens"), call(one, "add_link", side="party")["links"]

    def statuses():
        asked = [{"Authorization": f"Bearer {each}"} for each in (tokens["tokens"]["party"], link["token"])]
        replies = [other.post("/rpc", json=request("list"), headers=each) for each in asked]
        return [each.status_code for each in (*replies, other.get(tokens["rooms"]["party"] + "/v2/version"))]

    assert statuses() == [200, 200, 200]
    call(one, "revoke_link", link=link["link"])
    call(one, "revoke_room", side="party")
    assert statuses() == [200, 401, 403]


def test_a_rooms_retry_that_lands_on_the_other_server_is_played_once(pair):
    one, other = pair
    path = call(one, "tokens")["rooms"]["party"] + "/v2/game_system/Bolas/roll?command=attack:ogre:sword"
    one.get(path)
    seq = call(one, "view")["seq"]
    assert other.get(path).json()["ok"] and call(one, "view")["seq"] == seq


def test_while_the_database_is_down_a_browsers_stream_is_told_to_come_back(pair, postgres):
    one, _ = pair
    (link,) = call(one, "add_link", side="party")["links"]
    browser, linked = {"Accept": "text/event-stream"}, {"Authorization": f"Bearer {link['token']}"}

    def follow(headers):
        reply = one.get("/events", params={"encounter": "fight"}, headers=headers, timeout=60)
        return reply.status_code, reply.text.startswith("retry:")

    postgres.crash()
    try:
        with ThreadPoolExecutor() as threads:
            replies = list(threads.map(follow, [browser, browser | linked, {}]))
    finally:
        postgres.start()
    assert replies == [(200, True), (200, True), (500, False)]


def test_killing_a_server_and_then_the_database_loses_and_doubles_nothing(postgres):
    figures = measure(postgres.new_store(), encounters=4, clients=6, commands=150, cache=2, database=postgres)
    assert figures["faults"] == {"lost": 0, "doubled": 0, "unacknowledged": 0}
