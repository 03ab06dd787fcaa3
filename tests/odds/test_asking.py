"""Odds through the protocol and the command line: who may have them, and that asking leaves no trace."""

import json

import pytest
from jsonschema import validate

from bolas.hosts.schema import json_schema
from tests.cast import EXAMPLES, hero, ogre, section, sword
from tests.hosts.protocol.client import SWORD, scenario, table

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
