"""Odds through the protocol and the command line: who may have them, and that asking leaves no trace."""

import json

import pytest
from jsonschema import validate

from bolas.hosts.schema import json_schema
from tests.cast import EXAMPLES, fight, hero, ogre, section, sword
from tests.hosts.protocol.client import SWORD, scenario, table
from tests.rules.d6.kit import holding

SAGE = hero(knowledge=5, classes={"sage": 1})
IDENTIFY = {"do": "identify", "actor": "mira", "target": "ogre"}


def known_ogre(**changes):
    gm = table(SAGE, ogre(reputation=5, sections=[section(**changes)]))
    gm("do", command=IDENTIFY)
    gm.answer([3, 3])
    return gm


def test_the_gm_gets_every_figure_and_nothing_changes():
    gm, twin = (table(dice="auto", seed=5) for _ in range(2))

    found = gm("odds", command=SWORD)

    validate(found, json_schema("OddsResult", rulesets=["sw2.0"]))
    assert (found["exact"], set(found["targets"]["ogre"])) == (True, {"hit", "damage", "falls", "bound"})
    assert found["targets"]["ogre"]["hit"] == pytest.approx(30 / 36)
    assert found == table(dice="auto", seed=6)("odds", command=SWORD)
    assert gm("do", command=SWORD) == twin("do", command=SWORD)


def test_a_side_has_no_odds_against_a_monster_that_it_has_not_identified():
    party = table().side("party")
    assert party.refusal("odds", command=SWORD) == "odds_unknown"
    assert party.refusal("odds", command={"do": "attack", "actor": "ogre", "target": "mira"}) == "not_your_combatant"
    assert not any(each.get("has_odds") for each in party("actions", actor="mira", text=True)["actions"])


def test_a_sides_odds_are_the_same_whatever_hp_is_left():
    whole, nearly_down = (known_ogre(current_hp=hp).side("party")("odds", command=SWORD, text=True) for hp in (60, 1))

    assert whole == nearly_down
    assert set(whole["targets"]["ogre"]) == {"hit", "damage", "bound"}


def modify(gm, value, target="ogre"):
    gm(
        "do",
        command={
            "do": "add_modifier",
            "target": target,
            "name": "fog",
            "stat": "evasion",
            "value": value,
            "reason": "x",
        },
    )
    return gm


def test_a_sides_odds_say_that_they_leave_out_a_modifier_whatever_its_amount():
    plain = known_ogre().side("party")("odds", command=SWORD)
    large, small = (modify(known_ogre(), value) for value in (5, -1))

    told = large.side("party")("odds", command=SWORD, text=True)

    validate(told, json_schema("OddsResult", rulesets=["sw2.0"]))
    assert (plain["exact"], "left_out" in plain) == (True, False)
    assert (told["exact"], told["left_out"], told["targets"]) == (False, ["modifiers"], plain["targets"])
    assert told["text"].endswith("leaves out a modifier on the foe") and "samples" not in told
    assert told == small.side("party")("odds", command=SWORD, text=True)
    # Accuracy 8 must beat 17, so the dice must show 10 or more.
    assert large("odds", command=SWORD)["targets"]["ogre"]["hit"] == pytest.approx(6 / 36)


def test_a_modifier_on_a_foe_who_takes_no_part_leaves_nothing_out():
    gm = table(SAGE, ogre(reputation=5, copies=2))
    gm("do", command=IDENTIFY | {"target": "ogre-a"})
    gm.answer([3, 3])
    party = modify(gm, 5, "ogre-b").side("party")
    assert [party("odds", command=SWORD | {"target": who})["exact"] for who in ("ogre-a", "ogre-b")] == [True, False]


def test_what_has_no_figures_to_tell_has_no_caveat_either():
    party = table(hero(mp=9, abilities=["Cat's Eyes"]), ogre()).side("party")
    told = party("odds", command={"do": "use", "actor": "mira", "ability": "Cat's Eyes", "target": "mira"}, text=True)
    assert (told["left_out"], told.get("text", "")) == (["strangers"], "")


@pytest.mark.parametrize("abilities", [[], ["Double Attack"]])
def test_an_unidentified_foe_is_said_to_be_left_out_whatever_it_can_do(abilities):
    gm = table(SAGE, ogre(reputation=5), ogre("hag", reputation=30, abilities=abilities))
    gm("do", command=IDENTIFY)
    gm.answer([3, 3])
    told = gm.side("party")("odds", command=SWORD)
    assert (told["exact"], told["left_out"]) == (False, ["strangers"])


@pytest.mark.parametrize(("hag_at", "is_caught"), [([10, 1], True), ([10, 9], False)])
def test_a_button_speaks_of_unidentified_foes_only_if_it_would_catch_one(hag_at, is_caught):
    mage = SAGE | {"mp": 30, "position": [0, 0], "magic": {"sorcerer": {"level": 6, "power": 8}}}
    foes = ogre(reputation=5, position=[10, 0]), ogre("hag", reputation=30, position=hag_at)
    gm = table(mage, *foes, options={"distances": True})
    gm("do", command=IDENTIFY)
    gm.answer([3, 3])
    fireball = {"do": "use", "actor": "mira", "ability": "Fireball", "target": "ogre"}
    told = gm.side("party")("odds", command=fireball, text=True)
    assert told["left_out"] == ["strangers", *["caught"] * is_caught]
    assert told["text"].endswith("leaves out unidentified foes") is is_caught


