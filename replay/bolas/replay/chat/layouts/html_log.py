"""HTML logs: the chat tools' own elements, and the walk through a page that finds these or a log editor's rows.

What is left over is read as lines, which Dodontof and its heirs start with a bold name. A roll whose speaker cannot
be told for sure refuses the log.
"""

import re
from collections.abc import Container, Iterable, Iterator
from itertools import groupby, islice
from xml.etree.ElementTree import Element

from bolas.encounter.text.errors import InvalidInput
from bolas.replay.chat.changes import readings_in
from bolas.replay.chat.layouts.discord import Bots
from bolas.replay.chat.layouts.html_rows import NOWHERE, TIME, Rows, tab_heading, unsure
from bolas.replay.chat.layouts.markup import (
    BLOCKS,
    CONTINUED,
    HEADINGS,
    UNFINISHED,
    WRITTEN,
    attribute,
    classes_of,
    text_of,
    trees,
)
from bolas.replay.chat.layouts.pasted_log import pasted_messages
from bolas.replay.chat.layouts.ytchat import post
from bolas.replay.chat.message import About, Message, check_message_size, is_open_tab, sounds_private, tab_named
from bolas.replay.chat.rolls import has_roll, is_known_system, rolls_in_line, system_named

_TOOL = re.compile(r"ccfolia|udona[rl]ium|ゆとチャ|チャットログ|どどんとふ|tekey", re.IGNORECASE)
_TOOL_IN_TITLE = re.compile(
    r"^(?:(?:ccfolia|udona[rl]ium\w*) - (?:logs$)?|(?:チャット)?ログ[:：]\s*)| - ゆとチャadv\.$"
)
_TAB_IN_TITLE = re.compile(r"\s*\[([^\[\]]+)\]$")
_NUMBERED_TAB = re.compile(r"\b(?:tab[-_]?|tab t)([0-9]{1,3})\b")
_BOLD, _PLAIN = "\ud800", "\ud801"
"""Stand-ins for `<b>` and `</b>` in a line. No decoded text can hold them."""
_BOLD_NAME = re.compile(
    r"(?:\[(?P<tab>[^\]]{0,200})\])?\s*+(?:(?P<time>[0-9/ ]{0,12}[0-9]:[0-9]{2}(?::[0-9]{2})?)[:：]?\s*+)?"
    rf"{_BOLD}(?P<name>[^{_PLAIN}]{{0,200}}?)(?:{_PLAIN}\s?[:：]|[:：]\s?{_PLAIN})"
)
_MOST_LINES_OF_AN_EMPTY_LOG = 5
_AFTER_NAME = re.compile(r"[^0-9][:：]|[:：](?![0-9]{2})")
_ARTICLE_PARTS = frozenset(["speaker", "message-text", "roll-result", "channel-name", "timestamp"])
_DISCORD_AUTHORS = ("chatlog__author", "chatlog__author-name", "chatlog__system-notification-author")
_DISCORD_TEXTS = ("chatlog__content", "chatlog__embed", "chatlog__system-notification-content")
_DISCORD_BOT = ("chatlog__author-tag", "chatlog__bot-tag")
_DISCORD_PARTS = frozenset([*_DISCORD_AUTHORS, *_DISCORD_TEXTS, *_DISCORD_BOT, "chatlog__reply-author"])


def html_messages(pieces: Iterable[str], about: About) -> Iterator[Message]:
    """Yield the messages of an HTML log."""
    page = _Page(about)
    for tree in trees(pieces, _is_whole):
        yield from page.read(tree)
    yield from page.ending()


def _is_whole(element: Element) -> bool:
    return element.tag == "p" or (element.tag == "article" and "message" in classes_of(element)) or _is_tools(element)


def _is_tools(element: Element) -> bool:
    """Tell an element in which CCFOLIA 1.37, ytchat or DiscordChatExporter keeps messages."""
    if element.tag == "dl":
        return "data-tab" in element.attrib[WRITTEN] or "data-user" in element.attrib[WRITTEN]
    if element.tag == "article":
        return "message" in classes_of(element) and any(name == "message-text" for name, _ in _article_parts(element))
    return element.tag == "div" and "chatlog__message-group" in element.attrib[WRITTEN]


