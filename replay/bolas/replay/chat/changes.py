"""Reads the lines in which each tool reports a change to a character's HP, MP or other figure."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bolas.replay.chat.message import Message

_LONGEST_LINE = 1_000
_N = "[-−]?[0-9]{1,9}"
_FROM_TO = rf"(?P<before>{_N}) ?(?:→|->|＞) ?(?P<after>{_N})"
# [ Ogre ] 上半身:HP : 12 → 7
_CCFOLIA = (
    re.compile(rf"\[ (?P<who>.{{0,200}}) \] (?P<field>.{{1,80}}?) : {_FROM_TO}$"),
    re.compile(rf"\[(?P<who>.{{0,200}})\](?P<field>[^\[\]]{{1,80}}?)[:：] ?{_FROM_TO}$"),
)
_CCFOLIA_ENDING = re.compile(rf"[:：] ?{_FROM_TO}$")
# OgreのHPを5減少 (20 → 15)
_TEKEY = re.compile(
    rf"(?P<who>.{{1,200}})の(?P<field>[^の]{{1,80}})を.{{0,80}}(?:増加|減少|変更|回復) ?[(（]{_FROM_TO}[)）]"
)
_TEKEY_ENDING = re.compile(rf"(?:増加|減少|変更|回復) ?[(（]{_FROM_TO}[)）]")
# [Ogre] HP:20-5＞15    MP:9-2＞7
_LILY = re.compile(
    rf"(?<!\S)(?:\[(?P<who>(?:(?!\] ).){{1,100}}+)\] )?(?P<field>\S{{1,80}}):"
    rf"(?P<before>{_N})[-+=][^\s＞→]{{0,100}}+[＞→](?P<after>{_N})"
)
_LILY_MIDDLE = re.compile(rf":{_N}[-+=][^\s＞→]{{0,100}}+[＞→]")
# HP:15/20 [-5]　MP:7/9
_YTCHAT = re.compile(
    rf"(?<!\S)(?P<field>\S{{1,80}}):(?P<after>{_N})(?:/(?P<most>{_N}))?(?!\S)"
    r"(?: \[(?:(?P<by>[+-][0-9]{1,9})|/)[^\[\]]{0,40}\])?"
)


class Reading(NamedTuple):
    """A figure that a line gives. It may not say what the figure was `before`, or the `most` that it can be."""

    who: str
    field: str
    before: int | None
    after: int
    most: int | None = None


def readings_in(message: Message) -> Iterator[Reading]:
    """Yield the figures that a message's status lines give."""
    for line in (message.result or message.text).splitlines():
        if len(line) <= _LONGEST_LINE:
            yield from _readings(line.strip(), message)


def status_start(line: str) -> int | None:
    """Return where CCFOLIA's status line starts within a line, since its colon is not a speaker's."""
    if len(line) > _LONGEST_LINE or not _CCFOLIA_ENDING.search(line):
        return None
    start = line.find("[ ")
    return start if start >= 0 and _CCFOLIA[0].match(line, start) else None


def _readings(line: str, message: Message) -> Iterator[Reading]:
    matches: list[re.Match[str] | None] = []
    if line.startswith("[") and _CCFOLIA_ENDING.search(line):
        matches = [_CCFOLIA[0].match(line) or _CCFOLIA[1].match(line)]
    elif "を" in line and _TEKEY_ENDING.search(line):
        matches = [_TEKEY.match(line)]
    elif _LILY_MIDDLE.search(line):
        matches = list(_LILY.finditer(line))
    elif message.is_status or " [+" in line or " [-" in line:
        for match in _YTCHAT.finditer(line):
            if match["by"] or message.is_status:
                after = _number(match["after"])
                before = after - int(match["by"]) if match["by"] else None
                yield Reading(message.speaker, match["field"], before, after, _number(match["most"] or "0") or None)
    for each in filter(None, matches):
        who = message.speaker if each["who"] is None else each["who"].strip()
        yield Reading(who, each["field"].strip(), _number(each["before"]), _number(each["after"]))


def _number(text: str) -> int:
    return int(text.replace("−", "-"))
