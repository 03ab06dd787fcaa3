"""Playing a use out: one roll for it, each target's resistance, and then what it does to each."""

from collections.abc import Mapping
from itertools import takewhile

from bolas.encounter.abilities.playing import change_counter
from bolas.encounter.authoring import Term, changed, total_of
from bolas.rules.sword_world.decisions.abilities.in_play import (
    LANGUAGE,
    added,
    is_asked_about,
    may,
    multiples,
    names_in,
    scope_of,
)
from bolas.rules.sword_world.decisions.harm.triggers import after_giving_up, fire, give_up_hp
from bolas.rules.sword_world.decisions.harm.verbs import PLAYER, Met, UseAct
from bolas.rules.sword_world.decisions.magic.costs import kinds_of_card, pay
from bolas.rules.sword_world.decisions.magic.places import fix_zone
from bolas.rules.sword_world.decisions.magic.planning import UsePlan, sections_picked
from bolas.rules.sword_world.decisions.magic.readiness import as_ready
from bolas.rules.sword_world.decisions.magic.resisting import resist, totals_to_reach
from bolas.rules.sword_world.decisions.rolls.checks import Automatic, Check, improved, make_check
from bolas.rules.sword_world.decisions.rolls.figures import action_terms, bound_part_terms
from bolas.rules.sword_world.decisions.space import space_of
from bolas.rules.sword_world.decisions.turns.actions import remind_of, start_cooldown
from bolas.rules.sword_world.decisions.turns.extras import (
    earned_by,
    find_extra,
    give_extras,
    spend_action,
    spend_declarations,
)
from bolas.rules.sword_world.decisions.turns.lookup import find_section
from bolas.rules.sword_world.decisions.turns.targets import Struck, as_told
from bolas.rules.sword_world.facts.abilities.definition import is_against_foes
from bolas.rules.sword_world.facts.abilities.primitives import Rolling
from bolas.rules.sword_world.facts.events import (
    CardsSpent,
    ItemConsumed,
    SpellCast,
    SpellResolved,
    TargetLimited,
    UseDelayed,
    UseSpent,
)
from bolas.rules.sword_world.facts.state import Fight, Res
from bolas.rules.sword_world.versions.corrections import RANK_COUNTS_IN_THE_CHECK

_DOUBLES: Mapping[Automatic, str] = {"success": "double_sixes", "failure": "double_ones"}


def perform(res: Res, plan: UsePlan) -> None:
    who, ready = plan.who, plan.ready
    granted = ready.granted
    multiplied = multiples(res.state, res[who], ready.moment)
    if not ready.is_minor:
        spend_action(res, who, ready.section, find_extra(res.state, res[who], "cast", ready.moment))
    res.emit(_announcement(res.state, plan))
    _spend(res, plan)
    rolled = None
    if not ready.usage.delayed:
        rolled = _take_effect(res, plan, plan.scatter(res.state).draw(res), multiplied)
    elif res.state.over:
        _land(res, plan)
    else:
        res.emit(UseDelayed(who, granted.name, ready.value, plan.choice))
    fire(
        res,
        who,
        "used",
        ready.moment.with_also(granted.name, _DOUBLES.get(rolled), mp_paid=total_of(plan.cost) or None),
    )
    earning = [] if ready.is_minor else earned_by(res.state, res[who], [(ready.moment, None)])
    spend_declarations(res, who, ready.moment, is_minor=ready.is_minor)
    # Any other use earns only what names its kind.
    kind, own = granted.ability.kind, res[who].abilities.by_name
    named = (each for each in earning if each.ability in own and kind in LANGUAGE.reads(own[each.ability].ability))
    give_extras(res, who, earning if kind == "spell" else list(named))


