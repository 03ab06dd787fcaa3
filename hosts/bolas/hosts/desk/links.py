"""The links that a GM gives out. Each is one side's, can be revoked alone, and follows its side to the next fight."""

import secrets

from bolas.encounter.model.values import changed, frozen
from bolas.encounter.text.errors import InvalidInput
from bolas.hosts.desk.shelf import Shelf


@frozen
class Link:
    """A seat on a `side` in some `encounters`, of which the last is the current one. One that `watches` cannot act.

    A room's has a `language`, unless it takes the server's, since its requests cannot name one.
    """

    id: str
    side: str
    encounters: tuple[str, ...]
    watches: bool = False
    label: str = ""
    language: str | None = None


class Links:
    """The links in force. The shelf holds no token: one is the link's id, signed with the GM's."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf

    def find(self, link_id: str) -> Link | None:
        kept = self._shelf.get(link_id)
        return None if kept is None else _read(kept)

    def to(self, encounter: str) -> list[Link]:
        """Return those that reach an encounter, oldest first."""
        return [link for link in map(_read, self._shelf.all().values()) if encounter in link.encounters]

    def add(self, encounter: str, side: str, *, watches: bool, label: str) -> None:
        self.keep(Link(secrets.token_hex(6), side, (encounter,), watches, label))

    def revoke(self, link_id: str) -> None:
        if self.find(link_id) is None:
            raise InvalidInput("unknown_link").at("link")
        self._shelf.put(link_id, None)

    def lead_on(self, link: Link, encounter: str) -> None:
        """Make another encounter a link's current one."""
        earlier = (each for each in link.encounters if each != encounter)
        self.keep(changed(link, encounters=(*earlier, encounter)))

    def keep(self, link: Link) -> None:
        self._shelf.put(link.id, vars(link))


def _read(kept: dict[str, object]) -> Link:
    return Link(**{**kept, "encounters": tuple(kept["encounters"])})  # type: ignore[arg-type]
