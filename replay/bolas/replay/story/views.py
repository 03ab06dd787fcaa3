"""What one side may see. Every side's view of events, statuses and prompts passes through this one filter.

An event's fields are public unless marked `Secret` or `GmOnly`; a term belongs to its owner; a status field is secret
unless its ruleset lists it. Another side's hidden combatant is in nothing at all.
What players infer from outcomes is theirs to infer.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import takewhile
from math import inf
from typing import Any, Self, TypeVar, cast

import attrs

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.annotations import outlines_of
from bolas.encounter.model.commands import Reveal
from bolas.encounter.model.events import (
    ActionBegan,
    ActionRedone,
    ActionUndone,
    ActionVoided,
    CombatantHidden,
    CombatantJoined,
    CombatantRevealed,
    Event,
    Notice,
    Prompted,
    RoundBegan,
    SeedReplaced,
    Term,
)
from bolas.encounter.model.marks import GM_ONLY, SECRET
from bolas.encounter.model.secrecy import IDLE, NAMING, has_hidden, named_in, without
from bolas.encounter.model.sheet import GM, Sheet
from bolas.encounter.model.state import State
from bolas.encounter.model.values import Json, changed
from bolas.encounter.play.ruleset import Ruleset, SharedStatus
from bolas.encounter.play.space import Board
from bolas.encounter.record.fold import TIME_TRAVEL, is_beyond_undo
from bolas.encounter.record.log import Head
from bolas.encounter.record.roster import Roster
from bolas.encounter.text.errors import BolasError, Refused
from bolas.encounter.text.names import unknown
from bolas.replay.story.concealment import Concealment, told_without

T = TypeVar("T")
SHEET = "sheet"
"""The status field in which a side is shown a sheet that it has earned a sight of."""
_PUBLIC_STATUS = tuple(SharedStatus.__annotations__)
_PUBLIC_ARGUMENTS = ("do", "actor", "target", "reason")
HIDDEN = "hidden"
"""Stands for what is left out: a sum's terms, a choice's purpose, or as its `type` a whole event."""
_NOT_FOR_OTHERS = ("hidden", "host", "owner", "position")
_Sees = Callable[[str | None], bool]


@cache
def _marks(cls: type) -> dict[str, tuple[object, ...]]:
    return {name: outline.marks for name, outline in outlines_of(cls).items()}


class View:
    """A fight as JSON values, as `viewer` may see it: `gm`, or a side."""

    def __init__(self, ruleset: Ruleset[Any], sheets: Iterable[Sheet], viewer: str = GM) -> None:
        self.ruleset = ruleset
        self.viewer = viewer
        listed = list(sheets)
        self._roster = Roster(listed)
        self._concealment = Concealment(listed)
        self.sheets = [sheet for sheet in listed if self._has_heard_of(sheet)]
        self.names = {sheet.id: self._roster.name_of(sheet) for sheet in self.sheets}
        self._known: tuple[object, Any] = None, None
        self._is_told: dict[int, bool] = {}
        self._sides = dict.fromkeys(sheet.side for sheet in listed)
        # An id that is listed for two sides is neither's, until the log's own events say when it was whose.
        side_of = {sheet.id: sheet.side for sheet in listed}
        self._disputed = {sheet.id for sheet in listed if sheet.side != side_of[sheet.id]}
        self._rejoined: set[str] = set()
        self._recent = _RecentActions()
        self._events_after: Callable[[int], list[Event]] = lambda seq: []
        self._after_undos: Callable[[], State[Any] | None] = lambda: None
        self._now: Callable[[], State[Any] | None] = lambda: None

    @classmethod
    def of(cls, encounter: Encounter, viewer: str = GM) -> Self:
        """Return a view of an open encounter, refusing a viewer who is not in it."""
        view = cls(encounter.ruleset, encounter.head.sheets, viewer)
        changes = encounter.cast_changes
        view.read_ahead(changes)
        for event in changes:
            view._learn(event)
        view.check_viewer()
        # Not the bound method, which would take the whole encounter into a copy of the view.
        view._events_after = lambda seq: encounter.events(seq)
        view._after_undos = lambda: encounter.state if encounter.has_undone else None
        view._now = lambda: encounter.state
        return view

    def read_ahead(self, events: Iterable[Event]) -> None:
        """Learn which reveals a log takes back, before streaming it. A view `of` an encounter does so by itself."""
        for event in events:
            self._concealment.note(event)

    def limit_to(self, last: State[Any]) -> None:
        """Show no more of another side's sheets than the `last` state reveals, in a log that takes something back.

        A view `of` an encounter does so by itself.
        """
        self._after_undos = lambda: last

    def check_viewer(self) -> None:
        """Refuse a viewer who is neither the GM nor a side met so far."""
        if self.viewer != GM and self.viewer not in self._sides:
            raise unknown("side", self.viewer, [GM, *self._sides])

    def sees(self, who: str | None, at: int | None = None) -> bool:
        """Tell whether the viewer may see a combatant's secrets: now, or those of event `at`."""
        sheet = self._roster.sheet_of(who or "", at)
        return self.viewer == GM or (who not in self._disputed and sheet is not None and self.is_own(sheet))

    def is_own(self, sheet: Sheet) -> bool:
        """Tell whether a sheet is one of the viewer's side. One whose joining was taken back never was."""
        if sheet.side != self.viewer or (last := self._after_undos()) is None:
            return self.viewer in (GM, sheet.side)
        return sheet.id in last.combatants and (sheet.id not in self._rejoined or last[sheet.id].sheet == sheet)

    def known(self, state: State[Any]) -> State[Any]:
        """Return a state without those who are hidden from the viewer. It still holds the others' secrets."""
        if self.viewer == GM or not (self._concealment.changes or has_hidden(state)):
            return state
        if not any(state is each for each in self._known):
            self._known = state, without(state, state.combatants.keys() - set(self.ids(state)))
        return cast(State[Any], self._known[1])

    def ids(self, state: State[Any]) -> list[str]:
        """Return the ids of all in a state who are not hidden from the viewer."""
        if self.viewer == GM:
            return list(state.combatants)
        return [
            who
            for who, each in state.combatants.items()
            if (self.viewer == each.side if each.hidden else self._has_heard_of(each.sheet))
        ]

    def check_knows(self, state: State[Any], who: str) -> None:
        """Refuse an id that is not in a state, and in just the same way one that is hidden."""
        if who not in (known := self.ids(state)):
            raise unknown("combatant", who, known)

    def began_before(self, seq: int) -> int:
        """Return the number of the event that began the action which an event of an open encounter is part of."""
        for event in reversed(self._events_after(0)[:seq]):
            if isinstance(event, ActionBegan | ActionRedone):
                return event.seq if isinstance(event, ActionBegan) else event.action
        return 1

    def sheet_of(self, who: str, at: int | None = None) -> Sheet | None:
        """Return the sheet, secrets included, that an id stands for now or stood for at an event."""
        return self._roster.sheet_of(who, at)

    def event(self, event: Event) -> Json:
        """Return an event without what the viewer may not see. Give events in order when streaming.

        Of an event about someone hidden, all that is left is its `seq`, and the `type` "hidden".
        """
        self._recent.note(event)
        self._learn(event)
        for who in self._rejoined:
            self._call(who, event.seq or None)
        if self.viewer != GM and (self._concealment.changes or isinstance(event, ActionBegan)):
            told = self._told(event)
            self._note_telling(event, is_told=told is not None)
            if told is None:
                return {"seq": event.seq, "type": HIDDEN}
            event = told
        fields = self.ruleset.codec.write(SeedReplaced(seq=event.seq) if isinstance(event, SeedReplaced) else event)
        if self.viewer == GM:
            return fields

        def sees(who: str | None) -> bool:
            return self.sees(who, event.seq or None)

        if isinstance(event, ActionBegan):
            return {key: _command(each, sees) if isinstance(each, dict) else each for key, each in fields.items()}
        is_own = sees(getattr(event, "who", None))
        if not is_own and fields.get("purpose") in self.ruleset.secret_choices:
            fields["purpose"] = HIDDEN
        return _filtered(event, fields, is_own, sees)

    def events(self, events: Iterable[Event]) -> Iterator[Json]:
        """Yield each event as the viewer may see it, and nothing for one about someone hidden."""
        return (fields for fields in map(self.event, events) if fields["type"] != HIDDEN)

    def hears(self, event: Event) -> bool:
        """Tell whether the viewer is told anything of an event of an open encounter."""
        return self._told(event) is not None

    def command_at(self, seq: int) -> Json | None:
        """Return what the viewer may see of the command that began at an event, if the view has met it."""
        began = self._recent.find(seq) or next(iter(self._events_after(seq - 1)), None)
        if not isinstance(began, ActionBegan) or self._told(began) is None:
            return None
        return began.command if self.viewer == GM else _command(began.command, lambda who: self.sees(who, seq))

    def status(self, state: State[Any], who: str) -> Json:
        """Return the status fields of one combatant that the viewer may see."""
        state = self.known(state)
        status = {**self.ruleset.full_status(state, who), "name": self._roster.name_of(state[who].sheet)}
        if self.is_own(state[who].sheet):
            return status
        public = {key: each for key, each in status.items() if key in (*_PUBLIC_STATUS, *self.ruleset.public_status)}
        return public | self._revealed(state, who)

    def sheet(self, state: State[Any], who: str) -> Json | None:
        """Return as much of a combatant's sheet as the viewer may see, or None if they may see none of it."""
        if self.is_own(state[who].sheet):
            return self._own_sheet(state[who].sheet)
        return self._revealed(self.known(state), who).get(SHEET)

    def nature(self, state: State[Any], who: str, status: Json) -> str | None:
        """Return the kind of creature that a combatant is, if the viewer, who sees this status of them, knows it."""
        sheet = state[who].sheet
        return getattr(sheet, "nature", None) if SHEET in status or self.is_own(sheet) else None

    def statuses(self, state: State[Any]) -> dict[str, Json]:
        """Return everyone's status, by id."""
        return {who: self.status(state, who) for who in self.ids(state)}

    def board(self, state: State[Any]) -> Board | None:
        """Return where everyone stands, or None for a fight that is nowhere."""
        board = self.ruleset.board(self.known(state), self.is_own)
        for who, token in board["tokens"].items() if board else ():
            token["name"] = self._roster.name_of(state[who].sheet)
        return board

    def prompt(self, prompt: Prompted | None) -> Json | None:
        """Return an open prompt. Another side's says only who is asked, and for what."""
        if prompt is None or (fields := self.event(prompt))["type"] == HIDDEN:
            return None
        # Whoever has seized another side's combatant rolls for them.
        if (
            (now := self._now())
            and now.prompt == prompt
            and now.knows(prompt.who)
            and now[prompt.who].side == self.viewer
        ):
            fields = self.ruleset.codec.write(prompt) | fields
        return {key: fields[key] for key in ("seq", "who", "purpose", "dice", "options", "target") if key in fields}

    def head(self, head: Head) -> Json:
        """Return what the viewer may know of a log's head: never the seed, and only who the others are."""
        return {
            "viewer": self.viewer,
            "ruleset": self.ruleset.id,
            "title": head.title,
            "combatants": [
                self._own_sheet(sheet)
                if self.sees(sheet.id)
                else {"id": sheet.id, "side": sheet.side, "name": sheet.name}
                for sheet in (changed(each, name=each.name and self._roster.name_of(each)) for each in head.sheets)
                if sheet.side == self.viewer or self.viewer == GM or not sheet.hidden
            ],
        }

    def error(self, error: BolasError) -> BolasError:
        """Return an error without the figures and abilities of a combatant whose secrets the viewer may not see."""
        who, (unseen, unseen_sides) = error.details.get("who"), self._unseen(inf)
        if isinstance(error, Refused) and (who in unseen or error.details.get("side") in unseen_sides):
            return Refused("waiting_for_gm")
        if not isinstance(who, str) or self.sees(who):
            return error
        details = {
            key: value
            for key, value in error.details.items()
            if key in ("prompt", "waiting") or not (isinstance(value, int) or key == "ability")
        }
        return type(error)(error.code, **details).at(error.place)

    def _revealed(self, state: State[Any], who: str) -> Json:
        """Return what the viewer had earned a sight of in a state, less whatever an undo has since taken back."""
        then, last = self.ruleset.revealed(state, who, self.viewer), self._after_undos()
        if SHEET in then:
            then = then | {SHEET: {key: each for key, each in then[SHEET].items() if key not in _NOT_FOR_OTHERS}}
        if last is None or last is state or not then:
            return then
        is_there = who in last.combatants and last[who].sheet == state[who].sheet
        return _still_known(then, self.ruleset.revealed(last, who, self.viewer)) if is_there else {}

    def _own_sheet(self, sheet: Sheet) -> Json:
        fields = self.ruleset.codec.write(sheet)
        return fields if self.viewer == GM else _filtered(sheet, fields, own=True, sees=self.sees)

    def _has_heard_of(self, sheet: Sheet) -> bool:
        return not sheet.hidden or self.viewer in (GM, sheet.side) or not self._concealment.was_never_seen(sheet)

    def _unseen(self, at: float) -> tuple[list[str], list[str]]:
        """Return who was hidden from the viewer just after an event, and the sides that had nobody else."""
        if self.viewer == GM or not self._concealment.changes:
            return [], []
        side_of = {sheet.id: sheet.side for sheet in self._roster.sheets_at(at)}
        unseen = [who for who in self._concealment.hidden_at(at) if side_of.get(who) != self.viewer]
        seen_sides = {side for who, side in side_of.items() if who not in unseen}
        return unseen, [side for side in side_of.values() if side not in seen_sides]

    def _told(self, event: Event) -> Event | None:
        """Return an event without those who are hidden from the viewer, or None if they are not to hear of it."""
        if self.viewer == GM:
            return event
        if isinstance(event, ActionUndone | ActionRedone | ActionVoided):
            return event if self._was_told(event.action) else None
        unseen, unseen_sides = self._unseen(event.seq - isinstance(event, CombatantHidden))
        if not isinstance(event, ActionBegan):
            return told_without(event, unseen, unseen_sides) if unseen else event
        command, joining = event.command, event.command.get("combatant")
        if isinstance(joining, dict) and joining.get("hidden") and joining.get("side") != self.viewer:
            return None
        reveals = command.get("do") == Reveal.do or ("actor" in command and command.get("do") not in IDLE)
        if reveals and event.seq not in self._concealment.undone_at:
            return event
        if any(who in unseen for who in named_in(command, NAMING - {"source"})):
            return None
        return changed(event, queued=None) if any(who in unseen for who in named_in(event.queued)) else event

    def _note_telling(self, event: Event, *, is_told: bool) -> None:
        """Remember, for an action that begins unseen, whether the viewer hears of any of it."""
        if isinstance(event, ActionBegan) and not is_told:
            self._is_told.setdefault(event.seq, False)
        elif (action := self._recent.latest) in self._is_told and _is_part_of_action(event):
            self._is_told[action] |= is_told or isinstance(event, CombatantRevealed)

    def _was_told(self, action: int) -> bool:
        """Tell whether the viewer may have heard any of an action, and so must hear that it is taken back."""
        logged = self._events_after(action - 1)
        if not logged:
            return self._is_told.get(action, True)
        rest = takewhile(lambda each: type(each) not in (ActionBegan, *TIME_TRAVEL), logged[1:])
        parts = filter(_is_part_of_action, (logged[0], *rest))
        return any(isinstance(each, CombatantRevealed) or self._told(each) for each in parts)

    def _learn(self, event: Event) -> None:
        has_changed = self._concealment.note(event)
        if isinstance(event, CombatantJoined):
            self._meet(event)
        elif isinstance(event, CombatantRevealed):
            self._roster.reveal(event.who, event.seq)
            has_changed = True
        for who in self._concealment.changes if has_changed else ():
            self._known = None, None
            self._call(who, event.seq)

    def _meet(self, join: CombatantJoined) -> None:
        who = join.sheet.id
        if self.sheet_of(who) not in (None, join.sheet):
            self._rejoined.add(who)
        if self.sheet_of(who, join.seq) is not join.sheet and not join.sheet.hidden:
            self.sheets.append(join.sheet)
        self._roster.join(join.sheet, join.seq)
        self._sides.setdefault(join.sheet.side)
        self._disputed.discard(who)
        self._call(who, join.seq)

    def _call(self, who: str, at: int | None) -> None:
        sheet = self.sheet_of(who, at)
        if sheet is not None and not self._has_heard_of(sheet):
            self.names.pop(who, None)
            return
        if sheet is not None and sheet.hidden and not any(each is sheet for each in self.sheets):
            self.sheets.append(sheet)
        self.names[who] = who if sheet is None else self._roster.name_of(sheet)


