"""Attacking with a weapon or unarmed, and what a True Strike does."""

from collections.abc import Iterator

from bolas.encounter.authoring import Catch, Effect, EffectAdded, Extent, InvalidInput, Refused, Rule, WeaponDropped
from bolas.rules.d6.decisions.combat.items import check_holding, find_weapon
from bolas.rules.d6.decisions.combat.strike import (
    Strike,
    check_allowed,
    check_strike,
    make_strike,
    read_targets,
    words_of,
)
from bolas.rules.d6.decisions.commands import Attack
from bolas.rules.d6.decisions.harm.wounds import damage_pool
from bolas.rules.d6.decisions.rolls import gap, towers_over
from bolas.rules.d6.decisions.space import distance, space_of
from bolas.rules.d6.decisions.turns import action_pool, check_action, opponents
from bolas.rules.d6.facts.events import ActionSpent, ItemHandled
from bolas.rules.d6.facts.names import AIMS, ARMS_STRUCK, LEGS_STRUCK
from bolas.rules.d6.facts.sheets import Weapon
from bolas.rules.d6.facts.state import Fight, Res

AIM_DICE = -1
_WEAK_POINT_DICE = 3


def _strike_true(res: Res, attacker: str, who: str, aim: str | None, item: str | None) -> None:
    """Disarm or fell the target. Where that cannot be done, hamper them until the attacker's next turn."""
    target = res[who]
    weapons = [weapon.id for weapon in target.sheet.weapons if weapon.id in target.holding]
    if aim == "arms" and (item or weapons):
        res.emit(WeaponDropped(who, item or weapons[0], "disarmed"))
    elif aim == "legs" and target.posture != "prone" and not towers_over(res.state, who, attacker):
        res.ruleset.knock_prone(res, who, "true_strike")
    elif aim in ("arms", "legs"):
        res.emit(EffectAdded(who, Effect(ARMS_STRUCK if aim == "arms" else LEGS_STRUCK, attacker, res.state.round + 1)))


_UNARMED = Weapon(id="unarmed", skill="brawling", natural=True)


def _plan(state: Fight, command: Attack) -> tuple[Weapon, Strike]:
    fighter = state[command.actor]
    targets = read_targets(state, command.target, command.targets)
    weapon = _UNARMED if command.weapon is None else find_weapon(fighter, command.weapon)
    thrown = weapon.thrown and any(distance(state, fighter.id, who) for who in targets)
    melee = not (weapon.shoots or thrown)
    pool = action_pool(fighter, weapon.skill or ("brawn" if melee else "finesse"))
    pool = pool.plus("true_strike", AIM_DICE if command.aim else 0)
    damage = damage_pool(fighter, weapon.damage, weapon.id, aimed=_WEAK_POINT_DICE if command.aim == "weakpoint" else 0)
    words = words_of(melee=melee, ranged=not melee, unarmed=command.weapon is None, fire=weapon.fire)
    return weapon, Strike(
        targets,
        pool,
        damage,
        melee,
        command.cover,
        command.weapon,
        words | {command.aim} if command.aim else words,
        command.aim,
    )


def _check_attack(state: Fight, command: Attack) -> None:
    fighter = state[command.actor]
    weapon, strike = _plan(state, command)
    if command.item is not None:
        if command.aim != "arms":
            raise InvalidInput("item_needs_arms").at("item")
        check_holding(state, state[strike.targets[0]], command.item)
    check_action(fighter)
    if not weapon.natural:
        check_holding(state, fighter, weapon.id)
    check_allowed(state, strike, "attack")
    if not strike.melee and not weapon.crossbow and fighter.partner is not None:
        raise Refused("cannot_shoot", who=fighter.id)
    if command.weapon in fighter.unloaded:
        raise Refused("not_loaded", weapon=weapon.id)
    if command.aim and command.weapon not in fighter.proficient:
        raise Refused("not_proficient", who=fighter.id)
    if command.aim and len(strike.targets) > 1:
        raise Refused("too_many_targets", who=fighter.id, limit=1)
    check_strike(state, strike)


def _attack(res: Res, command: Attack) -> None:
    who = command.actor
    weapon, strike = _plan(res.state, command)
    res.emit(ActionSpent(who, command.do))
    for target in make_strike(res, strike):
        _strike_true(res, who, target, command.aim, command.item)
    if weapon.reloads:
        res.emit(ItemHandled(who, weapon.id, "fired"))
    if weapon.thrown and not strike.melee and not weapon.natural:
        res.emit(WeaponDropped(who, weapon.id, "hurled"))
        space_of(res.state).land(res, who, weapon.id, strike.targets[-1])


def _candidates(state: Fight, who: str) -> Iterator[Attack]:
    fighter = state[who]
    foes = opponents(state, who)
    beside = [each for each in foes if gap(fighter, state[each]) > 1 and not distance(state, who, each)]
    crowd = tuple(beside[: min((gap(fighter, state[each]) for each in beside), default=0)])
    for weapon in (*(each.id for each in fighter.sheet.weapons), None):
        for target in foes:
            for aim in (None, *(AIMS if weapon in fighter.proficient else ())):
                yield Attack(who, target, weapon, aim)
        if len(crowd) > 1:
            yield Attack(who, weapon=weapon, targets=crowd)


def _extent(state: Fight, command: Attack) -> Extent:
    weapon = _UNARMED if command.weapon is None else find_weapon(state[command.actor], command.weapon)
    return space_of(state).extent(None if weapon.shoots or weapon.thrown else 0)


def _catches(state: Fight, command: Attack) -> Catch:
    return Catch.of(state, command.actor, read_targets(state, command.target, command.targets))


RULES = (Rule(Attack, _check_attack, _attack, _candidates, extent=_extent, catches=_catches),)
