"""A real fight of any length: six very tough combatants, played at random from their legal actions."""

from random import Random

from bolas.encounter import Encounter, EndTurn
from tests.cast import hero, ogre, section

TOUGH = 1_000_000
BOLT = {"id": "bolt", "mp": 0, "power": 10, "magic_power": 8}
# Roughly a table's mix: mostly blows, and some of everything else that a tangling fight has.
WEIGHTS = {"attack": 10, "cast": 2, "remove_binding": 6, "tug_of_war": 3, "stand_up": 20, "pick_up": 20, "move": 1}


def begin(store=None):
    party = [hero(name, hp=TOUGH, race="elf", spells=[BOLT]) for name in ("mira", "bren", "cass")]
    foes = [
        ogre("ogre", sword_shards=3, sections=[section(hp=TOUGH)]),
        ogre("brute", sections=[section(hp=TOUGH)]),
        ogre("vine", sections=[section("trunk", hp=TOUGH), section("creeper", hp=TOUGH, entangles=True)]),
    ]
    return Encounter.start("sw2.0", party + foes, first="party", seed="benchmark", store=store)


def next_command(fight, random):
    actor = fight.next_actors()[0]
    for kind in dict.fromkeys(random.choices(list(WEIGHTS), list(WEIGHTS.values()), k=12)):
        legal = [each for each in fight.legal_actions(actor, kind) if getattr(each, "pace", "") != "full"]
        if legal:
            return random.choice(legal)
    return EndTurn(actor)


def play(events):
    """Return a fight of at least this many events, and the commands that made it."""
    fight, random, commands = begin(), Random(1), []
    while fight.seq < events:
        commands.append(next_command(fight, random))
        fight.do(commands[-1], choose={})
    return fight, commands
