import gc
import json
import re

import pytest

from bolas.encounter import new_seed
from bolas.encounter.encounter import Encounter
from bolas.hosts.protocol import Dispatcher
from bolas.replay import MemoryStore, audit
from bolas.replay.stores.archive import MemoryArchive, open_archive
from tests.cast import hero, ogre
from tests.hosts.protocol.client import END_TURN, SWORD, Client, scenario, table
from tests.replay.forging import duel

# Power 20 gives 9 on an 11 and 5 on a 7.
CRITICAL = "KeyNo.20c[10]+7 ＞ 2D:[5,6 3,4]=11,7 ＞ 9,5+7 ＞ 1回転 ＞ 21"


@pytest.fixture(params=["fights.sqlite", "logs"])
def archives(request, tmp_path):
    """Opens one store on disk again and again, as separate servers would."""
    opened = []
    if request.param == "logs":
        (tmp_path / "logs").mkdir()
    yield lambda: opened.append(open_archive(tmp_path / request.param)) or opened[-1]
    for archive in opened:
        archive.close()


def head_of(gm, **params):
    return json.loads(gm("export", **params)["log"].splitlines()[0])


def test_an_attack_goes_on_roll_by_roll_across_restarts():
    gm = table()

    asked = gm("do", command=SWORD)
    assert set(asked) == {"seq", "events", "prompt"}
    assert asked["prompt"] == {"seq": asked["seq"], "who": "mira", "purpose": "accuracy", "dice": 2}
    assert gm.restarted()("view")["prompt"] == asked["prompt"]
    assert gm.restarted().answer([3, 4])["prompt"]["purpose"] == "damage"
    assert gm.restarted().answer([3, 4])["prompt"] is None

    assert gm.restarted().hp("ogre") == 60 - (5 + 7 - 4)


def test_dice_are_rolled_by_default_from_a_fresh_seed_unless_the_scenario_has_one():
    gm = Client()
    for name, changes in {"fight": {}, "other": {}, "given": {"seed": 7}}.items():
        gm("create", encounter=name, scenario=scenario(**changes))

    first, second, given = (head_of(gm, encounter=name)["seed"] for name in ("fight", "other", "given"))

    assert re.fullmatch("[0-9a-f]{32}", first)
    assert (first != second, given) == (True, "7")
    assert gm("do", command=SWORD)["prompt"] is None


def test_every_viewer_gets_the_opening_hash_from_the_start():
    gm = Client()
    opening = gm("create", scenario=scenario())["opening"]
    gm("do", command=SWORD)

    told = [each(method)["opening"] for each in (gm, gm.side("foes"), gm.restarted()) for method in ("view", "export")]

    assert {opening, *told} == {head_of(gm)["hash"]}


def test_a_fight_records_that_it_allows_no_scripted_dice():
    assert head_of(table())["scripted_until"] == 0


@pytest.mark.parametrize("value", [CRITICAL, [[5, 6], [3, 4]]])
def test_a_critical_that_is_answered_at_once_audits_clean(value):
    gm = table()
    gm("do", command=SWORD)
    gm.answer([3, 4])
    gm.answer(value)

    assert (gm.hp("ogre"), audit(gm.archive.store("fight")).findings) == (60 - (21 - 4), ())


def test_null_has_the_seed_roll_one_prompt_of_a_manual_fight():
    gm = table()
    gm("do", command=SWORD)

    assert gm.answer(None)["events"][0]["source"] == "seeded"


@pytest.mark.parametrize(
    ("document", "code", "place"),
    [
        (scenario(step=[END_TURN]), "no_steps", "scenario.step"),
        (
            scenario({"id": "a", "side": "party", "sheet": "a.toml"}),
            "no_file_references",
            "scenario.combatant[1].sheet",
        ),
        (scenario(hero(hp="many")), "wrong_type", "scenario.combatant[1].hp"),
    ],
)
def test_create_refuses_a_scenario_that_it_cannot_use_and_stores_nothing(document, code, place):
    gm = Client()

    data = gm.error("create", scenario=document)["data"]

    assert (data["code"], data["place"]) == (code, place)
    assert gm("list") == {"encounters": []}


def test_create_may_be_retried_but_never_replaces_a_fight():
    gm, odd = Client(), scenario(hero(race="heronfolk"), ogre())
    first = gm("create", scenario=odd, command_id="c")
    gm("do", command=END_TURN, command_id="d")

    assert gm.restarted()("create", scenario=odd, command_id="c") == first
    assert [each["code"] for each in first["warnings"]] == ["unknown_name"]
    for retry in ({}, {"command_id": "d"}, {"command_id": "e"}):
        assert gm.refusal("create", scenario=scenario(), **retry) == "encounter_exists"
    assert gm("view")["side"] == "foes"


