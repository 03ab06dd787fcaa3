"""ytchat's stored log, `log-all.dat`, and the text that it exports."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from bolas.replay.chat.layouts.markup import plain_text, unescaped
from bolas.replay.chat.layouts.stream import lines_of
from bolas.replay.chat.message import About, Message, check_message_size, is_open_tab
from bolas.replay.chat.rolls import rolls_in_line

DATA = re.compile(r"\A(?:>[^\n]*<>[^\n]*\n\s*)?[0-9]+<>[^\n<]*<>[^\n<]*<>")
_HEADING = r"\[(?P<tab>[^\]\n]{0,200})\] (?P<name>[^\n]{0,200}?) :(?: (?:#\w{0,8})? :)?[^\S\n]*$"
TEXT = re.compile(rf"(?:\A|^-{{20}}\s+){_HEADING}", re.MULTILINE)

_SPEAKER = re.compile(_HEADING)
_ANSWER = re.compile(r"(?P<kind>(?:dice|unit|check|choice|deck|topic|memo|bgm?|image)\b.{0,1000}?)>> (?P<text>.*)")
_STATUS = re.compile(r"<b>[^<]{1,80}</b>:|\S{1,80}:-?[0-9]")
_FIELDS = 10
_USUAL_TABS = ["メイン", "サブ"]
_WHISPERS_TO = " > "


def post(message: Message, kind: str, answer: str) -> Message:
    """Complete a post with what ytchat added to it, which `kind` says is a roll, a status or something else."""
    message = message._replace(speaker="" if message.speaker == "!SYSTEM" else message.speaker)
    if _WHISPERS_TO in message.speaker:
        message = message._replace(speaker=message.speaker.rpartition(_WHISPERS_TO)[0], is_private=True)
    if kind.startswith("unit"):
        return message._replace(result=answer, is_status=True)
    if (kind.startswith("dice") and "→" in answer) or any(map(rolls_in_line, answer.splitlines())):
        return message._replace(result=answer)
    return message._replace(text=f"{message.text}\n{answer}".strip(), result="")


def data_messages(pieces: Iterable[str], about: About) -> Iterator[Message]:
    """Yield the posts of a stored log: a line each, with `<>` between its fields."""
    tabs = dict(enumerate(_USUAL_TABS, 1))
    hidden: dict[str, dict[str, Any]] = {}
    for line in filter(str.strip, lines_of(pieces)):
        fields = line.split("<>")
        if line.startswith(">") and len(fields) > 1:
            about.title, tabs = plain_text(fields[0][1:]), dict(enumerate(fields[1].split(","), 1))
            continue
        if len(fields) < 6:
            yield Message("", plain_text(line))
            continue
        number, time, tab, name, _, text, answer, kind, player, address = (fields + [""] * _FIELDS)[:_FIELDS]
        if added := re.fullmatch("tab:([0-9]{1,3})=(.+)", kind):
            tabs[int(added[1])] = unescaped(added[2])
        # Each line of an answer may end in the command that it answers.
        answers, _, commands = zip(*(each.partition("<<") for each in answer.split("<br>")), strict=True)
        answer, command = "<br>".join(answers), " ".join(filter(None, commands))
        said = f"{plain_text(command)} {plain_text(text)}".strip()
        if said or answer:
            frame = Message(
                plain_text(name),
                said,
                tab=tabs.get(int(tab), tab) if re.fullmatch("[0-9]{1,3}", tab) else tab,
                time=time,
                player=unescaped(player.partition("<")[0]),
                is_private=bool(address.strip()),
            )
            # A correction is posted wherever its author then is.
            frame = frame._replace(**hidden.get(kind.removeprefix("rewrite:"), {}))
            if frame.is_private or not is_open_tab(frame.tab):
                hidden[number] = {"tab": frame.tab, "is_private": frame.is_private}
            yield post(frame, kind, plain_text(answer))


def _goes_on(kind: str, line: str) -> bool:
    """Tell the next line of an answer from the speaker's next post."""
    is_status = kind.startswith("unit") and _STATUS.match(line) is not None
    return is_status or line.startswith("#") or bool(rolls_in_line(line))


def text_messages(pieces: Iterable[str], about: About) -> Iterator[Message]:
    """Yield the posts of an exported text: a heading for each speaker, then lines, and answers after `kind>> `."""
    frame: Message | None = None
    said: list[str] = []
    answer: list[str] = []
    kind, size = "", 0

    def posted() -> Iterator[Message]:
        if said or answer:
            message = (frame or Message("", ""))._replace(text="\n".join(said))
            done = post(message, kind, plain_text("\n".join(answer)))
            # Other tools' text has the same headings, and no mark on an answer.
            yield done if answer else done._replace(result=None)
        said.clear()
        answer.clear()

    for line in filter(None, map(str.strip, lines_of(pieces))):
        heading, answers = _SPEAKER.match(line), _ANSWER.match(line)
        goes_on = bool(answer) and not answers and _goes_on(kind, line)
        if heading or (answer and not goes_on):
            yield from posted()
            size = 0
        size += len(line)
        check_message_size(size)
        if heading:
            name = unescaped(heading["name"])
            frame = Message(name, "", tab=heading["tab"], is_private=_WHISPERS_TO in name)
        elif answers:
            kind = answers["kind"]
            answer.append(answers["text"])
        elif frame is None and not rolls_in_line(line):
            about.title = about.title or line
        else:
            (answer if goes_on else said).append(line)
    yield from posted()
