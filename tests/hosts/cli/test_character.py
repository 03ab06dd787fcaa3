import re
import tomllib

import pytest

from bolas.rules.sword_world.creation import births
from bolas.rules.sword_world.creation.races_and_classes import ABILITY_DICE
from tests.cast import EXAMPLES

MIRA = EXAMPLES / "characters" / "mira.toml"
OGRE_AND_A_STEP = """
[[combatant]]
id = "ogre"
side = "foes"
kind = "monster"
level = 6
fortitude = 8
willpower = 7
sections = [{ id = "body", evasion = 5, defense = 4, hp = 60 }]

# Fighter 5 and Strength 18 give +8, and the feat +1. Power 10 on a 7 is 3.
[[step]]
do = "attack"
actor = "mira"
target = "ogre"
aim = "torso"
dice = { accuracy = [2, 3], damage = [3, 4] }
expect.ogre = { hp = 52, bound = ["torso"] }
"""


def price(bolas, race, scores, *more):
    return bolas("character", "point-buy", "--race", race, "--scores", scores, *more)


@pytest.mark.parametrize(
    ("arguments", "points", "base_points", "complaint"),
    [
        (["tabbit", "4,4,4,8,8,8"], 0, None, ""),
        (["タビット", "１，２、３, 12 ,2,7"], 5, None, "A to F are 5 points over"),
        (["Human", "7,7,7,7,7,7", "--base", "12,2,4"], -30, 0, ""),
        (["human", "2,2,2,2,2,2", "--base", "8,7,7"], -180, 20, "Skill, Body and Mind are 20 points over"),
    ],
)
def test_point_buy_prints_its_three_fields_and_exits_1_when_illegal(bolas, arguments, points, base_points, complaint):
    ran = price(bolas, *arguments, "--json")
    assert ran.lines == [{"points": points, "base_points": base_points, "legal": not complaint}]
    assert (ran.status, complaint in ran.err, bool(ran.err)) == (int(bool(complaint)), True, bool(complaint))


def test_point_buy_lists_each_cost(bolas):
    ran = price(bolas, "human", "9,6,8,8,8,8", "--base", "8,5,7")
    rows = [line.split() for line in ran.out.splitlines()]
    assert ["A", "2d", "9", "10"] in rows and ["Body", "2d", "5", "-40"] in rows
    assert ran.out.endswith("cost -20 points; the budget is 0.\nThe build is legal.\n")
    assert "legal" not in price(bolas, "human", "9,8,8,8,8,8").out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["dwraf", "4,4,4,4,4,4"], 'Did you mean "dwarf"?'),
        (["shadow", "4,4,4,4,4,4"], "They are: human, elf"),
        (["tabbit", "7,4,4,8,8,8"], "A is rolled on 1d"),
        (["human", "-3,4,4,8,8,8"], "not -3"),
        (["human", "8,8"], "needs 6 numbers"),
        (["human", "8,8,8,8,8,eight"], "not a list of whole numbers"),
        (["human", ""], "not a list of whole numbers"),
        (["human", "9" * 5000], "not a list of whole numbers"),
        (["elf", "4,4,4,4,4,4", "--base", "7,7,7"], "Only a Human Adventurer"),
        (["elf", "4,4,7,4,4,4", "--lang", "ja"], "Cは1dで決める"),
    ],
)
def test_point_buy_exits_2_for_unusable_input(bolas, arguments, words):
    ran = price(bolas, *arguments, "--json")
    assert (ran.status, ran.out) == (2, "")
    assert words in ran.err


def test_the_built_combatant_fights_as_printed(bolas, tmp_path):
    built = bolas("character", "build", MIRA)
    assert built.out.startswith("# Dexterity 18 (+3), Agility 15 (+2), ")
    scenario = tmp_path / "fight.toml"
    scenario.write_text(f'ruleset = "sw2.0"\nfirst = "party"\n{built.out}{OGRE_AND_A_STEP}', encoding="utf-8")
    ran = bolas("run", scenario)
    assert (ran.status, ran.err) == (0, "")
    (as_json,) = bolas("character", "build", MIRA, "--json").lines
    assert [as_json["combatant"]] == tomllib.loads(built.out)["combatant"]
    assert (as_json["legal"], as_json["abilities"]["vitality"], as_json["bonuses"]["vitality"]) == (True, 19, 3)


