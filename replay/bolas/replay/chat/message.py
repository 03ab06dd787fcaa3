"""One message of a chat, whatever the layout that it came in, and what the name of its tab says."""

import re
from typing import NamedTuple

import attrs

from bolas.encounter import limits
from bolas.encounter.text.errors import InvalidInput

_OPEN_TAB = re.compile(
    r"main|info|other|(?:main|sub) ?tab|tab[01]|(?:メイン|サブ|情報|雑談)(?:タブ)?|메인|정보|잡담|主要|閒聊|闲聊",
    re.IGNORECASE,
)
_PRIVATE_WORD = re.compile(r"secret|private|whisper|spoiler|gm.?only|秘匿|秘話|秘密|密談|内緒|비밀", re.IGNORECASE)
_FROM_TO = re.compile(r"\S(?: [>＞→] | ?-> ?)\S")


class Message(NamedTuple):
    """Who said what. `result` is the tool's own answer in layouts that keep it apart, and None in the others."""

    speaker: str
    text: str
    result: str | None = None
    tab: str = ""
    time: str = ""
    """As the log has it: a clock time, an ISO date or a count since 1970."""
    player: str = ""
    """Who speaks as `speaker`, where the log says."""
    system: str = ""
    """The game system that rolled, where the log names it outside the text."""
    is_answer: bool = False
    """Whether it is a bot's answer to the speaker's last message."""
    is_private: bool = False
    """Whether the log marks it as a whisper or a secret."""
    is_status: bool = False
    """Whether the tool marks it as setting the speaker's status."""


@attrs.define
class About:
    """What reading a log tells of it, apart from its messages."""

    title: str = ""
    mentions_dice: bool = False


def is_open_tab(tab: str) -> bool:
    """Tell the tabs that every room starts with. Logs seldom say who could read any other."""
    return _OPEN_TAB.fullmatch(tab) is not None


def sounds_private(label: str) -> bool:
    return _PRIVATE_WORD.search(label) is not None


def is_whisper(message: Message) -> bool:
    """Tell a message that is marked as private, or whose name says who it is for, as in `GM > Mira`."""
    return message.is_private or _FROM_TO.search(message.speaker) is not None


def tab_named(name: str, channel: str) -> str:
    """Return what to call a tab that has a name and an id. One that a user added cannot pass for the main one."""
    return f"{name} ({channel})" if channel and is_open_tab(name) and not is_open_tab(channel) else name or channel


def check_message_size(characters: int) -> None:
    if characters > limits.LINE_BYTES:
        raise InvalidInput("limit_message", limit=limits.LINE_BYTES // limits.MIB)
