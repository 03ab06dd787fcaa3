"""Stores and desks that release 1.1.0's own page wrote, in each kind of store.

At the Ford, Mira took 15 and found a tusk, Kit took 9, Bo died, and all four gained 60 XP. Kit sat out the Wood, where
Sol was level 6 and took 10. Next fight was pressed, and then Sol was healed by 4. In the draft, Bridge, the GM gave
Mira Evasion 9 and 30 HP, and added two trolls. Each JSON file has the links, rooms and shelf as it gave them.
"""

import json
import zipfile
from itertools import count
from pathlib import Path

import httpx
import pytest

from tests.cast import hero, ogre
from tests.hosts.campaign.desk import Desk, killed_at
from tests.hosts.web.evening import call, serving

DESKS = Path(__file__).parents[2] / "golden" / "desks-of-1.1.0.zip"
TOKEN = "a-token-of-release-one-one"


def unpacked(folder):
    with zipfile.ZipFile(DESKS) as packed:
        packed.extractall(folder)
    return folder


def summary(campaign):
    keys = ("name", "level", "evasion", "current_hp", "earned_xp", "items")
    return [[*map(each["combatant"].get, keys), each["dead"]] for each in campaign["party"]]


PARTY = [
    ["Mira", 5, 9, 30, 60, {"Healing Potion": 3, "Tusk": 1}, False],
    ["ソル", 6, 7, 34, 60, None, False],
    ["Kit", 5, 7, 31, 60, None, False],
    ["Bo", 5, 7, None, 60, None, True],
]


@pytest.mark.parametrize("kind", ["table.sqlite", "logs", "postgres"])
def test_all_that_the_release_kept_is_there(tmp_path, request, kind):
    store = unpacked(tmp_path) / kind
    then = json.loads((tmp_path / f"{kind}.json").read_text(encoding="utf-8"))
    (tmp_path / f"{kind}.token").write_text(TOKEN)
    if kind == "postgres":
        server = request.getfixturevalue("postgres")
        server.execute("CREATE DATABASE released")
        store = server.url("released")
        server.execute((tmp_path / "postgres.sql").read_text(encoding="utf-8"), store)
        server.execute(f"""INSERT INTO bolas_kept VALUES ('token', sha256('gm'), 'gm', '"{TOKEN}"')""", store)

    with serving(store) as link:
        gm = lambda method, **params: call(link, method, **params)["result"]  # noqa: E731
        campaign, address = gm("campaign"), link.partition("#")[0]
        assert summary(campaign) == PARTY
        assert [each["combatant"]["name"] for each in gm("bestiary")["sheets"]] == ["Ogre", "Wolf", "Troll"]
        assert [(each["encounter"], each["put_away"]) for each in campaign["fights"]] == [
            (then["fights"][0], True),
            (then["fights"][1], False),
        ]
        (draft,) = campaign["prepared"]
        assert (draft["title"], draft["dice"], list(draft["options"]["library"])) == ("Bridge", "auto", ["Knack"])

        third = gm("begin_fight", key=draft["key"], revision=draft["revision"])["encounter"]

        cast = gm("view", encounter=third)["combatants"]
        assert {who: each["hp"] for who, each in cast.items()} == {"mira": 30, "sol": 34, "troll-a": 60, "troll-b": 60}
        assert gm("links", encounter=third)["links"] == [each | {"actors": None} for each in then["links"]]
        for each in then["links"]:
            assert call(f"{address}#token={each['token']}", "list")["result"]["encounters"] == [*then["fights"], third]
        roll = f"{address}{then['rooms']['party'][1:]}/v2/game_system/Bolas/roll"
        assert "Troll" in httpx.post(roll, data={"command": "status"}, trust_env=False, timeout=60).json()["text"]
        assert gm("shelf")["shelf"] == then["shelf"]
        troll = gm("bestiary")["sheets"][-1]
        gm("forget_sheet", key=troll["key"], revision=1)
        assert call(link, "save_fight", key="draft", revision=1, fight=None)["error"]

    with serving(store) as link:
        assert len(call(link, "bestiary")["result"]["sheets"]) == 2


def test_a_kept_sheet_that_a_fights_newer_one_replaced_can_be_had_back(tmp_path):
    desk = Desk(unpacked(tmp_path) / "logs")
    assert desk.revert_sheet(key=desk.party()["sol"]["key"], revision=1)["combatant"]["level"] == 5


def test_a_migration_that_is_killed_at_any_write_ends_the_same(tmp_path):
    whole = Desk(unpacked(tmp_path / "whole") / "logs").campaign()
    for step in count():
        store = unpacked(tmp_path / str(step)) / "logs"
        with killed_at(step) as died:
            Desk(store).campaign()
        desk = Desk(store)
        assert (desk.campaign(), len(desk.bestiary()["sheets"])) == (whole, 3)
        if not died:
            break
    assert step > 4


def test_what_a_program_shelved_under_the_pages_keys_stops_nothing(tmp_path):
    desk = Desk(tmp_path / "logs")
    odd = {"draft": {"entries": 3, "after": []}, "sheet:a": {}, "sheet:chess:a": {"combatant": hero()}, "fight:": {}}
    odd |= {"sheet:sw2.0:b": {"combatant": {"side": "foes"}}, "sheet:sw2.0:c": 7, "fight:gone": {"began": 1}}
    for key, value in (odd | {"sheet:sw2.0:mira": {"combatant": hero()}}).items():
        desk.shelve(key=key, value=value)
    assert (list(desk.party()), desk.bestiary()["sheets"], desk.campaign()["prepared"]) == (["mira"], [], [])


def test_an_old_link_gains_no_old_fight_and_only_the_last_fights_links_go_on(tmp_path):
    desk, links = Desk(tmp_path / "logs"), []
    for fight in ("a", "b"):
        desk.create(
            encounter=fight, scenario={"ruleset": "sw2.0", "first": "party", "combatant": [hero(fight), ogre()]}
        )
        desk.shelve(key=f"fight:{fight}", value={"began": fight})
        links += desk.add_link(encounter=fight, side="party")["links"]
    new = desk.begin("new")
    assert ([*map(desk.reach, links)], list(desk.party())) == ([("a",), ("b", new)], ["b"])
