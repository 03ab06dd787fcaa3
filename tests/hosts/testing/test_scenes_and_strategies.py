import re
import subprocess
import sys
from importlib.metadata import distribution

import hypothesis
import pytest
from hypothesis import strategies as st

from bolas.encounter import InvalidInput
from bolas.hosts.testing import d6_strategies, strategies, sword_world_strategies
from bolas.rules.sword_world import Attack
from tests.cast import EXAMPLES, fight

HIT = {"accuracy": [4, 5], "damage": [3, 4]}
SCENES = f"""
import pytest
from bolas.hosts import load_scenario
from bolas.hosts.testing import given

def struck():
    sheets = load_scenario("good.scenario.toml").sheets
    return given("sw2.0", *sheets, first="party").when("attack", "mira", target="ogre", aim="neck", dice={HIT})

def test_then():
    struck().then("ogre", hp=1)

@pytest.mark.parametrize("name", ["a/../b"])
def test_plain(name):
    scene = struck()
    assert scene.status("ogre")["hp"] == 1

def test_no_fight():
    assert False
"""


def test_a_failed_then_prints_the_fields_that_differ_and_the_story():
    scene = fight().when(Attack("mira", "ogre", "sword"), dice=HIT)
    with pytest.raises(AssertionError) as raised:
        scene.then("ogre", hp=50, posture="prone", vitality="conscious")
    lines = str(raised.value).splitlines()
    assert lines[:3] == [
        "expect.ogre.hp: Expected 50, but it is 52.",
        'expect.ogre.posture: Expected "prone", but it is "standing".',
        "",
    ]
    assert "    mira hits ogre." in lines


def test_an_unexpected_refusal_fails_with_its_reason():
    with pytest.raises(AssertionError, match=r"refused \(not_your_turn\)\. ogre must wait"):
        fight().when("end_turn", "ogre")


def test_refuses_fails_on_another_code_and_on_none():
    with pytest.raises(AssertionError, match="but not with fight_over"):
        fight().refuses("fight_over", "end_turn", "ogre")
    with pytest.raises(AssertionError, match="should have been refused"):
        fight().refuses("fight_over", "end_turn", "mira")


def test_a_mistyped_field_or_a_spare_die_cannot_pass():
    with pytest.raises(InvalidInput, match='Did you mean "posture"'):
        fight().then("mira", postur="prone")
    with pytest.raises(InvalidInput, match="never rolled"):
        fight(dice={"initiative": [1, 2]})


def test_scenario_files_are_collected_and_failures_leave_pages_for_those_who_opt_in(tmp_path):
    scenario = (EXAMPLES / "whip-and-ogre.toml").read_text(encoding="utf-8")
    (tmp_path / "good.scenario.toml").write_text(scenario, encoding="utf-8")
    (tmp_path / "bad.scenario.toml").write_text(scenario.replace("hp = 54", "hp = 55"), encoding="utf-8")
    (tmp_path / "other.toml").write_text("not = 'a scenario'", encoding="utf-8")
    (tmp_path / "test_scenes.py").write_text(SCENES, encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "-p", "bolas.hosts.testing.plugin", "-p", "no:cacheprovider"]
    output = subprocess.run([*command, "--bolas-pages", "pages"], cwd=tmp_path, capture_output=True, text=True).stdout
    assert "4 failed, 1 passed" in output
    assert "expect.ogre.hp: Expected 55, but it is 54." in output
    assert "Mira attacks Marsh ogre with whip" in output
    assert not distribution("bolas").entry_points.select(group="pytest11")
    # The test that has no fight leaves none.
    pages = {page.name.rpartition("-")[0]: page for page in (tmp_path / "pages").iterdir()}
    assert sorted(pages) == ["bad-scenario-toml-scenario", "test_scenes-py-test_plain-a-b", "test_scenes-py-test_then"]
    for page in pages.values():
        html = page.read_text(encoding="utf-8")
        assert page.as_uri() in output
        assert int(re.search(r'"opensAt": ?(\d+)', html)[1]) == max(map(int, re.findall(r'"seq": ?(\d+)', html))) > 3


@pytest.mark.parametrize("game", [sword_world_strategies, d6_strategies])
@hypothesis.given(data=st.data())
def test_a_drawn_command_is_of_a_listed_kind_and_is_accepted(game, data):
    played = data.draw(strategies.played(game.fights(), max_steps=12))
    actors = played.state.combatants if played.state.over else played.next_actors()
    listed = {(who, command.do) for who in actors for command in played.legal_actions(who)}
    commands = strategies.legal_commands(played)
    assert commands.is_empty == (not listed)
    if listed:
        command = data.draw(commands)
        assert (command.actor, command.do) in listed
        played.do(command)


def test_random_play_reaches_every_kind_of_command_that_is_legal():
    start = fight().encounter
    drawn = set()

    @hypothesis.settings(max_examples=200)
    @hypothesis.given(strategies.legal_commands(start))
    def collect(command):
        drawn.add(command.do)

    collect()
    assert drawn == {command.do for who in start.next_actors() for command in start.legal_actions(who)}
