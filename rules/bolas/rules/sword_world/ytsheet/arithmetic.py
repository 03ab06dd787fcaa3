"""The sums that people type into a sheet, such as `50+30` or `(12+3)*2`."""

import re
import unicodedata
from collections import deque
from fractions import Fraction
from functools import lru_cache

from bolas.encounter.authoring import limits

# What NFKC leaves alone: the dingbat circled digits, the dashes, and the signs for times and divided by.
_PLAIN = str.maketrans(
    {
        **{chr(first + n): str(n + 1) for first in (0x2776, 0x2780, 0x278A) for n in range(10)},
        **dict.fromkeys("ー―−‐–—─", "-"),
        "×": "*",
        "÷": "/",
    }
)
_TOKEN = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+|\S")


def narrow(text: str) -> str:
    """Return a figure with plain digits and signs, whatever their width or circling."""
    return unicodedata.normalize("NFKC", text).translate(_PLAIN).strip()


@lru_cache(maxsize=256)
def evaluate(text: str) -> Fraction | None:
    """Return the exact value of whole numbers joined by `+ - * / % ( )`, or None for anything else."""
    if len(text) > limits.TEXT_LENGTH:
        return None
    tokens = deque(_TOKEN.findall(narrow(text)))
    try:
        value = _sum(tokens, 0)
    except (IndexError, ValueError, ZeroDivisionError):
        return None
    return None if tokens else value


def _sum(tokens: deque[str], depth: int) -> Fraction:
    value = _product(tokens, depth)
    while tokens and tokens[0] in ("+", "-"):
        sign = 1 if tokens.popleft() == "+" else -1
        value += sign * _product(tokens, depth)
    return value


def _product(tokens: deque[str], depth: int) -> Fraction:
    value = _operand(tokens, depth)
    while tokens and tokens[0] in ("*", "/", "%"):
        operator, right = tokens.popleft(), _operand(tokens, depth)
        value = value * right if operator == "*" else value / right if operator == "/" else value % right
    return value


def _operand(tokens: deque[str], depth: int) -> Fraction:
    token = tokens.popleft()
    if depth > limits.NESTING or not token.isascii():
        raise ValueError(token)
    if token in ("+", "-"):
        return _operand(tokens, depth + 1) * (1 if token == "+" else -1)
    if token != "(":
        return Fraction(int(token.replace(",", "")))
    value = _sum(tokens, depth + 1)
    if tokens.popleft() != ")":
        raise ValueError(token)
    return value
