"""Measures the odds against `icepool`, and the simulator's policies against each other.

python -m tests.benchmarks.odds_speed
"""

from bolas.encounter.odds.asking import has_odds
from bolas.hosts import load_scenario
from bolas.hosts.simulation import simulate
from tests.benchmarks.speed import ratio, report, seconds
from tests.cast import EXAMPLES, fight, hero, ogre
from tests.encounter.odds.by_icepool import power_damage, through
from tests.hosts.simulation.mirrors import cast_of, skilled_win_rate

SWORD = {"do": "attack", "actor": "mira", "target": "ogre", "weapon": "sword"}
FIGHTS = 300
MIRRORS = [
    *((example, side) for example in ("drake-and-rats", "ford-ambush") for side in ("party", "foes")),
    *((example, "party") for example in ("bridge-troll", "tavern-brawl", "climb-the-wyrm")),
]


def milliseconds(work):
    return f"{1000 * min(seconds(work) for _ in range(5)):.0f} ms"


def measure_odds():
    usual, rolled = fight().encounter, fight(monster_rolls="rolled").encounter
    both = fight(hero(feats=["Dual Wielding", "Weapon Proficiency/Tangling"]), ogre(), monster_rolls="rolled").encounter
    report("One swing", milliseconds(lambda: usual.odds(SWORD)))
    against = ratio(lambda: usual.odds(SWORD), lambda: through(power_damage(20, 10, 7), 4).mean())
    report("The same, against icepool for its damage alone", f"{against:.2f}")
    report("One swing at a foe who rolls and may fumble", milliseconds(lambda: rolled.odds(SWORD)))
    twice = SWORD | {"weapon": "whip", "then": {"weapon": "sword"}}
    report("A whip and then a sword at such a foe", milliseconds(lambda: both.odds(twice)))
    encounter = load_scenario(EXAMPLES / "drake-and-rats.toml").start(seed="1")
    menu = [each for each in encounter.legal_actions("sol") if has_odds(encounter.ruleset, each)]
    report(f"A sorcerer's {len(menu)} actions", milliseconds(lambda: list(map(encounter.odds, menu))))


def measure_policies():
    for example in ("bridge-troll", "drake-and-rats"):
        scenario = load_scenario(EXAMPLES / f"{example}.toml")
        for policy in ("plain", "skilled"):
            taken = seconds(lambda: simulate(scenario, FIGHTS, 1, policy=policy, jobs=1))  # noqa: B023
            report(f"{example}, {policy}: fights a second", f"{FIGHTS / taken:.0f}")
    for example, side in MIRRORS:
        report(
            f"{example}, two of its {side}: skilled wins", f"{skilled_win_rate(*cast_of(example, side), FIGHTS):.0%}"
        )


if __name__ == "__main__":
    measure_odds()
    measure_policies()
