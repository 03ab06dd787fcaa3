"""A combatant's abilities, sorted once by the questions that the rules ask. Most questions have no answer."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from bolas.rules.sword_world.facts.abilities.primitives import Add, Base, Conditional, Forbid, Grant, Runs, Trigger
from bolas.rules.sword_world.facts.granting import Granted

_SUBJECTS: dict[type, str] = {Add: "to", Base: "to", Grant: "grant", Forbid: "forbid", Runs: "procedure", Trigger: "at"}


class _Effects(dict[tuple[type, tuple[str, ...]], list[tuple[Granted, Any]]]):
    """Effects with their abilities, by their kind and what they must be about, if anything."""

    def __init__(self, effects: Iterable[tuple[Granted, Conditional]]) -> None:
        self._all = list(effects)

    def __missing__(self, question: tuple[type, tuple[str, ...]]) -> list[tuple[Granted, Any]]:
        kind, about = question
        found = [pair for pair in self._all if isinstance(pair[1], kind) and (not about or _is_about(pair[1], about))]
        return self.setdefault(question, found)


class Repertoire(tuple[Granted, ...]):
    """Abilities in order, with their `effects`, and by name both the first of each and its `lasting` effects."""

    def __init__(self, abilities: Sequence[Granted]) -> None:
        self.effects = _Effects((granted, each) for granted in self for each in granted.ability.effects)
        self.by_name = {each.name: each for each in reversed(self)}
        self.lasting = {
            name: _Effects((granted, each) for each in granted.ability.lasting)
            for name, granted in self.by_name.items()
        }

    @cached_property
    def circumstances(self) -> frozenset[str]:
        """All that any of their effects turns on."""
        effects = (effect for each in self for effect in (*each.ability.effects, *each.ability.lasting))
        return frozenset(word for each in effects for word in (*each.when, *each.when_any, *each.unless))

    def __reduce__(self) -> tuple[Any, ...]:
        return Repertoire, (tuple(self),)


def _is_about(effect: Conditional, about: tuple[str, ...]) -> bool:
    subject = getattr(effect, _SUBJECTS[type(effect)])
    return subject in about if isinstance(subject, str) else not set(subject).isdisjoint(about)
