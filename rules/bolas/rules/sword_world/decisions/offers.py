"""What a menu says of a legal command: its cost, whether it would do anything, and the feats that go with it."""

from typing import Any

from bolas.encounter.abilities.definitions import Leave
from bolas.encounter.authoring import Command, Drop, Moment, Offer, Refused, total_of
from bolas.rules.sword_world.decisions.abilities.cache import for_one_state
from bolas.rules.sword_world.decisions.abilities.in_play import scope_of
from bolas.rules.sword_world.decisions.combat.attack import plan_attack
from bolas.rules.sword_world.decisions.commands import (
    Attack,
    Cast,
    ConvertHp,
    DeclareFeat,
    Draw,
    Move,
    Reload,
    Use,
    UseItem,
)
from bolas.rules.sword_world.decisions.harm.verbs import curable
from bolas.rules.sword_world.decisions.magic.costs import kinds_of_card
from bolas.rules.sword_world.decisions.magic.planning import UsePlan
from bolas.rules.sword_world.decisions.magic.using import plan_of
from bolas.rules.sword_world.decisions.tangling.hit_locations import AIM_PENALTIES, aim_term
from bolas.rules.sword_world.decisions.turns.actions import check_major_action
from bolas.rules.sword_world.decisions.turns.extras import has_a_part
from bolas.rules.sword_world.decisions.turns.targets import Struck
from bolas.rules.sword_world.facts.abilities.definition import ARTS
from bolas.rules.sword_world.facts.abilities.primitives import Cure, Gain, Heal, Load, Runs, Wake
from bolas.rules.sword_world.facts.granting import Granted
from bolas.rules.sword_world.facts.knowledge import knows
from bolas.rules.sword_world.facts.state import Fight


def offer(state: Fight, command: Command, side: str | None) -> Offer:
    match command:
        case Cast() | Use() | UseItem() if plan := plan_of(state, command):
            return _of_a_use(state, plan)
        case Attack(aim=str(aim)):
            strike = plan_attack(state, command).strikes[0]
            target, section = state[strike.targets[0].who], strike.targets[0].section
            # A sheet may have penalties of its own, which are secret like the rest of it.
            if strike.aim and (side is None or knows(state, side, target, "identified")):
                return Offer(note=("menu.aim", aim_term(state, command.actor, target, section, strike.aim).value))
            return Offer(note=("menu.usual_aim", AIM_PENALTIES[aim]))
        case DeclareFeat() if _comes_too_late(state, command):
            return Offer(worth="nothing")
        case ConvertHp() if state[command.actor].mp >= state[command.actor].max_mp:
            return Offer(worth="nothing")
        case Move(pace="limited", area=None) if not command.goals:
            return Offer(worth="nothing")
        case Reload():
            return Offer(readies=True)
        case Drop() | Draw():
            return Offer(worth="little")
    return Offer()


def _of_a_use(state: Fight, plan: UsePlan) -> Offer:
    ability, usage = plan.ready.granted.ability, plan.ready.usage
    cost = {"mp": total_of(plan.cost), **dict(plan.ready.cost)}
    cost |= dict.fromkeys(kinds_of_card(state[plan.who], usage, plan.rank), plan.cards or 0)
    shelves = (
        ("menu.kind", ability.kind if ability.kind in ARTS else None),
        ("menu.school", ability.school),
        ("menu.contract", ability.contract or ("basic" if ability.school == "fairy_tamer" else None)),
        ("menu.level", ability.level),
    )
    # An area may catch others than those whom it names, and what is on the other side is not all known.
    is_plain = usage.do and not (usage.circle or ability.manual) and len(usage.do) == len(usage.on_targets)
    is_idle = (
        is_plain
        and not usage.delayed
        and all(
            state[at.who].side == state[plan.who].side and _does_nothing(state, plan, verb, at)
            for at in plan.targets
            for verb in usage.do
        )
    )
    return Offer(
        cost={name: amount for name, amount in cost.items() if amount},
        headings=tuple(each for each in shelves if each[1] is not None),
        worth="nothing" if is_idle or ability.utility else "something",
        names=(plan.ready.granted.name, *ability.spellings),
        readies=any(isinstance(each, Load) and not each.heals for each in ability.lasting),
    )


def _does_nothing(state: Fight, plan: UsePlan, verb: Any, at: Struck) -> bool:
    target, granted = state[at.who], plan.ready.granted
    match verb:
        case Heal():
            return target.hp[at.section] >= target.max_hp[at.section]
        case Wake():
            return target.vitality != "unconscious"
        case Cure():
            return not curable(state, target, verb)
        case Gain(of="mp"):
            return bool(plan.ready.usage.restores_mp) and target.mp >= target.max_mp
        case Leave() if not (granted.ability.stacks or granted.ability.choices or plan.rank or len(target.hp) > 1):
            # One that is about to run out is worth renewing.
            return any(each.expires is None or each.expires > state.round + 1 for each in target.castings(granted.name))
    return False


def _feat(state: Fight, command: DeclareFeat) -> Granted:
    return state[command.actor].abilities.by_name[command.feat]


def _comes_too_late(state: Fight, command: DeclareFeat) -> bool:
    """Tell whether a feat is only for an attack or a spell, and the turn has none left."""
    fighter, effects = state[command.actor], _feat(state, command).ability.effects
    try:
        check_major_action(state, fighter)
    except Refused:
        return bool(effects) and not fighter.earned and not any(isinstance(each, Runs) or each.who for each in effects)
    return False


@for_one_state
def _moments(state: Fight, command: Command) -> list[Moment]:
    if isinstance(command, Attack):
        return [each.moment(state, None) for each in plan_attack(state, command).strikes]
    plan = plan_of(state, command) if isinstance(command, Cast | Use) else None
    return [plan.ready.moment] if plan else []


def goes_with(state: Fight, first: DeclareFeat, command: Command) -> bool:
    granted = _feat(state, first)
    if granted.ability.names_foe:
        return isinstance(command, Attack) and command.target == first.target
    return any(
        first.section in (None, moment.section) and _bears_on(state, first.actor, first.feat, moment)
        for moment in _moments(state, command)
    )


@for_one_state
def _bears_on(state: Fight, who: str, feat: str, moment: Moment) -> bool:
    granted = state[who].abilities.by_name[feat]
    scope = scope_of(state, state[who], granted, moment.with_also(damage_dealt=1))

    def may_hold(effect: Any) -> bool:
        # Whether it holds of an opponent may be that opponent's secret.
        is_about_them = scope.names.condition(*effect.conditions).is_about("opponent")
        return scope.holds(effect) or (is_about_them and "attack" in moment.circumstances)

    return any(has_a_part(each, moment) and may_hold(each) for each in granted.ability.effects)
