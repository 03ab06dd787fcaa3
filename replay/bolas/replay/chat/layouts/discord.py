"""Discord: who a bot's answer belongs to, and the CSV and text of DiscordChatExporter or of a copied channel."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain

from bolas.encounter.text.errors import InvalidInput
from bolas.replay.chat.layouts.stream import lines_of
from bolas.replay.chat.message import About, Message, check_message_size
from bolas.replay.chat.rolls import Found, command_in, rolls_in

CSV = re.compile(r'^(?=[^\n]*?\bAuthor\b"? ?(?P<mark>[,;\t|]))(?=[^\n]*\bContent\b)[\w",;\t| ]+$', re.M | re.I)
_CLOCK = r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?:\s?[AP]M)?"
_EXPORTED = rf"\[(?P<time>[0-9]{{1,4}}[./-][^\]\n]{{4,20}}?{_CLOCK})\] (?P<name>[^:：＞→\n]{{1,100}}?)(?: \(pinned\))?"
# The Discord app copies a heading with a dash, and so does CCFOLIA.
_COPIED = (
    rf"(?P<name>[^＞→\n]{{1,100}}?) [—-] (?P<time>(?:[0-9/.-]{{8,10}},? |今日 |昨日 |(?:Today|Yesterday) at )?{_CLOCK})"
)
_HEADINGS = (re.compile(_EXPORTED), re.compile(_COPIED))
TEXT = re.compile(rf"\A={{20,}}\s+Guild: |\A{_EXPORTED}$|\A{_COPIED.replace('?P<', '?P<copied_')}$", re.MULTILINE)

_RULE = "=" * 20
_UNSAID = ("{Attachments}", "{Reactions}", "{Stickers}")
_ESCAPED = re.compile(r"\\([*_~|>`\[\]()#-])")
_ADDRESSED = re.compile(r"[＞>] ?(?P<name>[^\n]{1,100})\n")
_OPEN_COMMANDS = 8
_REMEMBERED_IDS = 1_000


class Bots:
    """Credits each dice bot's answer to whoever asked for it."""

    def __init__(self) -> None:
        self._commands: deque[tuple[str, str]] = deque(maxlen=_OPEN_COMMANDS)
        self._authors: dict[str, str] = {}

    def credited(
        self, message: Message, *, is_bot: object = None, asker: str = "", own_id: str = "", replies_to: str = ""
    ) -> Message:
        """Return a message under the right name. `is_bot` is None where the log does not say."""
        text = _ESCAPED.sub(r"\1", message.text) if "\\" in message.text else message.text
        message = message._replace(text=text)
        self._authors[own_id] = message.speaker
        if len(self._authors) > _REMEMBERED_IDS:
            del self._authors[next(iter(self._authors))]
        result = next(rolls_in(text), None)
        if result is None and (command := command_in(text)):
            self._commands.append((message.speaker, command))
        if result is None or is_bot is False or (not is_bot and command_in(text) and result.before):
            return message
        if (addressed := _ADDRESSED.match(text)) and not any(rolls_in(addressed["name"])):
            asker, message = addressed["name"].strip().lstrip("@"), message._replace(text=text[addressed.end() :])
        asker = asker or (self._authors.get(replies_to, "") if replies_to else "")
        asked = [each for each in self._commands if asker in ("", each[0])]
        fitting = [each for each in asked if _asks_for(each[1], result)]
        # Without a sign that it is a bot's, a result is someone else's only if it fits their command.
        for answered in fitting[:1] or (asked[-1:] if is_bot or asker else []):
            self._commands.remove(answered)
            return message._replace(speaker=answered[0], is_answer=True)
        return message._replace(speaker=asker or message.speaker)


def _asks_for(command: str, result: Found) -> bool:
    if power := re.search("K([0-9]+)", command):
        return re.match(rf"KeyNo\.{power[1]}(?![0-9])", result.text) is not None
    return result.kind == "table" if command.isalpha() else f"({re.sub('D(?![0-9])', 'D6', command)})" in result.text


def csv_messages(pieces: Iterable[str], about: About) -> Iterator[Message]:
    """Yield the rows of an exported CSV."""
    lines = lines_of(pieces)
    passed, header = next((at, found) for at, line in enumerate(lines) if (found := CSV.match(line)))
    rows = csv.reader(
        (line + "\n" for line in chain([header[0]], lines)), delimiter=header["mark"], skipinitialspace=True
    )
    bots = Bots()
    try:
        columns = [name.strip().lower() for name in next(rows)]
        for row in rows:
            cells = dict(zip(columns, map(str.strip, row), strict=False))
            if any(cells.values()):
                # A row of another width has lost its quotes or its columns, and its text may be in any cell.
                text = cells.get("content", "") if len(row) == len(columns) else header["mark"].join(row[3:] or row)
                yield bots.credited(Message(cells.get("author", ""), text, time=cells.get("date", "")))
    except csv.Error:
        raise InvalidInput("chat_bad_csv", line=passed + rows.line_num) from None


def text_messages(pieces: Iterable[str], about: About) -> Iterator[Message]:
    """Yield the messages of a text in which each has a heading of its own, with the name and the time."""
    bots = Bots()
    frame: Message | None = None
    said: list[str] = []
    size, is_unsaid, was_rule = 0, False, False
    for line in chain(map(str.strip, lines_of(pieces)), [None]):
        heading = next(filter(None, (each.fullmatch(line) for each in _HEADINGS)), None) if line else None
        if frame and (heading or line is None):
            yield bots.credited(frame._replace(text="\n".join(said)))
        if heading:
            frame, said, size = Message(heading["name"], "", time=heading["time"]), [], 0
        is_unsaid = line in _UNSAID or (is_unsaid and bool(line) and not heading)
        is_frame = line is not None and (line.startswith(_RULE) or (was_rule and line.startswith("Exported ")))
        was_rule = is_frame
        if not line or heading or is_unsaid or is_frame or line == "{Embed}":
            continue
        if frame is None and line.startswith("Channel: "):
            about.title = line.removeprefix("Channel: ")
        elif frame is not None or any(rolls_in(line)):
            frame = frame or Message("", "")
            said.append(line)
            size += len(line)
            check_message_size(size)
