"""The links that a GM gives out. Each is one side's, can be revoked alone, and follows its side to the next fight.

A chat room is a link of a kind that opens only the routes of BCDice-API.
"""

import logging
import secrets
from collections.abc import Callable

from bolas.encounter.model.values import Json, changed, frozen
from bolas.encounter.text.errors import InvalidInput, LogError
from bolas.hosts.campaign.shelf import Shelf


@frozen
class Link:
    """A seat on a `side` in some `encounters`, of which the last is the current one. One that `watches` cannot act.

    It plays the whole side, or only its `actors` and their servants.
    A room's has a `language`, unless it takes the server's, since its requests cannot name one.
    """

    id: str
    side: str
    encounters: tuple[str, ...]
    watches: bool = False
    label: str = ""
    language: str | None = None
    actors: tuple[str, ...] | None = None


Reach = Callable[[tuple[str, ...], str], tuple[str, ...]]
"""Returns all the encounters that a side's link reaches, given those that it was made for or moved to."""


class Links:
    """The links in force. The shelf holds no token: one is the link's id, signed with the GM's."""

    def __init__(self, shelf: Shelf, reach: Reach = lambda encounters, side: encounters) -> None:
        self._shelf = shelf
        self._reach = reach

    def find(self, link_id: str) -> Link | None:
        kept = self._shelf.get(link_id)
        return None if kept is None else self._read(kept)

    def all(self) -> list[Link]:
        return [self._read(each) for each in self._shelf.all().values()]

    def to(self, encounter: str) -> list[Link]:
        """Return those that reach an encounter, oldest first."""
        links = ((kept["encounters"], self._read(kept)) for kept in self._shelf.all().values())
        return [link for made_for, link in links if encounter in (*made_for, *link.encounters)]

    def add(
        self, encounter: str | None, side: str, *, watches: bool, label: str, actors: tuple[str, ...] | None = None
    ) -> None:
        """Without an `encounter`, the link is for every fight of the campaign."""
        self.keep(Link(secrets.token_hex(6), side, (encounter,) if encounter else (), watches, label, actors=actors))

    def revoke(self, link_id: str) -> None:
        if self.find(link_id) is None:
            raise InvalidInput("unknown_link").at("link")
        self._shelf.put(link_id, None)

    def move(self, link: Link, encounter: str) -> None:
        """Make another encounter a link's current one."""
        earlier = (each for each in link.encounters if each != encounter)
        self.keep(changed(link, encounters=(*earlier, encounter)))

    def keep(self, link: Link) -> None:
        self._shelf.put(link.id, vars(link))

    def _read(self, kept: dict[str, object]) -> Link:
        link = Link(**{key: tuple(each) if isinstance(each, list) else each for key, each in kept.items()})  # type: ignore[arg-type]
        return changed(link, encounters=self._reach(link.encounters, link.side))


@frozen
class Memory:
    """The last event of an `encounter` that a room has `heard`, and the last that it had heard `before_playing`."""

    encounter: str
    heard: int = 0
    before_playing: int = 0


class Rooms:
    """The rooms in force, and what each remembers. All of it is on the shelves, so servers may share them."""

    def __init__(self, links: Links, memories: Shelf) -> None:
        self.links = links
        self._memories = memories
        self._unkept: dict[str, Json] = {}

    def of_side(self, encounter: str, side: str, language: str | None) -> Link:
        """Return a side's room, which is made if it has none. A `language` becomes the one that it is answered in."""
        if not self._all_of(encounter, side):
            self.links.add(encounter, side, watches=False, label="")
        rooms = self._all_of(encounter, side)
        for room in (each for each in rooms if language not in (None, each.language)):
            self.links.keep(changed(room, language=language))
        return rooms[0]

    def revoke(self, encounter: str, side: str) -> None:
        for room in self._all_of(encounter, side):
            self.links.revoke(room.id)
            self._memories.put(room.id, None)

    def recall(self, room: Link) -> Memory | None:
        kept = self._unkept.get(room.id) or self._memories.get(room.id)
        return Memory(kept["encounter"], kept["heard"], kept.get("before_playing") or 0) if kept else None

    def remember(self, room: Link, memory: Memory) -> None:
        try:
            self._memories.put(room.id, vars(memory))
            self._unkept.pop(room.id, None)
        except LogError as error:
            # The line has been played, so the room must get its reply. A restart then only repeats some news.
            self._unkept[room.id] = vars(memory)
            logging.getLogger(__name__).error("%s", error)

    def _all_of(self, encounter: str, side: str) -> list[Link]:
        # There are two if a fight had its own room before another was moved to it.
        return [room for room in self.links.to(encounter) if room.side == side]
