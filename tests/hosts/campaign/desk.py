"""A campaign's server without its HTTP, and a GM's usual moves at it."""

from contextlib import contextmanager, suppress
from functools import partial
from itertools import count

import pytest

from bolas.encounter import Encounter
from bolas.hosts.campaign.methods import Campaign
from bolas.hosts.campaign.shelf import FileShelf
from bolas.hosts.protocol import Dispatcher
from bolas.replay import open_archive
from tests.cast import ogre


class Desk:
    """Each method of the protocol is an attribute, which returns its result."""

    def __init__(self, store, archive=None, shelves=None):
        self.store = store
        self.archive = archive or open_archive(store)
        self.served = Campaign(shelves or partial(FileShelf, store.with_name(f"{store.name}.desk")), str)
        self._dispatcher = Dispatcher(self.archive, token_for=lambda *_: "", more_methods=self.served.methods())
        self.served.attach(self._dispatcher.logs, lambda _: None)

    def reply(self, method, /, **params):
        return self._dispatcher.handle({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})

    def __getattr__(self, method):
        def call(**params):
            reply = self.reply(method, **params)
            assert "result" in reply, reply
            return reply["result"]

        return call

    def refusal(self, method, /, **params):
        return self.reply(method, **params)["error"]["data"]["code"]

    def keep(self, *sheets, ruleset="sw2.0", **params):
        return self.keep_sheets(entries=[{"ruleset": ruleset, "combatant": each} for each in sheets], **params)["kept"]

    def party(self):
        return {each["combatant"]["id"]: each for each in self.campaign()["party"]}

    def stands(self, who):
        return self.party()[who]["combatant"]

    def prepare(self, key, *foes, without=(), **settings):
        """Prepare a fight of the whole party's, by default against an ogre."""
        own = [{"character": each["key"], "combatant": {}} for who, each in self.party().items() if who not in without]
        entries = [*own, *({"combatant": each} for each in foes or [ogre()])]
        fight = {"ruleset": "sw2.0", "title": key, "first": "party", "dice": "auto", "options": {}, "entries": entries}
        self.save_fight(key=key, revision=0, fight=fight | settings)
        return fight | settings

    def begin(self, key, *foes, anyway=True, **settings):
        self.prepare(key, *foes, **settings)
        return self.begin_fight(key=key, revision=1, anyway=anyway)["encounter"]

    def rule(self, encounter, do, **arguments):
        return self.do(encounter=encounter, command={"do": do, **arguments})

    def status(self, encounter, who):
        return self.view(encounter=encounter)["combatants"][who]

    def reach(self, link):
        return self.served.links.find(link["link"]).encounters


class Killed(BaseException):
    """No handler of the server's catches this, so nothing more is done."""


@contextmanager
def killed_at(step):
    """Stop dead just before or just after a write, to a desk or a log. Yields a list, left empty if it got through."""
    steps, died = count(), []

    def pass_or_die():
        if next(steps) == step:
            died.append(step)
            raise Killed

    def fragile(write):
        def wrapped(*given, **named):
            pass_or_die()
            write(*given, **named)
            pass_or_die()

        return wrapped

    with pytest.MonkeyPatch.context() as patch, suppress(Killed):
        for owner, name in ((FileShelf, "_write"), (FileShelf, "_change"), (Encounter, "save")):
            patch.setattr(owner, name, fragile(getattr(owner, name)))
        yield died
