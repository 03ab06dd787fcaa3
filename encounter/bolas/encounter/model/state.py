"""The state of a fight at one moment. It is never changed: each event makes a new one."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import repeat
from typing import Any, ClassVar, Generic, TypeVar

import attrs

from bolas.encounter.model.events import Effect, Prompted, Term
from bolas.encounter.model.geometry import Point
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.values import FrozenDict, changed, frozen_keywords
from bolas.encounter.model.versions import Correction
from bolas.encounter.text.errors import Refused
from bolas.encounter.text.names import unknown


@frozen_keywords
class Combatant:
    """What every game tracks of a combatant. `items` gives each item's state in the item machine."""

    FRESH_TURN: ClassVar[Mapping[str, object]] = {}
    """The fields that count what one turn has used, with the values that they return to at its end."""
    DERIVED: ClassVar[Mapping[str, Sequence[tuple[Any, Mapping[str, str]]]]] = {}
    """The `derived_rows` of those of their machines that follow another, or the round."""

    id: str
    sheet: Sheet
    turn: str = "waiting"
    posture: str = "standing"
    items: Mapping[str, str] = attrs.field(factory=dict)
    effects: tuple[Effect, ...] = ()
    position: Point | None = None
    trail: tuple[Point, ...] = ()
    """The points that they have moved through this turn, since anyone else last moved them."""
    walked: float = 0
    """The metres that they have moved this turn."""
    hidden: bool = False

    @property
    def side(self) -> str:
        """The side that they fight for."""
        return self.sheet.side

    @property
    def carried_by(self) -> str | None:
        """The side that takes them on to its next fight as a combatant of their own, if any."""
        return self.sheet.side

    @property
    def conscious(self) -> bool:
        """Whether they still count in the fight. Each game says when they do not."""
        return True

    @property
    def stopped_by(self) -> str | None:
        """The state that costs them their turns, if any. A sleeper keeps their side in the fight, but takes no turn."""
        return None

    @property
    def can_act(self) -> bool:
        """Whether they are conscious, and nothing stops them."""
        return self.conscious and self.stopped_by is None

    @property
    def active(self) -> bool:
        """Whether they are here and conscious, and so keep their side in the fight."""
        return self.turn != "gone" and self.conscious

    @property
    def is_present(self) -> bool:
        """Whether they have not left."""
        return self.turn != "gone"

    @property
    def is_rising(self) -> bool:
        """Whether they are on their way up from the ground."""
        return self.posture == "rising"

    @property
    def holding(self) -> list[str]:
        """The ids of the items in their hands."""
        return [item for item, state in self.items.items() if state == "held"]

    def castings(self, name: str) -> list[Effect]:
        """Return the effects of one name on them, oldest first."""
        return [each for each in self.effects if each.name == name]

    def effects_in_force(self, section: str | None = None) -> Sequence[Effect]:
        """Return the effects that count, on one section or anywhere: of each name the strongest, then the newest."""
        effects = [each for each in self.effects if section is None or not each.sections or section in each.sections]
        if len(effects) < 2 or len(names := {each.name for each in effects}) == len(effects):
            return effects
        outdone = set()
        for name in names:
            ranked = sorted((each for each in effects if each.name == name), key=lambda each: each.weight)
            outdone |= set(map(id, ranked[: -max(each.stacks or 1 for each in ranked)]))
        return [each for each in effects if id(each) not in outdone]

    def effect_terms(self, *stats: str, section: str | None = None) -> list[Term]:
        """Return a term for each modifier that their effects put on any of these figures."""
        return [
            Term("effect", modifier.value, self.id, effect.name)
            for effect in self.effects_in_force(section)
            for modifier in effect.modifiers
            if modifier.stat in stats
        ]


C = TypeVar("C", bound=Combatant)


