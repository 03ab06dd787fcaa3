import os
import subprocess
import sys

from hypothesis import settings
from hypothesis.stateful import invariant

from bolas.hosts.testing.sword_world_strategies import fights
from tests.cast import ROOT
from tests.fight_machine import FightMachine


class SwordWorldMachine(FightMachine):
    fights = fights()

    def statuses(self):
        return [(each, self.fight.status(each.id)) for each in self.fight.state.combatants.values()]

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

    @invariant()
    def a_bound_item_is_where_its_binding_says(self):
        for fighter, _ in self.statuses():
            for binding in fighter.bindings:
                if binding.location == "weapon":
                    assert (fighter.items[binding.detail] == "held") == (binding.state != "on_dropped_item")

    @invariant()
    def no_figure_passes_its_bounds(self):
        for fighter, status in self.statuses():
            assert 0 <= status["mp"] <= fighter.sheet.mp
            assert status["hp"] <= status["max_hp"]
            if all(hp <= 0 for hp in status["sections"].values()):
                assert status["vitality"] != "conscious"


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
