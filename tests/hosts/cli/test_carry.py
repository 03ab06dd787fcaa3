"""`bolas carry`, and the same from Python and over the protocol."""

import json
import tomllib

import pytest
from hypothesis import given, strategies as st

from bolas.encounter import Encounter
from bolas.hosts import load_scenario, read_scenario
from bolas.hosts.files.toml_text import combatant_toml
from bolas.hosts.testing import sword_world_strategies
from bolas.hosts.testing.strategies import answers
from bolas.replay import FileStore
from bolas.rules.sword_world.facts.state import full_hp
from tests.cast import EXAMPLES, hero, ogre
from tests.hosts.evening import DRAKE, evening, fell, well_stocked
from tests.hosts.protocol.client import SWORD, table

NEXT_FIGHT = """ruleset = "sw2.0"
seed = 1

[[combatant]]
id = "wolf"
side = "wild"
kind = "monster"
level = 1
initiative = 9
fortitude = 2
willpower = 2
sections = [{ id = "body", evasion = 2, defense = 1, hp = 12 }]

"""


@pytest.fixture
def carried_on(bolas, tmp_path):
    """Carry a log or an open fight into a new scenario, which must run with no warning, and return that fight."""

    def carry(log, *arguments):
        if isinstance(log, Encounter):
            log.save(FileStore(log := tmp_path / "first.jsonl"))
        ran = bolas("carry", log, *arguments)
        assert ran.status == 0, ran.err
        assert tomllib.loads(ran.out)["combatant"] == bolas("carry", log, *arguments, "--json").lines[0]["combatants"]
        path = tmp_path / "next.toml"
        path.write_text(NEXT_FIGHT + ran.out, encoding="utf-8")
        scenario = load_scenario(path)
        assert not scenario.warnings
        return scenario.start(seed=1, manual=True), ran

    return carry


def begun(scenario, *commands):
    fight = read_scenario(scenario).start(seed=1)
    for command in commands:
        fight.do(command, choose={})
    return fight


@pytest.mark.parametrize("name", ["drake.jsonl", "games.db#drake"])
def test_the_party_goes_on_as_it_stands(bolas, tmp_path, carried_on, name):
    assert bolas("run", DRAKE, "--log", tmp_path / name).status == 0
    fight, ran = carried_on(tmp_path / name)
    assert ran.err == ""
    assert list(fight.state.combatants) == ["wolf", "sol", "pia", "bram", "gil"]
    pia, bram = fight.status("pia"), fight.status("bram")
    assert (pia["hp"], pia["max_hp"], pia["mp"], pia["mana_stones"], pia["effects"]) == (25, 26, 25, [], [])
    assert (bram["hp"], bram["mp"], bram["items"], fight.state["bram"].sheet.earned_xp) == (35, 9, {}, 160)
    assert fight.prompt.purpose == "initiative"


def test_copies_keep_their_letters_and_wounds(bolas, tmp_path, carried_on):
    bolas("run", DRAKE, "--log", tmp_path / "drake.jsonl")
    fight, _ = carried_on(tmp_path / "drake.jsonl", "--side", "foes")
    assert [fight.status("rat-b")[field] for field in ("name", "hp", "vitality")] == ["Rat B", -8, "unconscious"]
    assert fight.state["rat-b"].sheet.known_as == fight.state["rat-a"].sheet.known_as


def test_a_groups_abilities_need_no_library_next_time(bolas, tmp_path, carried_on):
    bolas("run", EXAMPLES / "library/fight.toml", "--log", tmp_path / "marsh.jsonl")
    fight, _ = carried_on(tmp_path / "marsh.jsonl")
    assert {"Marsh Blood", "Heron's Lunge"} <= {each.name for each in fight.state["reed"].abilities}
    assert carried_on(tmp_path / "marsh.jsonl", "--side", "foes")[0].state["crab"].sheet.abilities[0].value == 3


def test_loot_goes_along_and_the_dead_do_not(carried_on):
    name = '「月影の」ソル＝フォン＝アインツベルン\u3000"三世"' * 6
    scenario = well_stocked(sol={"name": name}, pia={"holds_breath": False})
    knocked_out = {"do": "set_vitality", "target": "pia", "vitality": "unconscious", "reason": "Fumes."}
    loot = [{"do": "loot", "actor": "sol", "target": rat} for rat in ("rat-a", "rat-b")]
    fight, ran = carried_on(begun(scenario, knocked_out, *fell("gil", "rat-a", "rat-b", "drake"), *loot))
    assert ran.err == "warning: Left out as dead: Gil.\n"
    assert (fight.status("sol")["name"], fight.status("sol")["items"]) == (name, {"Rat tail": 2})
    assert fight.status("pia")["vitality"] == "unconscious"
    assert "gil" not in fight.state.combatants


def test_the_default_side_is_the_characters_even_in_defeat():
    fight = begun(evening(first="foes"), *fell("sol", "pia", "bram", "gil"))
    assert (fight.state.winner, fight.carry().side, fight.carry().combatants) == ("foes", "party", [])


def test_what_cannot_be_carried_says_why(bolas, tmp_path):
    Encounter.start("sw2.0", [hero(), ogre()], first="party", store=FileStore(tmp_path / "open.jsonl")).do(SWORD)
    for arguments, words in (
        (["open.jsonl"], "still waiting for mira"),
        (["open.jsonl", "--side", "prty"], '"party"'),
    ):
        ran = bolas("carry", tmp_path / arguments[0], *arguments[1:])
        assert (ran.status, ran.out) == (2, "")
        assert words in ran.err
        assert arguments[0] in ran.err


def test_a_side_carries_only_itself():
    gm = table(**evening())
    foes = gm.side("foes")
    assert [each["id"] for each in foes("carry")["combatants"]] == ["rat-a", "rat-b", "drake"]
    assert foes.refusal("carry", side="party") == "not_your_side"
    assert gm("carry") == gm.side("party")("carry", side="party")
    again = table(*gm("carry")["combatants"], ogre())
    assert json.dumps(again("carry")) == json.dumps(gm("carry"))


@given(sword_world_strategies.fights(), st.data())
def test_any_side_comes_through_toml_as_it_stood(fight, data):
    for _ in range(12):
        if fight.prompt is None and fight.next_actors():
            fight.do(data.draw(st.sampled_from(fight.legal_actions(fight.next_actors()[0]))))
        while fight.prompt is not None:
            fight.answer(fight.prompt, data.draw(answers(fight.prompt)))
    text = "".join(combatant_toml(each) for side in fight.state.sides for each in fight.carry(side).combatants)
    options = {"edition": fight.head.options.edition}
    again = Encounter.start("sw2.0", tomllib.loads(text)["combatant"], options=options)
    for who in again.state.combatants:
        kept = ("name", "sections", "max_hp", "mp", "vitality", "items", "mana_stones", "work_skills")
        # Only a character's sheet has a place for daily uses.
        kept += ("uses_spent",) * hasattr((then := fight.state[who]).sheet, "uses_spent")
        if then.max_hp != full_hp(then.sheet) or then.mp > then.sheet.mp:
            # A maximum that a spell has changed ends with the fight.
            kept = tuple(each for each in kept if each not in ("sections", "max_hp", "mp"))
        assert [again.status(who)[field] for field in kept] == [fight.status(who)[field] for field in kept]
        assert {each.name for each in again.state[who].abilities if each.ability.kind != "item"} == {
            each.name for each in fight.state[who].abilities if each.ability.kind != "item" and not each.is_lent
        }
        assert again.state[who].sheet.weapons == fight.state[who].own_weapons
