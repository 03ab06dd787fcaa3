"""Plain text: a message a line, with the dice bot's answer on the same line or on the next ones.

A name may hold colons and brackets, so the log's first lines decide what ends a name and whether a tab starts a line.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from bolas.replay.chat.changes import status_start
from bolas.replay.chat.layouts.stream import lines_of
from bolas.replay.chat.message import About, Message, check_message_size, is_open_tab, is_whisper, sounds_private
from bolas.replay.chat.rolls import command_in, has_roll, is_known_system, is_system_shaped, rolls_in_line
from bolas.replay.chat.ytchat_rolls import YtchatResult

_SAMPLE_LINES = 300
_LONGEST_HEAD = 170
_TIME = r"(?:[0-9]{4}[/-][0-9]{1,2}[/-][0-9]{1,2} )?[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?"
_TAB = r"\[(?P<tab>[^\]]{0,200})\]\s{0,3}"
_LEAD = re.compile(
    rf"(?:\[?(?P<early>{_TIME})(?:\]\s?|[\s：]))?(?P<label>{_TAB})?(?:\[?(?P<late>{_TIME})(?:\]\s?|[\s：]))?"
)
_CLOCK = re.compile("[0-9]:[0-9]{2}")
_WHISPER = re.compile(r"(?P<names>[^:：>＞→]{1,60}?(?: [>＞→] |-> ?)[^:：>＞→\[]{1,60})(?<![0-9]D)[:：]")
_PAST_ANY_NAME = re.compile(r"[＞→「]|\s>\s|KeyNo\.|://")
# From the mark that is least likely to be within a name.
_MARKS = tuple(map(re.compile, (r"\s:(?:\s|$)", r":(?:\s|$)", "：", ":")))
_CLEAR_MARK = re.compile(r":(?:\s|$)|：")
_SYSTEM = re.compile(r"(?P<name>[A-Z][\w.]{2,40}(?::[A-Za-z]{2,20})?) ?:")
_OLD_BOT = re.compile(r"<(?:Secret-)?BCDice：[^>]{0,100}>(?=\s?[:：])")
_REPEAT_NUMBER = re.compile(r"#[0-9]{1,3}(?:\s|$)")
_ANY_COMMAND = re.compile(r"[0-9]+[A-Za-z]|[A-Za-z]{1,6}[0-9(<>]")


class _Names:
    """Cuts the lines of one log into a name and a text."""

    def __init__(self, sample: list[str]) -> None:
        self._known: set[str] = set()
        leads = [(_lead(line), line) for line in sample if not _names_system(line)]
        heads = [
            (lead, head) for lead, line in leads if _MARKS[-1].search(head := _head(line, lead.end())) or "：" in head
        ]
        counts = [sum(mark.search(head) is not None for _, head in heads) for mark in _MARKS]
        self._mark = next((mark for mark, count in zip(_MARKS, counts, strict=True) if count > len(heads) / 2), None)
        labelled = [(lead["tab"], re.split("[:：]", head)[0]) for lead, head in heads if lead["label"]]
        self._has_tabs = any(is_open_tab(tab) for tab, _ in labelled) or (
            len(labelled) >= 0.8 * len(heads)
            and (len({name for _, name in labelled}) > 1 or any(_is_surely_tab(tab) for tab, _ in labelled))
        )
        # A name that rolls later is known from its first line.
        for line in sample:
            self.cut(line)

    def cut(self, line: str) -> Message | None:
        """Return a line as a message, if it starts with a name."""
        if status_start(line) == 0:
            return Message("", line)
        lead = _lead(line)
        start, tab = lead.end(), lead["tab"] or ""
        is_all_of_name = line[start : start + 1] in (":", "：") and not _is_surely_tab(tab)
        if lead["label"] and (is_all_of_name or not (self._has_tabs or _is_surely_tab(tab))):
            start, tab = lead.start("label"), ""
        whisper = _WHISPER.match(line, start)
        mark = whisper.end("names") if whisper and not has_roll(whisper[0]) else self._mark_in(line, start)
        if mark is None:
            return Message("", line[start:], tab=tab) if sounds_private(tab) else None
        if _CLOCK.search(tab):
            return Message(line[start:mark].strip(), line[mark:].lstrip()[1:].strip(), time=tab)
        name, text = line[start:mark].strip(), line[mark:].lstrip()[1:].strip()
        return Message(name, text, tab=tab, time=lead["early"] or lead["late"] or "")

    def _mark_in(self, line: str, start: int) -> int | None:
        if bot := _OLD_BOT.match(line, start):
            return bot.end()
        if system := _names_system(line[start : start + _LONGEST_HEAD]):
            return start + system.end("name")
        head = _head(line, start)
        usual = [found.start() for found in self._mark.finditer(head)] if self._mark else []
        if not usual:
            found = _CLEAR_MARK.search(head) or _MARKS[-1].search(head)
            return start + found.start() if found else None
        if len(usual) > 1 and head[: usual[0]].strip() not in self._known:
            # The name runs on to a later mark if a command follows that, here or on another line.
            for at in usual[1:3]:
                is_short = not re.search(r"[\s、。]", head[usual[0] : at].strip(" :：")) and at - usual[0] < 16
                if head[:at].strip() in self._known or (is_short and command_in(line[start + at :].lstrip()[1:])):
                    self._known.add(head[:at].strip())
                    return start + at
        elif len(self._known) < _SAMPLE_LINES and command_in(line[start + usual[0] :].lstrip()[1:]):
            self._known.add(head[: usual[0]].strip())
        return start + usual[0]


def _is_surely_tab(label: str) -> bool:
    return is_open_tab(label) or sounds_private(label) or _CLOCK.search(label) is not None


def _lead(line: str) -> re.Match[str]:
    lead = _LEAD.match(line)
    assert lead is not None, "every part of it is optional"
    return lead


def _head(line: str, start: int) -> str:
    """Return as much of a line as could be a name and the mark after it."""
    head = line[start : status_start(line)][:_LONGEST_HEAD]
    past = _PAST_ANY_NAME.search(head, 1 if head.startswith("「") else 0)
    return head[: past.start()] if past else head


def _names_system(line: str) -> re.Match[str] | None:
    system = _SYSTEM.match(line)
    return system if system and is_known_system(system["name"]) else None


def pasted_messages(pieces: Iterable[str], about: About) -> Iterator[Message]:
    """Yield the messages of pasted text. A line without a name is the last speaker's."""
    every_line = filter(None, (line.replace("&nbsp;", " ").strip() for line in lines_of(pieces)))
    sample = list(islice(every_line, _SAMPLE_LINES))
    names = _Names(sample)
    frame, size = Message("", ""), 0
    lines: list[str] = []
    for line in chain(sample, every_line):
        spoken = names.cut(line)
        name, text = (spoken.speaker, spoken.text) if spoken else ("", line)
        is_system = is_known_system(name)
        if not (lines and _answers(lines[-1], name, text, is_own=name == frame.speaker)):
            if lines:
                yield frame._replace(text="\n".join(lines))
            if spoken and not is_system:
                frame = spoken
            elif not is_system and _is_bare_result(text):
                # With no name and no command, it could be anyone's.
                frame = Message("", "", tab=frame.tab, is_private=is_whisper(frame))
            lines, size = [], 0
        lines.append(f"{name} : {text}" if name and name != frame.speaker else text)
        size += len(line)
        check_message_size(size)
    if lines:
        yield frame._replace(text="\n".join(lines))


def _answers(previous: str, name: str, text: str, *, is_own: bool) -> bool:
    """Say whether a line, whose `name` may be a speaker's or a game system's, goes on from the one before."""
    if name and not is_known_system(name):
        if is_own or not is_system_shaped(name):
            return False
        if not _ANY_COMMAND.match(unicodedata.normalize("NFKC", previous[:100])) or rolls_in_line(previous):
            return False
    if _REPEAT_NUMBER.match(text):
        return True
    # ytchat does not number the lines of a repeat.
    return _is_bare_result(text) and (isinstance(rolls_in_line(text)[0], YtchatResult) or not rolls_in_line(previous))


def _is_bare_result(text: str) -> bool:
    results = rolls_in_line(text)
    return bool(results) and not results[0].before.strip()
