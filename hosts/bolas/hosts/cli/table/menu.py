"""Folds a long list of commands into a menu that fits on a screen."""

from collections.abc import Sequence

import attrs

from bolas.encounter.commands import Command
from bolas.encounter.wire import fields_of
from bolas.replay.narration import Narrator

ROWS = 16

Row = tuple[Command, ...]
"""One command, or several that open a menu of their own."""


def rows_for(commands: Sequence[Command]) -> list[Row]:
    """Part commands by the first thing in which they differ, and go on parting while the menu has room."""
    rows = _parted(tuple(commands))
    while True:
        room = ROWS - len(rows)
        parts = [_parted(row) for row in rows]
        # The row that costs least to open goes first, so that a long run of aims is the last to be spelled out.
        fitting = [index for index, each in enumerate(parts) if 1 < len(each) <= room + 1]
        if not fitting:
            return rows
        index = min(fitting, key=lambda index: len(parts[index]))
        rows[index : index + 1] = parts[index]


def label(row: Row, narrator: Narrator) -> str:
    """Return a command's words, or the words for what several have in common."""
    if len(row) == 1:
        return narrator.command(row[0])
    first, *others = (narrator.view.ruleset.codec.write(command) for command in row)
    required = {field.name for field in fields_of(type(row[0])) if field.default is attrs.NOTHING}
    shared = {key: value for key, value in first.items() if all(other.get(key) == value for other in others)}
    open_ended = {key: "…" for key in required if isinstance(first.get(key), str)}
    words = narrator.catalogue.word("command", row[0].do, open_ended | shared)
    return narrator.catalogue.text("play.group", command=words, count=len(row))


def _parted(row: Row) -> list[Row]:
    for key in ("do", *(field.name for field in fields_of(type(row[0])))) if row else ():
        parts: dict[str, list[Command]] = {}
        for command in row:
            parts.setdefault(repr(getattr(command, key)), []).append(command)
        if len(parts) > 1:
            return [tuple(part) for part in parts.values()]
    return [row[:1]] if row else []
