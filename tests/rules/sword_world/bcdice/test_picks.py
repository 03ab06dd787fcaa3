"""Dice other than D6, and the commands that pick."""

import pytest

from bolas.encounter.text.errors import InvalidInput
from bolas.rules.sword_world.bcdice import roll


@pytest.mark.parametrize(
    ("command", "dice", "sides", "line"),
    [
        ("1d100", [73], [100], "(1D100) | 73"),
        ("D20<=8 luck", [8], [20], "(1D20<=8) | 8 | 成功"),
        ("2d10>=2", [1, 1], [10, 10], "(2D10>=2) | 2[1,1] | 2 | 成功"),
        ("1d6+1d8>=13", [6, 6], [6, 8], "(1D6+1D8>=13) | 6[6]+6[6] | 12 | 失敗"),
        ("d66", [5, 2], [6, 6], "(D66) | 52"),
        ("D66A", [5, 2], [6, 6], "(D66A) | 25"),
        ("D66D", [2, 5], [6, 6], "(D66D) | 52"),
        ("1d66>=5", [1, 1], [6, 6], "(1D66>=5) | 11 | 成功"),
        ("Choice[Left, 右の道,,up] which", [2], [3], "(choice[Left,右の道,up]) | 右の道"),
        ("schoice2(a,b,c)", [1, 2], [3, 2], "(choice2(a,b,c)) | a, c"),
        ("choice ミラ a,b", [2], [2], "(choice ミラ a,b) | a,b"),
        ("choice[9-11]", [3], [3], "(choice[9,10,11]) | 11"),
        ("choice[p-r]", [1], [3], "(choice[p,q,r]) | p"),
        ("Gr2", [3, 3, 6, 1], [6] * 4, "[3,3]->(筋力) ¦ [6,1]->(精神力 or 器用度)"),
        ("Dru[1,2,3]+4+0", [3, 4], [6, 6], "(Dru[1,2,3]+4) | 2D[3,4]=7 | 2+4 | 6"),
    ],
)
def test_the_line_and_the_dice(command, dice, sides, line):
    result = roll(command, dice=dice)

    assert result.text == line.replace("|", "＞").replace("¦", "|")
    assert (list(result.sides), result.secret) == (sides, command.startswith("s"))


def test_a_free_roll_uses_every_side():
    assert set(roll("x10 100d8").dice) == set(range(1, 9))


@pytest.mark.parametrize(
    ("command", "options", "code"),
    [
        ("1d8", {"dice": [9]}, "bcdice_bad_face"),
        ("1d100+1d6", {"dice": [7, 7]}, "bad_face"),
        ("1d100", {"dice": lambda: 3}, "bcdice_other_dice"),
        ("Dru[1,2,3]", {"system": "sw2.0"}, "bcdice_needs_2_5"),
    ],
)
def test_dice_and_editions_that_do_not_fit(command, options, code):
    with pytest.raises(InvalidInput) as refusal:
        roll(command, **options)
    assert refusal.value.code == code
