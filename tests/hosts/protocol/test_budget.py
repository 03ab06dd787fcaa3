"""What one caller may ask of the dispatcher, and that threads may share it."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

from jsonschema import validate

from bolas.encounter import limits
from bolas.hosts.protocol import Dispatcher, call, jsonrpc
from bolas.hosts.protocol.dispatcher import Method
from bolas.hosts.protocol.params import EncounterParams
from bolas.hosts.schema import json_schema
from bolas.replay.audit import audit
from tests.cast import hero, ogre, section
from tests.hosts.protocol.client import END_TURN, SWORD, Client, request, scenario, table

FIDGETS = [{"do": do, "actor": "mira", "item": "sword"} for do in ("drop", "pick_up")]


def batch(client, requests):
    return json.loads(client.dispatcher.handle_line(json.dumps(requests), **client.caller))


def codes(replies):
    return [each["error"]["data"]["code"] if "error" in each else "ok" for each in replies]


def test_a_sides_batch_stops_once_its_replies_are_large():
    party = table(hero(name="ミラ" * 400), ogre()).side("party")

    replies = batch(party, [request("export", number, encounter="fight") for number in range(1000)])

    assert [each["id"] for each in replies] == list(range(1000))
    assert list(dict.fromkeys(codes(replies))) == ["ok", "limit_batch_reply"]
    assert len(json.dumps(replies, ensure_ascii=False)) < 3 * limits.MIB


def test_a_batch_stops_once_it_has_taken_long_and_what_is_refused_is_not_played(monkeypatch):
    gm, seconds = table(dice="auto"), iter(range(100))
    monkeypatch.setattr(jsonrpc, "_clock", lambda: next(seconds))
    looks = [request("view", encounter="fight")] * 3

    replies = batch(gm.side("party"), [*looks, request("do", encounter="fight", command=END_TURN)])

    assert codes(replies) == ["ok", "ok", "ok", "limit_batch_work"]
    assert (replies[-1]["error"]["code"], gm("view")["next_actors"]) == (-32003, ["mira"])


def test_a_roll_with_far_too_many_faces_is_refused_unread():
    error = Client().error("roll", command="2D6", dice=[1] * 200_000)
    assert (error["data"]["code"], len(json.dumps(error)) < 300) == ("limit_faces", True)


def test_free_commands_cannot_push_an_attack_beyond_undo():
    gm = table(dice="auto", seed=1)
    before = gm("view")["combatants"]
    gm("do", command=SWORD)
    for command in FIDGETS * 75:
        gm.side("party")("do", command=command)
    gm("do", command=END_TURN)
    gm("do", command={"do": "end_turn", "actor": "ogre"})

    told = [gm("undo", text=True)["events"][0]["text"] for _ in range(153)]

    assert "Attack ogre with sword" in told[-1]
    assert gm("view")["combatants"] == before
    assert audit(gm.archive.store("fight")).ok


def test_a_side_cannot_grow_a_log_without_end(monkeypatch):
    monkeypatch.setattr(call, "SIDE_ACTIONS", 6)
    gm = table()
    party = gm.side("party")

    replies = [party.reply("do", command=each) for each in FIDGETS * 4]

    assert codes(replies) == ["ok"] * 6 + ["limit_side_actions"] * 2
    assert party("view")["actor"] == "mira" and gm("do", command=END_TURN)


def test_the_schema_takes_a_whole_number_as_a_command_id():
    validate({"encounter": "a", "command_id": 7, "line": "status"}, json_schema("SayParams", rulesets=["d6"]))


def test_work_on_one_encounter_holds_up_only_that_one():
    began, may_end = threading.Event(), threading.Event()

    def dawdle(call, params):
        call.open(params.encounter)
        began.set()
        return {"ended": may_end.wait(60)}

    archive = table().archive
    gm = Client(archive, Dispatcher(archive, more_methods={"dawdle": Method(EncounterParams, dawdle)}))
    with ThreadPoolExecutor(2) as pool:
        slow = pool.submit(gm, "dawdle")
        began.wait(60)
        same = pool.submit(gm, "view")
        gm("create", encounter="other", scenario=scenario())
        assert not same.done()
        may_end.set()
        assert slow.result()["ended"] and same.result()["round"] == 1


def test_threads_that_race_on_encounters_in_a_small_cache_lose_nothing():
    archive = Client().archive
    gm, names = Client(archive, Dispatcher(archive, cache=2)), "abcd"
    for name in names:
        gm("create", encounter=name, scenario=scenario(hero(), ogre(sections=[section(hp=1000)])))
    scratch = {"do": "apply_damage", "target": "ogre", "amount": 1, "reason": "x"}

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda name: gm("do", encounter=name, command=scratch), names * 50))

    assert [gm("view", encounter=name)["combatants"]["ogre"]["hp"] for name in names] == [950] * 4