@pytest.mark.parametrize("hp", [60, 1])
def test_odds_that_turn_on_a_foes_hp_say_so_whatever_is_left(hp):
    twin = SAGE | {"feats": ["Dual Wielding", "Weapon Proficiency/Tangling"]}
    scene = fight(twin, ogre(reputation=5, sections=[section(current_hp=hp)]))
    scene.encounter.do(IDENTIFY, dice={"knowledge": [3, 3]})
    # A foe whom the first swing fells cannot evade the second.
    odds = scene.encounter.odds(SWORD | {"weapon": "whip", "then": {"weapon": "sword"}}, "party")
    assert (odds.exact, odds.left_out) == (False, ("hp",))


def test_the_command_line_says_what_a_sides_odds_leave_out(bolas, tmp_path):
    (tmp_path / "fog.jsonl").write_text(modify(known_ogre(), 5)("export")["log"])
    ran = bolas("odds", tmp_path / "fog.jsonl", "--actor", "mira", "--as", "party")
    assert ("leaves out a modifier" in ran.out, "sampled" in ran.out) == (True, False)


def test_in_d6_a_sides_odds_leave_out_a_modifier_on_the_foe_who_holds_them():
    def escape(value):
        scene = holding().end_turns("kara")
        modifier = {"do": "add_modifier", "target": "kara", "name": "oil", "stat": "contest", "value": value}
        scene.encounter.do(modifier | {"reason": "x"})
        return scene.encounter.odds({"do": "escape", "actor": "thug"}, scene.encounter.state["thug"].side)

    assert escape(9) == escape(-9)
    assert (escape(9).exact, "modifiers" in escape(9).left_out) == (False, True)


def test_an_illegal_command_has_no_odds():
    gm = table()
    assert gm.refusal("odds", command={"do": "attack", "actor": "ogre", "target": "mira"}) == "not_your_turn"
    assert gm.error("odds", command=SWORD | {"weapon": "sowrd"})["data"]["place"] == "command.weapon"


@pytest.fixture
def duel(tmp_path):
    (tmp_path / "duel.json").write_text(json.dumps(scenario()))
    return tmp_path / "duel.json"


def test_the_command_line_lists_each_attack(bolas, duel):
    (listed,) = bolas("odds", duel, "--actor", "mira", "--json").lines

    hits = {
        (each["command"]["weapon"], each["command"].get("aim")): each["targets"]["ogre"]["hit"]
        for each in listed["actions"]
    }
    assert (hits["sword", None], hits["whip", "neck"]) == pytest.approx((30 / 36, 10 / 36))
    assert "83%" in bolas("odds", duel, "--actor", "mira").out


def test_someone_who_is_not_on_turn_and_a_log_that_is_left_as_it_was(bolas, duel, tmp_path):
    log = tmp_path / "duel.jsonl"
    bolas("run", duel, "--log", log)
    before = log.read_bytes()

    ran = bolas("odds", log, "--actor", "ogre", "--json")

    # Evasion 7 falls short of a fixed 14 on 6 or less.
    assert ran.lines[0]["actions"][0]["targets"]["mira"]["hit"] == pytest.approx(15 / 36)
    assert ("not the turn" in ran.err, log.read_bytes()) == (True, before)


def test_what_a_side_may_not_have_is_counted(bolas, duel):
    ran = bolas("odds", duel, "--actor", "mira", "--as", "party")
    assert (ran.status, ran.out, "not identified" in ran.err) == (0, "", True)


def test_steps_that_end_the_fight_give_the_odds_at_its_start(bolas):
    ran = bolas("odds", EXAMPLES / "drake-and-rats.toml", "--actor", "gil")
    assert ("Round 1" in ran.out, "at its start" in ran.err) == (True, True)


def test_a_choice_at_the_start_is_declined(bolas):
    assert bolas("odds", EXAMPLES / "bridge-troll.toml", "--actor", "mira", "--json").lines[0]["actions"]


def test_a_button_names_only_the_target_and_counts_the_bystanders():
    archer = hero(area="rear", weapons=[sword(category="bow", hand="both")])
    gm = table(archer, hero("bram"), ogre(copies=2), options={"areas": True})
    told = gm("odds", command=SWORD | {"target": "ogre-a"}, text=True)["text"]
    assert told.startswith("hit 28%") and told.endswith("may also catch: 2 (friends: 1)")


def test_the_command_line_lists_only_what_is_named(bolas, duel):
    (listed,) = bolas("odds", duel, "--actor", "mira", "--only", "WHIP", "--only", "neck", "--json").lines
    assert [(each["command"]["weapon"], each["command"]["aim"]) for each in listed["actions"]] == [("whip", "neck")]
    assert "names halberd" in bolas("odds", duel, "--actor", "mira", "--only", "halberd").out


def test_a_long_list_comes_in_pages_with_nothing_left_out(bolas, duel, monkeypatch):
    def actions(ran):
        return [line.split("Attack")[1] for line in ran.out.splitlines() if "Attack" in line]

    whole = bolas("odds", duel, "--actor", "mira")
    monkeypatch.setattr("bolas.hosts.cli.odds_report._LONG_LIST", 2)
    monkeypatch.setattr("bolas.hosts.cli.odds_report._PAGE", 2)
    paged = bolas("odds", duel, "--actor", "mira")
    assert (actions(paged), "--only" in paged.err) == (actions(whole), True)
    assert paged.out.count("Action") > whole.out.count("Action") == 1
