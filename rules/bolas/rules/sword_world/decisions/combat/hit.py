"""What a hit does: its damage, whatever abilities it sets off, and the binding that it may leave."""

from functools import partial
from typing import NamedTuple

from bolas.encounter.authoring import NO_DAMAGE, InPlay, Moment, Term, changed, frozen_keywords, total_of
from bolas.rules.sword_world.decisions.abilities.in_play import added, may, permitting
from bolas.rules.sword_world.decisions.abilities.timed_effects import end_effects_at
from bolas.rules.sword_world.decisions.combat.blows import damage_kind, damage_stats
from bolas.rules.sword_world.decisions.combat.guns import loaded_bullet
from bolas.rules.sword_world.decisions.combat.weapons import entangles, item_in
from bolas.rules.sword_world.decisions.harm.damage import forecast, heal
from bolas.rules.sword_world.decisions.harm.kinds import Harm
from bolas.rules.sword_world.decisions.harm.triggers import fire, hurt
from bolas.rules.sword_world.decisions.rolls.damage_rolls import (
    Afterwards,
    PowerRoll,
    Rolled,
    keep_best,
    roll_code,
    roll_power,
    shares_of,
)
from bolas.rules.sword_world.decisions.rolls.fumbles import NO_FUMBLE, Fumble
from bolas.rules.sword_world.decisions.rolls.power_table import HIGHEST_POWER, NO_CRITICAL
from bolas.rules.sword_world.decisions.tangling.bindings import add_binding, change_binding, new_binding
from bolas.rules.sword_world.decisions.tangling.hit_locations import Spot, find_spot, is_immune
from bolas.rules.sword_world.decisions.turns.targets import Struck
from bolas.rules.sword_world.facts.abilities.primitives import Load
from bolas.rules.sword_world.facts.basics.gear import Weapon
from bolas.rules.sword_world.facts.events import BindingFailed, SpellResolved
from bolas.rules.sword_world.facts.sheets import Section
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res, binding_by
from bolas.rules.sword_world.versions.corrections import HITS_KNOW_THEIR_DICE, POWER_ROLLS_NAME_ALL

_POWER_STATS = ("power", "critical", "power_roll", "first_power_roll")


@frozen_keywords
class Hit:
    """A blow that has landed. Its dice count as 12 where the target is `exposed_by` an ability of their own.

    It won by a `margin`, where any ability asks, and one that `is_whole` hurts each standing section.
    """

    at: Struck
    aim: Spot | None = None
    fumble: Fumble = NO_FUMBLE
    exposed_by: str | None = None
    margin: int | None = None
    is_whole: bool = False


class _Landed(NamedTuple):
    dealt: int
    is_critical: bool = False
    dice_total: int = 0


def land_hit(res: Res, who: str, weapon: Weapon | Section, moment: Moment, hit: Hit) -> None:
    if res[hit.at.who].vitality == "dead":
        return
    moment = moment.with_also(margin=hit.margin)
    bullet = loaded_bullet(res.state, res[who], weapon)
    if bullet is not None and bullet.effect.heals:
        _heal_by_bullet(res, who, bullet, hit.at)
        return
    is_harmless = weapon.harmless if isinstance(weapon, Weapon) else weapon.damage in (None, NO_DAMAGE)
    is_harmless = is_harmless or bool(bullet and bullet.effect.harmless)
    sections = (hit.is_whole and res[hit.at.who].standing) or [hit.at.section]
    hits = [changed(hit, at=Struck(hit.at.who, section)) for section in sections] if hit.is_whole else [hit]
    moments = [moment, *[moment.with_also("further_target")] * (len(hits) - 1)]
    blows = () if is_harmless else zip(moments, hits, strict=True)
    landed = [res.step(partial(_deal_damage, res, who, weapon, *each)) for each in blows]
    moment = moment.with_also(
        "critical" if any(each.is_critical for each in landed) else None,
        damage_dealt=sum(each.dealt for each in landed),
        dice_total=max((each.dice_total for each in landed), default=0) or None,
    )
    end_effects_at(res, hit.at.who, "hit")
    fire(res, who, "hit", moment)
    fire(res, hit.at.who, "struck", moment.turned(res[who]))
    if entangles(res.state, weapon) and binding_by(res.state, who, item_in(weapon)) is None and res[who].conscious:
        _bind(res, who, weapon, hit)