def _is_part_of_action(event: Event) -> bool:
    return not isinstance(event, Notice) and type(event) not in TIME_TRAVEL


def _still_known(then: T, now: Any) -> T:
    """Return as much of what was revealed then as is revealed now. A figure keeps the value that it had."""
    if isinstance(then, dict) and isinstance(now, dict):
        return cast(T, {key: _still_known(each, now[key]) for key, each in then.items() if key in now})
    if isinstance(then, list) and isinstance(now, list):
        return cast(T, [each for each in then if each in now])
    return cast(T, now) if now is None or now is False else then


def _command(command: Json, sees: _Sees) -> Json:
    # A logged command is plain JSON, so in a forged log its actor can be anything.
    if isinstance(actor := command.get("actor"), str) and sees(actor):
        return command
    return {key: each for key, each in command.items() if key in _PUBLIC_ARGUMENTS}


def _filtered(value: Any, fields: Json, own: bool, sees: _Sees) -> Json:
    cls: type = type(value)
    for name, marks in _marks(cls).items():
        inner = getattr(value, name)
        if name not in fields:
            continue
        if GM_ONLY in marks or (SECRET in marks and not own):
            del fields[name]
        elif isinstance(inner, tuple) and inner and attrs.has(type(inner[0])):
            fields[name] = [
                _filtered(each, written, own, sees)
                for each, written in zip(inner, fields[name], strict=True)
                if not isinstance(each, Term) or sees(each.owner)
            ]
            if 0 < len(fields[name]) < len(inner):
                # One mark for all that is left out, so that a part of a sum is not read as the whole.
                fields[name].insert(len(inner) if sees(inner[0].owner) else 0, {"code": HIDDEN})
        elif attrs.has(type(inner)):
            fields[name] = _filtered(inner, fields[name], own, sees)
    return fields


