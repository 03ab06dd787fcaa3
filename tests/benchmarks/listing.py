"""Measures a listing of actions in a crowd: six characters with 20 spells each against 12 monsters.

    python -m tests.benchmarks.listing

Each listing is of a state that was never listed before, as after a command. The figures are of CPU time.
"""

import statistics

from bolas.hosts import read_scenario
from tests.benchmarks.speed import at_most, report, seconds_uncollected
from tests.cast import hero, ogre

ROUNDS = 10
AIM_MS = 20


def crowd():
    """Return the scenario. Every spell is harmful, which gives it the most targets, and every fourth takes an area."""
    spells = [
        {"id": f"spell-{number}", "mp": 3, "magic_power": 8, "power": 10, **({} if number % 4 else {"area": 5})}
        for number in range(20)
    ]
    casters = [hero(f"caster-{number}", mp=40, spells=spells, mana_stones=[3, 5]) for number in range(6)]
    return {"ruleset": "sw2.0", "first": "party", "combatant": [*casters, ogre(copies=12)]}


def main():
    fight, costs = read_scenario(crowd()).start(seed=1), []
    while fight.state.round <= ROUNDS:
        who = fight.next_actors()[0]
        if fight.state[who].side == "party":
            costs.append(1000 * seconds_uncollected(fight.actions, who))
        fight.do({"do": "end_turn", "actor": who})
    report("Actions in a listing", len(fight.actions("caster-0")))
    at_most("A listing: median, in ms", statistics.median(costs), AIM_MS)
    report("A listing: 9 in 10 take at most, in ms", f"{statistics.quantiles(costs, n=10)[-1]:.2f}")


if __name__ == "__main__":
    main()
