"""Tells the figures of a result line from its words, which differ by language, version and tool."""

import re
import unicodedata

from bolas.rules.sword_world.bcdice.power_roll import NO_SCORE
from bolas.rules.sword_world.bcdice.rolls import AUTOMATIC_FAILURE, AUTOMATIC_SUCCESS, FAILURE, GREAT_SUCCESS, SUCCESS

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
    found = _FIGURE.search(unicodedata.normalize("NFKC", step).replace("−", "-"))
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
