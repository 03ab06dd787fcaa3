"""What came of many fights."""

from collections import Counter
from math import sqrt

import attrs

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.events import CheckMade
from bolas.encounter.model.values import Json

_Z_95 = 1.959964


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """Return the 95% confidence interval of a rate. Wilson's holds up near 0 and 1, where lopsided fights are."""
    rate, spread = successes / trials, _Z_95**2 / trials
    middle = (rate + spread / 2) / (1 + spread)
    reach = sqrt(spread * rate * (1 - rate) + spread**2 / 4) / (1 + spread)
    return max(0.0, middle - reach), min(1.0, middle + reach)


@attrs.define
class Tally:
    """Totals over some `runs`. `counts` is keyed by a side and `win`, `dead`, an event's type or a check's purpose."""

    sides: tuple[str, ...]
    runs: int = 0
    rounds: int = 0
    counts: Counter[tuple[str, str]] = attrs.field(factory=Counter)

    def count_fight(self, encounter: Encounter, rounds: int) -> None:
        """Add one finished fight."""
        state = encounter.state
        self.runs += 1
        self.rounds += rounds
        if state.winner is not None:
            self.counts[state.winner, "win"] += 1
        for who, combatant in state.combatants.items():
            status = encounter.status(who)
            self.counts[combatant.side, "dead"] += any(status[lane] == "dead" for lane in encounter.ruleset.lanes)
        for event in encounter.events():
            who = getattr(event, "who", "")
            if who in state.combatants:
                self.counts[state[who].side, event.purpose if isinstance(event, CheckMade) else event.type] += 1

    def merge(self, other: "Tally") -> None:
        """Add another batch of fights."""
        self.runs += other.runs
        self.rounds += other.rounds
        self.counts.update(other.counts)

    def to_json(self) -> Json:
        """Return the rates and means. A rate is None where nothing was tried."""
        return {
            "runs": self.runs,
            "undecided": self.runs - sum(self.counts[side, "win"] for side in self.sides),
            "mean_rounds": self.rounds / self.runs,
            "sides": {side: self._side(side) for side in self.sides},
        }

    def _side(self, side: str) -> Json:
        wins, hits, evasions = (self.counts[side, key] for key in ("win", "attack_hit", "evasion"))
        attacks = hits + self.counts[side, "attack_missed"]
        return {
            "wins": wins,
            "win_rate": wins / self.runs,
            "win_interval": list(wilson_interval(wins, self.runs)),
            "mean_deaths": self.counts[side, "dead"] / self.runs,
            "attacks": attacks,
            "hit_rate": hits / attacks if attacks else None,
            "evasions": evasions,
            "fumble_rate": self.counts[side, "defense_fumbled"] / evasions if evasions else None,
        }
