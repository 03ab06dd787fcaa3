"""What a sheet says of its abilities, what a combatant keeps of them, and the events that change that."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, TypeVar

import attrs

from bolas.encounter.abilities.definitions import ABILITY, Abilities, Ability, Conditional, Impose
from bolas.encounter.model.events import (
    AbilityUsed,
    ChainCut,
    CounterChanged,
    Event,
    Reminded,
    StateChanged,
    Summoned,
    Triggered,
)
from bolas.encounter.model.machine import Machine
from bolas.encounter.model.marks import Count, Id
from bolas.encounter.model.reducers import Reducers
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.state import Combatant, State
from bolas.encounter.model.values import frozen, frozen_keywords
from bolas.encounter.text.names import normal_name


@frozen_keywords
class AbilitySheet(Sheet):
    """A sheet that lists `abilities`. Bolas fills in their `definitions` and `counters` as it comes into a fight.

    One with an `owner` is that combatant's servant.
    """

    abilities: tuple[Annotated[Id, ABILITY], ...] = ()
    counters: Mapping[Id, Count] | None = None
    owner: Id | None = None
    definitions: Abilities | None = attrs.field(default=None, eq=False)


@frozen
class Granted:
    """An `ability` as one combatant has it, in its long form."""

    name: str
    ability: Ability

    def answers_to(self, typed: str) -> bool:
        return normal_name(typed) in map(normal_name, (self.name, *self.ability.spellings))


class Index(dict[tuple[type, tuple[str, ...]], list[tuple[Any, Any]]]):
    """Effects with their abilities, by their kind and what they must be about, if anything."""

    def __init__(self, effects: Iterable[tuple[Granted, Conditional]]) -> None:
        self.all = list(effects)

    def __missing__(self, question: tuple[type, tuple[str, ...]]) -> list[tuple[Any, Any]]:
        kind, about = question
        found = [pair for pair in self.all if isinstance(pair[1], kind) and (not about or _is_about(pair[1], about))]
        return self.setdefault(question, found)


def _is_about(effect: Conditional, about: tuple[str, ...]) -> bool:
    subject = getattr(effect, effect.SUBJECT)
    return subject in about if isinstance(subject, str) else not set(subject).isdisjoint(about)


G = TypeVar("G", bound=Granted)


class Repertoire(tuple[G, ...]):
    """A combatant's abilities, sorted once by the questions that the rules ask. Most questions have no answer."""

    def __init__(self, abilities: Sequence[G] = ()) -> None:
        self.by_name = {each.name: each for each in reversed(self)}
        self.places: dict[str, list[int]] = {}
        """Where those of each name are. A monster may have one in each section."""
        for place, each in enumerate(self):
            self.places.setdefault(each.name, []).append(place)
        self.effects = Index((granted, each) for granted in self for each in granted.ability.effects)
        self.lasting = {
            name: Index((granted, each) for each in granted.ability.lasting) for name, granted in self.by_name.items()
        }
        lasting = [pair for each in self.lasting.values() for pair in each.all]
        self.leaves = Index(lasting)
        self.auras = Index(pair for pair in self.effects.all if pair[1].reaches_others)
        self.lasting_auras = Index(pair for pair in lasting if pair[1].reaches_others)
        self.may_impose = bool(self.effects[Impose, ()]) or any(
            isinstance(each, Impose) and (each.is_conditional or each.reaches_others) for _, each in lasting
        )
        """Whether someone's state may change with no effect having begun or ended."""
        self.zoning = [name for name, each in self.by_name.items() if getattr(each.ability.use, "zone", None)]
        """The names of those whose use fixes a zone to a place."""
        self.counters = {
            normal_name(name): (name, granted, counter)
            for granted in reversed(self)
            for name, counter in (granted.ability.counters or {}).items()
        }
        self.reads: frozenset[str] | None = None
        """The names in their expressions, once the language has been asked."""
        self.told: dict[tuple[int, str], str] = {}
        """Each that has been described, by its place and the language."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Repertoire, (tuple(self),)


@frozen_keywords
class Holder(Combatant):
    """A combatant who may have abilities. `stances` holds their state in each machine that few ever leave."""

    STOPPING: ClassVar[frozenset[str]] = frozenset()
    """The states in which someone takes no turn."""

    sheet: AbilitySheet
    abilities: Repertoire[Any] = attrs.field(factory=Repertoire)
    counters: Mapping[str, int] = attrs.field(factory=dict)
    stances: Mapping[str, str] = attrs.field(factory=dict)
    summoned: Literal["for_a_time", "for_good"] | None = None

    @property
    def is_alive(self) -> bool:
        """Whether anything can still be done to them."""
        return True

    @property
    def carried_by(self) -> str | None:
        # Whatever was summoned is gone once the fight is.
        return None if self.summoned else self.side

    @property
    def names_left(self) -> list[str]:
        """The names of the abilities that may have left something on them."""
        return [each.name for each in self.effects]

    @property
    def stopped_by(self) -> str | None:
        return next((each for each in self.stances.values() if each in self.STOPPING), None) if self.stances else None

    @property
    def can_act(self) -> bool:
        return self.conscious and not (self.stances and self.stopped_by)

    @property
    def kept_counters(self) -> dict[str, int] | None:
        """The counters that go into the next fight, if any do."""
        kept = [name for name, _, counter in self.abilities.counters.values() if not counter.resets]
        return {name: value for name, value in self.counters.items() if name in kept} or None

    def stance(self, machine: Machine) -> str:
        return self.stances.get(machine.name, machine.states[0])

    def counter(self, name: str) -> int | None:
        """Return a counter by its normal name, or None if they have no such counter."""
        kept = self.abilities.counters.get(name)
        return None if kept is None else self.counters.get(kept[0], 0)


class Condition(NamedTuple):
    """A state that an ability can `impose`: the second of its `machine`, with the `effects` of being in it.

    `event` makes the event for `who` and a trigger, if the machine has one of its own.
    """

    machine: Machine
    effects: tuple[Conditional, ...] = ()
    event: Callable[[str, str], Event] | None = None

    @property
    def state(self) -> str:
        return self.machine.states[1]


def take_stance(state: State[Any], who: str, machine: Machine, trigger: str) -> State[Any]:
    """Return the state once one of someone's `stances` has taken a trigger."""
    holder = state[who]
    return state.with_fields(
        who, stances={**holder.stances, machine.name: machine.after(holder.stance(machine), trigger, who)}
    )


def ability_reducers(conditions: Iterable[Condition]) -> Reducers:
    machines = {each.machine.name: each.machine for each in conditions}
    reducers = Reducers()
    reducers.record_only(AbilityUsed, Triggered, ChainCut, Reminded)

    @reducers.on
    def counter_changed(state: State[Any], event: CounterChanged) -> State[Any]:
        counters = state[event.who].counters
        return state.with_fields(
            event.who, counters={**counters, event.counter: counters[event.counter] + event.amount}
        )

    @reducers.on
    def summoned(state: State[Any], event: Summoned) -> State[Any]:
        how_long = "for_a_time" if event.is_timed else "for_good"
        return state if event.servant is None else state.with_fields(event.servant, summoned=how_long)

    @reducers.on
    def state_changed(state: State[Any], event: StateChanged) -> State[Any]:
        return take_stance(state, event.who, machines[event.machine], event.trigger)

    return reducers
