"""Status changes, and the page that replays a chat."""

import json
import re

import pytest

from bolas.replay.chat import chat_page, check_chat
from tests.browser import axe_violations, tab  # noqa: F401
from tests.replay.chat.evening import evening
from tests.replay.chat.logs import three_spans

MARKUP = "</script><img src=x onerror=alert(1)>"
SESSION = [
    ("ミラ", "前に出ます", ""),
    ("ミラ", "2d+4 命中", "(2D6+4) ＞ 9[4,5]+4 ＞ 13"),
    ("system", "[ ドレイク ] 翼:HP : 20 → 6", ""),
    ("ミラ", "k20", "KeyNo.20c[10] ＞ 2D:[3,4]=7 ＞ 9"),
    ("system", "[ ドレイク ] 翼:HP : 6 → -3", ""),
    ("system", "[ ミラ ] MP : 12 → 9", ""),
    (MARKUP, MARKUP, ""),
]


def data_of(page):
    return json.loads(re.search(r'<script[^>]* id="fight"[^>]*>(.*?)</script>', page.html, re.DOTALL)[1])


@pytest.mark.parametrize(
    ("line", "change"),
    [
        ("system : [ 石像 Type:B ] 上半身:HP : 12 → -7", ("石像 Type:B", "上半身:HP", 12, -7)),
        ("GM: 森の主のHPを5減少 (20 → 15)", ("森の主", "HP", 20, 15)),
        ("アオ: HP:15/20 [-5]", ("アオ", "HP", 20, 15)),
    ],
)
def test_each_tools_status_line(line, change):
    (found,) = check_chat(line).changes
    assert (found.who, found.field, found.before, found.after) == change


def test_the_page_follows_each_gauge_and_counts_only_honest_dice():
    page = chat_page(three_spans(SESSION))
    data = data_of(page)

    gauges = {
        (data["people"][each["who"]], each["section"], each["field"]): each["track"][1] for each in data["gauges"]
    }
    assert gauges == {("ドレイク", "翼", "hp"): [20, 6, -3], ("ミラ", "", "mp"): [12, 9]}
    assert [(each["rolls"], each["mean"]) for each in data["luck"]] == [(1, 9)]
    assert "ドレイク (翼) falls (HP -3)." in page.html


def told(*changes):
    """Return each gauge's values and maximum, and the falls and rises, of some changes to a goblin's HP or rolls."""
    rolled = ("GM", "2d", "(2D6) ＞ 7[3,4] ＞ 7")
    session = [rolled if each == "roll" else ("system", f"[ Goblin ] HP : {each}", "") for each in changes]
    return told_of(three_spans(session))


def told_of(log):
    data = data_of(chat_page(log))
    gauges = {data["people"][each["who"]]: (each["track"][1], each["most"]) for each in data["gauges"]}
    moments = [each.get("moment") for line in data["lines"] for each in line.get("changes", [])]
    return gauges, [each for each in moments if each in ("fall", "rise")]