@pytest.mark.parametrize("name", ["../outside", "..", "a/b", "a\\b", "{tmp}/outside", "a\0b"])
def test_no_encounter_id_names_a_file_outside_the_store(tmp_path, name):
    (tmp_path / "logs").mkdir()

    reply = Client(open_archive(tmp_path / "logs")).reply(
        "create", encounter=name.format(tmp=tmp_path), scenario=scenario()
    )

    assert "result" in reply or reply["error"]["code"] == -32602
    assert [each.name for each in tmp_path.iterdir()] == ["logs"]


def test_a_repeated_command_id_returns_the_first_outcome_and_appends_nothing():
    gm = table()
    seq = gm("view")["seq"]
    calls = [("do", {"command": SWORD, "expected_seq": seq, "command_id": "a"})]
    firsts = [gm("do", **calls[0][1])]
    calls += [
        ("answer", {"prompt": firsts[0]["seq"], "value": [3, 4], "command_id": "b"}),
        *((method, {"command_id": method}) for method in ("undo", "redo", "void")),
    ]
    firsts += [gm(method, **params) for method, params in calls[1:]]
    log = gm("export")

    for client in (gm, gm.restarted()):
        assert [client(method, **params) for method, params in calls] == firsts
    assert gm("export") == log


def test_what_is_stale_or_malformed_is_refused_and_appends_nothing():
    gm = table()
    seq = gm("do", command=SWORD)["seq"]

    assert gm.refusal("undo", expected_seq=seq - 1) == "stale_seq"
    assert gm.refusal("do", command=END_TURN, expected_seq=0) == "stale_seq"
    assert gm.refusal("do", command=END_TURN, expected_seq=2_000_000) == "stale_seq"
    assert gm.refusal("do", command=END_TURN) == "prompt_open"
    assert gm.refusal("do", command=SWORD | {"dice": {"accuracy": [6, 6]}}) == "unknown_key"
    assert gm.refusal("answer", prompt=seq - 1, value=[3, 4]) == "stale_prompt"
    assert gm.refusal("answer", prompt=seq, value=[3, 7]) == "bad_face"
    assert gm.refusal("answer", prompt=seq, value=[3]) == "wrong_dice_count"
    assert gm.refusal("answer", prompt=seq) == "missing_key"
    assert gm("events", after=seq) == {"events": []}


def test_a_pasted_critical_answers_its_whole_chain_as_one_entry():
    gm = table()
    gm("do", command=SWORD)
    prompt = gm.answer("(2D6+8) ＞ 7[3,4]+8 ＞ 15")["prompt"]["seq"]

    outcome = gm("answer", prompt=prompt, value=CRITICAL, command_id="crit")

    assert (outcome["prompt"], gm.hp("ogre")) == (None, 60 - (9 + 5 + 7 - 4))
    assert gm.restarted()("answer", prompt=prompt, value=CRITICAL, command_id="crit") == outcome


def test_a_pasted_line_with_more_rolls_than_the_rules_ask_for_is_refused_whole():
    gm = table()
    prompt = gm("do", command=SWORD)["prompt"]

    assert gm.refusal("answer", prompt=prompt["seq"], value=CRITICAL) == "unused_dice"
    assert gm.refusal("answer", prompt=prompt["seq"], value="(1D6) ＞ 4") == "wrong_dice_count"
    assert gm.error("answer", prompt=prompt["seq"], value="seven")["code"] == -32602
    assert gm("view")["prompt"] == prompt


def test_a_command_refused_after_its_turn_began_says_so_in_the_answers_outcome_and_in_its_repeat():
    cast = [{"id": who, "side": who, "brawn": "3D", "finesse": "2D"} for who in ("party", "foes")]
    gm = table(*cast, ruleset="d6")
    gm("do", command={"do": "apply_condition", "target": "party", "condition": "burning"})
    prompt = gm("do", command={"do": "stand_up", "actor": "party"})["prompt"]
    gm("undo")
    gm("redo")
    assert prompt["purpose"] == "burn"
    gm.answer([1, 2])
    gm.answer([1, 1, 1, 1, 1])
    last = {"prompt": gm("view")["seq"], "value": [5, 5, 5], "command_id": "absorb"}

    outcome = gm("answer", **last)

    assert (outcome["prompt"], outcome["refusal"]["data"]["code"]) == (None, "not_prone")
    assert gm.restarted()("answer", **last) == outcome


def test_a_view_of_the_past_is_what_the_view_was_then():
    gm = table(hero(), hero("bren"), ogre())
    then = gm("view")
    gm("do", command=END_TURN)

    assert (then["round"], then["side"], then["actor"], then["next_actors"]) == (1, "party", None, ["mira", "bren"])
    assert gm("view")["next_actors"] == ["bren"]
    assert gm("view", at=then["seq"]) == then
    assert gm.refusal("view", at=999) == "no_such_event"
    assert [each["seq"] for each in gm("events", after=1, limit=2)["events"]] == [2, 3]


