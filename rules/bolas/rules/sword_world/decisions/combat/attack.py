"""The attack command: which weapon or section strikes whom, and the other hand's follow-up."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import permutations
from typing import NamedTuple

from bolas.encounter.authoring import Argument, Catch, Extent, InvalidInput, Refused, Rule, changed
from bolas.rules.sword_world.decisions.abilities.cache import for_one_state
from bolas.rules.sword_world.decisions.abilities.in_play import (
    check_allowed,
    in_play,
    in_play_anywhere,
    may,
    permitting,
)
from bolas.rules.sword_world.decisions.combat.blows import blow_of, metres_of
from bolas.rules.sword_world.decisions.combat.guns import bullet_range, check_can_fire, is_gun, loaded_bullet
from bolas.rules.sword_world.decisions.combat.riding import check_reins
from bolas.rules.sword_world.decisions.combat.strike import Strike, resolve_strike, scatter_of_strike
from bolas.rules.sword_world.decisions.combat.weapons import (
    entangles,
    find_weapon,
    first_usable,
    is_melee,
    two_weapon_penalty,
)
from bolas.rules.sword_world.decisions.commands import Attack, FollowUp
from bolas.rules.sword_world.decisions.space import space_of
from bolas.rules.sword_world.decisions.tangling.hit_locations import (
    AIM_PENALTIES,
    DETAIL_KEYS,
    check_aim,
    details_at,
    read_spot,
    section_with,
)
from bolas.rules.sword_world.decisions.tangling.holds import held_by
from bolas.rules.sword_world.decisions.turns.actions import check_major_action, is_after_the_fight, ready_sections
from bolas.rules.sword_world.decisions.turns.extras import (
    earned_by,
    find_extra,
    give_extras,
    spend_action,
    spend_declarations,
)
from bolas.rules.sword_world.decisions.turns.lookup import allies, find_section, named_section, opponents
from bolas.rules.sword_world.decisions.turns.orders import check_attack_urge
from bolas.rules.sword_world.decisions.turns.reach import check_inside, check_within, stretched
from bolas.rules.sword_world.decisions.turns.targets import (
    Among,
    Struck,
    catch_of,
    find_targets,
    named_targets,
    spread_of,
    targets_argument,
)
from bolas.rules.sword_world.facts.abilities.library import feat_that_grants
from bolas.rules.sword_world.facts.abilities.primitives import Load, Spread
from bolas.rules.sword_world.facts.abilities.usage import radius_for
from bolas.rules.sword_world.facts.basics.gear import Weapon
from bolas.rules.sword_world.facts.basics.target import Target
from bolas.rules.sword_world.facts.sheets import Monster, Section
from bolas.rules.sword_world.facts.state import Earned, Fight, Fighter, Res


class Plan(NamedTuple):
    """The strikes that a command asks for. `extra` is the earned attack that it is, and `later` one that it earns."""

    strikes: list[Strike]
    extra: Earned | None = None
    later: Earned | None = None


@for_one_state
def plan_attack(state: Fight, command: Attack) -> Plan:
    """Return what a command asks for, as an earned attack if it can be one, or refuse it."""
    if state.over and not _has_healing_bullet(state, state[command.actor], command.weapon):
        raise Refused("fight_over")
    refusals = []
    for narrowed in _as_earned(state[command.actor], command):
        try:
            if (plan := _plan(state, narrowed)).extra is not None:
                return plan
        except Refused as refusal:
            refusals.append(refusal)
    try:
        return _plan(state, command)
    except Refused as refusal:
        raise refusals[0] if refusals and refusal.code == "major_action_spent" else refusal from None


def _has_healing_bullet(state: Fight, attacker: Fighter, weapon: str | None) -> bool:
    bullets = (loaded_bullet(state, attacker, each) for each in attacker.sheet.weapons if weapon in (None, each.id))
    return any(bullet and bullet.effect.heals for bullet in bullets)


def _as_earned(attacker: Fighter, command: Attack) -> Iterator[Attack]:
    """Yield the command with what it leaves open filled in, in each way that might make it an earned attack."""
    weapons = [None, *(each.id for each in attacker.sheet.weapons if attacker.items.get(each.item, "held") == "held")]
    for each in attacker.earned if command.then is None else ():
        if each.do == "attack" and command.section in (None, each.section):
            named = command.weapon or each.weapon
            yield from (
                changed(command, section=each.section, weapon=weapon) for weapon in ([named] if named else weapons)
            )


def _plan(state: Fight, command: Attack) -> Plan:
    attacker = state[command.actor]
    named = named_targets(command)
    section, weapon = _section_and_weapon(state, attacker, command, named)
    check_attack_urge(attacker, weapon.id)
    check_reins(state, attacker, weapon, is_paired=command.then is not None)
    first = _aimed(state, attacker, section, weapon, named, command, listed=bool(command.targets))
    if command.then is None:
        extra = find_extra(state, attacker, "attack", first.moment(state, first.targets[0]), weapon.id)
        if extra is None:
            return Plan([first], later=_other_hand(state, attacker, first))
        return Plan([changed(first, paired_penalty=extra.penalty, earned=extra)], extra)
    check_major_action(state, attacker, section)
    try:
        return _with_follow_up(state, attacker, first, command.then)
    except InvalidInput as error:
        raise error.at("then") from None


def _with_follow_up(state: Fight, attacker: Fighter, first: Strike, then: FollowUp) -> Plan:
    weapon, at = first.weapon, first.targets[0]
    if not isinstance(weapon, Weapon):
        raise Refused("needs_two_hands", weapon=weapon.id, other=then.weapon)
    other = find_weapon(state, attacker, then.weapon)
    same_target = then.target in (None, at.who) and not then.later
    if then.later and then != FollowUp(weapon=then.weapon, later=True):
        raise InvalidInput("later_takes_no_target").at("later")
    named = [Target(then.target or at.who, then.target_section)]
    second = _aimed(state, attacker, first.section, other, named, then, usual=at if same_target else None)
    penalty = two_weapon_penalty(state, attacker, weapon, other, same_target=same_target)
    check_can_fire(state, attacker, [weapon, other])
    strikes = [changed(strike, paired_penalty=penalty) for strike in (first, second)]
    if not then.later:
        return Plan(strikes)
    return Plan(strikes[:1], later=_left_for_later(state, attacker, first, other, penalty))


def _left_for_later(state: Fight, attacker: Fighter, first: Strike, other: Weapon, penalty: int) -> Earned:
    for each in permitting(state, attacker, "free_targets"):
        return Earned(ability=each.granted.name, do="attack", section=first.section, weapon=other.id, penalty=penalty)
    raise Refused("needs_feat", who=attacker.id, feat=feat_that_grants("free_targets"))


def _other_hand(state: Fight, attacker: Fighter, first: Strike) -> Earned | None:
    """Return the other hand's attack where it can be left for later at no cost, and so need not be announced."""
    if isinstance(first.weapon, Weapon) and may(state, attacker, "free_targets"):
        fists = first.weapon if first.weapon.paired else None
        for other in (each for each in attacker.sheet.weapons if each.id in attacker.holding or each == fists):
            with suppress(Refused):
                if not two_weapon_penalty(state, attacker, first.weapon, other, same_target=False):
                    return _left_for_later(state, attacker, first, other, 0)
    return None


