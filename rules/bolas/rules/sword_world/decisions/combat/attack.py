"""The attack command: which weapon or section strikes whom, and the other hand's follow-up."""

from collections.abc import Iterator
from itertools import permutations

from bolas.encounter.authoring import InvalidInput, Refused, Rule, changed
from bolas.rules.sword_world.decisions.combat.strike import Strike, resolve_strike
from bolas.rules.sword_world.decisions.combat.weapons import entangles, find_weapon, first_usable, two_weapon_penalty
from bolas.rules.sword_world.decisions.commands import Attack, FollowUp
from bolas.rules.sword_world.decisions.tangling import hit_locations
from bolas.rules.sword_world.decisions.turns.actions import check_major_action, ready_sections
from bolas.rules.sword_world.decisions.turns.finding import find_living, find_section, named_section, opponents
from bolas.rules.sword_world.facts.events import MajorActionSpent
from bolas.rules.sword_world.facts.gear import Weapon
from bolas.rules.sword_world.facts.sheets import Monster, Section
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res


def plan_attack(state: Fight, command: Attack) -> list[Strike]:
    """Return the one or two strikes that a command asks for, or refuse it."""
    attacker = state[command.actor]
    section, weapon = _section_and_weapon(state, attacker, command)
    first = _aimed(state, attacker, section, weapon, command.target, command)
    check_major_action(attacker, section)
    if command.then is None:
        return [first]
    if not isinstance(weapon, Weapon):
        raise Refused("needs_two_hands", weapon=weapon.id, other=command.then.weapon)
    then = command.then
    same_target = then.target in (None, first.target)
    try:
        other = find_weapon(state, attacker, then.weapon)
        second = _aimed(
            state,
            attacker,
            section,
            other,
            then.target or first.target,
            then,
            first.target_section if same_target else None,
        )
    except InvalidInput as error:
        raise error.at("then") from None
    penalty = two_weapon_penalty(state, attacker, weapon, other, same_target=same_target)
    return [changed(strike, paired_penalty=penalty) for strike in (first, second)]


def _section_and_weapon(state: Fight, attacker: Fighter, command: Attack) -> tuple[str, Weapon | Section]:
    sheet = attacker.sheet
    ready = [find_section(attacker, command.section)] if command.section else ready_sections(attacker)
    if not ready:
        raise Refused("major_action_spent", who=attacker.id)
    if not isinstance(sheet, Monster) or command.weapon not in (None, *attacker.hp):
        return ready[0], find_weapon(state, attacker, command.weapon)
    wanted = ready if command.weapon is None else [command.weapon]
    armed = [each for each in sheet.sections if each.id in wanted and each.accuracy is not None]
    if not armed:
        return ready[0], find_weapon(state, attacker, command.weapon)
    natural = first_usable(state, attacker, armed)
    return natural.id, natural


def _aimed(
    state: Fight,
    attacker: Fighter,
    section: str,
    weapon: Weapon | Section,
    target_id: str,
    at: Attack | FollowUp,
    usual_section: str | None = None,
) -> Strike:
    target = find_living(state, target_id)
    if target is attacker:
        raise Refused("self_target", who=attacker.id)
    target_section = find_section(target, at.target_section or usual_section, "target_section")
    aim = hit_locations.read_spot(at.aim, at.item, at.hand, at.part)
    if aim is not None:
        if not entangles(state, weapon):
            raise Refused("cannot_aim", weapon=weapon.id)
        if at.target_section is None:
            target_section = hit_locations.section_with(state, target, aim, target_section)
        hit_locations.check_aim(state, target, target_section, aim)
    return Strike(
        attacker=attacker.id,
        section=section,
        weapon=weapon,
        target=target.id,
        target_section=target_section,
        aim=aim,
    )


def _attack(res: Res, command: Attack) -> None:
    first, *follow_up = plan_attack(res.state, command)
    was_up = res[first.target].conscious
    res.emit(MajorActionSpent(first.attacker, first.section))
    resolve_strike(res, first)
    for strike in follow_up:
        target = res[strike.target]
        just_fell = strike.target == first.target and was_up and not target.conscious
        if not just_fell and target.vitality != "dead":
            resolve_strike(res, strike)


def _candidates(state: Fight, who: str) -> Iterator[Attack]:
    attacker = state[who]
    sheet = attacker.sheet
    natural = [each for each in sheet.sections if each.accuracy is not None] if isinstance(sheet, Monster) else []
    one_handed = [each for each in sheet.weapons if each.id in attacker.holding and each.hand != "both"]
    for target in opponents(state, who):
        for target_section in (each for each, hp in target.hp.items() if hp > 0):
            plain = Attack(who, target.id, target_section=named_section(target, target_section))
            for section in natural:
                yield from _with_aims(state, changed(plain, section=named_section(attacker, section.id)), section)
            for weapon in sheet.weapons:
                yield from _with_aims(state, changed(plain, weapon=weapon.id), weapon)
            for first, second in permutations(one_handed, 2):
                if entangles(state, first) or not entangles(state, second):
                    yield changed(plain, weapon=first.id, then=FollowUp(weapon=second.id))


def _with_aims(state: Fight, attack: Attack, weapon: Weapon | Section) -> Iterator[Attack]:
    yield attack
    target = state[attack.target]
    for location in hit_locations.AIM_PENALTIES if entangles(state, weapon) else ():
        key = hit_locations.DETAIL_KEYS.get(location)
        details = hit_locations.details_at(state, target, find_section(target, attack.target_section), location)
        if key and details:
            yield from (changed(attack, aim=location, **{key: detail}) for detail in details)
        else:
            yield changed(attack, aim=location)


RULES = (Rule(Attack, plan_attack, _attack, _candidates),)
