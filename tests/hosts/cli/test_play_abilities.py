"""`bolas play` with abilities, and the other ways in which a fight with them is shown and run."""

import io
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import tomli_w

from bolas.encounter import Encounter
from bolas.hosts import ScenarioRun, read_scenario
from bolas.hosts.simulation import simulate
from bolas.replay import FileStore, audit
from tests.benchmarks.listing import crowd
from tests.cast import EXAMPLES, ROOT, hero, ogre
from tests.hosts.evening import DRAKE, evening, well_stocked

KILL_THEM = [f"set_vitality target={who} vitality=dead reason=Rocks" for who in ("rat-a", "rat-b", "drake")]


class Reading(io.StringIO):
    """Types each line. One in brackets stands for the number of the last row that begins with those words."""

    def __init__(self, lines):
        super().__init__()
        self._lines = iter(lines)

    def readline(self):
        line = next(self._lines, None)
        if line is not None and line.startswith("["):
            line = re.findall(rf"^ *(\d+)  {re.escape(line[1:-1])}", sys.stdout.getvalue(), re.MULTILINE)[-1]
        return "" if line is None else line + "\n"


@pytest.fixture
def play(bolas, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def sit(lines, *arguments, scenario=None):
        Path("fight.json").write_text(json.dumps(scenario or well_stocked()))
        monkeypatch.setattr(sys, "stdin", Reading(lines))
        ran = bolas("play", "fight.json", "--seed", "1", *arguments)
        assert ran.status == 0
        assert audit(FileStore("fight.jsonl")).ok
        fight = Encounter.open(FileStore("fight.jsonl"))
        return ran, [event.command for event in fight.events(1) if event.type == "action_began"]

    return sit


def test_several_targets_and_a_stone_are_asked_for(play):
    ran, commands = play(["[Sol]", "[Level 6]", "[Use Fireball]", "", "9", "1-2 4", "[5 MP]"])
    targets = [{"target": "rat-a"}, {"target": "rat-b"}, {"target": "drake", "section": "body"}]
    assert commands == [{"do": "cast", "actor": "sol", "spell": "Fireball", "targets": targets, "stone": 5}]
    assert ran.err == 'error: "9" does not fit. Pick from 1 to 5 targets, such as 1 3, 1-3 or all.\n'


def test_a_rank_a_multiple_and_an_amount_are_asked_for(play):
    lines = ["[Sol]", "[Declare Metamagic: Time]", "3", "end_turn", "[Gil]", "[Convert … HP]", "2", "end_turn"]
    ran, commands = play([*lines, "[Bram]", "[Use Vorpal Weapon]", "1", "[S]", ""], scenario=well_stocked())
    assert ran.err == ""
    assert (commands[0]["times"], commands[2]["amount"], commands[4]["rank"]) == (3, 2, "SS")


def test_going_back_from_a_question_plays_nothing(play):
    lines = ["[Sol]", "[Level 6]", "[Use Fireball]", "all", "b", "b", "b", "[Pia]", "[End the turn]"]
    assert play(lines)[1] == [{"do": "end_turn", "actor": "pia"}]


def test_anyone_can_identify_during_anothers_turn(play):
    _, commands = play(["begin_turn actor=bram", "[Out of turn]", "[Sol]", "[Identify Rat A]", "[End the turn]"])
    assert [(each["do"], each["actor"]) for each in commands[1:]] == [("identify", "sol"), ("end_turn", "bram")]


def test_a_further_attack_and_a_counter_are_played_from_the_menu(play):
    punch = "[Attack Fen drake (body) with fist]"
    lines = [
        "[Gil]",
        punch,
        "5 5",
        "1 2",
        punch,
        "1 1",
        "end_turn",
        *(f"end_turn actor={who}" for who in ("sol", "pia")),
    ]
    ran, commands = play([*lines, "end_turn actor=bram", "attack actor=rat-a target=gil", "y"], "--dice", "manual")
    assert ran.err == ""
    assert [each["actor"] for each in commands if each["do"] == "attack"] == ["gil", "gil", "rat-a"]
    assert "Gil: counter this attack?" in ran.out


def test_the_sitting_goes_on_after_the_fight(play):
    lines = ["[Sol]", "[Search Rat A]", "[Bram]", "[Use Healing Potion on Bram]", "[Award XP]", ""]
    ran, commands = play([*KILL_THEM, *lines, "[Let the party sleep]", "6", ""])
    assert ran.err == ""
    assert [each["do"] for each in commands[3:]] == ["loot", "use_item", "award_xp", "rest"]


def test_typed_targets_may_name_sections(play):
    _, (command,) = play(["cast actor=sol spell=ファイアボール targets=rat-a,drake:head stone=2"])
    assert command["targets"] == [{"target": "rat-a"}, {"target": "drake", "section": "head"}]


def test_menus_stay_short_in_a_crowd(play):
    ran, commands = play(["1", "[spell-0 – spell-9]", "[Use spell-7 ]", "12", ""], scenario=crowd())
    assert max(map(int, re.findall(r"^(?=.{3}  ) *(\d+)  \S", ran.out, re.MULTILINE))) <= 20
    assert (commands[0]["spell"], commands[0]["target"]) == ("spell-7", "ogre-l")


def test_an_older_log_says_once_that_it_keeps_its_rulings(bolas, play, monkeypatch):
    assert "keeps the rulings" not in play([])[0].out
    old = next(path for path in sorted(ROOT.glob("tests/golden/format-1/*.jsonl")) if b'"sw2.0"' in path.read_bytes())
    monkeypatch.setattr(sys, "stdin", Reading(["s"]))
    assert bolas("play", shutil.copy(old, "old.jsonl")).out.count("keeps the rulings of sw2.0 version 1") == 1


def test_status_tables_have_only_the_columns_that_say_something(bolas, tmp_path):
    log = tmp_path / "drake.jsonl"
    assert bolas("run", DRAKE, "--log", log).out.splitlines()[-8].endswith("breathing")
    early = bolas("replay", log, "--at", "8", "--as", "party").out
    assert re.search(r"breathing  items +mana stones\n", early)
    assert "Rat A, Rat B\n  Level 2 animal: Fortitude 3, Willpower 3\n" in early
    assert "Weak point: magic damage +2" in early


def sleep_on(target):
    return {"do": "cast", "actor": "sol", "spell": "Sleep", "target": target, "dice": {"casting": [6, 5]}}


@pytest.mark.parametrize(
    ("expect", "failures"),
    [
        ({"rat-a": {"awareness": "asleep", "area": "front"}, "pia": {"area": "rear", "mana_stones": [3]}}, 0),
        ({"rat-a": {"area": "前線"}, "pia": {"area": "後方"}, "bram": {"items": {"ヒーリングポーション": 1}}}, 0),
        ({"rat-a": {"awareness": "awake"}, "pia": {"area": "前線", "mana_stones": []}}, 3),
        ({"bram": {"items": {"Healing Potion": 0}}}, 1),
    ],
)
def test_a_step_can_expect_the_fields_of_abilities(expect, failures):
    scenario = evening(options={"areas": True}, pia={"area": "rear"}, step=[sleep_on("rat-a") | {"expect": expect}])
    assert sum(len(each.failures) for each in ScenarioRun(read_scenario(scenario))) == failures


def test_a_step_can_expect_none_left():
    drink = {"do": "use_item", "actor": "bram", "item": "Healing Potion", "dice": {"damage": [3, 3]}}
    scenario = evening(step=[drink | {"expect": {"bram": {"items": {"Healing Potion": 0}}}}])
    assert not any(each.failures for each in ScenarioRun(read_scenario(scenario)))


def far_apart():
    rear = {"area": "rear"}
    return evening(
        options={"areas": True}, seed=1, **dict.fromkeys(("sol", "pia", "bram", "gil", "rat", "drake"), rear)
    )


@pytest.mark.parametrize("scenario", [well_stocked(), far_apart()])
def test_simulated_fights_with_abilities_end(scenario):
    tally = simulate(read_scenario(scenario), 6, 1, jobs=1, max_rounds=40)
    assert sum(tally.counts[side, "win"] for side in tally.sides) == 6


def test_the_bot_closes_in_and_finishes(tmp_path):
    (tmp_path / "apart.toml").write_text(tomli_w.dumps(far_apart()), encoding="utf-8")
    bot = [sys.executable, EXAMPLES / "bot.py", tmp_path / "apart.toml", tmp_path / "logs"]
    assert re.search("Winner: (party|foes)", subprocess.check_output(bot, encoding="utf-8"))


def test_the_menu_says_what_an_ability_does(play):
    ran, _ = play(["[Sol]", "[Level 6]"])
    assert re.search(r"\d+  Use Fireball.*\n +Major Action, 8 MP .*Willpower halves it\.\n", ran.out)


def in_metres():
    sol = hero("sol", name="Sol", position=[0, 0], mp=30, magic={"sorcerer": {"level": 6, "power": 9}})
    cast = [sol, ogre(name="Ogre", position=[12, 0]), hero(name="Mira", position=[12, 2])]
    return {"ruleset": "sw2.0", "first": "party", "options": {"distances": True}, "combatant": cast}


def test_moving_from_the_menu_and_typed(play):
    lines = ["[Sol]", "[Make a move to (…)]", "here", "(0, 1.5)", "back off 1", "[Make a move towards Ogre]", "2"]
    ran, commands = play(lines, scenario=in_metres())
    ways = [{"to": [0, 1.5]}, {"away_from": "ogre", "metres": 1}, {"towards": "ogre", "metres": 2}]
    assert commands == [{"do": "move", "actor": "sol", **each} for each in ways]
    assert "From Sol at (0, 0): Ogre 12 m, Mira 12.2 m" in ran.out
    assert "within 45 m" in ran.err


def test_a_circle_is_shown_before_it_is_cast(play):
    aim = "[Use Fireball at (…)]"
    ran, commands = play(["[Sol]", "[Level 5]", aim, "12 1", "", aim, "12 -2", "1"], scenario=in_metres())
    assert commands == [{"do": "cast", "actor": "sol", "spell": "Fireball", "centre": [12, -2]}]
    assert "\nIt catches Ogre, Mira.\n" in ran.out
    assert "\nIt catches Ogre.\n" in ran.out


def test_all_targets_leaves_out_the_friends_who_could_be_named(play):
    _, commands = play(["[Sol]", "[Level 5]", "[Use Fireball on]", "all"], scenario=in_metres())
    assert commands == [{"do": "cast", "actor": "sol", "spell": "Fireball", "targets": [{"target": "ogre"}]}]
