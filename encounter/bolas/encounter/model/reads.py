"""Finding out what some code reads of a state, and what differs between two states.

No game says who bears on whom. The odds and the replay hand the rules `Watched` combatants and see what they ask for.
"""

from collections.abc import Callable, Iterable, Iterator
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
        self._on_read(name)
        value = getattr(self._real, name)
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


def replacing(state: State[C], combatants: dict[str, C]) -> State[C]:
    """Return a state with some combatants replaced, without reading any of them."""
    return changed(state, combatants=FrozenDict({**state.combatants, **combatants}))


def differs(one: object, other: object, name: str) -> bool:
    """Tell whether two values differ in a field or a property."""
    first, second = getattr(one, name), getattr(other, name)
    return first is not second and first != second


class Dependencies:
    """Learns whose answer to some question, such as their status, may change from one state to the next.

    Ask it of the state that `seen_by` gives. Then `affected` names all those whose latest answer may be out of date.
    What has once been read counts for good, so it does not matter what the rules remember between questions.
    """

    def __init__(self) -> None:
        self._of_state: set[str] = set()
        self._of_others: dict[str, set[str]] = {}
        self._real: dict[str, Any] = {}
        self._watched: dict[str, Any] = {}
        self._latest: object = None

    def seen_by(self, state: State[C], who: str) -> State[C]:
        """Return a state in which all is watched but one combatant."""
        if state.combatants is not self._latest:
            for each in state.combatants.values():
                if self._real.get(each.id) is not each:
                    self._watched[each.id] = Watched(each, self._of_others.setdefault(each.id, set()).add)
            if list(self._real) != list(state.combatants):
                self._watched = {each: self._watched[each] for each in state.combatants}
            self._latest, self._real = state.combatants, dict(state.combatants)
        own = changed(state, combatants=FrozenDict({**self._watched, who: state[who]}))
        return watched(own, partial(_note_unless_combatants, self._of_state))

    def affected(self, before: State[C], after: State[C]) -> Iterable[str]:
        """Return the ids of those who changed, or of everyone if something changed that another has read."""
        if before.combatants.keys() != after.combatants.keys() or any(self._read_changes(before, after)):
            return list({**before.combatants, **after.combatants})
        return [new.id for _, new in after.changed_since(before)]

    def _read_changes(self, before: State[C], after: State[C]) -> Iterator[bool]:
        yield from (differs(before, after, name) for name in self._of_state)
        for old, new in after.changed_since(before):
            yield from (differs(old, new, name) for name in self._of_others.get(new.id, ()))


def _note_unless_combatants(reads: set[str], name: str) -> None:
    if name != "combatants":
        reads.add(name)
