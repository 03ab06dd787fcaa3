"""What the API says of itself and of its game systems."""

from functools import cache

from bolas.encounter.model.values import Json
from bolas.encounter.play.ruleset import find_ruleset, ruleset_ids
from bolas.encounter.text.catalogue import Catalogue
from bolas.hosts.bcdice_api.pattern import command_pattern
from bolas.hosts.bcdice_api.plain_text import defused
from bolas.hosts.chat_commands.spellings import verbs

# Clients ask for DiceBot unbidden, and use it until another is chosen, so it is a second name of the same system.
NAMES = ("Bolas", "DiceBot")
ADMIN = {"name": "", "url": "", "email": ""}


def version() -> Json:
    from importlib.metadata import version as installed

    return {"api": "2.0.0", "bcdice": f"Bolas {installed('bolas')}"}


def listed() -> Json:
    return {"game_system": [_named(each) for each in NAMES]}


def described(system: str, language: str) -> Json:
    help_message = defused(Catalogue(language).text("room.help"))
    return {"ok": True, **_named(system), "command_pattern": pattern(), "help_message": help_message}


@cache
def pattern() -> str:
    """Return the pattern for every game at once: a client asks only when it starts, and the next fight may differ."""
    return command_pattern(every_verb())


@cache
def every_verb() -> tuple[str, ...]:
    return tuple(verb for game in ruleset_ids() for verb in verbs(find_ruleset(game)))


def _named(system: str) -> Json:
    return {"id": system, "name": system, "sort_key": system}
