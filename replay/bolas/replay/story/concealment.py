"""Who was hidden at each point of a log, and an event without them."""

from collections.abc import Collection, Iterable
from math import inf
from typing import Any, TypeVar

import attrs

from bolas.encounter.model.events import (
    ActionRedone,
    ActionUndone,
    ActionVoided,
    CombatantHidden,
    CombatantJoined,
    CombatantRevealed,
    Effect,
    Event,
    FightEnded,
    OrderSet,
    SideCalled,
)
from bolas.encounter.model.secrecy import BYSTANDERS, named_in
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.values import changed

T = TypeVar("T")


@attrs.define
class _Change:
    seq: int
    is_hidden: bool
    undone_at: float = inf


class Concealment:
    """Follows who is hidden. A reveal that is undone never happened, so what it showed is not shown again."""

    def __init__(self, sheets: Iterable[Sheet]) -> None:
        self.changes = {sheet.id: [_Change(0, is_hidden=True)] for sheet in sheets if sheet.hidden}
        self.undone_at: dict[int, int] = {}
        """The event that took each action back, for those that do not stand."""
        self._last = 0

    def note(self, event: Event) -> bool:
        """Take the next event, or pass over one that was met before. Tell whether it may have changed anything."""
        if event.seq <= self._last:
            return False
        if isinstance(event, ActionUndone | ActionVoided):
            self.undone_at[event.action] = event.seq
            self._move(event.action, inf, event.seq)
        elif isinstance(event, ActionRedone):
            self._move(event.action, self.undone_at.pop(event.action, inf), inf)
        elif isinstance(event, CombatantRevealed | CombatantHidden):
            self.changes.setdefault(event.who, []).append(_Change(event.seq, isinstance(event, CombatantHidden)))
        elif isinstance(event, CombatantJoined) and event.sheet.hidden:
            self.changes.setdefault(event.sheet.id, []).append(_Change(event.seq, is_hidden=True))
        else:
            return False
        self._last = event.seq
        return True

    def hidden_at(self, seq: float) -> list[str]:
        """Return the ids of those who were hidden just after an event."""

        def counts(change: _Change) -> bool:
            return change.seq <= seq and (change.undone_at == inf or (change.is_hidden and seq <= change.undone_at))

        last = {who: next(filter(counts, reversed(changes)), None) for who, changes in self.changes.items()}
        return [who for who, change in last.items() if change and change.is_hidden]

    def was_never_seen(self, sheet: Sheet) -> bool:
        shown = (each for each in self.changes.get(sheet.id, ()) if not each.is_hidden and each.undone_at == inf)
        return bool(sheet.hidden) and not any(shown)

    def _move(self, since: int, old: float, new: float) -> None:
        for change in (each for changes in self.changes.values() for each in changes):
            if change.seq >= since and change.undone_at == old:
                change.undone_at = new


def told_without(event: Event, unseen: Collection[str], unseen_sides: Collection[str]) -> Event | None:
    """Return an event with no trace of some combatants and sides, or None if it cannot be told without them."""
    if isinstance(event, OrderSet):
        return changed(event, sides=tuple(side for side in event.sides if side not in unseen_sides))
    if isinstance(event, FightEnded) and event.winner in unseen_sides:
        return changed(event, winner=None)
    if isinstance(event, SideCalled) and event.side in unseen_sides:
        return None
    changes: dict[str, Any] = {}
    for key, value in vars(event).items():
        if isinstance(value, Effect) and value.source in unseen:
            # As a modifier is that the GM gives with no source.
            changes[key] = changed(value, source=getattr(event, "who", ""))
        elif key in BYSTANDERS and isinstance(value, tuple) and value:
            changes[key] = tuple(each for each in value if each not in unseen)
            if not changes[key]:
                return None
        elif key in BYSTANDERS and value in unseen and not event.is_about_source:
            changes[key] = None
    told = changed(event, **changes) if changes else event
    return None if any(who in unseen for who in named_in(told)) else told