def _section_and_weapon(
    state: Fight, attacker: Fighter, command: Attack, named: Sequence[Target]
) -> tuple[str, Weapon | Section]:
    sheet = attacker.sheet
    ready = [find_section(attacker, command.section)] if command.section else ready_sections(state, attacker)
    if not ready:
        raise Refused("major_action_spent", who=attacker.id)
    if not isinstance(sheet, Monster) or command.weapon not in (None, *attacker.hp):
        return ready[0], find_weapon(state, attacker, command.weapon)
    wanted = ready if command.weapon is None else [command.weapon]
    armed = [each for section in wanted for each in sheet.sections if each.id == section and each.accuracy is not None]
    if not armed:
        return ready[0], find_weapon(state, attacker, command.weapon)
    # A section with a hold strikes its victim before any other does, and nobody else.
    meant = [each.target for each in named]
    armed.sort(
        key=lambda each: (
            1 if (victim := held_by(state, attacker.id, each.id)) is None else 0 if [victim] == meant else 2
        )
    )
    natural = first_usable(state, attacker, armed)
    return natural.id, natural


def _aimed(
    state: Fight,
    attacker: Fighter,
    section: str,
    weapon: Weapon | Section,
    named: Sequence[Target],
    how: Attack | FollowUp,
    *,
    listed: bool = False,
    usual: Struck | None = None,
) -> Strike:
    """Check one swing. Where it names no section, it goes to the `usual` one if there is one."""
    reach = spread_of(state, attacker, blow_of(state, attacker, section, weapon, None))
    targets = find_targets(state, attacker.id, named, reach, listed=listed)
    if any(each.who == attacker.id for each in targets) and not _has_healing_bullet(state, attacker, weapon.id):
        raise Refused("self_target", who=attacker.id)
    if usual is not None and named[0].section is None:
        targets = [usual]
    aim = read_spot(how.aim, how.item, how.hand, how.part)
    if aim is not None:
        if not entangles(state, weapon) or len(targets) > 1:
            raise Refused("cannot_aim" if len(targets) == 1 else "cannot_aim_at_several", weapon=weapon.id)
        target, at = state[targets[0].who], targets[0].section
        targets = [Struck(target.id, section_with(state, target, aim, at) if named[0].section is None else at)]
        check_aim(state, target, targets[0].section, aim)
    _check_reach(state, attacker, section, weapon, tuple(targets))
    return Strike(attacker=attacker.id, section=section, weapon=weapon, targets=tuple(targets), aim=aim)


