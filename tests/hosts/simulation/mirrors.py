"""Fights in which both sides are alike, so that only the policies differ."""

import tomllib

from bolas.hosts import read_scenario
from bolas.hosts.simulation import Policy, Skilled, simulate
from tests.cast import EXAMPLES


def cast_of(example, side):
    scenario = tomllib.loads((EXAMPLES / f"{example}.toml").read_text(encoding="utf-8"))
    return scenario["ruleset"], [each for each in scenario["combatant"] if each["side"] == side]


def skilled_win_rate(ruleset, cast, runs, **options):
    """Return the share of fights that `skilled` wins against `plain`. Each goes first in half of them."""
    everyone = [each | {"id": f"{side}-{each['id']}", "side": side} for side in ("red", "blue") for each in cast]
    wins = 0
    for first in ("red", "blue"):
        opening = {"first": first} if ruleset == "sw2.0" else {"options": {"players": first, **options}}
        scenario = read_scenario({"ruleset": ruleset, "options": options, "combatant": everyone} | opening)
        tally = simulate(scenario, runs // 2, first, policy={"red": Skilled(), "blue": Policy()}, jobs=1)
        wins += tally.counts["red", "win"]
    return wins / runs
