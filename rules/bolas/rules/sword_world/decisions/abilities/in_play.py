"""The one question that the rules ask: what do the abilities in play say here?"""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Generic, NamedTuple, TypeVar

from bolas.encounter.authoring import Refused, Term, changed
from bolas.rules.sword_world.decisions.abilities.moments import (
    ANY_MOMENT,
    Moment,
    circumstances_of,
    circumstances_of_ability,
    is_ruled_out,
)
from bolas.rules.sword_world.decisions.abilities.owners_figures import amount_of
from bolas.rules.sword_world.facts.abilities.amounts import Amount
from bolas.rules.sword_world.facts.abilities.primitives import (
    Add,
    Base,
    Conditional,
    Deed,
    Forbid,
    Grant,
    Permission,
    Spread,
    Trigger,
)
from bolas.rules.sword_world.facts.corrections import WHOLE_EVENINGS
from bolas.rules.sword_world.facts.granting import Granted
from bolas.rules.sword_world.facts.state import HAND, HOLD, Fight, Fighter, Link

P = TypeVar("P", bound=Conditional)
_location = attrgetter("location")


class InPlay(NamedTuple, Generic[P]):
    """One `effect` of an ability that bears on someone now. Its `owner` is the one whose sheet has the ability."""

    effect: P
    granted: Granted
    owner: Fighter
    link: Link | None = None
    """The hand by which it is shared, if it is."""
    stacks: int = 1

    def total(self, amount: Amount) -> int:
        return amount_of(amount, self.owner, self.granted) * self.stacks

    def term(self, value: int, who: str, code: str | None = None) -> Term:
        return Term(code, value, who) if code else Term("effect", value, who, self.granted.name)


def in_play(
    state: Fight, fighter: Fighter, kind: type[P], moment: Moment = ANY_MOMENT, about: tuple[str, ...] = ()
) -> list[InPlay[P]]:
    """Return the effects of one kind that apply to a combatant: their own, those left on them, and those shared.

    With `about`, only those that name one of these: a figure, a permission, a deed, a procedure or a moment.
    """
    found = _within_reach(state, fighter, kind, moment.section, about)
    return found and _applying(state, fighter, found, moment)


def in_play_anywhere(state: Fight, fighter: Fighter, kind: type[P]) -> bool:
    """Tell whether any effect of a kind could apply to a combatant, in some circumstances or other."""
    return bool(_within_reach(state, fighter, kind, None, ()))


def is_asked_about(state: Fight, circumstance: str) -> bool:
    """Tell whether any ability in the fight turns on a circumstance. The odds need not tell apart what none does."""
    return any(circumstance in each.abilities.circumstances for each in state.combatants.values())


def _applying(state: Fight, fighter: Fighter, found: Iterable[InPlay[P]], moment: Moment) -> list[InPlay[P]]:
    applying, common = [], None
    for each in found:
        if not each.effect.is_conditional:
            applying.append(each)
        elif not is_ruled_out(each.effect, fighter, moment):
            common = common or circumstances_of(state, fighter, moment)
            if each.effect.applies(common.union(circumstances_of_ability(fighter, each.granted, each.owner, moment))):
                applying.append(each)
    return applying


def _within_reach(
    state: Fight, fighter: Fighter, kind: type[P], section: str | None, about: tuple[str, ...]
) -> list[InPlay[P]]:
    # One attack asks this some thirty times, so it is written in plain loops, which cost nothing when they are empty.
    found: list[InPlay[P]] = []
    for granted, effect in fighter.abilities.effects[kind, about]:
        # After the fight there is no turn to declare in, and a spell may take several targets without.
        if _is_in_force(fighter, granted, section) or (state.over and kind is Spread):
            found.append(InPlay(effect, granted, fighter))
    if fighter.effects or (fighter.bindings and HOLD in map(_location, fighter.bindings)):
        for owner, granted in left_on(state, fighter):
            if lasting := owner.abilities.lasting[granted.name][kind, about]:
                found += _still_lasting(fighter, owner, granted, [effect for _, effect in lasting], section)
    for lender in state.combatants.values():
        for link in lender.links:
            if link.kind == HAND and link.other == fighter.id:
                for granted, effect in lender.abilities.effects[kind, about]:
                    found += [InPlay(effect, granted, lender, link)] if effect.shared else []
    return found


def _still_lasting(
    fighter: Fighter, owner: Fighter, granted: Granted, lasting: Sequence[P], section: str | None
) -> list[InPlay[P]]:
    sections = [link.detail for link in owner.linked(granted.name) if link.detail] if owner.id == fighter.id else []
    if is_spared(fighter, granted.name, section) or (section is not None and sections and section not in sections):
        return []
    stacks = stacks_of(fighter, granted) if granted.ability.stacks else 1
    return [
        InPlay(each, granted, owner, stacks=stacks) for each in lasting if sections or not is_modifier(each, granted)
    ]


