"""What a game's events count as in the odds, and what a side may have odds on."""

from collections.abc import Iterable
from typing import ClassVar, Generic, Literal, NamedTuple

from bolas.encounter.model.commands import Command
from bolas.encounter.model.events import AttackHit, AttackMissed, Effect, Event
from bolas.encounter.model.state import C, State


class Score(NamedTuple):
    """What an event counts as for one combatant. `damage` and `healed` add up; of `hit` and `bound` the last holds.

    No `damage` at all still lists someone among the targets.
    """

    who: str
    figure: Literal["hit", "bound", "damage", "healed"] = "damage"
    amount: int = 0


class Scoring(Generic[C]):
    """A game's part in the odds. As it stands it counts hits and falls, and gives a side no odds on an opponent."""

    commands: ClassVar[tuple[str, ...] | None] = None
    """The commands whose odds a menu shows. None means all that name a target."""
    bookkeeping: ClassVar[tuple[type[Event], ...]] = ()
    """Events that change nothing that a rule reads in the same action, and so need not keep two branches apart."""

    def scores(self, state: State[C], command: Command, event: Event) -> Iterable[Score]:
        """Return what an event of a command counts as, given the state before it."""
        if isinstance(event, AttackHit):
            return [Score(event.target, "hit", True)]
        return [Score(event.target)] if isinstance(event, AttackMissed) else ()

    def is_known(self, state: State[C], who: str, side: str) -> bool:
        """Tell whether a side may have odds against an opponent."""
        return False

    def is_effect_known(self, state: State[C], effect: Effect, side: str) -> bool:
        """Tell whether a side knows the modifiers of an opponent's effect. If not, its odds leave them out."""
        return False

    def as_known_to(self, state: State[C], side: str) -> State[C]:
        """Return the fight without all else that a side does not know, so that its odds cannot depend on that."""
        return state

    def at_their_weakest(self, state: State[C], side: str) -> State[C]:
        """Return the fight with a side's opponents as hurt as they may be, where `as_known_to` has them unhurt.

        If that gives other odds, the side is told that its own leave out how hurt they are.
        """
        return state
