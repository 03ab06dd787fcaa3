"""One swing, from the Accuracy check to the binding that it may leave."""

from bolas.encounter.authoring import AttackHit, AttackMissed, Refused, Term, changed, frozen_keywords, total_of
from bolas.rules.sword_world.decisions.abilities.in_play import added
from bolas.rules.sword_world.decisions.abilities.moments import Moment
from bolas.rules.sword_world.decisions.abilities.procedure import PROCEDURES
from bolas.rules.sword_world.decisions.combat.items import draw
from bolas.rules.sword_world.decisions.combat.weapons import circumstances_of_blow, entangles, thing_swung
from bolas.rules.sword_world.decisions.harm.damage import forecast, inflict
from bolas.rules.sword_world.decisions.harm.kinds import Harm
from bolas.rules.sword_world.decisions.rolls.checks import Check, make_check
from bolas.rules.sword_world.decisions.rolls.damage_rolls import Rolled, keep_best, roll_code, roll_power
from bolas.rules.sword_world.decisions.rolls.figures import (
    LIMB_PENALTY,
    action_terms,
    bound_part_terms,
    evasion_terms,
    lost_part_bonuses,
)
from bolas.rules.sword_world.decisions.rolls.fumbles import NO_FUMBLE, Fumble, roll_fumble
from bolas.rules.sword_world.decisions.tangling import hit_locations
from bolas.rules.sword_world.decisions.tangling.bindings import add_binding, change_binding, drop_item
from bolas.rules.sword_world.decisions.turns.finding import find_section, named_section
from bolas.rules.sword_world.facts.damage_code import NO_DAMAGE
from bolas.rules.sword_world.facts.events import AttackDeclared, BindingFailed
from bolas.rules.sword_world.facts.gear import Weapon
from bolas.rules.sword_world.facts.sheets import Monster, Section
from bolas.rules.sword_world.facts.state import Binding, Fight, Fighter, Res


@frozen_keywords
class Strike:
    """A swing that has passed every check. A monster's `weapon` may be the section itself."""

    attacker: str
    section: str
    weapon: Weapon | Section
    target: str
    target_section: str
    aim: hit_locations.Spot | None
    paired_penalty: int = 0

    def moment(self, state: Fight) -> Moment:
        """Return this swing as the attacker's abilities meet it."""
        return Moment(circumstances_of_blow(state, self.weapon), state[self.target], self.section)


def resolve_strike(res: Res, strike: Strike) -> None:
    who, weapon = strike.attacker, strike.weapon
    thing = thing_swung(res.state, res[who], weapon)
    if thing is not None and res[who].items[thing.id] == "stowed":
        draw(res, who, thing.id)
    res.emit(_declaration(res.state, strike))
    guard = next(filter(None, (each.stand_in(res, who, strike.target) for each in PROCEDURES.values())), None)
    accuracy = make_check(res, who, "accuracy", _accuracy_terms(res.state, strike))
    if guard is not None:
        strike = _redirected(res.state, strike, res[guard])
    if isinstance(weapon, Weapon) and weapon.thrown:
        drop_item(res, who, weapon.id, "thrown")
    sheet = res[who].sheet
    evasion = None
    if accuracy.automatic != "failure" and guard is None:
        evasion = try_to_evade(
            res, strike.target, strike.target_section, strike.moment(res.state).seen_by_opponent(res[who])
        )
    if not hits(accuracy, evasion):
        res.emit(AttackMissed(who, strike.target))
        return
    res.emit(AttackHit(who, strike.target))
    shards = sheet.sword_shards if isinstance(sheet, Monster) else 0
    _deal_damage(res, strike, fumble_after(res, strike.target, evasion, sheet.level, shards))
    if entangles(res.state, weapon):
        _bind(res, strike)


def try_to_evade(res: Res, who: str, section: str, moment: Moment) -> Check | None:
    """Make an Evasion check, unless the defender is in no state to."""
    if not res[who].conscious:
        return None
    return make_check(res, who, "evasion", evasion_terms(res.state, res[who], section, moment))


def hits(accuracy: Check, evasion: Check | None) -> bool:
    return accuracy.automatic != "failure" and (evasion is None or accuracy.beats(evasion))


def fumble_after(res: Res, who: str, evasion: Check | None, level: int, shards: int) -> Fumble:
    fumbled = evasion is not None and evasion.automatic == "failure"
    return roll_fumble(res, who, level, shards) if fumbled else NO_FUMBLE


