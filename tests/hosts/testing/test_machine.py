"""The state machine finds a mirror that forgets undo, or a restart."""

import pytest
from hypothesis import settings, strategies as st
from hypothesis.stateful import run_state_machine_as_test

from bolas.hosts.testing.machine import MirrorMachine
from tests.cast import fight


class Bars(MirrorMachine):
    fights = st.integers(0, 9).map(lambda seed: fight(seed=seed).encounter)
    rereads_on = ("action_undone", "action_redone", "action_voided")

    def opened(self):
        self.reread()

    def reread(self):
        self.hp = {who: self.fight.status(who)["hp"] for who in self.fight.state.combatants}

    def heard(self, events):
        for event in events:
            if event.type == "damage_taken":
                self.hp[event.who] -= event.amount
            elif event.type == "healed" or event.type in self.rereads_on:
                self.reread()

    def mirrored(self):
        return {who: {"hp": hp} for who, hp in self.hp.items()}


class ForgetsUndo(Bars):
    rereads_on = ()


class ForgetsRestarts(Bars):
    def opened(self):
        self.hp = {"mira": 40, "ogre": 60}


def test_a_faithful_mirror_passes():
    run_state_machine_as_test(Bars, settings=settings(max_examples=5, stateful_step_count=10))


@pytest.mark.parametrize("machine", [ForgetsUndo, ForgetsRestarts])
def test_a_forgetful_mirror_fails(machine):
    hunting = settings(
        settings.get_profile("quick"), max_examples=200, stateful_step_count=15, report_multiple_bugs=False
    )
    with pytest.raises(AssertionError, match=r"\.hp: The mirror has \d+, but the fight has"):
        run_state_machine_as_test(machine, settings=hunting)
