"""The drake and its rats, with more on the sheets, for tests of the ways into a fight with abilities."""

import tomllib

from tests.cast import EXAMPLES

DRAKE = EXAMPLES / "drake-and-rats.toml"


def evening(**changes):
    """Return the scenario without its steps. A keyword that is a combatant's id adds to that sheet."""
    scenario = tomllib.loads(DRAKE.read_text(encoding="utf-8"))
    del scenario["step"]
    for sheet in scenario["combatant"]:
        sheet |= changes.pop(sheet["id"], {})
    return scenario | changes


def well_stocked(**changes):
    """Return the scenario with something for each kind of open argument."""
    sheets = {
        "sol": {"feats": ["Metamagic: Time"], "mana_stones": [5, 2]},
        "bram": {"feats": ["Cleave"], "abilities": ["Cat's Eyes", "Vorpal Weapon"], "classes": {"alchemist": 1}},
        "gil": {"mp": 9, "current_mp": 4, "feats": ["Chain Attack", "Counter"]},
        "rat": {"loot": [{"roll": "always", "item": "Rat tail"}]},
    }
    return evening(**sheets | changes)


def fell(*targets):
    return [{"do": "set_vitality", "target": who, "vitality": "dead", "reason": "A rockfall."} for who in targets]
