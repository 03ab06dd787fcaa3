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


def test_a_whisper_is_on_the_page_only_when_asked_for():
    log = '<chat-tab name="a"><chat name="A">hello</chat><chat name="A" to="b">the butler</chat></chat-tab>'
    assert ["butler" in chat_page(log, secrets=secrets).html for secrets in (False, True)] == [False, True]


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
