"""Who can breathe: the neck, lungs and water."""

from bolas.rules.sword_world.decisions.races import traits_lent_to, traits_of
from bolas.rules.sword_world.decisions.races.traits import ROUNDS_IN_AN_HOUR
from bolas.rules.sword_world.facts.events import BreathingChanged
from bolas.rules.sword_world.facts.machines import BREATHING
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res


def update_breathing(res: Res, who: str) -> None:
    fighter = res[who]
    due = _breathing_due(res.state, fighter)
    if due != fighter.breathing:
        res.emit(BreathingChanged(who, BREATHING.trigger_between(fighter.breathing, due)))


def _breathing_due(state: Fight, fighter: Fighter) -> str:
    sheet = fighter.sheet
    gentle_water = fighter.submerged and _has_gentle_water(state, fighter)
    if fighter.is_bound("neck"):
        return "choking" if sheet.has_lungs and not (sheet.holds_breath or gentle_water) else "holding"
    if fighter.submerged and sheet.has_lungs and not (sheet.breathes_water or gentle_water):
        return "holding"
    return "breathing"


def _has_gentle_water(state: Fight, fighter: Fighter) -> bool:
    return traits_of(state, fighter).breathes_water() or any(
        traits.breathes_water() and hand.rounds < ROUNDS_IN_AN_HOUR
        for traits, hand in traits_lent_to(state, fighter.id)
    )
