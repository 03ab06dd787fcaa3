"""The states that a fight would be in had its wrong rulings been right.

An edited figure leaves the honest events after it at odds with the logged state. They still agree with a corrected
state, and so are told as knock-ons rather than as faults of their own.
"""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from math import inf
from typing import Any

from bolas.encounter.model.events import Choice, ChoiceMade, DiceRolled, Event, Prompted
from bolas.encounter.model.state import State
from bolas.encounter.model.values import frozen
from bolas.encounter.play.answers import Answers, Roll
from bolas.encounter.play.referee import Referee
from bolas.encounter.play.resolution import Diverged, is_option
from bolas.encounter.play.ruleset import Ruleset
from bolas.encounter.record.fold import Fold

# A log may go on from a fault or from the truth, so each fault adds a way that things might stand.
_MOST_STATES = 4


class LoggedAnswers(Answers):
    """Gives the dice and choices among some events, in order. With `may_skip` an optional roll may go unmade.

    After event `strict_after` that holds in the middle of an action too, and a prompt's hint must be the rules' own.
    """

    def __init__(self, events: Iterable[Event], *, may_skip: bool, strict_after: float = inf) -> None:
        super().__init__()
        self._logged = deque(each for each in events if isinstance(each, DiceRolled | ChoiceMade))
        self._may_skip = may_skip
        self._strict_after = strict_after

    def check_prompt(self, logged: Event, asked: Prompted) -> None:
        if isinstance(logged, Prompted) and logged.seq > self._strict_after and logged.hint != asked.hint:
            raise Diverged(logged, asked)

    def check_unrolled(self, logged: Event, asked: Prompted) -> None:
        if logged.seq > self._strict_after and not self._may_skip:
            raise Diverged(logged, asked)

    def roll(self, asked: Prompted, *, optional: bool) -> Roll | None:
        logged = self._next_for(asked)
        if isinstance(logged, DiceRolled) and len(logged.faces) == asked.dice:
            self._logged.popleft()
            return logged.faces, logged.source
        return ((), "scripted") if optional and self._may_skip else None

    def choice(self, asked: Prompted, *, offered: bool) -> Choice | None:
        logged = self._next_for(asked)
        if isinstance(logged, ChoiceMade) and logged.about == asked.about and is_option(logged.value, asked):
            self._logged.popleft()
            return logged.value
        return None

    def _next_for(self, asked: Prompted) -> DiceRolled | ChoiceMade | None:
        logged = self._logged[0] if self._logged else None
        return logged if logged and (logged.who, logged.purpose) == (asked.who, asked.purpose) else None


@frozen
class Corrected:
    """A `state` that parted from the logged one at event `origin`. `origins` says when each combatant's did."""

    state: State[Any]
    origin: int
    origins: Mapping[str, int]

    def origin_for(self, who: object) -> int:
        """Return the event to blame for what is amiss with someone."""
        return self.origins.get(str(who), min(self.origins.values(), default=self.origin))


class CorrectedStates:
    """Keeps those after each action that the `fold` can still reach, so undo and redo need nothing more."""

    def __init__(self, ruleset: Ruleset[Any], fold: Fold) -> None:
        self._ruleset = ruleset
        self._fold = fold
        self._after: dict[int, list[Corrected]] = {}

    def before_action(self) -> list[Corrected]:
        """Return the states from which the latest action began. The first has the most faults put right."""
        played = self._fold.played
        return self._after.get(played[-2].seq, []) if len(played) > 1 else []

    def by_the_rules(self, before: State[Any], *, may_skip: bool) -> list[Event]:
        """Return the events that the latest action's command, dice and choices give from a state: none if refused."""
        logged = self._fold.played[-1].events
        referee = Referee(self._ruleset, before, logged[0].seq, LoggedAnswers(logged, may_skip=may_skip))
        try:
            referee.rerun(before, logged[:1])
        except Exception:
            return []
        return referee.events

    def follow(self, corrected: Sequence[Corrected], who: object = None) -> None:
        """Take some states through the latest action as it is logged. What differs anew is blamed as for `who`."""
        logged = self._fold.played[-1].events
        self._keep(self._moved(each, logged, each.origin_for(who)) for each in corrected)

    def put_right(self, corrected: Sequence[Corrected], fault: int, *, may_skip: bool) -> None:
        """Take some corrected states, and the logged state, through the latest action as the rules would have it."""
        action = self._fold.played[-1]
        moved = []
        for start in (*corrected[: _MOST_STATES - 1], Corrected(action.before, fault, {})):
            events = self.by_the_rules(start.state, may_skip=may_skip)
            lacks_dice = not events or (isinstance(events[-1], Prompted) and self._fold.state.prompt is None)
            moved.append(self._moved(start, action.events if lacks_dice else events, fault))
        self._keep(moved)

    def _moved(self, start: Corrected, events: Sequence[Event], blame: int) -> Corrected | None:
        """Return a corrected state after some events, or None if they do not fit it or it is now the logged state."""
        logged = self._fold.state
        try:
            state = reduce(self._ruleset.apply, events, start.state)
        except Exception:
            return None
        if state == logged:
            return None
        differing = [who for who, each in state.combatants.items() if each != logged.combatants.get(who)]
        return Corrected(state, start.origin, {who: start.origins.get(who, blame) for who in differing})

    def _keep(self, corrected: Iterable[Corrected | None]) -> None:
        fold = self._fold
        kept = [each for each in corrected if each is not None]
        if kept or self._after:
            self._after[fold.played[-1].seq] = kept
            reachable = {action.seq for action in (*fold.played, *(action for action, _ in fold.undone))}
            self._after = {seq: each for seq, each in self._after.items() if each and seq in reachable}
