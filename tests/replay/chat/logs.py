"""One small session, written in each layout. Power 30 is worth 7 on a 7, so Bren's roll is wrong."""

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


LAYOUTS = [two_spans, three_spans, articles, as_json, pasted, pasted_old]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(zipfile.ZipInfo(name), text, method)
    return data.getvalue()
