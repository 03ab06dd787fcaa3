"""BCDice's own commands, which a room would otherwise lose by naming Bolas as its server."""

import unicodedata

from bolas.encounter.text.catalogue import Catalogue
from bolas.encounter.text.errors import InvalidInput
from bolas.hosts.bcdice_api.pattern import roll_start
from bolas.rules.sword_world.bcdice import Roll, roll


def plain_roll(line: str, language: str) -> Roll | None:
    """Return a roll's result or why it cannot be rolled, or None if the line is not meant as one."""
    # Not every client folds the width.
    command = unicodedata.normalize("NFKC", line).replace("−", "-").strip()
    if not roll_start().match(command):
        return None
    try:
        return roll(command, language=language)
    except InvalidInput as error:
        return Roll(text=error.cause(Catalogue(language)))
