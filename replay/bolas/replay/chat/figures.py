"""What a chat's page charts: HP and MP over time, and each player's dice against the odds."""

import re
import unicodedata
from collections import Counter
from math import sqrt

import attrs

from bolas.encounter.model.values import Json
from bolas.replay.chat.changes import Reading

_TOTALS = range(2, 13)
_FAIR_MEAN = 7
_FAIR_SPREAD = sqrt(35 / 6)
# Fair dice keep their mean within this many standard errors 19 times in 20.
_USUAL_ERRORS = 1.96
_ENOUGH_ROLLS = 10
# HP, 上半身:HP, 翼HP or HP(翼), but not TEMP or 最大HP.
_GAUGE = re.compile(r"(?P<before>.*?)(?<![A-Za-z])(?P<field>[HM]P)(?![A-Za-z])(?P<after>.*)", re.IGNORECASE)
_NOT_A_LEVEL = re.compile("最大|上限|max|消費|回復|ダメージ", re.IGNORECASE)


@attrs.define
class Gauge:
    """The HP or MP of a character or one of its sections: the messages at which it changed, and its values."""

    who: str
    section: str
    field: str
    seqs: list[int] = attrs.Factory(list)
    values: list[int] = attrs.Factory(list)
    most: int = 0


class Gauges:
    """Follows every HP and MP through a chat's status lines."""

    def __init__(self) -> None:
        self._gauges: dict[tuple[str, str, str], Gauge] = {}

    def note(self, seq: int, reading: Reading, *, since: int) -> tuple[Gauge | None, str]:
        """Take a reading in, and return its gauge and whether it is a `fall` or a `rise`.

        A first figure is taken to have held `since` the character's first message.
        """
        named = _GAUGE.fullmatch(unicodedata.normalize("NFKC", reading.field))
        if not named or _NOT_A_LEVEL.search(reading.field):
            return None, ""
        section = " ".join(filter(None, (named[side].strip(" :_・/()[]") for side in ("before", "after"))))
        key = (reading.who, section, named["field"].lower())
        gauge = self._gauges.setdefault(key, Gauge(*key))
        before = reading.after if reading.before is None else reading.before
        if not gauge.seqs and reading.before is not None:
            gauge.seqs.append(min(since, seq - 1))
            gauge.values.append(before)
        gauge.seqs.append(seq)
        gauge.values.append(reading.after)
        gauge.most = max(gauge.most, before, reading.after, reading.most or 0)
        crosses = gauge.field == "hp" and (before > 0) != (reading.after > 0)
        return gauge, ("fall" if before > 0 else "rise") if crosses else ""

    def in_order(self) -> list[Gauge]:
        """Return the gauges by character in order of appearance, with each section's HP before its MP."""
        starts: dict[object, int] = {}
        for place, gauge in enumerate(sorted(self._gauges.values(), key=lambda gauge: gauge.seqs[0])):
            starts.setdefault(gauge.who, place)
            starts.setdefault((gauge.who, gauge.section), place)
        return sorted(
            self._gauges.values(), key=lambda each: (starts[each.who], starts[each.who, each.section], each.field)
        )


def luck(totals: Counter[int]) -> Json:
    """Set a player's 2d totals against what fair dice would give."""
    rolls = totals.total()
    mean = sum(totals.elements()) / rolls
    errors = (mean - _FAIR_MEAN) / (_FAIR_SPREAD / sqrt(rolls))
    standing = "usual" if abs(errors) <= _USUAL_ERRORS else "high" if errors > 0 else "low"
    return {
        "rolls": rolls,
        "mean": mean,
        "counts": [totals[total] for total in _TOTALS],
        "fair": [
            round(rolls * (6 - abs(total - _FAIR_MEAN)) / 36, 2 if rolls < _ENOUGH_ROLLS else 1) for total in _TOTALS
        ],
        "standing": standing if rolls >= _ENOUGH_ROLLS else "few",
    }
