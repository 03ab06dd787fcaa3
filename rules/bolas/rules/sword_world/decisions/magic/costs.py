"""What a use costs in MP, what Metamagic multiplies, how mana stones pay, and the cards that it takes."""

from collections import Counter
from collections.abc import Sequence

from bolas.encounter.authoring import Moment, Refused, Term, changed, total_of
from bolas.rules.sword_world.decisions.abilities.in_play import (
    added,
    check_allowed,
    in_play,
    may,
    multiples,
    permitting,
)
from bolas.rules.sword_world.decisions.abilities.timed_effects import use_up
from bolas.rules.sword_world.decisions.harm.damage import change_mp
from bolas.rules.sword_world.decisions.magic.readiness import Ready
from bolas.rules.sword_world.decisions.turns.reach import are_apart
from bolas.rules.sword_world.facts.abilities.library import feat_that_grants
from bolas.rules.sword_world.facts.abilities.primitives import Spread
from bolas.rules.sword_world.facts.abilities.usage import Usage
from bolas.rules.sword_world.facts.basics.names import RANKS
from bolas.rules.sword_world.facts.events import StoneSpent
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res, servants


def cost_terms(state: Fight, user: Fighter, ready: Ready, targets: int) -> list[Term]:
    """Return the MP of a use, term by term.

    Savings come off before anything multiplies it, but never the last point.
    """
    terms = [Term("mp_cost", ready.mp, user.id)]
    if not ready.mp:
        return terms
    for term in added(state, user, "mp_cost", moment=ready.moment) if ready.usage.exempt != "savings" else ():
        terms.append(changed(term, value=max(term.value, 1 - total_of(terms))))
    factors = list(multiples(state, user, ready.moment).values())
    if targets > 1 and "area" not in ready.moment.circumstances:
        factors += [(targets, each.granted.name) for each in in_play(state, user, Spread, ready.moment)[:1]]
    for factor, ability in factors:
        terms.append(Term("effect", total_of(terms) * (factor - 1), user.id, ability))
    return [term for term in terms if term.value]


def _familiars(state: Fight, user: Fighter) -> list[Fighter]:
    """Return someone's familiars who are near enough to touch, and so can make up for too little MP."""
    own = (each for each in servants(state, user.id) if getattr(each.sheet, "familiar", None))
    return [each for each in own if not are_apart(state, user, each)]


def check_payment(state: Fight, user: Fighter, cost: int, stones: Sequence[int], moment: Moment) -> None:
    for stone, count in Counter(stones).items() if stones else ():
        if user.mana_stones.count(stone) < count:
            raise Refused("no_such_stone", who=user.id, stone=stone, known=list(user.mana_stones))
    if len(stones) > 1 and not may(state, user, "two_stones"):
        raise Refused("needs_feat", who=user.id, feat=feat_that_grants("two_stones"))
    if stones and not cost:
        raise Refused("costs_no_mp")
    if (lacking := cost - user.mp - sum(stones)) > 0:
        charges = (user.uses_of(each.granted.name) for each in permitting(state, user, "pay_with_charges", moment))
        if lacking > sum(charges) + sum(each.mp for each in _familiars(state, user)):
            raise Refused("not_enough_mp", who=user.id, needed=cost)
    if (own := min(user.mp, cost - sum(stones))) > 0:
        check_allowed(state, user, "pay", moment.with_also(mp_paid=own))


def cards_for(state: Fight, user: Fighter, ready: Ready, targets: int) -> int | None:
    """Return how many cards of each of its colours a use takes. Savings come off first, but never the last card."""
    if ready.usage.cards is None:
        return None
    return max(1, ready.usage.cards + total_of(added(state, user, "card_cost", moment=ready.moment))) * targets


def kinds_of_card(user: Fighter, usage: Usage, rank: str | None) -> list[str]:
    """Return what a use takes from someone's stock, if they keep one."""
    colours = (usage.colour, usage.with_colour) if usage.cards and user.cards is not None else ()
    return [f"{colour} {rank or RANKS[0]}" for colour in colours if colour]


def check_cards(user: Fighter, usage: Usage, rank: str | None, needed: int | None) -> None:
    for card in kinds_of_card(user, usage, rank):
        if (left := (user.cards or {}).get(card, 0)) < (needed or 0):
            raise Refused("not_enough_cards", who=user.id, card=card, needed=needed, left=left)


def pay(res: Res, who: str, cost: Sequence[Term], stones: Sequence[int], moment: Moment) -> None:
    terms = list(cost)
    for each in permitting(res.state, res[who], "pay_with_charges", moment):
        if paid := min(res[who].uses_of(each.granted.name), total_of(terms)):
            use_up(res, who, each.granted, paid)
            terms.append(each.term(-paid, who))
    for stone in stones:
        if paid := min(stone, total_of(terms)):
            res.emit(StoneSpent(who, stone, paid))
            terms.append(Term("mana_stone", -paid, who))
    for familiar in _familiars(res.state, res[who]) if total_of(terms) > res[who].mp else ():
        if paid := min(familiar.mp, total_of(terms) - res[who].mp):
            change_mp(res, familiar.id, -paid)
            terms.append(Term("familiar", -paid, who))
    change_mp(res, who, -total_of(terms), terms if len(terms) > 1 else ())
