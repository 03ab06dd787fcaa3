"""Measures a listing of actions in a crowd: six characters with 20 spells each against 12 monsters.

    python -m tests.benchmarks.listing

Each listing is of a state that was never listed before, as after a command. The figures are of CPU time.
"""

import statistics

from bolas.hosts import read_scenario
from tests.benchmarks.speed import at_most, seconds_uncollected
from tests.cast import hero, ogre, sword, whip

ROUNDS = 10
AIM_MS = 20


def crowd(*more_weapons):
    """Return the scenario. Every spell is harmful, which gives it the most targets, and every fourth takes an area."""
    spells = [
        {"id": f"spell-{number}", "mp": 3, "magic_power": 8, "power": 10, **({} if number % 4 else {"area": 5})}
        for number in range(20)
    ]
    sheet = {"mp": 40, "spells": spells, "mana_stones": [3, 5], "weapons": [sword(), *more_weapons]}
    casters = [hero(f"caster-{number}", **sheet) for number in range(6)]
    return {"ruleset": "sw2.0", "first": "party", "combatant": [*casters, ogre(copies=12)]}


def measure(who_has, scenario):
    fight, costs = read_scenario(scenario).start(seed=1), []
    while fight.state.round <= ROUNDS:
        who = fight.next_actors()[0]
        if fight.state[who].side == "party":
            costs.append(1000 * seconds_uncollected(fight.actions, who))
        fight.do({"do": "end_turn", "actor": who})
    at_most(f"{len(fight.actions('caster-0'))} actions, {who_has}: median ms", statistics.median(costs), AIM_MS)


def main():
    measure("with a sword", crowd())
    measure("with a whip to aim as well", crowd(whip()))


if __name__ == "__main__":
    main()
