"""Sorts a room's line by its looks alone, before any fight is opened."""

from contextlib import suppress
from enum import Enum, auto

from bolas.encounter.model.values import frozen
from bolas.encounter.text.catalogue import Catalogue
from bolas.encounter.text.errors import InvalidInput
from bolas.hosts.bcdice_api import systems
from bolas.hosts.bcdice_api.pattern import roll_start, verb_start
from bolas.hosts.chat_commands.prompt_answers import rolls_in, yes_or_no
from bolas.hosts.chat_commands.words import narrow
from bolas.rules.sword_world.bcdice import Roll, roll


class Kind(Enum):
    TALK = auto()
    ROLL = auto()
    COMMAND = auto()
    BARE_ANSWER = auto()
    """A number, a yes or no, or a pasted result. It is talk unless it plays something."""


@frozen
class Line:
    """A line's `text` and `kind`. A roll is `rolled` at once, or holds the reason why it cannot be."""

    text: str
    kind: Kind
    rolled: Roll | None = None


def read_line(text: str, language: str) -> Line:
    text = text.strip()
    # Not every client folds the width.
    folded = narrow(text).replace("−", "-")
    if verb_start(systems.every_verb()).match(folded):
        return Line(text, Kind.COMMAND)
    with suppress(InvalidInput):
        if yes_or_no(text) is not None or rolls_in(text) is not None:
            return Line(text, Kind.BARE_ANSWER)
    if roll_start().match(folded):
        try:
            return Line(text, Kind.ROLL, roll(folded, language=language))
        except InvalidInput as error:
            return Line(text, Kind.ROLL, Roll(text=error.cause(Catalogue(language))))
    return Line(text, Kind.TALK)
