"""The rows that log editors lay a chat out in. No two editors agree, so a row is known by what is in it.

A row's parts are told by their classes, by a bold or bracketed start, or by what all the cells of a column hold.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element

from bolas.encounter.text.errors import InvalidInput
from bolas.replay.chat.layouts.markup import BLOCKS, CONTINUED, HEADINGS, UNFINISHED, attribute, classes_of, text_of
from bolas.replay.chat.message import Message, is_open_tab, sounds_private
from bolas.replay.chat.rolls import command_in, has_roll

NOWHERE = Message("", "")
"""Stands for a row that is no message, and for a place of which nothing is known."""

TIME = re.compile(r"[\[(]?[0-9/.\-T年月日 ]{0,14}[0-9]:[0-9]{2}[0-9:.+Z]{0,14}(?: ?[AP]M)?[\])]?")

# By the last words of a class or of a column's heading. The first that fits counts.
_ROLES = {
    "tab": r"(?:tab|channel|タブ|チャンネル)(?: ?(?:name|title|label|text|名))?",
    "aside": r"(?:player|pl|room|file|site|scenario) ?name|avatar|icon|no\.?|#|プレイヤー名?|pl名?",
    "name": r"(?:user|chara?|character|pc)?name|speaker|actor|author|sender|who|(?:user|name|speaker) (?:text|label)"
    r"|名前|発言者|話者|キャラ(?:クター)?名?",
    "time": r"(?:time|timestamp|date)(?: text)?|時刻|時間|日時",
    "result": r"result|結果",
    "text": r"text|txt|message|msg|body|content|comment|発言|発言内容|本文|内容|メッセージ|セリフ",
}
_ROLE = re.compile("|".join(rf"(?:.* )??(?P<{role}>{words})" for role, words in _ROLES.items()))
_ROLE_OF_TAG = {"dt": "name", "dd": "text", "time": "time"}
_BRACKETED = re.compile(r"[\[【](?! )([^\]】\n]{1,200})[\]】]")
_TAB_AND_NAME = re.compile(r"\[(?! )(?P<tab>[^\]\n]{1,200})\]\s*+(?P<name>[^\n＞→]{0,100}?)(?:\s:(?!\S)|：)")
_NARRATION = re.compile("narrat|system|地の文", re.IGNORECASE)
_BARE_ROWS = ("div", "p", "li", "article", "section")
_LONGEST_NAME = 100
_WIDEST = 12
_MARKS = " \n\t:："


class _Cell(NamedTuple):
    role: str
    text: str


def unsure(code: str, text: str) -> InvalidInput:
    return InvalidInput(code, text=" ".join(text.split())[:60])


def tab_heading(element: Element) -> str:
    """Return the tab that an element names for the messages after it, if it does."""
    is_labelled = _role(element) == "tab" and not any(each.tag in BLOCKS or _role(each) for each in element)
    if not (is_labelled or element.tag in HEADINGS or (element.tag in BLOCKS and len(element) <= 1)):
        return ""
    if sum(1 for _ in islice(element.iter(), 5)) > 4:
        return ""
    text = text_of(element)
    if len(text) > 2 * _LONGEST_NAME or "\n" in text:
        return ""
    is_heading = element.tag in HEADINGS or element.find("th") is not None
    is_tab = is_labelled or _BRACKETED.fullmatch(text) or is_open_tab(text) or (is_heading and sounds_private(text))
    return _unbracketed(text) if is_tab and (text[:1] != "【" or _is_tab(text)) else ""


class Rows:
    """Finds the rows in each of a page's trees, and remembers the columns from one tree to the next."""

    def __init__(self) -> None:
        self.tabs: dict[Element, str] = {}
        """The tab that a class gives a row of the last tree, or what holds rows."""
        self._main_classes: dict[bool, set[str]] = {}
        self._columns: dict[tuple[bool, int], list[str]] = {}
        self._spans: dict[int, tuple[int, str]] = {}
        self._speakers: dict[int, str | None] = {}
        self._repeats_names = self._has_named_roll = False
        self._rows: dict[Element, Message] = {}
        self._grids: dict[tuple[bool, int], dict[Element, list[str]]] = {}

    def find(self, tree: Element, known: dict[Element, Message]) -> dict[Element, Message]:
        """Return each row of a tree with its message, those that are `known` included."""
        self._rows, self._grids = dict(known), defaultdict(dict)
        self._search(tree, 0)
        for shape, grid in self._grids.items():
            self._read_grid(shape, grid)
        rows = {row: message for row, message in self._rows.items() if row not in known and message is not NOWHERE}
        within = {inner for row in self._rows for inner in row.iter("b")} if rows else set()
        if rows and sum(_is_bold_name(each) for each in tree.iter("b") if each not in within) > len(rows):
            # The log is one of lines with bold names, and these are its headings.
            return known | {row: message for row, message in rows.items() if has_roll(message.text)}
        holders = [each for each in tree.iter() if any(child in rows for child in each)] if rows else []
        self.tabs = self._tabs_by_class(list(rows), are_rows=True) | self._tabs_by_class(holders, are_rows=False)
        self._has_named_roll |= any(each.speaker and has_roll(each.text) for each in rows.values())
        for parent in holders:
            self._note_repeats([rows.get(child, NOWHERE) for child in parent])
            # What stands in line with the rows and has no name is narration, or the tool's own notice.
            tags = {child.tag for child in parent if child in rows}
            for child in (child for child in parent if child.tag in tags and not _is_cut(child)):
                if not (tab_heading(child) or any(each in self._rows for each in child.iter())) and text_of(child):
                    is_narration = _NARRATION.search(attribute(child, "class")) is not None
                    is_sure = is_narration or (self._repeats_names and self._has_named_roll)
                    self._rows[child] = _nameless(NOWHERE._replace(text=text_of(child)), is_sure=is_sure)
        return self._rows

    def _tabs_by_class(self, elements: list[Element], *, are_rows: bool) -> dict[Element, str]:
        """Where some elements have the class `main`, a class that sets another apart from them is its tab."""
        classes = {each: classes_of(each) for each in elements}
        for own in (own for own in classes.values() if "main" in own):
            self._main_classes.setdefault(are_rows, set()).update(own)
        usual = self._main_classes.get(are_rows)
        return {
            each: next(filter(is_open_tab, own), None) or " ".join(name for name in own if name not in usual)
            for each, own in classes.items()
            if usual
        }

    def _search(self, parent: Element, depth: int) -> None:
        # A name may stand alone, before the elements that hold its speaker's messages.
        speaker, is_unused = self._speakers.get(depth) if CONTINUED in parent.attrib else None, False
        for child in parent:
            if child in self._rows or (child.tag == "table" and _is_no_chat(child)):
                continue
            if _is_cut(child) or self._holds_rows(child):
                self._search(child, depth + 1)
                continue
            cells = _led_cells(child) or list(_cells(child))
            roles = [cell.role for cell in cells]
            is_said = any(cell.role == "text" or (cell.role in ("", "result") and cell.text) for cell in cells)
            if roles.count("name") == 1 and is_said and (child.tag in BLOCKS or parent.tag in BLOCKS):
                self._rows[child], speaker = _message(cells), None
            elif roles.count("name") == 1 and child.tag != "td":
                # Of two names in a row, either could be the speaker's.
                speaker, is_unused = None if is_unused else cells[roles.index("name")].text, True
                self._rows[child] = NOWHERE
            elif speaker is not None and "text" not in roles and any(map(_is_bold_name, child.iter("b"))):
                speaker = None
                self._search(child, depth + 1)
            elif speaker is not None and is_said and "name" not in roles and _may_follow_name(child):
                self._rows[child], is_unused = _message([_Cell("name", speaker), *cells]), False
            elif "name" not in roles and (texts := self._grid_row(child)):
                self._grids[child.tag == "tr", len(texts)][child] = texts
            else:
                self._search(child, depth + 1)
        self._speakers[depth] = speaker

    def _holds_rows(self, element: Element) -> bool:
        within = islice(element.iter(), 1, None)
        return element.tag in ("body", "table") or any(each in self._rows or each.tag == "tr" for each in within)

    def _grid_row(self, row: Element) -> list[str]:
        """Return the cells of a table's row, or of an element that is nothing but a few plain ones."""
        if row.tag != "tr":
            is_bare = row.tag in _BARE_ROWS and 2 <= len(row) <= _WIDEST and not (row.text or "").strip()
            is_bare = is_bare and not any((each.tail or "").strip(_MARKS) or _led_cells(each) for each in row)
            is_flat = is_bare and not any(sum(inner.tag in BLOCKS for inner in each.iter()) > 2 for each in row)
            return [text_of(each) for each in row] if is_flat and row.find("*/b") is None else []
        cells, texts = iter(row), list[str]()
        while len(texts) < _WIDEST:
            left, text = self._spans.pop(len(texts), (0, ""))
            if not left:
                if (cell := next(cells, None)) is None:
                    break
                span, text = attribute(cell, "rowspan"), text_of(cell)
                left = int(span) if re.fullmatch("[0-9]{1,5}", span) else 1
            if left > 1:
                self._spans[len(texts)] = (left - 1, text)
            texts.append(text)
        return texts if len(texts) > 1 else []

    def _read_grid(self, shape: tuple[bool, int], grid: dict[Element, list[str]]) -> None:
        is_table = shape[0]
        for row, texts in list(grid.items()):
            titles = [_role_of_words(text[:40].lower()) for text in texts]
            if is_table and ({"name", "text"} <= set(titles) or all(cell.tag == "th" for cell in row)):
                if titles.count("name") == 1 and "text" in titles:
                    self._columns[shape] = [title or "aside" for title in titles]
                self._rows[row] = NOWHERE
                del grid[row]
        roles = self._columns.get(shape) or _column_roles(list(zip(*grid.values(), strict=True)), is_table=is_table)
        if not roles:
            return
        # A column that has been empty so far may yet be anything.
        if "" not in roles:
            self._columns[shape] = roles
        messages = [_message(list(map(_Cell, roles, texts))) for texts in grid.values()]
        self._note_repeats(messages)
        for row, message in zip(grid, messages, strict=True):
            self._rows[row] = message if message.speaker else _nameless(message, is_sure=self._repeats_names)

    def _note_repeats(self, messages: list[Message]) -> None:
        """Some editors leave out a name that the row above has. In one that does not, a nameless row is nobody's."""
        self._repeats_names |= any(one.speaker and one.speaker == two.speaker for one, two in pairwise(messages))


