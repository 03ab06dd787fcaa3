"""The campaign's methods, which an HTTP server adds to the protocol."""

import threading
from collections.abc import Callable, Sequence

from bolas.encounter.model.values import Json
from bolas.encounter.play.forms import open_keys
from bolas.encounter.play.ruleset import find_ruleset, ruleset_ids
from bolas.encounter.play.shared_rules import check_side
from bolas.encounter.text.errors import InvalidInput
from bolas.encounter.text.names import unknown
from bolas.hosts.campaign import params as given
from bolas.hosts.campaign.forms import form_methods
from bolas.hosts.campaign.keeping import Keeper
from bolas.hosts.campaign.links import Link, Links, Rooms
from bolas.hosts.campaign.pictures import Pictures
from bolas.hosts.campaign.replays import Replays
from bolas.hosts.campaign.sheets import name_of
from bolas.hosts.campaign.shelf import Shelves
from bolas.hosts.campaign.simulation import Simulations
from bolas.hosts.campaign.uploads import Imports
from bolas.hosts.menu import argument_json
from bolas.hosts.protocol import queries
from bolas.hosts.protocol.cache import EncounterCache
from bolas.hosts.protocol.call import Call
from bolas.hosts.protocol.changes import read_stepless
from bolas.hosts.protocol.dispatcher import Method
from bolas.hosts.protocol.params import EncounterParams, Params
from bolas.replay.story.narration import Narrator
from bolas.replay.story.views import View

_USUAL_GAME = "sw2.0"

Offers = Callable[[str], Sequence[Json]]
"""Returns, in a language, the files that the server was started with, each as `import` gives it with a `title`."""


