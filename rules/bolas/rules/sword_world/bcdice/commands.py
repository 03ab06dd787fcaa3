"""Takes a command line apart (repeats, the secret mark, the comment) and rolls it."""

import re
import unicodedata
from typing import Protocol

from bolas.encounter import limits
from bolas.encounter.model.values import changed, frozen
from bolas.encounter.text.errors import InvalidInput
from bolas.encounter.text.names import half_width
from bolas.rules.sword_world.bcdice.arithmetic import Grouped, NotACommand, Scanner
from bolas.rules.sword_world.bcdice.checks import read_check
from bolas.rules.sword_world.bcdice.picks import read_choice, read_pick
from bolas.rules.sword_world.bcdice.power_grammar import read_power_roll
from bolas.rules.sword_world.bcdice.rolls import SEPARATOR, TABLES, Cup, Dice, Roll, TableRoll

SYSTEMS = ("sw2.0", "sw2.5")
_MOST_REPEATS = 100
_REPEAT = re.compile(r"(?P<secret>S?)(?:REPEAT|REP|X)(?P<times>[0-9]+)\s+(?P<command>.+)", re.IGNORECASE | re.DOTALL)
_POWER_ROLL = re.compile(r"(?:H|OH|DB)?K")
_UNSUPPORTED = re.compile(r"A?ABT$|BIB\[|[0-9]+[BRU][0-9]|[0-9]+D[0-9]*[KD][HL]")


class Command(Protocol):
    def roll(self, cup: Cup) -> Roll: ...


@frozen
class Answer:
    """A command that BCDice knows, but answers without rolling."""

    text: str

    def roll(self, cup: Cup) -> Roll:
        return Roll(text=self.text)


@frozen
class Hidden:
    command: Command

    def roll(self, cup: Cup) -> Roll:
        return changed(self.command.roll(cup), secret=True)


@frozen
class Repeat:
    times: int
    command: Command

    def roll(self, cup: Cup) -> Roll:
        rolls = [self.command.roll(cup) for _ in range(self.times)]
        text = "\n\n".join(f"#{number}\n{each.text}" for number, each in enumerate(rolls, 1))
        return Roll(text=text, secret=rolls[0].secret)


def roll(command: str, *, system: str = "sw2.5", dice: Dice = None, language: str = "en") -> Roll:
    """Evaluate a BCDice command for `sw2.0` or `sw2.5`, and return the result as BCDice writes it.

    `dice` is the faces in the order drawn, all of which must be used, or a function that returns one face of a D6.
    Without it the operating system rolls. `language` is that of the rows of `FT` and `TT`.
    A command that BCDice does not know, or that is not supported here, is `InvalidInput`.
    """
    is_2_5 = _system_id(system) == "sw2.5"
    if len(command) > limits.TEXT_LENGTH:
        raise InvalidInput("limit_text", limit=f"{limits.TEXT_LENGTH:,}")
    try:
        parsed = _read_line(command.strip(), is_2_5, language)
    except NotACommand:
        raise _why_unknown(command.strip()) from None
    cup = Cup(dice)
    result = parsed.roll(cup)
    cup.check_empty()
    return changed(result, dice=tuple(cup.drawn), sides=tuple(cup.sides))


def _system_id(system: str) -> str:
    name = "".join(unicodedata.normalize("NFKC", system).lower().split()).replace("swordworld", "sw").replace("_", ".")
    if name not in SYSTEMS:
        raise InvalidInput("unknown_name", name=system[:100], known=SYSTEMS).at("system")
    return name


def _read_line(line: str, is_2_5: bool, language: str) -> Command:
    repeat = _REPEAT.fullmatch(line)
    if not repeat:
        return _read_single(line, is_2_5, language)
    repeated = _read_repeat(int(repeat["times"]), repeat["command"], is_2_5, language)
    return Hidden(repeated) if repeat["secret"] else repeated


def _read_repeat(times: int, line: str, is_2_5: bool, language: str) -> Command:
    if _REPEAT.fullmatch(line):
        return Answer("Repeatコマンドの重複はできません")
    if not 1 <= times <= _MOST_REPEATS:
        return Answer(f"繰り返し回数は1以上、{_MOST_REPEATS}以下としてください")
    try:
        return Repeat(times, _read_single(line, is_2_5, language))
    except NotACommand:
        return Answer(f"繰り返し対象のコマンドが実行できませんでした ({line})")


def _read_single(line: str, is_2_5: bool, language: str) -> Command:
    is_secret = line.startswith(("S", "s"))
    word = line.split(maxsplit=1)[0] if line else ""
    command = read_choice(line[is_secret:]) or _read_word(word[is_secret:], is_2_5, language)
    return Hidden(command) if is_secret else command


def _read_word(word: str, is_2_5: bool, language: str) -> Command:
    if not word.isascii():
        raise NotACommand
    word = word.upper()
    if pick := read_pick(word, is_2_5=is_2_5):
        return pick
    if word in TABLES:
        return TableRoll(TABLES[word], language)
    if _UNSUPPORTED.match(word):
        raise InvalidInput("bcdice_not_supported", command=word[:100])
    if word.startswith("C"):
        return _calculate(word[1:])
    return read_power_roll(word, is_2_5=is_2_5) if _POWER_ROLL.match(word) else read_check(word)


def _calculate(arithmetic: str) -> Answer:
    scanner = Scanner(arithmetic)
    expression = scanner.sum()
    scanner.finish()
    if not isinstance(expression, Grouped):
        expression, arithmetic = Grouped(expression), f"({arithmetic})"
    try:
        value, echo, _ = expression.work(Cup(()))
    except ZeroDivisionError:
        return Answer(f"c{arithmetic}{SEPARATOR}ゼロ除算が発生したため計算できませんでした")
    return Answer(f"c{echo}{SEPARATOR}{value}")


def _why_unknown(line: str) -> InvalidInput:
    narrow = half_width(line)[: limits.TEXT_LENGTH]
    if _is_known_in_2_5(line):
        return InvalidInput("bcdice_needs_2_5", command=line[:100])
    if _is_known_in_2_5(narrow):
        return InvalidInput("bcdice_full_width", command=line[:100], suggestion=narrow[:100])
    return InvalidInput("bcdice_unknown", command=line[:100])


def _is_known_in_2_5(line: str) -> bool:
    try:
        _read_line(line, True, "en")
    except (NotACommand, InvalidInput):
        return False
    return True
