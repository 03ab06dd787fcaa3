"""Folds events into state, one at a time and in flat memory. It runs no rule."""

from collections import deque
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, NamedTuple

from bolas.encounter import limits
from bolas.encounter.model.events import (
    ActionBegan,
    ActionRedone,
    ActionUndone,
    ActionVoided,
    DiceRolled,
    DiceSource,
    DiceSourceSet,
    Event,
    Prompted,
    SeedReplaced,
)
from bolas.encounter.model.reducers import answered
from bolas.encounter.model.state import State
from bolas.encounter.play.ruleset import blame
from bolas.encounter.record.log import Head
from bolas.encounter.text.errors import LogError

TIME_TRAVEL = frozenset({ActionUndone, ActionRedone, ActionVoided})


def is_beyond_undo(kept: int, its_round: int, this_round: int) -> bool:
    """Tell whether the oldest undoable of some kept actions may be let go.

    One more is kept than undo reaches, so that the action in force is always known. Those of this round and the last
    all stay, since a player could otherwise push any of them away with commands that cost nothing.
    """
    return kept > limits.UNDO_DEPTH + 1 and its_round < this_round - 1


class PlayedAction(NamedTuple):
    """An action's first event number, the state that undoing it returns to, and its events."""

    seq: int
    before: State[Any]
    events: list[Event]


class Fold:
    """The `state` after event number `seq`, and the recent actions that undo and redo can reach.

    `dice_used` counts seeded dice, undone ones too: rewinding them would let a player preview a roll. `seed` is
    the one in force. `has_undone` is whether anything has ever been taken back.
    """

    def __init__(self, head: Head) -> None:
        self.state = head.opening_state()
        self.seq = 0
        self.dice_used = 0
        self.seed = head.seed
        self.has_undone = False
        self.played: deque[PlayedAction] = deque([PlayedAction(0, self.state, [])])
        self.undone: list[tuple[PlayedAction, State[Any]]] = []
        self._reducers = head.ruleset.all_reducers
        self._usual_source: DiceSource = "typed" if head.manual else "seeded"
        self._sources: dict[str, DiceSource] = {}

    def dice_source(self, who: str) -> DiceSource:
        """Return where the log has said that someone's dice may come from."""
        return self._sources.get(who, self._usual_source)

    @property
    def undoable(self) -> PlayedAction | None:
        """The action that an undo would take back. The start of the fight is one only if someone gave it dice."""
        last = self.played[-1]
        answers = (type(one) is Prompted and type(other) is DiceRolled for one, other in pairwise(last.events))
        return last if len(self.played) > 1 and (last.before.round or any(answers)) else None

    def apply(self, event: Event) -> None:
        """Take the next event, or raise `LogError` if it does not fit."""
        self.extend((event,))

    def extend(self, events: Iterable[Event]) -> None:
        """Take the next events, up to any that does not fit."""
        state, seq, dice_used = self.state, self.seq, self.dice_used
        reducers, played, undone = self._reducers, self.played, self.undone
        recorded = played[-1].events
        event: Any
        try:
            for event in events:
                seq += 1
                if event.seq != seq:
                    raise LogError("log_bad_sequence", expected=seq)
                kind = type(event)
                reducer = reducers[kind]
                if kind is DiceRolled:
                    if event.source == "seeded":
                        dice_used += len(event.faces)
                    if state.prompt is not None:
                        state = answered(state, event)
                elif reducer is not None:
                    state = reducer(state, event)
                elif kind is ActionBegan:
                    recorded = []
                    played.append(PlayedAction(seq, state, recorded))
                    while is_beyond_undo(len(played), played[1].before.round, state.round):
                        played.popleft()
                    if undone:
                        undone.clear()
                elif kind in TIME_TRAVEL:
                    state = self._travel(event, state)
                    recorded = played[-1].events
                    continue
                elif kind is DiceSourceSet:
                    self._sources |= dict.fromkeys(event.combatants, event.source)
                    continue
                elif kind is SeedReplaced:
                    self.seed = event.seed or self.seed
                    self._sources = {who: each for who, each in self._sources.items() if each != "scripted"}
                    continue
                recorded.append(event)
        except (LogError, LookupError) as error:
            seq -= 1
            raise blame(event, error) from None
        finally:
            self.state, self.seq, self.dice_used = state, seq, dice_used

    def _travel(self, event: ActionUndone | ActionRedone | ActionVoided, state: State[Any]) -> State[Any]:
        if isinstance(event, ActionRedone):
            if not self.undone or self.undone[-1][0].seq != event.action:
                raise LogError("log_bad_undo", action=event.action)
            action, restored = self.undone.pop()
            self.played.append(action)
            return restored
        if self.undoable is None or self.undoable.seq != event.action:
            raise LogError("log_bad_undo", action=event.action)
        action, self.has_undone = self.played.pop(), True
        if isinstance(event, ActionUndone):
            self.undone.append((action, state))
        else:
            self.undone.clear()
        return action.before
