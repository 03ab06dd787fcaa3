import json
import os
import re
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import settings, strategies as st
from hypothesis.stateful import invariant, precondition, rule

from bolas.encounter import Encounter, Refused
from bolas.hosts.testing.strategies import filled_in
from bolas.hosts.testing.sword_world_strategies import fights, gm_commands
from bolas.replay import View
from bolas.rules.sword_world.decisions.abilities.in_play import may
from bolas.rules.sword_world.decisions.turns.reach import are_apart
from bolas.rules.sword_world.facts.abilities.primitives import Add
from bolas.rules.sword_world.facts.basics.names import LOCATIONS
from bolas.rules.sword_world.facts.state import HOLD, full_hp
from tests.cast import ROOT, hero
from tests.fight_machine import FightMachine

LONG_ENOUGH = 150
MOST_ATTACKS = 100
NUMBERED_BINDING_ID = re.compile(rf"\b({'|'.join(LOCATIONS.names)})\.\d+", re.ASCII)
CARRIED = ("sections", "mp", "mana_stones", "vitality")
TRIGGERED = ("triggered", "mp_changed")


def terms_within(value):
    if isinstance(value, dict):
        return [value] if "code" in value else terms_within(list(value.values()))
    return [term for each in value for term in terms_within(each)] if isinstance(value, list) else []


