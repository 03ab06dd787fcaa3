"""Plays one line for a room, and tells the room what it has not yet heard."""

import json
from hashlib import sha256

from bolas.encounter.model.events import DiceRolled
from bolas.encounter.model.values import changed
from bolas.hosts.bcdice_api.clients import Client
from bolas.hosts.bcdice_api.lines import Kind, Line
from bolas.hosts.campaign.links import Link, Memory, Played
from bolas.hosts.chat_commands import replies
from bolas.hosts.protocol.call import Call
from bolas.hosts.protocol.say import conversation
from bolas.rules.sword_world.bcdice import Roll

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
