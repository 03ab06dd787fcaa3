"""When a hidden combatant comes into view, and what the other sides are told before and after."""

import json

import pytest

from bolas.encounter import Encounter, InvalidInput, Refused
from bolas.replay import MemoryStore, Timeline, View, audit, difference, narrate
from bolas.replay.viewer import replay_page
from tests.cast import hero, ogre
from tests.hosts.protocol.client import SWORD, table

AMBUSH = {"do": "attack", "actor": "lurker", "target": "mira"}
REVEAL = {"do": "reveal", "target": "lurker"}


def lurker(id="lurker", **changes):
    return ogre(id, **{"name": "Lurker", "hidden": True, **changes})


def ambush(*others, **settings):
    return table(hero(), ogre(), *(others or [lurker()]), **{"dice": "auto", "first": "foes", **settings})


def seen(gm, **params):
    return {who: each["name"] for who, each in gm.side("party")("view", **params)["combatants"].items()}


def all_told(gm):
    party = gm.side("party")
    told = [party(method, text=True) for method in ("view", "events", "export")]
    told += [party("view", at=at, text=True) for at in range(told[0]["seq"])]
    told += [party("why", who="mira", field="hp"), replay_page(gm.archive.store("fight"), viewer="party").html]
    return json.dumps(told).lower()


def test_an_idle_turn_shows_nothing_and_an_attack_introduces_the_attacker():
    gm = ambush()
    gm("do", command={"do": "begin_turn", "actor": "lurker"})
    assert "lurker" not in all_told(gm)
    before = gm("view")["seq"]

    gm("do", command=AMBUSH)

    began, revealed, declared, *_ = gm.side("party")("events", after=before, text=True)["events"]
    assert (began["command"], revealed["text"]) == (AMBUSH, "Lurker comes into view.")
    assert (revealed["side"], revealed["name"], declared["seq"]) == ("foes", "Lurker", before + 3)
    assert ("lurker" in seen(gm), "lurker" in seen(gm, at=before)) == (True, False)
    assert audit(gm.archive.store("fight")).ok


def test_a_refused_command_reveals_nobody():
    gm = ambush()
    assert gm.refusal("do", command={"do": "stand_up", "actor": "lurker"})
    assert gm("view")["combatants"]["lurker"]["hidden"]


def test_its_own_side_sees_it_marked_and_plays_it():
    view = ambush().side("foes")("view", text=True)
    assert (view["plays"], view["glance"]["lurker"]["marks"]) == (["ogre", "lurker"], ["hidden"])


@pytest.mark.parametrize("command", [AMBUSH, REVEAL])
def test_an_undo_hides_it_again_even_in_the_past_and_a_redo_shows_it(command):
    gm = ambush()
    seq = gm("do", command=command)["seq"]

    gm("undo")

    assert "lurker" not in all_told(gm)
    # A client that heard of the reveal must hear that it is taken back.
    assert [each["type"] for each in gm.side("party")("events", after=seq)["events"]] == ["action_undone"]
    gm("redo")
    assert "lurker" in seen(gm)


def test_a_ruling_about_it_is_untold_with_its_undo_and_a_page_of_events_is_still_full():
    gm = ambush()
    seq = gm("view")["seq"]
    gm("do", command={"do": "apply_damage", "target": "lurker", "amount": 5, "reason": "It trips"})
    gm("undo")
    gm("redo")
    last = gm("do", command={"do": "end_turn", "actor": "ogre"})["events"]

    assert [each["seq"] for each in gm.side("party")("events", after=seq, limit=2)["events"]] == [
        each["seq"] for each in last[:2]
    ]
    assert "it trips" not in all_told(gm)


def test_the_gm_can_hide_someone_again_though_their_effect_lasts():
    gm = ambush(lurker(hidden=False))
    modifier = {
        "do": "add_modifier",
        "target": "mira",
        "name": "Dread",
        "stat": "evasion",
        "value": -1,
        "reason": "Fear",
    }
    gm("do", command=modifier | {"source": "lurker"})
    seq = gm("do", command={"do": "hide", "target": "lurker"})["seq"]
    gm("do", command=modifier | {"source": "lurker", "name": "Chill"})
    for who in ("ogre", "lurker"):
        gm("do", command={"do": "end_turn", "actor": who})
    party = gm.side("party")

    hidden, *later = party("events", after=seq - 1, text=True)["events"]
    assert hidden["text"] == "Lurker drops out of sight."
    assert "lurker" not in json.dumps([later, party("view"), party("actions", actor="mira")]).lower()
    assert party("view")["combatants"]["mira"]["evasion"] == 7 - 2
    assert party.refusal("do", command=SWORD | {"target": "lurker"}) == "unknown_combatant"
    assert gm.refusal("do", command={"do": "hide", "target": "lurker"}) == "no_change"


