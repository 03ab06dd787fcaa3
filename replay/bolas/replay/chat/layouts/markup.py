"""Cuts HTML or XML into tags and text in linear time, however malformed it is.

`html.parser` takes quadratic time on unclosed tags, and an XML parser stops at the first fault, which real logs have.
Here no tag is looked for past the next `<`, and nothing that a document declares is ever expanded.
"""

import html
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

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


def classes_of(written: str) -> list[str]:
    return attributes_of(written).get("class", "").split() if "class" in written.lower() else []


def plain_text(markup: str) -> str:
    """Return the text of a short piece of HTML."""
    texts = ("\n" + text if tag == "br" else text for tag, _, text in _split(markup))
    return unescaped("".join(texts)).strip()
