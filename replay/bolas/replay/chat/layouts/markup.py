"""Reads HTML or XML as tokens or as a run of small trees, in linear time and bounded memory, however malformed it is.

lxml keeps all its input and drops what is nested past 2,048 unclosed tags, `html.parser` takes quadratic time on
them, and an XML parser stops at the first fault. Here no tag is looked for past the next `<`, and nothing that a
document declares is ever expanded.
"""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element, TreeBuilder

from bolas.encounter.text.errors import InvalidInput
from bolas.replay.chat.message import check_message_size
from bolas.replay.chat.rolls import looks_rolled

Token = tuple[str, str, str]
"""A tag's name in lower case, after a `/` if it closes; its attributes as written; and the text up to the next tag."""

# Udonarium's forks write a bot's name as "<BCDice：Mira>", not always escaped.
_ATTRIBUTES = r"""(?:[^<>"'=]++|="<[^<>"]{0,200}+>"|="[^<"]*+"|='[^<']*+'|["'=])*+"""
_TAG = re.compile(rf"<(/?[A-Za-z][A-Za-z0-9:-]*+(?=[\s/>])|[!?])({_ATTRIBUTES})>")
_ATTRIBUTE = re.compile(r"""(?<![^\s"'])([^\s"'=]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S*+))""")
_ENTITY = re.compile(r"&#?\w{1,32}+;?")
_HIDDEN = re.compile(r"<(?:!--|!\[CDATA\[|(?:style|script)(?=[\s>]))", re.IGNORECASE)
_CDATA = "<![cdata["
_CLOSINGS = {
    "<!--": re.compile("-->"),
    _CDATA: re.compile(r"\]\]>"),
    "<style": re.compile(r"</style\s{0,5}>", re.IGNORECASE),
    "<script": re.compile(r"</script\s{0,5}>", re.IGNORECASE),
}
_LONGEST_MARK = 16

HEADINGS = frozenset(["summary", "caption", "legend", *(f"h{n}" for n in range(1, 7))])
BLOCKS = HEADINGS | {"p", "div", "li", "ul", "ol", "dl", "dt", "dd", "table", "tr", "td", "th", "title", "body", "pre"}
BLOCKS |= {"article", "section", "main", "header", "footer", "nav", "details", "dialog", "fieldset", "blockquote"}
_KEPT = BLOCKS | {"span", "b", "strong", "time", "label", "small", "rt", "rp"}
_EMPTY = frozenset(["br", "hr", "img", "meta", "link", "col", "wbr", "source", "!", "?", ""])
# A tag ends an open one of the first set, unless one of the second stands between them.
_IMPLIED_ENDS = {
    tag: (ended.split(), scope.split())
    for tags, ended, scope in (
        ("p", "p", "div li dd td article"),
        ("td th", "td th", "tr"),
        ("tr", "tr", "table"),
        ("li", "li", "ul ol"),
        ("dt dd", "dt dd", "dl"),
        ("dl", "dl", "dd"),
        ("article", "article", "main section div"),
    )
    for tag in tags.split()
}
_DEEPEST = 40
_TREE_SIZE = 256 * 1024
_MANY_CHILDREN = 50
WRITTEN, CONTINUED, UNFINISHED = "written", "continued", "unfinished"
"""What an element holds: its attributes as written, and whether it began in the last tree or goes on in the next."""


def trees(pieces: Iterable[str], is_whole: Callable[[Element], bool]) -> Iterator[Element]:
    """Yield a document as trees of bounded size, each opening again what the last left open. `<br>` is a line end.

    A tree ends between the children of a long element, and never within one that `is_whole`.
    """
    builder = TreeBuilder()
    opened, tags, size = [builder.start("html", {WRITTEN: ""})], ["html"], 0

    def end_from(depth: int) -> None:
        while len(tags) > depth:
            builder.end(tags.pop())
            opened.pop()

    for tag, written, text in tokens(pieces):
        if tag[:1] == "/":
            if tag[1:] in tags and tag != "/html":
                end_from(len(tags) - 1 - tags[::-1].index(tag[1:]))
        else:
            ended, scope = _IMPLIED_ENDS.get(tag, ((), ()))
            for depth in range(len(tags) - 1, 0, -1) if ended else ():
                if tags[depth] in ended or tags[depth] in scope:
                    end_from(depth if tags[depth] in ended else _DEEPEST)
                    break
            if size > _TREE_SIZE and _may_end_tree(opened, tag, size, is_whole):
                spine = [(each.tag, {WRITTEN: each.attrib[WRITTEN], CONTINUED: ""}) for each in opened]
                for each in opened:
                    each.set(UNFINISHED, "")
                end_from(0)
                yield builder.close()
                builder, size = TreeBuilder(), 0
                opened += [builder.start(*each) for each in spine]
                tags += [name for name, _ in spine]
            if tag == "br":
                text = "\n" + text
            elif tag == "input":
                builder.start(tag, {WRITTEN: written})
                builder.end(tag)
            # Tags that only style their text are left out, since old logs never close them.
            elif tag in _KEPT or ("class" in written and tag not in _EMPTY and tag != "html"):
                if len(tags) == _DEEPEST:
                    end_from(_DEEPEST - 1)
                opened.append(builder.start(tag, {WRITTEN: written}))
                tags.append(tag)
        if text and tags[-1] not in ("rt", "rp"):
            builder.data(unescaped(text))
        size += len(text) + 1
        if size > _TREE_SIZE:
            check_message_size(size - 4 * _TREE_SIZE)
    end_from(0)
    yield builder.close()


