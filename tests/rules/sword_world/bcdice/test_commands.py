"""Every option of the grammar, worked out by hand from these rows of the Power Table.

roll       3  4  5  6  7  8  9 10 11 12
Power 0    0  0  0  1  2  2  3  3  4  4
Power 30   2  4  4  6  7  8  9 10 10 10
Power 40   4  5  6  7  9 10 11 11 12 13
Power 100  8 12 15 18 19 20 22 24 27 30
"""

import pytest

from bolas.encounter.text.errors import InvalidInput
from bolas.rules.sword_world.bcdice import roll

FLAGS = ("secret", "success", "failure", "critical", "fumble")

# The command, its dice, its line with " | " for the separator, and its flags.
BOTH_EDITIONS = [
    ("K30", "25", "KeyNo.30c[10] | 2D:[2,5]=7 | 7", ""),
    ("k30+4-1 slash", "25", "KeyNo.30c[10]+3 | 2D:[2,5]=7 | 7+3 | 10", ""),
    ("k30+2　斬る", "25", "KeyNo.30c[10]+2 | 2D:[2,5]=7 | 7+2 | 9", ""),
    ("K30+2*3-(1+1)", "25", "KeyNo.30c[10]+4 | 2D:[2,5]=7 | 7+4 | 11", ""),
    ("K30+7/3", "25", "KeyNo.30c[10]+3 | 2D:[2,5]=7 | 7+3 | 10", ""),
    ("K30+(7/3)", "25", "KeyNo.30c[10]+2 | 2D:[2,5]=7 | 7+2 | 9", ""),
    ("K30+7/3r10", "25", "KeyNo.30c[10]r[10]+3 | 2D:[2,5]=7 | 7+3 | 10", ""),
    ("K0-9", "24", "KeyNo.0c[10]-9 | 2D:[2,4]=6 | 1-9 | -8", ""),
    ("K100", "12", "KeyNo.100c[10] | 2D:[1,2]=3 | 8", ""),
    ("K30", "4613", "KeyNo.30c[10] | 2D:[4,6 1,3]=10,4 | 10,4 | 1回転 | 14", "critical"),
    ("K30+9", "11", "KeyNo.30c[10]+9 | 2D:[1,1]=2 | ** | 自動的失敗", "fumble"),
    ("K40+1", "5611", "KeyNo.40c[10]+1 | 2D:[5,6 1,1]=11,2 | 12,**+1 | 1回転 | 13", "critical"),
    ("K30@8", "4434", "KeyNo.30c[8] | 2D:[4,4 3,4]=8,7 | 8,7 | 1回転 | 15", "critical"),
    ("K30[11]", "55", "KeyNo.30c[11] | 2D:[5,5]=10 | 10", ""),
    ("K30[(12-1)]+0", "55", "KeyNo.30c[11] | 2D:[5,5]=10 | 10", ""),
    ("K40@13", "66", "KeyNo.40 | 2D:[6,6]=12 | 13", ""),
    ("K30$+2", "3533", "KeyNo.30c[10]m[+2] | 2D:[3,5 3,3]=10,6 | 10,6 | 1回転 | 16", "critical"),
    ("K30$+2", "11", "KeyNo.30c[10]m[+2] | 2D:[1,1]=2 | ** | 自動的失敗", "fumble"),
    ("K30$-2", "55", "KeyNo.30c[10]m[-2] | 2D:[5,5]=8 | 8", ""),
    ("K30$-5", "13", "KeyNo.30c[10]m[-5] | 2D:[1,3]=2 | ** | 自動的失敗", "fumble"),
    ("K40@13$+5", "56", "KeyNo.40m[+5] | 2D:[5,6]=12 | 13", ""),
    ("K30$8", "11", "KeyNo.30c[10]m[8] | 2D:[1,1]=8 | 8", ""),
    ("K30r10", "6434", "KeyNo.30c[10]r[10] | 2D:[6,4 3,4]=10,7 | 10,9 | 1回転 | 19", "critical"),
    ("K40r70", "6434", "KeyNo.40c[10]r[70] | 2D:[6,4 3,4]=10,7 | 11,19 | 1回転 | 30", "critical"),
    ("K30r-50", "6434", "KeyNo.30c[10]r[-50] | 2D:[6,4 3,4]=10,7 | 10,2 | 1回転 | 12", "critical"),
    ("K40gf", "63", "KeyNo.40c[10]gf | 2D:[6,6 3,3]=12,6 | 13,7 | 1回転 | 20", "critical"),
    ("K30sf5", "52", "KeyNo.30c[10]sf[5] | 2D:[5,5 2,5]=10,7 | 10,7 | 1回転 | 17", "critical"),
    ("K30tf9", "412", "KeyNo.30c[10]tf[6] | 2D:[4,6 1,2]=10,3 | 10,2 | 1回転 | 12", "critical"),
    ("HK40+2", "66", "KeyNo.40+2 | 2D:[6,6]=12 | (13+2)/2 | 8", ""),
    ("K40+2H", "66", "KeyNo.40+2 | 2D:[6,6]=12 | (13+2)/2 | 8", ""),
    ("K30H+3", "25", "KeyNo.30 | 2D:[2,5]=7 | 7/2+3 | 7", ""),
    ("HK30@9", "4522", "KeyNo.30c[9] | 2D:[4,5 2,2]=9,4 | (9,4)/2 | 1回転 | 7", "critical"),
    ("SK30", "25", "KeyNo.30c[10] | 2D:[2,5]=7 | 7", "secret"),
    ("K120", "", "キーナンバーは100までです", ""),
    ("K30@1", "", "C値を3以上にしてください", ""),
    ("K30sf6@7", "", "C値を8以上にしてください", ""),
    ("2d+3", "11", "(2D6+3) | 2[1,1]+3 | 5", ""),
    ("2d6+3>=10", "25", "(2D6+3>=10) | 7[2,5]+3 | 10 | 成功", "success"),
    ("2d6+3>10", "25", "(2D6+3>10) | 7[2,5]+3 | 10 | 失敗", "failure"),
    ("2d6<=3+4", "25", "(2D6<=7) | 7[2,5] | 7 | 成功", "success"),
    ("2d6<7", "25", "(2D6<7) | 7[2,5] | 7 | 失敗", "failure"),
    ("2d6=7", "25", "(2D6=7) | 7[2,5] | 7 | 成功", "success"),
    ("2d6!=7", "25", "(2D6<>7) | 7[2,5] | 7 | 失敗", "failure"),
    ("2d6+20>=5", "11", "(2D6+20>=5) | 2[1,1]+20 | 22 | 自動的失敗", "failure fumble"),
    ("2d6>=20", "66", "(2D6>=20) | 12[6,6] | 12 | 自動的成功", "success critical"),
    ("2d6>=?", "25", "(2D6>=?) | 7[2,5] | 7", ""),
    ("3d6>=3", "111", "(3D6>=3) | 3[1,1,1] | 3 | 成功", "success"),
    ("1d", "5", "(1D6) | 5", ""),
    ("2d-1d*2", "253", "(2D6-1D6*2) | 7[2,5]-3[3]*2 | 1", ""),
    ("2d+-3--1", "25", "(2D6-3+1) | 7[2,5]-3+1 | 5", ""),
    ("(2d+2)/2", "25", "((2D6+2)/2) | (7[2,5]+2)/2 | 4", ""),
    ("2d6/3U+1d6/2R", "253", "(2D6/3U+1D6/2R) | 7[2,5]/3U+3[3]/2R | 5", ""),
    ("2d+(1+2)", "25", "(2D6+(1+2)) | 7[2,5]+(1+2) | 10", ""),
    ("(1+2)d6", "123", "(3D6) | 6[1,2,3] | 6", ""),
    ("S2d6", "25", "(2D6) | 7[2,5] | 7", "secret"),
    ("2d@9+2", "4512", "(2D6@9+2) | 12[4,5][1,2]+2 | 14", ""),
    ("2D6@9+2>14", "4512", "(2D6@9+2>14) | 12[4,5][1,2]+2 | 14 | 失敗", "failure"),
    ("2D6@9+28>=35", "4512", "(2D6@9+28>=35) | 12[4,5][1,2]+28 | 40 | 成功", "success"),
    ("2D6@9+29>=35", "4512", "(2D6@9+29>=35) | 12[4,5][1,2]+29 | 41 | 超成功", "success"),
    ("2D6@9+40>=35", "12", "(2D6@9+40>=35) | 3[1,2]+40 | 43 | 成功", "success"),
    ("2D6@9>=35", "6612", "(2D6@9>=35) | 15[6,6][1,2] | 15 | 自動的成功", "success critical"),
    ("2D6@9+40>=35", "11", "(2D6@9+40>=35) | 2[1,1]+40 | 42 | 自動的失敗", "failure fumble"),
    ("2D6@1", "", "(2D6@1) | クリティカル値が小さすぎます。3以上を指定してください。", ""),
    ("x2 1d>=3", "25", "#1\n(1D6>=3) | 2 | 失敗\n\n#2\n(1D6>=3) | 5 | 成功", ""),
    ("rep1 1d", "2", "#1\n(1D6) | 2", ""),
    ("Srepeat1 1d", "2", "#1\n(1D6) | 2", "secret"),
    ("x1 S1d", "2", "#1\n(1D6) | 2", "secret"),
    ("x101 1d", "", "繰り返し回数は1以上、100以下としてください", ""),
    ("x2 x2 1d", "", "Repeatコマンドの重複はできません", ""),
    ("x2 hello", "", "繰り返し対象のコマンドが実行できませんでした (hello)", ""),
    ("C(9-2*3)", "", "c(9-2*3) | 3", ""),
    ("c7/2", "", "c(7/2) | 3", ""),
    ("c(1/0)", "", "c(1/0) | ゼロ除算が発生したため計算できませんでした", ""),
]
ONLY_2_5 = [
    ("K30#2", "4434", "KeyNo.30c[10]a[+2] | 2D:[4,4 3,4]=10,9 | 10,9 | 1回転 | 19", "critical"),
    ("K30#2", "11", "KeyNo.30c[10]a[+2] | 2D:[1,1]=2 | ** | 自動的失敗", "fumble"),
    ("K30#-1", "55", "KeyNo.30c[10]a[-1] | 2D:[5,5]=9 | 9", ""),
    ("K40@13$~+1", "55", "KeyNo.40m[~+1] | 2D:[5,5]=11 | 12", ""),
    ("K40@13$~+1", "56", "KeyNo.40m[~+1] | 2D:[5,6]=11 | 12", ""),
    ("K30ad3", "556412", "KeyNo.30c[10]ad[3] | 2D:[5,5 6,4 1,2]=10,10,3 | 10,10,2+3*2 | 2回転 | 28", "critical"),
    ("K30sz5+1", "23", "KeyNo.30c[10]sz[5]+1 | 2D:[2,3]=5 | 0+1 | 1", ""),
    ("K30sz5", "24", "KeyNo.30c[10]sz[5] | 2D:[2,4]=6 | 6", ""),
    ("OHK40", "66", "KeyNo.40 | 2D:[6,6]=12 | 13*1.5 | 20", ""),
    ("K30+2OH-1", "25", "KeyNo.30+2 | 2D:[2,5]=7 | (7+2)*1.5-1 | 13", ""),
    ("DBK30", "5525", "KeyNo.30c[10] | 2D:[5,5 2,5]=10,7 | (10,7)*2 | 1回転 | 34", "critical"),
    ("K30DB+1", "25", "KeyNo.30c[10] | 2D:[2,5]=7 | 7*2+1 | 15", ""),
    ("K30sf3#2@6", "", "C値を7以上にしてください", ""),
    (
        "K30#1sz3tf2ad1r10$+1@9+2",
        "522",
        "KeyNo.30c[9]m[+1]r[10]ad[1]tf[2]sz[3]a[+1]+2 | 2D:[5,2 2,2]=9,5 | 9,6+2+1*1 | 1回転 | 18",
        "critical",
    ),
]


