"""Other rollers, wordings and speakers. Power 20 is worth 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 on the rolls 3 to 12."""

import json

import pytest

from bolas.replay.chat import check_chat
from tests.replay.chat.logs import ROLLS, three_spans, udonarium, zipped


def verdicts(log):
    return [roll.verdict for roll in check_chat(log).rolls]


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("威力20 C値10 →  8[6+4=10:クリティカル!] + 3[2+3=5] +5 = 16", "ok"),
        ("威力20 C値10 →  8[6+4=10:クリティカル!] + 3[2+3=5] +5 = 17", "wrong"),
        ("威力20 C値10 →  8[6+4=10] +5 = 13", "wrong"),
        ("威力20 C値10 →  6[3+4=8] +5 = 11", "wrong"),
        ("威力20 → [1+1=2:1ゾロ..] = 0", "ok"),
        ("威力20 → { 5[3+4=7] +2 = 7 } /2 = 4", "ok"),
        ("威力20 → { 5[3+4=7] +2 = 7 } /2 = 3", "wrong"),
        # One of the cells in which ytchat's Power Table is not BCDice's.
        ("威力92 → 19[3+4=7] = 19", "ok"),
        ("2D6>=12 →  7[3,4] +5 = 12 → 成功", "ok"),
        ("2D6>=13 →  7[3,4] +5 = 12 → 成功", "wrong"),
        ("2D6 →  8[3,4] +5 = 13", "wrong"),
        ("2D6 →  7[3,4] /2 *4 +-1 = 13", "ok"),
        ("2D6 →  7[3,4] /2 *4 +-1 = 11", "wrong"),
        ("2D6 →  7[3,4] /0 = 7", "unchecked"),
        ("2D10 →  17[9,8] = 17", "unchecked"),
    ],
)
def test_ytchats_own_roller(line, verdict):
    assert verdicts(f"アオ: {line}") == [verdict]


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("KeyNo.20c[10]+2 ＞ 2D:[5,5 1,3]=10,4 ＞ 8,2+2 ＞ 1暴击 ＞ 12", "ok"),
        ("KeyNo.20c[10]+2 ＞ 2D:[5,5 1,3]=10,4 ＞ 8,2+2 ＞ 2暴击 ＞ 12", "wrong"),
        ("KeyNo.20c[10]+2 ＞ 2D:[5,5 1,3]=10,4 ＞ 8,2+2 ＞ 1暴击 ＞ 13", "wrong"),
        ("(2D6+5) ＞ 7[3,4]+5 ＞ １９", "wrong"),
        ("(2D6@10+9>=30) ＞ 12[6,6]+9 ＞ 21 ＞ 自動的成功", "ok"),
        ("(2D6@10+9>=30) ＞ 12[6,6]+9 ＞ 22 ＞ 自動的成功", "wrong"),
    ],
)
def test_only_a_figure_makes_a_roll_wrong(line, verdict):
    assert verdicts(f"アオ: {line}") == [verdict]


YTCHAT_POSTS = [
    "1<>2026/09/01 21:00:00<>1<>アオ<>#fff<>落石<>{}<>unit:(HP>1/2 | MP>3/4)<>pl<u1><><>\n",
    '<dl data-tab="1"><dt>アオ</dt><dd class="comm">落石</dd><dd class="info unit">{}</dd></dl>',
    "[メイン] アオ :\n落石\nunit:(HP>1/2 | MP>3/4)>> {}\n",
]


@pytest.mark.parametrize("post", YTCHAT_POSTS)
@pytest.mark.parametrize(
    ("answer", "changes", "rolls"),
    [
        ("2D6 → 7[3,4]　<b>HP</b>:14/26 [-7]", [("HP", 21, 14)], [((3, 4), "ok")]),
        ("2D6 → 8[3,4]　<b>HP</b>:13/26 [-8]", [("HP", 21, 13)], [((3, 4), "wrong")]),
        ("1D6 → 4　<b>HP</b>:-1/26 [-4]", [("HP", 3, -1)], [((4,), "ok")]),
        ("2D6 → 3+7[3,4]*2　<b>頭部:HP</b>:22 [+17]", [("頭部:HP", 5, 22)], [((3, 4), "ok")]),
        ("2D6,1D6 → 7[3,4]+2[2]　<b>HP</b>:26/26 [+5(over4)]", [("HP", 21, 26)], [((3, 4, 2), "ok")]),
        ("2D6 → 7[3,4]/2　<b>HP</b>:14/24 [-7/-2]", [("HP", 21, 14)], [((3, 4), "ok")]),
        ("1D10 → 9　<b>HP</b>:12/26 [-9]", [("HP", 21, 12)], [((9,), "unchecked")]),
        (
            "<b>HP</b>:20/26 [-1]<br>1D6 → 2　<b>MP</b>:7/9 [-2]<br><b>矢</b>:11 [-1]",
            [("HP", 21, 20), ("MP", 9, 7), ("矢", 12, 11)],
            [((2,), "ok")],
        ),
    ],
)
def test_ytchats_status_changes_by_dice(post, answer, changes, rolls):
    report = check_chat(post.format(answer.replace("<br>", "\n") if ">>" in post else answer))
    assert report.messages == 1
    assert [(each.who, each.field, each.before, each.after) for each in report.changes] == [
        ("アオ", *each) for each in changes
    ]
    assert [(each.dice, each.verdict) for each in report.rolls] == rolls


def test_a_pasted_status_change_by_dice():
    report = check_chat("アオ: 2D6 → 7[3,4]　HP:14/26 [-7]")
    assert ([each.text for each in report.rolls], [each.before for each in report.changes]) == (["2D6 → 7[3,4]"], [21])


def test_a_colon_in_a_name_and_results_on_lines_of_their_own():
    result = "(2D6+4) ＞ 7[3,4]+4 ＞ 11"
    log = f"ゴーレム Mk:II : 2d+4 {result}\nアオ : x2 2d+4 #1\n{result}\n\n#2\n{result}\n"
    assert [roll.speaker for roll in check_chat(log).rolls] == ["ゴーレム Mk:II", "アオ", "アオ"]


def test_udonariums_zip():
    report = check_chat(zipped({"data.xml": "<room/>", "chat.xml": udonarium()}))
    assert [(roll.speaker, roll.dice, roll.verdict) for roll in report.rolls] == ROLLS


def test_a_roll_that_cannot_be_read_never_passes_in_silence(bolas, tmp_path):
    (tmp_path / "odd.txt").write_text("アオ: KeyNo.20c[10]+5 => 2D:[3,4]=7 => 5+5 => 99", encoding="utf-8")
    (tmp_path / "bare.json").write_text(json.dumps({"messages": [{"name": "アオ", "text": "k20+5@10"}]}))

    unread, bare = (bolas("import", "chat", tmp_path / name) for name in ("odd.txt", "bare.json"))

    assert (unread.status, "No roll could be read" in unread.err) == (2, True)
    assert (bare.status, "mentions dice" in bare.err) == (0, True)


@pytest.mark.parametrize("tail", ["<a ", "<", "<a b='", "<!", "&", "<p><span>"])
def test_markup_that_never_closes_is_read_to_the_end(tail):
    """Work that grew with the square would take hours at this size."""
    assert verdicts(three_spans() + tail * 200_000) == ["ok", "ok", "wrong"]
