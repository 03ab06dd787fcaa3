"""Folds a log and notes what a viewer sees change, so that a page can show any moment without running a rule."""

from collections import Counter
from typing import Any

from bolas.encounter.model.events import ActionRedone, ActionUndone, ActionVoided, DiceRolled, Event, TurnBegan
from bolas.encounter.model.state import State
from bolas.encounter.model.values import Json
from bolas.encounter.record.fold import Fold
from bolas.encounter.record.log import Head
from bolas.replay.dice_check import source_of
from bolas.replay.narration import SHEET, Narrator
from bolas.replay.viewer.sentences import story_line


class Tracks:
    """For each field, the events at which it changed and its values from then on. None is absent or empty."""

    def __init__(self) -> None:
        self.by_field: dict[str, tuple[list[int], list[Any]]] = {}
        self._latest: Json = {}

    def note(self, seq: int, fields: Json) -> None:
        if fields == self._latest:
            return
        for field, value in (dict.fromkeys(self._latest) | fields).items():
            if value != self._latest.get(field) or field not in self.by_field:
                seqs, values = self.by_field.setdefault(field, ([], []))
                seqs.append(seq)
                values.append(value)
        self._latest = fields


class Recording:
    """The story and the tracks of the events added so far, as the narrator's view lets them through.

    `dice` and `rolls` are counts by source.
    """

    def __init__(self, head: Head, narrator: Narrator) -> None:
        self.last = 0
        self.dice: Counter[str] = Counter()
        self.rolls: Counter[str] = Counter()
        self._head = head
        self._narrator = narrator
        self._fold = Fold(head)
        self._fight = Tracks()
        self._combatants: dict[str, Tracks] = {}
        self._sides: dict[str, None] = {}
        self._lines: dict[int, Json] = {}
        self._action_of: dict[int, int] = {}
        self._undone: set[int] = set()
        self._note_state(self._fold.state)

    def add(self, event: Event) -> None:
        """Take the next event, or raise `LogError` if it does not fit."""
        before = self._fold.state
        self._fold.apply(event)
        self.last = event.seq
        # Told first, since that is how the view learns of someone who joins.
        line = story_line(self._narrator, event)
        if self._fold.state is not before:
            self._note_state(self._fold.state)
        if isinstance(event, ActionUndone | ActionVoided):
            self._undone.add(event.action)
        elif isinstance(event, ActionRedone):
            self._undone.discard(event.action)
        else:
            self._action_of[event.seq] = self._fold.played[-1].seq
        if isinstance(event, DiceRolled):
            self.dice[source_of(event, self._head)] += len(event.faces)
            self.rolls[source_of(event, self._head)] += 1
        if line is not None:
            if isinstance(event, TurnBegan):
                line["side"] = self._fold.state[event.who].side
            self._lines[event.seq] = line

    def flag(self, seq: int, finding: str) -> None:
        """Put a finding at an event, giving it a line if it has no sentence."""
        self._lines.setdefault(seq, {"seq": seq, "depth": 2, "text": []}).setdefault("findings", []).append(finding)

    def as_json(self) -> Json:
        """Return all that the page's script reads of the fight."""
        return {
            "last": self.last,
            "sides": list(self._sides),
            "tracks": self._fight.by_field,
            "combatants": [{"id": who, "tracks": tracks.by_field} for who, tracks in self._combatants.items()],
            "lines": [
                {**line, "undone": True} if self._action_of.get(seq) in self._undone else line
                for seq, line in sorted(self._lines.items())
            ],
        }

    def own_words(self) -> dict[str, str]:
        """Return the fight's own words for what the tracks show, and no others, which would give a sheet away."""
        known = self._narrator.catalogue.words
        codes = (
            f"{kind}.{name}"
            for field, kind in self._head.ruleset.field_kinds.items()
            for tracks in self._combatants.values()
            for value in tracks.by_field.get(field, ((), ()))[1]
            for name in (value if isinstance(value, list | dict) else ())
        )
        return {code: known[code] for code in codes if code in known}

    def _note_state(self, state: State[Any]) -> None:
        self._fight.note(self.last, {"round": state.round})
        statuses = self._narrator.view.statuses(state)
        for who, status in statuses.items():
            self._sides.setdefault(status["side"])
            if SHEET in status:
                status["entry"] = self._narrator.entry(status.pop(SHEET))
            if who not in self._combatants:
                self._combatants[who] = Tracks()
        for who, tracks in self._combatants.items():
            tracks.note(self.last, statuses.get(who, {}))
