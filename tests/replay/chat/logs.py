"""One small session, written in each layout. Power 30 is worth 7 on a 7, so Bren's roll is wrong."""

import csv
import io
import json
import zipfile
from html import escape

from bolas.replay.chat import check_chat

RIGHT = "KeyNo.30c[10]+2 ＞ 2D:[2,5]=7 ＞ 7+2 ＞ 9"
WRONG = "KeyNo.30c[10]+2 ＞ 2D:[3,4]=7 ＞ 9+2 ＞ 11"
FUMBLE = "(2D6+7>=14) ＞ 2[1,1]+7 ＞ 9 ＞ 自動的失敗"
SESSION = [
    ("GM", "オーガ <b> & 霧 → 北", ""),
    ("ミラ", "k30+2 ダメージ", RIGHT),
    ("ミラ", "2d+7>=14 回避力", FUMBLE),
    ("Bren (player)", "k30+2", WRONG),
]
ROLLS = [("ミラ", (2, 5), "ok"), ("ミラ", (1, 1), "ok"), ("Bren (player)", (3, 4), "wrong")]


def rolls_in(log):
    return [(roll.speaker, roll.dice, roll.verdict) for roll in check_chat(log).rolls]


def page(body, style=""):
    return f"<!DOCTYPE html>\n<html><head><title>ccfolia - logs</title><style>{style}</style></head>\n{body}</html>"


def two_spans(session=SESSION):
    return page(
        "".join(
            f'<p style="color:#888888;"><span>{escape(name)}</span> :\n<span>{escape(text)}\n'
            f"{result and 'SwordWorld2.0 : '}{escape(result)}</span></p>\n"
            for name, text, result in session
        )
    )


def three_spans(session=SESSION):
    return page(
        "".join(
            f'<p style="color:#;">\n<span> [main]</span>\n<span>{escape(name)}</span> :\n'
            f"<span>\n  {escape(text)} {escape(result)}\n</span>\n</p>\n"
            for name, text, result in session
        )
    )


def articles(session=SESSION, avatar="AAAA"):
    messages = "".join(
        f'<article class="message" data-channel="main"><div><span class="speaker">{escape(name)}</span>'
        '<time class="timestamp" datetime="2026-09-01T12:00:00Z">21:00</time><span class="channel-name">[メイン]</span>'
        f'</div><div class="message-text">{escape(text)}</div>'
        + (result and f'<span class="roll-result success">{escape(result)}</span>')
        + "</article>\n"
        for name, text, result in session
    )
    return page(
        f'<main class="message-list">{messages}</main>', f".a{{background:url(data:image/png;base64,{avatar})}}"
    )


def as_json(session=SESSION, avatar="AAAA"):
    messages = [
        {"name": name, "text": text, "type": "text", "extend": {"roll": {"result": result}} if result else {}}
        for name, text, result in session
    ]
    images = {"a": f"data:image/png;base64,{avatar}"}
    return json.dumps({"images": images, "messages": messages}, ensure_ascii=False, indent=1)


def pasted(session=SESSION):
    return "".join(f"[main] {name} : {text} {result}\n" for name, text, result in session)


def pasted_old(session=SESSION):
    return "".join(
        f"{name}:{text}\n" + (result and f"SwordWorld2.0 : {result.replace('＞', '→')}\n")
        for name, text, result in session
    )


def dodontof(session=SESSION):
    def line(name, text, result):
        answer = result and f"<br>SwordWorld2.0 : {escape(result.replace('＞', '→'))}"
        said = f"{escape(text)}{answer}".replace(" ", "&nbsp;")
        return f"[メイン]<font color='#000000'><b>{escape(name)}</b>：{said}</font><br>\n"

    return (
        f"<html><head><title>どどんとふ</title></head><body>\n{''.join(line(*each) for each in session)}</body></html>"
    )


def tekey(session=SESSION):
    lines = (
        f'<div class="tab1 diceroll"><b>{escape(name)}：</b>{escape(text)}<br>{escape(result)}</div>\n'
        for name, text, result in session
    )
    return page(f'<div class="chatlog">{"".join(lines)}</div>')


