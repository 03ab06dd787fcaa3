"""How each target meets a spell or a skill."""

from typing import Literal

from bolas.rules.sword_world.decisions.abilities.in_play import may
from bolas.rules.sword_world.decisions.combat.strike import fumble_against, hits, stand_in_for, try_to_evade
from bolas.rules.sword_world.decisions.harm.damage import is_proof_against, softening
from bolas.rules.sword_world.decisions.harm.kinds import Harm
from bolas.rules.sword_world.decisions.harm.verbs import Met, Result
from bolas.rules.sword_world.decisions.magic.planning import UsePlan
from bolas.rules.sword_world.decisions.rolls.checks import Check, make_check
from bolas.rules.sword_world.decisions.rolls.figures import resistance_terms
from bolas.rules.sword_world.decisions.turns.lookup import find_section, named_section
from bolas.rules.sword_world.decisions.turns.targets import Struck
from bolas.rules.sword_world.facts.events import Spared, SpellResolved
from bolas.rules.sword_world.facts.state import Res
from bolas.rules.sword_world.versions.corrections import PROOF_AGAINST_FRIENDS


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
    target, met = res[met.at.who], met._replace(burns=_burns(res, plan, met.at))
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
    moment = harm_of(plan).as_met(res.state, at.section)
    if usage.heals and may(res.state, target, "unhealed", moment):
        return Met(at, "resisted"), "unhealed"
    mends = (usage.heals or usage.wakes) and not _burns(res, plan, at) and not usage.harms
    is_friendly = not (usage.has_figure or usage.hostile) and target.side == user.side
    is_proof = not usage.has_figure and is_proof_against(res.state, target, harm_of(plan))
    if mends or usage.restores_mp or (is_friendly and not (is_proof and res.state.has(PROOF_AGAINST_FRIENDS))):
        return Met(at, "took_hold"), None
    if is_proof:
        return Met(at, "resisted"), "proof"
    if usage.resist == "optional":
        return Met(at, "resisted"), "refused"
    if usage.resist == "none":
        return Met(at, "took_hold"), None
    if usage.resisted_by == "evasion":
        return _evade(res, plan, at, casting)
    terms = resistance_terms(res.state, target, usage.resisted_by, moment)
    if casting.beats(make_check(res, at.who, "resist", terms, usage.resisted_by)):
        return Met(at, "took_hold"), None
    is_shrugged = usage.resisted_by == "willpower" and may(res.state, target, "shrug_off_resisted", moment)
    return Met(at, "resisted" if is_shrugged else _when_resisted(plan)), None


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
    evasion = try_to_evade(res, at.who, at.section, harm_of(plan).as_met(res.state, at.section))
    if hits(casting, evasion):
        return Met(at, "took_hold", fumble=fumble_against(res, at.who, evasion, res[plan.who])), None
    result = _when_resisted(plan)
    return Met(at, result), "evaded" if result == "resisted" else None