def refusal(command, **options):
    with pytest.raises(InvalidInput) as caught:
        roll(command, **options)
    return caught.value


@pytest.mark.parametrize(
    ("system", "command", "dice", "line", "flags"),
    [("sw2.0", *case) for case in BOTH_EDITIONS] + [("sw2.5", *case) for case in BOTH_EDITIONS + ONLY_2_5],
)
def test_a_command_gives_its_line(system, command, dice, line, flags):
    faces = [int(face) for face in dice]
    assert roll(command, system=system, dice=faces).to_json() == {
        "text": line.replace(" | ", " ＞ "),
        "dice": faces,
        **{flag: flag in flags.split() for flag in FLAGS},
    }


@pytest.mark.parametrize("command", [case[0] for case in ONLY_2_5])
def test_2_0_lacks_the_newer_options(command):
    assert refusal(command, system="sw2.0").code == "bcdice_needs_2_5"


@pytest.mark.parametrize(
    ("code", "commands"),
    [
        ("bcdice_unknown", "K K30+ K30+1@9+1 K30[9]@9 K30[11-1] K30$+1$8 K30$~-1 K30gfsf3 K30sf3tf3 K30r1r1 K30+1/0"),
        ("bcdice_unknown", "HK30OH K30HDB K30+1d K30ダメージ 2d6+ 2d6>= 2d6>=1d6 2d6@9<=5 2d6@9>=? 5 d FT1 grin"),
        ("bcdice_not_supported", "ABT aabt Bib[4] SABT 3B6 4d6kh3 2d20kl1"),
        ("bcdice_sides", "1d0 2d6+1d10001"),
        ("bcdice_too_few_items", "choice[] choice[a] choice3[a,b] choice0[a,b] choice[D-A]"),
        ("bcdice_too_many", "choice[1-101] choice[1-999999999] Gr101"),
        ("bcdice_full_width", "Ｋ３０＋１ ２ｄ６"),
        ("limit_pool", "101d6 60d6+41d6"),
        ("limit_number", "K30+1000001 2d6+1000*1001 K30+" + "9" * 900),
        ("limit_nesting", f"2d6+{'(' * 33}1{')' * 33} K30+{'(' * 400}1{')' * 400}"),
        ("limit_text", "2d6" + "+1" * 500),
    ],
)
def test_a_bad_command_is_refused_with_its_cause(code, commands):
    for command in commands.split():
        assert refusal(command).code == code, command


