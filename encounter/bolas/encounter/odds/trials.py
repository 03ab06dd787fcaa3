"""Running a rule with nothing at stake: no log and no seed, every choice declined, and a score kept.

Where the odds cannot be worked out, a `Sampler` plays the command many times.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import sqrt
from random import Random
from typing import Any

from bolas.encounter import limits
from bolas.encounter.model.commands import ActorCommand
from bolas.encounter.model.events import DiceRolled, Event
from bolas.encounter.model.state import C, State
from bolas.encounter.odds.unknowns import worked_out
from bolas.encounter.play.answers import Answers
from bolas.encounter.play.resolution import Option, Resolution
from bolas.encounter.play.ruleset import Ruleset

_Z = 1.959964  # For an interval of 95%.
_FEWEST = 20
_EVENTS_PER_RUN = 20
_DICE_PER_EVENT = 20  # What takes about as long as one event.
_FACES = range(1, 7)

Key = tuple[str, str]
"""A combatant and one of their figures."""


class Trial(Resolution[C]):
    """One command from one state, to be played again and again. A subclass supplies the dice."""

    is_trial = True

    def __init__(self, ruleset: Ruleset[C], state: State[C], command: ActorCommand) -> None:
        super().__init__(ruleset, state, 0, Answers())
        self._game = ruleset
        self._start = state
        self._command = command
        self._rule = ruleset.all_rules[command.do]
        self._plan = self._rule.check(state, command)
        self._marks: dict[Key, Any] = {}
        """Who has been hit or bound in this run (1) or is said not to be (-1), and what else keeps two runs apart."""
        self._scored: list[tuple[Key, Any]] = []
        """What this run adds to each figure."""
        self._scores_met = 0

    def emit(self, event: Event) -> None:
        for who, figure, amount in self._game.scoring.scores(self.state, self._command, event):
            self._count(who, figure, amount)
        self.state = self._game.apply(self.state, event)

    def _count(self, who: str, figure: str, amount: int) -> None:
        self._scores_met += 1
        if figure in ("hit", "bound"):
            self._marks = {**self._marks, (who, figure): 1 if amount else -1}
        else:
            self._scored.append(((who, figure), amount))

    def choose(self, who: str, purpose: str, options: Sequence[Option], **_: object) -> Option:
        return options[0]

    def _play(self) -> None:
        """Play the command once, up to where play would pass on."""
        self.state, self._marks = self._start, {}
        if self._rule.carry_out is None:
            self._rule.resolve(self, self._command)
        else:
            self._rule.carry_out(self, self._plan)
        self._follow_up()
        self._close([*self._start.combatants])

    def _follow_up(self) -> None:
        self._game.after_action(self, self._command)

    def _close(self, finished: Sequence[str]) -> None:
        """Score what can happen only once to some combatants, now that nothing more will."""
        self._scored += [(key, worked_out(max, 0, mark)) for key, mark in self._marks.items() if key[0] in finished]
        self._marks = {key: mark for key, mark in self._marks.items() if key[0] not in finished}
        fallen = (who for who in finished if self._start[who].conscious and not self.state[who].conscious)
        self._scored += [((who, "falls"), 1) for who in fallen]


class Sampler(Trial[C]):
    """Rolls with a generator of its own that always starts alike, so the same question gets the same answer."""

    def emit(self, event: Event) -> None:
        self.events.append(event)
        super().emit(event)

    def roll(self, who: str, purpose: str, count: int, *, topic: str | None = None, **_: object) -> tuple[int, ...]:
        if count < 1:
            return ()
        self._check_limits(who, purpose, count)
        self._work += count // _DICE_PER_EVENT
        faces = tuple(self._generator.choices(_FACES, k=count))
        self.events.append(DiceRolled(who, purpose, faces, "seeded", topic))
        return faces

    def sample(self, most: int = limits.ODDS_SAMPLES, spare: float = 0) -> list[dict[Key, int]]:
        """Return the figures of each run. A long action is played fewer times, unless there is work to `spare`."""
        self._generator, self._work = Random(0), 0
        events = (limits.ODDS_SAMPLED_RUNS + spare) * _EVENTS_PER_RUN / self._game.scoring.event_cost
        runs: list[dict[Key, int]] = []
        while len(runs) < most and (self._work < events or len(runs) < _FEWEST):
            self.events, self._scored, self._rolls = [], [], Counter()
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
