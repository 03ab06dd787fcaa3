"""One message of a chat, whatever the layout that it came in."""

from typing import NamedTuple

import attrs

from bolas.encounter import limits
from bolas.encounter.text.errors import InvalidInput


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
    is_status: bool = False
    """Whether the tool marks it as setting the speaker's status."""


@attrs.define
class About:
    """What reading a log tells of it, apart from its messages."""

    title: str = ""
    mentions_dice: bool = False


def check_message_size(characters: int) -> None:
    if characters > limits.LINE_BYTES:
        raise InvalidInput("limit_message", limit=limits.LINE_BYTES // limits.MIB)