def test_each_listed_action_is_taken_or_refused_as_listed():
    listed = table()("actions", actor="mira", text=True)["actions"]

    for action in listed:
        reply = table().reply("do", command=action["command"])
        if action["legal"]:
            assert ("result" in reply, action["refused"], action["reason"]) == (True, None, None)
        else:
            assert (reply["error"]["data"]["code"], reply["error"]["message"]) == (action["refused"], action["reason"])
    assert {action["legal"] for action in listed} == {True, False}
    assert "End the turn" in [action["label"] for action in listed]


def test_text_adds_sentences_the_question_and_the_hint():
    gm = table(hero(name="Mira"), ogre())

    outcome = gm("do", command=SWORD, text=True)

    assert outcome["prompt"]["hint"] == "2D6+8"
    assert outcome["prompt"]["question"].startswith("Mira: roll 2d")
    assert any("Mira" in event["text"] for event in outcome["events"])
    assert "命中" in gm("view", text=True, lang="ja")["prompt"]["question"]
    assert gm("view", text=True)["summary"]["combatants"]["ogre"]["hp"] == "60"


def test_the_gms_export_is_the_log_itself():
    gm = table(dice="auto", seed=1)
    gm("do", command=SWORD)

    exported = gm("export")

    store = MemoryStore(exported["log"].encode().splitlines())
    assert Encounter.open(store).status("ogre") == gm("view")["combatants"]["ogre"]
    assert store.head_hash == exported["head"]


def test_why_and_roll_answer_as_the_command_line_does():
    gm = table()
    gm("do", command=SWORD)
    gm.answer([3, 4])
    gm.answer([3, 4])

    assert gm("why", who="ogre", field="hp")["value"] == 52
    assert gm("roll", command="2D6+1", dice=[3, 4])["text"] == "(2D6+1) ＞ 7[3,4]+1 ＞ 8"


def test_the_cache_is_bounded_and_an_evicted_fight_comes_back_at_its_prompt():
    def in_memory():
        gc.collect()
        return sum(type(each) is Encounter for each in gc.get_objects())

    before, archive = in_memory(), MemoryArchive()
    gm = Client(archive, Dispatcher(archive, cache=3))
    for name in ("fight", *"abcdefgh"):
        gm("create", encounter=name, scenario=scenario(), dice="manual")
        gm("do", encounter=name, command=SWORD)

    assert in_memory() - before == 3
    assert gm.answer([3, 4])["prompt"]["purpose"] == "damage"


def test_two_servers_on_one_store_take_turns_without_losing_or_doubling(archives):
    one, other = table(archive=archives()), Client(archives())
    seq = other("view")["seq"]
    moved = one("do", command={"do": "move", "actor": "mira", "pace": "limited"}, command_id="m")

    assert other("do", command={"do": "move", "actor": "mira", "pace": "limited"}, command_id="m") == moved
    prompt = other("do", command=SWORD)["prompt"]
    assert one.refusal("do", command=END_TURN, expected_seq=seq) == "stale_seq"
    one("answer", prompt=prompt["seq"], value=[3, 4])
    other.answer([3, 4])

    assert one.hp("ogre") == 52
    assert one("events") == other("events")


def test_a_write_that_fails_shows_no_dice_and_can_be_retried(monkeypatch):
    gm = table(dice="auto", seed=1)

    def full(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(MemoryStore, "append_line", full)
        error = gm.error("do", command=SWORD, command_id="a")

    assert (error["code"], error["message"]) == (-32002, "No space left on device.")
    assert gm("do", command=SWORD, command_id="a") == table(dice="auto", seed=1)("do", command=SWORD)


def test_a_whole_number_serves_as_a_command_id():
    gm = table()
    first = gm("do", command=SWORD, command_id=2**60)
    assert gm.restarted()("do", command=SWORD, command_id=2**60) == first
    assert gm.refusal("do", command=SWORD, command_id=True) == "wrong_type"


@pytest.mark.parametrize(
    ("given", "codes"), [({"seed": 1}, ["guessable_seed"]), ({"seed": new_seed()}, []), ({}, [])], ids=range(3)
)
def test_create_warns_of_a_seed_that_can_be_guessed_and_keeps_it(given, codes):
    gm = Client()
    created = gm("create", scenario=scenario(**given))
    assert [each["code"] for each in created.get("warnings", []) if each["code"] != "unknown_name"] == codes
    assert "seed_replaced" not in [each["type"] for each in gm.restarted()("do", command=SWORD)["events"]]


def test_a_log_that_was_not_begun_for_live_play_gets_a_fresh_seed_with_its_next_command():
    gm = Client()
    duel(seed=1, store=gm.archive.store("fight"))
    party = gm.side("party")
    before = party("view")

    events = party("do", command=SWORD, expected_seq=before["seq"])["events"]

    assert events[1] == {"seq": before["seq"] + 2, "type": "seed_replaced"}
    opening = party("view")["opening"]
    assert before["opening"] != opening == gm("export")["opening"]
    assert audit(gm.archive.store("fight"), opening=opening).ok