def _may_follow_name(element: Element) -> bool:
    return (element.tag in BLOCKS - HEADINGS or _role(element) == "text") and not tab_heading(element)


def _is_no_chat(table: Element) -> bool:
    """Tell a cast list or the like: it has no roll, and none of its columns is headed as the text."""
    first = next(table.iter("tr"), table)
    is_headed = len(first) > 1 and all(cell.tag == "th" for cell in first) and not _is_cut(table)
    titles = (_role_of_words(text_of(cell)[:40].lower()) for cell in first)
    return is_headed and "text" not in titles and not has_roll(text_of(table))


def _column_roles(columns: Sequence[Sequence[str]], *, is_table: bool) -> list[str]:
    """Tell each column by its cells. Return nothing if they are no chat, and refuse a chat that is in doubt."""
    roles = [_column_role([cell for cell in column if cell.strip(_MARKS)]) for column in columns]
    if "text" in roles and roles.count("text") + roles.count("result") == 1 and roles.count("short") == 2:
        # Commands in one column, and results in the next.
        at = roles.index("text")
        if at and any(map(command_in, columns[at - 1])):
            roles[at - 1] = "text"
    if "text" not in roles and "short" in roles:
        roles[len(roles) - 1 - roles[::-1].index("short")] = "text"
    rolled = next((cell for column in columns for cell in column if has_roll(cell)), "")
    if roles.count("short") == 1 and roles.count("tab") <= 1 and (rolled or "tab" in roles):
        names = columns[roles.index("short")]
        if is_table or (len(names) > 1 and not any(re.search(r"(?::\s|：)\S", name) for name in names)):
            return ["name" if role == "short" else role for role in roles]
    if is_table and rolled and (roles.count("short") > 1 or roles.count("tab") > 1):
        raise unsure("chat_unsure_columns", " | ".join(column[0][:15] for column in columns))
    return []


