"""Measures a listing of actions in a crowd: six characters with 20 spells each against 12 monsters, and 40
combatants among 200 walls.

    python -m tests.benchmarks.listing

Each listing is of a state that was never listed before, as after a command. The figures are of CPU time.
"""

import json
import random
import statistics

from bolas.encounter.model.geometry import is_walled_off
from bolas.hosts import read_scenario
from bolas.hosts.menu import Menu
from bolas.replay import Narrator, View
from tests.benchmarks.speed import at_most, seconds_uncollected
from tests.cast import hero, ogre, sword, whip

ROUNDS = 10
AIM_MS = 20
BOARD_AIM_MS = 100


def crowd(*more_weapons):
    """Return the scenario. Every spell is harmful, which gives it the most targets, and every fourth takes an area."""
    spells = [
        {"id": f"spell-{number}", "mp": 3, "magic_power": 8, "power": 10, **({} if number % 4 else {"area": 5})}
        for number in range(20)
    ]
    sheet = {"mp": 40, "spells": spells, "mana_stones": [3, 5], "weapons": [sword(), *more_weapons]}
    casters = [hero(f"caster-{number}", **sheet) for number in range(6)]
    return {"ruleset": "sw2.0", "first": "party", "combatant": [*casters, ogre(copies=12)]}


def among_walls(*more_weapons):
    """Return the scenario with 34 monsters, all strewn over a yard 60 m square with 200 short walls."""
    scenario, dice = crowd(*more_weapons), random.Random(1)

    def point():
        return [round(dice.uniform(0, 60), 1) for _ in "xy"]

    casters = scenario["combatant"][:-1]
    for caster in casters:
        caster["spells"] = [{**spell, "range": 30} for spell in caster["spells"]]
    everyone = [{**sheet, "position": point()} for sheet in (*casters, *(ogre(f"ogre-{n}") for n in range(34)))]
    walls = [[[x, y], [x + dice.choice((-1, 1)), y + dice.randint(-1, 1)]] for x, y in (point() for _ in range(200))]
    return scenario | {"combatant": everyone, "options": {"distances": True, "walls": walls}}


def listing(fight, who):
    """List as a host does, which reads each action's range and radius too."""
    return [(each.range, each.radius) for each in fight.actions(who)]


def menu(fight, who):
    """Build the whole menu as the protocol does, and write it out."""
    built = Menu(fight, who, Narrator(View.of(fight, "party")))
    return json.dumps([built.items(folds=True), built.again(), built.is_spent()])


def archmage():
    """Return the crowd with 300 spells and every Metamagic on each character."""
    scenario = crowd()
    for caster in scenario["combatant"][:-1]:
        caster["spells"] = [{**caster["spells"][number % 20], "id": f"spell-{number}"} for number in range(300)]
        caster["feats"] = [f"Metamagic: {each}" for each in ("Targets", "Distance", "Time", "Accuracy")]
    return scenario


def measure(who_has, scenario, aim=AIM_MS, listing=listing):
    fight, costs = read_scenario(scenario).start(seed=1), []
    while fight.state.round <= ROUNDS:
        who = fight.next_actors()[0]
        if fight.state[who].side == "party":
            # Sight is remembered from point to point, and in a real fight people have moved.
            is_walled_off.cache_clear()
            costs.append(1000 * seconds_uncollected(listing, fight, who))
        fight.do({"do": "end_turn", "actor": who})
    at_most(f"{len(fight.actions('caster-0'))} actions, {who_has}: median ms", statistics.median(costs), aim)


def main():
    measure("with a sword", crowd())
    measure("with a whip to aim as well", crowd(whip()))
    measure("40 among 200 walls, with a sword", among_walls(), BOARD_AIM_MS)
    measure("40 among 200 walls, with a whip as well", among_walls(whip()), BOARD_AIM_MS)
    measure("a menu in the crowd", crowd(whip()), BOARD_AIM_MS, menu)
    measure("a menu for 40 among 200 walls", among_walls(whip()), BOARD_AIM_MS, menu)
    measure("a menu of 300 spells", archmage(), BOARD_AIM_MS, menu)


if __name__ == "__main__":
    main()