@frozen_keywords
class State(Generic[C]):
    """A whole fight at one moment. `side` is the side to act and `actor` the one whose turn is open.

    `version` is that of the ruleset that the fight is played under.
    """

    combatants: Mapping[str, C]
    options: Any
    sides: tuple[str, ...]
    round: int = 0
    side: str | None = None
    actor: str | None = None
    last_actor: str | None = None
    sharing: tuple[str, ...] = attrs.field(default=(), repr=False)
    """Those whose turns are open along with the actor's, as a mount's is with its rider's."""
    prompt: Prompted | None = None
    over: bool = False
    ended_by_gm: bool = False
    winner: str | None = None
    version: int = 1
    unseen: tuple[str, ...] = attrs.field(default=(), repr=False)
    """In a state as one side knows it, the hidden combatants who are kept only because an effect refers to them."""
    machine_states: Mapping[str, tuple[str, ...]] = attrs.field(factory=dict, eq=False, repr=False)
    """The states of each machine that is a field of the combatants, by its name."""
    on_secret: Callable[[Any, str], object] | None = attrs.field(default=None, eq=False, repr=False)
    """Is told of whom an expression asks what their foes do not know: `hp` or `counters`. A side's odds set it."""

    def has(self, correction: Correction) -> bool:
        """Tell whether the fight is played with a correction, or was begun before it."""
        return self.version >= correction.version

    def __getitem__(self, who: str) -> C:
        return self.combatants[who]

    def find(self, who: str) -> C:
        """Return a combatant whom a command names, refusing an unknown id or one who has left."""
        combatant = self.combatants.get(who)
        if combatant is None or who in self.unseen:
            raise unknown("combatant", who, list(filter(self.knows, self.combatants)))
        if combatant.turn == "gone":
            raise Refused("left_the_fight", who=who)
        return combatant

    def knows(self, who: str | None) -> bool:
        """Tell whether an id may be named."""
        return who in self.combatants and who not in self.unseen

    def present(self) -> list[C]:
        """Return everyone who has not left, in the order they came."""
        return [each for each in self.combatants.values() if each.is_present]

    def anyone(self, test: Callable[..., bool], *arguments: Hashable) -> bool:
        """Tell whether `test(combatant, *arguments)` holds of anyone. A replay then follows only that of the others."""
        return any(map(test, self.combatants.values(), *map(repeat, arguments)))

    def waiting(self, side: str) -> list[C]:
        """Return the members of a side who can still take a turn this round."""
        return [c for c in self.combatants.values() if c.turn == "waiting" and c.sheet.side == side and c.can_act]

    def with_servants(self, ids: Iterable[str]) -> set[str]:
        """Return some ids with those of their servants, and of their servants' servants."""
        found, more = set[str](), set(ids)
        while more:
            found |= more
            more = {who for who, each in self.combatants.items() if getattr(each.sheet, "owner", None) in more} - found
        return found

    def changed_since(self, before: "State[C]") -> list[tuple[C, C]]:
        """Return each combatant who has been replaced since a state with the same ids, as they were and as they are."""
        if self.combatants is before.combatants:
            return []
        return [(old, new) for who, new in self.combatants.items() if (old := before.combatants[who]) is not new]

    def with_combatant(self, combatant: C, /, **changes: object) -> "State[C]":
        """Return this state with one combatant, and any fields of its own, replaced.

        A machine's field that is set to something other than one of its states is a `ValueError`.
        """
        self._check_states(combatant)
        return self.with_moved(combatant, **changes)

    def with_fields(self, who: str, /, **changes: object) -> "State[C]":
        """Return this state with some of one combatant's fields replaced. An unknown field is a `TypeError`."""
        combatant = changed(self.combatants[who], **changes)
        if not self.machine_states.keys().isdisjoint(changes):
            self._check_states(combatant)
        return self.with_moved(combatant)

    def with_moved(self, combatant: C, /, **changes: object) -> "State[C]":
        """Do as `with_combatant` does, unchecked, for someone whose machines only `Machine.move` has changed."""
        combatants = FrozenDict(self.combatants)
        dict.__setitem__(combatants, combatant.id, combatant)
        return changed(self, combatants=combatants, **changes)

    def _check_states(self, combatant: C) -> None:
        for name, states in self.machine_states.items():
            if (value := getattr(combatant, name, None)) not in states:
                before = self.combatants.get(combatant.id)
                if before is not None and value != getattr(before, name, None):
                    raise ValueError(f"the {name} machine has no state {value!r}: it has {', '.join(states)}")
