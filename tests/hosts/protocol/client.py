"""A client of the dispatcher for tests. Everything passes through real lines of JSON."""

import json

from bolas.hosts.protocol import Dispatcher
from bolas.replay.stores.archive import MemoryArchive
from tests.cast import hero, ogre

SWORD = {"do": "attack", "actor": "mira", "target": "ogre", "weapon": "sword"}
END_TURN = {"do": "end_turn", "actor": "mira"}


def scenario(*combatants, **changes):
    return {"ruleset": "sw2.0", "first": "party", "combatant": list(combatants or (hero(), ogre())), **changes}


def request(method, id=1, **params):
    return {"jsonrpc": "2.0", "id": id, "method": method, "params": params}


class Client:
    """Calls methods on the encounter `fight`, as the GM or as the side that a transport has vouched for."""

    def __init__(self, archive=None, dispatcher=None, **caller):
        self.archive = MemoryArchive() if archive is None else archive
        self.dispatcher = dispatcher or Dispatcher(self.archive)
        self.caller = caller

    def reply(self, method, **params):
        named = {} if method in ("list", "roll") else {"encounter": "fight"}
        return json.loads(self.dispatcher.handle_line(json.dumps(request(method, **named | params)), **self.caller))

    def __call__(self, method, **params):
        reply = self.reply(method, **params)
        assert "result" in reply, reply
        return reply["result"]

    def error(self, method, **params):
        return self.reply(method, **params)["error"]

    def refusal(self, method, **params):
        return self.error(method, **params)["data"]["code"]

    def answer(self, value, **params):
        return self("answer", prompt=self("view")["prompt"]["seq"], value=value, **params)

    def hp(self, who):
        return self("view")["combatants"][who]["hp"]

    def side(self, side):
        return Client(self.archive, self.dispatcher, viewer=side, encounter="fight")

    def restarted(self):
        return Client(self.archive, **self.caller)


def table(*combatants, dice="manual", archive=None, **changes):
    """Return the GM of a new fight, by default the hero against the ogre with typed dice."""
    gm = Client(archive)
    gm("create", scenario=scenario(*combatants, **changes), dice=dice)
    return gm
