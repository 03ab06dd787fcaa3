"""Answers one line from a room."""

from bolas.encounter.model.values import Json
from bolas.hosts.bcdice_api.plain_rolls import plain_roll
from bolas.hosts.bcdice_api.replies import as_reply
from bolas.hosts.desk.links import Link
from bolas.hosts.desk.rooms import Rooms
from bolas.hosts.protocol import Dispatcher


class Door:
    def __init__(self, dispatcher: Dispatcher, rooms: Rooms) -> None:
        self._dispatcher = dispatcher
        self._rooms = rooms

    def answer(self, room: Link, line: str, language: str, resends_within: float) -> Json | None:
        """Return the reply to a line, or None if it is talk."""
        rolled = plain_roll(line, language)
        return None if rolled is None else as_reply(rolled)