@for_one_state
def _check_reach(
    state: Fight, attacker: Fighter, section: str, weapon: Weapon | Section, targets: tuple[Struck, ...]
) -> None:
    strike = Strike(attacker=attacker.id, section=section, weapon=weapon, targets=targets)
    victim = held_by(state, attacker.id, strike.weapon.id)
    if victim is not None and [each.who for each in strike.targets] != [victim]:
        raise Refused("holds_another", who=attacker.id, section=strike.section, target=victim)
    for at in strike.targets:
        moment = strike.moment(state, at)
        # A hold reaches its victim however the two are measured now.
        if victim is None:
            check_within(state, attacker, state[at.who], _range_of(state, attacker, weapon))
        check_allowed(state, attacker, "attack", moment)
        check_allowed(state, state[at.who], "being_attacked", moment.turned(attacker))
    if len(targets) > 1:
        # A sweep takes those about its striker, and a shot those about its first target.
        around = attacker if not _range_of(state, attacker, weapon) and is_melee(weapon) else state[targets[0].who]
        reach = spread_of(state, attacker, strike.moment(state, None))
        radius = radius_for(reach.most if reach.whole else len(targets))
        check_inside(state, [state[each.who] for each in targets], around, radius)


def _range_of(state: Fight, attacker: Fighter, weapon: Weapon | Section) -> int | None:
    metres = bullet_range(state, attacker, weapon) or metres_of(state, weapon)
    return metres and stretched(state, attacker, metres, blow_of(state, attacker, "", weapon, None))


def _extent(state: Fight, command: Attack) -> Extent:
    attacker = state[command.actor]
    section, weapon = _section_and_weapon(state, attacker, command, named_targets(command))
    reach = spread_of(state, attacker, blow_of(state, attacker, section, weapon, None))
    return space_of(state).extent(_range_of(state, attacker, weapon), radius_for(reach.most) if reach.whole else None)


def _catches(state: Fight, command: Attack) -> Catch:
    strikes = plan_attack(state, command).strikes
    return catch_of(state, [scatter_of_strike(state, each).chances for each in strikes])


def _attack(res: Res, command: Attack) -> None:
    _carry_out(res, plan_attack(res.state, command))


