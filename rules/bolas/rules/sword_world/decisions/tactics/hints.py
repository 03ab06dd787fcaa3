"""What a simulator needs to know of Sword World: what a blow is, how to close in, and which states play alike."""

from collections.abc import Hashable, Iterable, Mapping
from functools import lru_cache, partial
from operator import itemgetter
from typing import Any, cast

import attrs

from bolas.encounter.authoring import Command, Event, Hints, Json, Legal
from bolas.rules.sword_world.decisions.abilities.in_play import LANGUAGE
from bolas.rules.sword_world.decisions.commands import Attack, Cast
from bolas.rules.sword_world.decisions.tactics.positioning import advance, best_circle
from bolas.rules.sword_world.decisions.tactics.tactician import SwordWorldTactician
from bolas.rules.sword_world.decisions.tactics.worth import HP_NAMES, is_meant_for_foes, is_minor, usable
from bolas.rules.sword_world.decisions.turns.actions import ready_sections
from bolas.rules.sword_world.facts.events import DamageTaken, FellUnconscious, MpChanged, StoneSpent
from bolas.rules.sword_world.facts.sheets import Character
from bolas.rules.sword_world.facts.state import Fight, Fighter

# In foes caught. Of two circles that come out even, the one with fewer friends in it is better.
_A_FRIEND_CAUGHT = -1.1
# Every other field counts, so one that is added later cannot be forgotten. Abilities change only after the fight.
_COUNTED = [each for each in attrs.fields(cast(Any, Fighter)) if each.name not in ("sheet", "abilities", "hp", "xp")]
_TABLES = [each.name for each in _COUNTED if "Mapping[" in str(each.type)]
_timed = itemgetter("effects", "cooldowns", *(each.name for each in _COUNTED if each.name.endswith("_in")))
_tables = itemgetter(*_TABLES)
_others = itemgetter(*(each.name for each in _COUNTED if each.name not in _TABLES))


class SwordWorldHints(Hints[Fighter]):
    openers = ("stand_up",)
    blows = ("attack", "cast")
    fallbacks = ("escape", "remove_binding", "untangle", "tug_of_war", "pick_up", "reload", "wake")
    tactician = SwordWorldTactician
    _latest: tuple[Fight | None, Hashable, Mapping[int, object]] = None, None, {}

    def may_strike(self, state: Fight, who: str) -> bool:
        fighter = state[who]
        minor = (each for each in fighter.abilities if each.listed_under == Cast.do and is_minor(each))
        return bool(ready_sections(state, fighter) or fighter.earned or any(minor))

    def is_blow(self, state: Fight, who: str, command: Command) -> bool:
        if isinstance(command, Cast):
            granted = usable(state[who], command.do, command.spell)
            is_at_foes = granted.usage.who == "foes" or super().is_blow(state, who, command)
            return is_at_foes and is_meant_for_foes(granted)
        return isinstance(command, Attack) and command.aim is None and super().is_blow(state, who, command)

    def is_preferred(self, command: Command) -> bool:
        return isinstance(command, Attack) and command.then is not None

    def advance(self, state: Fight, who: str, legal: Legal) -> Command | None:
        return advance(state, who, partial(self.is_blow, state, who))

    def placed(self, state: Fight, blow: Command) -> Command:
        if not isinstance(blow, Cast):
            return blow
        side, granted = state[blow.actor].side, usable(state[blow.actor], blow.do, blow.spell)
        found = best_circle(state, blow, granted, lambda each: _A_FRIEND_CAUGHT if state[each.who].side == side else 1)
        return found[1] if found else blow

    def situation(self, state: Fight) -> Hashable:
        # Only the latest state is kept: with hundreds kept alive, a simulation is some 5% slower.
        before, situation, known = self._latest
        if state is not before:
            outlooks = {id(each): known.get(id(each)) or _outlook_of(each) for each in state.combatants.values()}
            situation = _situation_of(state, outlooks.values())
            self._latest = state, situation, outlooks
        return situation

    def players_side(self, state: Fight) -> str:
        return next((each.side for each in state.present() if isinstance(each.sheet, Character)), state.sides[0])

    def health(self, combatant: Fighter) -> float:
        left = sum(max(0, each) for each in combatant.hp.values())
        return left / max(1, sum(combatant.max_hp.values())) if combatant.conscious else 0

    def falls(self, events: Iterable[Event]) -> list[str]:
        return [each.who for each in events if type(each) is FellUnconscious]

    def harm(self, fields: Json) -> int:
        return int(fields["amount"]) if fields["type"] == DamageTaken.type else 0

    def mp_spent(self, events: Iterable[Event]) -> list[tuple[str, int]]:
        paid = [each for each in events if type(each) is StoneSpent or (type(each) is MpChanged and each.amount < 0)]
        return [(each.who, abs(each.amount)) for each in paid]


def _situation_of(state: Fight, outlooks: Iterable[object]) -> Hashable:
    """Return a state without what no rule's check looks at: XP, and as a rule HP but for which sections stand."""
    fighters, reads = state.combatants.values(), LANGUAGE.asked_in(state)
    # Only what is timed tells one later round from another.
    is_timed = state.round < 2 or "round" in reads or any(map(any, map(_timed, map(vars, fighters))))
    hp = () if reads.isdisjoint(HP_NAMES) else tuple(left for each in fighters for left in each.hp.values())
    return is_timed and state.round, state.side, state.actor, state.options.walls, hp, *outlooks


def _outlook_of(fighter: Fighter) -> object:
    """Return a token that is the same only for combatants whom no check can tell apart, and is quick to compare."""
    fields = vars(fighter)
    tables = [tuple(each.items()) if each else () for each in _tables(fields)]
    # One id may be given to another servant in another fight.
    return _token(
        (fighter.summoned and fighter.sheet, _others(fields), *tables, *[hp > 0 for hp in fighter.hp.values()])
    )


@lru_cache(maxsize=8192)
def _token(outlook: Hashable) -> object:
    return object()
