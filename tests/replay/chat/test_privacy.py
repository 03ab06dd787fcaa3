"""What a chat's page leaves out."""

import json

import pytest

from bolas.replay.chat import chat_page
from tests.replay.chat.logs import BOT_LAYOUTS, LAYOUTS, SESSION, articles, page, three_spans, zipped
from tests.replay.chat.test_page import data_of

HIDDEN = "BUTLER (2D6+3) ＞ 9[4,5]+3 ＞ 12"


def spans(*messages):
    return page("".join(f"<p><span> [{t}]</span><span>{n}</span> : <span>{s}</span></p>" for t, n, s in messages))


def as_json(**marks):
    return json.dumps({"messages": [{"name": "A", "text": "hello"}, {"name": "Spy", "text": HIDDEN, **marks}]})


def udonarium(tab="MainTab", marks=""):
    said = '<chat-tab name="メインタブ"><chat name="A">hello</chat></chat-tab>'
    return f'{said}<chat-tab name="{tab}"><chat name="Spy" {marks}>{HIDDEN}</chat></chat-tab>'


def ytchat(tab=1, address="", more=""):
    first = ">room<>メイン,サブ,GM用\n1<>t<>1<>A<>#fff<>hello<><><>p<u><><>\n"
    return f"{first}2<>t<>{tab}<>Spy<>#fff<>{HIDDEN}<><><>p<u><>{address}<>\n{more}"


def article(channel, label=""):
    label = label and f'<span class="channel-name">[{label}]</span>'
    said = f'<span class="speaker">Spy</span>{label}<div class="message-text">{HIDDEN}</div>'
    return articles([("A", "hello", "")]) + f'<article class="message" data-channel="{channel}">{said}</article>'


PRIVATE = [
    *(spans(("main", "A", "hello"), (tab, "Spy", HIDDEN)) for tab in ("秘匿(GM,Spy)", "secret", "GM", "HO1", "main2")),
    spans(("main", "A", "hello"), ("main", "Spy &gt; A", HIDDEN)),
    spans(("main", "A", "hello"), ("main", "&lt;Secret-BCDice：Spy&gt;", HIDDEN)),
    *(
        spans(("main", "A", "hello"), ("main", "Spy", f"{command} {HIDDEN}"))
        for command in ("S2d6+3", "sk20", "x2 S2d6", "Sx2 2d6", "Ｓ２ｄ６", "SFT", "S(1+1)d6", "シークレットダイス")
    ),
    article("x7Qa"),
    article("x7Qa", "メイン"),
    as_json(to="u2"),
    as_json(channel="x7Qa", channelName="main"),
    as_json(extend={"roll": {"result": HIDDEN, "secret": True}}),
    as_json(content=HIDDEN, whisper=["u2"]),
    as_json(content=f"||{HIDDEN}||"),
    udonarium("GM"),
    udonarium(marks='to="u2"'),
    udonarium(marks='tag="secret"'),
    ytchat(tab=3),
    ytchat(address="u2#"),
    ytchat(address="u2", more="3<>t<>1<>Spy<>#fff<>BUTLER again<><>rewrite:2<>p<u><><>\n"),
    f"[メイン] A :\nhello\n[メイン] Spy > A :\n{HIDDEN}\n",
    f'<dl data-user="p"><dt>A<dd>hello</dl><dl data-user="p"><dt>Spy > A<dd>{HIDDEN}</dl>',
    page(f'<div class="tab1"><b>A：</b>hello</div><div class="tab3"><b>Spy：</b>{HIDDEN}</div>'),
    page(f"[メイン]<font><b>A</b>：hello</font><br>[{'長' * 50}]<font><b>Spy</b>：{HIDDEN}</font><br>"),
    page(f'<div><p>A</p><p>hello</p></div><div class="main secret"><p>Spy</p><p>{HIDDEN}</p></div>'),
    f"[main] A : hello\n[plans] Spy : BUTLER\nNote : BUTLER\nAlso : BUTLER\n{HIDDEN}\n",
    f"A: hello\nA: hello\nA: hello\n[秘匿] Spy: {HIDDEN}\n",
    f"A: hello\nSpy > A: BUTLER\n{HIDDEN}\n",
    f"A：hello\nSpy->A：{HIDDEN}\n",
    zipped({"r[main].txt": "A: hello", "r[plans].txt": f"Spy: {HIDDEN}"}),
]


