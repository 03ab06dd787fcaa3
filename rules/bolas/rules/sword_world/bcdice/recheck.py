"""Works a result line out again from its echoed command and its dice.

Only a figure can make it wrong, since the words differ by language, version and tool.
"""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from bolas.encounter.model.values import changed
from bolas.encounter.text.errors import InvalidInput
from bolas.encounter.text.names import half_width
from bolas.rules.sword_world.bcdice.arithmetic import NotACommand
from bolas.rules.sword_world.bcdice.checks import AUTOMATIC, DiceSum, TranscendentCheck, read_check
from bolas.rules.sword_world.bcdice.power_grammar import read_echo
from bolas.rules.sword_world.bcdice.power_roll import CRITICALS, NO_SCORE, PowerRoll
from bolas.rules.sword_world.bcdice.results import Kind, Result
from bolas.rules.sword_world.bcdice.rolls import (
    AUTOMATIC_FAILURE,
    AUTOMATIC_SUCCESS,
    FACES,
    FAILURE,
    GREAT_SUCCESS,
    OUTCOMES,
    SEPARATOR,
    SUCCESS,
    TABLES,
    Cup,
)

# Each outcome in Japanese, Chinese, Korean and English.
_OUTCOMES = {
    AUTOMATIC_SUCCESS: r"自[動动]的?成功|자동적? ?성공|auto(?:matic)?[ -]success",
    AUTOMATIC_FAILURE: r"自[動动]的?失[敗败]|자동적? ?실패|auto(?:matic)?[ -]fail(?:ure)?",
    GREAT_SUCCESS: r"超成功|초성공|super success",
    SUCCESS: r"成功|성공|success",
    FAILURE: r"失[敗败]|실패|failure",
}
_OUTCOME = re.compile(
    rf"[*_`]{{0,3}}(?:{'|'.join(f'({words})' for words in _OUTCOMES.values())})(?![^\W_]|[(（])", re.I
)
# Other games' bots write 自動成功 and 自動失敗 too, for other dice.
SWORD_WORLDS_OWN = re.compile("(?:自動的|自动|자동적? ?)(?:成功|失[敗败]|성공|실패)$")

_FIGURE = re.compile(r"2D:\[[0-9, ]*+\]=[0-9,]*+|[-(*]{0,40}+[0-9][0-9+*/()\[\],.URF-]*+")
_SPACED_OPERATOR = re.compile(r" ?([+*/,=-]) ?")
_DIGITS = re.compile("[0-9]+")


def outcome_in(step: str) -> str | None:
    """Return the outcome that a step names, as BCDice says it in Japanese, if its wording is a known one."""
    found = _OUTCOME.match(step)
    return list(_OUTCOMES)[found.lastindex - 1] if found and found.lastindex else None


def figure_in(step: str) -> str:
    """Return the first run of numbers and operators in a step, or nothing if it is all words."""
    found = _FIGURE.search(half_width(step))
    return found[0] if found else ""


def is_bare_figure(step: str) -> bool:
    return _FIGURE.fullmatch(step) is not None


def shows(step: str, figure: str) -> bool:
    """Tell whether a step gives a figure, whatever words, spacing, emphasis or punctuation go with it."""
    if step == figure:
        return True
    # Markdown takes the stars of a roll without a score for emphasis.
    figure = figure.replace(NO_SCORE, "")
    for spelling in (step, _SPACED_OPERATOR.sub(r"\1", step)):
        found = figure_in(spelling.replace(NO_SCORE, ""))
        if figure in (found, found.rstrip(".,()[]*URF").lstrip("*(")):
            return True
    return False


def same_shape(step: str, figure: str) -> bool:
    """Tell whether a step differs from a figure only in its numbers."""
    return _DIGITS.sub("0", step).lstrip("-") == _DIGITS.sub("0", figure).lstrip("-")


Finding = Literal["ok", "wrong", "doubtful", "unchecked"]
Command = PowerRoll | DiceSum | TranscendentCheck

_WRONG_COUNT_OF_DICE = ("bcdice_too_few_dice", "unused_dice")
_BY_DOUBLES = (AUTOMATIC_SUCCESS, AUTOMATIC_FAILURE)
# A table rolls the same commands all evening, and reading one costs more than rolling it.
_read_check = lru_cache(maxsize=4096)(read_check)
_read_echo = lru_cache(maxsize=4096)(read_echo)


class Recheck(NamedTuple):
    """What a line comes to, and the line `expected` where it differs and its dice allow one.

    A `doubtful` line is wrong for Sword World, but another game's bot could have written it.
    """

    verdict: Finding
    expected: str = ""


def recheck(result: Result) -> Recheck:
    """Compare a result with what Sword World gives for the same command and dice."""
    return _recheck(result.kind, result.text, result.steps)


