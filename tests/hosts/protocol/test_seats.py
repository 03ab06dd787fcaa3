"""A seat acts and answers only for its own combatants and their servants."""

import json

import pytest

from bolas.hosts.campaign.links import Link, Links
from tests.cast import hero, ogre
from tests.hosts.protocol.client import Client, request, table

CALL = {"use": {"do": [{"summon": {key: each for key, each in ogre("wolf").items() if key != "side"}}]}}


def seat(gm, *actors, side="party"):
    return Client(gm.archive, gm.dispatcher, viewer=side, encounter="fight", actors=actors)


def end(who):
    return {"do": "end_turn", "actor": who}


@pytest.fixture
def gm():
    return table(hero(), hero("bren"), ogre())


def test_a_seat_acts_for_its_own_alone_by_param_or_by_transport(gm):
    for caller, params in ((gm, {"viewer": "party", "actors": ["mira"]}), (seat(gm, "mira"), {})):
        assert caller("view", **params)["plays"] == ["mira"]
        assert caller.error("do", command=end("bren"), **params)["message"] == "bren is not yours to play."
        assert caller.refusal("do", command=end("ogre"), **params) == "not_your_combatant"
        assert caller.refusal("say", line="end_turn", actor="bren", **params) == "not_your_combatant"
        assert caller("say", line="end_turn @bren", **params)["text"] == "bren is not yours to play."
    assert seat(gm, "bren")("say", line="end_turn")["played"]
    assert [each["turn"] for each in gm("view")["combatants"].values()] == ["waiting", "done", "waiting"]


def test_plays_is_the_whole_side_without_a_seat_and_nobody_for_a_watcher(gm):
    watcher = Client(gm.archive, gm.dispatcher, viewer="party", watches=True)
    plays = [each("view")["plays"] for each in (gm, gm.side("party"), watcher, seat(gm))]
    assert plays == [["mira", "bren", "ogre"], ["mira", "bren"], [], []]


def test_a_seat_can_be_narrowed_but_not_widened(gm):
    assert seat(gm, "mira", "bren")("view", actors=["bren"])["plays"] == ["bren"]
    for wider in (["mira", "bren", "ogre"], None):
        assert seat(gm, "mira")("view", actors=wider)["plays"] == ["mira"]
        assert seat(gm, "mira").refusal("do", command=end("bren"), actors=wider) == "not_your_combatant"
    assert seat(gm, "ogre").refusal("do", command=end("ogre")) == "not_your_combatant"
    assert gm.refusal("undo", actors=["mira"]) == "seat_needs_side"
    assert gm.refusal("view", viewer="party", actors=["mira"], ACTORS=["bren"]) == "duplicate_key"


def test_a_prompt_is_for_the_seat_of_whoever_is_asked():
    gm = table(hero(), hero("bren"), ogre(), first="foes")
    prompt = gm("do", command={"do": "attack", "actor": "ogre", "target": "bren"})["prompt"]["seq"]

    for value in ([6, 6], None):
        assert seat(gm, "mira").refusal("answer", prompt=prompt, value=value) == "not_your_combatant"
    for line in ("6 6", "(2D6+7) ＞ 12[6,6]+7 ＞ 19"):
        assert not seat(gm, "mira")("say", line=line)["played"]
    assert seat(gm, "bren")("answer", prompt=prompt, value=[6, 6])["prompt"] is None


def test_servants_go_with_their_owner_at_any_depth_whenever_they_come():
    cast = [hero(abilities=["Call"]), hero("bren"), hero("dog", owner="bren"), ogre()]
    gm = table(*cast, dice="auto", options={"library": {"Call": CALL}})
    mira = seat(gm, "mira", "late")

    mira("do", command={"do": "use", "actor": "mira", "ability": "Call"})
    for sheet in (hero("cub", owner="wolf"), hero("late"), hero("other")):
        gm("do", command={"do": "join", "combatant": sheet})

    assert mira("view")["plays"] == ["mira", "wolf", "cub", "late"]
    assert seat(gm, "dog")("view")["plays"] == ["dog"]
    mira("do", command=end("mira"))
    mira("do", command=end("cub"))


def test_each_seat_has_its_own_command_ids(gm):
    first = seat(gm, "mira")("do", command=end("mira"), command_id="1")

    assert seat(gm, "bren")("do", command=end("bren"), command_id="1")["seq"] > first["seq"]
    assert seat(gm, "mira").restarted()("do", command=end("mira"), command_id="1") == first


def test_a_seat_cannot_pick_from_anothers_numbered_choice():
    gm = table(hero(), hero("bren"), ogre("rat-a"), ogre("rat-b"))
    assert "2" in seat(gm, "bren")("say", line="attack rat sword")["text"]

    assert not seat(gm, "mira")("say", line="1")["played"]
    assert seat(gm, "bren")("say", line="1")["played"]


def test_each_request_of_a_batch_has_its_own_seat(gm):
    asked = [{"viewer": "party", "actors": ["mira"]}, {"viewer": "party"}]
    batch = [request("do", encounter="fight", command=end("bren"), **each) for each in asked]

    assert ["result" in each for each in json.loads(gm.dispatcher.handle_line(json.dumps(batch)))] == [False, True]


def test_a_link_kept_before_there_were_seats_has_the_whole_side():
    kept = {"id": "a", "side": "party", "encounters": ["one"], "watches": False, "label": "", "language": None}
    assert Links({"a": kept}).find("a") == Link("a", "party", ("one",), actors=None)


def test_a_speakers_line_may_act_for_their_servant_and_is_their_own_unless_it_says_so():
    gm = table(hero(), hero("bren"), hero("dog", owner="mira"), ogre())
    assert not gm("say", line="end-turn @bren", actor="mira")["played"]
    assert gm("say", line="end-turn", actor="mira")["played"]
    assert gm("view")["next_actors"] == ["bren", "dog"]
    assert gm("say", line="end-turn @dog", actor="mira")["played"]
