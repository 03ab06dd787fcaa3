"""What a chat's page charts: HP and MP over time, and each player's dice against the odds."""

import re
import unicodedata
from collections import Counter, defaultdict
from itertools import pairwise
from math import sqrt
from typing import Literal

import attrs

from bolas.encounter.model.values import Json
from bolas.replay.chat.changes import Reading

_TOTALS = range(2, 13)
_FAIR_MEAN = 7
_FAIR_SPREAD = sqrt(35 / 6)
# Fair dice keep their mean within this many standard errors 19 times in 20.
_USUAL_ERRORS = 1.96
_ENOUGH_ROLLS = 10
_MOST_PIECES_AT_ONCE = 30
_MESSAGES_TO_NOTICE = 5
# A figure this many times those before and after it is no healing or wound.
_FAR = 3
# HP, 上半身:HP, 翼HP or HP(翼), but not TEMP or 最大HP.
_GAUGE = re.compile(r"(?P<before>.*?)(?<![A-Za-z])(?P<field>[HM]P)(?![A-Za-z])(?P<after>.*)", re.IGNORECASE)
_NOT_A_LEVEL = re.compile("最大|上限|max|消費|回復|ダメージ", re.IGNORECASE)


@attrs.define
class Step:
    """A status line's figure, with the count of `rolls` made until then. `moment` is set once all have been read."""

    seq: int
    rolls: int
    reading: Reading
    before: int | None
    moment: Literal["", "fall", "rise", "set_up", "corrected"] = ""
    gauge: "Gauge | None" = None
    gap_from: int | None = None
    """The figure that the log last gave, if this line does not start from it."""

    @property
    def after(self) -> int:
        return self.reading.after