def _declaration(state: Fight, strike: Strike) -> AttackDeclared:
    return AttackDeclared(
        strike.attacker,
        strike.target,
        weapon=strike.weapon.id if isinstance(strike.weapon, Weapon) else None,
        section=named_section(state[strike.attacker], strike.section),
        target_section=named_section(state[strike.target], strike.target_section),
        aim=strike.aim.location if strike.aim else None,
    )


def _redirected(state: Fight, strike: Strike, guard: Fighter) -> Strike:
    """Turn a strike on the one who covers. An aim holds only if it could have been taken at them."""
    aim = strike.aim and hit_locations.Spot(strike.aim.location)
    section = hit_locations.section_with(state, guard, aim, find_section(guard, None))
    try:
        if aim:
            hit_locations.check_aim(state, guard, section, aim)
    except Refused:
        aim = None
    return changed(strike, target=guard.id, target_section=section, aim=aim)


def _accuracy_terms(state: Fight, strike: Strike) -> list[Term]:
    attacker, weapon, target = state[strike.attacker], strike.weapon, state[strike.target]
    terms = [Term("accuracy", weapon.accuracy or 0, attacker.id)]
    if strike.aim:
        terms.append(hit_locations.aim_term(state, attacker.id, target, strike.target_section, strike.aim))
    if strike.paired_penalty:
        terms.append(Term("dual_wielding", strike.paired_penalty, attacker.id))
    if (thing := thing_swung(state, attacker, weapon)) is not None:
        if any(attacker.is_bound("arm", hand, section=strike.section) for hand in thing.hands):
            terms.append(Term("binding.arm", LIMB_PENALTY, attacker.id))
    elif weapon.uses is not None:
        terms += bound_part_terms(attacker, strike.section, weapon.uses)
    terms += lost_part_bonuses(attacker, "accuracy")
    return terms + action_terms(state, attacker, "accuracy", strike.moment(state))


def _deal_damage(res: Res, strike: Strike, fumble: Fumble) -> None:
    who, weapon = strike.attacker, strike.weapon

    def boosts(stat: str) -> list[Term]:
        return added(res.state, res[who], stat, moment=strike.moment(res.state))

    def roll() -> Rolled:
        if isinstance(weapon, Section):
            return roll_code(res, who, weapon.damage or NO_DAMAGE, who, afterwards)
        critical = weapon.critical + total_of(boosts("critical"))
        return roll_power(res, who, weapon.power, critical, Term("extra_damage", weapon.extra_damage, who), afterwards)

    if weapon.harmless if isinstance(weapon, Weapon) else weapon.damage in (None, NO_DAMAGE):
        return
    is_gun = isinstance(weapon, Weapon) and weapon.category == "gun"
    harm = Harm(
        kind="magic" if weapon.magic_damage or is_gun else "physical",
        source=who,
        circumstances=circumstances_of_blow(res.state, weapon),
    )
    increases = boosts("damage")
    afterwards = forecast(res.state, res[strike.target], harm, increases, fumble)
    rolled = keep_best(res, who, roll, fumble.damage_rolls)
    inflict(res, strike.target, strike.target_section, rolled, harm, increases, fumble)


def _bind(res: Res, strike: Strike) -> None:
    who, weapon, target = strike.attacker, strike.weapon, res[strike.target]
    if hit_locations.is_immune(res.state, target):
        res.emit(BindingFailed(target.id, "immune"))
        return
    spot = hit_locations.find_spot(res, who, target, strike.target_section, strike.aim)
    if spot is None:
        res.emit(BindingFailed(target.id, "no_location"))
        return
    thrown = isinstance(weapon, Weapon) and weapon.thrown
    binding = new_binding(target, strike.target_section, spot, who, weapon.id, held=not thrown)
    add_binding(res, target.id, binding)
    if spot.location == "weapon" and spot.detail not in target.holding:
        # The blow felled them, and they dropped the very weapon that it was aimed at.
        change_binding(res, target.id, binding, "drop_item")


def new_binding(
    target: Fighter,
    section: str,
    spot: hit_locations.Spot,
    owner: str | None,
    weapon: str | None,
    *,
    held: bool,
) -> Binding:
    """Return a binding whose id, such as `mira.whip`, names its weapon and is unique on the target."""
    name = f"{owner}.{weapon}" if owner else spot.location
    taken = [binding.id for binding in target.bindings]
    ids = (name, *(f"{name}.{number}" for number in range(2, len(taken) + 2)))
    return Binding(
        id=next(each for each in ids if each not in taken),
        location=spot.location,
        section=section,
        state="held" if held else "loose",
        detail=spot.detail,
        owner=owner,
        weapon=weapon,
        holder=owner if held else None,
    )
