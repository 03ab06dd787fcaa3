"""A Hypothesis state machine that plays fights, with undo and restarts, and checks a host's mirror of them."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.events import Event
from bolas.encounter.text.errors import Refused
from bolas.hosts.scenarios.expectations import Failure
from bolas.hosts.testing.outcomes import report
from bolas.hosts.testing.strategies import answers, legal_commands
from bolas.replay import MemoryStore

__all__ = ["MirrorMachine"]


class MirrorMachine(RuleBasedStateMachine):
    """Subclass it with `fights` and the three hooks. `fight` is the encounter, and `store` holds its log.

    A rule of your own may change the fight too: the mirror is brought up to date, and checked, after every rule.
    """

    fights: ClassVar[st.SearchStrategy[Encounter]]
    """Draws a fight that has just begun."""
    fight: Encounter

    def opened(self) -> None:
        """Build the mirror from `self.fight`, as the host does when it starts or restarts."""

    def heard(self, events: Sequence[Event]) -> None:
        """Bring the mirror up to date with the events of one command, answer, undo, redo or void."""

    def mirrored(self) -> Mapping[str, Mapping[str, Any]]:
        """Return the status fields that the mirror holds, by id, for everyone who is in the fight."""
        raise NotImplementedError

    @initialize(data=st.data())
    def begin(self, data: st.DataObject) -> None:
        self.fight, self.store = data.draw(self.fights), MemoryStore()
        self.fight.save(self.store)
        self._seq = self.fight.seq
        self.opened()

    def reloaded(self) -> Encounter:
        """Return the fight as a copy of its log opens."""
        twin = Encounter.open(MemoryStore(self.store.kept[:]))
        twin.manual = self.fight.manual
        return twin

    def act(self, change: Callable[..., object], *arguments: Any, **keywords: Any) -> None:
        """Call something that changes the fight, and check the mirror."""
        change(*arguments, **keywords)
        self.the_mirror_agrees()

    @rule(data=st.data(), count=st.integers(1, 6))
    def play_legally(self, data: st.DataObject, count: int) -> None:
        for _ in range(count):
            if (prompt := self.fight.prompt) is not None:
                self.act(self.fight.answer, prompt, data.draw(answers(prompt)))
            elif not (commands := legal_commands(self.fight)).is_empty:
                self.act(self.fight.do, data.draw(commands))

    @precondition(lambda self: self.fight.next_actors())
    @rule(data=st.data(), count=st.integers(1, 3))
    def strike_and_end_turns(self, data: st.DataObject, count: int) -> None:
        """Strike far more often than chance would, so that people are hurt and fall."""
        fight, hints = self.fight, self.fight.ruleset.hints
        for is_a_blow in (True, False) * count:
            for who in fight.next_actors()[:1]:
                kinds = (hints.blows or fight.ruleset.all_rules) if is_a_blow else ["end_turn"]
                for kind in kinds:
                    legal = fight.legal_actions(who, kind)
                    if fitting := [each for each in legal if not is_a_blow or hints.is_blow(fight.state, who, each)]:
                        self.act(fight.do, data.draw(st.sampled_from(fitting)), choose={})
                        break

    @rule(moves=st.lists(st.sampled_from(["undo", "undo", "redo", "void"]), min_size=1, max_size=3))
    def travel_in_time(self, moves: list[str]) -> None:
        for move in moves:
            with suppress(Refused):
                self.act(getattr(self.fight, move))

    @rule()
    def switch_between_seeded_and_typed_dice(self) -> None:
        self.fight.manual = not self.fight.manual

    @rule()
    def restart(self) -> None:
        before, self.fight = self.fight, Encounter.open(self.store)
        self.fight.manual = before.manual
        assert (self.fight.state, self.fight.events()) == (before.state, before.events())
        self.opened()

    @invariant()
    def the_mirror_agrees(self) -> None:
        __tracebackhide__ = True
        fight = self.fight
        if events := fight.events(self._seq):
            self._seq = fight.seq
            self.heard(events)
        mirrored, present = self.mirrored(), {each.id for each in fight.state.present()}
        assert present <= mirrored.keys() <= fight.state.combatants.keys(), (sorted(mirrored), sorted(present))
        # Exactly, where a scenario's `expect` would let a table leave keys out.
        statuses = {who: fight.status(who) for who in mirrored}
        differing = (
            Failure("mirror_differs", mirrored=repr(value), found=repr(statuses[who][field])).at(f"{who}.{field}")
            for who, fields in mirrored.items()
            for field, value in fields.items()
            if value != statuses[who][field]
        )
        report(list(differing), fight)
