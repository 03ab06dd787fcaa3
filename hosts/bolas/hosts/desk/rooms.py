"""The chat rooms that play through BCDice-API. Each is a link of a kind that opens only those routes."""

from bolas.encounter.model.values import changed, frozen
from bolas.hosts.desk.links import Link, Links
from bolas.hosts.desk.shelf import Shelf


@frozen
class Played:
    """A `line` that was played `at` a time and took the log to `seq`, when the room had `heard` up to an event."""

    line: str
    at: float
    seq: int
    heard: int


@frozen
class Memory:
    """The last event of an `encounter` that a room has `heard`, how many `plays` it has made, and the `last`."""

    encounter: str
    heard: int = 0
    plays: int = 0
    last: Played | None = None


class Rooms:
    """The rooms in force, and what each remembers. All of it is on the shelves, so servers may share them."""

    def __init__(self, links: Shelf, memories: Shelf) -> None:
        self.links = Links(links)
        self._memories = memories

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
        kept = self._memories.get(room.id)
        return None if kept is None else Memory(**{**kept, "last": kept["last"] and Played(**kept["last"])})

    def remember(self, room: Link, memory: Memory) -> None:
        self._memories.put(room.id, {**vars(memory), "last": memory.last and vars(memory.last)})

    def _all_of(self, encounter: str, side: str) -> list[Link]:
        # There are two if a fight had its own room before another was led on to it.
        return [room for room in self.links.to(encounter) if room.side == side]