def _column_role(cells: list[str]) -> str:
    if not cells:
        return ""
    if any(map(has_roll, cells)):
        return "text"
    if all(map(TIME.fullmatch, cells)):
        return "time"
    if all(re.fullmatch("#?[0-9]+", cell) for cell in cells):
        return "aside"
    is_short = all(len(cell) <= 2 * _LONGEST_NAME and cell.count("\n") <= 1 for cell in cells)
    opens = sum(is_open_tab(_unbracketed(cell)) for cell in cells)
    if is_short and (opens > len(cells) / 4 or all(cell[0] == "[" and _BRACKETED.fullmatch(cell) for cell in cells)):
        return "tab"
    return "short" if is_short else "text"


def _message(cells: list[_Cell]) -> Message:
    at = next(at for at, cell in enumerate(cells) if cell.role == "name")
    has_text = any(cell.role == "text" for cell in cells)
    # The name's own cell may hold the tab and the time too.
    lead = _BRACKETED.match(name := cells[at].text.strip(_MARKS))
    tab = lead[1] if lead and name[lead.end() :] and (name[0] == "[" or _is_tab(lead[0])) else ""
    lines = [_Cell("", each.strip(_MARKS)) for each in name[lead.end() if lead and tab else 0 :].strip().splitlines()]
    name = next((text for _, text in lines if not (TIME.fullmatch(text) or _is_tab(text))), name if not tab else "")
    said, time = [], ""
    for place, (role, text) in enumerate([*cells, *(each for each in lines if each.text != name)]):
        is_label = not role and (has_text or place < at or place >= len(cells))
        if role == "time" or (not role and TIME.fullmatch(text)):
            time = text
        elif role == "tab" or (is_label and (_is_tab(text) or _BRACKETED.fullmatch(text))):
            tab = _unbracketed(text) or tab
        elif role in ("text", "result") or (not role and not is_label) or (role != "name" and has_roll(text)):
            said.append(text if role else text.lstrip(_MARKS))
    # A page that can switch between styles holds its text once for each.
    return Message(name, "\n".join(filter(None, dict.fromkeys(said))), tab=tab, time=time)


