"""Sums of dice with an optional target, and the `2D6@n` check that rolls again on a critical."""

import operator
from collections.abc import Callable

from bolas.encounter.model.values import frozen
from bolas.rules.sword_world.bcdice.arithmetic import (
    Dialect,
    Expression,
    NotACommand,
    Pool,
    Scanner,
    fold_parentheses,
    value_of,
)
from bolas.rules.sword_world.bcdice.power_roll import LOWEST_CRITICAL
from bolas.rules.sword_world.bcdice.rolls import (
    AUTOMATIC_FAILURE,
    AUTOMATIC_SUCCESS,
    FAILURE,
    GREAT_SUCCESS,
    SUCCESS,
    Cup,
    Roll,
    check_chain,
    check_result,
    listed,
    signed,
)

_GREAT_TOTAL = 41
AUTOMATIC: dict[tuple[int, ...], str] = {(1, 1): AUTOMATIC_FAILURE, (6, 6): AUTOMATIC_SUCCESS}
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    "<>": operator.ne,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
_OTHER_SPELLINGS = {"=>": ">=", "=<": "<=", "!=": "<>", "=!": "<>", "==": "="}


@frozen
class Target:
    """A comparison, and the number to compare with unless that is `?`."""

    comparison: str
    number: int | None

    def __str__(self) -> str:
        return f"{self.comparison}{'?' if self.number is None else self.number}"

    def outcome(self, total: int) -> str | None:
        """Return the outcome by the total alone."""
        if self.number is None:
            return None
        return SUCCESS if _COMPARISONS[self.comparison](total, self.number) else FAILURE


@frozen
class DiceSum:
    """A command such as `2D6+5>=12`. Doubles decide it only where it has a target and rolls just 2D6."""

    expression: Expression
    target: Target | None

    def roll(self, cup: Cup) -> Roll:
        start = len(cup.drawn)
        total, echo, working = self.expression.work(cup)
        faces = tuple(cup.drawn[start:])
        steps = [f"({echo}{self.target or ''})", working, str(total)]
        if isinstance(self.expression, Pool) and self.expression.count <= 1:
            del steps[1]
        by_doubles = AUTOMATIC.get(faces) if cup.sides[start:] == [6, 6] and "D66" not in echo else None
        return check_result(steps, (by_doubles or self.target.outcome(total)) if self.target else None)


@frozen
class TranscendentCheck:
    """A command such as `2D6@10+15>=30`. Until September 2023, BCDice rolled no more after first double 6s."""

    critical: int
    modifier: int
    target: Target | None
    ends_on_double_sixes: bool = False

    def roll(self, cup: Cup) -> Roll:
        echo = f"(2D6@{self.critical}{signed(self.modifier)}{self.target or ''})"
        if self.critical < LOWEST_CRITICAL:
            return check_result(
                [echo, f"クリティカル値が小さすぎます。{LOWEST_CRITICAL}以上を指定してください。"], None
            )
        pairs = [cup.draw(2)]
        while sum(pairs[-1]) >= self.critical and not (self.ends_on_double_sixes and pairs == [(6, 6)]):
            check_chain(len(pairs))
            pairs.append(cup.draw(2))
        rolled = sum(map(sum, pairs))
        total = rolled + self.modifier
        working = str(rolled) + "".join(f"[{listed(pair)}]" for pair in pairs) + signed(self.modifier)
        outcome = (AUTOMATIC.get(pairs[0]) or self.target.outcome(total)) if self.target else None
        if outcome == SUCCESS and len(pairs) > 1 and total >= _GREAT_TOTAL:
            outcome = GREAT_SUCCESS
        return check_result([echo, working, str(total)], outcome)


def read_check(command: str) -> DiceSum | TranscendentCheck:
    """Read an upper-case command that adds up dice."""
    scanner = Scanner(fold_parentheses(command), Dialect(rounds_up=True))
    if scanner.take("2D6@", "2D@"):
        check = TranscendentCheck(scanner.number(), scanner.modifier(), _read_target(scanner))
        if check.target and (check.target.comparison not in (">", ">=") or check.target.number is None):
            raise NotACommand
        return check
    try:
        return _read_sum(command)
    except NotACommand:
        # A count in parentheses, as in (1+1)D6.
        return _read_sum(fold_parentheses(command))


def _read_sum(command: str) -> DiceSum:
    scanner = Scanner(command, Dialect(dice=True))
    expression = scanner.sum()
    if not scanner.pools:
        raise NotACommand
    return DiceSum(expression, _read_target(scanner))


def _read_target(scanner: Scanner) -> Target | None:
    if scanner.finished:
        return None
    comparison = scanner.expect(*_OTHER_SPELLINGS, *_COMPARISONS)
    pools = len(scanner.pools)
    number = None if scanner.take("?") else scanner.sum()
    scanner.finish()
    if len(scanner.pools) > pools:
        raise NotACommand
    return Target(_OTHER_SPELLINGS.get(comparison, comparison), None if number is None else value_of(number))
