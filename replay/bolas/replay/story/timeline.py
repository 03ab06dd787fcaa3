"""Stepping through a fight in both directions, and comparing two of its moments."""

from typing import Any

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.events import ActionBegan, Event
from bolas.encounter.model.sheet import GM
from bolas.encounter.model.state import State
from bolas.encounter.model.values import Json
from bolas.encounter.record.fold import TIME_TRAVEL
from bolas.replay.story.views import View

Difference = dict[str, dict[str, tuple[Any, Any]]]


class Timeline:
    """A place in a fight's record: just after event `seq`, at first the last. Moving it never changes the fight."""

    def __init__(self, encounter: Encounter, at: int | None = None, viewer: str = GM) -> None:
        self._encounter = encounter
        self._viewer = viewer
        self._events: list[Event] = []
        self._view = View.of(encounter, viewer)
        self.seq = 0
        self.seek(encounter.seq if at is None else at)

    @property
    def state(self) -> State[Any]:
        """The whole state here, secrets included."""
        return self._encounter.state_at(self.seq)

    def statuses(self) -> dict[str, Json]:
        """Return everyone's status here, as the viewer may see it."""
        return self._view.statuses(self.state)

    def seek(self, seq: int) -> None:
        """Go to just after an event; 0 is before the first. Raises `InvalidInput` if there is no such event."""
        self._encounter.state_at(seq)
        self._catch_up()
        self.seq = seq

    def forward(self, *, whole_action: bool = False) -> list[Json]:
        """Pass the next event, or go on to the end of its action, and return what was passed: nothing at the end."""
        self._catch_up()
        start = self.seq
        self.seq = min(start + 1, len(self._events))
        while whole_action and self._inside_action():
            self.seq += 1
        return list(self._view.events(self._events[start : self.seq]))

    def back(self, *, whole_action: bool = False) -> list[Json]:
        """Go back over the last event, or to before its action, and return what was passed, in the log's order."""
        end = self.seq
        self.seq = max(end - 1, 0)
        while whole_action and self._inside_action():
            self.seq -= 1
        return list(self._view.events(self._events[self.seq : end]))

    def _inside_action(self) -> bool:
        return 0 < self.seq < len(self._events) and type(self._events[self.seq]) not in (ActionBegan, *TIME_TRAVEL)

    def _catch_up(self) -> None:
        if len(self._events) < self._encounter.seq:
            self._events += self._encounter.events(len(self._events))
            self._view = View.of(self._encounter, self._viewer)


def difference(encounter: Encounter, start: int, end: int | None = None, viewer: str = GM) -> Difference:
    """Return `{id: {field: (at start, at end)}}` for each status field that differs between two events' moments.

    `end` defaults to now, and may be the earlier of the two. Someone not yet in the fight has None in every field.
    """
    view = View.of(encounter, viewer)
    before = view.statuses(encounter.state_at(start))
    after = view.statuses(encounter.state_at(encounter.seq if end is None else end))
    found: Difference = {}
    for who in before | after:
        was, now = before.get(who, {}), after.get(who, {})
        if was != now:
            pairs = {field: (was.get(field), now.get(field)) for field in was | now}
            found[who] = {field: pair for field, pair in pairs.items() if pair[0] != pair[1]}
    return found
