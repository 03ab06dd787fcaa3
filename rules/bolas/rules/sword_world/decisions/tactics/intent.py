"""Whom an ability is good for, going by what its data says that it does."""

from bolas.rules.sword_world.facts.abilities.usage import Spell, Usage
from bolas.rules.sword_world.facts.granting import Granted
from bolas.rules.sword_world.facts.state import Fighter

_BETTER_LOWER = ("critical", "damage_taken", "mp_cost", "accuracy_against")


def usable(fighter: Fighter, do: str, name: str) -> Granted:
    return next(each for each in fighter.abilities if each.name == name and each.listed_under == do)


def is_meant_for_foes(granted: Granted) -> bool:
    """Tell whether a use harms or hinders. A sheet's own spell may show it only by the sign of its modifiers."""
    usage = granted.usage
    gains = [-each.value if each.stat in _BETTER_LOWER else each.value for each in usage.modifiers]
    return usage.is_harmful or (sum(gains) < 0 if gains else isinstance(usage, Spell) and not mends(usage))


def mends(usage: Usage) -> bool:
    return bool(usage.heals or usage.wakes or usage.restores_mp or usage.cures)