def _may_end_tree(opened: list[Element], tag: str, size: int, is_whole: Callable[[Element], bool]) -> bool:
    is_due = len(opened[-1]) > _MANY_CHILDREN or size > 3 * _TREE_SIZE
    return is_due and tag not in ("td", "th") and not any(map(is_whole, opened))


def text_of(element: Element) -> str:
    """Return an element's text, with each block in it on a line of its own."""
    return (_text_within(element) if len(element) else element.text or "").strip()


def _text_within(element: Element) -> str:
    texts = ("\n" * (each.tag in BLOCKS) + _text_within(each) + (each.tail or "") for each in element)
    return (element.text or "") + "".join(texts)


def tokens(pieces: Iterable[str]) -> Iterator[Token]:
    """Yield a document's tokens. Text that does not follow a tag directly comes under an empty name."""
    held = ""
    for piece in _shown(pieces):
        text = held + piece
        # The last tag, or an entity after it, may go on in the next piece.
        cut = text.rfind("<")
        if text.endswith('="', 0, max(cut, 0)):
            cut = text.rfind("<", 0, cut)
        held = text[max(cut, 0) :]
        check_message_size(len(held))
        yield from _split(text[: max(cut, 0)])
    yield from _split(held)


def _split(text: str) -> Iterator[Token]:
    pieces = _TAG.split(text)
    if pieces[0]:
        yield "", "", pieces[0]
    yield from zip(map(str.lower, pieces[1::3]), pieces[2::3], pieces[3::3], strict=True)


def _shown(pieces: Iterable[str]) -> Iterator[str]:
    """Leave out comments, styles and scripts, and escape what is in a CDATA section."""
    held, within, hides_rolls = "", "", False
    for piece in pieces:
        text, at, kept = held + piece, 0, []
        while True:
            mark = (_CLOSINGS[within] if within else _HIDDEN).search(text, at)
            end = mark.start() if mark else max(at, len(text) - _LONGEST_MARK)
            if within in ("", _CDATA):
                kept.append(html.escape(text[at:end]) if within else text[at:end])
            if not mark:
                break
            within, hides_rolls, at = "" if within else mark[0].lower(), False, mark.end()
        hides_rolls = hides_rolls or (within not in ("", _CDATA) and looks_rolled(text[at:]))
        held = text[end:]
        yield "".join(kept)
    if hides_rolls:
        raise InvalidInput("chat_unclosed", opening=within)
    if within in ("", _CDATA):
        yield held


def unescaped(text: str) -> str:
    """Return the characters that a text's standard entities stand for, with plain spaces for unbreakable ones."""
    if "&" in text:
        text = _ENTITY.sub(lambda entity: _character(entity[0]), text)
    return text.replace("\xa0", " ")


_character = lru_cache(maxsize=256)(html.unescape)


def attributes_of(written: str) -> dict[str, str]:
    return {name.lower(): unescaped("".join(value)) for name, *value in _ATTRIBUTE.findall(written)}


def attribute(element: Element, name: str) -> str:
    written = element.attrib[WRITTEN]
    return _attributes(written).get(name, "") if written else ""


def classes_of(element: Element) -> list[str]:
    return attribute(element, "class").split()


_attributes = lru_cache(maxsize=64)(attributes_of)


def plain_text(markup: str) -> str:
    """Return the text of a short piece of HTML."""
    texts = ("\n" + text if tag == "br" else text for tag, _, text in _split(markup))
    return unescaped("".join(texts)).strip()
