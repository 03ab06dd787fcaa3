"""Works out again the lines of ytchat's own roller, which is not BCDice.

    威力20 C値10 →  8[6+4=10:クリティカル!] + 3[2+3=5] +5 = 16
    2D6>=12 →  7[3,4] +5 = 12 → 成功
    2D6,1D6 → 7[3,4]+2[2]　HP:12/26 [-9]

A line is written again from its dice, and is wrong if the numbers differ. It does not say by how much a roll was
shifted, so a shifted total is taken as it stands.
"""

import operator
import re
from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from bolas.rules.sword_world.bcdice.arithmetic import unrounded_value
from bolas.rules.sword_world.bcdice.checks import AUTOMATIC
from bolas.rules.sword_world.bcdice.recheck import Recheck, outcome_in
from bolas.rules.sword_world.bcdice.results import Kind
from bolas.rules.sword_world.bcdice.rolls import AUTOMATIC_SUCCESS, FACES, FAILURE, SUCCESS
from bolas.rules.sword_world.decisions.rolls.power_table import (
    HIGHEST_POWER,
    HIGHEST_ROLL,
    LOWEST_ROLL,
    power_row,
    read_row,
)

# By Power and roll, where ytchat's Power Table is not BCDice's. No third source settles them.
OWN_CELLS = {(53, 10): 13, (92, 7): 19, (97, 4): 11, (97, 11): 27}

_LONGEST_LINE = 4_000
_N = "[0-9]{1,9}"
_POWER = rf"威力(?P<powers>{_N}(?:>{_N}){{0,30}}+)(?: C値(?P<critical>{_N}))?(?: GF)?"
_POOL = rf"{_N}D{_N}(?:@{_N})?"
_POOLS = (
    rf"(?<![!-9;-~])(?P<pools>{_POOL}(?:[+,]{_POOL}){{0,20}}+)(?:(?P<sign>[<>]=?|==)(?P<targets>[0-9|-]{{1,80}}+))?"
)
# The druid's spells have tables of their own, under their names.
_OPENING = re.compile(
    rf"(?:{_POWER}|{_POOLS}|(?<![ァ-ヴー])[ァ-ヴー]{{4,12}}+(?= ?→ *+{_N}\[[0-9]\+)) ?→ *+(?=[0-9{{\[(-])"
)
_ENDING = re.compile(rf"(?P<sum>[^={{}}]*+)= (?P<total>-?{_N})(?![0-9])")
_SCALED = re.compile(rf"\{{(?P<sum>[^={{}}]*+)= -?{_N} ?\}} ?(?P<how>[/*])(?P<by>{_N}) ?(?P<after>[^=]*+) ?= -?{_N}")
_DICE = rf"(?P<one>{_N})\+(?P<other>{_N})|(?P<doubled>{_N})\*2|\((?P<fixed>{_N})\)\+(?P<free>{_N})"
_SCORE = re.compile(
    rf"(?:(?P<score>{_N}) ?)?\[(?:(?P<dice>{_DICE})=)?"
    rf"(?P<natural>{_N})(?P<shifts>(?:>{_N}|>×){{0,3}})(?::[^\[\]]{{0,30}})?\]"
)
_THROWN = re.compile(rf"{_N}((?:\[{_N}(?:,{_N})*+(?:!!|\.\.\.)?\])++)")
_ARITHMETIC = re.compile(rf"(?:[+-]++{_N}(?:[*/]-?{_N})*+)*+")
# Dice in a status command are followed by the new figure, and have no total.
_STATUS = re.compile(r"\s[^\s:\[\]]\S{0,79}?:-?[0-9]")
_OTHER_DICE = re.compile(r"D(?!6(?![0-9]))")
_NUMBER = re.compile(_N)
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    "==": operator.eq,
    ">": operator.gt,
    "<": operator.lt,
}


class YtchatResult(NamedTuple):
    """A line's result: what stands `before` it, its `text`, its faces by roll, and what it comes to."""

    kind: Kind
    before: str
    text: str
    rolls: list[tuple[int, ...]]
    outcome: Recheck


