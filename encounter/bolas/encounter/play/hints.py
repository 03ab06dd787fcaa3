"""What a game tells a simulator about playing it, so that the simulator names no game's commands."""

from collections.abc import Hashable, Iterable
from typing import ClassVar, Generic, Protocol

from bolas.encounter.model.commands import Command
from bolas.encounter.model.events import Event
from bolas.encounter.model.state import C, State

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

    def is_blow(self, state: State[C], who: str, command: Command) -> bool:
        """Tell whether a command, legal or not, is a plain attempt to harm a foe."""
        target = state.combatants.get(getattr(command, "target", None) or who)
        return target is not None and target.side != state[who].side

    def is_preferred(self, command: Command) -> bool:
        """Tell whether a blow is of a sort that is always better than the others."""
        return False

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

    def mp_spent(self, events: Iterable[Event]) -> Iterable[tuple[str, int]]:
        """Return each payment of MP among a fight's events, with who made it."""
        return ()