def _is_in_force(fighter: Fighter, granted: Granted, section: str | None) -> bool:
    own = granted.section
    if own is not None and (own not in fighter.standing or not (granted.ability.whole_body or section in (None, own))):
        return False
    return not granted.ability.declared or any(
        each.feat == granted.name and not each.is_spent and each.section in (None, own or section or each.section)
        for each in fighter.declared
    )


def left_on(state: Fight, fighter: Fighter) -> list[tuple[Fighter, Granted]]:
    """Return the abilities whose lasting part is on a combatant, as an effect or a hold, each with its owner."""
    left = [(effect.source, effect.name) for effect in fighter.effects]
    if fighter.bindings:
        # Several holds of one kind do not add up.
        holds = {
            each.detail: (each.owner or "", each.detail or "") for each in fighter.bindings if each.location == HOLD
        }
        left += holds.values()
    everyone = state.combatants
    return [(everyone[who], granted) for who, name in left if (granted := everyone[who].abilities.by_name.get(name))]


def spared_tally(effect: str, section: str) -> str:
    return f"spared.{effect}.{section}"


def is_spared(fighter: Fighter, effect: str | None, section: str | None) -> bool:
    """Tell whether an effect is only on someone's other sections."""
    return effect is not None and section is not None and bool(fighter.tally(spared_tally(effect, section)))


def stacks_tally(granted: Granted) -> str:
    return f"stacks.{granted.name}"


def stacks_of(fighter: Fighter, granted: Granted) -> int:
    """Return how many times over, or for how many more uses, an ability's effect is on someone who has it."""
    return max(1, fighter.tally(stacks_tally(granted)))


def is_modifier(effect: Conditional, granted: Granted) -> bool:
    """Tell whether a lasting effect is a plain change to figures, which the log then spells out as modifiers."""
    is_hold = any(isinstance(each, Trigger) and each.hold for each in granted.ability.effects)
    return isinstance(effect, Add) and not effect.is_conditional and not is_hold


def permitting(
    state: Fight, fighter: Fighter, permission: Permission, moment: Moment = ANY_MOMENT
) -> list[InPlay[Grant]]:
    """Return each effect that gives a combatant a permission."""
    return in_play(state, fighter, Grant, moment, (permission,))


def may(state: Fight, fighter: Fighter, permission: Permission, moment: Moment = ANY_MOMENT) -> bool:
    return bool(in_play(state, fighter, Grant, moment, (permission,)))


def check_allowed(state: Fight, fighter: Fighter, deed: Deed, moment: Moment = ANY_MOMENT) -> None:
    for each in in_play(state, fighter, Forbid, moment, (deed,)):
        if each.effect.refusal:
            raise Refused(each.effect.refusal, who=fighter.id)
        raise Refused(
            "out_of_reach_behind" if deed == "being_attacked" else "forbidden",
            who=fighter.id,
            ability=each.granted.name,
        )


def added(
    state: Fight, fighter: Fighter, *stats: str, moment: Moment = ANY_MOMENT, between: Sequence[Term] = ()
) -> list[Term]:
    """Return all that is added to some figures: by declared feats, `between`, by modifiers, and by other abilities."""
    found = in_play(state, fighter, Add, moment, stats)
    if not (found or fighter.effects):
        return list(between)
    declared: list[Term] = []
    others: list[Term] = []
    for each in found:
        effect, value = each.effect, each.total(each.effect.add)
        is_lost = effect.part is not None and fighter.is_bound("special", effect.part)
        if not is_lost and (value or all(isinstance(part, int) for part in effect.add)):
            owner = moment.opponent if effect.known and moment.opponent else fighter
            (declared if each.granted.ability.declared else others).append(each.term(value, owner.id, effect.term))
    modifiers = (each for each in fighter.effect_terms(*stats) if not is_spared(fighter, each.label, moment.section))
    return [*declared, *between, *(_one_for_each_name(modifiers) if state.has(WHOLE_EVENINGS) else modifiers), *others]


def _one_for_each_name(terms: Iterable[Term]) -> list[Term]:
    """Add up what one effect does to a check twice over, as to all action checks and to Evasion."""
    merged: dict[str | None, Term] = {}
    for term in terms:
        earlier = merged.get(term.label)
        merged[term.label] = changed(term, value=earlier.value + term.value) if earlier else term
    return list(merged.values())


def best_base(state: Fight, fighter: Fighter, usual: Term) -> Term:
    """Return a check's usual standard value, or a better one that an ability gives."""
    bases = in_play(state, fighter, Base, about=(usual.code,))
    offered = [each.term(each.total(each.effect.base), fighter.id, each.effect.term) for each in bases]
    return max([usual, *offered], key=lambda term: term.value)
