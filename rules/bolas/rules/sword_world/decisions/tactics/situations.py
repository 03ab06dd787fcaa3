"""A state with all that no rule's check looks at left out: XP, and HP but for which sections stand."""

from collections.abc import Hashable, Mapping
from functools import lru_cache
from operator import attrgetter
from typing import Any, cast

import attrs

from bolas.rules.sword_world.decisions.abilities.remembering import by_identity
from bolas.rules.sword_world.facts.state import Fight, Fighter

# Every other field counts, so one that is added later cannot be forgotten. Abilities change only after the fight.
_COUNTED = [each for each in attrs.fields(cast(Any, Fighter)) if each.name not in ("sheet", "abilities", "hp", "xp")]
_TABLES = [each.name for each in _COUNTED if getattr(each.type, "__origin__", None) is Mapping]
_effects, _tallies = attrgetter("effects"), attrgetter("tallies")
_tables = attrgetter(*_TABLES)
_others = attrgetter(*(each.name for each in _COUNTED if each.name not in _TABLES))


@by_identity
def situation_of(state: Fight) -> Hashable:
    fighters = state.combatants.values()
    # Only what is timed tells one later round from another.
    is_timed = state.round < 2 or any(map(_effects, fighters)) or any(map(_tallies, fighters))
    return is_timed and state.round, state.side, state.actor, *map(outlook_of, fighters)


@by_identity
def outlook_of(fighter: Fighter) -> object:
    """Return a token that is the same only for combatants whom no check can tell apart, and is quick to compare."""
    tables = [tuple(each.items()) if each else () for each in _tables(fighter)]
    return _token((_others(fighter), *tables, *[hp > 0 for hp in fighter.hp.values()]))


@lru_cache(maxsize=8192)
def _token(outlook: Hashable) -> object:
    return object()