# Two dice fall in only 36 ways, so whole lines come again too.
@lru_cache(maxsize=8192)
def _recheck(kind: Kind, text: str, steps: tuple[str, ...]) -> Recheck:
    result = Result(kind, "", text, steps)
    if result.kind == "table":
        return _recheck_row(result)
    if result.kind == "other" or not result.rolls:
        return Recheck("unchecked")
    echo, *shown = result.steps
    try:
        command, faces = _command_and_faces(result)
        if not FACES.issuperset(faces):
            return Recheck("wrong")
        cup = Cup.holding(faces)
        line = command.roll(cup).text
        cup.check_empty()
    except (NotACommand, InvalidInput) as error:
        miscounted = isinstance(error, InvalidInput) and error.code in _WRONG_COUNT_OF_DICE
        return Recheck("wrong" if miscounted and not _may_be_foreign(result) else "unchecked")
    expected = line.split(SEPARATOR)[1:]
    verdict = "ok" if shown == expected else _compare(result, command, shown, expected)
    if verdict == "wrong" and isinstance(command, DiceSum) and "/" in echo:
        # Games differ on rounding.
        verdict = "doubtful"
    return Recheck(verdict, line if verdict in ("wrong", "doubtful") else "")


def _command_and_faces(result: Result) -> tuple[Command, tuple[int, ...]]:
    echo, _, *later = result.steps
    if result.kind == "power":
        working = later[0] if later else ""
        # The working counts only for its halving or its like, and a cache is no use if it is always in the key.
        power = _read_echo(echo, figure_in(working.replace(" ", "")) if _is_scaled(working) else "")
        return power, tuple(face for at, pair in enumerate(result.rolls) for face in pair[: power.dice_rolled(at)])
    check = _read_check(echo[1:-1])
    if isinstance(check, TranscendentCheck) and result.rolls == [(6, 6)]:
        check = changed(check, ends_on_double_sixes=True)
    return check, tuple(face for faces in result.rolls for face in faces)


def _is_scaled(working: str) -> bool:
    return "/" in working or "*" in working.replace(NO_SCORE, "")


def _may_be_foreign(result: Result) -> bool:
    """Tell whether a sum has words that are not Sword World's, as a command of another game's own would."""
    return result.kind == "sum" and not all(
        outcome_in(step) or is_bare_figure(step.partition(" ")[0]) for step in result.steps[1:]
    )


def _compare(result: Result, command: Command, shown: list[str], expected: list[str]) -> Finding:
    if len(shown) > 1 and expected and shown[0] == f"{expected[0]}[{expected[0]}]":
        shown = shown[1:]  # Some versions spell out even a single die.
    due = expected[-1] if expected and expected[-1] in OUTCOMES else None
    figures = [step for step in expected if step not in (due, NO_SCORE)]
    if not all(map(figure_in, figures)) or not figures:
        return "unchecked" if _may_be_foreign(result) else "wrong"
    steps = [step for step in shown if figure_in(step) or outcome_in(step)]
    if not any(step.endswith(CRITICALS) for step in steps[:-1]) and len(steps) < len(figures):
        # A wording may mark criticals without counting them.
        figures = [figure for figure in figures if not figure.endswith(CRITICALS)]
    for step, figure in zip(steps, figures, strict=False):
        if not shows(step, figure.removesuffix(CRITICALS)):
            return "unchecked" if _may_be_foreign(result) and not same_shape(step, figure) else "wrong"
    if len(steps) < len(figures):
        return "unchecked"
    last = steps[len(figures) - 1]
    after = [step for step in shown[len(shown) - shown[::-1].index(last) :] if step.strip("*")]
    if any(map(is_bare_figure, steps[len(figures) :])):
        # After a remark, a further figure may be the writer's own, such as the HP left.
        return "unchecked" if _may_be_foreign(result) or not is_bare_figure(last) else "wrong"
    said = next(filter(None, map(outcome_in, after)), None)
    if isinstance(command, PowerRoll):
        return _compare_fumble(said, due, has_words=bool(after))
    if said is None:
        return "unchecked" if due or after else "ok"
    return _compare_outcome(result, command, said, due, int(figures[-1]))


def _compare_fumble(said: str | None, due: str | None, *, has_words: bool) -> Finding:
    if due is None:
        return "wrong" if said == AUTOMATIC_FAILURE else "ok"
    if not has_words:
        return "unchecked"
    return "ok" if said in (None, FAILURE, AUTOMATIC_FAILURE) else "wrong"


def _compare_outcome(
    result: Result, command: DiceSum | TranscendentCheck, said: str, due: str | None, total: int
) -> Finding:
    if said == due:
        return "ok"
    if due is None or command.target is None:
        if said not in _BY_DOUBLES:
            return "unchecked"
        return "ok" if AUTOMATIC.get(result.rolls[0]) == said else "doubtful"
    if isinstance(command, DiceSum) and due in _BY_DOUBLES and said == command.target.outcome(total):
        # A bot that knows nothing of doubles goes by the total alone.
        return "unchecked" if due.endswith(said) else "doubtful"
    return "doubtful" if said in _BY_DOUBLES and not SWORD_WORLDS_OWN.search(result.text) else "wrong"


def _recheck_row(result: Result) -> Recheck:
    table = next(table for table in TABLES.values() if result.steps[0].startswith(table.titles))
    face = result.rolls[0][0]
    row = table.row_told_by(result.steps[1])
    if face not in FACES:
        return Recheck("wrong")
    if row is None:
        return Recheck("unchecked")
    return Recheck("ok") if row == face else Recheck("wrong", result.steps[0] + SEPARATOR + table.row_text(face, "ja"))
