from math import dist

from hypothesis import settings, strategies as st
from hypothesis.stateful import invariant, precondition, rule

from bolas.encounter.model.geometry import is_walled_off
from bolas.hosts.testing.d6_strategies import fights
from tests.fight_machine import FightMachine

SIZES = ["small", "normal", "large", "huge", "colossal"]


class D6Machine(FightMachine):
    fights = fights()
    written_words = (
        *FightMachine.written_words,
        "bottle",
        "wolf",
        "howls",
        "Thorns",
        "Chill",
        "Venom",
        "Snare",
        "Mend",
        "Blast",
        "Burst",
        "Pack",
    )

    def statuses(self):
        return {who: self.fight.status(who) for who in self.fight.state.combatants}

    @precondition(lambda self: self.fight.next_actors())
    @rule(data=st.data(), count=st.integers(2, 6))
    def wrestle(self, data, count):
        """Grapple far more often than chance would, so that holds meet each other."""
        kinds = ("grapple", "climb", "silence", "use_as_cover", "restrain", "reverse", "shake_off", "throw")
        for _ in range(count):
            for who in self.fight.next_actors()[:1]:
                legal = [each for kind in kinds for each in self.fight.legal_actions(who, kind)]
                self.fight.do(
                    data.draw(st.sampled_from(legal)) if legal else {"do": "end_turn", "actor": who}, choose={}
                )

    @precondition(lambda self: self.fight.state.options.distances and self.fight.prompt is None)
    @rule(data=st.data(), to=st.tuples(st.integers(-3, 3), st.integers(-3, 3)))
    def place(self, data, to):
        who = data.draw(st.sampled_from([each.id for each in self.fight.state.present()] or [None]))
        if who is not None:
            self.fight.do({"do": "place", "target": who, "to": to}, choose={})

    @invariant()
    def every_hold_has_two_ends_and_every_climber_a_larger_host(self):
        statuses = self.statuses()
        for who, status in statuses.items():
            role, partner = status["grapple"], statuses.get(status["partner"])
            assert (partner is None) == (role in ("free", "climbed"))
            if role in ("upper", "lower"):
                assert (partner["partner"], {role, partner["grapple"]}) == (who, {"upper", "lower"})
            elif role == "climbing":
                assert who in partner["climbers"]
                assert SIZES.index(partner["size"]) > max(SIZES.index(status["size"]), SIZES.index("normal"))
            else:
                assert (role == "climbed") == bool(status["climbers"])

    @precondition(lambda self: self.fight.prompt is None)
    @invariant()
    def partners_and_riders_are_awake_and_in_melee(self):
        state = self.fight.state
        for fighter in state.combatants.values():
            for other in filter(None, (fighter.partner, fighter.mount)):
                assert fighter.active
                assert state[other].active
                usual = "melee" if fighter.side == state[other].side else state.options.range
                assert fighter.ranges.get(other, usual) == "melee"
                if state.options.distances:
                    assert round(dist(fighter.position, state[other].position), 6) <= 2
                    assert not is_walled_off(state.options.walls, fighter.position, state[other].position)

    @invariant()
    def what_a_hold_keeps_up_ends_with_it(self):
        for fighter in self.fight.state.combatants.values():
            assert not fighter.covered or fighter.grapple in ("upper", "climbing")
            for each in fighter.afflictions:
                assert each.cause != "hold" or (fighter.grapple, fighter.partner) == ("lower", each.source)

    @invariant()
    def the_machines_agree_with_the_conditions_and_ranges_with_each_other(self):
        statuses = self.statuses()
        for fighter in self.fight.state.present():
            status = statuses[fighter.id]
            assert (fighter.burning == "burning") == ("burning" in status["conditions"])
            assert status["frozen"] == len(status["sources"].get("frozen", ()))
            assert all(statuses[other]["ranges"][fighter.id] == band for other, band in status["ranges"].items())
            if status["grapple"] == "lower" or "restrained" in status["conditions"] or status["frozen"] == 3:
                assert not status["can_move"]


TestRandomPlay = D6Machine.TestCase
TestRandomPlay.settings = settings(stateful_step_count=25)
