"""What a page opens with: who won, who fell and to whom, the biggest blows, and each player's luck.

It reads events only after the view has filtered them, so a side's result holds nothing that its story does not.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from math import ceil, floor, sqrt
from statistics import NormalDist, fmean
from typing import Any, NamedTuple

from bolas.encounter.model.events import ActionBegan, DiceRolled, Event, FightEnded, FightResumed, RoundBegan, TurnEnded
from bolas.encounter.model.sheet import GM, Sheet
from bolas.encounter.model.state import State
from bolas.encounter.model.values import Json
from bolas.encounter.text.catalogue import Catalogue
from bolas.encounter.text.errors import InvalidInput
from bolas.replay.story.narration import Narrator, spell_out

_MOST_BLOWS = 3
_FEWEST_DICE = 6
_FAIR_DIE = NormalDist(3.5, sqrt(35 / 12))


class _Moment(NamedTuple):
    """Something that befell `who`, with the `words` that tell it. A fall's `blow` is the event that brought it.

    The `sheet` tells one servant from the next who is given the same id.
    """

    seq: int
    who: str
    words: Json
    size: int = 0
    blow: int | None = None
    sheet: Sheet | None = None


class Result:
    """Follows a fight from its opening state. What is later taken back is left out only at the end."""

    def __init__(self, narrator: Narrator, opening: State[Any]) -> None:
        self._narrator, self._view = narrator, narrator.view
        self._hints = narrator.view.ruleset.hints
        self._players = self._view.viewer
        # A forged head may name a side that is not there.
        with suppress(InvalidInput):
            self._players = self._hints.players_side(opening) if self._players == GM else self._players
        self._endings: list[tuple[int, Json | None]] = []
        self._falls: list[_Moment] = []
        self._blows: list[_Moment] = []
        self._rolls: list[tuple[str, DiceRolled]] = []
        # Of the action under way: whether it is the GM's, who last went for whom, and each one's last blow.
        self._by_gm = False
        self._attackers: dict[str, str] = {}
        self._struck: dict[str, _Moment] = {}

    def follow(self, event: Event, fields: Json, before: State[Any], after: State[Any]) -> None:
        """Take an event of an action, with the `fields` of it that the viewer is told."""
        who = fields.get("who", "")
        was, now = before.combatants.get(who), after.combatants.get(who)
        if isinstance(event, ActionBegan | TurnEnded | RoundBegan):
            self._by_gm = "command" in fields and self._narrator.is_gm_command(fields["command"])
            self._attackers, self._struck = {}, {}
        elif isinstance(event, FightEnded | FightResumed):
            self._endings.append((event.seq, {**fields, "round": after.round} if after.over else None))
        elif isinstance(event, DiceRolled) and "faces" in fields and now and now.side == self._players:
            self._rolls.append((self._name(who), event))
        for target in (fields.get("target"), *fields.get("targets", ())):
            if isinstance(target, str) and target != who:
                self._attackers[target] = who
        if size := self._hints.harm(fields):
            harm = self._narrator.catalogue.word("harm", fields["type"], fields)
            words = self._words(who, fields.get("source"), after) | {"harm": harm}
            self._struck[who] = _Moment(event.seq, who, words, size)
            self._blows.append(self._struck[who])
        if was is not now and was and now and was.conscious and not now.conscious:
            blow = self._struck.get(who)
            words = blow.words if blow else self._words(who, None, after)
            self._falls.append(_Moment(event.seq, who, words, blow=blow and blow.seq, sheet=now.sheet))

    def as_json(self, last: int, state: State[Any], stands: Callable[[int], bool], lines: Sequence[int]) -> Json:
        """Return each part as texts with the events that they link to. `lines` are the events that have a sentence."""
        seq, ending = next((each for each in reversed(self._endings) if stands(each[0])), (last, None))
        headline = "undecided" if ending is None else "won" if ending.get("winner") else "ended"
        falls = [each for each in self._falls if stands(each.seq)]
        latest = {(each.who, id(each.sheet)): each for each in falls}
        blows = sorted((each for each in self._blows if stands(each.seq)), key=lambda each: -each.size)

        def fate(fall: _Moment) -> str | None:
            return self._fate(state, fall) if latest[fall.who, id(fall.sheet)] is fall else "rose"

        return {
            "seq": seq if ending else last,
            "text": self._say(headline, **ending or {"round": state.round or None}),
            "falls": [
                {
                    "seq": each.seq,
                    "blow": each.blow,
                    "text": self._say("fall", **each.words, fate=fate(each)),
                }
                for each in falls
            ],
            "blows": [{"seq": each.seq, "text": self._say("blow", **each.words)} for each in blows[:_MOST_BLOWS]],
            "luck": self._luck((each for each in self._rolls if stands(each[1].seq)), lines),
        }

    def _luck(self, rolls: Iterable[tuple[str, DiceRolled]], lines: Sequence[int]) -> list[Json]:
        by_player: defaultdict[tuple[str, str], list[DiceRolled]] = defaultdict(list)
        for name, roll in rolls:
            by_player[roll.who, name] += [roll] if roll.faces else []

        def link(code: str, roll: DiceRolled) -> Json:
            return {"seq": line_of(roll.seq, lines), "text": self._say(code, faces=roll.faces)}

        found = []
        for (_, name), own in by_player.items():
            if faces := [face for roll in own for face in roll.faces]:
                share = min(99, max(1, round(100 * _share_below(faces)))) if len(faces) >= _FEWEST_DICE else None
                ranked = sorted(own, key=lambda roll: _share_below(roll.faces))
                ends = [link("best", ranked[-1]), link("worst", ranked[0])] if own[1:] else [link("only", own[0])]
                text = self._say("dice", mean=f"{fmean(faces):.1f}", count=len(faces))
                found.append({"name": name, "text": text, "share": share, "rolls": ends})
        return sorted(found, key=lambda each: -(each["share"] or 0))

    def _fate(self, state: State[Any], fall: _Moment) -> str | None:
        who = fall.who
        if who not in self._view.ids(state) or state[who].sheet is not fall.sheet:
            return None
        status = self._view.status(state, who)
        return (
            "rose" if state[who].conscious else "died" if "dead" in map(status.get, self._view.ruleset.lanes) else None
        )

    def _words(self, who: str, source: str | None, state: State[Any]) -> Json:
        """Names are taken now, since an id may be someone else's later."""
        by = source or self._attackers.get(who)
        name = self._name(by) if by and by != who else self._say("gm") if self._by_gm else None
        return {"name": self._name(who), "by": name, "round": state.round}

    def _name(self, who: str) -> str:
        return self._view.names.get(who, who)

    def _say(self, code: str, **values: object) -> str:
        return self._narrator.catalogue.text(f"summary.{code}", **values)