_Began = tuple[int, ActionBegan]
"""The round in which an action began, and its first event."""


class _RecentActions:
    """How each action within reach of undo began, so that a stream of events can name what is taken back.

    It holds no more than the fold does. Events may come twice, or from the middle of a log.
    """

    def __init__(self) -> None:
        self._standing: deque[_Began] = deque()
        self._undone: dict[int, _Began] = {}
        self._last = self._round = 0

    def note(self, event: Event) -> None:
        if event.seq <= self._last:
            return
        self._last, standing = event.seq, self._standing
        if isinstance(event, RoundBegan):
            self._round = event.round
        elif isinstance(event, ActionBegan):
            standing.append((self._round, event))
            while is_beyond_undo(len(standing), standing[len(standing) > 1][0], self._round):
                standing.popleft()
            self._undone.clear()
        elif isinstance(event, ActionRedone) and event.action in self._undone:
            standing.append(self._undone.pop(event.action))
        elif isinstance(event, ActionUndone | ActionVoided) and standing:
            self._round, began = standing.pop()
            self._undone[began.seq] = self._round, began

    @property
    def latest(self) -> int:
        """The number of the event that began the action in force."""
        return self._standing[-1][1].seq if self._standing else 0

    def find(self, seq: int) -> ActionBegan | None:
        kept = [self._undone[seq]] if seq in self._undone else reversed(self._standing)
        return next((began for _, began in kept if began.seq == seq), None)
