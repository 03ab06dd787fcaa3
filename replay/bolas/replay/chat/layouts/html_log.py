"""HTML logs. Most tools give each message an element; Dodontof and its heirs start a line with a bold name."""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from typing import NamedTuple

from bolas.encounter.text.errors import InvalidInput
from bolas.replay.chat.layouts.discord import Bots
from bolas.replay.chat.layouts.markup import Token, attributes_of, classes_of, tokens, unescaped
from bolas.replay.chat.layouts.pasted_log import pasted_messages
from bolas.replay.chat.layouts.ytchat import post
from bolas.replay.chat.message import About, Message, check_message_size
from bolas.replay.chat.rolls import looks_rolled, rolls_in_line
from bolas.replay.chat.systems import is_known_system

_BLOCKS = frozenset(["p", "div", "li", "tr", "dt", "dd", "title", "body", "article", *(f"h{n}" for n in range(1, 7))])
_BLOCK_EDGES = _BLOCKS | {f"/{tag}" for tag in _BLOCKS}
_TOOL = re.compile(r"ccfolia|udona[rl]ium|ゆとチャ|チャットログ|どどんとふ|tekey", re.IGNORECASE)
_TOOL_IN_TITLE = re.compile(
    r"^(?:(?:ccfolia|udona[rl]ium\w*) - (?:logs$)?|(?:チャット)?ログ[:：]\s*)| - ゆとチャadv\.$"
)
_BOLD, _PLAIN = "\ud800", "\ud801"
"""Stand-ins for `<b>` and `</b>` in a line. No decoded text can hold them."""
_BOLD_NAME = re.compile(
    r"(?:\[(?P<tab>[^\]]{0,40})\])?\s*+(?:(?P<time>[0-9/ ]{0,12}[0-9]:[0-9]{2}(?::[0-9]{2})?)[:：]?\s*+)?"
    rf"{_BOLD}(?P<name>[^{_PLAIN}]{{0,200}}?)(?:{_PLAIN}\s?[:：]|[:：]\s?{_PLAIN})"
)
_ARTICLE_PARTS = frozenset(["speaker", "message-text", "roll-result", "channel-name", "timestamp"])
_DISCORD_AUTHORS = ("chatlog__author", "chatlog__author-name", "chatlog__system-notification-author")
_DISCORD_TEXTS = ("chatlog__content", "chatlog__embed", "chatlog__system-notification-content")
_DISCORD_BOT = ("chatlog__author-tag", "chatlog__bot-tag")
_DISCORD_PARTS = frozenset([*_DISCORD_AUTHORS, *_DISCORD_TEXTS, *_DISCORD_BOT, "chatlog__reply-author"])


class _Part(NamedTuple):
    name: str
    attributes: str
    text: str


def html_messages(pieces: Iterable[str], about: About) -> Iterator[Message]:
    """Yield the messages of an HTML log. A page in no known layout is read as pasted text, if it has rolls."""
    page = _Page(about)
    element: list[Token] = []
    name, depth, size = "", 0, 0
    for token in tokens(pieces):
        tag, attributes, text = token
        # A paragraph within another message's element is only a part of its text.
        starts = tag in page.readers and (name in ("", "p") or tag != "p") and _starts_message(tag, attributes)
        if element and (starts or (tag[1:] == name and tag[0] == "/" and depth == 1)):
            yield from page.element(element)
            element, name = [], ""
        if starts:
            name, depth, size = tag, 0, 0
        if name:
            depth += (tag == name) - (tag[1:] == name and tag[0] == "/")
            size += len(text) + 1
            check_message_size(size)
            element.append(token)
        else:
            page.loose(token)
            if page.ready:
                yield from page.flushed()
    yield from page.element(element) if element else ()
    yield from page.ending()


def _starts_message(tag: str, attributes: str) -> bool:
    if tag == "dl":
        return "data-tab" in attributes or "data-user" in attributes
    return tag == "p" or ("message" if tag == "article" else "chatlog__message-group") in classes_of(attributes)