class Campaign:
    """The methods over one store's shelves. `token_for(id)` gives a link's token, and `path_for(id)` a room's path."""

    def __init__(
        self,
        shelves: Shelves,
        token_for: Callable[[str], str],
        offers: Offers = lambda language: (),
        path_for: Callable[[str], str] = str,
    ) -> None:
        self.keeper = Keeper(shelves)
        self.rooms = Rooms(Links(shelves("rooms"), self.keeper.fights.reach), shelves("heard"))
        self.links = Links(shelves("links"), self.keeper.fights.reach)
        self._imports = Imports(shelves("imports"), self.keeper)
        self._simulations = Simulations()
        self._replays = Replays(self.keeper.fights)
        self._pictures = Pictures(shelves, self.keeper.fights)
        self._seating = threading.Lock()
        self._shelf = shelves("shelf")
        self._token_for = token_for
        self._path_for = path_for
        self._offers = offers

    def attach(self, logs: EncounterCache, wake: Callable[[None], object]) -> None:
        """Read fights through a server's open encounters, and `wake` its streams when the links move on."""
        self.keeper.fights.logs = logs
        self.keeper.on_move = lambda: wake(None)

    def close(self) -> None:
        """End whatever is running in the background."""
        self._imports.close()
        self._simulations.close()
        self._replays.close()

    def methods(self) -> dict[str, Method]:
        return {
            **self.keeper.methods(),
            **self._pictures.methods(),
            **form_methods(lambda: self.keeper.prepared.libraries()),
            **self._imports.methods(),
            **self._simulations.methods(),
            **self._replays.methods(),
            "seats": Method(given.SeatsParams, self._seats, gm_only=True),
            "check": Method(given.CheckParams, _check, gm_only=True),
            "games": Method(Params, self._games, gm_only=True),
            "shelf": Method(Params, lambda call, params: {"shelf": self._shelf.all()}, gm_only=True),
            "shelve": Method(given.ShelveParams, self._shelve, gm_only=True),
            "links": Method(EncounterParams, self._links, gm_only=True),
            "add_link": Method(given.AddLinkParams, self._add_link, gm_only=True),
            "revoke_link": Method(given.RevokeLinkParams, self._revoke_link, gm_only=True),
            "move_links": Method(given.MoveLinksParams, self._move_links, gm_only=True),
            "tokens": Method(EncounterParams, self._tokens, gm_only=True),
            "revoke_room": Method(given.RevokeRoomParams, self._revoke_room, gm_only=True),
            "qr": Method(given.QrParams, _qr, gm_only=True),
        }

    def _games(self, call: Call, params: Params) -> Json:
        ids = sorted(ruleset_ids(), key=lambda each: each != _USUAL_GAME)
        return {"games": [_game(call, each) for each in ids], "offers": list(self._offers(call.language))}

    def _shelve(self, call: Call, params: given.ShelveParams) -> Json:
        self._shelf.put(params.key, params.value)
        return {}

    def _links(self, call: Call, params: EncounterParams) -> Json:
        call.open(params.encounter)
        return self._described(self.links.to(params.encounter))

    def _described(self, links: list[Link]) -> Json:
        fields = ("side", "actors", "watches", "label")
        return {
            "links": [
                {"link": each.id, "token": self._token_for(each.id), **{key: getattr(each, key) for key in fields}}
                for each in links
            ]
        }

    def _seats(self, call: Call, params: given.SeatsParams) -> Json:
        """List the links that follow the campaign, first making any that the party or a character lacks."""
        party = [row["combatant"] for row in self.keeper.sheets.party().values() if not row.get("retired")]
        wanted: dict[tuple[str, tuple[str, ...] | None], str] = {(each["side"], None): "" for each in party}
        wanted |= {(each["side"], (each["id"],)): name_of(each) for each in party if "owner" not in each}
        chain = {each.encounter for each in self.keeper.fights.all() if not each.apart}

        def following() -> list[Link]:
            return [each for each in self.links.all() if not each.encounters or chain & {*each.encounters}]

        with self._seating:
            if params.revoke is not None:
                self.links.revoke(params.revoke)
            seated = {(each.side, each.actors) for each in following() if not each.watches}
            for side, actors in (each for each in wanted if each not in seated):
                self.links.add(None, side, watches=False, label=wanted[side, actors], actors=actors)
            return self._described(following())

    def _add_link(self, call: Call, params: given.AddLinkParams) -> Json:
        state = call.open(params.encounter).state
        check_side(state, params.side)
        for who in params.actors or ():
            if who not in state.combatants:
                raise unknown("combatant", who, state.combatants).at("actors")
            if state[who].side != params.side:
                raise InvalidInput("seat_on_another_side", who=who, side=params.side).at("actors")
        self.links.add(params.encounter, params.side, watches=params.watches, label=params.label, actors=params.actors)
        return self._links(call, params)

    def _revoke_link(self, call: Call, params: given.RevokeLinkParams) -> Json:
        call.open(params.encounter)
        self.links.revoke(params.link)
        return self._links(call, params)

    def _move_links(self, call: Call, params: given.MoveLinksParams) -> Json:
        call.open(params.encounter)
        sides = call.open(params.to).state.sides
        for links in (self.links, self.rooms.links):
            for link in (each for each in links.to(params.encounter) if each.side in sides):
                links.move(link, params.to)
        return self._links(call, EncounterParams(encounter=params.to))

    def _tokens(self, call: Call, params: EncounterParams) -> Json:
        result = queries.tokens(call, params)
        rooms = {side: self.rooms.of_side(params.encounter, side, params.lang) for side in result["tokens"]}
        return result | {"rooms": {side: self._path_for(room.id) for side, room in rooms.items()}}

    def _revoke_room(self, call: Call, params: given.RevokeRoomParams) -> Json:
        # Not `check_side`: a side keeps its room after its last member has left the fight.
        sides = queries.tokens(call, params)["tokens"]
        if params.side not in sides:
            raise unknown("side", params.side, sides).at("side")
        self.rooms.revoke(params.encounter, params.side)
        return self._tokens(call, params)


def _check(call: Call, params: given.CheckParams) -> Json:
    warnings = read_stepless(params.scenario).warnings
    return {
        "warnings": [{"code": each.code, "place": each.place, "text": each.cause(call.catalogue)} for each in warnings]
    }


def _game(call: Call, ruleset_id: str) -> Json:
    ruleset = find_ruleset(ruleset_id)
    narrator = Narrator(View(ruleset, ()), call.language)

    def described(cls: type) -> dict[str, Json]:
        arguments = (each for each in open_keys(cls) if each.kind != "table")
        return {each.name: argument_json(narrator, each, with_text=call.with_text) for each in arguments}

    of_sheets = described(ruleset.sheets[0])
    placing = [{"option": option, "argument": of_sheets[key]} for key, option in ruleset.placing.items()]
    return {"id": ruleset.id, "options": list(described(ruleset.options).values()), "placing": placing}


def _qr(call: Call, params: given.QrParams) -> Json:
    import segno

    try:
        return {"image": segno.make_qr(params.data).svg_data_uri(scale=4, light="#fff")}
    except segno.DataOverflowError:
        raise InvalidInput("too_long_for_qr").at("data") from None
