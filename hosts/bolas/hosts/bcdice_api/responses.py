"""What the API sends: its version, its game systems and its replies, safe for a client that shows them as markup."""

import re
from functools import cache

from bolas.encounter.model.values import Json
from bolas.encounter.text.catalogue import Catalogue
from bolas.hosts.bcdice_api.lines import command_pattern, every_verb
from bolas.rules.sword_world.bcdice import Roll

# One system under several ids, each with the edition that it rolls. Clients ask for DiceBot unbidden, and a Sword
# World room or a palette from ytsheet asks for its game.
SYSTEMS = {"Bolas": None, "DiceBot": None, "SwordWorld2.5": "sw2.5", "SwordWorld2.0": "sw2.0"}
ADMIN = {"name": "", "url": "", "email": ""}


def version() -> Json:
    from importlib.metadata import version as installed

    return {"api": "2.0.0", "bcdice": f"Bolas {installed('bolas')}"}


def listed() -> Json:
    return {"game_system": [_named(each) for each in SYSTEMS]}


def described(system: str, language: str) -> Json:
    help_message = defused(Catalogue(language).text("room.help"))
    return {"ok": True, **_named(system), "command_pattern": pattern(), "help_message": help_message}


@cache
def pattern() -> str:
    """Return the pattern for every game at once: a client asks only when it starts, and the next fight may differ."""
    return command_pattern(every_verb())


def _named(system: str) -> Json:
    return {"id": system, "name": system, "sort_key": system}


def as_reply(result: Roll) -> Json:
    """Return the API's form of a roll. Whatever Bolas has to say is sent as one."""
    fields = result.to_json()
    dice = zip(result.sides, fields.pop("dice"), strict=True)
    rands = [{"kind": "normal", "sides": sides, "value": face} for sides, face in dice]
    return {"ok": True, **fields, "text": defused(result.text), "rands": rands}


# Foundry inserts a reply as HTML and runs its [[rolls]], and the Discord bot would ping a whole server.
_ACTIVE = re.compile(r"<|\[(?=\[)|@(?=everyone|here|[A-Za-z]+\[)")
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_WIDE = {"<": "＜", "[": "［", "@": "＠"}


def defused(text: str) -> str:
    """Return a text with full-width twins for what would begin a tag or a mention, so it reads the same anywhere."""
    return _ACTIVE.sub(lambda match: _WIDE[match[0]], _CONTROLS.sub(" ", text))