def _take_effect(
    res: Res, plan: UsePlan, targets: list[Struck], multiplied: Mapping[str, tuple[int, str]]
) -> Automatic:
    def times(multiple: str, stat: str) -> int:
        more = total_of(added(res.state, res[plan.who], stat, moment=plan.ready.moment))
        return multiplied.get(multiple, (1,))[0] + max(0, more)

    casting = _roll_to_use(res, plan, targets, times("casting_rolls", "spare_rolls"))
    if casting.is_automatic_failure:
        res.emit(SpellResolved(plan.who, targets[0].who if targets else plan.who, "failed"))
    else:
        _play(res, plan, targets, casting, times("duration", "durations"))
        about = targets if plan.ready.usage.at_random else plan.targets
        remind_of(res, plan.who, plan.ready.granted, [each.who for each in about])
    return casting.automatic if is_asked_about(res.state, *_DOUBLES.values()) else None


def land_delayed(res: Res, who: str) -> None:
    """Play what someone has paid for this turn and left for its end."""
    for each in res[who].delayed if res[who].can_act else ():
        user = res[who]
        granted = user.abilities.by_name[each.ability]
        ready = as_ready(
            res.state, user, granted, granted.section or find_section(user, None), each.value, is_minor=True
        )
        _land(res, UsePlan(who=who, ready=ready, targets=(), choice=each.choice))


def _land(res: Res, plan: UsePlan) -> None:
    """Find whom a delayed use is for, and let its user call it off. Unasked, they do if it would serve their foes."""
    user, ability = res[plan.who], plan.ready.granted.ability
    picked = [each.id for each in LANGUAGE.picked(plan.scope(res.state), plan.ready.usage)]
    plan = changed(plan, targets=tuple(sections_picked(res.state, user, plan.ready.usage, picked)))
    if targets := plan.scatter(res.state).draw(res):
        is_welcome = (res[targets[0].who].side != user.side) == is_against_foes(ability)
        if res.for_target(targets[0].who, res.choose, user.id, "land", (is_welcome, not is_welcome)):
            _take_effect(res, plan, targets, {})
        else:
            res.emit(SpellResolved(user.id, targets[0].who, "resisted", "called_off"))


def _play(res: Res, plan: UsePlan, targets: list[Struck], casting: Check, duration_times: int) -> None:
    """Have every section resist, then play the verbs: the first rolled ones a section at a time, and then the rest."""
    verbs, on_targets = plan.ready.usage.do, plan.ready.usage.on_targets
    is_shared = not names_in(plan.ready.granted.ability).isdisjoint(("inflicted", "succumbed"))
    rolled = list(takewhile(lambda verb: isinstance(verb, Rolling) and verb in on_targets and not is_shared, verbs))

    def act_on(met: list[Met]) -> UseAct:
        act = UseAct(plan.scope(res.state), met, casting.success_value, plan.choice, duration_times)
        act.where = plan.where
        act.servant = plan.servant
        return act

    def suffer(_: Struck, met: Met) -> None:
        for verb in rolled:
            if PLAYER.applies(res, act := act_on([met]), verb, met.at.who):
                PLAYER.verbs[verb.name](res, act, verb, met.at.who)

    def finish(met: list[Met]) -> None:
        act = act_on(met)
        if plan.ready.usage.zone:
            is_around = plan.ready.usage.shape == "around" or not plan.targets
            fix_zone(res, act, plan.centre or res[plan.who if is_around else plan.targets[0].who])
        PLAYER.run(res, act, verbs[len(rolled) :])
        for target in (each for each in act.targets if each not in act.spared):
            if target in act.resisted:
                fire(res, target, "withstood", act.harm().as_met(res.state))
            if period := plan.ready.usage.per_target:
                res.emit(TargetLimited(target, act.name, period))
        for target in act.targets:
            # Whether every section succumbed is told even where nothing more turns on it.
            _ = res[target].is_alive and act.reaches(res, target)

    def meet(at: Struck) -> Met:
        return resist(res, plan, at, casting, among_others=len(targets) > 1)

    def has_more() -> bool:
        """Tell whether `finish` could bear on the odds, which for it must remember how every section resisted."""
        usage, may_answer = plan.ready.usage, "withstood" in LANGUAGE.cast_of(res.state).moments
        has_verbs = any(verb.name != "remind" for verb in verbs[len(rolled) :])
        return bool(has_verbs or may_answer or usage.zone or usage.per_target or usage.target == "every_section")

    if is_shared:
        # What it does to one turns on the others, so the odds cannot take them one at a time.
        finish([res.for_target(each.who, meet, each) for each in targets])
    else:
        last = None if res.is_trial and not has_more() else finish
        res.each_target([(each.who, each) for each in targets], meet, suffer, last)


