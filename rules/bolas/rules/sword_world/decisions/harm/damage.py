"""From Calculated Damage to HP lost, in this order: halving, increases, a fumble, barriers, Defense, reductions."""

from collections.abc import Sequence
from typing import Literal

from bolas.encounter.abilities.language import E
from bolas.encounter.authoring import NOBODY, InPlay, Moment, Term, total_of
from bolas.rules.sword_world.decisions.abilities.in_play import added, in_play
from bolas.rules.sword_world.decisions.abilities.savers import ward_off
from bolas.rules.sword_world.decisions.abilities.timed_effects import end_effects_at, use_up
from bolas.rules.sword_world.decisions.harm.kinds import Harm
from bolas.rules.sword_world.decisions.harm.vitality import after_losing_hp
from bolas.rules.sword_world.decisions.rolls.damage_rolls import Afterwards, Rolled
from bolas.rules.sword_world.decisions.rolls.figures import defense_terms
from bolas.rules.sword_world.decisions.rolls.fumbles import NO_FUMBLE, Fumble
from bolas.rules.sword_world.facts.abilities.primitives import Multiply, PassOn, Pierce, Soften
from bolas.rules.sword_world.facts.events import DamageTaken, Healed, MpChanged
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res

Softening = Literal["halve", "cancel"] | None


def softening(state: Fight, target: Fighter, harm: Harm, section: str | None = None) -> tuple[Softening, str | None]:
    """Return what an ability or a resistance check takes off this harm, and the ability if it is one."""
    found = in_play(state, target, Soften, harm.as_met(state, section), ("halve", "cancel", "ignore", "heal"))
    for each in found:
        if each.effect.soften != "halve":
            return "cancel", each.granted.name
    return "halve" if found or harm.resisted else None, found[0].granted.name if found else None


def is_proof_against(state: Fight, target: Fighter, harm: Harm, *, even_damage: bool = False) -> bool:
    """Tell whether someone is spared whatever comes with some harm."""
    return bool(in_play(state, target, Soften, harm.as_met(state), ("ignore",) if even_damage else ("ignore", "ward")))


def forecast(
    state: Fight, target: Fighter, harm: Harm, increases: Sequence[Term], fumble: Fumble = NO_FUMBLE
) -> Afterwards:
    """Return the halving and the attacker's additions that `inflict` will apply. A dice bot cannot double a roll."""
    additions = () if fumble is NO_FUMBLE else fumble.additions(NOBODY)
    return Afterwards(softening(state, target, harm)[0] == "halve", total_of([*increases, *additions]))


