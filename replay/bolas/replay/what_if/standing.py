"""The actions of a log that stand, and where another playing of one differs from it."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.events import (
    ActionBegan,
    ActionRedone,
    ActionUndone,
    ActionVoided,
    ChoiceMade,
    CombatantJoined,
    DiceRolled,
    Event,
    Notice,
    Prompted,
    Reminded,
)
from bolas.encounter.model.state import State
from bolas.encounter.model.versions import is_same_in
from bolas.encounter.record.fold import TIME_TRAVEL, Fold
from bolas.replay.story.narration import Narrator
from bolas.replay.story.views import View

Parting = tuple[Event | None, Event | None]
"""The first events in which two playings differ. Either is None where that one has no more."""


class Standing(NamedTuple):
    """An action that was not taken back: how it `began`, its other `events`, and the states around it."""

    began: ActionBegan
    events: list[Event]
    before: State[Any]
    after: State[Any]


def standing_actions(encounter: Encounter, to: int | None = None) -> list[Standing]:
    """Return the actions that stand at an event, from the start. Its own is whole, unless the event is a prompt."""
    to = encounter.seq if to is None else to
    is_waiting = encounter.state_at(to).prompt is not None
    fold, actions, undone = Fold(encounter.head), list[Standing](), []
    for event in encounter.events():
        if event.seq > to and (is_waiting or (actions and type(event) in (ActionBegan, *TIME_TRAVEL))):
            break
        before = fold.state
        fold.apply(event)
        if isinstance(event, ActionBegan):
            actions.append(Standing(event, [], before, before))
        elif isinstance(event, ActionUndone | ActionVoided):
            undone.append(actions.pop())
        elif isinstance(event, ActionRedone):
            actions.append(undone.pop())
        elif actions and not isinstance(event, Notice):
            actions[-1].events.append(event)
            actions[-1] = actions[-1]._replace(after=fold.state)
    return actions


def comparer(record: Encounter, version: int) -> Callable[[Sequence[Event], Sequence[Event]], Parting | None]:
    """Return what finds where an action of a record parts from the same one under a `version` of the rules.

    How the dice came makes no difference. Two versions log one thing in two ways, so they are compared as told.
    """
    is_same_version = version == record.head.ruleset_version
    narrator = Narrator(View.of(record))

    def gist(event: Event) -> object:
        match event:
            case DiceRolled():
                return event.who, event.purpose, event.faces
            case ChoiceMade():
                return event.who, event.purpose, event.value
            case Prompted():
                return event.who, event.purpose, event.dice, event.options
            case CombatantJoined():
                return event.who, event.side
            case Reminded() if not is_same_version:
                return None
        return event if is_same_version else narrator.sentence(record.ruleset.codec.write(event))

    def telling(events: Sequence[Event]) -> list[Event]:
        return [each for each in events if gist(each) and (each is events[-1] or not isinstance(each, Prompted))]

    def parting(logged: Sequence[Event], other: Sequence[Event]) -> Parting | None:
        for one, two in zip_longest(telling(logged), telling(other)):
            if one is None or two is None or not (gist(one) == gist(two) or is_same_in(version, one, two)):
                return one, two
        return None

    return parting