class _Page:
    """Turns a page's elements into messages, and what lies between them into lines."""

    def __init__(self, about: About) -> None:
        self.readers: dict[str, Callable[[list[Token]], list[Message]]] = {
            "p": _paragraph,
            "article": _article,
            "dl": _ytchat_posts,
            "div": self._discord_group,
        }
        self.ready: list[Message] = []
        self._about = about
        self._bots = Bots()
        self._is_log = self._has_messages = False
        self._line: list[str] = []
        self._size = 0
        self._spoken: Message | None = None
        self._spoken_lines: list[str] = []
        self._stray: list[str] = []

    def element(self, element: list[Token]) -> list[Message]:
        messages = self.readers[element[0][0]](element)
        if not messages and element[0][0] == "p":
            for token in element:
                self.loose(token)
            return self.flushed()
        self._end_message()
        self._keep_stray_rolls()
        return self.flushed() + messages

    def loose(self, token: Token) -> None:
        tag, attributes, text = token
        if tag in _BLOCK_EDGES:
            self._end_message()
        elif tag == "br":
            self._end_line()
        if tag == "title":
            title = unescaped(text).strip()
            self._is_log |= _TOOL.search(title) is not None
            self._about.title = self._about.title or _TOOL_IN_TITLE.sub("", title[:200])
        elif tag not in ("rt", "rp") and (self._line or tag == "b" or not text.isspace()):
            self._is_log |= "message-list" in attributes
            # A time in a span of its own must not run into the total before it.
            first, *others = ({"b": _BOLD, "/b": _PLAIN, "span": " ", "td": " "}.get(tag, "") + text).split("\n")
            self._add(first)
            for other in others:
                self._end_line()
                self._add(other)

    def flushed(self) -> list[Message]:
        ready, self.ready = self.ready, []
        return ready

    def ending(self) -> Iterator[Message]:
        self._end_message()
        if self._has_messages:
            self._keep_stray_rolls()
            yield from self.flushed()
        elif any(map(_has_roll, self._stray)):
            yield from pasted_messages((line + "\n" for line in self._stray), self._about)
        elif not self._is_log:
            raise InvalidInput("chat_unknown_html")

    def _add(self, text: str) -> None:
        if text:
            self._line.append(text)
            self._size += len(text)
            check_message_size(self._size)

    def _end_line(self) -> None:
        if not self._line:
            return
        marked, self._line = unescaped("".join(self._line)).strip(), []
        named = _BOLD_NAME.match(marked)
        if named and is_known_system(named["name"].strip()) and self._spoken:
            named = None
        line = marked[named.end() if named else 0 :].replace(_BOLD, "").replace(_PLAIN, "").strip()
        if named:
            self._end_message()
            self._keep_stray_rolls()
            speaker = named["name"].replace(_BOLD, "").strip()
            self._spoken = Message(speaker, "", tab=named["tab"] or "", time=named["time"] or "")
        if line:
            (self._spoken_lines if self._spoken else self._stray).append(line)
        if not self._spoken:
            self._size = 0

    def _end_message(self) -> None:
        self._end_line()
        if self._spoken:
            self.ready.append(self._spoken._replace(text="\n".join(self._spoken_lines)))
        self._spoken, self._spoken_lines, self._size = None, [], 0

    def _keep_stray_rolls(self) -> None:
        """Between a log's messages stand its headings and menus. A roll there is still a roll."""
        self._has_messages = True
        if self._stray:
            self.ready += pasted_messages((line + "\n" for line in self._stray if _has_roll(line)), self._about)
            self._stray = []

    def _discord_group(self, element: list[Token]) -> list[Message]:
        speaker, asker, is_bot, messages = "", "", False, []
        for name, _, text in _parts(element, _DISCORD_PARTS):
            if name in _DISCORD_TEXTS:
                messages.append(self._bots.credited(Message(speaker, text), is_bot=is_bot or None, asker=asker))
            elif name in _DISCORD_AUTHORS:
                speaker = text
            elif name in _DISCORD_BOT:
                is_bot = True
            else:
                asker = text
        return messages


def _has_roll(line: str) -> bool:
    return bool(rolls_in_line(line)) or looks_rolled(line)


def _parts(element: list[Token], names: Container[str]) -> list[_Part]:
    """Return the outermost elements that have one of some names as their tag or class."""
    parts: list[tuple[str, str, list[str]]] = []
    opened, closing, depth = "", "", 0
    for tag, attributes, text in element:
        if depth:
            depth += (tag == opened) - (tag == closing)
        elif (
            name := tag if tag in names else attributes and next((c for c in classes_of(attributes) if c in names), "")
        ):
            parts.append((name, attributes, []))
            opened, closing, depth = tag, f"/{tag}", 1
        if depth and tag not in ("rt", "rp"):
            parts[-1][2].append("\n" + text if tag in ("br", "p", "div") else text)
    return [_Part(name, attributes, unescaped("".join(texts)).strip()) for name, attributes, texts in parts]


def _paragraph(element: list[Token]) -> list[Message]:
    """Read CCFOLIA's older form, which Udonarium Lily writes too: a tab, a name and a text, or the last two."""
    spans = [part.text for part in _parts(element, ("span",))]
    if len(spans) not in (2, 3) or element[0][2].strip():
        return []
    return [Message(spans[-2], spans[-1], tab=spans[0].strip("[]") if len(spans) == 3 else "")]


def _article(element: list[Token]) -> list[Message]:
    parts = _parts(element, _ARTICLE_PARTS)
    speaker, text, result, tab = (
        "\n".join(part.text for part in parts if part.name == name)
        for name in ("speaker", "message-text", "roll-result", "channel-name")
    )
    time = next((attributes_of(part.attributes).get("datetime", "") for part in parts if part.name == "timestamp"), "")
    return [Message(speaker, text, result, tab=tab.strip("[]"), time=time)]


def _ytchat_posts(element: list[Token]) -> list[Message]:
    """Read a run of one speaker's posts. Each is a text, the roller's answer, or the one and then the other."""
    group = attributes_of(element[0][1])
    marks = group.get("class", "").split()
    frame = Message(
        "",
        "",
        tab=group.get("data-tab-name", ""),
        player=group.get("data-user", ""),
        is_private="secret" in marks and "openlater" not in marks,
    )
    posts: list[tuple[Message, str, str]] = []
    for name, written, text in _parts(element, ("dt", "dd")):
        attributes = attributes_of(written)
        kind, *kinds = attributes.get("class", "").split() or [""]
        time = attributes.get("data-date", "")
        if name == "dt":
            frame = frame._replace(speaker=text)
        elif kind != "info":
            posts.append((frame._replace(text=text, time=time), "", ""))
        else:
            follows = posts and not posts[-1][2] and posts[-1][0].time == time
            posts.append((posts.pop()[0] if follows else frame._replace(time=time), " ".join(kinds), text))
    return [post(*each) for each in posts]
