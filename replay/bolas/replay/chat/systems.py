"""The game system's name that some chat tools write before a result."""

import re

_ID = r"[A-Z][A-Za-z0-9_.]{2,40}(?::[A-Za-z]{2,20})?"
_PREFIX = re.compile(rf"\s*(?P<system>{_ID}) ?:\s*(?:#1\s*)?")
_SWORD_WORLD_2 = re.compile(r"SwordWorld2[._][05](?::\w+)?")
# Names that are a system's even where a speaker's could stand.
_KNOWN = re.compile(r"(?:SwordWorld|DiceBot|Cthulhu|DoubleCross|ShinobiGami|Insane|Emoklore|Arianrhod|LogHorizon)\S*")


def system_named(before: str) -> str:
    """Return the system that a line names, if all that comes before its result is such a name."""
    prefix = _PREFIX.fullmatch(before[:200])
    return prefix["system"] if prefix and prefix["system"] != "BCDice" else ""


def is_sword_world_2(system: str) -> bool:
    return _SWORD_WORLD_2.fullmatch(system) is not None


def is_first_edition(system: str) -> bool:
    return system.partition(":")[0] == "SwordWorld"


def is_known_system(name: str) -> bool:
    return _KNOWN.fullmatch(name) is not None


def is_system_shaped(name: str) -> bool:
    return re.fullmatch(_ID, name) is not None
