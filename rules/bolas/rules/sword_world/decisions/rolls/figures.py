"""Standard values as they now stand, term by term. Penalties come from live bindings and effects, never the sheet."""

from bolas.encounter.authoring import ANY_MOMENT, Moment, Term, changed
from bolas.rules.sword_world.decisions.abilities.in_play import added, has_footing, standard_term
from bolas.rules.sword_world.decisions.abilities.names import has_shield_in_use
from bolas.rules.sword_world.facts.abilities.primitives import Add
from bolas.rules.sword_world.facts.basics.gear import Shield
from bolas.rules.sword_world.facts.sheets import Character, Monster, Section
from bolas.rules.sword_world.facts.state import Fight, Fighter

PRONE_PENALTY = -2
FOOTING_PENALTY = -2
TORSO_PENALTY = -1
LIMB_PENALTY = -2


def section_figures(fighter: Fighter, section: str) -> Character | Section:
    """Return where a section's Evasion and Defense are written."""
    sheet = fighter.sheet
    return sheet if isinstance(sheet, Character) else next(each for each in sheet.sections if each.id == section)


def action_terms(state: Fight, fighter: Fighter, purpose: str, moment: Moment = ANY_MOMENT) -> list[Term]:
    """Return what bears on any action check: all checks but Fortitude, Willpower and the Death Check."""
    terms = []
    if fighter.posture != "standing":
        terms.append(Term(f"posture.{fighter.posture}", PRONE_PENALTY, fighter.id))
    if fighter.is_bound("torso", section=moment.section):
        terms.append(Term("binding.torso", TORSO_PENALTY, fighter.id))
    if state.options.ground and not has_footing(state, fighter):
        terms.append(Term("poor_footing", FOOTING_PENALTY, fighter.id))
    return added(state, fighter, purpose, "actions", moment=moment, between=terms)


def resistance_terms(state: Fight, fighter: Fighter, stat: str, moment: Moment = ANY_MOMENT) -> list[Term]:
    """Return the terms of `fortitude` or `willpower`."""
    usual = Term(stat, getattr(fighter.sheet, stat), fighter.id)
    return [standard_term(state, fighter, usual, moment), *added(state, fighter, stat, moment=moment)]


def strength_terms(state: Fight, fighter: Fighter, purpose: str) -> list[Term]:
    """Return the terms of a feat of strength. A monster's is a Fortitude check, which lying prone does not hinder."""
    sheet = fighter.sheet
    if isinstance(sheet, Monster):
        return resistance_terms(state, fighter, "fortitude")
    base = [Term("level", sheet.level, sheet.id), Term("strength_bonus", sheet.strength_bonus, sheet.id)]
    return base + added(state, fighter, "strength_bonus") + action_terms(state, fighter, purpose)


def evasion_terms(state: Fight, fighter: Fighter, section: str, moment: Moment = ANY_MOMENT) -> list[Term]:
    # The sheet's figure has the shield in it, and another standard value has not.
    of_shield = fighter.sheet.shield.evasion if fighter.sheet.shield else 0
    usual = Term("evasion", section_figures(fighter, section).evasion - of_shield, fighter.id)
    base = standard_term(state, fighter, usual, moment)
    terms = [changed(base, value=base.value + of_shield) if of_shield else base]
    shield = _useless_shield(fighter)
    if shield is not None and shield.evasion:
        terms.append(Term("shield.lost", -shield.evasion, fighter.id, shield.id))
    if fighter.is_bound("legs", section=section):
        terms.append(Term("binding.legs", LIMB_PENALTY, fighter.id))
    return (
        terms
        + lost_part_bonuses(fighter, "evasion")
        + action_terms(state, fighter, "evasion", moment.in_section(section))
    )


def defense_terms(state: Fight, fighter: Fighter, section: str, moment: Moment = ANY_MOMENT) -> list[Term]:
    terms = [Term("defense", section_figures(fighter, section).defense, fighter.id)]
    shield = _useless_shield(fighter)
    if shield is not None and shield.defense:
        terms.append(Term("shield.lost", -shield.defense, fighter.id, shield.id))
    return terms + added(state, fighter, "defense", moment=moment.in_section(section))


def lost_part_bonuses(fighter: Fighter, stat: str) -> list[Term]:
    """Return what a monster's bound special parts no longer give to `accuracy` or `evasion`."""
    if not isinstance(fighter.sheet, Monster):
        return []
    return [
        Term("binding.bonus_lost", -getattr(bonus, stat), fighter.id, bonus.part)
        for bonus in fighter.sheet.part_bonuses
        if getattr(bonus, stat) and fighter.is_bound("special", bonus.part)
    ]


def bound_part_terms(fighter: Fighter, section: str, uses: str) -> list[Term]:
    """Return the penalty for acting with a bound `head`, `arm`, any `special` part, or one part by name."""
    if uses in ("head", "arm"):
        # A bound shield arm costs the shield instead.
        shield = fighter.sheet.shield
        spared = shield.hands if shield and shield.id in fighter.holding else ()
        bound = any(
            (each.location, each.section) == (uses, section) and each.detail not in spared
            for each in fighter.body_bindings
        )
        return [Term(f"binding.{uses}", LIMB_PENALTY, fighter.id)] if bound else []
    # A part that gives a bonus loses that instead, never both.
    bonuses = fighter.sheet.part_bonuses if isinstance(fighter.sheet, Monster) else ()
    giving = [*(bonus.part for bonus in bonuses), *_parts_with_bonuses(fighter)]
    for binding in fighter.body_bindings:
        caught = binding.location == "special" and uses in ("special", binding.detail)
        if caught and binding.section == section and binding.detail not in giving:
            return [Term("binding.special", LIMB_PENALTY, fighter.id, binding.detail or "special")]
    return []


def _parts_with_bonuses(fighter: Fighter) -> list[str]:
    effects = (effect for each in fighter.abilities for effect in each.ability.effects)
    return [effect.part for effect in effects if isinstance(effect, Add) and effect.part]


def _useless_shield(fighter: Fighter) -> Shield | None:
    return None if has_shield_in_use(fighter) else fighter.sheet.shield
