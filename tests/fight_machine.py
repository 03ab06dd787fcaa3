"""A Hypothesis state machine that plays any ruleset by legal and illegal commands, and holds the engine's promises.

Subclass it with `fights`, a strategy for encounters that have just begun, and add the game's own invariants.
"""

from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

import attrs
import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bolas.encounter import Encounter, InvalidInput, Refused
from bolas.encounter.model.annotations import fields_of
from bolas.encounter.model.commands import ActorCommand
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.values import changed
from bolas.encounter.text.names import Vocabulary
from bolas.hosts.testing.strategies import answers, legal_commands
from bolas.replay import MemoryStore, narrate

COMBATANT_KEYS = ("actor", "target", "targets", "holder", "source")
TURN_START = {"action_began", "turn_began"}


def names_within(value):
    """Every `id` anywhere in a sheet or a status."""
    if isinstance(value, dict):
        return ([value["id"]] if "id" in value else []) + names_within(list(value.values()))
    return [name for each in value for name in names_within(each)] if isinstance(value, list) else []


def arbitrary(annotation, key, fight):
    """Draw a value of the right shape for one of a command's arguments, using the names in this fight."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        known = [list(mark.names) for mark in arguments[1:] if isinstance(mark, Vocabulary)]
        return st.sampled_from(known[0]) if known else arbitrary(arguments[0], key, fight)
    if origin is Literal:
        return st.sampled_from(arguments)
    if origin in (Union, UnionType):
        return arbitrary(next(each for each in arguments if each is not NoneType), key, fight)
    if origin is tuple:
        return st.lists(arbitrary(arguments[0], key, fight), max_size=2)
    if annotation is Sheet:
        return st.sampled_from(fight.sheets).map(lambda sheet: changed(sheet, id=f"late{len(fight.sheets)}"))
    if attrs.has(annotation):
        return arbitrary_table(annotation, fight)
    if annotation is not str:
        return {int: st.integers(1, 30), bool: st.booleans()}.get(annotation, st.none())
    if key in COMBATANT_KEYS:
        return st.sampled_from(list(fight.state.combatants))
    if key in ("stat", "winner", "damage"):
        words = {"stat": list(fight.ruleset.stats.names), "winner": fight.state.sides, "damage": ["2d+9"]}
        return st.sampled_from([*words[key], "nothing"])
    sheets = [fight.ruleset.codec.write(sheet) for sheet in fight.sheets]
    return st.sampled_from(names_within([*sheets, *map(fight.status, fight.state.combatants)]))


def arbitrary_table(cls, fight):
    required = {f.name: arbitrary(f.type, f.name, fight) for f in fields_of(cls) if f.default is attrs.NOTHING}
    optional = [
        st.fixed_dictionaries({f.name: arbitrary(f.type, f.name, fight)})
        for f in fields_of(cls)
        if f.name not in required
    ]
    extras = st.lists(st.one_of(optional), max_size=2) if optional else st.just([])
    return st.tuples(st.fixed_dictionaries(required), extras).map(
        lambda drawn: {key: value for table in (drawn[0], *drawn[1]) for key, value in table.items()}
    )


class FightMachine(RuleBasedStateMachine):
    fights = st.nothing()
    fight = None

    @initialize(data=st.data())
    def begin(self, data):
        self.fight = data.draw(self.fights)
        self.store = MemoryStore()
        self.fight.save(self.store)

    def reloaded(self):
        twin = Encounter.open(MemoryStore(self.store.kept[:]))
        twin.manual = self.fight.manual
        return twin

    @rule(data=st.data(), count=st.integers(1, 6))
    def play_legally(self, data, count):
        for _ in range(count):
            if self.fight.prompt is not None:
                self.fight.answer(self.fight.prompt, data.draw(answers(self.fight.prompt)))
            elif not self.fight.state.over:
                self.fight.do(data.draw(legal_commands(self.fight)))

    @precondition(lambda self: self.fight.next_actors())
    @rule(data=st.data(), count=st.integers(1, 3))
    def attack_and_end_turns(self, data, count):
        for _ in range(count):
            for kind in ("attack", "end_turn"):
                actors = self.fight.next_actors()[:1]
                legal = [each for actor in actors for each in self.fight.legal_actions(actor) if each.do == kind]
                if legal:
                    self.fight.do(data.draw(st.sampled_from(legal)), choose={})

    @precondition(lambda self: self.fight.prompt is not None)
    @rule(data=st.data())
    def reloading_at_a_prompt_changes_nothing(self, data):
        twin, answer = self.reloaded(), data.draw(answers(self.fight.prompt))
        assert twin.prompt == self.fight.prompt
        assert twin.answer(twin.prompt.seq, answer).events == self.fight.answer(self.fight.prompt, answer).events
        assert twin.state == self.fight.state

    @precondition(lambda self: self.fight.next_actors())
    @rule(data=st.data())
    def every_listed_action_is_judged_as_listed(self, data):
        for action in self.fight.actions(data.draw(st.sampled_from(self.fight.next_actors()))):
            trial = self.fight.fork(seed=1)
            if action.refusal is None:
                assert trial.do(action.command).events
            elif action.refusal.code != "turn_not_begun":
                with pytest.raises(Refused) as refusal:
                    trial.do(action.command)
                assert refusal.value.code == action.refusal.code

    @rule(data=st.data(), count=st.integers(1, 4))
    def give_any_commands(self, data, count):
        for _ in range(count):
            fight = self.fight
            name = data.draw(st.sampled_from([name for name in fight.ruleset.all_rules if name != "end_fight"]))
            cls = fight.ruleset.all_rules[name].command
            command = {"do": name, **data.draw(arbitrary_table(cls, fight))}
            if issubclass(cls, ActorCommand) and fight.next_actors() and data.draw(st.integers(0, 4)):
                command["actor"] = fight.next_actors()[0]
            self.leaves_no_trace_if_refused(lambda fight=fight, command=command: fight.do(command))

    @rule(moves=st.lists(st.sampled_from(["undo", "undo", "redo", "void"]), min_size=1, max_size=3))
    def travel_in_time(self, moves):
        for move in moves:
            self.leaves_no_trace_if_refused(getattr(self.fight, move))

    @rule()
    def switch_between_seeded_and_typed_dice(self):
        self.fight.manual = not self.fight.manual

    def leaves_no_trace_if_refused(self, act):
        seq, state, lines = self.fight.seq, self.fight.state, len(self.store.kept)
        try:
            act()
        except (Refused, InvalidInput):
            added = self.fight.events(seq)
            if added:
                # Only a turn's start that does something may stand.
                assert [each.command["do"] for each in added if each.type == "action_began"] == ["begin_turn"]
                assert {each.type for each in added} > TURN_START
            else:
                assert self.fight.state is state
                assert len(self.store.kept) == lines

    @invariant()
    def someone_can_always_go_on(self):
        assert self.fight.state.over or self.fight.prompt is not None or self.fight.next_actors()

    @rule()
    def folding_the_saved_log_equals_the_live_state(self):
        twin = self.reloaded()
        assert twin.state == self.fight.state
        assert twin.events() == self.fight.events()

    def teardown(self):
        if self.fight is not None:
            self.folding_the_saved_log_equals_the_live_state()
            self.check_record()

    def check_record(self):
        # An event with no text would be told as its bare type, and a missing value as a brace or a question mark.
        story = narrate(self.fight).splitlines()
        assert not {line.strip() for line in story} & {event.type for event in self.fight.events()}
        assert not [line for line in story if "{" in line or "?" in line]
