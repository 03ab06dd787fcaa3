"""Hidden combatants: whom a value names, and a fight as it is to those who do not know of them."""

from collections.abc import Collection, Iterator, Mapping
from operator import attrgetter
from typing import Any

import attrs

from bolas.encounter.model.commands import BeginTurn, EndTurn
from bolas.encounter.model.state import C, State
from bolas.encounter.model.values import changed

IDLE = (BeginTurn.do, EndTurn.do)
"""The commands that a hidden combatant may give and stay hidden."""
HOLDS = frozenset({"partner", "mount", "owner"})
"""The keys under which a combatant's state names someone who holds or carries them."""
PARTIES = HOLDS | {"who", "actor", "target", "targets", "ally", "by", "victim", "holder", "holders", "toward"}
"""The keys that name those who take part in something. Nobody takes part, hidden, beside one who is seen."""
BYSTANDERS = frozenset({"source", "others", "combatants"})
"""The keys from which a hidden combatant can be left out, and the rest still told."""
NAMING = PARTIES | BYSTANDERS | {"other", "servant", "about", "provoked"}
_HIDDEN = attrgetter("hidden")
_NOT_SEARCHED = frozenset({"sheet", "combatant", "abilities", "terms", "queued"})


def named_in(value: Any, keys: Collection[str] = NAMING, key: str = "") -> Iterator[str]:
    """Yield the ids under some keys of an event, a command or a combatant, however deep, or of its JSON."""
    if isinstance(value, str):
        if key in keys:
            yield value
    elif isinstance(value, list | tuple) and not hasattr(value, "_asdict"):
        for each in value:
            yield from named_in(each, keys, key)
    elif isinstance(value, Mapping | tuple) or attrs.has(value.__class__):
        fields = value._asdict() if hasattr(value, "_asdict") else value if isinstance(value, Mapping) else vars(value)
        for name, each in fields.items():
            if each and name not in _NOT_SEARCHED and (name in keys or not isinstance(each, (str, int))):
                yield from named_in(each, keys, name)


def has_hidden(state: State[C]) -> bool:
    return any(map(_HIDDEN, state.combatants.values()))


def known_to(state: State[C], side: str) -> State[C]:
    """Return a state without those who are hidden from a side."""
    return without(state, {who for who, each in state.combatants.items() if each.hidden and each.side != side})


def known_by(state: State[C], actor: str) -> State[C]:
    """Return the state in which someone's commands are judged: what their side knows, and they themselves in view."""
    return known_to(in_view(state, actor), state[actor].side) if actor in state.combatants else state


def in_view(state: State[C], who: str) -> State[C]:
    return state.with_fields(who, hidden=False) if state[who].hidden else state


def without(state: State[C], unseen: Collection[str]) -> State[C]:
    """Return a state without some combatants. One whom another's effect still refers to is there as having left."""
    if not unseen:
        return state
    referred_to = {who for each in state.combatants.values() if each.id not in unseen for who in named_in(each)}
    combatants = {
        who: changed(each, hidden=True, turn="gone", effects=()) if who in unseen else each
        for who, each in state.combatants.items()
        if who not in unseen or who in referred_to
    }
    sides = {each.side for who, each in combatants.items() if who not in unseen}
    return changed(
        state,
        combatants=combatants,
        unseen=tuple(who for who in combatants if who in unseen),
        side=state.side if state.side in sides else None,
        winner=state.winner if state.winner in sides else None,
        actor=None if state.actor in unseen else state.actor,
        sharing=tuple(who for who in state.sharing if who not in unseen),
        last_actor=None if state.last_actor in unseen else state.last_actor,
        prompt=None if state.prompt and state.prompt.who in unseen else state.prompt,
    )
