"""Answers one line from a room. Between lines it keeps nothing but what is on the shelves."""

import time
from collections.abc import Callable
from typing import cast

from bolas.encounter.model.values import Json, changed
from bolas.hosts.bcdice_api.clients import Client
from bolas.hosts.bcdice_api.exchange import Exchange
from bolas.hosts.bcdice_api.lines import Kind, read_line
from bolas.hosts.bcdice_api.replies import as_reply
from bolas.hosts.campaign.links import Link, Memory, Rooms
from bolas.hosts.protocol import Dispatcher
from bolas.hosts.protocol.call import Call
from bolas.hosts.protocol.methods import Method
from bolas.hosts.protocol.params import ChangeParams, EncounterParams
from bolas.rules.sword_world.bcdice import Roll

_METHOD = "room_line"


class RoomService:
    """Joins a room to its side of its current fight."""

    def __init__(self, dispatcher: Dispatcher, rooms: Rooms, clock: Callable[[], float] = time.time) -> None:
        self._dispatcher = dispatcher
        self._rooms = rooms
        self._clock = clock

    def answer(self, room: Link, text: str, language: str, client: Client) -> Json | None:
        """Return the reply to a line, or None if it is talk."""
        line = read_line(text, language)
        if line.kind is Kind.TALK:
            return None
        if line.kind is Kind.ROLL and line.rolled and line.rolled.secret:
            # Most clients whisper it, and news that was whispered would be lost to the room.
            return as_reply(line.rolled)
        memory = self._rooms.recall(room) or Memory(room.encounters[-1])

        def hear(call: Call, params: EncounterParams) -> Json:
            exchange = Exchange(call, room, memory, self._clock(), client)
            return {"said": exchange.reply_to(line), "memory": exchange.memory}

        heard = self._call(Method(EncounterParams if line.kind is Kind.ROLL else ChangeParams, hear), room, language)
        if "error" in heard:
            reason = "\n" + heard["error"]["data"]["text"]
            if line.rolled is not None:
                return as_reply(changed(line.rolled, text=f"{reason}\n{line.rolled.text}"))
            return as_reply(Roll(text=reason)) if line.kind is Kind.COMMAND else None
        said, learned = heard["result"]["said"], heard["result"]["memory"]
        if said is not None and learned != memory:
            self._rooms.remember(room, learned)
        return None if said is None else as_reply(said)

    def _call(self, method: Method, room: Link, language: str) -> Json:
        """Run a method as the room's side. The dispatcher wakes streams, and tries again after a lost race."""
        params = {"encounter": room.encounters[-1], "text": True}
        request = {"jsonrpc": "2.0", "id": 0, "method": _METHOD, "params": params}
        dispatcher = self._dispatcher.serving({_METHOD: method})
        return cast(Json, dispatcher.handle(request, viewer=room.side, language=language, encounter=room.encounters))
