import pytest

from bolas.encounter.text.errors import InvalidInput
from bolas.rules.sword_world.bcdice import faces_in_result


@pytest.mark.parametrize(
    ("line", "rolls"),
    [
        ("(2D6+5>=12) ＞ 7[3,4]+5 ＞ 12 ＞ 成功", [(3, 4)]),
        ("(3D6+1D6) ＞ 6[1,2,3]+5[5] ＞ 11", [(1, 2, 3), (5,)]),
        ("(1D6) ＞ 4", [(4,)]),
        ("(2D6@10) ＞ 13[5,5][1,2] ＞ 13", [(5, 5), (1, 2)]),
        ("KeyNo.30c[10]m[+2] ＞ 2D:[3,5 3,3]=10,6 ＞ 10,6 ＞ 1回転 ＞ 16", [(3, 5), (3, 3)]),
        ("防御ファンブル表(3) ＞ anything [1,1]", [(3,)]),
        ("Mira [2,2] : TT 絡み効果表(6) ＞ 特殊", [(6,)]),
        ("SwordWorld2.5: (2D6) ＞ 7[3,4] ＞ 7", [(3, 4)]),
        ("SwordWorld2.0 : KeyNo.30 → 2D:[3,6]=9 → 9", [(3, 6)]),
        ("(2D6>=7) > 7[3,4] > 7 > 成功", [(3, 4)]),
        ("（２Ｄ６） ＞ ７［３，４］ ＞ ７", [(3, 4)]),
        ("2d6 (2D6) ＞ 12[6,6] ＞ 12 (2D6) ＞ 3[1,2] ＞ 3", [(1, 2)]),
        ("x2 1d #1\n(1D6) ＞ 2\n\n#2\n(1D6) ＞ 5", [(2,), (5,)]),
        ("#1 (1D6) ＞ 2 #2 (1D6) ＞ 5", [(2,), (5,)]),
    ],
)
def test_the_raw_faces_are_read(line, rolls):
    assert faces_in_result(line) == rolls


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("", "bcdice_no_result"),
        ("2d6+5 [3,4]", "bcdice_no_result"),
        ("[ Ogre (2) ] HP : 60 → 54", "bcdice_no_result"),
        ("(2D10) ＞ 7[3,4] ＞ 7", "bcdice_no_result"),
        ("(1D6+1D10) ＞ 3[3]+4[4] ＞ 7", "bcdice_no_result"),
        ("(2D6) ＞ 10[3,7] ＞ 10", "bad_face"),
    ],
)
def test_anything_else_is_refused(line, code):
    with pytest.raises(InvalidInput) as caught:
        faces_in_result(line)
    assert caught.value.code == code