@pytest.mark.parametrize(
    ("changes", "values", "most", "moments"),
    [
        # Setting up.
        (["0 → 38", "38 → 30"], [38, 30], 38, []),
        (["0 → 0", "0 → 38"], [38], 38, []),
        (["0 → 38", "38 → 3"], [38, 3], 38, []),
        (["0 → 120", "roll", "120 → 20"], [120, 20], 120, []),
        (["0 → -5", "-5 → -12"], [-5, -12], 0, []),
        # True revivals and healing.
        (["0 → 38", "roll", "38 → 0", "roll", "0 → 9"], [38, 0, 9], 38, ["fall", "rise"]),
        (["12 → -3", "-3 → 1"], [12, -3, 1], 12, ["fall", "rise"]),
        (["-3 → 5"], [-3, 5], 5, ["rise"]),
        (["10 → 25", "roll", "25 → 10"], [10, 25, 10], 25, []),
        (["5 → 30", "30 → 4"], [5, 30, 4], 30, []),
        (["20 → 2", "2 → 20", "20 → 15"], [20, 2, 20, 15], 20, []),
        (["0 → 54", "54 → 45"], [54, 45], 54, []),
        (["120 → 20", "roll", "20 → 120", "roll", "120 → 30"], [120, 20, 120, 30], 120, []),
        # Typos.
        (["0 → 380", "380 → 38"], [38], 38, []),
        (["0 → 83", "83 → 38"], [38], 38, []),
        (["380 → 38", "38 → 30"], [38, 30], 38, []),
        (["25 → 188", "roll", "188 → 18"], [25, 18], 25, []),
        (["25 → 188", "18 → 10"], [25, None, 18, 10], 25, []),
        (["30 → 72", "72 → 27"], [30, 27], 30, []),
        (["30 → 37", "37 → 23"], [30, 23], 30, []),
        (["30 → 300", "300 → 30", "30 → 300", "300 → 30"], [30, 30, 30], 30, []),
        (["30 → -40", "-40 → 30"], [30, 30], 30, []),
        (["30 → -270", "-270 → 27"], [30, 27], 30, []),
        # Gaps.
        (["54 → 30", "45 → 40"], [54, 30, None, 45, 40], 54, []),
        (["54 → 30", "20 → -1"], [54, 30, None, 20, -1], 54, ["fall"]),
    ],
)
def test_what_one_pieces_figures_mean(changes, values, most, moments):
    assert told(*changes) == ({"Goblin": (values, most)}, moments)


@pytest.mark.parametrize(
    ("changes", "first", "second"),
    [
        (["20 → -2", "20 → 12"], [20, -2], [20, 12]),
        (["20 → 12", "20 → 15", "12 → 0", "15 → 3"], [20, 12, 0], [20, 15, 3]),
        (["0 → 20", "roll", "20 → 0", "roll", "0 → 20"], [20, 0], [20]),
        (["0 → 20", "20 → 0", "0 → 20"], [20, 0], [20]),
        (["20 → -2", "0 → 20"], [20, -2], [20]),
    ],
)
def test_two_pieces_of_one_name_stay_apart(changes, first, second):
    assert told(*changes) == ({"Goblin": (first, 20), "Goblin #2": (second, 20)}, ["fall"])


def test_the_maximum_is_the_last_that_ytchat_gave():
    posts = (
        f"1<>t<>1<>Ao<>#fff<><><b>HP</b>:{each}<>unit:()<>p<u><><>\n" for each in ("26/260", "26/26", "21/26 [-5]")
    )
    assert told_of("".join(posts)) == ({"Ao": ([26, 26, 21], 26)}, [])


def test_the_command_line_writes_the_page_and_never_over_a_log(bolas, tmp_path):
    log, other, page = (tmp_path / f"{name}.html" for name in ("log", "other", "page"))
    for each in (log, other):
        each.write_text(three_spans(SESSION), encoding="utf-8")

    ran = bolas("import", "chat", log, "--html", page, "--json")

    first = {"message": 3, "who": "ドレイク", "field": "翼:HP", "before": 20, "after": 6}
    assert (ran.status, json.loads(ran.out)["changes"][0], page.exists()) == (1, first, True)
    assert [bolas("import", "chat", log, "--html", each).status for each in (page, log, other)] == [1, 2, 2]
    assert log.read_bytes() == other.read_bytes()


@pytest.mark.parametrize(("language", "width"), [("en", 1280), ("ja", 390)])
def test_in_a_browser(tab, tmp_path, language, width):  # noqa: F811
    file = tmp_path / "page.html"
    file.write_text(chat_page(three_spans(evening(60) + SESSION), language=language).html, encoding="utf-8")
    page = tab(file.as_uri(), viewport={"width": width, "height": 800})

    page.keyboard.press("End")

    page.get_by_text(MARKUP).last.wait_for()
    assert page.locator("img").count() == 0
    assert "ドレイク" in page.inner_text("#cast") and "Bren" in page.inner_text("#luck")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert axe_violations(page) == []
