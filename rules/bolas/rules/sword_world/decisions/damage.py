"""From Calculated Damage to HP lost, always in this order: halving, increases, a fumble, Defense, reductions."""

from collections.abc import Sequence

from bolas.encounter.events import NOBODY, Term, total_of
from bolas.encounter.values import changed
from bolas.rules.sword_world.decisions.damage_rolls import Afterwards, Rolled
from bolas.rules.sword_world.decisions.figures import defense_terms
from bolas.rules.sword_world.decisions.fumbles import NO_FUMBLE, Fumble
from bolas.rules.sword_world.decisions.races import traits_lent_to, traits_of
from bolas.rules.sword_world.decisions.races.traits import Harm, Softening
from bolas.rules.sword_world.decisions.vitality import after_losing_hp
from bolas.rules.sword_world.facts.events import DamageTaken, Healed, MpChanged
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res


def softening(state: Fight, target: Fighter, harm: Harm) -> Softening:
    """Return what the target's traits, those lent by hand, or a resistance check take off this harm."""
    return _softened(state, target, harm)[0]


def _softened(state: Fight, target: Fighter, harm: Harm) -> tuple[Softening, str | None]:
    own = traits_of(state, target)
    lent = [(traits.softens_for_ally(harm), traits.grace) for traits, _ in traits_lent_to(state, target.id)]
    found = [(own.softens(harm), own.grace), *lent, ("halved" if harm.resisted else None, None)]
    return max(found, key=lambda each: (None, "halved", "immune").index(each[0]))


def forecast(
    state: Fight, target: Fighter, harm: Harm, increases: Sequence[Term], fumble: Fumble = NO_FUMBLE
) -> Afterwards:
    """Return the halving and the attacker's additions that `inflict` will apply. A dice bot cannot double a roll."""
    return Afterwards(softening(state, target, harm) == "halved", total_of([*increases, *fumble.additions(NOBODY)]))


def inflict(
    res: Res,
    who: str,
    section: str,
    rolled: Rolled,
    harm: Harm,
    increases: Sequence[Term] = (),
    fumble: Fumble = NO_FUMBLE,
) -> None:
    target = res[who]
    terms = list(rolled.terms)
    owner = harm.source or NOBODY
    softened, ability = _softened(res.state, target, harm)
    if softened == "immune":
        terms.append(Term("immune", -total_of(terms), owner, ability=ability))
    elif not rolled.failed:
        if softened == "halved":
            terms.append(Term("halved", -(total_of(terms) // 2), owner, ability=ability))
        terms += [*increases, *traits_of(res.state, target).damage_taken_terms(harm)]
        terms += fumble.terms(total_of(terms), owner)
        terms += _reductions(target, section, harm, fumble)
    amount = max(0, total_of(terms))
    res.emit(DamageTaken(who, section, harm.kind, tuple(terms), amount, target.hp[section] - amount, harm.source))
    if amount:
        after_losing_hp(res, who, section)


def _reductions(target: Fighter, section: str, harm: Harm, fumble: Fumble) -> list[Term]:
    terms = [] if harm.kind == "direct" else target.effect_terms("reduction")
    if harm.kind == "physical" and not fumble.ignores_defense:
        defense = defense_terms(target, section)
        # Defense that effects have worn below zero stops nothing, but adds nothing either.
        terms = (defense if total_of(defense) >= 0 else []) + terms
    return [changed(term, value=-term.value) for term in terms if term.value]


def heal(res: Res, who: str, section: str, terms: Sequence[Term]) -> None:
    """Restore HP, up to the maximum. It wakes nobody."""
    target = res[who]
    spare = total_of(terms) - (target.max_hp[section] - target.hp[section])
    if spare > 0:
        terms = [*terms, Term("over_maximum", -spare, who)]
    amount = max(0, total_of(terms))
    res.emit(Healed(who, section, tuple(terms), amount, target.hp[section] + amount))


def change_mp(res: Res, who: str, amount: int) -> None:
    """Spend MP, or restore it up to the maximum."""
    fighter = res[who]
    amount = min(amount, fighter.sheet.mp - fighter.mp)
    if amount:
        res.emit(MpChanged(who, amount, fighter.mp + amount))
