"""Picks few and short logs that between them hold all of a game, and stop at each kind of its prompts."""

from bolas.encounter.play.ruleset import find_ruleset
from tests.golden.contents import happenings_by_line, pauses_by_line
from tests.golden.generators import d6_fights, sword_world_fights
from tests.golden.generators.random_play import random_log

GAMES = {"sw2.0": ("sw", sword_world_fights), "d6": ("d6", d6_fights)}
RANDOM_FIGHTS = 600
NEVER_LOGGED = {"d6": {"event began_rising", "event weapon_drawn", "event weapon_stowed"}}
"""Shared events that a game has no use for."""


def size(lines):
    return sum(map(len, lines))


def all_happenings(game):
    ruleset = find_ruleset(game)
    events = {f"event {cls.type}" for cls in ruleset.all_reducers} - NEVER_LOGGED.get(game, set())
    return events | {f"command {do}" for do in ruleset.all_rules}


def shortest_pauses(pool):
    """Return, for each kind of prompt, the shortest start of a log that stops at one."""
    starts = [(kind, lines[:end]) for lines in pool for end, kind in enumerate(pauses_by_line(lines), 1) if kind]
    return dict(sorted(starts, key=lambda start: -size(start[1])))


def greedy_cover(pool, missing):
    """Yield starts of logs, each the one that holds most of what is still missing for its size."""
    starts = [
        (held, lines[:end], size(lines[:end]))
        for lines in pool
        for end, held in enumerate(happenings_by_line(lines), 1)
    ]
    while missing:
        held, lines, _ = max(starts, key=lambda start: len(start[0] & missing) / start[2])
        if not held & missing:
            raise SystemExit(f"No fight holds {sorted(missing)}. Write one, or teach random play the command.")
        missing = missing - held
        yield lines


def logs_of(game):
    """Return the lines of a game's golden logs, by name."""
    prefix, written = GAMES[game]
    logs = {fight.__name__: list(fight().lines()) for fight in written.FIGHTS}
    stores = [fight() for fight in written.SPARES] + [
        random_log(game, seed, combatants=2 + seed % 5 // 3, events=120, manual=seed % 3 == 0)
        for seed in range(RANDOM_FIGHTS)
    ]
    pool = [*logs.values(), *(list(store.lines()) for store in stores)]
    paused = {pauses_by_line(lines)[-1] for lines in logs.values()}
    logs |= {kind: lines for kind, lines in shortest_pauses(pool).items() if kind not in paused}
    missing = all_happenings(game).difference(*(happenings_by_line(lines)[-1] for lines in logs.values()))
    logs |= {f"random {number}": lines for number, lines in enumerate(greedy_cover(pool, missing), 1)}
    return {f"{prefix} {name}".replace(" ", "-").replace("_", "-"): lines for name, lines in logs.items()}
