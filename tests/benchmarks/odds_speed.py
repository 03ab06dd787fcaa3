"""Measures the odds against `icepool` and at a real size, and the simulator's policies against each other.

    python -m tests.benchmarks.odds_speed [swings] [random] [command] [policies]

With `OLD_BOLAS` set to an earlier release's `bolas`, the command is timed against that too.
"""

import os
import resource
import subprocess
import sys
import time
import tomllib
from contextlib import suppress
from pathlib import Path
from random import Random

from bolas.encounter import Refused
from bolas.encounter.odds.asking import has_odds
from bolas.hosts import load_scenario, read_scenario
from bolas.hosts.simulation import simulate
from tests.benchmarks.speed import ratio, report, seconds
from tests.cast import EXAMPLES, fight, hero, ogre, sword, whip
from tests.encounter.odds.by_icepool import power_damage, through
from tests.hosts.simulation.mirrors import cast_of, skilled_win_rate

REAL_SIZE = Path(__file__).parents[1] / "hosts" / "web" / "real-size.toml"
TWO_SWINGS = Path(__file__).parents[1] / "encounter" / "odds" / "two-swings.toml"
SCHOOLS = ("sorcerer", "conjurer", "priest", "fairy_tamer", "artificer", "druid")
FEATS = ("Dual Wielding", "Cleave", "Power Strike", "Metamagic: Targets", "Weapon Proficiency/Tangling", "Cover")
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


def random_fight(dice):
    """Return five characters of any level and kind against the real-size foes, in any space, after a few turns."""
    level = dice.randint(5, 15)
    party = [
        hero(
            f"hero-{number}",
            race=dice.choice(("human", "elf", "dwarf")),
            level=level,
            hp=15 + 3 * level,
            mp=20 + 4 * level,
            feats=dice.sample(FEATS, 2),
            weapons=[sword(power=dice.randint(10, 50), critical=dice.randint(9, 12)), whip()],
            magic={dice.choice(SCHOOLS): {"level": level, "power": level + 3}} if number > 1 else {},
        )
        for number in range(5)
    ]
    cast = party + [each for each in tomllib.loads(REAL_SIZE.read_text())["combatant"] if each.get("side") == "foes"]
    space = dice.choice(({}, {"areas": True}, {"distances": True}))
    if "distances" in space:
        cast = [each | {"position": [dice.randint(0, 6), dice.randint(0, 6)]} for each in cast]
    options = space | {"monster_rolls": dice.choice(("fixed", "fixed", "rolled"))}
    return read_scenario({"ruleset": "sw2.0", "combatant": cast, "options": options}).start(seed=str(dice.random()))


def random_questions(fights, each_turn=4):
    """Yield a fight and a command with odds, for a few of the commands of each turn as random fights go on."""
    for dice in map(Random, range(fights)):
        encounter = random_fight(dice)
        for _ in range(14):
            while (prompt := encounter.prompt) is not None:
                encounter.answer(prompt, next(iter(prompt.options), None))
            if not encounter.next_actors():
                break
            who = encounter.next_actors()[0]
            for feat in encounter.legal_actions(who, "declare_feat")[: dice.randint(0, 1)]:
                with suppress(Refused):
                    encounter.do(feat, choose={})
            legal = [each for each in encounter.legal_actions(who) if has_odds(encounter.ruleset, each)]
            asked = dice.sample(legal, min(len(legal), each_turn))
            yield from ((encounter, each) for each in asked)
            for command in (*asked[:1], {"do": "end_turn", "actor": who}):
                with suppress(Refused):
                    encounter.do(command, choose={})


def measure_random_fights():
    taken, sampled = [], 0
    for encounter, command in random_questions(30):
        began = time.process_time()
        sampled += not encounter.odds(command).exact
        taken.append(1000 * (time.process_time() - began))
    taken.sort()
    for name, share in (("half", 0.5), ("99 in 100", 0.99), ("all", 1)):
        report(f"{len(taken)} random actions: {name} within", f"{taken[round(share * (len(taken) - 1))]:.0f} ms")
    report("Of those, sampled", sampled)


def command_seconds(*words):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(words, check=True, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2])


def measure_command():
    for scenario, actor in ((REAL_SIZE, "sela"), (TWO_SWINGS, "twin")):
        words = "odds", scenario, "--actor", actor
        taken = command_seconds(Path(sys.executable).with_name("bolas"), *words)
        report(f"bolas odds {scenario.name} --actor {actor}", f"{taken:.2f} s")
        if old := os.environ.get("OLD_BOLAS"):
            report("Times as fast as the old release", f"{command_seconds(old, *words) / taken:.0f}")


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
    parts = {
        "swings": measure_odds,
        "random": measure_random_fights,
        "command": measure_command,
        "policies": measure_policies,
    }
    for part in sys.argv[1:] or parts:
        parts[part]()
