"""The board over time, and what the present action does on it. Only changes are kept."""

from typing import Any

from bolas.encounter.model.events import ActionBegan, Event, PositionChanged, RoundBegan
from bolas.encounter.model.state import State
from bolas.encounter.model.values import Json
from bolas.encounter.play.space import Token
from bolas.encounter.record.fold import TIME_TRAVEL
from bolas.replay.story.views import View
from bolas.replay.viewer.tracks import Tracks

_BREAKS = frozenset((RoundBegan, *TIME_TRAVEL))


class BoardTracks:
    """A track for each token, and for each other part of the board.

    `marks` are an action's paths, circles, lines and aims, each from the event that makes it until the action's end.
    """

    def __init__(self, view: View, state: State[Any]) -> None:
        self._view, self._state = view, state
        self._board = view.board(state)
        self._parts, self._tokens = Tracks(), Tracks()
        self._marks: list[Json] = []
        self._actor: str | None = None
        self._note(0)

    def follow(self, event: Event, fields: Json | None, state: State[Any]) -> None:
        """Take an event, with its `fields` if the viewer is told of it, and the state after it."""
        before, marks = self._board, self._marks
        if before is None:
            return
        if fields is not None and isinstance(event, ActionBegan):
            self._marks, self._actor = [], fields["command"].get("actor")
            if isinstance(self._actor, str):
                self._aim({"who": self._actor, "target": fields["command"].get("target")}, before["tokens"])
        elif fields is not None and type(event) in _BREAKS:
            self._marks = []
        elif fields is not None and self._actor is not None and fields.get("who") == self._actor:
            self._aim(fields, before["tokens"])
        if state is not self._state:
            self._board, self._state = self._view.board(state), state
            if self._board and self._board["tokens"] != before["tokens"] and type(event) not in TIME_TRAVEL:
                self._trace(event, before["tokens"], self._board["tokens"])
        if self._board is not before or self._marks is not marks:
            self._note(event.seq)

    def as_json(self) -> Json | None:
        return self._board and {"parts": self._parts.by_field, "tokens": self._tokens.by_field}

    def aura_codes(self) -> list[str]:
        """Return the codes of the words for the auras and zones that were ever shown."""
        shown = (listed for key in ("auras", "zones") for listed in self._parts.by_field.get(key, ((), ()))[1])
        return [f"effect.{each['name']}" for listed in shown for each in listed]

    def _note(self, seq: int) -> None:
        if self._board is not None:
            self._parts.note(seq, {**self._board, "tokens": None, "marks": self._marks})
            self._tokens.note(seq, self._board["tokens"])

    def _aim(self, fields: Json, tokens: dict[str, Token]) -> None:
        """Mark the circle or the line that an actor's event has, or else whom it is aimed at."""
        who, found = fields["who"], list[Json]()
        if fields.get("centre") and fields.get("radius"):
            found = [{"kind": "circle", "centre": fields["centre"], "radius": fields["radius"]}]
        elif fields.get("end") and who in tokens:
            found = [{"kind": "line", "who": who, "points": [tokens[who]["position"], fields["end"]]}]
        elif all(each["kind"] in ("path", "aim") for each in self._marks):
            named = (fields.get("target"), *fields.get("targets", ()), *fields.get("others", ()))
            ids = [each.get("target") if isinstance(each, dict) else each for each in named]
            found = [{"kind": "aim", "who": who, "target": each} for each in tokens if each in ids and each != who]
        if new := [each for each in found if each not in self._marks]:
            # A circle or a line says more than an aim at its middle.
            kept = (each for each in self._marks if each["kind"] != "aim" or new[0]["kind"] == "aim")
            self._marks = [*kept, *new]

    def _trace(self, event: Event, before: dict[str, Token], after: dict[str, Token]) -> None:
        """Mark the way that each token went, whether it walked or was carried."""
        for who in (who for who in after if who in before):
            old, new = before[who], after[who]
            via = event.via if isinstance(event, PositionChanged) and event.who == who else ()
            if old["position"] != new["position"]:
                points = [old["position"], *map(list, via), new["position"]]
                self._marks = [*self._marks, {"kind": "path", "who": who, "points": points}]
            elif old["area"] != new["area"]:
                self._marks = [*self._marks, {"kind": "path", "who": who, "area": old["area"]}]
