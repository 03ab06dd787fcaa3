"""HTML that a log editor has laid out anew."""

from html import escape

import pytest

from bolas.encounter.text.errors import InvalidInput
from bolas.replay.chat import chat_page, check_chat
from bolas.replay.chat.layouts import markup
from tests.replay.chat.logs import BOT_LAYOUTS, LAYOUTS, RIGHT, ROLLS, SESSION, WRONG, page, rolls_in

TALK = [
    ("main", "GM", "The rope snaps.\nNote: it is dark."),
    ("main", "Isolde", f"k30+2 {RIGHT}"),
    ("other", "Jory", "Back in a moment: the kettle."),
    ("plans", "GM", "THE-BUTLER"),
    ("main", "system", "[ Jory ] HP : 12 → 7"),
    ("main", "Jory", f"k30+2 {WRONG}"),
]
# Each is what stands before the rows, a row, and what follows them.
EDITORS = [
    "<table>|<tr><td>[{tab}]</td><td>{name}</td><td>{text}</td></tr>|</table>",
    "<table>|<tr><td>{tab}<td>{name}：<td>{text}|</table>",
    "<table>|<tr><td>7</td><td>21:03</td><td><img src=a></td><th>{name}</th><td>[{tab}]</td><td>{text}</td></tr>|",
    "<table>|<tr><td>[{tab}] {name}</td><td>:</td><td><p>{text}</p></td></tr>|</table>",
    "<table>|<tr><td>[{tab}]</td><td><b>{name}</b>：{text}</td></tr>|</table>",
    "<table>|<tr><td>[{tab}] {name} : {text}</td></tr>|</table>",
    "<table><tr><th>発言<th>PL<th>名前<th>タブ</tr>|<tr><td>{text}<td>Kim<td>{name}<td>{tab}</tr>|</table>",
    '<table>|<tr data-tab="{tab}"><td class="charName">{name}</td><td class="msg">{text}</td></tr>|</table>',
    '<table>|<tr class="{tab}"><td>{name}</td><td>{text}</td></tr>|</table>',
    "<table>|<tr><th colspan=2>[{tab}]</th></tr><tr><td>{name}</td><td>{text}</td></tr>|</table>",
    "|<h2>{tab}</h2><table><tr><td>{name}</td><td>{text}</td></tr></table>|",
    "<table><tr><td><table>|<tr><td>[{tab}]</td><td>{name}</td><td>{text}</td></tr>|</table></td></tr></table>",
    '|<div class="tab t1"><div class="tabtitle">{tab}</div><p class="character c0"><b>{name}</b>{text}</p></div>|',
    '|<div class="chat"><span class="channel">{tab}</span><img><div><div><span class="actor">{name}</span></div>'
    '<div class="line"><span class="text">{text}</span></div></div></div>|',
    '|<div class="message"><span class="tab">[{tab}]</span><span class="name">{name}</span> : {text}</div>|',
    '|<div><div><span class="tab-text">{tab}</span></div><div><p class="message-user-text">{name}</p>'
    '<p class="message-content-text">{text}</p></div></div>|',
    '|<div data-tab="{tab}"><div><b class="speaker-name">{name}</b><p class="message-body">{text}</p></div>'
    '<div class="narration"><span class="message-body">{text}</span></div></div>|',
    '<div>|<div class="tab">{tab}</div><div class="name">{name}</div><div class="text">{text}</div>|</div>',
    '|<div class="{tab}"><p>{name}</p><p>{text}</p></div>|',
    "<ul>|<li><span>[{tab}]</span><span>{name}</span><span>{text}</span></li>|</ul>",
    "|<p><span>[{tab}]</span><span>{name}</span><span>{text}</span></p>|",
    "|<p>[{tab}] {name} : {text}</p>|",
    "<dl>|<dt>[{tab}] {name}</dt><dd>{text}</dd>|</dl>",
    '|<dl class="{tab}"><dt>{name}<dd>{text}</dl>|',
    "|<details><summary>{tab}</summary><p><span>{name}</span> : <span>{text}</span></p></details>|",
]


def edited(editor, talk=TALK):
    start, row, end = editor.split("|")
    rows = (row.format(tab=tab, name=name, text=escape(text).replace("\n", "<br>")) for tab, name, text in talk)
    return f"<!DOCTYPE html><title>The Ferry</title><body><h1>The Ferry</h1>{start}{chr(10).join(rows)}{end}</body>"


@pytest.mark.parametrize("editor", EDITORS)
@pytest.mark.parametrize("times", [1, 60])
def test_a_row_is_a_message_wherever_a_tree_ends(editor, times, monkeypatch):
    monkeypatch.setattr(markup, "_TREE_SIZE", 3_000)
    log = edited(editor, TALK * times)
    report = check_chat(log)
    assert (report.messages, len(report.changes)) == (6 * times, times)
    assert rolls_in(log) == [("Isolde", (2, 5), "ok"), ("Jory", (3, 4), "wrong")] * times
    made = chat_page(log)
    assert (made.tabs_left_out, "THE-BUTLER" in made.html) == ({"plans": times}, False)


