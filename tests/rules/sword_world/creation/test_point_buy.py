import pytest

from bolas.encounter import InvalidInput
from bolas.rules.sword_world.creation import point_buy
from tests.rules.sword_world.creation.tables import DICE

FREE = [8] * 6


def error_of(*arguments):
    with pytest.raises(InvalidInput) as raised:
        point_buy(*arguments)
    return raised.value


def test_each_column_of_the_tables():
    two_dice = [point_buy("human", [score, *FREE[1:]]).points for score in range(2, 13)]
    assert two_dice == [-30, -25, -20, -15, -10, -5, 0, 10, 20, 40, 70]
    assert [point_buy("elf", [8, 8, score, 8, 8, 8]).points for score in range(1, 7)] == [-15, -10, -5, 0, 10, 20]
    base = [point_buy("human", FREE, [7, score, 7]).base_points for score in range(2, 13)]
    assert base == [-100, -80, -60, -40, -20, 0, 20, 40, 60, 100, 160]


@pytest.mark.parametrize(("race", "dice"), DICE.items())
def test_each_race_is_priced_by_its_own_dice_and_its_plus_6_is_free(race, dice):
    bought = point_buy(race, [6] * 6)
    assert [(each.name, str(each.dice)) for each in bought.scores] == list(zip("ABCDEF", dice.split(), strict=True))
    assert bought.points == 20 * dice.count("1d") - 10 * dice.count("2d")
    assert bought.base_points is None


@pytest.mark.parametrize(
    ("scores", "base", "problems"),
    [
        ([9, 6, 8, 8, 8, 8], [8, 6, 7], []),
        ([9, 7, 8, 8, 8, 8], None, [("scores_over_budget", 5)]),
        ([9, 8, 8, 8, 8, 8], [2, 2, 2], [("scores_over_budget", 10)]),
        ([2] * 6, [8, 7, 7], [("base_over_budget", 20)]),
        ([12] * 6, [12] * 3, [("scores_over_budget", 420), ("base_over_budget", 480)]),
    ],
)
def test_each_budget_must_hold_by_itself(scores, base, problems):
    bought = point_buy("human", scores, base)
    assert [(each.code, each.details["over"]) for each in bought.problems] == problems
    assert bought.legal is (not problems)


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        (("humna", FREE), 'race: "humna" is not a race that the builder has tables for. Did you mean "human"?'),
        (("elf", FREE), "scores: C is rolled on 1d, which gives 1 to 6, not 8."),
        (("elf", [8, 8, 0, 8, 8, 8]), "scores: C is rolled on 1d, which gives 1 to 6, not 0."),
        (("human", [*FREE[1:], 1]), "scores: F is rolled on 2d, which gives 2 to 12, not 1."),
        (("human", FREE, [7, 7, 13]), "base: Mind is rolled on 2d, which gives 2 to 12, not 13."),
        (("human", FREE[1:]), "scores: This needs 6 numbers (A, B, C, D, E, F), not 5."),
        (("human", FREE, [7] * 4), "base: This needs 3 numbers (Skill, Body, Mind), not 4."),
        (("human", FREE, []), "base: This needs 3 numbers (Skill, Body, Mind), not 0."),
        (("human", [8.0] * 6), "scores[1]: Expected a whole number, but found 8.0."),
    ],
)
def test_what_cannot_be_priced_says_why(arguments, text):
    assert str(error_of(*arguments)) == text


def test_a_score_with_the_plus_6_in_it_is_explained():
    assert str(error_of("dwarf", [14, 4, 8, 8, 4, 8])).endswith("Leave out the race's +6: it is added afterwards.")


def test_only_a_human_buys_base_abilities():
    error = error_of("elf", [4] * 6, [7, 7, 7])
    assert (error.code, error.place, error.details) == ("base_is_for_humans", "base", {"race": "elf"})
