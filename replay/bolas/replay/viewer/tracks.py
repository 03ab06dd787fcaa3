"""Each status field over time, as a viewer sees it. Only changes are kept, and only what may have changed is asked."""

from typing import Any

from bolas.encounter.model.reads import Dependencies
from bolas.encounter.model.state import State
from bolas.encounter.model.values import Json
from bolas.replay.story.narration import Narrator
from bolas.replay.story.views import SHEET


class Tracks:
    """For each field, the events at which it changed and its values from then on. None is absent or empty."""

    def __init__(self) -> None:
        self.by_field: dict[str, tuple[list[int], list[Any]]] = {}
        self._latest: Json = {}

    def note(self, seq: int, fields: Json) -> None:
        latest, self._latest = self._latest, fields
        if fields == latest:
            return
        now = fields if fields.keys() >= latest.keys() else dict.fromkeys(latest) | fields
        for field, value in now.items():
            if value != latest.get(field) or field not in self.by_field:
                seqs, values = self.by_field.setdefault(field, ([], []))
                seqs.append(seq)
                values.append(value)


class Seat:
    """One combatant's stay. An id that joins again after an undo is someone else, and gets another seat.

    `looks` is what kind of creature the viewer knows them to be, which no status says.
    """

    def __init__(self, who: str, number: int) -> None:
        self.who = who
        self.number = number
        self.status = Tracks()
        self.looks = Tracks()


class Cast:
    """Everyone who is ever in a fight, in the order they came or were first seen."""

    def __init__(self, narrator: Narrator, state: State[Any]) -> None:
        self.seats: list[Seat] = []
        self.by_id: dict[str, Seat] = {}
        self._narrator = narrator
        self._ids: list[str] = []
        self._statuses = Dependencies()
        self.follow(0, state)

    def follow(self, seq: int, state: State[Any]) -> None:
        """Note what an event changed."""
        view = self._narrator.view
        before, self._ids = self._ids, view.ids(state)
        if before != self._ids:
            for who in set(before).difference(self._ids):
                self.by_id[who].status.note(seq, {})
            for who in (who for who in self._ids if who not in self.by_id):
                self.by_id[who] = Seat(who, len(self.seats))
                self.seats.append(self.by_id[who])
        for who, seen in self._statuses.affected(view.known(state)):
            if who in self._ids:
                self._note(seq, seen, who)

    def as_json(self) -> list[Json]:
        return [{"id": seat.who, "tracks": seat.status.by_field, "looks": seat.looks.by_field} for seat in self.seats]

    def _note(self, seq: int, state: State[Any], who: str) -> None:
        seat, view = self.by_id[who], self._narrator.view
        status = view.status(state, who)
        seat.looks.note(seq, {"nature": view.nature(state, who, status)})
        if SHEET in status:
            status["entry"] = self._narrator.entry(status.pop(SHEET))
        seat.status.note(seq, status)