@pytest.mark.parametrize("log", PRIVATE, ids=range(len(PRIVATE)))
def test_nothing_private_is_on_the_page_unless_asked_for(log):
    html = (made := chat_page(log)).html
    assert [word for word in ("hello", "BUTLER", "Spy", "9[4,5]") if word in html] == ["hello"]
    assert data_of(made)["luck"] == []
    assert "BUTLER" in chat_page(log, secrets=True).html


@pytest.mark.parametrize("layout", LAYOUTS + BOT_LAYOUTS)
def test_a_secret_roll_is_left_out_in_every_layout(layout):
    session = [*SESSION, ("Spy", "S2d6+3 BUTLER", "(2D6+3) ＞ 9[4,5]+3 ＞ 12")]
    html = chat_page(layout(session), tabs=["a", "b"] if layout is BOT_LAYOUTS[0] else None).html
    assert [word for word in ("ミラ", "BUTLER", "Spy", "9[4,5]") if word in html] == ["ミラ"]


def test_talk_that_starts_with_an_s_is_no_secret():
    session = [("A", "So2 of them", ""), ("A", "Sword", "(2D6) ＞ 7[3,4] ＞ 7"), ("A", "SW2.5 is fun", "")]
    assert chat_page(three_spans(session)).left_out == 0


def test_a_private_figure_is_not_where_an_open_change_starts():
    posts = (f"1<>t<>{tab}<>Ao<>#fff<><><b>HP</b>:{hp}<>unit:()<>p<u><><>\n" for tab, hp in ((3, 777), (1, 20)))
    data = data_of(chat_page("".join(posts)))
    assert ([each["most"] for each in data["gauges"]], "changes" in data["lines"][0]) == ([20], False)


def test_the_command_line_names_the_tabs_left_out_and_takes_a_pick(bolas, tmp_path):
    log, made = tmp_path / "log.html", tmp_path / "page.html"
    said = [("main", "A", "hello"), ("戦闘", "A", "charge"), ("戦闘", "A", f"S2d6 {HIDDEN}"), ("HO1", "A", "traitor")]
    log.write_text(spans(*said), encoding="utf-8")

    def shown(*options):
        told = bolas("import", "chat", log, "--html", made, *options).err
        html = made.read_text(encoding="utf-8")
        return [word for word in ("hello", "charge", "BUTLER", "traitor", "HO1") if word in html], told

    words, told = shown()
    assert (words, "戦闘 (2), HO1 (1)" in told) == (["hello"], True)
    assert shown("--tab", "戦闘", "--tab", "[Main]")[0] == ["hello", "charge"]
    assert shown("--tab", "戦闘", "--secrets")[0] == ["charge", "BUTLER"]
    assert shown("--secrets") == (["hello", "charge", "BUTLER", "traitor", "HO1"], "")
    words, told = shown("--tab", "nope")
    assert (len(words), "main, 戦闘, HO1" in told) == (5, True)


TOKEN = "0123456789ab" + "Zx-_" * 8
ADDRESS = f"https://gm.example/bcdice/{TOKEN}"


@pytest.mark.parametrize(
    "log",
    [
        udonarium(marks=f'from="BCDice-API({ADDRESS})" tag="system"'),
        ytchat(more=f"3<>t<>1<>!SYSTEM<><>changed<>BCDice-API: {ADDRESS}<br><>change<>p<u><><>\n"),
        spans(("main", f"BCDice-API({ADDRESS})", HIDDEN), ("main", "GM", ADDRESS.replace("/", "%2F"))),
    ],
)
def test_a_chat_rooms_token_is_on_no_page(log):
    html = chat_page(log, secrets=True).html

    assert "BUTLER" in html and TOKEN[12:] not in html
