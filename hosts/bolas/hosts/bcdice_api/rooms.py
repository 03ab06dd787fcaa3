"""Plays a room's line and tells the room what it has not yet heard.

No request says whether it is a retry. So each line that a room plays is numbered in the log, in its command's id, and
the log alone shows whether the next one could be that line again.
"""

from hashlib import sha256
from typing import cast

from bolas.encounter.encounter import Outcome
from bolas.encounter.model.events import ActionBegan, ActionUndone, ActionVoided, DiceRolled
from bolas.encounter.model.values import Json, changed, frozen
from bolas.encounter.text.names import half_width
from bolas.hosts.bcdice_api.lines import Kind, kind_of, rolled, split_again
from bolas.hosts.bcdice_api.responses import as_reply
from bolas.hosts.campaign.links import Link, Memory, Rooms
from bolas.hosts.chat_commands import replies
from bolas.hosts.chat_commands.spellings import ANSWER, STATUS
from bolas.hosts.protocol import Dispatcher
from bolas.hosts.protocol.call import Call
from bolas.hosts.protocol.changes import conversation
from bolas.hosts.protocol.dispatcher import Method
from bolas.hosts.protocol.params import ChangeParams
from bolas.rules.sword_world.bcdice import Roll


@frozen
class Client:
    """A client that `resends` may send a request again unasked. It may show only `most_characters`.

    One that `joins_on` shows a reply right after the system's name.
    """

    resends: bool = False
    most_characters: int | None = None
    joins_on: bool = False


# discord-bcdicebot tries up to five times more, and adds the system's name to a message.
BOT = Client(resends=True, most_characters=1_900)
# A browser sends a GET again if its connection was stale, and Udonarium sends all of `x3 LINE` together.
BROWSER = Client(resends=True)
YTCHAT = Client(joins_on=True)
FORM = Client()

_METHOD = "room_line"


class RoomService:
    """Joins a room to its side of its current fight."""

    def __init__(self, dispatcher: Dispatcher, rooms: Rooms) -> None:
        self._dispatcher = dispatcher
        self._rooms = rooms

    def answer(self, room: Link, text: str, language: str, client: Client, edition: str | None = None) -> Json | None:
        """Return the reply to a line, or None if it is talk. `edition` is the Sword World that the room asked for."""
        text = text.strip()
        kind = kind_of(split_again(text)[0])
        if kind is Kind.ROLL:
            # It brings no news: nothing says whether a roll is whispered, and the others would never hear.
            result = rolled(text, language, edition)
            return as_reply(changed(result, text="\n" * client.joins_on + result.text)) if result else None
        if kind is Kind.TALK or not room.encounters:
            return None
        memory = self._rooms.recall(room) or Memory(room.encounters[-1])

        def hear(call: Call, params: ChangeParams) -> Json:
            exchange = Exchange(call, room, memory, client)
            return {"said": exchange.reply_to(text, kind), "memory": exchange.memory}

        heard = self._call(Method(ChangeParams, hear), room, language)
        if "error" in heard:
            return as_reply(Roll(text="\n" + heard["error"]["data"]["text"])) if kind is Kind.COMMAND else None
        said, learned = heard["result"]["said"], heard["result"]["memory"]
        if learned != memory:
            self._rooms.remember(room, learned)
        return as_reply(said) if said else None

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
    """One line of a room. Afterwards `memory` is what the room should remember."""

    def __init__(self, call: Call, room: Link, memory: Memory, client: Client) -> None:
        self.memory = memory
        self._call = call
        self._client = client
        self._encounter = call.open(room.encounters[-1])
        self._say = call.catalogue.text
        self._has_moved = memory.encounter != room.encounters[-1]
        self._recalled = Memory(room.encounters[-1]) if self._has_moved else memory
        self._prefix = f"{call.stored_id(room.id)}-"
        self._plays = [each for each in self._encounter.command_ids() if each.startswith(self._prefix)]

    def reply_to(self, text: str, kind: Kind) -> Roll | None:
        """Return what to show the room, or None if the line turns out to be talk."""
        memory, before, count = self._recalled, self._encounter.seq, len(self._plays)
        line, again = split_again(text)
        number = again or count + 1 - self._may_be_resent(line)
        command_id = self._id_of(number, line)
        is_repeat = command_id in self._plays
        # One client drops a line's first word when it shows it.
        echo = replies.as_text([self._say("room.echo", line=_cut(text))])
        if not is_repeat and number != count + 1:
            return Roll(text="\n".join(["", echo, self._say("room.stale")]))
        talk = conversation(self._call, command_id)
        own = ["", echo, talk.reply(line)["text"]]
        outcome = self._encounter.outcome_of(command_id)
        if outcome is None:
            if kind is Kind.MAYBE_COMMAND or (self._encounter.seq == before and talk.was_talk(line)):
                return None
            # Help or a refusal may have been whispered, so its news is told again.
            if talk.verb_of(line) == STATUS:
                self.memory = changed(memory, heard=self._encounter.seq)
            return Roll(text=self._after_news(memory.heard, before, own))
        if not is_repeat:
            self.memory = changed(memory, heard=outcome.seq, before_playing=memory.heard)
        anew = replies.as_text([f"{_cut(line)}{' ' if ' ' in half_width(line) else ':'}again={number + 1}"])
        if self._client.resends and talk.verb_of(line) == ANSWER and self._is_asked_again(outcome):
            own.append(self._say("room.same_answer", line=anew))
        heard = memory.before_playing if is_repeat else memory.heard
        told = self._after_news(heard, outcome.events[0].seq - 1, own)
        if is_repeat:
            told += "\n" + self._say("room.resent", line=anew if number == count else None)
        rolls = (each for each in outcome.events if isinstance(each, DiceRolled) and self._call.view.sees(each.who))
        dice = tuple(face for each in rolls for face in each.faces)
        return Roll(text=told, dice=dice, sides=(6,) * len(dice))

    def _id_of(self, number: int, line: str) -> str:
        return f"{self._prefix}{number}-{sha256(line.encode()).hexdigest()[:16]}"

    def _may_be_resent(self, line: str) -> bool:
        """Tell whether the room's last play was this line, with no action begun or taken back since."""
        last = self._encounter.outcome_of(self._id_of(len(self._plays), line))
        if last is None or not self._client.resends:
            return False
        since = self._encounter.events(last.seq)
        return not any(isinstance(each, ActionBegan | ActionUndone | ActionVoided) for each in since)

    def _is_asked_again(self, outcome: Outcome) -> bool:
        prompt = self._call.view.known(self._encounter.state_at(outcome.seq)).prompt
        return prompt is not None and self._call.view.sees(prompt.who)

    def _after_news(self, heard: int, until: int, own: list[str]) -> str:
        """Put the events above `heard` and up to `until` before a reply's own lines."""
        news = replies.story(self._call.narrator, self._encounter.events(heard)[: max(0, until - heard)])
        if (most := self._client.most_characters) is not None:
            news = replies.ending(self._call.narrator, news, max(_LEAST_NEWS, most - len("\n".join(own))))
        if self._has_moved:
            news.insert(0, self._say("room.next_fight", title=self._encounter.head.title))
        return "\n".join(["", replies.as_text(news), *filter(None, own)] if news else own)


def _cut(line: str) -> str:
    return line[:_LONGEST_ECHO] + "…" * (len(line) > _LONGEST_ECHO)