class _Unchecked(Exception):
    """The line is in a form that is not known here."""


class _Impossible(Exception):
    """The command cannot have rolled these dice."""


def ytchat_result(line: str) -> YtchatResult | None:
    """Return the result in a line, if ytchat's roller wrote one there."""
    opening = _OPENING.search(line)
    if not opening:
        return None
    body = line[opening.end() : opening.end() + _LONGEST_LINE]
    is_sum = opening["pools"] is not None
    status = _STATUS.search(body) if is_sum else None
    if status and "=" not in body[: status.start()]:
        body = body[: status.start()]
        line = line[: opening.end()] + body
    else:
        status = None
    rolls = _faces_of_sum(opening["pools"], body) if is_sum else [_faces(score) for score in _SCORE.finditer(body)]
    if not rolls:
        return None
    kind: Kind = "power" if not is_sum else "other" if _OTHER_DICE.search(opening["pools"]) else "sum"
    try:
        if kind == "other":
            raise _Unchecked
        outcome = _recheck_sum(opening, body, rolls, has_total=not status) if is_sum else _recheck_power(opening, body)
    except _Impossible:
        outcome = Recheck("wrong")
    except (_Unchecked, ArithmeticError):
        outcome = Recheck("unchecked")
    return YtchatResult(kind, line[: opening.start()], line[opening.start() :].strip(), rolls, outcome)


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, _NUMBER.findall(text)))


def _faces(score: re.Match[str]) -> tuple[int, ...]:
    return tuple(int(face) for face in score.group("one", "other", "doubled", "free") if face)


def _faces_of_sum(pools: str, body: str) -> list[tuple[int, ...]]:
    rolls = [_numbers(group) for thrown in _THROWN.findall(body) for group in thrown.split("][")]
    if not rolls and re.fullmatch(f"1D{_N}", pools) and re.match(rf"{_N}(?: ?→|$)", body):
        return [_numbers(body)[:1]]
    return rolls


def _recheck_power(opening: re.Match[str], body: str) -> Recheck:
    if opening["powers"] is None or "限界" in body:
        raise _Unchecked
    powers, critical = _numbers(opening["powers"]), int(opening["critical"] or 0)
    scores = list(_SCORE.finditer(body))
    written, values = [], []
    for at, score in enumerate(scores):
        natural = _natural(score)
        dice = f"{score['dice']}={natural}" if score["dice"] else str(natural)
        if at == 0 and natural == LOWEST_ROLL:
            if len(scores) > 1:
                raise _Impossible
            return _against(opening, body, f"[{dice}:1ゾロ..] = 0")
        roll = LOWEST_ROLL if "×" in score["shifts"] else (natural, *_numbers(score["shifts"]))[-1]
        power = powers[min(at, len(powers) - 1)]
        is_critical = 0 < critical <= roll
        if power > HIGHEST_POWER or not LOWEST_ROLL <= roll <= HIGHEST_ROLL:
            raise _Impossible
        if is_critical != (score is not scores[-1]):
            raise _Impossible if " = " in body else _Unchecked
        values.append(OWN_CELLS.get((power, roll)) or read_row(power_row(power), roll))
        written.append(f"{values[-1]}[{dice}{score['shifts']}{':クリティカル!' if is_critical else ''}]")
    # The scores stand as one 0, so that their own signs are out of the way.
    outline = body[: scores[0].start()] + "0" + body[scores[-1].end() :]

    def summed(text: str) -> tuple[str, float]:
        modifier = text.strip().removeprefix("0").strip()
        return f"{' + '.join(written)} {modifier}".strip(), sum(values) + int(_value(modifier))

    return _against(opening, body, _worked(outline, summed)[0])


def _natural(score: re.Match[str]) -> int:
    faces = _faces(score)
    if not FACES.issuperset(faces):
        raise _Impossible
    if not faces:
        return int(score["natural"])
    return sum(faces) * (2 if score["doubled"] else 1) + int(score["fixed"] or 0)


