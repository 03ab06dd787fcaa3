"""Adds illegal commands and the engine's promises to the state machine that hosts get.

Subclass it with `fights`, a strategy for encounters that have just begun, and add the game's own invariants.
"""

import re
from contextlib import suppress
from functools import cached_property
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

import attrs
import pytest
from hypothesis import strategies as st
from hypothesis.stateful import invariant, precondition, rule

from bolas.encounter import InvalidInput, Refused
from bolas.encounter.model.annotations import fields_of
from bolas.encounter.model.commands import ActorCommand
from bolas.encounter.model.reads import Dependencies
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.values import changed
from bolas.encounter.record.fold import Fold
from bolas.encounter.text.catalogue import LANGUAGES
from bolas.encounter.text.names import Vocabulary
from bolas.hosts.testing.machine import MirrorMachine
from bolas.hosts.testing.strategies import answers, filled_in, legal_commands
from bolas.replay import View, audit, narrate, why
from bolas.replay.story.narration import Narrator

COMBATANT_KEYS = ("actor", "target", "targets", "holder", "source")
MOST_TRIED = 25
RAW_CODE = re.compile(r"[{}?]|[a-z]_[a-z]|[a-z]\.[a-z]|\bNone\b")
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
    # A binding's id can be an English word, which in a free text such as a reason would look untranslated.
    statuses = map(fight.status, fight.state.combatants) if key == "binding" else ()
    return st.sampled_from(names_within([*sheets, *statuses]))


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


def check_dependencies(fight):
    """The replay page asks only about those whom an event is found to affect, so it must miss nobody."""
    for view in (View.of(fight, viewer) for viewer in ("gm", fight.state.sides[0])):
        fold, dependencies, statuses = Fold(fight.head), Dependencies(), {}
        for event in fight.events():
            before = fold.state
            fold.apply(event)
            ids, affected = view.ids(fold.state), dependencies.affected(view.known(fold.state))
            statuses |= {who: view.status(seen, who) for who, seen in affected if who in ids}
            if fold.state is not before:
                assert {who: statuses[who] for who in ids} == view.statuses(fold.state), event


class FightMachine(MirrorMachine):
    """Its mirror is the live model of each combatant's machines."""

    fight = None
    written_words = ("party", "foes", "late", "nothing", "ruling")
    """What the strategies write besides ids. It is users' text, so no language translates it."""

    def opened(self):
        self.watches = {}
        self.heard(())

    def heard(self, events):
        self.watches |= {who: self.fight.watch(who) for who in self.fight.state.combatants if who not in self.watches}

    def mirrored(self):
        watches = {who: self.watches[who] for who in self.fight.state.combatants}
        return {who: {"turn": each.turn, "posture": each.posture} for who, each in watches.items()}

    @precondition(lambda self: self.fight.next_actors())
    @rule(data=st.data())
    def an_action_is_undone_and_redone_whole(self, data):
        fight = self.fight
        before, seq = fight.state, fight.seq
        fight.do(data.draw(legal_commands(fight)), choose={})
        after, actions = fight.state, [each for each in fight.events(seq) if each.type == "action_began"]
        for travel, state in ((fight.undo, before), (fight.redo, after)):
            for _ in actions:
                travel()
            assert fight.state == state

    @precondition(lambda self: self.fight.prompt is not None)
    @rule(data=st.data())
    def reloading_at_a_prompt_changes_nothing(self, data):
        twin, answer = self.reloaded(), data.draw(answers(self.fight.prompt))
        assert twin.prompt == self.fight.prompt
        assert twin.answer(twin.prompt.seq, answer).events == self.fight.answer(self.fight.prompt, answer).events
        assert twin.state == self.fight.state

    @rule(data=st.data())
    def every_listed_action_is_judged_as_listed(self, data):
        fight = self.fight
        actions = fight.actions(data.draw(st.sampled_from(fight.next_actors() or list(fight.state.combatants))))
        stride = len(actions) // MOST_TRIED + 1
        for action in actions[data.draw(st.integers(0, stride - 1)) :: stride]:
            self.check_listing(action)
            trial = fight.fork(seed=1)
            if action.refusal is None:
                assert trial.do(action.command).events
                # What a menu offers may be too dear, but it is never unusable input.
                with suppress(Refused):
                    if action.arguments:
                        fight.fork(seed=1).do(data.draw(filled_in(fight, action)))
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

    @rule(data=st.data(), count=st.integers(1, 4))
    def give_listed_commands_with_a_key_changed(self, data, count):
        fight = self.fight
        actions = fight.actions(data.draw(st.sampled_from(fight.next_actors() or list(fight.state.combatants))))
        for _ in range(count if actions else 0):
            listed = data.draw(st.sampled_from(actions)).command
            field = data.draw(st.sampled_from(fields_of(type(listed))))
            command = fight.ruleset.codec.write(listed)
            command[field.name] = data.draw(arbitrary(field.type, field.name, fight))
            self.leaves_no_trace_if_refused(lambda command=command: fight.do(command))

    @rule(data=st.data(), language=st.sampled_from(LANGUAGES))
    def any_status_field_is_explained(self, data, language):
        who = data.draw(st.sampled_from(list(self.fight.state.combatants)))
        status = self.fight.status(who)
        field = data.draw(st.sampled_from(list(status)))
        assert why(self.fight, who, field, language=language).value == status[field]

    def act(self, change, *arguments, **keywords):
        seq = self.fight.seq
        try:
            super().act(change, *arguments, **keywords)
        except Refused:
            assert self.fight.seq == seq
            raise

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
        fight = self.fight
        # Where a group's abilities stop everyone for good, it is for the GM to step in.
        are_all_stopped = not any(each.can_act for each in fight.state.present()) and fight.head.options.library
        assert fight.state.over or fight.prompt is not None or fight.next_actors() or are_all_stopped

    def teardown(self):
        if self.fight is not None:
            self.restart()
            self.check_record()

    def check_record(self):
        assert not audit(self.store).findings
        check_dependencies(self.fight)
        types = {event.type for event in self.fight.events()}
        for viewer in ("gm", *self.fight.state.sides):
            for language in LANGUAGES:
                for line in narrate(self.fight, viewer=viewer, language=language).splitlines():
                    assert line.strip() not in types
                    self.check_words(line, language, viewer)

    def check_listing(self, action):
        for language in LANGUAGES:
            narrator = Narrator(View.of(self.fight), language)
            self.check_words(narrator.command(action.command), language)
            if action.refusal is not None:
                self.check_words(action.refusal.text(narrator.catalogue), language)

    @cached_property
    def users_text(self):
        sheets = [self.fight.ruleset.codec.write(sheet) for sheet in self.fight.sheets]
        # Not every spell has a known Japanese name.
        unnamed = (
            name for sheet in self.fight.sheets for name, each in (sheet.definitions or {}).items() if not each.ja
        )
        names = sorted({*names_within(sheets), *self.written_words, *unnamed}, key=len, reverse=True)
        return re.compile("|".join(map(re.escape, names)))

    def check_words(self, line, language, viewer="gm"):
        """A code with no text is told as itself, and a missing value as a question mark, as is another's secret."""
        for joined in self.fight.joins:
            line = line.replace(joined.name, "")
        line = self.users_text.sub("", line)
        assert not RAW_CODE.search(line if viewer == "gm" else line.replace("?", "")), line
        assert language == "en" or not re.search("[a-z]{3}", line), line
