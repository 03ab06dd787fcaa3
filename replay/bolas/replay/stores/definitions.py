"""A log holds each ability's definition once. The line that first needs one lists it, and sheets give its number."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

from bolas.encounter import limits
from bolas.encounter.abilities.definitions import Ability
from bolas.encounter.codec.as_written import as_written
from bolas.encounter.codec.flaws import Flaw
from bolas.encounter.model.annotations import outlines_of
from bolas.encounter.model.commands import Join
from bolas.encounter.model.events import ActionBegan, CombatantJoined, Event
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.values import FrozenDict, Json
from bolas.encounter.play.ruleset import Ruleset
from bolas.encounter.text.errors import LogError

KEY = "definitions"
_LONGEST_SHARED = 4_096
_text = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Definitions:
    """Those that a log has listed so far, numbered from 1. A log of format 1 lists none: its sheets spell them out."""

    def __init__(self, *, spelled_out: bool = False) -> None:
        self.spelled_out = spelled_out
        self.listed: list[tuple[Json, int]] = []
        """Each as it is stored, with its size."""
        self.numbers: dict[str, int] = {}

    def take(self, fields: Json) -> None:
        """Take the definitions out of a line that is in the log."""
        if KEY not in fields:
            return
        listed = fields.pop(KEY)
        if type(listed) is not list or any(type(each) is not dict for each in listed):
            raise LogError("log_bad_value", cause=Flaw("not_allowed", key=KEY))
        for each in listed:
            text = _text(each)
            self.listed.append((_shared(text) if len(text) <= _LONGEST_SHARED else each, len(text)))
            self.numbers[text] = len(self.listed)


class Line:
    """Swaps definitions and their numbers in one line. The log learns of new ones only once the line is stored."""

    def __init__(self, known: Definitions, ruleset: Ruleset[Any]) -> None:
        self._known, self._ruleset = known, ruleset
        self._new: dict[str, tuple[int, Json]] = {}
        self._size = 0

    def with_new_definitions(self, fields: Json) -> Json:
        return {**fields, KEY: [each for _, each in self._new.values()]} if self._new else fields

    def number(self, value: object, written: Json) -> None:
        """Put numbers in place of the definitions in a sheet or the options, as `written` by the codec."""
        cls: type = type(value)
        for key in () if self._known.spelled_out else _keys_with_definitions(cls):
            if key in written:
                written[key] = _each(self._number_of, getattr(value, key))

    def number_event(self, event: Event, written: Json) -> None:
        if type(event) is CombatantJoined:
            self.number(event.sheet, written["sheet"])
        elif type(event) is ActionBegan and event.command.get("do") == Join.do:
            # A forged command may hold anything, and is kept as it is.
            with suppress(LogError):
                sheet = written["command"].get("combatant")
                self.number(self._ruleset.codec.read(Sheet, sheet), sheet)

    def spell_out(self, cls: type, stored: Any) -> bool:
        """Put definitions in place of the numbers in a stored sheet or options, and tell whether there were any."""
        before = self._size
        for key in _keys_with_definitions(cls) if type(stored) is dict else ():
            if type(stored.get(key)) in (dict, list):
                stored[key] = _each(self._definition_of, stored[key])
        return self._size > before

    def spell_out_sheet(self, stored: Any) -> bool:
        kind = stored.get("kind") if type(stored) is dict else None
        return any(self.spell_out(cls, stored) for cls in self._ruleset.sheets if cls.kind == kind)

    def spell_out_events(self, events: list[Any]) -> None:
        for stored in events:
            if type(stored) is not dict:
                continue
            if "sheet" in stored:
                self.spell_out_sheet(stored["sheet"])
            elif (
                type(command := stored.get("command")) is dict
                and "combatant" in command
                and self.spell_out_sheet(command["combatant"])
            ):
                # A command stays JSON, so it gets its defaults back here.
                codec = self._ruleset.codec
                command["combatant"] = codec.write(codec.read(Sheet, command["combatant"]))

    def _number_of(self, definition: Ability) -> int:
        stored = as_written(definition, short_forms=False)
        text, known = _text(stored), self._known
        self._count(len(text))
        following = len(known.listed) + len(self._new) + 1
        return known.numbers.get(text) or self._new.setdefault(text, (following, stored))[0]

    def _definition_of(self, number: object) -> object:
        if type(number) is not int:
            return number
        if not 0 < number <= len(self._known.listed):
            raise LogError("log_bad_value", cause=Flaw("unknown_definition", name=str(number)[:20]))
        stored, size = self._known.listed[number - 1]
        self._count(size)
        return stored

    def _count(self, size: int) -> None:
        self._size += size
        if self._size > limits.SCENARIO_BYTES:
            raise LogError("limit_definitions", limit=limits.SCENARIO_BYTES // limits.MIB)


@lru_cache(maxsize=1_024)
def _shared(text: str) -> Json:
    """Return one table for a definition, whichever log lists it, so that it is read and checked only once."""
    return FrozenDict(json.loads(text))


def _each(swap: Callable[[Any], object], held: Any) -> object:
    return {name: swap(each) for name, each in held.items()} if isinstance(held, Mapping) else list(map(swap, held))


@cache
def _keys_with_definitions(cls: type) -> list[str]:
    """Return the fields that are a table or a list of definitions."""
    return [
        key
        for key, outline in outlines_of(cls).items()
        for held in outline.options
        if held.kind in ("table", "list")
        and held.parts[-1].kind == "record"
        and issubclass(held.parts[-1].base, Ability)
    ]
