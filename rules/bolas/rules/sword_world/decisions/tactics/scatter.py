"""Whom a command at one target may really take, where the three areas are in use."""

from bolas.rules.sword_world.decisions.abilities.in_play import may
from bolas.rules.sword_world.decisions.abilities.moments import ANY_MOMENT
from bolas.rules.sword_world.decisions.combat.weapons import is_melee
from bolas.rules.sword_world.decisions.turns.strays import CHANCE_ON_A_LINE, in_the_area, may_stray_to, on_the_line
from bolas.rules.sword_world.decisions.turns.targets import Struck
from bolas.rules.sword_world.facts.abilities.usage import Usage
from bolas.rules.sword_world.facts.state import Fight


def chances_to_take(
    state: Fight, who: str, aimed: Struck, weapon: str | None, usage: Usage | None
) -> dict[Struck, float]:
    """Return each section's chance to be a target, of an attack with a `weapon` or of a `usage`."""
    if usage and (usage.area or usage.shape == "line") and may(state, state[who], "spare_bystanders"):
        return {aimed: 1}
    if usage is not None and usage.shape == "line":
        return {aimed: 1, **dict.fromkeys(on_the_line(state, who, [aimed]), CHANCE_ON_A_LINE)}
    if usage is not None and usage.area:
        everyone = in_the_area(state, who, [aimed], spares_user=usage.shape == "around")
        return dict.fromkeys(everyone, min(1, usage.area / len(everyone)))
    is_ranged = any(each.id == weapon and not is_melee(each) for each in state[who].sheet.weapons)
    among = may_stray_to(state, who, aimed, ANY_MOMENT) if is_ranged or (usage and usage.shape == "shot") else [aimed]
    return dict.fromkeys(among, 1 / len(among))
