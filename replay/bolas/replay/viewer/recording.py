"""Folds a log and notes what a viewer sees change, so that a page can show any moment without running a rule."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from itertools import groupby
from typing import Any

from bolas.encounter.model.events import (
    ActionBegan,
    ActionRedone,
    ActionUndone,
    ActionVoided,
    CombatantJoined,
    DiceRolled,
    Event,
    Notice,
    TurnBegan,
    TurnEnded,
)
from bolas.encounter.model.secrecy import named_in
from bolas.encounter.model.sheet import GM
from bolas.encounter.model.state import State
from bolas.encounter.model.values import Json
from bolas.encounter.record.fold import TIME_TRAVEL, Fold
from bolas.encounter.record.log import Head
from bolas.encounter.text.errors import LogError
from bolas.replay.audit.dice import source_of
from bolas.replay.story.narration import Narrator
from bolas.replay.story.views import HIDDEN
from bolas.replay.viewer.board import BoardTracks
from bolas.replay.viewer.result import Result
from bolas.replay.viewer.sentences import Sentences
from bolas.replay.viewer.tracks import Cast, Tracks


class Recording:
    """The story and the tracks of the events added so far, as the narrator's view lets them through.

    `dice` and `rolls` are counts by source. `wrong` has the right event, if any, for each that the audit faulted.
    """

    def __init__(self, head: Head, narrator: Narrator, wrong: Mapping[int, Event | None]) -> None:
        self._wrong = wrong
        self.last = 0
        self.dice: Counter[str] = Counter()
        self.rolls: Counter[str] = Counter()
        self._head = head
        self._narrator = narrator
        self._sentences = Sentences(narrator)
        self._fold = Fold(head)
        self._cast = Cast(narrator, self._fold.state)
        self._board = BoardTracks(narrator.view, self._fold.state)
        self._result = Result(narrator, self._fold.state)
        self._fight = Tracks()
        self._fight.note(0, {"round": self._fold.state.round})
        self._lines: dict[int, Json] = {}
        self._action_of: dict[int, int] = {}
        self._actor_of: dict[int, object] = {}
        self._undone: set[int] = set()
        self._unseen: set[int] = set()
        never_told = (
            each for each in head.ruleset.all_reducers if narrator.catalogue.template(f"event.{each.type}") == ""
        )
        self._silent = frozenset(never_told) - {ActionBegan, CombatantJoined}
        # For the GM, an event that has no line is written out only if the result reads it.
        self._unread = self._silent - {DiceRolled, TurnEnded}

    def add(self, event: Event) -> None:
        """Take the next event, or raise `LogError` if it does not fit."""
        fold, before = self._fold, self._fold.state
        fold.apply(event)
        self.last = event.seq
        if isinstance(event, ActionRedone):
            self._undone.discard(event.action)
        elif isinstance(event, ActionUndone | ActionVoided):
            self._undone.add(event.action)
        elif isinstance(event, Notice):
            self._action_of[event.seq] = event.seq
        else:
            self._action_of[event.seq] = fold.played[-1].seq
        view = self._narrator.view
        # Seen first, since that is how the view learns of someone who joins.
        fields = None if view.viewer == GM and type(event) in self._unread else view.event(event)
        if isinstance(event, CombatantJoined):
            self._cast.by_id.pop(event.sheet.id, None)
        if fold.state is not before:
            self._fight.note(self.last, {"round": fold.state.round})
            self._cast.follow(self.last, fold.state)
        is_unseen = fields is not None and fields["type"] == HIDDEN
        self._board.follow(event, None if is_unseen or type(event) in self._silent else fields, fold.state)
        if is_unseen:
            self._unseen.add(event.seq)
            return
        if isinstance(event, DiceRolled):
            self.dice[source_of(event, self._head)] += len(event.faces)
            self.rolls[source_of(event, self._head)] += 1
        if fields is not None and type(event) not in TIME_TRAVEL:
            self._result.follow(event, fields, before, fold.state)
        if fields is not None and type(event) not in self._silent:
            self._tell(event, fields)
        if event.seq in self._wrong:
            # The right event may not fit a state that earlier faults have led astray.
            with suppress(LogError, LookupError):
                self._doubt(event, self._wrong[event.seq], before)

    def flag(self, seq: int, finding: str, parts: Json) -> None:
        """Put a finding at an event, giving it a line if it has no sentence."""
        line = self._lines.setdefault(seq, {"seq": seq, "depth": 2, "text": []})
        line.setdefault("findings", []).append(finding)
        line.setdefault("explained", []).append(parts)

    def result(self) -> Json:
        """Return the result of the fight as it stands."""
        return self._result.as_json(self.last, self._fold.state, self._stands, sorted(self._lines))

    def as_json(self) -> Json:
        """Return all that the page's script reads of the fight."""
        combatants = self._cast.as_json()
        sides = (side for each in combatants for side in each["tracks"].get("side", ((), ()))[1] if side is not None)
        return {
            "last": self.last,
            "sides": list(dict.fromkeys(sides)),
            "tracks": self._fight.by_field,
            "combatants": combatants,
            "board": self._board.as_json(),
            "detours": self._detours(),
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
            for seat in self._cast.seats
            for value in seat.status.by_field.get(field, ((), ()))[1]
            for name in (value if isinstance(value, list | dict) else ())
        )
        return {code: known[code] for code in (*codes, *self._board.aura_codes()) if code in known}

    def _tell(self, event: Event, fields: Json) -> None:
        """Give an event its line, with the seats of those it is `about` and any `mark` that a reader may jump to."""
        if isinstance(event, ActionBegan):
            self._actor_of[event.seq] = fields["command"].get("actor")
        line = self._sentences.line(fields)
        if line is None:
            return
        action = fields["action"] if type(event) in TIME_TRAVEL else self._action_of[event.seq]
        named = (*named_in(fields), self._actor_of.get(action) if line["depth"] else None)
        seats = self._cast.by_id
        line["about"] = sorted({seats[who].number for who in named if isinstance(who, str) and who in seats})
        if isinstance(event, TurnBegan):
            line["side"] = self._fold.state[event.who].side
        elif isinstance(event, ActionBegan) and self._narrator.is_gm_command(fields["command"]):
            line["mark"] = "override"
        elif type(event) in TIME_TRAVEL:
            line["mark"] = "undo"
        elif _is_fumble(fields):
            line["mark"] = "fumble"
        self._lines[event.seq] = line

    def _doubt(self, event: Event, due: Event | None, before: State[Any]) -> None:
        """Note on a wrong event's line what its card shows that it would not after the right event, or after none."""
        narrator, state, who = self._narrator, self._fold.state, getattr(event, "who", "")
        if event.seq not in self._lines or who not in narrator.view.ids(state) or who not in before.combatants:
            return
        right = before if due is None else self._head.ruleset.apply(before, due)
        shown, wanted = (narrator.view.status(each, who) for each in (state, right))
        wrong = [field for field in shown if shown[field] != wanted.get(field) and not isinstance(shown[field], dict)]
        figures = [
            (narrator.catalogue.word("field", field), narrator.field(shown, field), narrator.field(wanted, field))
            for field in wrong
        ]
        if figures:
            self._lines[event.seq]["doubted"] = {"seat": self._cast.by_id[who].number, "figures": figures}

    def _stands(self, seq: int) -> bool:
        return seq in self._action_of and self._action_of[seq] not in self._undone

    def _detours(self) -> list[tuple[int, int]]:
        """Return each run of events that is no part of the fight as it stands, as its first and one past its last."""
        runs = (list(run) for is_real, run in groupby(range(1, self.last + 1), self._stands) if not is_real)
        return [(run[0], run[-1] + 1) for run in runs if not self._unseen.issuperset(run)]


def _is_fumble(fields: Json) -> bool:
    """Tell whether the dice alone failed a check, or a roll for damage."""
    return fields.get("automatic") == "failure" or any(
        term["code"] == "power.failed" for term in fields.get("terms", ())
    )
