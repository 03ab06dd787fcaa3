import json

import pytest

from bolas.encounter.text.errors import Refused
from bolas.replay import View
from bolas.replay.stores.archive import open_archive
from tests.cast import fight, hero, ogre
from tests.hosts.protocol.client import END_TURN, SWORD, Client, scenario, table


@pytest.mark.parametrize(
    ("method", "params", "code"),
    [
        ("do", {"command": END_TURN}, "not_your_combatant"),
        ("actions", {"actor": "mira"}, "not_your_combatant"),
        ("do", {"command": {"do": "end_fight", "winner": "foes"}}, "gm_only"),
        ("create", {"scenario": scenario()}, "gm_only"),
        ("undo", {}, "gm_only"),
        ("redo", {}, "gm_only"),
        ("void", {}, "gm_only"),
        ("tokens", {}, "gm_only"),
        ("view", {"viewer": "gm"}, "not_your_view"),
        ("events", {"viewer": "party"}, "not_your_view"),
        ("view", {"encounter": "another"}, "not_your_encounter"),
    ],
)
def test_a_side_is_kept_to_its_own_part(method, params, code):
    gm = table()
    before = gm("export")

    error = gm.side("foes").error(method, **params)

    assert (error["code"], error["data"]["code"]) == (-32001, code)
    assert gm("export") == before


def test_each_side_answers_its_own_prompts_and_sees_no_more_of_the_others_than_who_is_asked():
    gm = table(first="foes")
    party, foes = gm.side("party"), gm.side("foes")

    seen = foes("do", command={"do": "attack", "actor": "ogre", "target": "mira"}, text=True)["prompt"]

    assert set(seen) == {"seq", "who", "purpose", "question"}
    assert foes.refusal("answer", prompt=seen["seq"], value=[1, 1]) == "not_your_combatant"
    assert party("view", text=True)["prompt"]["hint"] == "2D6+7"
    assert party.answer([6, 5])["prompt"] is None


def test_the_gm_may_act_and_see_as_a_side():
    gm = table()

    assert gm("view", viewer="party") == gm.side("party")("view")
    assert "hp" not in gm("view", viewer="party")["combatants"]["ogre"]
    assert gm.refusal("do", command=END_TURN, viewer="foes") == "not_your_combatant"
    assert gm.refusal("view", viewer="nobody") == "unknown_side"


def test_a_command_id_belongs_to_whoever_issued_it():
    gm = table()
    first = gm.side("party")("do", command=SWORD, command_id="1")
    stored = json.loads(gm("export")["log"].splitlines()[-1])["command_id"]
    gm = gm.restarted()

    assert gm.side("party")("do", command=SWORD, command_id="1") == first
    for borrowed in ("1", stored):
        assert gm.side("foes").refusal("do", command=SWORD, command_id=borrowed) == "not_your_combatant"
        assert gm.refusal("do", command=SWORD, command_id=borrowed) == "prompt_open"


def test_a_side_lists_only_what_it_may_reach():
    gm = table()
    gm("create", encounter="duel", scenario=scenario(hero(), ogre(side="rivals")))

    assert sorted(gm("list")["encounters"]) == ["duel", "fight"]
    assert gm.side("party")("list") == gm("list", viewer="foes") == {"encounters": ["fight"]}


def test_a_sides_export_holds_its_own_sheets_and_its_own_view_of_the_events():
    party = table(seed="the-seed").side("party")
    party("do", command=SWORD)

    exported = party("export")

    head, *events = map(json.loads, exported["log"].splitlines())
    assert head["combatants"][0]["hp"] == 40
    assert head["combatants"][1] == {"id": "ogre", "side": "foes", "name": ""}
    assert events == party("events")["events"]
    assert "the-seed" not in exported["log"]
    assert exported["head"] is None


def test_a_damaged_log_is_explained_only_to_the_gm(tmp_path):
    table(archive=open_archive(tmp_path))
    (log,) = tmp_path.glob("*.jsonl")
    log.write_bytes(log.read_bytes().replace(b'"hp":60', b'"hp":61'))
    gm = Client(open_archive(tmp_path))

    assert gm.refusal("view") == "log_bad_hash"
    assert gm.side("party").refusal("view") == "log_unavailable"
    assert str(tmp_path) not in gm.side("party").error("view")["message"]


def test_a_refusal_about_another_sides_combatant_loses_its_figures():
    encounter = fight().encounter
    refusal = Refused("not_enough_mp", who="ogre", needed=12)

    assert View.of(encounter, "party").error(refusal).details == {"who": "ogre"}
    assert View.of(encounter, "foes").error(refusal).details == {"who": "ogre", "needed": 12}