def test_a_pool_may_hold_a_hundred_dice():
    assert roll("100d6", dice=[2] * 100).text.endswith(" ＞ 200")


@pytest.mark.parametrize("command", ["K30", "2D6@10"])
def test_a_chain_stops_at_a_thousand_rolls(command):
    assert len(roll(command, dice=[6, 6] * 999 + [1, 2]).dice) == 2000
    assert refusal(command, dice=[6, 6] * 1000 + [1, 2]).code == "limit_chain"


@pytest.mark.parametrize(
    ("dice", "code"), [([5, 5], "bcdice_too_few_dice"), ([1, 2, 3], "unused_dice"), ([1, 7], "bad_face")]
)
def test_given_dice_must_fit_exactly(dice, code):
    assert refusal("K30", dice=dice).code == code


def test_dice_may_come_from_a_function():
    assert roll("3d6", dice=iter([4, 5, 6, 1]).__next__).dice == (4, 5, 6)
    assert refusal("1d6", dice=lambda: 0).code == "bad_face"


def test_without_dice_every_face_comes_up():
    assert set(roll("x10 100d6").dice) == {1, 2, 3, 4, 5, 6}


def test_a_system_may_go_by_its_bcdice_id():
    assert refusal("K30#1", system="SwordWorld2_0").code == "bcdice_needs_2_5"
    assert refusal("K30", system="d6").code == "unknown_name"


