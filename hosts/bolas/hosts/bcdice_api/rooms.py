"""Plays a room's line and tells the room what it has not yet heard. Between lines it keeps only what is stored."""

import json
import time
from collections.abc import Callable
from hashlib import sha256
from typing import cast

from bolas.encounter.model.events import DiceRolled
from bolas.encounter.model.values import Json, changed, frozen
from bolas.hosts.bcdice_api.lines import Kind, Line, read_line
from bolas.hosts.bcdice_api.responses import as_reply
from bolas.hosts.campaign.links import Link, Memory, Played, Rooms
from bolas.hosts.chat_commands import replies
from bolas.hosts.protocol import Dispatcher
from bolas.hosts.protocol.call import Call
from bolas.hosts.protocol.changes import conversation
from bolas.hosts.protocol.dispatcher import Method
from bolas.hosts.protocol.params import ChangeParams, EncounterParams
from bolas.rules.sword_world.bcdice import Roll


@frozen
class Client:
    """A client may send a request again unasked for `resends_within` seconds, and may show only `most_characters`."""

    resends_within: float = 0
    most_characters: int | None = None


# discord-bcdicebot tries up to five times more, half a second apart, and adds the system's name to a message.
BOT = Client(resends_within=5, most_characters=1_900)
# A browser sends a GET again at once if its connection was stale, and Udonarium sends all of `x3 LINE` together.
BROWSER = Client(resends_within=1)
FORM = Client()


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


_LONGEST_ECHO = 200
# A long reply of its own still leaves the room the end of its news.
_LEAST_NEWS = 400


class Exchange:
    """One line of a room, at the time `now`. Afterwards `memory` is what the room should remember."""

    def __init__(self, call: Call, room: Link, memory: Memory, now: float, client: Client) -> None:
        self._call = call
        self._room = room
        self._now = now
        self._client = client
        self._encounter = call.open(room.encounters[-1])
        self._say = call.catalogue.text
        self._has_moved = memory.encounter != room.encounters[-1]
        self.memory = Memory(room.encounters[-1], plays=memory.plays) if self._has_moved else memory

    def reply_to(self, line: Line) -> Roll | None:
        """Return what to show the room, or None if the line turns out to be talk."""
        memory, before = self.memory, self._encounter.seq
        if line.rolled is not None:
            self.memory = changed(memory, heard=before)
            return changed(line.rolled, text=self._after_news(memory.heard, before, [line.rolled.text]))
        repeated = self._played_just_now(line)
        command_id = self._id_of(line, memory.plays - (repeated is not None))
        said = conversation(self._call, command_id).reply(line.text)
        if line.kind is Kind.BARE_ANSWER and not said["played"]:
            return None
        self.memory = changed(memory, heard=self._encounter.seq)
        echo = line.text[:_LONGEST_ECHO] + "…" * (len(line.text) > _LONGEST_ECHO)
        # One client drops a line's first word when it shows it.
        own = ["", replies.as_text([self._say("room.echo", line=echo)]), said["text"]]
        outcome = self._encounter.outcome_of(self._call.stored_id(command_id))
        if outcome is None:
            return Roll(text=self._after_news(memory.heard, before, own))
        if repeated is None:
            played = Played(line.text, self._now, outcome.seq, memory.heard)
            self.memory = changed(memory, heard=outcome.seq, plays=memory.plays + 1, last=played)
        text = self._after_news((repeated or memory).heard, outcome.events[0].seq - 1, own)
        if repeated is not None:
            text += "\n" + self._say("room.resent", seconds=round(self._client.resends_within))
        rolls = (each for each in outcome.events if isinstance(each, DiceRolled) and self._call.view.sees(each.who))
        return Roll(text=text, dice=tuple(face for each in rolls for face in each.faces))

    def _played_just_now(self, line: Line) -> Played | None:
        last = self.memory.last
        if last is None or (last.line, last.seq) != (line.text, self._encounter.seq):
            return None
        return last if abs(self._now - last.at) < self._client.resends_within else None

    def _id_of(self, line: Line, plays: int) -> str:
        """Return an id that a retry shares, even on another server, or after a crash before `memory` was kept."""
        return sha256(json.dumps([self._room.id, plays, line.text]).encode()).hexdigest()

    def _after_news(self, heard: int, until: int, own: list[str]) -> str:
        """Put the events above `heard` and up to `until` before a reply's own lines."""
        news = replies.story(self._call.narrator, self._encounter.events(heard)[: max(0, until - heard)])
        if (most := self._client.most_characters) is not None:
            news = replies.ending(self._call.narrator, news, max(_LEAST_NEWS, most - len("\n".join(own))))
        if self._has_moved:
            news.insert(0, self._say("room.next_fight", title=self._encounter.head.title))
        return "\n".join(["", replies.as_text(news), *filter(None, own)] if news else own)