class SwordWorldMachine(FightMachine):
    fights = fights(distances=False)
    written_words = (*FightMachine.written_words, "hide", "fang", "gem", "horn")

    def statuses(self):
        return [(each, self.fight.status(each.id)) for each in self.fight.state.combatants.values()]

    @precondition(lambda self: self.fight.next_actors())
    @rule(data=st.data(), turns=st.integers(1, 4))
    def take_turns_with_abilities(self, data, turns):
        """Declare, use and strike within one turn far more often than chance would, so that abilities meet."""
        fight = self.fight
        for _ in range(turns):
            main = data.draw(st.sampled_from(["attack", "attack", "cast", "use"]))
            for who in fight.next_actors()[:1]:
                for kind in ("declare_feat", "use", main, "attack", "cast", "end_turn"):
                    legal = [each for each in fight.actions(who, kind) if each.refusal is None]
                    if legal:
                        with suppress(Refused):
                            fight.do(data.draw(filled_in(fight, data.draw(st.sampled_from(legal)))))
                    while fight.prompt is not None:
                        self.play_legally(data, 1)

    @precondition(lambda self: self.fight.next_actors())
    @rule(data=st.data())
    def extra_attacks_run_out(self, data):
        trial = self.fight.fork(seed=1)
        who = data.draw(st.sampled_from(trial.next_actors()))
        for _ in range(MOST_ATTACKS):
            attacks = trial.legal_actions(who, "attack")
            if not attacks or trial.state.round != self.fight.state.round:
                return
            trial.do(attacks[0], choose={})
        pytest.fail(f"{who} can attack for ever")

    @rule(data=st.data())
    def the_gm_steps_in(self, data):
        command = data.draw(gm_commands(self.fight))
        self.leaves_no_trace_if_refused(lambda: self.fight.do(command))

    @precondition(lambda self: self.fight.next_actors() and self.fight.seq > LONG_ENOUGH)
    @rule(data=st.data())
    def the_foes_fall_and_the_evening_goes_on(self, data):
        for fighter in self.fight.state.present():
            for section, hp in fighter.hp.items() if fighter.side == "foes" else ():
                blow = {"do": "apply_damage", "target": fighter.id, "section": section, "amount": max(hp, 1)}
                blow["reason"] = "ruling"
                self.leaves_no_trace_if_refused(lambda blow=blow: self.fight.do(blow, choose={}))
        self.play_legally(data, 6)

    def check_words(self, line, language, viewer="gm"):
        super().check_words(NUMBERED_BINDING_ID.sub("", line), language, viewer)

    def check_record(self):
        super().check_record()
        self.check_unused_abilities_are_secret()
        self.check_survivors_can_fight_again()

    def check_unused_abilities_are_secret(self):
        """The party hears of nothing on a foe's sheet that only ever added to a sum, nor sees how a foe stands."""
        fight = self.fight
        view = View.of(fight, "party")
        for event in fight.events():
            for term in terms_within(view.event(event)):
                assert term["code"] == "hidden" or term.get("owner") is None or view.sees(term["owner"], event.seq), (
                    event
                )
        ours = {name for sheet in fight.sheets if sheet.side == "party" for name in sheet.definitions}
        told = json.dumps([view.head(fight.head), view.statuses(fight.state), *map(view.event, fight.events())])
        for fighter in fight.state.combatants.values():
            if fighter.side != "party" and fighter.id in view.ids(fight.state):
                for name, ability in () if '"sheet": {"' in told else fighter.sheet.definitions.items():
                    # An aura that reaches the party is named in their own sums.
                    is_only_summed = all(
                        isinstance(each, Add) and not each.known and each.who not in ("foes", "everyone", "opponent")
                        for each in ability.effects
                    )
                    if is_only_summed and not (ability.use or ability.declared or ability.manual or name in ours):
                        assert json.dumps(name) not in told
                status = view.status(fight.state, fighter.id)
                assert not status.keys() & {"hp", "mp", "sections", "items", "mana_stones", "uses_spent"}
                assert ("sheet" in status) == bool(status["identified"])
                assert "current_" not in str(status)
                assert ("weak_point" in status.get("sheet", ())) <= bool(status["weak_point_known"])

    def check_survivors_can_fight_again(self):
        fight = self.fight
        for fighter in fight.state.present() if fight.prompt is None else ():
            if sheet := fight.ruleset.carried(fight.state, fighter.id):
                others = [hero("a", side="one"), hero("b", side="other")]
                table = fight.ruleset.codec.write(sheet)
                table.pop("owner", None)
                again = Encounter.start(fight.ruleset, [table, *others], first="one", options=fight.head.options)
                now, then = again.status(fighter.id), fight.status(fighter.id)
                # A maximum that a spell has changed ends with the fight.
                is_changed = (fighter.max_hp, fighter.max_mp) != (full_hp(fighter.sheet), fighter.sheet.mp)
                if not (is_changed or any(each.type in TRIGGERED for each in again.events())):
                    assert [now[key] for key in CARRIED] == [then[key] for key in CARRIED]

    @invariant()
    def entanglement_agrees_with_the_bindings(self):
        for _, status in self.statuses():
            holders = [binding["holder"] for binding in status["bindings"]]
            assert status["entanglement"] == ("held" if any(holders) else "loose" if holders else "free")
            if any(holders) or "legs" in status["bound"]:
                assert not status["can_move"]

    @invariant()
    def breathing_agrees_with_the_bindings(self):
        for fighter, status in self.statuses():
            if status["submerged"]:
                assert (status["breathing"] == "choking") <= ("neck" in status["bound"])
            elif "neck" in status["bound"]:
                chokes = fighter.sheet.has_lungs and not fighter.sheet.holds_breath
                assert status["breathing"] == ("choking" if chokes else "holding")
            else:
                assert status["breathing"] == "breathing"

    @invariant()
    def each_line_has_one_weapon_in_a_waking_hand(self):
        state = self.fight.state
        bindings = [binding for fighter in state.combatants.values() for binding in fighter.bindings]
        weapons = [(binding.owner, binding.weapon) for binding in bindings if binding.owner]
        assert len(weapons) == len(set(weapons))
        for binding in bindings:
            if binding.holder is not None:
                holder = state[binding.holder]
                assert holder.active
                assert holder.items.get(binding.weapon, "held") == "held"
                assert not self.fight.status(holder.id)["can_move"]

    @precondition(lambda self: self.fight.prompt is None)
    @invariant()
    def a_monster_s_hold_is_kept_by_a_standing_section_close_by(self):
        state = self.fight.state
        for fighter in state.present():
            for hold in (each for each in fighter.bindings if each.location == HOLD):
                holder = state[hold.holder]
                assert holder.hp[hold.weapon] > 0 or may(state, holder, "stay_up")
                # On a board, a skirmish that ends may leave the two tokens further apart than reach.
                assert state.options.distances or not are_apart(state, holder, fighter)

    @invariant()
    def a_bound_item_is_where_its_binding_says(self):
        for fighter, _ in self.statuses():
            for binding in fighter.bindings:
                if binding.location == "weapon":
                    assert (fighter.items[binding.detail] == "held") == (binding.state != "on_dropped_item")

    @invariant()
    def no_figure_passes_its_bounds(self):
        for fighter, status in self.statuses():
            assert 0 <= status["mp"] <= fighter.max_mp
            assert status["hp"] <= status["max_hp"]
            assert all(hp <= fighter.max_hp[section] for section, hp in status["sections"].items())
            assert all(count > 0 for count in status["mana_stones"])
            assert all(count >= 0 for count in status["items"].values())
            if all(hp <= 0 for hp in status["sections"].values()) and not may(self.fight.state, fighter, "stay_up"):
                assert status["vitality"] != "conscious"

    @precondition(lambda self: self.fight.prompt is None)
    @invariant()
    def nobody_acts_asleep_or_down(self):
        for who in self.fight.next_actors():
            status = self.fight.status(who)
            assert (status["vitality"], status["awareness"]) == ("conscious", "awake")


TestRandomPlay = SwordWorldMachine.TestCase
TestRandomPlay.settings = settings(stateful_step_count=30)

PLAY_AT_RANDOM = """
import random
from bolas.hosts import load_scenario
from bolas.replay import MemoryStore

for file in ("whip-and-ogre.toml", "tavern-brawl.toml"):
    for seed in range(8):
        store, pick = MemoryStore(), random.Random(seed).choice
        fight = load_scenario(f"examples/{file}").start(seed=seed, store=store)
        while not fight.state.over and fight.seq < 500:
            if fight.prompt:
                fight.answer(fight.prompt, pick(fight.prompt.options))
            else:
                fight.do(pick(fight.legal_actions(pick(fight.next_actors()))))
        print(fight.seq, store.head_hash)
"""


def test_two_hash_seeds_give_the_same_events():
    def logs(hash_seed):
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        return subprocess.check_output([sys.executable, "-c", PLAY_AT_RANDOM], cwd=ROOT, env=environment, text=True)

    first = logs("1")
    assert len(set(first.splitlines())) == 16
    assert first == logs("2")
