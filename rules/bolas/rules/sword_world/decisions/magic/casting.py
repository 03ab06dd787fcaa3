"""Playing a use out: one roll for it, each target's resistance, and then what it does to each."""

from collections.abc import Sequence

from bolas.encounter.authoring import Reminded, Term, changed
from bolas.rules.sword_world.decisions.abilities.in_play import left_on
from bolas.rules.sword_world.decisions.abilities.lasting import end_effect, keeping_asleep, leave_effect
from bolas.rules.sword_world.decisions.abilities.owners_figures import amount_of
from bolas.rules.sword_world.decisions.harm.vitality import wake
from bolas.rules.sword_world.decisions.magic.amounts_dealt import take_figure
from bolas.rules.sword_world.decisions.magic.costs import multiples, pay
from bolas.rules.sword_world.decisions.magic.planning import UsePlan
from bolas.rules.sword_world.decisions.magic.resisting import Met, resist
from bolas.rules.sword_world.decisions.rolls.checks import Check, make_check
from bolas.rules.sword_world.decisions.rolls.figures import action_terms, bound_part_terms
from bolas.rules.sword_world.decisions.turns.actions import start_cooldown
from bolas.rules.sword_world.decisions.turns.extras import (
    earned_by,
    find_extra,
    give_extras,
    spend_action,
    spend_declarations,
)
from bolas.rules.sword_world.decisions.turns.strays import scatter_of
from bolas.rules.sword_world.decisions.turns.targets import as_told
from bolas.rules.sword_world.facts.events import ItemConsumed, SpellCast, SpellResolved, UseSpent
from bolas.rules.sword_world.facts.granting import elements_of
from bolas.rules.sword_world.facts.state import Fight, Res


def perform(res: Res, plan: UsePlan) -> None:
    who, ready = plan.who, plan.ready
    granted, usage = ready.granted, ready.usage
    multiplied = multiples(res.state, res[who], ready.moment)
    if not ready.is_minor:
        spend_action(res, who, ready.section, find_extra(res.state, res[who], "cast", ready.moment))
    res.emit(_announcement(res.state, plan))
    _spend(res, plan)
    targets = scatter_of(res.state, who, usage, ready.moment, plan.targets).draw(res)
    casting = _roll_to_use(res, plan, multiplied.get("casting_rolls", (1,))[0])
    if casting.automatic == "failure":
        res.emit(SpellResolved(who, targets[0].who, "failed"))
    else:
        rounds = usage.duration and usage.duration * multiplied.get("duration", (1,))[0]
        res.each_target(
            [(each.who, each) for each in targets],
            lambda at: resist(res, plan, at, casting, among_others=len(targets) > 1),
            lambda _, met: take_figure(res, plan, met),
            lambda met: _take_hold_of_each(res, plan, met, casting.success_value, rounds),
        )
    if usage.remind and casting.automatic != "failure":
        res.emit(Reminded(who, granted.name, usage.remind))
    earning = [] if ready.is_minor else earned_by(res.state, res[who], [(ready.moment, None)])
    spend_declarations(res, who, ready.moment, is_minor=ready.is_minor)
    give_extras(res, who, earning if granted.ability.kind == "spell" else [])


def _announcement(state: Fight, plan: UsePlan) -> SpellCast:
    usage = plan.ready.usage
    first, *others = (as_told(state, each) for each in plan.targets)
    cards = usage.cards and usage.cards * len(plan.targets)
    section = first.section if others or usage.has_figure or usage.lasts_by_section else None
    return SpellCast(
        plan.who, plan.ready.granted.name, first.target, tuple(others), section, plan.rank, cards, usage.colour
    )


def _spend(res: Res, plan: UsePlan) -> None:
    who, granted = plan.who, plan.ready.granted
    if granted.ability.kind == "item":
        res.emit(ItemConsumed(who, granted.name))
    if plan.ready.usage.daily:
        res.emit(UseSpent(who, granted.name))
    pay(res, who, plan.cost, plan.stones)
    start_cooldown(res, who, granted)


def _roll_to_use(res: Res, plan: UsePlan, rolls: int) -> Check:
    who, ready = plan.who, plan.ready
    user, granted, usage = res[who], ready.granted, ready.usage
    is_spell = granted.ability.kind == "spell"
    value = granted.entry.standard_value
    if value is None:
        value = amount_of(usage.standard_value or ("magic_power" if is_spell else "fortitude",), user, granted)
    if usage.action == "either" and ready.is_minor:
        return Check(0)
    if usage.certain:
        return Check(value)
    terms = [Term("magic_power" if is_spell else "standard_value", value, who)]
    if is_spell or usage.breath:
        terms += bound_part_terms(user, ready.section, "head")
    opponent = res[plan.targets[0].who] if len(plan.targets) == 1 else None
    stat = "accuracy" if usage.resisted_by == "evasion" and not is_spell else "casting"
    terms += action_terms(res.state, user, stat, changed(ready.moment, opponent=opponent))
    topic = None if is_spell else "accuracy" if stat == "accuracy" else "skill"
    return make_check(res, who, "casting", terms, topic, rolls=rolls)


def _take_hold_of_each(res: Res, plan: UsePlan, met: Sequence[Met], potency: int, rounds: int | None) -> None:
    for target in dict.fromkeys(each.at.who for each in met):
        _take_hold(res, plan, target, [each for each in met if each.at.who == target], potency, rounds)


def _take_hold(res: Res, plan: UsePlan, target: str, met: Sequence[Met], potency: int, rounds: int | None) -> None:
    """Do what a use does to a whole combatant, given how each of their sections met it."""
    who, granted, usage = plan.who, plan.ready.granted, plan.ready.usage
    results = [each.result for each in met]
    sections = [each.at.section for each in met if each.result in ("took_hold", "shortened")]
    if res[target].vitality == "dead" or not sections:
        return
    if usage.target == "every_section" and results.count("took_hold") < len(res[target].standing):
        res.emit(SpellResolved(who, target, "resisted", "not_whole"))
        return
    if usage.wakes and res[target].vitality == "unconscious":
        wake(res, target)
    if usage.cures is not None:
        _cure(res, who, target, usage.cures, potency)
    if rounds is not None:
        is_contested = granted.ability.kind in ("spell", "skill")
        rounds = rounds if "took_hold" in results else 1
        leave_effect(
            res,
            who,
            granted,
            target,
            rounds,
            potency=potency if is_contested else None,
            choice=plan.choice,
            figures=plan.figures,
            sections=sections if usage.lasts_by_section else (),
        )
    if usage.knocks_prone and "took_hold" in results:
        res.ruleset.knock_prone(res, target, "ability")


def _cure(res: Res, who: str, target: str, kind: str, potency: int) -> None:
    """End each effect of a kind, such as a poison, that is weaker than the cure."""
    asleep = keeping_asleep(res.state, res[target])
    kinds = {
        granted.name: [*elements_of(granted), *["asleep"] * (granted in asleep)]
        for _, granted in left_on(res.state, res[target])
    }
    for effect in (each for each in res[target].effects if kind in kinds.get(each.name, ())):
        if potency > (effect.potency or 0):
            end_effect(res, target, effect.name, "cured")
        else:
            res.emit(SpellResolved(who, target, "resisted", "uncured"))
