"""One command's rule."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, Generic, TypeVar

from bolas.encounter.model.commands import Command
from bolas.encounter.model.state import C, State
from bolas.encounter.model.values import frozen
from bolas.encounter.play.argument import Argument, Catch, Extent, Ways
from bolas.encounter.play.resolution import Resolution
from bolas.encounter.text.errors import Refused

K = TypeVar("K", bound=Command)


@frozen
class Rule(Generic[C, K]):
    """A command with the functions that judge it, play it and list it.

    `check(state, command)` raises `Refused` or `InvalidInput`. `resolve(res, command)` runs only if it passed, and
    refuses nothing. `candidates(state, actor)` yields the commands worth showing, legal or not; the same `check` sorts
    them, so the list of legal actions cannot drift from the rules. `arguments(state, command)` yields what a legal
    candidate leaves open. While `off_turn(state)` holds, the command needs no turn and begins none.

    Where `check` returns a plan that holds no combatant, `carry_out(res, plan)` plays it without making it again.
    `extent` gives a command's range and radius, and `catches` whom a legal one would take. `ways` gives the
    candidates an ability at a time, so that a menu of very many need not check them all.
    """

    command: type[K]
    check: Callable[[State[C], K], object]
    resolve: Callable[[Resolution[C], K], object]
    candidates: Callable[[State[C], str], Iterable[K]] | None = None
    arguments: Callable[[State[C], K], Iterable[Argument]] | None = None
    off_turn: Callable[[State[C]], bool] | None = None
    carry_out: Callable[[Resolution[C], Any], object] | None = None
    extent: Callable[[State[C], K], Extent] | None = None
    catches: Callable[[State[C], K], Catch] | None = None
    ways: Callable[[State[C], str], Sequence[Ways]] | None = None

    def needs_turn(self, state: State[C]) -> bool:
        """Tell whether an actor's command must now wait for their turn."""
        return self.off_turn is None or not self.off_turn(state)

    def measure(self, state: State[C], command: K) -> Extent:
        """Return the extent of any candidate. One that is refused for want of a weapon has none."""
        with suppress(Refused):
            if self.extent is not None:
                return self.extent(state, command)
        return Extent()


def always_allowed(state: State[C], command: K) -> None:
    """The check of a command that nothing more can refuse."""
