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


def veterans(level, times=1, **options):
    """Return a scenario of two fighters and four casters of a level against six monsters, all some `times` over."""
    figures = {"level": level, "hp": 20 + 5 * level, "evasion": level + 2, "defense": level // 2 + 2, "mp": 7 * level}
    figures |= {"fortitude": level + 3, "willpower": level + 3}
    blade = sword(accuracy=level + 4, power=3 * level, extra_damage=level + 4)
    party = [hero(each, **figures, weapons=[blade], feats=["Power Strike"]) for each in ("ann", "bren")]
    for schools in (("sorcerer", "conjurer"), ("priest",), ("druid",), ("fairy_tamer",)):
        magic = {each: {"level": level, "power": level + 4} for each in schools}
        party.append(hero(schools[0], **figures, weapons=[], magic=magic, feats=["Metamagic: Targets"]))
    body = section(accuracy=level + 3, damage=f"2d+{level + 7}", evasion=level + 1, defense=level - 2, hp=8 * level)
    monster = {"level": level, "fortitude": level + 2, "willpower": level + 2, "sections": [body]}
    foes = [ogre(f"ogre-{number}", **monster) for number in range(5)]
    foes.append(ogre("witch", **monster, mp=80, magic={"sorcerer": {"level": level - 2, "power": level + 2}}))
    cast = [each | {"id": each["id"] + f"-{copy}" * bool(copy)} for copy in range(times) for each in (*party, *foes)]
    for number, each in enumerate(cast):
        if options.get("distances"):
            back = 5 * ("magic" in each)
            each["position"] = [3 * (number % 6), 15 + back if each["side"] == "foes" else -back]
        elif options.get("areas") and "magic" in each:
            each["area"] = "rear"
    return {"ruleset": "sw2.0", "first": "party", "options": options, "combatant": cast}
