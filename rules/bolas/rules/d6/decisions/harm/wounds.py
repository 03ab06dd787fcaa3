"""Damage against Absorb, the wound track, and what time and fire do to the wounded."""

from bolas.encounter.authoring import Chain, Term, player_of
from bolas.rules.d6.decisions.language import Blow
from bolas.rules.d6.decisions.rolls import Pool, bare_pool, effort_pool, roll, roll_total, sickened, try_against
from bolas.rules.d6.decisions.situation.conditions import cure, notice, thaw
from bolas.rules.d6.decisions.situation.ranges import cut_ties
from bolas.rules.d6.facts.events import (
    Attempted,
    Burned,
    DamageAbsorbed,
    SensesChanged,
    TimeOutRolled,
    WoundChanged,
)
from bolas.rules.d6.facts.machines import WOUND
from bolas.rules.d6.facts.names import DIFFICULTIES, WOUNDS
from bolas.rules.d6.facts.sheets import parse_code
from bolas.rules.d6.facts.state import Fighter, Res

PAST_STANDING = ("mortally_wounded", "dead")
"""The wounds that nobody stays awake with."""
_LEAST_MARGINS = (("dead", 16), ("mortally_wounded", 13), ("incapacitated", 9), ("wounded", 4), ("stunned", 1))
_ROUNDS_PER_MINUTE = 6
_DICE_OF_MINUTES_OUT = 10


def damage_pool(fighter: Fighter, damage: str, label: str | None = None, *, aimed: int = 0) -> Pool:
    """Return the pool for a damage code. Only one that adds to Brawn is weakened by poison."""
    code = parse_code(damage)
    if not code.adds:
        flat = Pool(fighter.id, (Term("weapon", code.dice, fighter.id, label),))
        return flat.plus("weapon", pips=code.pips, label=label).plus("true_strike", aimed)
    pool = bare_pool(fighter, "brawn").plus("weapon", code.dice, pips=code.pips, label=label)
    return sickened(fighter, pool.plus("true_strike", aimed), keeps_a_die=True)


def take_damage(
    res: Res, who: str, damage: int, blow: Blow, *, scale: int = 0, armored: bool = True, chain: Chain | None = None
) -> None:
    """Have someone Absorb a damage total, and wound them by what gets through. The `blow` is as they meet it."""
    fighter = res[who]
    if not fighter.is_alive:
        return
    pool = sickened(fighter, bare_pool(fighter, "brawn").plus("scale", scale), keeps_a_die=True)
    if armored:
        pool = pool.plus("armor", pips=fighter.sheet.armor).plus("shield", pips=fighter.sheet.shield)
    result = res.step(lambda: _absorb(res, pool._replace(blow=blow), damage))
    if "fire" in blow.words:
        thaw(res, who)
    if result == "unharmed":
        return
    level = WOUNDS[max(WOUNDS.index(result), WOUNDS.index(fighter.wound) + 1)]
    change_wound(res, who, level)
    if level == "incapacitated" and not try_against(
        res, _body(res[who], "stamina"), "stamina", DIFFICULTIES["moderate"]
    ):
        _pass_out(res, who)
    if fighter.conscious:
        chain = chain or Chain()
        for at in ("damaged",) if res[who].conscious else ("damaged", "fallen"):
            set_off(res, who, at, blow, chain)


def set_off(res: Res, who: str, at: str, blow: Blow, chain: Chain) -> None:
    """Play someone's triggers for one moment of a blow."""
    player_of(res).fire(res, who, at, blow.moment(res.state), chain)


def heal(res: Res, who: str, total: int) -> None:
    """Take off a wound level for each line of the damage table that a total reaches. Any healing wakes."""
    if levels := sum(total >= least for _, least in _LEAST_MARGINS):
        change_wound(res, who, WOUNDS[max(0, WOUNDS.index(res[who].wound) - levels)])
        if not res[who].conscious:
            res.emit(SensesChanged(who, "come_to"))


def _absorb(res: Res, pool: Pool, damage: int) -> str:
    margin = damage - roll(res, pool, "absorb")
    result = next((level for level, least in _LEAST_MARGINS if margin >= least), "unharmed")
    res.emit(DamageAbsorbed(pool.who, margin, result))
    return result


def change_wound(res: Res, who: str, level: str) -> None:
    res.emit(WoundChanged(who, WOUND.trigger_between(res[who].wound, level)))
    if level in PAST_STANDING and res[who].conscious:
        _pass_out(res, who)


def _body(fighter: Fighter, ability: str) -> Pool:
    """Enduring a wound is no action, so the wound costs it no dice."""
    return sickened(fighter, bare_pool(fighter, ability))


def _pass_out(res: Res, who: str) -> None:
    res.emit(SensesChanged(who, "pass_out"))
    take_out_of_play(res, who, "down")


def take_out_of_play(res: Res, who: str, cause: str) -> None:
    """Undo what someone who is down or leaving can no longer keep up."""
    cut_ties(res, who, cause)
    for other in res.state.present():
        notice(res, other.id, who)


def end_round(res: Res) -> None:
    for fighter in res.state.present():
        rounds = res.state.round - fighter.wounded_in
        if fighter.wound == "stunned" and rounds >= 1:
            change_wound(res, fighter.id, "unharmed")
        elif fighter.wound == "mortally_wounded":
            _cling_to_life(res, fighter, rounds // _ROUNDS_PER_MINUTE)
        elif fighter.wound == "incapacitated" and not fighter.conscious:
            _sleep(res, fighter.id, rounds // _ROUNDS_PER_MINUTE)


def _cling_to_life(res: Res, fighter: Fighter, minutes: int) -> None:
    pool = _body(fighter, "brawn")
    # While even all ones would pass, a script need not give the dice.
    total = roll_total(res, pool, "death", optional=minutes <= pool.size)
    if total is not None:
        res.emit(Attempted(fighter.id, "death", total >= minutes))
        if total < minutes:
            change_wound(res, fighter.id, "dead")


def _sleep(res: Res, who: str, minutes: int) -> None:
    # The dice cannot come to less than their number, so they are not rolled until that many minutes have passed.
    if minutes < _DICE_OF_MINUTES_OUT:
        return
    minutes_out = res[who].minutes_out
    if minutes_out is None:
        minutes_out = roll(res, Pool(who, (Term("dice", _DICE_OF_MINUTES_OUT, who),)), "minutes_out")
        res.emit(TimeOutRolled(who, minutes_out))
    if minutes >= minutes_out:
        res.emit(SensesChanged(who, "come_to"))


_FIRE_DICE = 5


def burn(res: Res, who: str) -> None:
    if res[who].burning != "burning":
        return
    if try_against(res, effort_pool(res[who], "burn", free=True), "burn", DIFFICULTIES["moderate"]):
        cure(res, who, "burning")
        return
    res.emit(Burned(who))
    damage = roll(res, Pool(who, (Term("dice", _FIRE_DICE, who),)), "damage", modified=False)
    take_damage(res, who, damage, Blow(words=frozenset({"fire"})), armored=False)