def _carry_out(res: Res, plan: Plan) -> None:
    (first, *follow_up), extra, later = plan
    who, target = first.attacker, first.targets[0].who
    was_up = res[target].conscious
    spend_action(res, who, first.section, extra)
    blows = resolve_strike(res, first)
    earning = [] if extra and extra.is_last else earned_by(res.state, res[who], blows)
    if res[who].declared:
        spend_declarations(res, who, first.moment(res.state, first.targets[0]))
    for strike in follow_up:
        other = res[strike.targets[0].who]
        just_fell = other.id == target and was_up and not other.conscious
        if not just_fell and other.vitality != "dead" and res[who].can_act:
            earning += earned_by(res.state, res[who], resolve_strike(res, strike))
    give_extras(res, who, [*earning, *([later] if later else [])])


def _candidates(state: Fight, who: str) -> Iterator[Attack]:
    heals = any(each.effect.heals for each in in_play(state, state[who], Load))
    targets = opponents(state, who) + ([*allies(state, who), state[who]] if heals else [])
    return attacks_at(state, who, {each.id: each.standing or each.hp for each in targets})


def attacks_at(state: Fight, who: str, among: Among) -> Iterator[Attack]:
    """Yield each way to attack some sections, legal or not."""
    attacker = state[who]
    sheet = attacker.sheet
    natural = [each for each in sheet.sections if each.accuracy is not None] if isinstance(sheet, Monster) else []
    one_handed = [each for each in sheet.weapons if each.id in attacker.holding and each.hand != "both"]
    pairs = [pair for pair in permutations(one_handed, 2) if entangles(state, pair[0]) or not entangles(state, pair[1])]
    pairs += [(each, each) for each in sheet.weapons if each.paired]
    manners = (None, True) if may(state, attacker, "free_targets") else (None,)
    for target in map(state.__getitem__, among):
        for target_section in among[target.id]:
            plain = Attack(who, target.id, target_section=named_section(target, target_section))
            is_foe = target.side != attacker.side
            for section in natural if is_foe else ():
                yield from _with_aims(
                    state, changed(plain, section=named_section(attacker, section.id)), section, target
                )
            for weapon in (each for each in sheet.weapons if is_foe or is_gun(each)):
                yield from _with_aims(state, changed(plain, weapon=weapon.id), weapon, target)
            for first, second in pairs if is_foe else ():
                yield from (
                    changed(plain, weapon=first.id, then=FollowUp(weapon=second.id, later=later)) for later in manners
                )


def _with_aims(state: Fight, attack: Attack, weapon: Weapon | Section, target: Fighter) -> Iterator[Attack]:
    yield attack
    for location in AIM_PENALTIES if entangles(state, weapon) else ():
        key = DETAIL_KEYS.get(location)
        details = details_at(state, target, find_section(target, attack.target_section), location)
        if key and details:
            yield from (changed(attack, aim=location, **{key: detail}) for detail in details)
        else:
            yield changed(attack, aim=location)


def _arguments(state: Fight, command: Attack) -> Iterator[Argument]:
    if command.aim is None and command.then is None and in_play_anywhere(state, state[command.actor], Spread):
        strike = plan_attack(state, command).strikes[0]
        reach = spread_of(state, state[command.actor], strike.moment(state, None))
        attacker = state[command.actor]

        def check(other: Fighter) -> None:
            struck = (strike.targets[0], Struck(other.id, find_section(other, None)))
            _check_reach(state, attacker, strike.section, strike.weapon, tuple(dict.fromkeys(struck)))

        if reach.most > 1:
            others = [*opponents(state, attacker.id), *allies(state, attacker.id)]
            yield targets_argument(state, others, reach, check)


def _is_time_to_heal(state: Fight) -> bool:
    """Tell whether the fight is over with a healing bullet still to be fired."""
    return is_after_the_fight(state) and any(_has_healing_bullet(state, each, None) for each in state.present())


RULES = (
    Rule(
        Attack,
        plan_attack,
        _attack,
        _candidates,
        arguments=_arguments,
        off_turn=_is_time_to_heal,
        carry_out=_carry_out,
        extent=_extent,
        catches=_catches,
    ),
)
