"""What a server remembers of a chat between lines. No log holds it, and losing it plays nothing."""

from collections.abc import Sequence

from bolas.encounter.model.values import Json, frozen
from bolas.encounter.text.errors import InvalidInput

_MOST_REPLIES = 256
_MOST_OFFERS = 99

Speaker = tuple[str, str | None]
"""A viewer, and the combatant that they play if that is known."""


@frozen
class _Offers:
    seq: int
    commands: tuple[Json, ...]


class Memory:
    """One encounter's open choices by speaker, and its latest replies that played nothing."""

    def __init__(self) -> None:
        self._offers: dict[Speaker, _Offers] = {}
        self._replies: dict[tuple[str, str], Json] = {}

    def offer(self, speaker: Speaker, seq: int, commands: Sequence[Json], *, is_shared: bool) -> list[int]:
        """Number some commands. Where several people speak as one, no number is given to two commands at a time."""
        earlier = self._offers.get(speaker)
        is_open = is_shared and earlier is not None and earlier.seq == seq and len(earlier.commands) < _MOST_OFFERS
        kept = earlier.commands if earlier and is_open else ()
        kept += tuple(each for each in commands if each not in kept)
        self._offers[speaker] = _Offers(seq, kept)
        return [kept.index(each) + 1 for each in commands]

    def picked(self, speaker: Speaker, seq: int, number: int) -> Json | None:
        """Return the command that has a number, or None if the speaker has no such choice. A stale one is refused."""
        offers = self._offers.get(speaker)
        if offers is None or not 1 <= number <= len(offers.commands):
            return None
        if offers.seq != seq:
            del self._offers[speaker]
            raise InvalidInput("say_stale_choice")
        return offers.commands[number - 1]

    def close(self, speaker: Speaker, command: Json | None, *, is_shared: bool) -> None:
        """Note that a speaker has played, and so wants their choice no longer. A shared one may be another's."""
        offers = self._offers.get(speaker)
        if offers is not None and (not is_shared or command in offers.commands):
            del self._offers[speaker]

    def reply_to(self, command_id: str, line: str) -> Json | None:
        return self._replies.get((command_id, line))

    def keep_reply(self, command_id: str, line: str, reply: Json) -> None:
        self._replies[command_id, line] = reply
        if len(self._replies) > _MOST_REPLIES:
            del self._replies[next(iter(self._replies))]