def ytchat_data(session=SESSION):
    return "".join(
        f"{number}<>2026/09/01 21:00:00<>1<>{escape(name)}<>#fff<>{escape(text)}<>{escape(result)}<>"
        f"{result and 'dice:sw'}<>player<id{number}><><>\n"
        for number, (name, text, result) in enumerate(session, 1)
    )


def ytchat_text(session=SESSION):
    posts = (f"[メイン] {name} :\n{text}\n{result and 'dice:sw>> '}{result}\n" for name, text, result in session)
    return f"砦 (現行ログ)\n\n{'-' * 20}\n\n{''.join(posts)}"


def ytchat_html(session=SESSION):
    return page(
        "".join(
            f'<dl data-tab="1" data-tab-name="メイン"><dt>{escape(name)}</dt><dd class="comm">{escape(text)}</dd>'
            + (result and f'<dd class="info dice">{escape(result)}</dd>')
            + "</dl>\n"
            for name, text, result in session
        )
    )


# In these, a roll and its command are one message.
LAYOUTS = [two_spans, three_spans, articles, as_json, pasted, pasted_old]
LAYOUTS += [dodontof, tekey, ytchat_data, ytchat_text, ytchat_html]


def udonarium(session=SESSION, bot="SwordWorld2.5 : {}"):
    """The answers are in another tab than their commands, so only their times put them in order."""
    said, answers = [], []
    for at, (name, text, result) in enumerate(session):
        time = 1_790_000_000_000 + 10 * at
        said.append(f'<chat from="u{at}" name="{escape(name)}" timestamp="{time}">{escape(text)}</chat>\n')
        if result:
            answers.append(
                f'<chat from="System-BCDice" originFrom="u{at}" name="{escape(bot.format(name))}" '
                f'tag="system dicebot" timestamp="{time + 1}">{escape(result)}</chat>\n'
            )
    written = (f'<chat-tab name="{name}">\n{"".join(tab)}</chat-tab>' for name, tab in (("a", said), ("b", answers)))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<chat-tab-list>{"".join(written)}</chat-tab-list>'


def _with_bot(session):
    for name, text, result in session:
        yield name, text
        if result:
            yield "BCDice", f"SwordWorld2.5: {result}"


def discord_json(session=SESSION):
    messages = [
        {"id": str(at), "author": {"name": name, "isBot": name == "BCDice"}, "content": text}
        for at, (name, text) in enumerate(_with_bot(session))
    ]
    return json.dumps({"guild": {}, "channel": {"name": "dice"}, "messages": messages}, ensure_ascii=False, indent=1)


def discord_csv(session=SESSION):
    written = io.StringIO()
    rows = csv.writer(written, quoting=csv.QUOTE_ALL, lineterminator="\n")
    rows.writerows((1, name, "2026-09-01T21:00:00+09:00", text, "", "") for name, text in _with_bot(session))
    return f"AuthorID,Author,Date,Content,Attachments,Reactions\n{written.getvalue()}"


def discord_text(session=SESSION):
    said = [f"[9/1/2026 9:00 PM] {name}\n{text}\n\n" for name, text in _with_bot(session)]
    rule = "=" * 62
    return (
        f"{rule}\nGuild: a\nChannel: dice\n{rule}\n\n{''.join(said)}{rule}\nExported {len(said)} message(s)\n{rule}\n"
    )


def discord_html(session=SESSION):
    return page(
        "".join(
            f'<div class="chatlog__message-group"><div><span class="chatlog__author">{escape(name)}</span>'
            + ('<span class="chatlog__author-tag">BOT</span>' if name == "BCDice" else "")
            + f'</div><div class="chatlog__content"><span>{escape(text)}</span></div></div>\n'
            for name, text in _with_bot(session)
        )
    )


# In these, a bot answers in a message of its own.
BOT_LAYOUTS = [udonarium, discord_json, discord_csv, discord_text, discord_html]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(zipfile.ZipInfo(name), text, method)
    return data.getvalue()
