"""Parts a monster's `skills` into headings with their prose, and a heading into the skills that it names."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from bolas.encounter.authoring import frozen
from bolas.rules.sword_world.ytsheet.skills.grammar import REMEMBERED, grammar, named_in, pattern, plain

LONGEST_HEADING = 300
LONGEST_PROSE = 3_000
LONGEST_TEXT = 50_000
_LONGEST_LABEL = 60
_BLOCK_END = re.compile(r"[\r\n]|</?(?:br ?/?|(?:p|li|div|h[1-6]|tr)(?: [^<>]{0,200})?)>", re.IGNORECASE)
_BOLD = re.compile(r"\s*<(strong|b)>(.{0,600}?)</\1>(?!<\1>)(.*)", re.IGNORECASE)
# Anything else in angle brackets is the writer's own text.
_MARKUP = re.compile(
    r"</?(?:strong|b|em|i|u|s|span|a|ul|ol|sup|sub|table|tbody|thead|td|th|font)(?: [^<>]{0,200})?>", re.IGNORECASE
)
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff]")
_HUGE_REFERENCE = re.compile(r"&(?=#[0-9]{10})")
_GAP = re.compile(
    r"(?:<br ?/?>\s{0,20}){2}|<hr ?/?>"
    r"|(?:<br ?/?>|\n)(?:[ \t\r\u3000]{0,20}\n(?<!>\n)(?<!>\r\n)| ?[-=_―─━ー＝]{3,80}(?=<|\s))",
    re.IGNORECASE,
)
_SECTION_MARK = "●"
_WIDE_SPACE = "\u3000"


class Entry(NamedTuple):
    """A heading as written, its paragraphs, the last line above it that names a section, and its block's number."""

    heading: str
    paragraphs: list[str]
    under: str
    block: int = 0


@frozen
class Check:
    """`9 (16)/Fortitude/Half`. With no value it is "Can't". `resisted_by` is None unless it is one known check.

    It `says_more` if the heading has anything else after the value.
    """

    standard: int | None = None
    fixed: int | None = None
    resisted_by: str | None = None
    result: str | None = None
    says_more: bool = False


@frozen
class Skill:
    """One skill in a heading: its signs, its name, what follows `=`, and its check. Loose text `is_unread`."""

    signs: frozenset[str]
    name: str
    parameter: str = ""
    check: Check | None = None
    is_unread: bool = False

    @property
    def is_passive(self) -> bool:
        return self.signs <= {"passive"}

    @property
    def is_declared(self) -> bool:
        return "declared" in self.signs


@cache
def _meanings() -> dict[str, str]:
    signs = {sign: meaning for meaning, signs in grammar()["signs"].items() for sign in signs}
    return signs | {f"［{sign[1]}］": meaning for sign, meaning in signs.items() if sign.startswith("[")}


@cache
def _sign() -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, sorted(_meanings(), key=len, reverse=True))))


@cache
def _run_of_signs() -> re.Pattern[str]:
    """After the first, a sign begins another skill, unless it is one that is also punctuation."""
    return re.compile(rf"((?:^|(?<![\[「(>＞])(?![>＞]))(?:(?:{_sign().pattern})[\ufe0e\ufe0f ]*)+)")


def _cleaned(text: str) -> str:
    return _UNPRINTABLE.sub(" ", _MARKUP.sub("", text)).strip().removeprefix("**")


def _lines(text: str) -> Iterator[tuple[str, bool]]:
    """Yield each line, and whether it is a heading."""
    for block in filter(None, _BLOCK_END.split(text)):
        if bold := _BOLD.match(block):
            # The bold labels of a spell's data are no skills.
            yield _cleaned(bold[2]), not pattern("data_label").match(_cleaned(bold[2]))
            block = bold[3]
        line = _cleaned(block)
        # ytsheet ends a heading at a wide space.
        while line.startswith(_SECTION_MARK) or _sign().match(line):
            start = _run_of_signs().match(line)
            end = line.find(_WIDE_SPACE, start.end() + 1 if start else 2)
            heading, line = (line, "") if end < 0 else (line[:end], line[end:].strip())
            yield heading, True
        yield line, False


