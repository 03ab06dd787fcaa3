"""The `menu` method: one tree of every legal action, with what a player needs to choose."""

from tests.cast import hero, ogre
from tests.hosts.protocol.client import END_TURN, SWORD, table


def leaves(items):
    for item in items:
        yield from leaves(item["items"]) if "items" in item else [item]


def test_the_usual_attack_comes_first_at_a_foe_and_is_then_offered_again():
    gm = table(hero(weapons=hero()["weapons"][::-1]), ogre(), dice="auto", seed=1)
    party = gm.side("party")
    first = party("menu", actor="mira", target="ogre")
    assert (first["items"][0]["command"], first["again"], first["spent"]) == (SWORD, None, False)
    party("do", command=SWORD)
    assert party("menu", actor="mira")["spent"]
    party("do", command=END_TURN)
    gm("do", command={"do": "end_turn", "actor": "ogre"})
    assert party("menu", actor="mira")["again"]["command"] == SWORD