def line_of(seq: int, lines: Sequence[int]) -> int:
    """Return the line that tells an event, which for a roll is the one after it."""
    at = bisect_left(lines, seq)
    return lines[at] if at < len(lines) else seq


def _share_below(faces: Sequence[int]) -> float:
    """Return about what share of fair throws of as many dice come out lower, counting half of those that tie."""
    return NormalDist(_FAIR_DIE.mean, _FAIR_DIE.stdev / sqrt(len(faces))).cdf(fmean(faces))


def tell_chances(narrator: Narrator, chances: Json) -> Json:
    """Return a simulator's chances in words: a table's `header` and `rows`, the `turn`, and how far to `trust` them."""
    catalogue, points, turn = narrator.catalogue, chances["points"], chances.get("turn")
    say, sides = catalogue.text, list(dict.fromkeys(side for each in points for side in each["sides"]))
    has_undecided = any(each["undecided"]["chance"] for each in points)
    header = [say("chances.event"), say("viewer.rounds"), *(catalogue.word("side", side) for side in sides)]
    told = {
        "header": header + [say("chances.undecided")] * has_undecided,
        "rows": [
            [
                *(str(each[key]) for key in ("seq", "round")),
                *(_tell_share(catalogue, each["sides"].get(side)) for side in sides),
                *[_tell_share(catalogue, each["undecided"])] * has_undecided,
            ]
            for each in points
        ],
        "sides": sides,
        "turn": say("chances.steady") if "turn" in chances else None,
        "trust": say("chances.trust", runs=chances["runs"], policy=chances["policy"]) if chances["runs"] else None,
    }
    if turn:
        shares = {key: _tell_share(catalogue, turn[key]["sides"].get(turn["side"])) for key in ("before", "after")}
        values = {"side": turn["side"], "what": spell_out(narrator, turn["event"]), "seq": turn["event"]["seq"]}
        kind = "unclear" if not turn["clear"] else "roll" if turn["event"]["type"] == DiceRolled.type else "ruling"
        change = say("chances.change", **values, **shares, runs=turn["before"]["runs"], round=turn["before"]["round"])
        was, now = (turn[key]["sides"].get(turn["side"], {"chance": 0})["chance"] for key in ("before", "after"))
        told["turn"] = say(f"chances.{kind}", change=change if now > was else None)
        told["turned_at"] = values["seq"] if turn["clear"] else None
    return told


def _tell_share(catalogue: Catalogue, share: Json | None) -> str:
    if share is None:
        return "-"
    low, high = share["interval"]
    # Rounded outwards, so that it claims no more than the interval.
    ends = {"low": floor(100 * low), "high": ceil(100 * high)} if low < high else {}
    return catalogue.text("chances.share", chance=round(100 * share["chance"]), **ends)
