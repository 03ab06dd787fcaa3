"""Invented Sword World sheets for tests. Any figure can be replaced by keyword.

hero: Evasion 7, Defense 4, HP 40, level 5, Strength Bonus 2, of a race with no traits; a whip and a sword.
ogre: fixed Accuracy 14, Evasion 12 and Fortitude 15; damage 2d+6, Defense 4, HP 60, level 6.
"""

from pathlib import Path

from bolas.hosts.testing import given

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
YTSHEET = ROOT / "tests/rules/sword_world/ytsheet/samples"


def sword(**changes):
    return {"id": "sword", "hand": "right", "accuracy": 8, "power": 20, "critical": 10, "extra_damage": 7, **changes}


def whip(**changes):
    return sword(id="whip", category="tangling", rank="A", hand="left", power=10, critical=12) | changes


def hero(id="mira", **changes):
    return {
        "id": id,
        "side": "party",
        "race": "shadow",
        "level": 5,
        "hp": 40,
        "evasion": 7,
        "defense": 4,
        "fortitude": 7,
        "willpower": 7,
        "strength_bonus": 2,
        "feats": ["Weapon Proficiency/Tangling"],
        "weapons": [whip(), sword()],
        **changes,
    }


def section(id="body", **changes):
    return {"id": id, "accuracy": 7, "damage": "2d+6", "evasion": 5, "defense": 4, "hp": 60, **changes}


def ogre(id="ogre", **changes):
    return {
        "id": id,
        "side": "foes",
        "kind": "monster",
        "level": 6,
        "fortitude": 8,
        "willpower": 7,
        "sections": [section()],
        **changes,
    }


def fight(*combatants, first="party", **settings):
    """Begin a Sword World scene, by default the hero against the ogre."""
    return given("sw2.0", *(combatants or (hero(), ogre())), first=first, **settings)