def test_an_illegal_plan_prints_no_combatant_and_an_unreadable_one_names_its_place(bolas, tmp_path):
    plan, text = tmp_path / "plan.toml", MIRA.read_text(encoding="utf-8")
    plan.write_text(text.replace("Cook = 1", "Cok = 6"), encoding="utf-16")
    ran = bolas("character", "build", plan)
    assert (ran.status, ran.out) == (1, "")
    assert f"error: {plan}: Cok is 1 over" in ran.err and f"warning: {plan}: work_skills: " in ran.err
    (as_json,) = bolas("character", "build", plan, "--json").lines
    assert ([each["code"] for each in as_json["problems"]], len(as_json["warnings"])) == (["work_skill_too_high"], 1)
    plan.write_text(text.replace("power = 15", "power = 150"), encoding="utf-8")
    ran = bolas("character", "build", plan)
    assert ran.status == 2 and f"{plan}: weapons[2].power: 150 is not between" in ran.err


@pytest.mark.parametrize(("birth", "dice"), [([], "4,4"), (["--birth", "adventurer"], "6,6,6,6,6,6")])
def test_a_rolled_plan_builds_whatever_it_would_cost(bolas, tmp_path, birth, dice):
    rolled = bolas("character", "roll", "--race", "human", *birth, "--id", 'a "b"', "--dice", dice + ",6" * 12)
    assert ("also allows the birth: grappler" in rolled.out) is (not birth)
    plan = tmp_path / "plan.toml"
    plan.write_text(rolled.out, encoding="utf-8")
    (built,) = bolas("character", "build", plan, "--json").lines
    assert (built["legal"], built["combatant"]["id"]) == (True, 'a "b"')
    assert built["abilities"]["strength"] == (12 if birth else 10) + 12


def test_a_seeded_roll_is_the_same_as_toml_and_as_json(bolas):
    arguments = ("character", "roll", "--race", "elf", "--seed", "oak")
    assert [tomllib.loads(bolas(*arguments).out)] == bolas(*arguments, "--json").lines


def test_births_and_work_skills_are_listed(bolas):
    assert "7 sorcerer 5/7/10 2000" in " ".join(bolas("character", "births", "--race", "tabbit").out.split())
    assert bolas("character", "births", "--race", "human", "--json").lines[0]["births"][-1]["name"] == "adventurer"
    assert "1-5-4 Scribe Scrivener" in " ".join(bolas("character", "work-skills").out.split())
    assert "1-4-2 コック 料理人" in " ".join(bolas("character", "work-skills", "--lang", "ja").out.split())
    (listed,) = bolas("character", "work-skills", "--json").lines
    assert (len(listed["skills"]), list(listed["levels"])) == (72, ["1", "2", "3", "4", "5"])


def test_work_skills_are_rolled(bolas):
    arguments = ("character", "roll-work-skills", "--known", "Armorer", "--dice", "1,1,1,4,6,5")
    assert bolas(*arguments).out == "Saddler (Lorimer): table 2, row 6, column 5\n"
    assert bolas(*arguments, "--json").lines[0]["skills"][0]["name"] == "Saddler"


@pytest.mark.parametrize("race", ABILITY_DICE)
def test_births_are_shown_in_japanese_and_read_back(bolas, race):
    rows = bolas("character", "births", "--race", race, "--lang", "ja").out.splitlines()[1:]
    for row, birth in zip(rows, births(race), strict=True):
        shown = row.split()[1]
        assert not re.search("[a-z]", shown)
        rolled = bolas("character", "roll", "--race", race, "--birth", shown, "--seed", "1", "--json")
        assert rolled.lines[0]["birth"] == birth.name


def test_japanese_names_the_rolled_birth_the_other_choice_and_those_on_offer(bolas):
    rolled = bolas("character", "roll", "--race", "human", "--dice", "4,4" + ",6" * 12, "--lang", "ja").out
    assert ("生まれはファイター" in rolled, "選べる生まれ: グラップラー" in rolled) == (True, True)
    refused = bolas("character", "roll", "--race", "human", "--birth", "王", "--lang", "ja")
    assert "マギテック、ソーサラー" in refused.err
    swapped = bolas("character", "roll", "--race", "human", "--birth", "フェンサーとスカウト", "--json")
    assert swapped.lines[0]["birth"] == "scout and fencer"
