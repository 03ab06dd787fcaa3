"""Abilities that act by themselves: on a hit or a miss, on being damaged, or as the round ends."""

from collections.abc import Sequence

from bolas.encounter.authoring import Reminded, Term
from bolas.rules.sword_world.decisions.abilities.in_play import InPlay, in_play, in_play_anywhere
from bolas.rules.sword_world.decisions.abilities.lasting import leave_effect
from bolas.rules.sword_world.decisions.abilities.moments import Moment
from bolas.rules.sword_world.decisions.abilities.owners_figures import amount_of
from bolas.rules.sword_world.decisions.harm.damage import heal, inflict, is_proof_against
from bolas.rules.sword_world.decisions.harm.kinds import Harm
from bolas.rules.sword_world.decisions.rolls.checks import make_check
from bolas.rules.sword_world.decisions.rolls.damage_rolls import Afterwards, Rolled, roll_code
from bolas.rules.sword_world.decisions.rolls.figures import resistance_terms, section_figures
from bolas.rules.sword_world.decisions.rolls.fumbles import NO_FUMBLE, Fumble
from bolas.rules.sword_world.decisions.tangling.holds import take_hold
from bolas.rules.sword_world.decisions.turns.finding import find_section
from bolas.rules.sword_world.decisions.turns.targets import Struck
from bolas.rules.sword_world.facts.abilities.primitives import Trigger
from bolas.rules.sword_world.facts.events import ChainCut, SpellResolved, Triggered
from bolas.rules.sword_world.facts.state import Res, binding_by

MOST_TRIGGERS = 8
"""How many abilities may set each other off in one chain."""


class Chain:
    """Counts the triggers that follow from one blow."""

    def __init__(self) -> None:
        self.length = 0


def hurt(
    res: Res,
    who: str,
    section: str,
    rolled: Rolled,
    harm: Harm,
    increases: Sequence[Term] = (),
    fumble: Fumble = NO_FUMBLE,
    chain: Chain | None = None,
) -> int:
    """Deal damage, let the target's abilities answer it, and return how much got through."""
    amount = inflict(res, who, section, rolled, harm, increases, fumble)
    if amount and in_play_anywhere(res.state, res[who], Trigger):
        fire(res, who, "damaged", harm.as_met(res.state, section), chain or Chain(), damage_dealt=amount)
    return amount


def fire(res: Res, who: str, at: str, moment: Moment, chain: Chain | None = None, damage_dealt: int = 0) -> None:
    """Play each of a combatant's triggers for such a moment."""
    for each in in_play(res.state, res[who], Trigger, moment, (at,)):
        if each.effect.needs_damage and not damage_dealt:
            continue
        if chain is not None:
            chain.length += 1
            if chain.length > MOST_TRIGGERS:
                if chain.length == MOST_TRIGGERS + 1:
                    res.emit(ChainCut(who, MOST_TRIGGERS))
                return
        if each.effect.remind:
            res.emit(Reminded(who, each.granted.name, each.effect.remind))
        _heal_owner(res, who, each, moment.section, damage_dealt)
        target = res[who] if each.effect.on_self else moment.opponent and res[moment.opponent.id]
        if target is not None and target.vitality != "dead":
            section = (moment.section if each.effect.on_self else moment.opponent_section) or find_section(target, None)
            _act_on(res, who, each, Struck(target.id, section), moment.section, chain, damage_dealt)


def end_round_for(res: Res, who: str) -> None:
    """Play what happens to someone as the round ends: once for the whole body, and in each section for its own."""
    for each in in_play(res.state, res[who], Trigger, about=("round_end",)):
        if each.effect.remind:
            res.emit(Reminded(who, each.granted.name, each.effect.remind))
        own = each.granted.section if each.owner.id == who else None
        for section in [own] if own else res[who].standing:
            _heal_owner(res, who, each, section, 0)
        if each.effect.on_self and res[who].vitality != "dead":
            _act_on(res, each.owner.id, each, Struck(who, own or find_section(res[who], None)), None, Chain(), 0)


