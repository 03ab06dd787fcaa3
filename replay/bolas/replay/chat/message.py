"""One message of a chat, whatever the layout that it came in."""

from bolas.encounter import limits
from bolas.encounter.model.values import frozen
from bolas.encounter.text.errors import InvalidInput


@frozen
class Message:
    """Who said what. `result` is the dice bot's answer in layouts that keep it apart, and None in the others."""

    speaker: str
    text: str
    result: str | None = None


def check_message_size(characters: int) -> None:
    if characters > limits.LINE_BYTES:
        raise InvalidInput("limit_message", limit=limits.LINE_BYTES // limits.MIB)
