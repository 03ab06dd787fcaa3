"""Measures the `skilled` policy at real sizes, in CPU time on one core, with its warm-up.

python -m tests.benchmarks.simulation_speed [FIGHTS]
"""

import sys
from random import Random

from bolas.encounter.model.values import changed
from bolas.hosts import load_scenario, read_scenario
from bolas.hosts.simulation import Skilled, simulate
from tests.benchmarks.speed import report, seconds
from tests.cast import ROOT, veterans

REAL_SIZE = ROOT / "tests/hosts/web/real-size.toml"


def measure(name, scenario, fights):
    fight = changed(scenario, first="party").start(seed="1")
    # The caster's, where there is one.
    who = max(fight.next_actors(), key=lambda each: len(fight.state[each].abilities))
    report(f"{name}: the first suggestion", f"{seconds(lambda: Skilled().command(fight, who, Random(0))):.2f} s")
    taken = seconds(lambda: simulate(scenario, fights, 1, policy="skilled", jobs=1))
    report(f"{name}: {fights} fights", f"{taken:.1f} s")


def main(fights=200):
    scenario = load_scenario(REAL_SIZE)
    measure("Real size", scenario, fights)
    for side, other in (("party", "foes"), ("foes", "party")):
        for policy in ("plain", "skilled"):
            tally = simulate(scenario, fights, 1, policy={side: policy, other: "plain"}, jobs=1)
            report(f"Real size: {side} as {policy} beat plain", f"{tally.counts[side, 'win'] / fights:.0%}")
    measure("Level 11 in areas", read_scenario(veterans(11, areas=True)), fights // 4)
    measure("Level 15 on a board", read_scenario(veterans(15, distances=True)), fights // 4)
    for times in (1, 10):
        measure(f"Level 7, {12 * times} combatants", read_scenario(veterans(7, times)), max(1, fights // 40))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
