"""What came of many fights."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import attrs

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.events import CheckMade, Event
from bolas.encounter.model.state import State
from bolas.encounter.model.values import Json
from bolas.encounter.odds.trials import wilson_interval
from bolas.encounter.record.log import Head
from bolas.encounter.record.roster import Roster

_SPREAD = {"least": 0, "p10": 0.1, "median": 0.5, "p90": 0.9, "most": 1}
_GRADES = {
    "deadly": {"loss_rate": 0.5, "death_rate": 0.3},
    "dangerous": {"loss_rate": 0.15, "death_rate": 0.1},
    "hard": {"loss_rate": 0.03, "death_rate": 0.02, "fall_rate": 0.25},
}
_STALEMATE = 0.5


class Toll(NamedTuple):
    """What one fight cost the players' side. The greater of two is the worse fight."""

    is_lost: bool
    deaths: int
    falls: int
    health_lost: float
    rounds: int


@attrs.define
class Tally:
    """Totals over some `runs`. `counts` is keyed by a side and `win`, `dead`, an event's type or a check's purpose.

    `personal` is keyed by a combatant and `fell`, `dead` or `mp`. `tolls` has one entry for each fight, in order.
    """

    sides: tuple[str, ...]
    runs: int = 0
    rounds: int = 0
    counts: Counter[tuple[str, str]] = attrs.field(factory=Counter)
    personal: Counter[tuple[str, str]] = attrs.field(factory=Counter, kw_only=True)
    tolls: list[Toll] = attrs.field(factory=list, kw_only=True, repr=False)
    _cast: dict[str, Json] = attrs.field(factory=dict, init=False, repr=False)
    _players: str = attrs.field(default="", init=False, repr=False)

    def count_fight(self, encounter: Encounter, rounds: int) -> None:
        """Add one finished fight."""
        count_ending(self, encounter.head, encounter.state, encounter.events(), rounds)

    def merge(self, other: "Tally") -> None:
        """Add another batch of fights."""
        self.runs += other.runs
        self.rounds += other.rounds
        self.counts.update(other.counts)
        self.personal.update(other.personal)
        self.tolls += other.tolls
        self._cast |= other._cast
        self._players = self._players or other._players

    def to_json(self) -> Json:
        """Return the rates and means. A rate is None where nothing was tried."""
        undecided = self.runs - sum(self.counts[side, "win"] for side in self.sides)
        return {
            "runs": self.runs,
            "undecided": undecided,
            "mean_rounds": self.rounds / self.runs,
            "sides": {side: self._side(side) for side in self.sides},
            **(self._in_detail(undecided) if self.tolls else {}),
        }

    def _in_detail(self, undecided: int) -> Json:
        runs = len(self.tolls)
        lengths = sorted(each.rounds for each in self.tolls)
        by_toll = sorted(range(runs), key=self.tolls.__getitem__)
        risks = {
            "loss_rate": sum(each.is_lost for each in self.tolls) / runs,
            "fall_rate": sum(each.falls > 0 for each in self.tolls) / runs,
            "death_rate": sum(each.deaths > 0 for each in self.tolls) / runs,
        }
        return {
            "rounds": {
                **{name: lengths[round(share * (runs - 1))] for name, share in _SPREAD.items()},
                "fights": {str(length): count for length, count in Counter(lengths).items()},
            },
            "combatants": {
                who: {
                    **known,
                    "fall_rate": self.personal[who, "fell"] / runs,
                    "death_rate": self.personal[who, "dead"] / runs,
                    "mean_mp_spent": self.personal[who, "mp"] / runs,
                    "intervals": {
                        key: list(wilson_interval(self.personal[who, count] / runs, runs))
                        for key, count in (("fall_rate", "fell"), ("death_rate", "dead"))
                    },
                }
                for who, known in self._cast.items()
            },
            "danger": {"side": self._players, **risks, **verdict(risks, undecided / runs, runs)},
            "median_fight": self._fight(by_toll[(runs - 1) // 2]),
            "worst_fight": self._fight(by_toll[-1]),
        }

    def _fight(self, number: int) -> Json:
        toll = self.tolls[number]
        return {"run": number, "lost": toll.is_lost, "deaths": toll.deaths, "falls": toll.falls, "rounds": toll.rounds}

    def _side(self, side: str) -> Json:
        wins, hits, evasions = (self.counts[side, key] for key in ("win", "attack_hit", "evasion"))
        attacks = hits + self.counts[side, "attack_missed"]
        return {
            "wins": wins,
            "win_rate": wins / self.runs,
            "win_interval": list(wilson_interval(wins / self.runs, self.runs)),
            "mean_deaths": self.counts[side, "dead"] / self.runs,
            "attacks": attacks,
            "hit_rate": hits / attacks if attacks else None,
            "evasions": evasions,
            "fumble_rate": self.counts[side, "defense_fumbled"] / evasions if evasions else None,
        }


def verdict(risks: Mapping[str, float], undecided_rate: float, runs: int) -> Json:
    """Return the risks' `intervals`, and the mildest and the worst of the `grades` that these allow.

    The `grade` is `unsettled` unless the two are one. While the fight may or may not be a stalemate, there are none.
    """
    intervals = {key: list(wilson_interval(rate, runs)) for key, rate in risks.items()}
    low, high = wilson_interval(undecided_rate, runs)
    grades = [_grade({key: ends[end] for key, ends in intervals.items()}) for end in (0, 1)]
    if high >= _STALEMATE:
        grades = ["stalemate"] * 2 if low >= _STALEMATE else []
    return {"grade": grades[0] if len({*grades}) == 1 else "unsettled", "grades": grades, "intervals": intervals}


def _grade(risks: Mapping[str, float]) -> str:
    """Return the first grade that any one of the risks reaches."""
    reached = (grade for grade, least in _GRADES.items() if any(risks[key] >= rate for key, rate in least.items()))
    return next(reached, "easy")


def count_ending(tally: Tally, head: Head, state: State[Any], events: Sequence[Event], rounds: int) -> None:
    """Add a fight by its last state and its events."""
    ruleset, hints = head.ruleset, head.ruleset.hints
    # A servant's blows count for its side, but its fall is nobody's loss, and its id may be another's next time.
    everyone = {who: each for who, each in state.combatants.items() if not getattr(each, "summoned", None)}
    if not tally._players:
        tally._players = hints.players_side(head.opening_state())
    if everyone.keys() - tally._cast.keys():
        names = Roster([each.sheet for each in everyone.values()])
        tally._cast |= {who: {"name": names.name_of(each.sheet), "side": each.side} for who, each in everyone.items()}
    tally.runs += 1
    tally.rounds += rounds
    if state.winner is not None:
        tally.counts[state.winner, "win"] += 1
    down = {who for who, each in everyone.items() if not each.conscious}
    dead = {who for who in down if "dead" in map(ruleset.full_status(state, who).get, ruleset.lanes)}
    sides = {who: each.side for who, each in state.combatants.items()}
    down.update(hints.falls(events))
    tally.counts.update(
        [
            (side, each.purpose if type(each) is CheckMade else each.type)
            for each in events
            if (side := sides.get(getattr(each, "who", "")))
        ]
    )
    for who, spent in hints.mp_spent(events):
        tally.personal[who, "mp"] += spent
    for who, each in everyone.items():
        tally.counts[each.side, "dead"] += who in dead
        tally.personal[who, "fell"] += who in down
        tally.personal[who, "dead"] += who in dead
    ours = [who for who, each in everyone.items() if each.side == tally._players]
    is_lost = state.over and state.winner != tally._players
    hurt = sum(1 - hints.health(everyone[who]) for who in ours)
    tally.tolls.append(Toll(is_lost, len(dead.intersection(ours)), len(down.intersection(ours)), hurt, rounds))
