"""The fights that a campaign has begun, in order.

A fight's note is kept first, and means nothing until its log exists. So making the log is the one write that begins it.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import attrs

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.values import changed, frozen
from bolas.hosts.campaign.shelf import Shelf
from bolas.hosts.protocol.cache import EncounterCache


@frozen
class Note:
    """The `number`th fight, which `began` from a `prepared` one. Its `cast` has each character's id in it, by key.

    One that is `called_off`, or has number 0, counts for nothing. Links do not follow into one that is `apart`.
    """

    encounter: str
    number: int
    began: str = ""
    sides: tuple[str, ...] = attrs.field(default=(), converter=tuple)
    cast: Mapping[str, str] = attrs.field(factory=dict)
    prepared: str | None = None
    put_away: bool = False
    called_off: bool = False
    apart: bool = False


class Fights:
    """The notes on a shelf. `logs` must be set before they are used."""

    logs: EncounterCache

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._begun: set[str] = set()

    def all(self) -> list[Note]:
        notes = [Note(**each) for each in self._shelf.all().values()]
        # Every request with a link comes here, so the store is asked only once.
        self._begun |= {
            n.encounter for n in notes if n.encounter not in self._begun and n.encounter in self.logs.archive
        }
        return sorted((each for each in notes if each.encounter in self._begun), key=lambda each: each.number)

    def counted(self) -> list[Note]:
        return [each for each in self.all() if each.number and not each.called_off]

    def last_number(self) -> int:
        return max((each.number for each in self.all()), default=0)

    def keep(self, note: Note, **changes: object) -> None:
        self._shelf.put(note.encounter, vars(changed(note, **changes)))

    @contextmanager
    def opened(self, encounter: str) -> Iterator[Encounter]:
        with self.logs.lock_of(encounter):
            yield self.logs.get(encounter)

    def reach(self, encounters: tuple[str, ...], side: str) -> tuple[str, ...]:
        """Return a link's encounters, and those that it has followed its side into. With none, it has them all."""
        chain = [each for each in self.all() if not each.apart]
        first = next((at for at, each in enumerate(chain) if each.encounter in encounters or not encounters), None)
        if first is None:
            return encounters
        off = {each.encounter for each in chain if each.called_off}
        open_to_it = [each.encounter for each in chain if side in each.sides and not each.called_off]
        later = (each.encounter for each in chain[first:] if each.encounter in open_to_it)
        return tuple(each for each in dict.fromkeys((*encounters, *later)) if each not in off) or tuple(open_to_it[-1:])
