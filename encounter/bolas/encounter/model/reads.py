"""Finding out what some code reads of a state, and what differs between two states.

No game says who bears on whom. The odds and the replay hand the rules `Watched` combatants and see what they ask for.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from types import FunctionType, MethodType
from typing import Any, TypeVar, cast

from bolas.encounter.model.state import C, State
from bolas.encounter.model.values import FrozenDict, changed

T = TypeVar("T")


class Watched:
    """Stands in for a frozen value, and tells `on_read` the name of each field or property that is first read.

    A property counts as one read, so `conscious` does not depend on HP that leaves it true. One that is `deep` tells
    of the fields behind its properties instead.
    """

    def __init__(self, real: Any, on_read: Callable[[str], object], *, deep: bool = False) -> None:
        self._real, self._on_read, self._deep = real, on_read, deep

    def __getattr__(self, name: str) -> Any:
        member = getattr(self._real.__class__, name, None)
        if isinstance(member, FunctionType):
            return MethodType(member, self)
        if self._deep and isinstance(member, property):
            return member.__get__(self)
        # Fetched first, so that asking for what is not there is no read.
        value = getattr(self._real, name)
        self._on_read(name)
        # From now on it is found without coming here.
        setattr(self, name, value)
        return value

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return self._real.__class__  # type: ignore[no-any-return]

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        return {name: getattr(self, name) for name in vars(self._real)}

    def __getitem__(self, key: object) -> Any:
        return self._real.__class__.__getitem__(self, key)

    def __eq__(self, other: object) -> bool:
        return self is other or (other.__class__ is self.__class__ and vars(self) == vars(other))

    __hash__ = object.__hash__


def watched(value: T, on_read: Callable[[str], object], *, deep: bool = False) -> T:
    return cast(T, Watched(value, on_read, deep=deep))


def is_watched(value: object) -> bool:
    return type(value) is Watched


def unwatched(value: Any) -> Any:
    return unwatched(value._real) if is_watched(value) else value


def replacing(state: State[C], combatants: dict[str, C]) -> State[C]:
    """Return a state with some combatants replaced, without reading any of them."""
    return changed(state, combatants=FrozenDict({**state.combatants, **combatants}))


def differs(one: object, other: object, name: str) -> bool:
    """Tell whether two values differ in a field or a property."""
    first, second = getattr(one, name), getattr(other, name)
    return first is not second and first != second


class Dependencies:
    """Follows a fight, and learns whose answer to some question, such as their status, may have changed.

    What has once been read counts for good, so it does not matter what the rules remember between questions.
    """

    def __init__(self) -> None:
        self._state: State[Any] | None = None
        self._of_state: set[str] = set()
        self._of_others: dict[str, set[str]] = defaultdict(set)
        self._watched: dict[str, Any] = {}
        self._tests: set[tuple[str, Callable[..., bool], tuple[Hashable, ...]]] = set()
        """What each has asked of `anyone`."""
        self._of_tests: set[str] = set()

    def affected(self, state: State[C]) -> Iterator[tuple[str, State[C]]]:
        """Go on to a state. Yield everyone who must be asked again, each with the state to ask of."""
        before, self._state = self._state, state
        if before is state:
            return
        askers: set[str] = set()
        if before is None or list(before.combatants) != list(state.combatants):
            self._watched, replaced, is_anyone = {}, list(state.combatants), True
            self._tests = set()
        else:
            pairs = state.changed_since(before)
            replaced = [new.id for _, new in pairs]
            askers = {
                who
                for old, new in pairs
                if any(differs(old, new, name) for name in self._of_tests)
                for who, test, arguments in self._tests
                if test(old, *arguments) != self._tested(new, test, arguments)
            }
            is_anyone = any(differs(before, state, name) for name in self._of_state if name != "combatants") or any(
                differs(old, new, name) for old, new in pairs for name in self._of_others[new.id]
            )
        self._watched |= {who: watched(state[who], self._of_others[who].add) for who in replaced}
        for who in state.combatants if is_anyone else [*replaced, *sorted(askers.difference(replaced))]:
            own = changed(state, combatants=FrozenDict({**self._watched, who: state[who]}))
            seen: Any = watched(own, self._of_state.add)
            for name in self._of_state:
                # It counts already, and is found far sooner so.
                setattr(seen, name, getattr(own, name))
            seen.anyone = partial(self._anyone, state, who)
            yield who, seen

    def _anyone(self, state: State[C], who: str, test: Callable[..., bool], *arguments: Hashable) -> bool:
        if (who, test, arguments) not in self._tests:
            self._tests.add((who, test, arguments))
            for each in state.combatants.values():
                self._tested(each, test, arguments)
        return state.anyone(test, *arguments)

    def _tested(self, combatant: object, test: Callable[..., bool], arguments: tuple[Hashable, ...]) -> bool:
        return test(watched(combatant, self._of_tests.add, deep=True), *arguments)
