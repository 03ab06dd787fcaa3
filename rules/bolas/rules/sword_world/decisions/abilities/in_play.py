"""The one question that the rules ask: what do the abilities in play say here?"""

from collections.abc import Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from bolas.encounter.authoring import Refused, Term
from bolas.rules.sword_world.decisions.abilities.moments import ANY_MOMENT, Moment, circumstances_of
from bolas.rules.sword_world.facts.abilities.granting import Granted
from bolas.rules.sword_world.facts.abilities.primitives import (
    Add,
    Amount,
    Base,
    Conditional,
    Deed,
    Forbid,
    Grant,
    Permission,
)
from bolas.rules.sword_world.facts.state import HAND, Fight, Fighter, Link

P = TypeVar("P", bound=Conditional)


class InPlay(NamedTuple, Generic[P]):
    """One `effect` of an ability that bears on someone now. Its `owner` is the one whose sheet has the ability."""

    effect: P
    granted: Granted
    owner: Fighter
    link: Link | None = None
    """The hand by which it is shared, if it is."""

    def total(self, amount: Amount) -> int:
        return amount_of(amount, self.owner, self.granted)

    def term(self, value: int, who: str, code: str | None = None) -> Term:
        return Term(code, value, who) if code else Term("effect", value, who, self.granted.name)


def amount_of(amount: Amount, owner: Fighter, granted: Granted) -> int:
    """Add up an amount's numbers and figures."""
    return sum(
        each if isinstance(each, int) else granted.value if each == "value" else getattr(owner.sheet, each, 0)
        for each in amount
    )


def in_play(state: Fight, fighter: Fighter, kind: type[P], moment: Moment = ANY_MOMENT) -> list[InPlay[P]]:
    """Return the effects of one kind that apply to a combatant: their own, those left on them, and those shared."""
    found = [each for each in _within_reach(state, fighter, kind) if _is_for_section(fighter, each, moment.section)]
    if any(each.effect.is_conditional for each in found):
        circumstances = circumstances_of(state, fighter, moment)
        found = [each for each in found if each.effect.applies(circumstances)]
    return found


def _within_reach(state: Fight, fighter: Fighter, kind: type[P]) -> Iterator[InPlay[P]]:
    for granted in fighter.abilities:
        if not granted.ability.declared or granted.name in fighter.declared:
            for each in _of_kind(granted.ability.effects, kind):
                yield InPlay(each, granted, fighter)
    for effect in fighter.effects:
        source = state[effect.source]
        for granted in [each for each in source.abilities if each.name == effect.name][:1]:
            lasting = (each for each in _of_kind(granted.ability.lasting, kind) if not is_modifier(each))
            yield from (InPlay(each, granted, source) for each in lasting)
    for lender in state.combatants.values():
        for link in lender.links:
            for granted in lender.abilities if (link.kind, link.other) == (HAND, fighter.id) else ():
                shared = (each for each in _of_kind(granted.ability.effects, kind) if each.shared)
                yield from (InPlay(each, granted, lender, link) for each in shared)


def _of_kind(effects: Sequence[Conditional], kind: type[P]) -> list[P]:
    return [each for each in effects if isinstance(each, kind)]


def _is_for_section(fighter: Fighter, found: InPlay[P], section: str | None) -> bool:
    own = found.granted.section
    return own is None or found.owner.id != fighter.id or (section in (None, own) and fighter.hp[own] > 0)


def is_modifier(effect: Conditional) -> bool:
    """Tell whether a lasting effect is a plain change to figures, which the log then spells out as modifiers."""
    return isinstance(effect, Add) and not effect.is_conditional


def may(state: Fight, fighter: Fighter, permission: Permission, moment: Moment = ANY_MOMENT) -> bool:
    return any(each.effect.grant == permission for each in in_play(state, fighter, Grant, moment))


def check_allowed(state: Fight, fighter: Fighter, deed: Deed, moment: Moment = ANY_MOMENT) -> None:
    for each in in_play(state, fighter, Forbid, moment):
        if each.effect.forbid == deed and each.effect.refusal:
            raise Refused(each.effect.refusal, who=fighter.id)
        if each.effect.forbid == deed:
            raise Refused("forbidden", who=fighter.id, ability=each.granted.name)


def added(
    state: Fight, fighter: Fighter, *stats: str, moment: Moment = ANY_MOMENT, between: Sequence[Term] = ()
) -> list[Term]:
    """Return all that is added to some figures: by declared feats, `between`, by modifiers, and by other abilities."""
    declared: list[Term] = []
    others: list[Term] = []
    for each in in_play(state, fighter, Add, moment):
        if any(stat in each.effect.to for stat in stats):
            term = each.term(each.total(each.effect.add), fighter.id, each.effect.term)
            (declared if each.granted.ability.declared else others).append(term)
    return [*declared, *between, *fighter.effect_terms(*stats), *others]


def best_base(state: Fight, fighter: Fighter, usual: Term) -> Term:
    """Return a check's usual standard value, or a better one that an ability gives."""
    bases = [each for each in in_play(state, fighter, Base) if usual.code in each.effect.to]
    offered = [each.term(each.total(each.effect.base), fighter.id, each.effect.term) for each in bases]
    return max([usual, *offered], key=lambda term: term.value)
