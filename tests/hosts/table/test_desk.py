"""The desk's methods, over HTTP with no browser."""

import base64
import json

import pytest

from bolas.encounter import Encounter, Refused
from bolas.replay import MemoryStore, audit
from tests.cast import EXAMPLES, hero, ogre
from tests.hosts.table.evening import begin, call, sheets


def upload(link, **files):
    sent = [{"name": name, "data": base64.b64encode(text.encode()).decode()} for name, text in files.items()]
    return call(link, "import", files=sent)["result"]


def code(reply):
    return reply["error"]["data"]["code"]


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("import", {"files": []}),
        ("check", {"scenario": {}}),
        ("games", {}),
        ("shelf", {}),
        ("shelve", {"key": "draft", "value": 1}),
        ("qr", {"data": "text"}),
        *(
            (method, {"encounter": None} | more)
            for method, more in [
                ("links", {}),
                ("add_link", {"side": "foes"}),
                ("revoke_link", {"link": "a"}),
                ("revoke_room", {"side": "party"}),
                ("move_links", {"to": "a"}),
            ]
        ),
    ],
)
def test_the_desk_is_the_gms(gm_link, method, params):
    player = begin(gm_link, f"gm-only-{method}")[1]
    own = {"encounter": f"gm-only-{method}"} if "encounter" in params else {}
    assert code(call(player, method, **params | own)) == "gm_only"


def test_a_link_reaches_only_its_own_fights_and_a_watchers_changes_nothing(gm_link):
    player, _ = begin(gm_link, "one")[1], begin(gm_link, "two")
    assert code(call(player, "view", encounter="two")) == "not_your_encounter"
    call(gm_link, "move_links", encounter="one", to="two")
    assert call(player, "list", text=True)["result"] == {"encounters": ["one", "two"], "viewer": "party"}
    assert code(call(player, "replay", encounter="two", viewer="gm")) == "not_your_view"

    token = call(gm_link, "add_link", encounter="two", side="party", watches=True)["result"]["links"][-1]["token"]
    watcher = f"{gm_link.partition('#')[0]}#token={token}"
    assert code(call(watcher, "do", encounter="two", command={"do": "end_turn", "actor": "lise"})) == "only_watching"
    assert code(call(watcher[:-1] + ("A" if watcher[-1] != "A" else "B"), "list")) == "unauthorized"


def test_an_uploaded_scenario_can_name_only_what_came_with_it(gm_link):
    def scenario(name):
        return json.dumps({"ruleset": "sw2.0", "combatant": [{"sheet": name}]})

    found = upload(gm_link, **{"fight.json": scenario(str(EXAMPLES / "ytsheet-dragon.json"))})
    assert (found["scenarios"], "was not sent" in found["errors"][0]) == ([], True)
    found = upload(gm_link, **{"fight.json": scenario("party/lise.json"), "../lise.json": json.dumps(sheets()[0])})
    assert ([each["combatant"]["id"] for each in found["scenarios"][0]["entries"]], found["entries"]) == (["lise"], [])


def test_an_upload_past_the_limit_or_not_in_base64_is_refused(gm_link):
    assert code(call(gm_link, "import", files=[{"name": "a.json", "data": "not base64!"}])) == "not_base64"
    assert "nest" in upload(gm_link, **{"deep.json": '{"a":' * 40 + "1" + "}" * 40})["errors"][0]


def test_no_usable_file_is_an_error_before_anything_is_served(bolas, tmp_path):
    ran = bolas("table", tmp_path / "missing.json", "--store", tmp_path / "fights")
    assert (ran.status, "missing.json" in ran.err, list(tmp_path.iterdir())) == (2, True, [])


def test_a_start_with_typed_dice_can_be_undone_and_audits_clean():
    store = MemoryStore()
    fight = Encounter.start("sw2.0", [hero(initiative=5), ogre(initiative=10)], manual=True, store=store)
    for faces, first in (([1, 2], "foes"), ([4, 2], "party")):
        with pytest.raises(Refused, match="nothing to undo"):
            fight.undo()
        fight.answer(fight.prompt, faces)
        assert Encounter.open(store).state.side == first
        assert audit(store).ok
        assert fight.undo().prompt.purpose == "initiative"


def test_copies_that_join_take_the_next_letters():
    fight = Encounter.start("sw2.0", [hero(), ogre(), ogre("rat", copies=2)], first="party")
    for who in ("ogre", "rat"):
        fight.do({"do": "join", "combatant": ogre(who, copies=1)})
    assert list(fight.state.combatants)[-2:] == ["ogre-b", "rat-c"]
