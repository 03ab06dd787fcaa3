"""The rolls in a chat palette, such as `2d+{命中}+0 命中力／長剣1H`, with their variables filled in."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Literal, NamedTuple

from bolas.encounter.authoring import InvalidInput, limits
from bolas.rules.sword_world.bcdice.arithmetic import NotACommand, Scanner, value_of
from bolas.rules.sword_world.bcdice.power_grammar import read_power_roll
from bolas.rules.sword_world.ytsheet.fields import narrow

_MOST_LINES = 5_000
_DEFINITION = re.compile(r"[/／]{2}([^=＝]+)[=＝](.*)")
_VARIABLE = re.compile(r"[{｛]([^{}｛｝]+)[}｝]")
_ROLL = re.compile(r"S?(?:(?P<power>K[0-9{].*)|(?P<count>[0-9]{1,2})D6?(?P<modifier>[+-].*?)?(?:[<>]=?.*)?)")


class Line(NamedTuple):
    """A roll of `dice`, or on the `power` table, and its `label`. It is `unread` if its figures are in doubt."""

    kind: Literal["dice", "power", "unread"]
    label: str
    text: str
    modifier: int = 0
    dice: int = 0
    power: int = 0
    critical: int = 0


class Palette:
    """A palette's lines, and the variables that it or its piece defines, by name in any case and width."""

    def __init__(self, text: str, values: Mapping[str, str]) -> None:
        self.lines = [line[: limits.TEXT_LENGTH] for each in text.splitlines() if (line := each.strip())]
        if len(self.lines) > _MOST_LINES:
            raise InvalidInput("limit_palette", limit=f"{_MOST_LINES:,}")
        defined = ((each[1], each[2]) for each in map(_DEFINITION.fullmatch, self.lines) if each)
        pairs = (*values.items(), *defined)
        self.values = {_folded(name): value.strip()[: limits.TEXT_LENGTH] for name, value in pairs}

    def text(self, *names: str) -> str:
        """Return the first of these variables that has a value, as it is written."""
        return next((value for name in names if (value := self.values.get(_folded(name)))), "")

    def figure(self, *names: str) -> int | None:
        """Return what the first of these variables comes to, as the dice bot would work it out."""
        return _sum(self._filled(self.text(*names)))

    def rolls(self) -> Iterator[Line]:
        """Yield each line that rolls dice. Its label may come before the command or after it."""
        for line in (each for each in self.lines if not _DEFINITION.match(each)):
            first, *rest = line.split()
            for command, label in ((first, rest), *((last, [first, *rest[:-1]]) for last in rest[-1:])):
                if found := _ROLL.fullmatch(self._filled(command)):
                    yield _read(found, " ".join(label), line)
                    break

    def _filled(self, text: str) -> str:
        # One variable at a time, so that definitions which multiply one another stop at the limit.
        for _ in range(limits.TEXT_LENGTH // 10):
            found = _VARIABLE.search(text)
            if found is None or _folded(found[1]) not in self.values or len(text) > limits.TEXT_LENGTH:
                break
            text = text.replace(found[0], self.values[_folded(found[1])] or "0")
        return "".join(narrow(text).upper().split())


def _folded(name: str) -> str:
    return narrow(name).upper()


def _sum(text: str) -> int | None:
    with suppress(NotACommand, InvalidInput):
        scanner = Scanner(text if len(text) <= limits.TEXT_LENGTH else "")
        expression = scanner.sum()
        return value_of(expression) if scanner.finished else None
    return None


def _read(roll: re.Match[str], label: str, line: str) -> Line:
    if roll["power"] and len(roll[0]) <= limits.TEXT_LENGTH:
        with suppress(NotACommand, InvalidInput):
            read = read_power_roll(roll["power"], is_2_5=True)
            return Line("power", label, line, read.modifier, power=read.power, critical=read.critical)
    elif roll["count"] and (modifier := _sum(f"0{roll['modifier'] or ''}")) is not None:
        return Line("dice", label, line, modifier, int(roll["count"]))
    return Line("unread", label, line)
