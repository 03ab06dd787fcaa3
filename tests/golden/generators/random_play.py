"""Fights played at random from a seed: legal actions, the GM's commands, undo, and typed or seeded dice."""

import random
from contextlib import suppress

from bolas.encounter import Encounter, InvalidInput, Refused
from bolas.replay import MemoryStore
from tests.golden.generators.random_sheets import BANDS, ELEMENTS, OPTIONS, SHEETS

CAST = (("mira", "party"), ("ogre", "foes"), ("bren", "party"), ("imp", "foes"), ("kara", "party"))
LOCATIONS = ("head", "weapon", "arm", "legs", "torso", "special", "neck")
CONDITIONS = ("burning", "burning", "fear", "frozen", "muted", "poisoned", "prone", "restrained", "surprised")
WOUNDS = ("unharmed", "stunned", "wounded", "severely_wounded", "incapacitated", "mortally_wounded", "dead")
UNTARGETED = ("join", "end_fight", "pass_time", "new_day")


def gm_arguments(rng, fight):
    """Return arguments, legal or not, for each of the GM's commands in this game."""
    pick, game = rng.choice, fight.ruleset.id
    other = pick(list(fight.state.combatants))
    shared = {
        "join": {"combatant": SHEETS[game](rng, f"late-{fight.seq}", pick(["party", "foes"]))},
        "leave": {},
        "add_modifier": {"name": "omen", "stat": pick(list(fight.ruleset.stats.names)), "value": pick([-2, 1])}
        | pick([{}, {"rounds": 1, "source": other}]),
        "remove_modifier": {"name": "omen"},
        "set_posture": {"posture": pick(["prone", "standing"])},
    } | ({"end_fight": {}} if rng.random() < 0.05 else {})
    if game == "d6":
        return shared | {
            "apply_condition": {"condition": pick(CONDITIONS)} | pick([{}, {"source": other}]),
            "remove_condition": {"condition": pick(CONDITIONS)},
            "set_training": {"weapon": pick(["knife", "torch", "bow"]), "proficient": pick([True, False])},
            "set_range": {"other": other, "band": pick(BANDS)},
            "set_wound": {"wound": pick(WOUNDS)},
        }
    return shared | {
        "apply_damage": {"amount": rng.randint(1, 30), "kind": pick(["direct", "physical", "magic"])}
        | pick([{}, {"element": pick(ELEMENTS)}]),
        "apply_healing": {"amount": rng.randint(1, 20), "mp": rng.randint(0, 5)},
        "hazard": {"accuracy": rng.randint(10, 18), "damage": "2d+6", "level": 3},
        "set_vitality": {"vitality": pick(["conscious", "conscious", "unconscious", "dead"])},
        "add_binding": {"location": pick(LOCATIONS)} | pick([{}, {"holder": other, "weapon": "whip"}]),
        "move_binding": {"location": pick(LOCATIONS)},
        "cut_binding": {},
        "set_location": {"location": pick(LOCATIONS)} | pick([{"present": False}, {"present": True}, {"penalty": -1}]),
        "change_form": {"immune": pick([True, False])},
        "displace": {},
        "submerge": {"submerged": pick([True, False])},
        "pass_time": {"minutes": pick([1, 61])},
        "new_day": {},
        "soak": {},
        "danger_sense": {"tn": 12},
        "roll_loot": {},
        "learn_work_skill": {"skill": "Cook"},
        "work_check": {"skill": "Cook", "ability": "strength", "tn": 10},
    }


def gm_command(rng, fight):
    do, arguments = rng.choice(list(gm_arguments(rng, fight).items()))
    target = {} if do in UNTARGETED else {"target": rng.choice(list(fight.state.combatants))}
    return {"do": do, **target, **arguments, "reason": "GM"}


def legal_command(rng, fight):
    """Each kind is as likely as any other, however many forms it takes, but for attacks, which move a fight on."""
    legal = fight.legal_actions(rng.choice(fight.next_actors()))
    kinds = list(dict.fromkeys(command.do for command in legal))
    kind = "attack" if "attack" in kinds and rng.random() < 0.35 else rng.choice(kinds)
    return rng.choice([command for command in legal if command.do == kind])


def any_answer(rng, prompt):
    """All ones and all sixes come up often, since that is where the rules fork."""
    if prompt.dice is None:
        return rng.choice(prompt.options)
    faces = [rng.randint(1, 6) for _ in range(prompt.dice)]
    return rng.choice([None, None, faces, faces, faces, [1] * prompt.dice, [6] * prompt.dice])


def step(rng, fight):
    luck = rng.random()
    if luck < 0.02:
        rng.choice([fight.undo, fight.undo, fight.void])()
        if rng.random() < 0.4:
            fight.redo()
    elif fight.prompt is not None:
        fight.answer(fight.prompt, any_answer(rng, fight.prompt))
    elif luck < 0.25 or not fight.next_actors():
        fight.do(gm_command(rng, fight))
    else:
        fight.do(legal_command(rng, fight))


def random_log(game, seed, *, combatants, events, manual):
    """Return the store of a fight of about so many events. It may end sooner, or stop at a prompt."""
    rng, store = random.Random(f"{game}/{seed}"), MemoryStore()
    sheets = [SHEETS[game](rng, *each) for each in CAST[:combatants]]
    first = rng.choice(["party", "party", "foes", None])
    fight = Encounter.start(
        game, sheets, first=first, seed=seed, manual=manual, options=OPTIONS[game](rng), store=store
    )
    for _ in range(events * 2):
        if fight.seq < events:
            with suppress(Refused, InvalidInput):
                step(rng, fight)
    return store
