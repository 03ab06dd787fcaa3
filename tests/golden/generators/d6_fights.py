"""Hand-written D6 fights, for what random play seldom reaches. Each function returns a log's store."""

from contextlib import suppress

from bolas.encounter import InvalidInput, Refused
from tests.golden.generators.typed_dice import Table

KARA_WINS = {("contest", "kara"): 5, ("contest", "foe"): 1}
FOE_WINS = {("contest", "kara"): 1, ("contest", "foe"): 5}
GLANCING_HIT = {"attack": 5, "damage": 1, "absorb": 5}


def table(*, kara=None, foe=None, **settings):
    knife = {"id": "knife", "damage": "+1D", "proficient": True}
    return Table(
        "d6",
        {"id": "kara", "side": "party", "brawn": "5D", "finesse": "5D", "weapons": [knife], **(kara or {})},
        {"id": "foe", "side": "foes", "brawn": "5D", "finesse": "3D", **(foe or {})},
        **settings,
    )


def helpless_target(condition, stages):
    fight = table()
    for _ in range(stages):
        fight.gm("apply_condition", target="foe", condition=condition)
    return fight.act("kara", "grapple", FOE_WINS, target="foe").store


def frozen_wins_a_grapple():
    return helpless_target("frozen", 3)


def restrained_wins_a_grapple():
    return helpless_target("restrained", 1)


def colossal():
    """A human pins one, throws it, and fells it with a knife."""
    fight = table(foe={"size": "colossal"}).act("kara", "grapple", KARA_WINS, target="foe").end_turn()
    fight.act("kara", "restrain", KARA_WINS).end_turn().act("kara", "ease_off")
    fight.act("kara", "attack", GLANCING_HIT, target="foe").act("kara", "throw").end_turn()
    fight.gm("set_range", target="foe", other="kara", band="melee")
    return fight.act("kara", "attack", GLANCING_HIT, target="foe", weapon="knife", aim="legs").store


def upper_hand_misses():
    fight = table(kara={"brawn": "4D"}).act("kara", "grapple", KARA_WINS, target="foe").end_turn()
    fight.act("kara", "attack", {"attack": 1}, target="foe").end_turn()
    return fight.act("kara", "attack", GLANCING_HIT, target="foe").act("kara", "sweep").store


def easing_off():
    fight = table().act("kara", "grapple", KARA_WINS, target="foe").end_turn()
    return fight.act("kara", "restrain", KARA_WINS).end_turn().act("kara", "ease_off").store


def burning(**settings):
    return table(**settings).gm("apply_condition", target="kara", condition="burning")


def burning_before_an_attack():
    return burning().act("kara", "attack", {"burn": 1, "damage": 1}, target="foe").store


def burning_before_a_refusal():
    return burning().act("kara", "stand_up", {"burn": 1, "damage": 1}).store


def mistake(fight):
    """Attack with a weapon that does not exist, and answer no prompt of the turn's start."""
    with suppress(Refused, InvalidInput):
        fight.fight.do({"do": "attack", "actor": "kara", "target": "foe", "weapon": "wand"})
    return fight.store


def burning_before_a_mistake():
    return mistake(burning())


def felled_before_a_mistake():
    return mistake(burning(kara={"brawn": "1D", "finesse": "1D"}, manual=False))


def out_cold():
    """Ten minutes pass before anyone rolls for how long they are out. It stops at the second sleeper's roll."""
    fight = table()
    for who in ("ann", "bob"):
        fight.gm("join", combatant={"id": who, "side": "foes", "brawn": "1D", "finesse": "1D"})
        fight.act("kara", "attack", {"attack": 5, "damage": 2, "absorb": 1}, target=who).end_turn()
    encounter = fight.fight
    while encounter.state.round < 70 and (encounter.prompt is None or encounter.prompt.who != "bob"):
        fight.answer()
        encounter.do({"do": "end_turn", "actor": encounter.next_actors()[0]})
    return fight.store


FIGHTS = (
    *(frozen_wins_a_grapple, restrained_wins_a_grapple, colossal, upper_hand_misses),
    *(burning_before_a_mistake, felled_before_a_mistake, out_cold),
)
SPARES = (easing_off, burning_before_an_attack, burning_before_a_refusal)
"""Kept only as far as they show an event, a command or a prompt best."""