def _deal_damage(res: Res, who: str, weapon: Weapon | Section, moment: Moment, hit: Hit) -> _Landed:
    harm = Harm(
        kind=damage_kind(weapon),
        source=who,
        circumstances=moment.circumstances,
        source_section=moment.section,
        figures=moment.figures,
    )

    def increases(moment: Moment) -> list[Term]:
        return added(res.state, res[who], *damage_stats(weapon), moment=moment)

    def roll() -> Rolled:
        if isinstance(weapon, Section):
            rolled = roll_code(res, who, weapon.damage or NO_DAMAGE, who, afterwards, at_worst=bool(hit.exposed_by))
            return Rolled((*rolled.terms, *shares_of(who, [hit.exposed_by])))
        return roll_power(res, who, *_power_roll(res.state, res[who], weapon, moment, hit), afterwards)

    before, raised = res.state, increases(moment)
    afterwards = forecast(res.state, res[hit.at.who], harm, raised, hit.fumble)
    rolled = keep_best(res, who, roll, hit.fumble.damage_rolls)
    if (now := rolled.at(res.state, moment)) is not moment or res.state is not before:
        harm, raised = changed(harm, circumstances=now.circumstances, figures=now.figures), increases(now)
    dealt = hurt(res, hit.at.who, hit.at.section, rolled, harm, raised, hit.fumble)
    if isinstance(weapon, Weapon):
        end_effects_at(res, who, "power_roll")
    if not res.state.has(HITS_KNOW_THEIR_DICE):
        return _Landed(dealt)
    return _Landed(dealt, "critical" in now.circumstances, now.figure("dice_total"))


def _power_roll(state: Fight, attacker: Fighter, weapon: Weapon, moment: Moment, hit: Hit) -> tuple[PowerRoll, Term]:
    roll = _with_changes(state, attacker, PowerRoll(weapon.power, weapon.critical), moment)
    if hit.exposed_by:
        roll = changed(roll.named_for(hit.exposed_by), at_worst=True)
    bonus = Term("extra_damage", weapon.extra_damage, attacker.id)
    if (bullet := loaded_bullet(state, attacker, weapon)) is not None:
        roll = changed(roll.named_for(bullet.granted.name), power=bullet.effect.load)
        # A gun's Extra Damage is the Magic Power with the gun's own bonus, so one that is lower has left that out.
        own = weapon.extra_damage + total_of(added(state, attacker, "magic_power"))
        bonus = Term("magic_power", max(own, bullet.total(("magic_power",))), attacker.id)
    is_sure, met = may(state, attacker, "sure_criticals", moment), moment.turned(attacker)
    guards = added(state, state[hit.at.who], "critical_against", moment=met)
    for term in (each for each in guards if each.value < 0 or not is_sure):
        roll = changed(roll.named_for(term.label or ""), critical=roll.critical + term.value)
    for each in permitting(state, state[hit.at.who], "no_criticals", met)[: not is_sure]:
        roll = changed(roll.named_for(each.granted.name), critical=NO_CRITICAL)
    return roll, bonus


def _with_changes(state: Fight, fighter: Fighter, roll: PowerRoll, moment: Moment) -> PowerRoll:
    """Return a roll on the Power Table with what abilities and modifiers do to it."""
    if not added(state, fighter, *_POWER_STATS, moment=moment):
        return roll
    terms = {stat: added(state, fighter, stat, moment=moment) for stat in _POWER_STATS}
    names = tuple(dict.fromkeys(term.label for listed in terms.values() for term in listed if term.label))
    lasting = {term.label for stat in _POWER_STATS[:-1] for term in terms[stat]}
    power, critical, each, first = map(total_of, terms.values())
    return changed(
        roll,
        power=min(max(roll.power + power, 0), HIGHEST_POWER),
        critical=roll.critical + critical,
        each=each,
        first=first,
        ability=next(iter(names), None),
        other_abilities=names[1:] if state.has(POWER_ROLLS_NAME_ALL) else (),
        first_only=frozenset(names) - lasting,
    )


def _heal_by_bullet(res: Res, who: str, bullet: InPlay[Load], at: Struck) -> None:
    moment = Moment(frozenset(filter(None, ("spell", "healing", bullet.granted.ability.school))), res[who], at.section)
    if may(res.state, res[at.who], "unhealed", moment):
        res.emit(SpellResolved(who, at.who, "resisted", "unhealed"))
        return
    roll = PowerRoll(bullet.effect.load, NO_CRITICAL, ability=bullet.granted.name)
    bonus = Term("magic_power", bullet.total(("magic_power",)), who)
    rolled = keep_best(res, who, lambda: roll_power(res, who, roll, bonus, Afterwards(), topic="healing"))
    heal(res, at.who, at.section, rolled.terms)


def _bind(res: Res, who: str, weapon: Weapon | Section, hit: Hit) -> None:
    target = res[hit.at.who]
    if is_immune(res.state, target):
        res.emit(BindingFailed(target.id, "immune"))
        return
    spot = find_spot(res, who, target, hit.at.section, hit.aim)
    if spot is None:
        res.emit(BindingFailed(target.id, "no_location"))
        return
    thrown = isinstance(weapon, Weapon) and weapon.thrown
    binding = new_binding(target, hit.at.section, spot, who, item_in(weapon), held=not thrown)
    add_binding(res, target.id, binding)
    if spot.location == "weapon" and spot.detail not in target.holding:
        # The blow felled them, and they dropped the very weapon that it was aimed at.
        change_binding(res, target.id, binding, "drop_item")