def entries(text: str, is_section: Callable[[str], bool]) -> tuple[list[Entry], int]:
    """Return the headings in a text, and the number of blocks that blank lines or rules part them into.

    Prose that comes under no heading makes an entry with an empty one.
    """
    found: list[Entry] = []
    under, is_open, blocks = "", False, 0
    for part in _GAP.split(html.unescape(_HUGE_REFERENCE.sub("&amp;", text))):
        for number, (line, is_heading) in enumerate(each for each in _lines(part) if each[0]):
            is_nothing = pattern("nothing").match(plain(line[:LONGEST_HEADING]))
            # A blank line within a skill's prose parts nothing.
            blocks += number == 0 and bool(is_heading or is_nothing or not blocks)
            if is_nothing:
                continue
            before, heading = _before_the_signs(line)
            is_marked = line.startswith(_SECTION_MARK) and not re.search("[=/＝／].*[0-9０-９]", before)
            if before and (is_marked or (len(before) < _LONGEST_LABEL and is_section(before))):
                under, line, is_heading = before, heading, True
            if is_heading:
                is_open = bool(line)
                found += [Entry(line, [], under, blocks - 1)] * is_open
                continue
            if not is_open:
                found.append(Entry("", [], under, blocks - 1))
            found[-1].paragraphs.append(line)
            is_open = True
    return found, blocks


def _before_the_signs(line: str) -> tuple[str, str]:
    sign = _sign().search(line, 0, LONGEST_HEADING)
    start = sign.start() if sign else len(line)
    return line[: min(start, LONGEST_HEADING)].lstrip(_SECTION_MARK).strip(), line[start:]


@lru_cache(maxsize=REMEMBERED)
def skills_in(heading: str, is_known: Callable[[str], bool]) -> tuple[Skill, ...]:
    """Return a heading's skills. `,` and `&` part them only beside a known name, since they also occur in names."""
    first, *rest = _run_of_signs().split(heading)
    pieces = [("", first.lstrip(_SECTION_MARK)), *zip(rest[::2], rest[1::2], strict=True)]
    skills: list[Skill] = []
    for marks, piece in pieces:
        signs = frozenset(_meanings()[sign] for sign in _sign().findall(marks))
        text = re.sub(" and$", "", plain(piece)).strip(" ,&、・:")
        skills += (_skill(signs, part) for part in _parts(text, is_known) if part)
    return tuple(_with_shared_ending(skills))


def _with_shared_ending(skills: list[Skill]) -> list[Skill]:
    """Read `◯Poison, ◯Disease Immunity` as one list of elements."""
    joined: list[Skill] = []
    for skill in skills:
        last = joined[-1] if joined else None
        is_bare = last and not (last.check or last.parameter) and pattern("bare_element").match(last.name)
        if last and is_bare and pattern("immunity").match(skill.name):
            joined[-1] = Skill(skill.signs, f"{last.name}, {skill.name}")
        else:
            joined.append(skill)
    return joined


def _parts(text: str, is_known: Callable[[str], bool]) -> list[str]:
    if pattern("magic_power").search(text) or not pattern("joint").search(text):
        return [text]
    parts: list[str] = []
    start, was_known = 0, False
    bounds = [(0, 0), *(joint.span() for joint in pattern("joint").finditer(text)), (len(text), len(text))]
    for (_, begin), (end, _) in pairwise(bounds):
        skill = _skill(frozenset(), text[begin:end])
        known = is_known(skill.name)
        is_value = "=" in text[start:begin] and not (skill.check or skill.parameter)
        is_listed = bool(parts) and all(map(pattern("bare_element").match, pattern("joint").split(parts[-1])))
        if parts and (is_listed or not (known or (was_known and not is_value))):
            parts[-1] = text[start:end]
        else:
            start = begin
            parts.append(text[begin:end])
        was_known = known
    return parts


def _skill(signs: frozenset[str], text: str) -> Skill:
    if pattern("magic_power").search(text) or pattern("limited_actions").match(text):
        return Skill(signs, text)
    checked = None if pattern("no_check").match(text) else pattern("check").match(text)
    check, text = (_check(checked["rest"]), checked["name"]) if checked and checked["name"] else (None, text)
    found = pattern("parameter").match(text)
    name, parameter = (found["name"] or found["bare"], found["parameter"] or found["loose"]) if found else ("", "")
    if not name:
        name, parameter = text, ""
    return Skill(signs, unicodedata.normalize("NFC", name.strip(" :") or text), parameter or "", check)


def _check(text: str) -> Check:
    value, _, rest = text.partition("/")
    standard, fixed = values_in(pattern("check_value").match(value))
    checks, results = named_in("checks", rest), named_in("results", rest)
    resisted_by, result = (each[0] if len(each) == 1 else None for each in (checks, results))
    return Check(standard, fixed, resisted_by, result, not pattern("plain_check").fullmatch(rest))


def values_in(match: re.Match[str] | None) -> tuple[int | None, int | None]:
    """Return the two numbers of `9 (16)`, either of which may be missing."""
    first, fixed = (None if match is None or match[key] is None else int(match[key]) for key in ("first", "fixed"))
    return first, fixed
