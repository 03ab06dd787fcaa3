import subprocess
import sys
from itertools import product

import pytest

from bolas.encounter import InvalidInput
from bolas.rules.sword_world.creation import (
    births,
    listed_work_skills,
    roll_character,
    roll_work_skills,
    work_level_guide,
)
from tests.rules.sword_world.creation.tables import BIRTHS, WORK_TABLE_ROWS

ONES = [1] * 12


def names(skills):
    return [each.name for each in skills]


@pytest.mark.parametrize(("race", "rows"), BIRTHS.items())
def test_the_birth_tables(race, rows):
    expected = []
    for row in rows:
        span, *words, base, xp = row.split()
        ends = [int(end) for end in span.split("-")]
        for choice in " ".join(words).lower().replace("fairy ", "fairy_").split(" or "):
            classes = () if choice == "none" else tuple(choice.split(" and "))
            expected.append((tuple(range(ends[0], ends[-1] + 1)), classes, tuple(map(int, base.split("/"))), int(xp)))
    expected += [((), (), None, 3000)] if race == "human" else []
    assert [(each.rolls, each.classes, each.base, each.xp) for each in births(race)] == expected


def test_the_birth_is_rolled_and_then_a_to_f_each_on_its_own_dice():
    rolled = roll_character("Tabbit", dice=[3, 4, 1, 2, 3, 4, 5, 6, 6, 1, 2])
    assert (rolled.race, names(rolled.births), rolled.base) == ("tabbit", ["sorcerer"], (5, 7, 10))
    assert rolled.scores == (1, 2, 3, 9, 12, 3)


def test_a_row_with_two_classes_leaves_the_choice_open():
    assert names(roll_character("human", dice=[4, 4, *ONES]).births) == ["fighter", "grappler"]


def test_a_human_adventurer_rolls_skill_body_and_mind():
    assert roll_character("human", "adventurer", dice=[1, 2, 3, 4, 5, 6, *ONES]).base == (3, 7, 11)


@pytest.mark.parametrize(
    ("typed", "birth"),
    [
        ("Fencer and Scout", "scout and fencer"),
        ("Fairy Tamer", "fairy_tamer"),
        ("none", "commoner"),
        ("一般人", "commoner"),
        ("プリースト", "priest"),
    ],
)
def test_a_chosen_birth_takes_no_dice(typed, birth):
    assert names(roll_character("human", typed, dice=ONES).births) == [birth]


def test_a_seed_repeats_and_no_seed_does_not():
    assert roll_character("elf", seed=7) == roll_character("elf", seed="7") != roll_character("elf", seed=8)
    assert roll_work_skills(30) != roll_work_skills(30)


@pytest.mark.parametrize(
    ("roll", "code", "place"),
    [
        (lambda: roll_character("human", "priest", dice=ONES[1:]), "faces_ran_out", "dice"),
        (lambda: roll_character("human", "priest", dice=[*ONES, 1]), "unused_dice", "dice"),
        (lambda: roll_character("human", dice=[7]), "bad_face", "dice"),
        (lambda: roll_character("human", seed=0, dice=ONES), "seed_or_dice", ""),
        (lambda: roll_character("elf", "adventurer"), "unknown_birth", "birth"),
        (lambda: roll_work_skills(0), "out_of_range", "count"),
        (lambda: roll_work_skills(72, ["Cook"]), "out_of_range", "count"),
        (lambda: roll_work_skills(dice=[1, 1, 1, 1]), "unused_dice", "dice"),
    ],
)
def test_what_cannot_be_rolled(roll, code, place):
    with pytest.raises(InvalidInput) as raised:
        roll()
    assert (raised.value.code, raised.value.place) == (code, place)


def test_every_cell_of_the_two_random_tables():
    for first, row, column in product((1, 3, 4, 6), range(1, 7), range(1, 7)):
        table = 1 if first <= 3 else 2
        (skill,) = roll_work_skills(dice=[first, row, column])
        assert skill.name == WORK_TABLE_ROWS[6 * (table - 1) + row - 1].split(", ")[column - 1]
        assert (skill.table, skill.row, skill.column) == (table, row, column)


def test_the_72_skills_and_their_professions():
    professions = {each.name: each.profession for each in listed_work_skills()}
    assert len(professions) == len(set(professions.values())) == 72
    look_alikes = {
        "Scribe": "Scrivener",
        "Official": "Government Official",
        "Distiller": "Sake Brewer",
        "Brewer": "Brewer",
        "Whitesmith": "Jeweler",
        "Horseman": "Cowboy",
        "Teamster": "Manual Laborer",
    }
    assert {name: professions[name] for name in look_alikes} == look_alikes


def test_a_repeat_or_a_known_skill_is_rolled_again():
    rolled = roll_work_skills(2, ["scrivener", "Baker"], dice=[1, 1, 1, 2, 1, 1, 3, 5, 4, 4, 1, 1])
    assert names(rolled) == ["Armorer", "Apothecary"]
    assert len(set(roll_work_skills(72, seed=1))) == 72


def test_the_level_guide_runs_from_a_month_to_several_years():
    guide = work_level_guide()
    assert list(guide) == [1, 2, 3, 4, 5]
    assert "month" in guide[1] and "years" in guide[5] and "1か月" in work_level_guide("ja")[1]


def test_importing_the_ruleset_does_not_import_creation():
    code = "import sys, bolas.rules.sword_world; sys.exit('bolas.rules.sword_world.creation' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