@pytest.mark.parametrize(
    ("command", "title", "words"),
    [
        ("ft", "防御ファンブル表", ["twice more", "Shards", "levels", "higher", "doubled", "Defense"]),
        ("TT", "絡み効果表", ["Head", "Weapon", "Arm", "Legs", "Torso", "Special"]),
    ],
)
def test_a_table_names_the_row_of_its_die(command, title, words):
    for face, word in enumerate(words, 1):
        opening, row = roll(command, dice=[face]).text.split(" ＞ ")
        assert opening == f"{title}({face})"
        assert word in row


def test_the_command_line_prints_only_the_result(bolas):
    ran = bolas("roll", "x2", "1d", "--dice", "２, 5")
    assert (ran.status, ran.out) == (0, "#1\n(1D6) ＞ 2\n\n#2\n(1D6) ＞ 5\n")
    assert bolas("roll", "TT", "--dice", "5", "--lang", "ja").out.startswith("絡み効果表(5) ＞ 胴体")
    assert bolas("roll", "K30", "--dice", "1,1", "--json").lines[0]["fumble"] is True


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ABT"], "not supported"),
        ([""], "not a Sword World command"),
        (["K30#1", "--system", "sw2.0"], "2.5"),
        (["K30", "--dice", "3,x"], "1 to 6, not x"),
        (["K30", "--dice", "3"], "Too few dice"),
    ],
)
def test_the_command_line_refuses_unusable_input(bolas, arguments, cause):
    ran = bolas("roll", *arguments)
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err
