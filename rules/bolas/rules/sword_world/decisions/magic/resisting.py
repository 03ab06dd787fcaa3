"""How each target meets a spell or a skill."""

from collections.abc import Iterator
from typing import Any, Literal

from bolas.encounter.authoring import Moment, Term
from bolas.rules.sword_world.decisions.abilities.in_play import in_play, may, names_in
from bolas.rules.sword_world.decisions.abilities.timed_effects import end_effects_at, with_choice
from bolas.rules.sword_world.decisions.combat.strike import fumble_against, hits, stand_in_for, try_to_evade
from bolas.rules.sword_world.decisions.harm.damage import is_proof_against, softening
from bolas.rules.sword_world.decisions.harm.kinds import Harm
from bolas.rules.sword_world.decisions.harm.verbs import Met, Result
from bolas.rules.sword_world.decisions.magic.planning import UsePlan, has_had, picks_its_targets
from bolas.rules.sword_world.decisions.rolls.checks import Check, make_defence, to_beat
from bolas.rules.sword_world.decisions.rolls.figures import evasion_terms, resistance_terms
from bolas.rules.sword_world.decisions.turns.lookup import find_section, named_section
from bolas.rules.sword_world.decisions.turns.targets import Struck
from bolas.rules.sword_world.facts.abilities import primitives as verbs
from bolas.rules.sword_world.facts.events import Spared, SpellResolved, Triggered
from bolas.rules.sword_world.facts.state import Fighter, Res
from bolas.rules.sword_world.versions.corrections import PROOF_AGAINST_FRIENDS

_NOT_YET_KNOWN = (
    "resisted",
    "wholly",
    "roll",
    "inflicted",
    "succumbed",
    "margin",
    "success_value",
    "hp",
    "each.hp",
    "opponent.hp",
)


def harm_of(plan: UsePlan, *, resisted: bool = False) -> Harm:
    ready = plan.ready
    kind: Literal["physical", "magic"] = "physical" if ready.usage.physical else "magic"
    return Harm(
        kind=kind,
        source=plan.who,
        resisted=resisted,
        circumstances=ready.moment.circumstances,
        source_section=ready.section,
    )


def resist(res: Res, plan: UsePlan, at: Struck, casting: Check, *, among_others: bool) -> Met:
    met, spared = _meet(res, plan, at, casting)
    target, met = (
        res[met.at.who],
        met._replace(burns=_burns(res, plan, met.at), is_spared=spared not in (None, "evaded")),
    )
    if (
        met.result == "halved"
        and softening(res.state, target, harm_of(plan, resisted=True), met.at.section)[0] == "cancel"
    ):
        spared = "immune"
    if plan.ready.granted.ability.manual and met.result == "took_hold":
        spared = "for_the_gm"
    result: Literal["took_hold", "halved", "resisted"] = "halved" if met.result == "shortened" else met.result
    section = named_section(target, met.at.section) if among_others else None
    res.emit(SpellResolved(plan.who, target.id, result, "shortened" if met.result == "shortened" else spared, section))
    return met


def _burns(res: Res, plan: UsePlan, at: Struck) -> bool:
    usage = plan.ready.usage
    return (usage.heals or usage.wakes) and may(
        res.state, res[at.who], "hurt_by_healing", harm_of(plan).as_met(res.state, at.section)
    )


