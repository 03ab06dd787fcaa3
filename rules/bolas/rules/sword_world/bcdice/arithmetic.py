"""The arithmetic in commands and on sheets: numbers, dice, `+ - * /` and parentheses."""

import re
from fractions import Fraction
from math import ceil, floor
from operator import add, mod, mul, sub, truediv
from typing import NamedTuple, TypeVar

from bolas.encounter import limits
from bolas.encounter.model.values import frozen
from bolas.encounter.text.errors import InvalidInput
from bolas.rules.sword_world.bcdice.rolls import Cup, listed

N = TypeVar("N", Fraction, float)
_D66 = 66
_MOST_SIDES = 10_000
_DIGITS = re.compile(r"[0-9]+")
_PLAIN_PARENTHESES = re.compile(r"\([0-9/*+\-CURF]+\)")


class Dialect(NamedTuple):
    """How one kind of command reads arithmetic. `letters` after a divisor choose its rounding."""

    dice: bool = False
    rounds_up: bool = False
    letters: tuple[str, ...] = ("U", "C", "R", "F")
    is_exact: bool = False


PLAIN = Dialect()
_SHEET = Dialect(letters=(), is_exact=True)
_EXACTLY = {"+": add, "-": sub, "*": mul, "/": truediv, "%": mod}


class NotACommand(Exception):
    """The text does not follow the grammar that is being tried."""


def bounded(number: int) -> int:
    if abs(number) > limits.NUMBER:
        raise InvalidInput("limit_number", limit=f"{limits.NUMBER:,}")
    return number


class Worked(NamedTuple):
    """An expression's `value`, its `echo` as a command, and its `working` with the dice shown."""

    value: int
    echo: str
    working: str


@frozen
class Number:
    value: int

    def work(self, cup: Cup) -> Worked:
        return Worked(self.value, str(self.value), str(self.value))


@frozen
class Pool:
    count: int
    sides: int

    def work(self, cup: Cup) -> Worked:
        if self.sides == _D66:
            faces = tuple(10 * cup.draw(1)[0] + cup.draw(1)[0] for _ in range(self.count))
        else:
            faces = cup.draw(self.count, self.sides)
        return Worked(sum(faces), f"{self.count}D{self.sides}", f"{sum(faces)}[{listed(faces)}]")


@frozen
class Negated:
    inner: "Expression"

    def work(self, cup: Cup) -> Worked:
        value, echo, working = self.inner.work(cup)
        return Worked(-value, f"-{echo}", f"-{working}")


@frozen
class Grouped:
    inner: "Expression"

    def work(self, cup: Cup) -> Worked:
        value, echo, working = self.inner.work(cup)
        return Worked(value, f"({echo})", f"({working})")


@frozen
class Run:
    """Operations of one precedence, left to right. Each step is an operator, its operand and a rounding letter."""

    first: "Expression"
    steps: tuple[tuple[str, "Expression", str], ...]
    dialect: Dialect

    def work(self, cup: Cup) -> Worked:
        value, echo, working = self.first.work(cup)
        for operator, operand, rounding in self.steps:
            right = operand.work(cup)
            value = bounded(self._apply(value, operator, right.value, rounding))
            echo += operator + right.echo + rounding
            working += operator + right.working + rounding
        return Worked(value, echo, working)

    def _apply(self, left: int, operator: str, right: int, rounding: str) -> int:
        if operator != "/":
            return left * right if operator == "*" else left + right if operator == "+" else left - right
        if right == 0 and self.dialect.dice:
            return 1  # BCDice's own answer.
        exact = Fraction(left, right)
        if rounding == "R":
            return floor(abs(exact) + Fraction(1, 2)) * (-1 if exact < 0 else 1)
        return ceil(exact) if rounding in ("U", "C") or (self.dialect.rounds_up and not rounding) else floor(exact)


Expression = Number | Pool | Negated | Grouped | Run


def value_of(expression: Expression) -> int:
    """Return what an expression without dice comes to."""
    try:
        return expression.work(Cup(())).value
    except ZeroDivisionError:
        raise NotACommand from None