@attrs.define
class Gauge:
    """The HP or MP of a `piece` or one of its sections. The pieces of one name are numbered from 1."""

    who: str
    piece: int
    section: str
    field: str
    seqs: list[float] = attrs.Factory(list)
    values: list[int | None] = attrs.Factory(list)
    """The value from each message on, or None while the log does not say."""
    most: int = 0

    def follow(self, steps: list[Step], since: int) -> None:
        """Chart the steps, and say what each one means. A first figure has held `since` some message."""
        _mark_typos(steps)
        first, level = steps[0], None
        # A new piece has 0 until it is given its figure, and a digit too many may have been typed before the log began.
        if first.before and not (first.after >= 10 and first.before // 10 == first.after):
            self._add(min(since, first.seq - 1) if self.piece == 1 else first.seq - 1, level := first.before)
        last, is_down = first, (level or 0) < 0
        for step in steps:
            step.gauge, before = self, step.before
            if step.moment == "corrected" or (level is None and step.after == 0 and step is not steps[-1]):
                last = step
                continue
            if level is None and before == 0 and step.after > 0:
                step.moment = "set_up"
            elif before is None or before == last.after:
                before = level
            elif level is not None and before != level:
                step.gap_from = level
                self._add(last.seq + 0.5, None)
                self._add(step.seq - 0.25, before)
            if self.field == "hp" and step.after <= 0 < (before or 0):
                step.moment, is_down = "fall", True
            elif self.field == "hp" and step.after > 0 and is_down:
                step.moment, is_down = "rise", False
            self._add(step.seq, step.after)
            level, last = step.after, step
        self.most = next((step.reading.most for step in reversed(steps) if step.reading.most), self.most)

    def _add(self, seq: float, value: int | None) -> None:
        self.seqs.append(max([seq, *self.seqs[-1:]]))
        self.values.append(value)
        self.most = max(self.most, value or 0)


def follow_gauges(steps: list[Step], first_spoke: dict[str, int]) -> list[Gauge]:
    """Return the steps' gauges: by piece in order of appearance, with a section's HP before its MP."""
    by_name: dict[tuple[str, str, str], list[Step]] = defaultdict(list)
    for step in steps:
        named = _GAUGE.fullmatch(unicodedata.normalize("NFKC", step.reading.field))
        if named and not _NOT_A_LEVEL.search(step.reading.field):
            section = " ".join(filter(None, (named[side].strip(" :_・/()[]") for side in ("before", "after"))))
            by_name[step.reading.who, section, named["field"].lower()].append(step)
    gauges = []
    for (who, section, field), own in by_name.items():
        for number, piece in enumerate(_pieces(own, can_fall=field == "hp"), 1):
            gauges.append(Gauge(who, number, section, field))
            gauges[-1].follow(piece, first_spoke.get(who, piece[0].seq))
    starts: dict[object, int] = {}
    for place, gauge in enumerate(sorted(gauges, key=lambda gauge: gauge.seqs[0])):
        starts.setdefault((gauge.who, gauge.piece), place)
        starts.setdefault((gauge.who, gauge.piece, gauge.section), place)
    return sorted(gauges, key=lambda it: (starts[it.who, it.piece], starts[it.who, it.piece, it.section], it.field))


def _pieces(steps: list[Step], *, can_fall: bool) -> list[list[Step]]:
    """Part the steps of one name among as few pieces as their figures allow.

    A run is steps that each start where the last ended. A later run is the same piece after a gap, unless the earlier
    one is still going on, or has fallen and the later one starts on its feet.
    """
    pieces: list[list[Step]] = []
    for run in _runs(steps, can_fall=can_fall):
        start = run[0].before
        free = [
            piece
            for piece in pieces[-_MOST_PIECES_AT_ONCE:]
            if piece[-1].seq <= run[0].seq
            and not (can_fall and piece[-1].after <= 0 and (start is None or start >= 0) and _has_stood(piece))
        ]
        if free:
            max(free, key=lambda piece: piece[-1].seq).extend(run)
        else:
            pieces.append(run)
    return pieces


def _runs(steps: list[Step], *, can_fall: bool) -> list[list[Step]]:
    runs: list[list[Step]] = []
    ending_at: dict[int, list[list[Step]]] = defaultdict(list)
    latest: int | None = None
    for step in steps:
        # A line that only sets a figure goes on from the latest.
        start = latest if step.before is None else step.before
        waiting = [] if start is None else ending_at[start]
        if waiting and not (can_fall and _sets_up_again(waiting[-1], step)):
            run = waiting.pop()
            step.before = start
        else:
            runs.append(run := [])
        run.append(step)
        ending_at[step.after].append(run)
        latest = step.after
    return runs


def _has_stood(steps: list[Step]) -> bool:
    return any(step.after > 0 or (step.before or 0) > 0 for step in steps)


def _sets_up_again(run: list[Step], step: Step) -> bool:
    """Tell a new piece that is given its full HP, as the fallen one of its name once was, from a revival."""
    if run[-1].after > 0 or len(run) == 1:
        return False
    if step.before is None:
        return step.after == step.reading.most
    is_undone = step.after == run[-1].before and step.rolls == run[-1].rolls and step.after != run[0].after
    return step.before == 0 == run[0].before and step.after >= run[0].after > 0 and not is_undone


def _mark_typos(steps: list[Step]) -> None:
    """Mark each figure that the next line puts right, and that would be a false maximum or a false fall."""
    figures = [steps[0].before or 0, steps[-1].after]
    doubtful = []
    for step, following in pairwise(steps):
        wrong, before = step.after, step.before or 0
        right = following.after if following.before == wrong else following.before or 0
        is_far = before > 0 < right and abs(wrong) >= max(100, _FAR * before, _FAR * right)
        at_once = following.rolls == step.rolls and following.seq - step.seq <= _MESSAGES_TO_NOTICE
        if is_far or (at_once and right > 0 and _is_slip(before, wrong, right)):
            doubtful.append(step)
        else:
            figures.append(wrong)
    most = max(figures)
    for step in doubtful:
        if not 0 < step.after <= most:
            step.moment = "corrected"


def _is_slip(before: int, wrong: int, right: int) -> bool:
    """Tell whether a change was undone or had the wrong sign, or its figure a digit too many or two the wrong way."""
    typed, meant = str(wrong), str(right)
    has_extra = any(typed[:at] + typed[at + 1 :] == meant for at in range(len(typed)))
    is_mistyped = right >= 10 and wrong >= 2 * right and (has_extra or sorted(typed) == sorted(meant))
    return is_mistyped or (before > 0 and wrong != before and right in (before, 2 * before - wrong))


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
