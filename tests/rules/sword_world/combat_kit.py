"""Short ways to set up Sword World fights and to read their sums.

The Power Table rows that these tests use, for the rolls 3 to 12:

    Power 10: 1 1 2 3 3 4 5 5 6 7
    Power 20: 1 2 3 4 5 6 7 8 9 10
"""

import pytest

from bolas.encounter import InvalidInput, Refused
from bolas.encounter.model.events import total_of
from tests.cast import hero, ogre, section, sword

SHIELD = {"id": "buckler", "hand": "left", "evasion": 1, "defense": 2}
SURE_HIT = {"accuracy": [6, 5], "damage": [1, 2]}
"""19 before penalties. Against the ogre's Defense both the whip and the sword then deal 1 + 7 - 4 = 4."""


def rival(id="rook", **changes):
    """A character on the ogre's side, with a sword and a shield."""
    return hero(id, **{"side": "foes", "weapons": [sword()], "shield": SHIELD, **changes})


def hydra(**changes):
    """A monster with a core body of 30 HP, a biting head of 20 and a tail of 10."""
    sections = [
        section("trunk", core=True, hp=30),
        section("head", uses="head", hp=20, accuracy=9, evasion=6, defense=2),
        section("tail", uses="tail", hp=10),
    ]
    return ogre("hydra", **{"sections": sections, "parts": ["tail"], **changes})


def bolt(**changes):
    return {"id": "bolt", "mp": 5, "power": 20, "magic_power": 6, **changes}


def gm(scene, do, target, **arguments):
    return scene.when(do, target=target, reason="a ruling", **arguments)


def bind(scene, target, location, holder=None, weapon="whip", **arguments):
    """Have the GM put a binding on, so that no attack need be rolled."""
    line = {"holder": holder, "weapon": weapon} if holder else {}
    return gm(scene, "add_binding", target, location=location, **line, **arguments)


def lash(scene, aim, actor="mira", target="ogre", **arguments):
    """Land an aimed hit with the whip on a monster."""
    return scene.when("attack", actor, target=target, weapon="whip", aim=aim, dice=SURE_HIT, **arguments)


def spelled(terms, owner):
    """Write terms as `code(label) value`, with `@someone` on each that is not the owner's."""
    return ", ".join(
        f"{term.code}{f'({term.label})' if term.label else ''} {term.value}"
        + ("" if term.owner == owner else f" @{term.owner}")
        for term in terms
    )


def checks(scene, purpose):
    """Return the last step's checks for one purpose, spelled out."""
    made = [event for event in scene.events("check_made") if event.purpose == purpose]
    assert all(event.total == total_of(event.terms) for event in made)
    return [spelled(event.terms, event.who) for event in made]


def check(scene, purpose):
    (only,) = checks(scene, purpose)
    return only


def damage(scene):
    """Return the last step's one sum of damage, spelled out from its source's side."""
    (event,) = scene.events("damage_taken")
    assert event.amount == max(0, total_of(event.terms))
    assert event.hp == scene.status(event.who)["sections"][event.section]
    return f"{spelled(event.terms, event.source or '')} = {event.amount}"


def rolls(scene):
    """Return who rolled for what in the last step, in order."""
    return [f"{event.who} {event.purpose}" for event in scene.events("dice_rolled")]


def _error(kind, scene, do, actor, arguments):
    before = scene.encounter.seq
    with pytest.raises(kind) as raised:
        scene.encounter.do({"do": do, **({"actor": actor} if actor else {}), **arguments}, dice={})
    assert scene.encounter.seq == before
    assert raised.value.code not in str(raised.value) or raised.value.code == "empty", "it has no message"
    return raised.value


def refusal(scene, do, actor=None, **arguments):
    """Return the code and details that a command is refused with."""
    error = _error(Refused, scene, do, actor, arguments)
    return error.code, error.details


def mistake(scene, do, actor=None, **arguments):
    """Return the code, place and details of a command that makes no sense."""
    error = _error(InvalidInput, scene, do, actor, arguments)
    return error.code, error.place, {key: value for key, value in error.details.items() if value is not None}
