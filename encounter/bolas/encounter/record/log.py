"""What a log is made of, and what the engine needs from a place that keeps one."""

from collections.abc import Iterable, Iterator
from typing import Any, Protocol

from bolas.encounter.model.events import Event, SeedReplaced
from bolas.encounter.model.sheet import Sheet, seen_first
from bolas.encounter.model.state import State
from bolas.encounter.model.values import Compact, frozen, frozen_keywords
from bolas.encounter.play.ruleset import Ruleset
from bolas.encounter.text.errors import LogError


@frozen_keywords
class Head:
    """All that a log needs to stand alone.

    `manual` asks for every roll. A fork's events up to `forked_at` were rolled with its parent's seed.
    Scripted dice are allowed up to event `scripted_until`, or anywhere if that is None. `declares_dice` is false
    in a log from before each change in who rolls was an event.
    """

    ruleset: Ruleset[Any]
    ruleset_version: int
    options: Any
    sheets: tuple[Sheet, ...]
    title: str = ""
    seed: str | None = None
    manual: bool = False
    forked_at: int = 0
    scripted_until: int | None = None
    declares_dice: bool = False

    @property
    def is_strict(self) -> bool:
        """Whether dice that are not the seed's need a notice, and a prompt's hint must be the rules'."""
        since = self.ruleset.declares_dice_since
        return self.declares_dice or (since is not None and self.ruleset_version >= since)

    def opening_state(self) -> State[Any]:
        """Return the state before the first event."""
        combatants = {sheet.id: self.ruleset.entered(sheet, self.options) for sheet in self.sheets}
        return State(
            combatants=combatants,
            options=self.options,
            sides=tuple(dict.fromkeys(sheet.side for sheet in seen_first(self.sheets))),
            version=self.ruleset_version,
            machine_states={
                machine.name: machine.states
                for machine in self.ruleset.all_machines.values()
                if machine.each is None and any(hasattr(each, machine.name) for each in combatants.values())
            },
        )


def check_version(ruleset: Ruleset[Any], version: int) -> None:
    """Refuse a log's version of its ruleset unless the one installed can play by it."""
    if version > ruleset.version:
        raise LogError("log_ruleset_too_new", ruleset=ruleset.id, found=version, known=ruleset.version)
    if version < min(1, ruleset.version):
        raise LogError("log_bad_version", found=version)


@frozen
class Entry(Compact):
    """The events of one accepted command or answer. They are stored together or not at all."""

    events: tuple[Event, ...]
    command_id: str | None = None

    @property
    def holds_seed(self) -> bool:
        """Whether it gives the fight a new seed."""
        return any(type(each) is SeedReplaced and each.seed for each in self.events)


class Store(Protocol):
    """Keeps one encounter's log."""

    def create(self, head: Head, entries: Iterable[Entry]) -> None:
        """Write a new log whole, or raise `LogError` and write nothing."""

    def read(self) -> tuple[Head, Iterator[Entry]]:
        """Return the head and a stream of the entries."""

    def append(self, entry: Entry) -> None:
        """Make an entry durable before returning, or raise `LogError`: `Conflict` if another writer came first."""
