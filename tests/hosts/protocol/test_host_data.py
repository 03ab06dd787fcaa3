"""A sheet's `host` rides along untouched, and a prompt says which target it is for."""

import json

import pytest

from bolas.replay import audit, open_archive
from tests.cast import hero, ogre
from tests.hosts.protocol.client import Client, scenario, table

HOST = {
    "token": "鬼-7",
    "Token": None,
    "at": [1.5, -2, {"who": "mira", "kind": True}],
    "big": 2**40,
    "": {},
    "long": "x" * 2000,
}


@pytest.mark.parametrize("store", ["fights", "fights.sqlite"])
def test_host_data_comes_back_as_given_to_the_gm_and_its_own_side(tmp_path, store):
    foe = ogre(host=HOST, copies=2, reputation=2)
    table(hero(host={"token": 1}), foe, dice="manual", archive=open_archive(tmp_path / store))
    gm = Client(open_archive(tmp_path / store))
    gm("do", command={"do": "join", "combatant": ogre("late", host=HOST)})
    gm("do", command={"do": "identify", "actor": "mira", "target": "ogre-a"})
    gm.answer([6, 6])

    for caller in (gm, gm.side("foes"), gm.restarted()):
        statuses = caller("view", text=True)["combatants"]
        assert [statuses[who]["host"] for who in ("ogre-a", "ogre-b", "late")] == [HOST] * 3
    assert [each["host"] for each in gm("carry", side="foes")["combatants"]] == [HOST] * 3
    assert gm("why", who="late", field="host")["value"] == HOST
    party = gm.side("party")
    assert "sheet" in party("view")["combatants"]["ogre-a"]
    assert "鬼" not in json.dumps([party(each) for each in ("view", "events", "export")], ensure_ascii=False)
    assert audit(gm.archive.store("fight")).ok


def nested(depth):
    return {"in": nested(depth - 1)} if depth else {}


@pytest.mark.parametrize(
    ("host", "code"), [({"a": "x" * 4089}, "limit_host"), (nested(40), "limit_nesting"), ("7", "wrong_type")]
)
def test_host_data_past_a_limit_is_refused(host, code):
    assert Client().refusal("create", scenario=scenario(hero(host=host), ogre())) == code


@pytest.mark.parametrize("depth", range(24, 34))
def test_host_data_that_is_accepted_opens_again_however_deep(depth):
    gm = table()
    if "result" in gm.reply("do", command={"do": "join", "combatant": ogre("late", host=nested(depth))}):
        assert gm.restarted()("view")["combatants"]["late"]["host"] == nested(depth)
        assert audit(gm.archive.store("fight")).ok
    else:
        assert depth > 28


def asked(gm, command):
    prompt, found = gm("do", command=command)["prompt"], []
    while prompt is not None:
        found.append((prompt["who"], prompt["purpose"], prompt.get("target")))
        prompt = gm.answer([4] * prompt["dice"] if "dice" in prompt else prompt["options"][0])["prompt"]
    return found


def test_each_targets_rolls_name_it_in_sword_world():
    blast = {"Blast": {"use": {"area": 5, "standard_value": 30, "do": [{"harm": 3, "dice": "2d"}]}}}
    gm = table(hero(abilities=["Blast"]), ogre("one"), ogre("two"), options={"library": blast})

    rolls = asked(gm, {"do": "use", "actor": "mira", "ability": "Blast", "targets": ["one", "two"]})

    assert rolls == [("mira", "casting", None), ("mira", "damage", "one"), ("mira", "damage", "two")]


def test_each_targets_rolls_name_it_in_d6():
    giant = {"id": "giant", "side": "party", "size": "huge", "brawn": "9D", "finesse": "9D"}
    foes = [{"id": who, "side": "foes", "brawn": "2D", "finesse": "2D"} for who in ("one", "two")]
    gm = table(giant, *foes, ruleset="d6")

    rolls = asked(gm, {"do": "attack", "actor": "giant", "targets": ["one", "two"]})

    assert {(who, target) for who, _, target in rolls} == {("giant", None), ("one", "one"), ("two", "two")}