def _meet(res: Res, plan: UsePlan, at: Struck, casting: Check) -> tuple[Met, Spared]:
    usage, user, target = plan.ready.usage, res[plan.who], res[at.who]
    harm = harm_of(plan).against(target, usage)
    moment = harm.as_met(res.state, at.section)
    coming = _coming(res, plan, target)
    if coming is None:
        return Met(at, "resisted"), "unaffected"
    harms = any(isinstance(each, verbs.Harm | verbs.Fell) for each in coming)
    heals = usage.heals and (any(isinstance(each, verbs.Heal) for each in coming) or not harms)
    if heals and may(res.state, target, "unhealed", moment):
        return Met(at, "resisted"), "unhealed"
    mends = (heals or usage.wakes) and not _burns(res, plan, at) and not harms
    has_figure = any(isinstance(each, verbs.Rolling) for each in coming)
    is_friendly = not (has_figure or harms or usage.hostile) and target.side == user.side
    for each in in_play(res.state, target, verbs.Soften, moment, ("reflect",))[: target.side != user.side]:
        res.emit(Triggered(target.id, each.granted.name, user.id))
        end_effects_at(res, target.id, "damage", moment)
        at, target = Struck(user.id, plan.ready.section), user
        moment = harm_of(plan).as_met(res.state, at.section)
    is_proof = not has_figure and is_proof_against(res.state, target, harm)
    if mends or usage.restores_mp or (is_friendly and not (is_proof and res.state.has(PROOF_AGAINST_FRIENDS))):
        return Met(at, "took_hold"), None
    if is_proof:
        end_effects_at(res, target.id, "damage", moment)
        return Met(at, "resisted"), "proof"
    if usage.resist == "optional":
        return Met(at, "resisted"), "refused"
    if usage.resist == "none":
        return Met(at, "took_hold"), None
    if usage.resisted_by == "evasion":
        return _evade(res, plan, at, casting)
    terms = _resisting_terms(res, plan, at, moment)
    if casting.beats(check := make_defence(res, at.who, usage.resisted_by, terms, moment, casting)):
        is_asked = "margin" in names_in(plan.ready.granted.ability)
        return Met(at, "took_hold", margin=casting.success_value - check.success_value if is_asked else None), None
    is_shrugged = usage.resisted_by == "willpower" and may(res.state, target, "shrug_off_resisted", moment)
    return Met(at, "resisted" if is_shrugged else _when_resisted(plan)), None


def _resisting_terms(res: Res, plan: UsePlan, at: Struck, moment: Moment) -> list[Term]:
    usage = plan.ready.usage
    if usage.resisted_by == "evasion":
        return evasion_terms(res.state, res[at.who], at.section, moment)
    terms = resistance_terms(res.state, res[at.who], usage.resisted_by, moment)
    if more := usage.to_resist and plan.scope(res.state).at(res.state, at.who).amount(usage.to_resist):
        terms.append(plan.scope(res.state).term(more, at.who))
    return terms


def totals_to_reach(res: Res, plan: UsePlan, targets: list[Struck]) -> Iterator[int]:
    """Yield what a use's check must come to against each foe who resists it."""
    usage = plan.ready.usage
    for at in targets if usage.resist not in ("none", "optional") else ():
        if (target := res[at.who]).side != res[plan.who].side and _coming(res, plan, target) is not None:
            moment = harm_of(plan).against(target, usage).as_met(res.state, at.section)
            yield to_beat(_resisting_terms(res, plan, at, moment))


def _coming(res: Res, plan: UsePlan, target: Fighter) -> list[Any] | None:
    """Return the verbs that may be played on someone, or None if the use is not for such as them."""
    usage, scope = plan.ready.usage, with_choice(plan.scope(res.state), plan.choice)
    scope = scope.at(res.state, target.id, scope.moment._replace(opponent=None if target.id == plan.who else target))
    coming = [each for each in usage.on_targets if not names_in(each).isdisjoint(_NOT_YET_KNOWN) or scope.holds(each)]
    if plan.ready.granted.ability.kind == "item" and may(res.state, target, "no_remedies"):
        return None
    # Those who are named have been checked, but an area may catch others.
    is_unfit = (usage.most or usage.shape == "line") and picks_its_targets(usage) and not scope.holds(usage)
    return None if is_unfit or has_had(target, plan.ready) or (usage.on_targets and not coming) else coming


def _when_resisted(plan: UsePlan) -> Result:
    usage = plan.ready.usage
    if usage.resist == "temporary":
        return "shortened"
    has_a_half = usage.has_figure or plan.ready.granted.ability.manual
    return "halved" if usage.resist == "half" and has_a_half else "resisted"


def _evade(res: Res, plan: UsePlan, at: Struck, casting: Check) -> tuple[Met, Spared]:
    guard = stand_in_for(res, plan.who, at.who)
    if guard is not None:
        return Met(Struck(guard, find_section(res[guard], None)), "took_hold"), None
    evasion = try_to_evade(res, at.who, at.section, harm_of(plan).as_met(res.state, at.section), casting)
    if hits(casting, evasion):
        return Met(at, "took_hold", fumble=fumble_against(res, at.who, evasion, res[plan.who])), None
    result = _when_resisted(plan)
    return Met(at, result), "evaded" if result == "resisted" else None
