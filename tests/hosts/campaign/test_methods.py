"""The desk's methods, over HTTP with no browser."""

import base64
import io
import json
import os
import sys
import zipfile

import httpx
import pytest

from bolas.encounter import Encounter, Refused
from bolas.replay import MemoryStore, audit
from tests.cast import EXAMPLES, hero, ogre
from tests.hosts.web.evening import begin, call, full_disk, serving, sheets


def upload(link, *pairs, **files):
    raw = [(name, data if isinstance(data, bytes) else data.encode()) for name, data in (*pairs, *files.items())]
    sent = [{"name": name, "data": base64.b64encode(data).decode()} for name, data in raw]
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
        *((method, {}) for method in ("campaign", "bestiary", "seats")),
        ("sheet", {"key": "a"}),
        ("begin_fight", {"key": "a", "revision": 1}),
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


def test_a_scenario_is_never_given_the_wrong_one_of_two_files_of_one_name(gm_link):
    def fight(*names):
        cast = [{"sheet": name, "id": f"no{at}"} for at, name in enumerate(names)]
        return "fight.json", json.dumps({"ruleset": "sw2.0", "combatant": cast})

    def hp(entries):
        return [each["combatant"]["hp"] for each in entries]

    weak, strong = (json.dumps(hero(hp=each)) for each in (11, 22))
    both = fight("old/a.json", "new/a.json")

    found = upload(gm_link, both, ("new/a.json", strong), ("old/a.json", weak))
    assert (hp(found["scenarios"][0]["entries"]), found["entries"], found["errors"]) == ([11, 22], [], [])
    found = upload(gm_link, fight("x/a-1.json", "x/a_1.json"), ("a_1.json", strong), ("a-1.json", weak))
    assert hp(found["scenarios"][0]["entries"]) == [11, 22]
    for files, loose in [
        ((both, ("a.json", weak), ("a.json", strong)), [11, 22]),
        ((fight("a.json"), ("a.json", weak), ("a.json", strong)), [11, 22]),
        ((both, ("a.json", weak)), [11]),
    ]:
        found = upload(gm_link, *files)
        assert (found["scenarios"], hp(found["entries"])) == ([], loose)
        assert 'More than one file is named "a.json"' in found["errors"][0]


def test_on_a_full_disk_an_import_works_and_each_write_says_that_it_failed(tmp_path):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("ogre.json", json.dumps(ogre()))
    with serving(tmp_path / "fights") as link:
        with full_disk(link):
            found = upload(link, ("all.zip", packed.getvalue()), ("mira.json", json.dumps(hero())))
            assert [each["combatant"]["id"] for each in found["entries"]] == ["ogre", "mira"]
            assert code(call(link, "shelve", key="first", value=1)) == "desk_unwritable"
            assert call(link, "shelf")["result"] == {"shelf": {}}
        begin(link, "one")
        call(link, "shelve", key="kept", value=1)
        before = call(link, "links", encounter="one")["result"]
        room = call(link, "tokens", encounter="one")["result"]["rooms"]["party"]

        with full_disk(link):
            refused = [
                call(link, "shelve", key="kept", value=2),
                call(link, "shelve", key="kept", value=None),
                call(link, "add_link", encounter="one", side="party"),
                call(link, "revoke_link", encounter="one", link=before["links"][0]["link"]),
                call(link, "revoke_room", encounter="one", side="party"),
            ]
            asked = f"{link.partition('/#')[0]}{room}/v2/game_system/Bolas/roll?command=status"
            assert httpx.get(asked, trust_env=False).json()["ok"]

        assert {code(each) for each in refused} == {"desk_unwritable"}
        assert call(link, "shelf")["result"] == {"shelf": {"kept": 1}}
        assert call(link, "links", encounter="one")["result"] == before


@pytest.mark.skipif(sys.platform == "win32", reason="Needs file modes.")
@pytest.mark.parametrize("made_empty", [False, True])
def test_the_desk_and_the_token_are_their_owners_alone(tmp_path, made_empty):
    files = [tmp_path / "fights.desk", tmp_path / "fights.token"]
    usual = os.umask(0)
    try:
        for file in files if made_empty else ():
            file.touch()
        with serving(tmp_path / "fights") as link:
            call(link, "shelve", key="secret", value=1)
    finally:
        os.umask(usual)
    assert [file.stat().st_mode & 0o777 for file in files] == [0o600, 0o600]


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


def test_a_link_with_actors_plays_only_those_in_every_fight_that_it_reaches(gm_link):
    for name in ("seated", "seated-next"):
        scenario = {"ruleset": "sw2.0", "first": "party", "combatant": [hero(), hero("bren"), ogre()]}
        call(gm_link, "create", encounter=name, scenario=scenario)
    for actors, expected in ((["ogre"], "seat_on_another_side"), (["mirra"], "unknown_combatant")):
        assert code(call(gm_link, "add_link", encounter="seated", side="party", actors=actors)) == expected
    (link,) = call(gm_link, "add_link", encounter="seated", side="party", actors=["mira"])["result"]["links"]
    call(gm_link, "move_links", encounter="seated", to="seated-next")
    player = f"{gm_link.partition('token=')[0]}token={link['token']}"

    assert link["actors"] == ["mira"]
    for name in ("seated", "seated-next"):
        assert call(player, "view", encounter=name)["result"]["plays"] == ["mira"]
        other = {"do": "end_turn", "actor": "bren"}
        assert code(call(player, "do", encounter=name, command=other, actors=["bren"])) == "not_your_combatant"
        assert "result" in call(player, "do", encounter=name, command=other | {"actor": "mira"})


def test_a_lone_library_is_read_as_the_game_that_it_suits(gm_link):
    d6 = upload(gm_link, **{"d6.toml": 'Hide = { effects = [{ add = 2, to = "Absorb" }] }'})
    assert (d6["errors"], d6["libraries"]) == ([], [{"Hide": {"effects": [{"add": [2], "to": ["absorb"]}]}}])
    slip = upload(gm_link, **{"slip.toml": 'Hide = { effects = [{ add = 2, to = "absorbe" }] }'})
    assert (slip["libraries"], "absorb?" in slip["errors"][0].replace('"', "")) == ([], True)
