"""Power 30 is worth 2, 4, 4, 6, 7, 8, 9, 10, 10, 10 on the rolls 3 to 12."""

import pytest

from bolas.replay.chat import check_chat
from tests.cast import EXAMPLES
from tests.replay.chat.logs import RIGHT, WRONG, pasted, three_spans

EXAMPLE = EXAMPLES / "ccfolia-log.html"


def only_roll(text):
    (roll,) = check_chat(three_spans([("A", text, "")])).rolls
    return roll


@pytest.mark.parametrize(
    "line",
    [
        "KeyNo.30 → 2D:[3,6]=9 → 9",
        "KeyNo.30+2 ＞ 2D:[3,4]=7 ＞ (7+2)/2+1 ＞ 6",
        "KeyNo.30c[10]gf ＞ 2D:[5,5 2,2]=10,4 ＞ 10,4 ＞ 1回転 ＞ 14",
        "KeyNo.30c[10]m[9] ＞ 2D:[1,1]=9 ＞ 9",
        f"{RIGHT} nice → it falls",
        f"「{RIGHT}点！」",
        f"k30+2 not {WRONG} {RIGHT}",
        "(2D6+1>=8) > 7[3,4]+1 > 8 > 成功",
        "(1D6) → 4[4] → 4",
        "防御ファンブル表(6) ＞ 防護点を引かない",
        "絡み効果表(3) ＞ 腕や手：武器や盾が使いにくい",
    ],
)
def test_a_right_roll_is_ok(line):
    assert only_roll(line).verdict == "ok"


@pytest.mark.parametrize(
    ("line", "expected_end"),
    [
        (WRONG, "7+2 ＞ 9"),
        ("KeyNo.30c[10]+2 ＞ 2D:[3,4]=7 ＞ 7+2 ＞ 10", "7+2 ＞ 9"),
        ("KeyNo.30c[10] ＞ 2D:[3,4]=8 ＞ 8", "=7 ＞ 7"),
        ("KeyNo.30 ＞ 2D:[3,4]=7 ＞ 7/2 ＞ 3", "7/2 ＞ 4"),
        ("KeyNo.30c[10]gf ＞ 2D:[3,4]=7 ＞ 7", "[3,3]=6 ＞ 6"),
        ("KeyNo.30c[10]m[+1] ＞ 2D:[1,1]=3 ＞ 2", "自動的失敗"),
        ("(2D6+1) ＞ 7[3,4]+1 ＞ 9", "+1 ＞ 8"),
        ("(2D6+1>8) ＞ 7[3,4]+1 ＞ 8 ＞ 成功", "失敗"),
        ("SwordWorld2.5 : (2D6+9>=8) ＞ 2[1,1]+9 ＞ 11 ＞ 成功", "自動的失敗"),
        ("絡み効果表(5) ＞ 頭や顔", "すべて-1。"),
    ],
)
def test_a_wrong_roll_comes_with_the_right_line(line, expected_end):
    roll = only_roll(line)
    assert roll.verdict == "wrong"
    assert roll.expected.endswith(expected_end)


@pytest.mark.parametrize(
    "line",
    [
        "KeyNo.30c[10] ＞ 2D:[5,5]=10 ＞ 10",
        "KeyNo.30c[10] ＞ 2D:[4,5 1,2]=9,3 ＞ 9,2 ＞ 1回転 ＞ 11",
        "(2D6) ＞ 10[3,7] ＞ 10",
        "(2D6) ＞ 6[1,2,3] ＞ 6",
        "絡み効果表(7) ＞ 首",
    ],
)
def test_dice_that_the_command_cannot_roll_are_wrong(line):
    assert (only_roll(line).verdict, only_roll(line).expected) == ("wrong", "")