def _nameless(message: Message, *, is_sure: bool) -> Message:
    if not is_sure and has_roll(message.text):
        raise unsure("chat_no_speaker", message.text)
    return message


def _is_bold_name(element: Element) -> bool:
    """Tell a name as Dodontof and Tekey write it, which starts a line and is no row's."""
    marks = (":", "：")
    return element.tag == "b" and (text_of(element).endswith(marks) or (element.tail or "").lstrip().startswith(marks))


def _led_cells(element: Element) -> list[_Cell]:
    """Read a block of one message that starts with `[tab] NAME :`, or with a bold name and no colon."""
    if element.tag == "tr" and len(element) == 1:
        element = element[0]
    elif element.tag not in _BARE_ROWS:
        return []
    if any(each.tag in BLOCKS or _role(each) == "name" for each in element):
        return []
    text = text_of(element)
    is_cells = len(element) > 2 and not any((each.tail or "").strip() for each in element)
    if (
        not is_cells
        and (lead := _TAB_AND_NAME.match(text))
        and not re.search(r"\n\s*\[[^ ]", text)
        and not has_roll(lead[0])
    ):
        return [_Cell("tab", lead["tab"]), _Cell("name", lead["name"]), _Cell("text", text[lead.end() :].strip())]
    if not len(element) or element[0].tag not in ("b", "strong") or (element.text or "").strip():
        return []
    name = text_of(element[0])
    said = text.removeprefix(name).strip()
    has_more = any((one.tail or "").rstrip(" ").endswith("\n") and two.tag == "b" for one, two in pairwise(element))
    if _is_bold_name(element[0]) or has_more or not (name and said) or command_in(name) or _role(element) == "text":
        return []
    return [_Cell("name", name), _Cell("text", said.lstrip(_MARKS))]


def _cells(element: Element, inherited: str = "") -> Iterator[_Cell]:
    """Cut an element's text wherever a class says what a part is."""
    role = _role(element)
    has_parts = any(_role(each) for each in islice(element.iter(), 1, None))
    # A name within a sentence is only mentioned.
    if not has_parts or (role == "text" and (element.text or "").strip() and not _is_tab(element.text or "")):
        text = text_of(element)
        is_wrapper = (role == "name" and has_roll(text)) or (role == "tab" and not tab_heading(element))
        yield _Cell("" if is_wrapper else role or inherited, text)
        return
    inherited = role if role == "name" else ""
    if (element.text or "").strip(_MARKS):
        yield _Cell(inherited, (element.text or "").strip())
    for child in element:
        yield from _cells(child, inherited)
        if (child.tail or "").strip(_MARKS):
            yield _Cell(inherited, (child.tail or "").strip())


def _role(element: Element) -> str:
    return _role_of_classes(attribute(element, "class")) or _ROLE_OF_TAG.get(element.tag, "")


@lru_cache(maxsize=256)
def _role_of_classes(classes: str) -> str:
    words = (re.sub(r"[-_]+|(?<=[a-z])(?=[A-Z])", " ", each).lower() for each in classes[:200].split())
    return next(filter(None, map(_role_of_words, words)), "")


def _role_of_words(words: str) -> str:
    role = _ROLE.fullmatch(words)
    return role.lastgroup or "" if role else ""


def _is_cut(element: Element) -> bool:
    return CONTINUED in element.attrib or UNFINISHED in element.attrib


def _is_tab(text: str) -> bool:
    return is_open_tab(_unbracketed(text.strip())) or (len(text) <= _LONGEST_NAME and sounds_private(text))


def _unbracketed(text: str) -> str:
    return text[1:-1].strip() if text[:1] in ("[", "【") and text[-1:] in ("]", "】") else text
