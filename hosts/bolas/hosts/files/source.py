"""Points an error at a line of the file that it came from."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import TypeVar

from bolas.encounter.text.errors import BolasError

E = TypeVar("E", bound=BolasError)

_HEADER = re.compile(r"(?im)^[ \t]*+\[\[[ \t]*+(step|combatant)[ \t]*+\]\]")
_PLACE = re.compile(r"(step|combatant)\[([0-9]+)\](?:\.(\w+))?")


class Source:
    """A file's name and text, and a label for each of its combatants."""

    def __init__(self, file: str = "", text: str = "", labels: Sequence[str] = ()) -> None:
        self.file = file
        self._text = text
        self._labels = labels
        self._lines: dict[tuple[str, int, str], int | None] = {}

    def locate(self, error: E) -> E:
        """Name the file in an error, as `file:line` where the line is known, and the combatant that it is about."""
        if error.file:
            return error
        place = _PLACE.match(error.place)
        line = error.details.get("line")
        if place is not None:
            kind, index = place[1], int(place[2]) - 1
            spot = (kind, index, place[3] or str(error.details.get("name", "")))
            line = self._lines[spot] = self._lines[spot] if spot in self._lines else self._line(*spot)
            if kind == "combatant" and index < len(self._labels) and self._labels[index]:
                error.place += f" ({self._labels[index]})"
        elif error.place and not line:
            line = self._line_of_table(re.split(r"[.\[]", error.place)[0])
        return error.in_file(f"{self.file}:{line}" if line else self.file)

    def _line_of_table(self, name: str) -> int | None:
        found = re.search(rf"""(?m)^[ \t]*+\[[ \t"']*+{re.escape(name)}[ \t"']*+\]""", self._text)
        return found and self._text.count("\n", 0, found.start()) + 1

    def _line(self, kind: str, index: int, key: str) -> int | None:
        blocks = self._blocks[kind]
        if index >= len(blocks):
            return None
        line, start = blocks[index]
        following = _HEADER.search(self._text, start)
        block = self._text[start : following.start() if following else None]
        found = re.search(rf"(?im)^[ \t]*+{re.escape(key)}[ \t]*+[=.]", block)
        return line + (block.count("\n", 0, found.start()) if found else 0)

    @cached_property
    def _blocks(self) -> dict[str, list[tuple[int, int]]]:
        """The line of each `[[step]]` and `[[combatant]]` header, and the offset of its end."""
        blocks: dict[str, list[tuple[int, int]]] = {"step": [], "combatant": []}
        line, offset = 1, 0
        for header in _HEADER.finditer(self._text):
            line, offset = line + self._text.count("\n", offset, header.end()), header.end()
            blocks.setdefault(header[1].lower(), []).append((line, offset))
        return blocks