def _announcement(state: Fight, plan: UsePlan) -> SpellCast:
    usage = plan.ready.usage
    named = () if usage.at_random else plan.targets
    first, *others = (as_told(state, each) for each in named or [Struck(plan.who, plan.ready.section)])
    section = first.section if others or usage.has_figure or usage.lasts_by_section else None
    space, user, aimed = space_of(state), state[plan.who], state[first.target]
    is_circle = space.circle_of(usage) and not may(state, user, "converge", plan.ready.moment)
    centre = plan.centre or space.centre_on(user if usage.shape == "around" else aimed) if is_circle else None
    end = space.line_end(state, user, aimed, plan.metres) if usage.shape == "line" else None
    told = (
        plan.who,
        plan.ready.granted.name,
        first.target,
        tuple(others),
        section,
        plan.rank,
        plan.cards,
        usage.colour,
    )
    return SpellCast(*told, centre, usage.circle if centre else None, end)


def _spend(res: Res, plan: UsePlan) -> None:
    who, granted = plan.who, plan.ready.granted
    if granted.ability.kind == "item":
        res.emit(ItemConsumed(who, granted.name))
    if plan.ready.usage.daily:
        res.emit(UseSpent(who, granted.name))
    pay(res, who, plan.cost, plan.stones, plan.ready.moment)
    for card in kinds_of_card(res[who], plan.ready.usage, plan.rank):
        res.emit(CardsSpent(who, card, plan.cards or 0, (res[who].cards or {})[card] - (plan.cards or 0)))
    scope = plan.scope(res.state)
    for name, amount in plan.ready.cost:
        if name == "hp" and amount:
            section = plan.ready.section
            after_giving_up(res, give_up_hp(res, who, section, scope.term(amount, who)), section)
        else:
            change_counter(res, scope, who, name, -amount)
    start_cooldown(res, who, granted)


def _roll_to_use(res: Res, plan: UsePlan, targets: list[Struck], rolls: int) -> Check:
    who, ready = plan.who, plan.ready
    user, granted, usage = res[who], ready.granted, ready.usage
    is_spell = granted.ability.kind == "spell"
    value = granted.entry.standard_value
    rank_counts = res.state.has(RANK_COUNTS_IN_THE_CHECK)
    scope = scope_of(res.state, user, granted, ready.moment, ready.value if rank_counts else None)
    if usage.action == "either" and ready.is_minor:
        # Nothing counts but what the cards' rank adds.
        by_rank = tuple(each for each in usage.standard_value if rank_counts and "value" in str(each).split())
        return Check(scope.amount(by_rank))
    if value is None:
        value = scope.amount(usage.standard_value or ("magic_power" if is_spell else "fortitude"))
    if usage.certain:
        return Check(value)
    terms = [Term("magic_power" if is_spell else "standard_value", value, who)]
    if is_spell or usage.breath:
        terms += bound_part_terms(user, ready.section, "head")
    opponent = res[plan.targets[0].who] if len(plan.targets) == 1 else None
    stat = "accuracy" if usage.resisted_by == "evasion" and not is_spell else "casting"
    terms += action_terms(res.state, user, stat, ready.moment._replace(opponent=opponent))
    usual = "performance" if granted.ability.kind in ("song", "finale") else "skill"
    topic = None if is_spell else "accuracy" if stat == "accuracy" else usual
    check = make_check(res, who, "casting", terms, topic, rolls=rolls)
    return improved(res, who, stat, check, terms, ready.moment, totals_to_reach(res, plan, targets), "casting", topic)