def inflict(
    res: Res,
    who: str,
    section: str,
    rolled: Rolled,
    harm: Harm,
    increases: Sequence[Term] = (),
    fumble: Fumble = NO_FUMBLE,
) -> tuple[int, list[Term]]:
    """Deal damage to one section. Return how much got through, and each share that is passed on to its owner."""
    target = res[who]
    terms = list(rolled.terms)
    owner = harm.source or NOBODY
    softened, ability = softening(res.state, target, harm, section)
    moment, absorbed, passed = harm.as_met(res.state, section), [], []
    if softened == "cancel":
        terms.append(Term("immune", -total_of(terms), owner, ability=ability))
    elif not rolled.failed:
        if softened == "halve":
            terms.append(Term("halved", -(total_of(terms) // 2), owner, ability=ability))
        terms += [*increases, *added(res.state, target, "damage_taken", moment=moment)]
        for each in _of_the_source(res.state, target, moment, Multiply):
            if each.effect.multiply == "damage":
                terms.append(each.term(max(0, total_of(terms)), owner))
        if fumble is not NO_FUMBLE:
            terms += (each for each in fumble.terms(total_of(terms), owner) if res.is_trial or each.value)
        for guard in in_play(res.state, target, Soften, moment, ("absorb",)):
            if points := max(0, min(total_of(terms), target.uses_of(guard.granted.name))):
                terms.append(guard.term(-points, who))
                absorbed.append((guard.granted, points))
        terms += _reductions(res.state, target, section, harm, moment, fumble)
        for guard in in_play(res.state, target, Soften, moment, ("halve_applied",)):
            terms.append(guard.term(-(max(0, total_of(terms)) // 2), who))
        terms += () if harm.kind == "direct" else ward_off(res, who, total_of(terms), moment)
        for share in in_play(res.state, target, PassOn, moment) if harm.kind != "direct" else ():
            points = min(total_of(terms), share.amount(share.effect.passes_on))
            if points > 0 and share.owner.id != who and share.owner.is_alive and share.owner.is_present:
                terms.append(share.term(-points, who))
                passed.append(share.term(points, share.owner.id))
                absorbed += [(share.granted, 1)] * (share.granted.ability.charges is not None)
    amount = max(0, total_of(terms))
    left = target.hp[section] - amount
    felled = len(target.hp) > 1 and left <= 0 < target.hp[section]
    res.emit(DamageTaken(who, section, harm.kind, tuple(terms), amount, left, harm.source, felled or None))
    for granted, points in absorbed:
        use_up(res, who, granted, points)
    if not rolled.failed:
        for guard in in_play(res.state, target, Soften, moment, ("heal",))[:1]:
            heal(res, who, section, [guard.term(total_of(rolled.terms), who)])
        end_effects_at(res, who, "damage", moment)
    if amount:
        after_losing_hp(res, who, section, harm.death)
    return amount, passed


def sap(res: Res, who: str, rolled: Rolled, harm: Harm, increases: Sequence[Term], section: str | None) -> int:
    """Deal damage to MP, and return how much was lost. Only a physical blow to a `section` meets its Defense."""
    softened, ability = softening(res.state, res[who], harm)
    if softened == "cancel" or rolled.failed:
        return 0
    terms, mp = list(rolled.terms), res[who].mp
    if softened == "halve":
        terms.append(Term("halved", -(total_of(terms) // 2), harm.source or NOBODY, ability=ability))
    terms += increases
    if section and harm.kind == "physical":
        terms += _reductions(res.state, res[who], section, harm, harm.as_met(res.state, section), NO_FUMBLE)
    lost = max(0, min(total_of(terms), mp))
    if total_of(terms) > mp:
        terms.append(Term("no_mp_left", mp - total_of(terms), who))
    change_mp(res, who, -lost, terms)
    if lost:
        end_effects_at(res, who, "loss")
    return lost


def _of_the_source(state: Fight, target: Fighter, moment: Moment, kind: type[E]) -> list[InPlay[E]]:
    return [] if moment.opponent is None else in_play(state, moment.opponent, kind, moment.turned(target))


def _reductions(state: Fight, target: Fighter, section: str, harm: Harm, moment: Moment, fumble: Fumble) -> list[Term]:
    terms = [] if harm.kind == "direct" else added(state, target, "reduction", moment=moment)
    if harm.kind == "physical" and not fumble.ignores_defense:
        defense = defense_terms(state, target, section, moment)
        # Defense that effects have worn below zero stops nothing, but adds nothing either.
        defense = defense if total_of(defense) >= 0 else []
        piercing = _of_the_source(state, target, moment, Pierce)
        for each in sorted(piercing, key=lambda each: each.effect.pierce != "ignore")[:1]:
            # It is the defender's term, since it would give their Defense away.
            defense.append(each.term(-(total_of(defense) // (2 if each.effect.pierce == "halve" else 1)), target.id))
        terms = defense + terms
    return [
        Term(term.code, -term.value, term.owner, term.label, term.faces, term.ability) for term in terms if term.value
    ]


def heal(res: Res, who: str, section: str, terms: Sequence[Term]) -> None:
    """Restore HP, up to the maximum. It wakes nobody."""
    target = res[who]
    if total_of(terms) > 0:
        moment = Moment(section=section).with_also(healed=total_of(terms))
        terms = [*terms, *added(res.state, target, "healing_taken", moment=moment)]
    spare = total_of(terms) - (target.max_hp[section] - target.hp[section])
    if spare > 0:
        terms = [*terms, Term("over_maximum", -spare, who)]
    amount = max(0, total_of(terms))
    res.emit(Healed(who, section, tuple(terms), amount, target.hp[section] + amount))


def change_mp(res: Res, who: str, amount: int, terms: Sequence[Term] = ()) -> None:
    """Spend MP, or restore it up to the maximum. `terms` spell out an amount that is not plain."""
    fighter = res[who]
    spare = max(0, fighter.mp + amount - fighter.max_mp)
    if terms and spare:
        terms = [*terms, Term("over_maximum_mp", -spare, who)]
    amount -= spare
    if amount or terms:
        res.emit(MpChanged(who, amount, fighter.mp + amount, tuple(terms)))