class _Page:
    """Walks a page's trees. The `place` that it hands down is a message with only a tab and whether it is private."""

    def __init__(self, about: About) -> None:
        self._about = about
        self._bots = Bots()
        self._rows = Rows()
        self._ready: list[Message] = []
        self._lines = _Lines(self._ready)
        self._is_log = self._is_tools = False
        self._tab_in_title = ""
        self._tab_names: dict[str, str] = {}
        self._tab_headings: set[str] = set()
        self._unfinished: dict[int, Message] = {}

    def read(self, tree: Element) -> Iterator[Message]:
        for title in list(tree.iter("title"))[:1]:
            self._note_title(text_of(title)[:200])
        self._is_tools = self._is_tools or any(map(_is_tools, tree.iter()))
        for listed in islice((each for each in tree.iter("div") if "tab-list" in classes_of(each)), 1):
            for number, label in enumerate(listed.iter("label"), 1):
                written = _NUMBERED_TAB.search(" ".join(each.attrib[WRITTEN] for each in (label, *label)))
                self._tab_names[f"tab{written[1] if written else number}"] = text_of(label)
        paragraphs = {each: message for each in tree.iter("p") if (message := _paragraph(each))}
        # Around a tool's own messages are its menus and statistics, which look much like rows.
        rows = paragraphs if self._is_tools else self._rows.find(tree, paragraphs)
        self._is_log |= bool(paragraphs) or self._is_tools
        self._walk(tree, NOWHERE, rows, 0)
        return self._flushed()

    def ending(self) -> Iterator[Message]:
        self._lines.end_page()
        yield from self._flushed()
        if not (self._is_log or self._lines.has_bold_names):
            raise InvalidInput("chat_unknown_html")

    def _note_title(self, title: str) -> None:
        self._is_log |= _TOOL.search(title) is not None
        if tab := _TAB_IN_TITLE.search(title):
            self._tab_in_title = "" if tab[1].lower() in ("すべて", "all") else tab[1]
        self._about.title = self._about.title or _TOOL_IN_TITLE.sub("", _TAB_IN_TITLE.sub("", title))

    def _flushed(self) -> Iterator[Message]:
        for message in self._ready:
            check_message_size(len(message.text))
            self._is_log = self._is_log or is_open_tab(message.tab) or _is_play(message)
            yield message
        self._ready.clear()

    def _walk(self, element: Element, place: Message, rows: dict[Element, Message], depth: int) -> None:
        lines, is_block = self._lines, element.tag in BLOCKS
        if CONTINUED in element.attrib:
            place = self._unfinished[depth]
        else:
            place = self._within(element, place)
            self._is_log |= "message-list" in element.attrib[WRITTEN]
            # A time in a span of its own must not run into the total before it.
            lines.end_message() if is_block else lines.add({"b": _BOLD, "span": " "}.get(element.tag, ""), place)
        lines.add(element.text, place)
        for child in element:
            if child in rows:
                self._add([rows[child]], self._within(child, place))
            elif self._is_tools and _is_tools(child):
                self._add(self._tools_messages(child), place)
            elif tab := self._tab_heading(child):
                lines.end_message()
                place = place._replace(tab=tab)
            elif child.tag != "title":
                self._walk(child, place, rows, depth + 1)
            lines.add(child.tail, place)
        if UNFINISHED in element.attrib:
            self._unfinished[depth] = place
        else:
            lines.end_message() if is_block else lines.add(_PLAIN * (element.tag == "b"), place)

    def _within(self, element: Element, place: Message) -> Message:
        """Return the place of what an element holds, since editors put a message's tab on anything around it."""
        classes = attribute(element, "class")
        if element.tag == "body" or not (classes or "data-" in element.attrib[WRITTEN]):
            return place
        numbered = _NUMBERED_TAB.search(classes)
        tab = next(filter(None, (attribute(element, f"data-{key}") for key in ("tab-name", "channel", "tab"))), "")
        tab = tab or (f"tab{numbered[1]}" if numbered else self._rows.tabs.get(element) or place.tab)
        return place._replace(tab=self._tab_names.get(tab, tab), is_private=place.is_private or sounds_private(classes))

    def _tab_heading(self, element: Element) -> str:
        if self._is_tools or self._lines.is_speaking or CONTINUED in element.attrib:
            return ""
        tab = tab_heading(element)
        if element.tag in HEADINGS and tab:
            self._tab_headings.add(element.tag)
        # Where some headings name tabs, the others of their rank do too.
        return tab or (text_of(element) if element.tag in self._tab_headings else "")

    def _add(self, messages: list[Message], place: Message) -> None:
        self._lines.end_stray()
        for each in messages:
            if each is not NOWHERE:
                self._ready.append(each if place is NOWHERE else _placed(each, place))

    def _tools_messages(self, element: Element) -> list[Message]:
        if element.tag == "article":
            return [_article(element, self._tab_in_title)]
        return _ytchat_posts(element) if element.tag == "dl" else _discord_group(element, self._bots)


