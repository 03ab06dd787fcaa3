"""One attack roll, by weapon or by spell: range, cover, defences, then damage."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from bolas.encounter.authoring import AttackHit, AttackMissed, Chain, InvalidInput, Refused, Term
from bolas.rules.d6.decisions.combat.defense import NO_DEFENSE, choose_defense, defend, mean_roll
from bolas.rules.d6.decisions.harm.wounds import set_off, take_damage
from bolas.rules.d6.decisions.language import LANGUAGE, Blow
from bolas.rules.d6.decisions.rolls import Pool, gap, roll, scale_bonus, set_target_number
from bolas.rules.d6.decisions.situation.conditions import notice, unaware_of
from bolas.rules.d6.decisions.situation.holds import are_grappling, check_may_strike
from bolas.rules.d6.decisions.space import band_between, space_of
from bolas.rules.d6.decisions.turns import check_pool, find_other
from bolas.rules.d6.facts.events import AttackLaunched, OpeningChanged
from bolas.rules.d6.facts.state import Fight, Res
from bolas.rules.d6.versions.corrections import ANY_ATTACK_OPENS

_BASE = 10
_RANGE = {"melee": -5, "close": 0, "medium": 5, "long": 10}
_COVER = {"none": 0, "half": 5, "three_quarters": 10}


class Strike(NamedTuple):
    """An attack about to be made. One that is not `melee` reaches any band and cannot be blocked.

    `words` are the circumstances that an ability may ask about.
    """

    targets: tuple[str, ...]
    pool: Pool
    damage: Pool | None
    melee: bool
    cover: str | None
    means: str | None
    words: frozenset[str]
    aim: str | None = None


@cache
def words_of(**flags: bool) -> frozenset[str]:
    return frozenset(word for word, holds in flags.items() if holds)


def check_allowed(state: Fight, strike: Strike, deed: str) -> None:
    """Refuse an attack or a spell that a condition or an ability forbids against any of its targets."""
    who = strike.pool.who
    for target in strike.targets:
        blow = Blow(None if target == who else target, strike.words)
        LANGUAGE.check_allowed(state, state[who], deed, blow.moment(state))


def read_targets(state: Fight, target: str | None, targets: Sequence[str]) -> tuple[str, ...]:
    """Return everyone whom a command names, once each."""
    named = tuple(dict.fromkeys([*([] if target is None else [target]), *targets]))
    if not named:
        raise InvalidInput("missing_key", name="target")
    try:
        for who in named:
            state.find(who)
    except InvalidInput as error:
        raise error.at("targets") from None
    return named


def check_range(state: Fight, strike: Strike, target: str) -> None:
    """Refuse a target who is behind a wall, or out of Melee where that is needed."""
    space_of(state).check_range(state, state[strike.pool.who], state[target], 0 if strike.melee else None)


def check_strike(state: Fight, strike: Strike) -> None:
    fighter = state[strike.pool.who]
    for who in strike.targets:
        check_may_strike(state, fighter, find_other(state, fighter.id, who))
        check_range(state, strike, who)
    most = max(1, min(gap(fighter, state[who]) for who in strike.targets))
    if len(strike.targets) > most:
        raise Refused("too_many_targets", who=fighter.id, limit=most)
    if strike.cover == "total":
        raise Refused("total_cover")
    check_pool(strike.pool)


def make_strike(res: Res, strike: Strike) -> list[str]:
    """Play an attack out and return those whom it hit."""
    attacker = strike.pool.who
    in_melee = tuple(who for who in strike.targets if band_between(res.state, attacker, who) == "melee")
    res.emit(AttackLaunched(attacker, strike.targets, in_melee, strike.means, strike.aim))
    allowed = ("dodge", "block") if strike.melee else ("dodge",)
    defenses = {
        who: res.for_target(who, choose_defense, res, who, attacker, allowed, strike.words) for who in strike.targets
    }
    # One roll serves all the targets, so it has an opponent only if there is no other.
    only = strike.targets[0] if len(strike.targets) == 1 else None
    total = roll(res, strike.pool.against(only, strike.words), "attack")
    hit = []
    for who, defense in defenses.items():
        if total >= res.for_target(who, _target_number, res, strike, who, defense):
            res.emit(AttackHit(attacker, who))
            hit.append(who)
        else:
            res.emit(AttackMissed(attacker, who))
    chains = {who: Chain() for who in strike.targets}
    if hit and strike.damage is not None:
        damage = res.for_target(only, roll, res, strike.damage.against(only, strike.words), "damage")
        for who in hit:
            res.for_target(who, _deal_damage, res, strike, damage, who, chains[who])
    for who, chain in chains.items():
        set_off(res, attacker, "hit" if who in hit else "miss", Blow(who, strike.words), chain)
        if who not in hit and res[who].conscious:
            set_off(res, who, "evaded", Blow(attacker, strike.words), chain)
        notice(res, who, attacker)
    opened = strike.targets if res.state.has(ANY_ATTACK_OPENS) else hit
    if res[attacker].grapple == "upper" and res[attacker].partner in opened:
        res.emit(OpeningChanged(attacker, open=True))
    return hit


def _target_number(res: Res, strike: Strike, who: str, defense: str) -> int:
    attacker = strike.pool.who
    if defense == NO_DEFENSE:
        terms = [Term("base", _BASE, attacker)]
    else:
        terms = [Term(defense, defend(res, who, attacker, defense, strike.words), who)]
    if defense != "block":
        band = band_between(res.state, attacker, who)
        terms.append(Term("range", _RANGE[band], attacker, band))
    behind_captive = res[who].covered and res[who].partner != attacker
    cover = max(_COVER[strike.cover or "none"], _COVER["half"] if behind_captive else 0)
    return set_target_number(res, who, "attack", [*terms, Term("cover", cover, attacker)])


def mean_target_number(state: Fight, who: str, attacker: str, defense: str) -> float:
    """Return about what an attack must meet against a defence, before cover."""
    number = _BASE if defense == NO_DEFENSE else mean_roll(state[who], state[attacker], defense)
    return number + (0 if defense == "block" else _RANGE[band_between(state, attacker, who)])


def _deal_damage(res: Res, strike: Strike, damage: int, who: str, chain: Chain) -> None:
    attacker, target = res[strike.pool.who], res[who]
    exposed = strike.melee and (target.posture == "prone" or bool(unaware_of(target, attacker.id)))
    scale = 0 if are_grappling(attacker, target) else scale_bonus(target, attacker)
    take_damage(res, who, damage, Blow(attacker.id, strike.words), scale=scale, armored=not exposed, chain=chain)
