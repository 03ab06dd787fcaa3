"""Odds by playing a command many times, where they cannot be worked out."""

from collections import Counter, defaultdict
from math import sqrt
from random import Random

from bolas.encounter import limits
from bolas.encounter.model.state import C
from bolas.encounter.odds.trial import Key, Trial
from bolas.encounter.text.errors import InvalidInput

_Z = 1.959964  # For an interval of 95%.
_FEWEST = 30
_DICE_PER_EVENT = 20  # What takes about as long as one event.
_FACES = range(1, 7)


class Sampler(Trial[C]):
    """Rolls with a generator of its own that always starts alike, so the same question gets the same answer."""

    def roll(self, who: str, purpose: str, count: int, **_: object) -> tuple[int, ...]:
        if count > limits.ROLL_DICE:
            raise InvalidInput("limit_pool", limit=f"{limits.ROLL_DICE:,}")
        self._rolls[who, purpose] += 1
        if self._rolls[who, purpose] > limits.CHAIN_ROLLS:
            raise InvalidInput("limit_chain", limit=f"{limits.CHAIN_ROLLS:,}")
        self._work += 1 + count // _DICE_PER_EVENT
        return tuple(self._generator.choices(_FACES, k=count))

    def sample(self) -> list[dict[Key, int]]:
        """Return the figures of each run. A long action is played fewer times."""
        self._generator, self._work = Random(0), 0
        runs: list[dict[Key, int]] = []
        while len(runs) < limits.ODDS_SAMPLES and (self._work < limits.ODDS_SAMPLED_EVENTS or len(runs) < _FEWEST):
            self._scored, self._rolls = [], Counter()
            self._play()
            self._work += len(self.events)
            runs.append(defaultdict(int))
            for key, amount in self._scored:
                runs[-1][key] += amount
        return runs


def wilson_interval(chance: float, runs: int) -> tuple[float, float]:
    """Return Wilson's interval, which has a width even where something never or always happened."""
    share = _Z**2 / runs
    middle, reach = chance + share / 2, sqrt(share * (chance * (1 - chance) + share / 4))
    return max(0.0, min(chance, (middle - reach) / (1 + share))), min(1.0, max(chance, (middle + reach) / (1 + share)))


def mean_interval(amounts: list[int]) -> tuple[float, float]:
    mean = sum(amounts) / len(amounts)
    reach = _Z * sqrt(sum((each - mean) ** 2 for each in amounts) / (len(amounts) - 1) / len(amounts))
    return max(0.0, mean - reach), mean + reach