def test_a_hold_reveals_the_holder_who_then_cannot_be_hidden():
    gm = ambush(hero("lurker", side="foes", hidden=True))
    gm(
        "do",
        command={
            "do": "add_binding",
            "target": "mira",
            "location": "legs",
            "holder": "lurker",
            "weapon": "whip",
            "reason": "Snare",
        },
    )

    assert "lurker" in seen(gm)
    assert gm.refusal("do", command={"do": "hide", "target": "lurker"}) == "held_in_view"


def test_an_area_reveals_whom_it_may_catch():
    blast = {"Blast": {"use": {"area": 5, "range": 30, "do": [{"harm": 3}]}}}
    cast = [
        hero(abilities=["Blast"], area="rear"),
        ogre(area="front"),
        lurker(area="front"),
        lurker("far", area="rear"),
    ]
    gm = table(*cast, dice="auto", options={"areas": True, "library": blast})

    gm("do", command={"do": "use", "actor": "mira", "ability": "Blast", "target": "ogre"})

    assert list(seen(gm)) == ["mira", "ogre", "lurker"]


def test_namesakes_are_lettered_as_they_come_into_view():
    gm = ambush(ogre("one", name="Rat"), lurker("two", name="Rat"), lurker("three", name="Rat"))
    assert gm("view")["combatants"]["two"]["name"] == "Rat (two)"

    gm("do", command={"do": "reveal", "target": "three"})

    assert seen(gm) == {"mira": "mira", "ogre": "ogre", "one": "Rat", "three": "Rat B"}


def test_a_side_of_its_own_and_its_prompts_are_only_a_wait_for_the_gm():
    gm = ambush(hero("lurker", side="spies", hidden=True), first="spies", dice="manual")
    party = gm.side("party")
    assert (party("view")["side"], party.refusal("do", command=SWORD)) == (None, "waiting_for_gm")

    prompt = gm("do", command={"do": "danger_sense", "target": "lurker", "tn": 9})["prompt"]["seq"]

    assert party.refusal("do", command=SWORD) == "waiting_for_gm"
    assert party.error("answer", prompt=prompt, value=None)["data"] == {
        "code": "stale_prompt",
        "details": {},
    }
    assert "lurker" not in all_told(gm)
    assert "spies" not in all_told(gm)


def test_what_it_summons_is_hidden_and_a_seen_servant_names_no_owner():
    servant = {key: each for key, each in ogre("lurkers-imp").items() if key != "side"}
    call = {"name": "Call", "effects": [{"at": "fight_start", "do": [{"summon": servant}]}]}
    gm = ambush(lurker(unique_skills=[call]), ogre("dog", owner="lurker"))

    assert gm("view")["combatants"]["lurkers-imp"]["hidden"]
    assert "lurker" not in all_told(gm)


def test_python_and_the_command_line_keep_the_secret_too(bolas, tmp_path):
    store = MemoryStore()
    fight = Encounter.start("sw2.0", [hero(), ogre(), lurker()], first="foes", seed=1, store=store)
    fight.do(AMBUSH)
    fight.undo()
    for who in ("lurker", "ogre"):
        fight.do({"do": "end_turn", "actor": who})
    log = tmp_path / "fight.jsonl"
    log.write_bytes(b"\n".join(store.lines()) + b"\n")
    commands = [
        ["replay", log],
        ["replay", log, "--json", "--at", "8"],
        ["odds", log, "--actor", "mira"],
        ["why", log, "mira", "hp"],
    ]

    told = [
        narrate(fight, viewer="party"),
        difference(fight, 0, 8, "party"),
        Timeline(fight, 4, "party").forward(whole_action=True),
    ]
    told += [bolas(*map(str, each), "--as", "party") for each in commands]

    assert "lurker" not in str(told).lower()
    assert [each.err for each in told[3:] if each.status] == []
    assert View.of(fight, "party").event(fight.events()[4]) == {"seq": 5, "type": "hidden"}
    with pytest.raises((InvalidInput, Refused), match="no combatant"):
        fight.odds(SWORD | {"target": "lurker"}, "party")


def test_only_one_who_is_still_hidden_is_carried_hidden():
    gm = ambush(lurker(), lurker("other"))
    gm("do", command=REVEAL)
    assert [each.get("hidden") for each in gm("carry", side="foes")["combatants"]] == [None, None, True]
