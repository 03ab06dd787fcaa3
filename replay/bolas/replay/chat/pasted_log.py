"""Plain text: a message a line, with the dice bot's answer on the same line or on the next ones."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from bolas.replay.chat.message import Message, check_message_size
from bolas.replay.chat.systems import is_known_system, is_system_shaped
from bolas.rules.sword_world.bcdice.results import find_results

_TAB_OR_TIME = r"(?:\[[^\]]{0,40}\]\s{0,3}|[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?\s){0,2}+"
_SPOKEN = re.compile(_TAB_OR_TIME + r"(?P<speaker>(?:(?!\s>\s)[^:：＞→]){0,100})[:：](?P<text>.*)")
_REPEAT_NUMBER = re.compile(r"#[0-9]{1,3}(?:\s|$)")
_COMMAND = re.compile(r"[0-9]+[A-Za-z]|[A-Za-z]{1,6}[0-9(<>]")


def pasted_messages(pieces: Iterable[str]) -> Iterator[Message]:
    """Yield the messages of pasted text. An answer on lines of its own belongs to the command above it."""
    speaker, size = "", 0
    lines: list[str] = []
    for line in _lines(pieces):
        spoken = _SPOKEN.fullmatch(line)
        name, text = (spoken["speaker"].strip(), spoken["text"].strip()) if spoken else ("", line)
        is_answer = bool(lines) and _answers(lines[-1], name, text, is_own=name == speaker)
        if lines and not is_answer:
            yield Message(speaker, "\n".join(lines))
        if not is_answer:
            speaker, lines, size = "" if is_known_system(name) else name, [], 0
        lines.append(f"{name} : {text}" if name and name != speaker else text)
        size += len(line)
        check_message_size(size)
    if lines:
        yield Message(speaker, "\n".join(lines))


def _answers(previous: str, name: str, text: str, *, is_own: bool) -> bool:
    """Say whether a line, whose `name` may be a speaker's or a game system's, goes on from the one before."""
    if name and not is_known_system(name):
        follows_command = _COMMAND.match(unicodedata.normalize("NFKC", previous[:100]))
        if is_own or not is_system_shaped(name) or not follows_command:
            return False
    if _REPEAT_NUMBER.match(text):
        return True
    result = next(find_results(text), None)
    return result is not None and not result.before.strip() and next(find_results(previous), None) is None


def _lines(pieces: Iterable[str]) -> Iterator[str]:
    unfinished = ""
    for piece in pieces:
        *lines, unfinished = (unfinished + piece.replace("&nbsp;", " ")).split("\n")
        yield from filter(None, map(str.strip, lines))
        check_message_size(len(unfinished))
    if unfinished.strip():
        yield unfinished.strip()
