"""Who can breathe: the neck, lungs and water."""

from bolas.rules.sword_world.decisions.abilities.in_play import permitting
from bolas.rules.sword_world.facts.events import BreathingChanged
from bolas.rules.sword_world.facts.machines import BREATHING
from bolas.rules.sword_world.facts.state import HAND, ROUNDS_UNDER, Fight, Fighter, Res


def update_breathing(res: Res, who: str) -> None:
    fighter = res[who]
    due = _breathing_due(res.state, fighter)
    if due != fighter.breathing:
        res.emit(BreathingChanged(who, BREATHING.trigger_between(fighter.breathing, due)))


def _breathing_due(state: Fight, fighter: Fighter) -> str:
    sheet = fighter.sheet
    at_home = fighter.submerged and _is_at_home_in_water(state, fighter)
    if fighter.is_bound("neck"):
        return "choking" if sheet.has_lungs and not (sheet.holds_breath or at_home) else "holding"
    if fighter.submerged and sheet.has_lungs and not (sheet.breathes_water or at_home):
        return "holding"
    return "breathing"


def _is_at_home_in_water(state: Fight, fighter: Fighter) -> bool:
    """Tell whether an ability lets someone breathe here. One that is shared lasts no longer than its owner's."""
    for each in permitting(state, fighter, "breathe_water"):
        held = (link.rounds for link in each.owner.linked(HAND) if link.other == fighter.id)
        if each.effect.rounds is None or max([each.owner.tally(ROUNDS_UNDER), *held]) < each.effect.rounds:
            return True
    return False
