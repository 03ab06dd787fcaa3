"""The cast and the short cuts that the D6 tests share. Everyone has Brawn 3D and Finesse 2D unless a test says not."""

import re

import attrs
import pytest

from bolas.encounter import InvalidInput, Refused
from bolas.hosts.testing import given

SWORD = {"id": "sword", "skill": "brawn", "damage": "+2D", "proficient": True}
BOW = {"id": "bow", "skill": "finesse", "damage": "+2D+2", "ranged": True}
CROSSBOW = {"id": "crossbow", "damage": "4D+1", "crossbow": True}
BOLT = {"id": "bolt", "damage": "4D"}


def _sheet(who, side):
    return lambda **figures: {"id": who, "side": side, "brawn": "3D", "finesse": "2D", **figures}


kara, bren, cato = (_sheet(who, "party") for who in ("kara", "bren", "cato"))
thug, goon, lout = (_sheet(who, "foes") for who in ("thug", "goon", "lout"))


def brawl(*sheets, **settings):
    """A fight with no seed and no wild die, so a step fails unless it gives exactly the dice that are rolled."""
    return given("d6", *(sheets or (kara(), thug())), **{"wild_die": False, **settings})


def d(count, total):
    """The faces of `count` dice that come to `total`, lowest first."""
    assert count <= total <= 6 * count
    return [(total + place) // count for place in range(count)]


def harmless(attack=3, damage=3, absorb=3, **more):
    """Dice for an attack that rolls all sixes and does nothing. Each number is the size of a pool."""
    return {"attack": [6] * attack, "damage": [1] * damage, "absorb": [6] * absorb, **more}


def miss(attack=3):
    return {"attack": [1] * attack}


def contest(winner, loser, winning=3, losing=3):
    return {"contest": {winner: [6] * winning, loser: [1] * losing}}


def holding(*sheets, **settings):
    """Kara has the Upper-Hand over the thug, who grabbed her and lost. It is her turn."""
    scene = brawl(*sheets, first="foes", **settings)
    return scene.when("grapple", "thug", target="kara", dice=contest("kara", "thug")).end_turns("thug")


def pinned(*sheets):
    """Kara has restrained the thug with the first of two actions."""
    scene = holding(*sheets).when("declare", "kara", actions=2)
    return scene.when("restrain", "kara", dice=contest("kara", "thug", 2, 3))


def climbed(*others, size="huge", bonus=4, climber=None, **host):
    """Kara is climbing the thug, who is a giant. It is the giant's turn."""
    scene = brawl(climber or kara(), thug(size=size, **host), *others)
    return scene.when("climb", "kara", target="thug", dice=contest("kara", "thug", 3 + bonus)).end_turns("kara")


def suffer(scene, who, *conditions, **arguments):
    for condition in conditions:
        scene.when("apply_condition", target=who, condition=condition, **arguments)
    return scene


def hurt(scene, who, wound):
    return scene.when("set_wound", target=who, wound=wound, reason="a test")


def told(scene, type):
    """The last step's events of one type, each as a tuple of its fields."""
    return [attrs.astuple(event, recurse=False)[1:] for event in scene.events(type)]


def terms(scene, type, purpose):
    """The last step's one sum of a type and purpose, as `{code: value}`, with `code:label` where there is a label."""
    (event,) = (each for each in scene.events(type) if each.purpose == purpose)
    total = event.dice if type == "pool_changed" else event.total
    assert total == max(sum(term.value for term in event.terms), 0 if type == "pool_changed" else total)
    if type != "target_number_set":
        assert {term.owner for term in event.terms} == {event.who}
    return {term.code + (f":{term.label}" if term.label else ""): term.value for term in event.terms}


def pool(scene, purpose):
    return terms(scene, "pool_changed", purpose)


def rolled(scene, purpose):
    return terms(scene, "check_made", purpose)


def needed(scene, purpose="attack"):
    return terms(scene, "target_number_set", purpose)


def refused(scene, code, do, actor=None, names=None, **arguments):
    """Check a refusal's code, and that its words are whole and name `names` in order (by default the actor first)."""
    with pytest.raises(Refused) as caught:
        scene.encounter.do({"do": do, **({"actor": actor} if actor else {}), **arguments})
    error = caught.value
    text = str(error)
    assert error.code == code
    assert "?" not in text
    assert not text.startswith("refusal.")
    named = [word for word in re.findall(r"\w+", text) if word in scene.encounter.state.combatants]
    assert named[:1] in ([], [actor]) if names is None else list(dict.fromkeys(named)) == names
    return scene


def unusable(act, *arguments, **more):
    """The code and place of the error that bad input meets."""
    with pytest.raises(InvalidInput) as caught:
        act(*arguments, **more)
    assert "?" not in str(caught.value).replace('"?', "")
    return caught.value.code, caught.value.place


def never_asked(scene, do, actor, defense, **step):
    """Check that a defence is not on offer: the step works without it, and choosing it is an error."""
    assert unusable(scene.when, do, actor, choose={"defense": defense}, **step)[0] == "unused_choice"
    return scene.when(do, actor, **step)


def legal(scene, who, do):
    """The arguments of each legal command of one kind."""
    write = scene.encounter.ruleset.codec.write
    commands = [write(each) for each in scene.encounter.legal_actions(who, do)]
    assert all(each["actor"] == who for each in commands)
    return [tuple(value for key, value in each.items() if key not in ("do", "actor")) for each in commands]