def squeeze(res: Res, who: str, section: str) -> bool:
    """Deal the damage of a section's hold, and tell whether it has any. With none listed, it is the section's own."""
    line, figures = binding_by(res.state, who, section), section_figures(res[who], section)
    assert line is not None
    victim, hold = line
    skills = (each for each in res[who].abilities if each.name == hold.detail and each.section in (None, section))
    triggers = (
        InPlay(each, skill, res[who]) for skill in skills for each in skill.ability.effects if isinstance(each, Trigger)
    )
    for each in triggers:
        if each.effect.squeeze:
            res.emit(Triggered(who, each.granted.name, victim.id))
            amount, own = each.total(each.effect.squeeze), getattr(figures, "damage", None)
            if amount or each.granted.entry.damage or own is None:
                rolled = _listed_damage(res, who, each, amount)
            else:
                rolled = roll_code(res, who, own, who, Afterwards())
            hurt(res, victim.id, hold.section, rolled, Harm(kind="physical", source=who, source_section=section))
            return True
    return False


def _listed_damage(res: Res, who: str, found: InPlay[Trigger], amount: int) -> Rolled:
    """Return an amount, with the dice that the sheet's entry gives."""
    code = found.granted.entry.damage
    dice = roll_code(res, who, code, who, Afterwards()).terms if code else ()
    return Rolled((*dice, *([found.term(amount, who)] if amount or not dice else [])))


def _heal_owner(res: Res, who: str, found: InPlay[Trigger], section: str | None, damage_dealt: int) -> None:
    fighter, section = res[who], find_section(res[who], section)
    amount = amount_of(found.effect.heal, found.owner, found.granted, damage_dealt=damage_dealt)
    if amount > 0 and fighter.conscious and 0 < fighter.hp[section] < fighter.max_hp[section]:
        res.emit(Triggered(who, found.granted.name))
        heal(res, who, section, [found.term(amount, who)])


def _act_on(
    res: Res,
    who: str,
    found: InPlay[Trigger],
    on: Struck,
    own_section: str | None,
    chain: Chain | None,
    damage_dealt: int,
) -> None:
    trigger, granted = found.effect, found.granted
    element = granted.entry.element or trigger.element
    harm = Harm(
        kind="magic", source=who, circumstances=frozenset([element] if element else []), source_section=own_section
    )
    if not (trigger.harm or trigger.knocks_prone or trigger.leaves or trigger.hold):
        return
    if trigger.hold and binding_by(res.state, who, own_section or ""):
        return
    res.emit(Triggered(who, granted.name, None if on.who == who else on.who))
    if is_proof_against(res.state, res[on.who], harm):
        res.emit(SpellResolved(who, on.who, "resisted", "proof"))
        return
    potency = None
    if trigger.resisted_by is not None:
        standard = granted.entry.standard_value
        terms = [Term("effect", found.owner.sheet.fortitude if standard is None else standard, who, granted.name)]
        own = make_check(res, who, "casting", terms, "skill")
        terms = resistance_terms(res.state, res[on.who], trigger.resisted_by, harm.as_met(res.state, on.section))
        if not own.beats(make_check(res, on.who, "resist", terms, trigger.resisted_by)):
            res.emit(SpellResolved(who, on.who, "resisted"))
            return
        potency = own.total
    if trigger.harm:
        amount = amount_of(trigger.harm, found.owner, granted, damage_dealt=damage_dealt)
        hurt(res, on.who, on.section, _listed_damage(res, who, found, amount), harm, chain=chain)
    if trigger.knocks_prone:
        res.ruleset.knock_prone(res, on.who, "ability")
    if trigger.leaves:
        # What the whole body resists is on the whole body.
        sections = () if trigger.on_self or trigger.resisted_by else (on.section,)
        leave_effect(res, found.owner.id, granted, on.who, trigger.rounds, potency=potency, sections=sections)
    if trigger.hold and own_section in res[who].standing and res[who].conscious:
        take_hold(res, who, own_section or "", granted, on.who, on.section)
