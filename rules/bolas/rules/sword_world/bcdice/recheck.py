"""Works a result line out again from its echoed command and its dice. Only a figure can make it wrong."""

from functools import lru_cache
from typing import Literal, NamedTuple

from bolas.encounter.model.values import changed
from bolas.encounter.text.errors import InvalidInput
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
    OUTCOMES,
    SEPARATOR,
    Cup,
)
from bolas.rules.sword_world.bcdice.tables import TABLES
from bolas.rules.sword_world.bcdice.wording import (
    SWORD_WORLDS_OWN,
    figure_in,
    is_bare_figure,
    outcome_in,
    same_shape,
    shows,
)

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