def _recheck_sum(opening: re.Match[str], body: str, rolls: list[tuple[int, ...]], *, has_total: bool) -> Recheck:
    pools = [_numbers(pool) for pool in re.split("[+,]", opening["pools"])]
    if not all(map(FACES.issuperset, rolls)):
        raise _Impossible
    arithmetic, _, said = body.partition("→")
    if "[" in arithmetic and not has_total:
        return _against(opening, arithmetic, _summed(arithmetic, pools)[0])
    if "[" in arithmetic:
        working, total = _worked(arithmetic, lambda text: _summed(text, pools))
    else:
        working, total = str(rolls[0][0]), rolls[0][0]
    targets = re.findall(f"-?{_N}", opening["targets"] or "")
    due = [SUCCESS if _COMPARISONS[opening["sign"]](total, int(each)) else FAILURE for each in targets]
    told = [outcome_in(word.strip()) for word in said.split("／")] if said.strip() else []
    by_doubles = AUTOMATIC.get(rolls[0]) if pools[0][0] == 2 else None
    # ytchat decides by the total, but for double 1s in a Sword World room.
    fits = all(word in (None, by_doubles, *due[at : at + 1]) for at, word in enumerate(told)) or not (
        due or set(told) - {SUCCESS, FAILURE, None}
    )
    if not fits and by_doubles == AUTOMATIC_SUCCESS:
        fits = set(told) == {SUCCESS}
    ending = f" → {'／'.join(due)}" if due else ""
    outcome = _against(opening, arithmetic, working)
    if outcome.verdict == "wrong" or not fits:
        return Recheck("wrong", f"{opening[0].rstrip()} {working}{ending}")
    return Recheck("unchecked") if due and not any(told) else outcome


def _summed(text: str, pools: list[tuple[int, ...]]) -> tuple[str, float]:
    """Add up each pool's dice again, and return the sum as written and its value."""
    pieces = _THROWN.split(text.strip())
    if len(pieces) // 2 != len(pools):
        raise _Impossible
    plain = written = pieces[0]
    for (count, _, *critical), thrown, after in zip(pools, pieces[1::2], pieces[2::2], strict=True):
        groups = [_numbers(group) for group in thrown.split("][")]
        goes_on = [bool(critical) and sum(faces) >= critical[0] for faces in groups]
        if any(len(faces) != count for faces in groups) or goes_on[-1] or not all(goes_on[:-1]):
            raise _Impossible
        subtotal = sum(map(sum, groups))
        plain, written = f"{plain}{subtotal}{after}", f"{written}{subtotal}{thrown}{after}"
    return written, _value("+" + plain)


def _worked(text: str, summed: Callable[[str], tuple[str, float]]) -> tuple[str, int]:
    """Return the right working and total for a sum, which may then be halved or doubled and added to."""
    if scaled := _SCALED.match(text):
        working, value = summed(scaled["sum"])
        by, after = int(scaled["by"]), scaled["after"].strip()
        total = int((ceil(value / by) if scaled["how"] == "/" else value * by) + _value(after))
        if value != int(value):
            raise _Unchecked
        return f"{{ {working} = {int(value)} }} {scaled['how']}{by} {after}".rstrip() + f" = {total}", total
    if ending := _ENDING.match(text):
        working, value = summed(ending["sum"])
        return f"{working} = {int(value)}", int(value)
    raise _Unchecked


def _value(arithmetic: str) -> float:
    """Work out signed terms as ytchat does, in floating point to the end."""
    arithmetic = "".join(arithmetic.split())
    total = unrounded_value("0" + arithmetic, float) if _ARITHMETIC.fullmatch(arithmetic) else None
    if total is None or not abs(total) < 1e15:
        raise _Unchecked
    return total


def _against(opening: re.Match[str], body: str, working: str) -> Recheck:
    """Compare the numbers of a line with those of the right working. A remark may follow them."""
    due, shown = (re.findall("-?[0-9]+", text) for text in (working, body))
    if shown[: len(due)] == due:
        return Recheck("ok")
    return Recheck("unchecked") if shown == due[: len(shown)] else Recheck("wrong", f"{opening[0].rstrip()} {working}")