@pytest.mark.parametrize("layout", [three_spans, pasted])
@pytest.mark.parametrize(
    "text",
    [
        "1ｄ10\nDoubleCross : (1D10) ＞ 7",
        "2d6>=7\nNechronica : (2D6>=7) ＞ 12[6,6] ＞ 13 ＞ 成功",
        "x1 2d6\nCthulhu : #1\n(2D6) ＞ 7[3,4] ＞ 8",
        "k31\nSwordWorld : KeyNo.31 ＞ 2D:[6,6]=12 ＞ 10",
        "CC<=50 (1D100<=50) ボーナス・ペナルティダイス[0] ＞ 30 ＞ 30 ＞ レギュラー成功",
        "5dx (5DX10) ＞ 10[1,2,3,4,10]+3[3] ＞ 13",
        "2d6>=5 (2D6>=5) ＞ 12[6,6] ＞ 12 ＞ スペシャル(生命力1点回復)",
        "2d6>=7 回避 (2D6>=7) ＞ 2[1,1] ＞ 2 ＞ 失敗",
        "3b6 (3B6) ＞ 1,2,3",
        "Dru[1,2,3] (Dru[1,2,3]) ＞ 2D[3,4]=7 ＞ 2",
        "ST シーン表(7) ＞ 雨の夜",
        "k30+2 KeyNo.30c[10]+2 ＞ 2D:[2,5]=7",
    ],
)
def test_another_games_roll_is_unchecked_even_among_ours(layout, text):
    rolls = check_chat(layout([("A", "k30+2", RIGHT), ("B", text, "")])).rolls
    assert [(roll.speaker, roll.verdict, roll.evasion_fumble) for roll in rolls] == [
        ("A", "ok", False),
        ("B", "unchecked", False),
    ]


@pytest.mark.parametrize("line", ["(2D6+9>=8) ＞ 2[1,1]+9 ＞ 11 ＞ 成功", "(2D6/2) ＞ 7[3,4]/2 ＞ 4"])
def test_what_another_game_might_say_is_wrong_only_in_a_sword_world_log(line):
    assert only_roll(line).verdict == "unchecked"
    assert check_chat(f"A: {line}\nB: {RIGHT}").rolls[0].verdict == "wrong"


@pytest.mark.parametrize(
    "text", ["[ Ogre (2) ] 上半身:HP : 12 → -7", "シークレットダイス ???", "2d6 > 7?", "(笑) → 次へ", "c(1+1) ＞ 2"]
)
def test_talk_and_status_changes_are_not_rolls(text):
    report = check_chat(three_spans([("system", text, "")]))
    assert (report.messages, report.rolls, report.unread) == (1, (), ())


@pytest.mark.parametrize(
    ("text", "is_fumble"),
    [
        ("2d+9+0 回避／胴体 (2D6+9+0) ＞ 2[1,1]+9+0 ＞ 11", True),
        ("2d Evasion (2D6) ＞ 2[1,1] ＞ 2", True),
        ("2d 回避 (2D6) ＞ 3[1,2] ＞ 3", False),
        ("2d 命中力(回避-2) (2D6) ＞ 2[1,1] ＞ 2", False),
        ("2d (2D6) ＞ 2[1,1] ＞ 2", False),
        ("k30 回避不可 KeyNo.30c[10] ＞ 2D:[1,1]=2 ＞ ** ＞ 自動的失敗", False),
    ],
)
def test_only_double_ones_on_an_evasion_check_are_pointed_out(text, is_fumble):
    assert only_roll(text).evasion_fumble is is_fumble


def test_the_command_line_flags_the_examples_last_roll(bolas):
    ran = bolas("import", "chat", EXAMPLE, "--json")
    (report,) = ran.lines
    assert (ran.status, report["messages"]) == (1, 10)
    assert [roll["verdict"] for roll in report["rolls"]] == ["ok"] * 6 + ["wrong"]
    assert report["rolls"][5] == {
        "speaker": "ブレン",
        "text": "KeyNo.20c[10]+5 ＞ 2D:[5,5 1,2]=10,3 ＞ 8,1+5 ＞ 1回転 ＞ 14",
        "dice": [5, 5, 1, 2],
        "verdict": "ok",
    }
    told = bolas("import", "chat", EXAMPLE).out
    assert "Expected: KeyNo.20c[10]+5 ＞ 2D:[2,2]=4 ＞ 2+5 ＞ 7" in told
    assert told.count("Evasion fumble:") == 1


def test_a_clean_log_exits_0_and_its_names_cannot_drive_the_terminal(bolas, tmp_path):
    log = tmp_path / "log.txt"
    log.write_text(f"A\x1b[2J: {RIGHT}", encoding="utf-8")
    ran = bolas("import", "chat", log)
    assert ran.status == 0
    assert "A\\x1b[2J" in ran.out


def test_an_unusable_file_is_named(bolas, tmp_path):
    (tmp_path / "cut.json").write_text('{"messages": [')
    for name in ("cut.json", "absent.html"):
        ran = bolas("import", "chat", tmp_path / name)
        assert (ran.status, ran.out) == (2, "")
        assert name in ran.err
