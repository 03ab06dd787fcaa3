"""What a game tells the odds and the simulator about itself, so that they name no game's events or commands."""

from collections.abc import Hashable, Iterable
from typing import ClassVar, Generic, Literal, NamedTuple, Protocol

from bolas.encounter.model.commands import Command
from bolas.encounter.model.events import AttackHit, AttackMissed, Effect, Event
from bolas.encounter.model.state import C, State
from bolas.encounter.model.values import Json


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
    event_cost: ClassVar[int] = 1
    """How long the rules take over each event, where D6's take 1. Sampled odds play a costly game fewer times."""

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


MOST_REMEMBERED = 20_000
"""How many situations a simulator keeps anything for."""


class Legal(Protocol):
    """Lists the legal commands of one kind, such as `move`, for whoever is deciding."""

    def __call__(self, do: str, /) -> Iterable[Command]: ...


class Hints(Generic[C]):
    """Subclass it and set it as a ruleset's `hints`. Without any, a combatant gives some command that names a foe."""

    openers: ClassVar[tuple[str, ...]] = ()
    """The kinds of command to give before striking, whenever one is legal."""
    blows: ClassVar[tuple[str, ...] | None] = None
    """The kinds of command that may be blows, or None for every kind."""
    fallbacks: ClassVar[tuple[str, ...]] = ()
    """The kinds of command to try, in order, when no blow is legal."""
    tactician: ClassVar[type | None] = None
    """A subclass of `Tactician`, for skilled play that does more than gang up on the weakest foe."""

    def may_strike(self, state: State[C], who: str) -> bool:
        """Tell whether someone whose turn has begun may have a legal blow left. If not, none is listed and checked."""
        return True

    def is_blow(self, state: State[C], who: str, command: Command) -> bool:
        """Tell whether a command, legal or not, is a plain attempt to harm a foe."""
        target = state.combatants.get(getattr(command, "target", None) or who)
        return target is not None and target.side != state[who].side

    def is_preferred(self, command: Command) -> bool:
        """Tell whether a blow is of a sort that is always better than the others."""
        return False

    def placed(self, state: State[C], blow: Command) -> Command:
        """Return a legal blow as it is, or with its circle put where it does more good."""
        return blow

    def advance(self, state: State[C], who: str, legal: Legal) -> Command | None:
        """Return a command that brings a foe nearer, if there is one."""
        return None

    def situation(self, state: State[C]) -> Hashable | None:
        """Return a value that two states of one fight share only if each rule lists and checks alike in both.

        A simulator then lists and plans the commands above once for each situation. With None it does so every time.
        """
        return None

    def players_side(self, state: State[C]) -> str:
        """Return the side that a report speaks of the danger to, from the state before the fight."""
        return state.sides[0]

    def health(self, combatant: C) -> float:
        """Return how well someone is, from 0 when down to 1 when unhurt."""
        return float(combatant.conscious)

    def falls(self, events: Iterable[Event]) -> Iterable[str]:
        """Return whom a fight's events took out of it, if only for a while."""
        return ()

    def harm(self, fields: Json) -> int:
        """Return how heavy a blow an event is to its `who`, from the fields that a viewer is told, or 0 if it is none.

        A replay's result lists the heaviest, in the words of the game's `harm.<type>`.
        """
        return 0

    def mp_spent(self, events: Iterable[Event]) -> Iterable[tuple[str, int]]:
        """Return each payment of MP among a fight's events, with who made it."""
        return ()