def _placed(message: Message, place: Message) -> Message:
    return message._replace(tab=message.tab or place.tab, is_private=message.is_private or place.is_private)


def _is_play(message: Message) -> bool:
    return has_roll(message.text) or any(readings_in(message))


class _Lines:
    """Reads the text outside the messages' elements, and adds what it finds to `ready`."""

    def __init__(self, ready: list[Message]) -> None:
        self.has_bold_names = False
        self._ready = ready
        self._has_messages = False
        self._line: list[str] = []
        self._place = NOWHERE
        self._size = 0
        self._spoken: Message | None = None
        self._spoken_lines: list[str] = []
        self._stray: list[tuple[Message, str]] = []

    @property
    def is_speaking(self) -> bool:
        return bool(self._spoken or self._line)

    def add(self, text: str | None, place: Message) -> None:
        if not text or (not self._line and text.isspace()):
            return
        for at, part in enumerate(text.split("\n")):
            if at:
                self._end_line()
            if self._line or part.strip():
                self._place = _placed(place, self._place) if self._line else place
                self._line.append(part)
                self._size += len(part)
                check_message_size(self._size)

    def end_message(self) -> None:
        self._end_line()
        if self._spoken:
            self._ready.append(self._spoken._replace(text="\n".join(self._spoken_lines)))
            self._spoken, self._spoken_lines, self._size = None, [], 0

    def end_stray(self) -> None:
        """Between a log's messages stand its headings and menus. A roll or a change there still counts."""
        self.end_message()
        self._has_messages = True
        if self._stray:
            self._read_stray([each for each in self._stray if _is_play(Message("", each[1]))])

    def end_page(self) -> None:
        self.end_message()
        if not self._has_messages and any(has_roll(line) for _, line in self._stray):
            self._read_stray(self._stray)
        elif self._has_messages:
            self.end_stray()
        elif len(self._stray) > _MOST_LINES_OF_AN_EMPTY_LOG:
            raise InvalidInput("chat_unknown_html")

    def _read_stray(self, stray: list[tuple[Message, str]]) -> None:
        self._stray = []
        for place, run in groupby(stray, key=lambda each: each[0]):
            lines = [line for _, line in run]
            _check_rolls_are_named(lines)
            self._ready += [_placed(each, place) for each in pasted_messages((f"{it}\n" for it in lines), About())]

    def _end_line(self) -> None:
        if not self._line:
            return
        marked, self._line = "".join(self._line).strip(), []
        named = _BOLD_NAME.match(marked)
        if named and is_known_system(named["name"].strip()) and self._spoken:
            named = None
        line = marked[named.end() if named else 0 :].replace(_BOLD, "").replace(_PLAIN, "").strip()
        if named:
            self.end_stray()
            self.has_bold_names = True
            speaker = named["name"].replace(_BOLD, "").strip()
            self._spoken = _placed(Message(speaker, "", tab=named["tab"] or "", time=named["time"] or ""), self._place)
        if not self._spoken:
            self._size = 0
            self._stray += [(self._place, line)] if line else []
        elif line:
            self._spoken_lines.append(line)
            self._spoken = _placed(self._spoken, self._place)