@pytest.mark.parametrize("layout", LAYOUTS + BOT_LAYOUTS[1:])
def test_a_tools_log_is_the_same_wherever_a_tree_ends(layout, monkeypatch):
    monkeypatch.setattr(markup, "_TREE_SIZE", 700)
    assert rolls_in(layout(SESSION * 80)) == ROLLS * 80


def test_a_name_may_span_rows_and_narration_has_none():
    rows = f"<tr><td rowspan=2>Isolde<td>Hello<tr><td>{RIGHT}<tr><td colspan=2>Night falls.<tr><td>Jory<td>{RIGHT}"
    report = check_chat(f"<table>{rows}</table>")
    assert (report.messages, [each.speaker for each in report.rolls]) == (4, ["Isolde", "Jory"])


def test_a_result_may_have_a_column_of_its_own():
    log = f"<table><tr><td>GM<td>Roll.<td><tr><td>Isolde<td>k30+2<td>{RIGHT}</table>"
    assert rolls_in(log) == [("Isolde", (2, 5), "ok")]


def test_a_table_of_something_else_is_no_part_of_the_chat():
    cast = "<table><tr><th>Who<th>Race<th>Level<tr><td>Isolde<td>Elf<td>3</table><table><tr><td>Day<td>One</table>"
    assert check_chat(edited(cast + EDITORS[0])).messages == 6


def test_a_heading_among_lines_with_bold_names_is_no_row():
    headings = '<div><b>Scene 1</b> The ford</div><p class="author">Kim</p>'
    log = f"{headings}<b>GM</b>：Roll.<br><b>Isolde</b>：k30+2<br>{RIGHT}"
    assert (check_chat(log).messages, rolls_in(log)) == (2, [("Isolde", (2, 5), "ok")])


def test_a_tools_title_does_not_make_unread_talk_an_empty_log():
    with pytest.raises(InvalidInput, match="known layout"):
        check_chat(page("<div><i>GM</i> Hello</div>" * 9))


def test_lines_in_a_page_are_read_as_pasted_text():
    log = f"<html><p>A blog</p><div>Isolde:K30+2<br>SwordWorld2.0 : {RIGHT}<br>Jory:Nice</div>"
    assert rolls_in(log) == [("Isolde", (2, 5), "ok")]


@pytest.mark.parametrize(
    ("editor", "code"),
    [
        ("<table>|<tr><td>Kim</td><td>{name}</td><td>{text}</td></tr>|</table>", "chat_unsure_columns"),
        ("<table>|<tr><td>{name}</td></tr><tr><td>{text}</td></tr>|</table>", "chat_no_speaker"),
        ("<table><tr><td>GM<td>Hello|<tr><td></td><td>{text}</td></tr>|</table>", "chat_no_speaker"),
        ("|<div>{name}</div><div>{text}</div>|", "chat_no_speaker"),
        ("|<p>21:03 {name} {text}</p>|", "chat_no_speaker"),
        ('|<div><i class="name">Kim</i><i class="name">{name}</i><p>{text}</p></div>|', "chat_no_speaker"),
    ],
)
def test_a_layout_in_doubt_is_refused_with_its_cause(editor, code):
    with pytest.raises(InvalidInput) as caught:
        check_chat(edited(editor))
    assert caught.value.code == code


@pytest.mark.parametrize(
    ("row", "narration", "repeats"),
    [
        ('<div><b class="name">{}</b><p class="text">{}</p></div>', '<div class="narration">{}</div>', 1),
        ('<div><b class="name">{}</b><p class="text">{}</p></div>', "<div><p>{}</p></div>", 2),
        ("<tr><td>{}</td><td>{}</td></tr>", "<tr><td></td><td>{}</td></tr>", 2),
        ("<tr><td>{}</td><td>{}</td></tr>", "<tr><td colspan=2>{}</td></tr>", 2),
        (
            "<p><span>[main]</span><span>{}</span> : <span>{}</span></p>",
            "<p><span>[main]</span><span></span> : <span>{}</span></p>",
            1,
        ),
    ],
)
def test_a_narrator_s_roll_is_nobody_s(row, narration, repeats):
    roll = escape(f"k30+2 {RIGHT}")
    body = row.format("Isolde", roll) * repeats + narration.format(roll) + row.format("Jory", roll)
    log = page(f"<table>{body}</table>" if row.startswith("<tr") else body)
    assert [speaker for speaker, *_ in rolls_in(log)] == ["Isolde"] * repeats + ["", "Jory"]
