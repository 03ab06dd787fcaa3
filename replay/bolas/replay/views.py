"""What one side may see. Every side's view of events, statuses and prompts passes through this one filter.

An event's fields are public unless marked `Secret` or `GmOnly`; a term belongs to its owner; a status field is secret
unless its ruleset lists it. What players infer from outcomes is theirs to infer.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any, Self, get_args

import attrs

from bolas.encounter.encounter import Encounter
from bolas.encounter.errors import BolasError
from bolas.encounter.events import ActionBegan, CombatantJoined, Event, Prompted, Term
from bolas.encounter.log import Head
from bolas.encounter.names import unknown
from bolas.encounter.ruleset import Ruleset, SharedStatus
from bolas.encounter.sheet import GM, Sheet
from bolas.encounter.state import State
from bolas.encounter.values import GM_ONLY, SECRET, Json, fields_of

_PUBLIC_STATUS = tuple(SharedStatus.__annotations__)
_PUBLIC_ARGUMENTS = ("do", "actor", "target", "reason")


@cache
def _marks(cls: type) -> dict[str, tuple[object, ...]]:
    return {field.name: get_args(field.type)[1:] for field in fields_of(cls)}


class View:
    """A fight as JSON values, as `viewer` may see it: `gm`, or a side."""

    def __init__(self, ruleset: Ruleset[Any], sheets: Iterable[Sheet], viewer: str = GM) -> None:
        self.ruleset = ruleset
        self.viewer = viewer
        self.names: dict[str, str] = {}
        self._sides: dict[str, list[str]] = {}
        for sheet in sheets:
            self._meet(sheet)

    @classmethod
    def of(cls, encounter: Encounter, viewer: str = GM) -> Self:
        """Return a view of an open encounter, refusing a viewer who is not in it."""
        view = cls(encounter.ruleset, encounter.sheets, viewer)
        view.check_viewer()
        return view

    def check_viewer(self) -> None:
        """Refuse a viewer who is neither the GM nor a side met so far."""
        known = dict.fromkeys([GM, *(side for sides in self._sides.values() for side in sides)])
        if self.viewer not in known:
            raise unknown("side", self.viewer, known)

    def sees(self, who: str | None) -> bool:
        """Tell whether the viewer may see a combatant's secrets."""
        # After an undone join, one id can have served two sides. Then its secrets are the GM's alone.
        return self.viewer == GM or self._sides.get(who or "") == [self.viewer]

    def event(self, event: Event) -> Json:
        """Return an event without what the viewer may not see. Give events in order when streaming."""
        if isinstance(event, CombatantJoined):
            self._meet(event.sheet)
        fields = self.ruleset.codec.write(event)
        if self.viewer == GM:
            return fields
        if isinstance(event, ActionBegan):
            return {key: self._command(each) if isinstance(each, dict) else each for key, each in fields.items()}
        return self._filtered(event, fields, self.sees(getattr(event, "who", None)))

    def status(self, state: State[Any], who: str) -> Json:
        """Return the status fields of one combatant that the viewer may see."""
        status = self.ruleset.full_status(state, who)
        if self.sees(who):
            return status
        return {key: each for key, each in status.items() if key in (*_PUBLIC_STATUS, *self.ruleset.public_status)}

    def statuses(self, state: State[Any]) -> dict[str, Json]:
        """Return everyone's status, by id."""
        return {who: self.status(state, who) for who in state.combatants}

    def prompt(self, prompt: Prompted | None) -> Json | None:
        """Return an open prompt. Another side's says only who is asked, and for what."""
        if prompt is None:
            return None
        fields = self.event(prompt)
        return {key: fields[key] for key in ("seq", "who", "purpose", "dice", "options") if key in fields}

    def head(self, head: Head) -> Json:
        """Return what the viewer may know of a log's head: never the seed, and only who the others are."""
        write = self.ruleset.codec.write
        return {
            "viewer": self.viewer,
            "ruleset": self.ruleset.id,
            "title": head.title,
            "combatants": [
                write(sheet) if self.sees(sheet.id) else {"id": sheet.id, "side": sheet.side, "name": sheet.name}
                for sheet in head.sheets
            ],
        }

    def error(self, error: BolasError) -> BolasError:
        """Return an error without the figures that it gives of a combatant whose secrets the viewer may not see."""
        who = error.details.get("who")
        if not isinstance(who, str) or self.sees(who):
            return error
        details = {k: v for k, v in error.details.items() if k == "prompt" or not isinstance(v, int)}
        return type(error)(error.code, **details).at(error.place)

    def _meet(self, sheet: Sheet) -> None:
        self.names[sheet.id] = sheet.name or sheet.id
        sides = self._sides.setdefault(sheet.id, [])
        if sheet.side not in sides:
            sides.append(sheet.side)

    def _command(self, command: Json) -> Json:
        # A logged command is plain JSON, so in a forged log its actor can be anything.
        if isinstance(actor := command.get("actor"), str) and self.sees(actor):
            return command
        return {key: each for key, each in command.items() if key in _PUBLIC_ARGUMENTS}

    def _filtered(self, value: Any, fields: Json, own: bool) -> Json:
        cls: type = type(value)
        for name, marks in _marks(cls).items():
            inner = getattr(value, name)
            if name not in fields:
                continue
            if GM_ONLY in marks or (SECRET in marks and not own):
                del fields[name]
            elif isinstance(inner, tuple) and inner and attrs.has(type(inner[0])):
                fields[name] = [
                    self._filtered(each, written, own)
                    for each, written in zip(inner, fields[name], strict=True)
                    if not isinstance(each, Term) or self.sees(each.owner)
                ]
                if 0 < len(fields[name]) < len(inner):
                    # One mark for all that is left out, so that a part of a sum is not read as the whole.
                    fields[name].insert(len(inner) if self.sees(inner[0].owner) else 0, {"code": "hidden"})
            elif attrs.has(type(inner)):
                fields[name] = self._filtered(inner, fields[name], own)
        return fields