def _check_rolls_are_named(lines: list[str]) -> None:
    """Refuse a roll unless `NAME:` starts its line, or the line of the command that it answers."""
    is_named = False
    for line in lines:
        results = rolls_in_line(line)
        before = results[0].before if results else line
        if before.strip(" #0123456789") and not is_known_system(system_named(before)):
            is_named = _AFTER_NAME.search(before) is not None
        if results and not is_named:
            raise unsure("chat_no_speaker", line)


def _parts(element: Element, names: Container[str]) -> Iterator[tuple[str, Element]]:
    """Yield the outermost elements that have one of some names as their tag or class."""
    for child in element:
        name = next((each for each in (child.tag, *classes_of(child)) if each in names), "")
        yield from [(name, child)] if name else _parts(child, names)


def _paragraph(element: Element) -> Message | None:
    """Read CCFOLIA's older form, which Udonarium Lily writes too: a tab, a name and a text, or the last two."""
    if len(element) not in (2, 3) or (element.text or "").strip() or any(each.tag != "span" for each in element):
        return None
    *labels, name, text = map(text_of, element)
    label = labels[0] if labels else ""
    if (element[-1].tail or "").strip() or (element[-2].tail or "").strip() not in (":", "："):
        return None
    if label[:1] != "[" and TIME.fullmatch(label):
        return Message(name, text, time=label)
    return Message(name, text, tab=label.removeprefix("[").removesuffix("]"))


def _article_parts(element: Element) -> Iterator[tuple[str, Element]]:
    return _parts(element, _ARTICLE_PARTS)


def _article(element: Element, tab_in_title: str) -> Message:
    parts = list(_article_parts(element))
    speaker, text, result, tab = (
        "\n".join(text_of(part) for name, part in parts if name == wanted)
        for wanted in ("speaker", "message-text", "roll-result", "channel-name")
    )
    return Message(
        speaker,
        text,
        result,
        tab=tab_named(tab.strip("[]") or tab_in_title, attribute(element, "data-channel")),
        time=next((attribute(part, "datetime") for name, part in parts if name == "timestamp"), ""),
        is_private=_is_marked_private(element),
    )


def _is_marked_private(element: Element) -> bool:
    return any(sounds_private(attribute(each, "class")) for each in element.iter())


def _ytchat_posts(element: Element) -> list[Message]:
    """Read a run of one speaker's posts. Each is a text, the roller's answer, or the one and then the other."""
    tab, player = attribute(element, "data-tab-name"), attribute(element, "data-user")
    frame = Message("", "", tab=tab, player=player, is_private="secret" in classes_of(element))
    posts: list[tuple[Message, str, str]] = []
    for name, part in _parts(element, ("dt", "dd")):
        kind, *kinds = classes_of(part) or [""]
        time, text = attribute(part, "data-date"), text_of(part)
        if name == "dt":
            frame = frame._replace(speaker=text)
        elif kind != "info":
            posts.append((frame._replace(text=text, time=time), "", ""))
        else:
            follows = posts and not posts[-1][2] and posts[-1][0].time == time
            posts.append((posts.pop()[0] if follows else frame._replace(time=time), " ".join(kinds), text))
    return [post(*each) for each in posts]


def _discord_group(element: Element, bots: Bots) -> list[Message]:
    speaker, asker, is_bot, messages = "", "", False, []
    for name, part in _parts(element, _DISCORD_PARTS):
        if name in _DISCORD_TEXTS:
            message = Message(speaker, text_of(part), is_private=_is_marked_private(part))
            messages.append(bots.credited(message, is_bot=is_bot or None, asker=asker))
        elif name in _DISCORD_AUTHORS:
            speaker = text_of(part)
        elif name in _DISCORD_BOT:
            is_bot = True
        else:
            asker = text_of(part)
    return messages