class Scanner:
    """Reads an upper-case command from left to right. `pools` collects the size of each pool, where dice may stand."""

    def __init__(self, text: str, dialect: Dialect = PLAIN) -> None:
        self.pools: list[int] = []
        self._text = text
        self._position = 0
        self._depth = 0
        self._dialect = dialect

    @property
    def finished(self) -> bool:
        return self._position == len(self._text)

    def sees(self, *words: str) -> bool:
        return self._text.startswith(words, self._position)

    def sees_operand(self) -> bool:
        return self.sees(*"+-(0123456789")

    def take(self, *words: str) -> str:
        """Pass over the first of these words that comes next and return it, or else return nothing."""
        for word in words:
            if self.sees(word):
                self._position += len(word)
                return word
        return ""

    def expect(self, *words: str) -> str:
        if word := self.take(*words):
            return word
        raise NotACommand

    def finish(self) -> None:
        if not self.finished:
            raise NotACommand

    def number(self) -> int:
        digits = _DIGITS.match(self._text, self._position)
        if not digits:
            raise NotACommand
        self._position = digits.end()
        return int(digits[0]) if self._dialect.is_exact else bounded(int(digits[0]))

    def sum(self, first: Expression | None = None) -> Expression:
        """Read terms joined by `+` and `-`, after the `first` one if that is given."""
        first = first or self._product()
        steps = []
        while operator := self.take("+", "-"):
            term = self._product()
            if isinstance(term, Negated) and self._dialect.dice:
                operator, term = "+" if operator == "-" else "-", term.inner
            steps.append((operator, term, ""))
        return Run(first, tuple(steps), self._dialect) if steps else first

    def modifier(self) -> int:
        """Read a run such as `+5-2*3`, which may be empty."""
        return value_of(self.sum(Number(0)))

    def operand(self) -> Expression:
        """Read one number, pool or parenthesis, with any signs before it."""
        negative = False
        while sign := self.take("+", "-"):
            negative ^= sign == "-"
        term = self._term()
        return Negated(term) if negative else term

    def _product(self) -> Expression:
        first = self.operand()
        steps = []
        while operator := self.take(*("*/%" if self._dialect.is_exact else "*/")):
            factor = self.operand()
            rounding = self.take(*self._dialect.letters) if operator == "/" else ""
            ceiling = "U" if self._dialect.dice else "C"
            steps.append((operator, factor, ceiling if rounding in ("U", "C") else rounding))
        return Run(first, tuple(steps), self._dialect) if steps else first

    def _term(self) -> Expression:
        if self.take("("):
            self._depth += 1
            if self._depth > limits.NESTING:
                raise InvalidInput("limit_nesting", limit=limits.NESTING)
            inner = self.sum()
            self.expect(")")
            self._depth -= 1
            return Grouped(inner)
        if not self._dialect.dice:
            return Number(self.number())
        count = 1 if self.sees(*(f"D{digit}" for digit in range(1, 10))) else self.number()
        return self._pool(count) if self.take("D") else Number(count)

    def _pool(self, count: int) -> Pool:
        sides = self.number() if self.sees(*"0123456789") else 6
        if not 1 <= sides <= _MOST_SIDES:
            raise InvalidInput("bcdice_sides", limit=f"{_MOST_SIDES:,}")
        self.pools.append(count)
        if sum(self.pools) > limits.POOL_DICE:
            raise InvalidInput("limit_pool", limit=limits.POOL_DICE)
        return Pool(count, sides)


def unrounded_value(text: str, number: type[N]) -> N | None:
    """Return what a sum comes to in one kind of `number`, with `%` for a remainder, or None if it is no sum."""
    scanner = Scanner(text, _SHEET)
    try:
        expression = scanner.sum()
        return _unrounded(expression, number) if scanner.finished else None
    except (NotACommand, InvalidInput, ZeroDivisionError):
        return None


def _unrounded(expression: Expression, number: type[N]) -> N:
    if isinstance(expression, Run):
        value = _unrounded(expression.first, number)
        for operator, operand, _ in expression.steps:
            value = _EXACTLY[operator](value, _unrounded(operand, number))
        return value
    if isinstance(expression, Negated | Grouped):
        return _unrounded(expression.inner, number) * (-1 if isinstance(expression, Negated) else 1)
    return number(value_of(expression))


def fold_parentheses(command: str) -> str:
    """Replace each parenthesis of plain arithmetic by its value, rounding down as BCDice does."""
    for _ in range(limits.NESTING + 1):
        folded = _PLAIN_PARENTHESES.sub(_folded, command)
        if folded == command:
            return command
        command = folded
    raise InvalidInput("limit_nesting", limit=limits.NESTING)


def _folded(parenthesis: re.Match[str]) -> str:
    try:
        return str(value_of(Scanner(parenthesis[0]).operand()))
    except NotACommand:
        return parenthesis[0]
