"""Tells whether a part of an ability did anything: the same steps are played without it, and must go otherwise."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from bolas.encounter.abilities.definitions import Ability, Forbid, Gain, Trigger, Usage
from bolas.encounter.encounter import Encounter
from bolas.encounter.model.values import changed
from bolas.encounter.play.referee import list_actions
from bolas.encounter.text.errors import BolasError
from bolas.encounter.text.names import normal_name
from bolas.hosts.scenarios.scenario import Scenario
from bolas.hosts.testing.faults import replay


class Part(NamedTuple):
    """An effect, a verb or a use at its `place`, with what it stands `within`, and the ability `without` it."""

    place: str
    written: Any
    within: Any
    without: Ability

    @property
    def without_verbs(self) -> list[Any]:
        """The part and what it stands within, without the verbs that are parts of their own."""
        return [changed(each, do=()) if hasattr(each, "do") else each for each in (self.written, self.within)]

    @property
    def only_counts(self) -> bool:
        """Whether all that it does is to change one of its own ability's counters."""
        return isinstance(self.written, Gain) and normal_name(self.written.of) in map(
            normal_name, self.without.counters or ()
        )


def parts_to_try(ability: Ability) -> Iterator[Part]:
    for key in ("effects", "lasting"):
        effects = getattr(ability, key)
        for index, effect in enumerate(effects):
            for place, part, instead in _ways_to_mute(effect):
                others = (*effects[:index], *filter(None, [instead]), *effects[index + 1 :])
                yield Part(f"{key}[{index + 1}]{place}", part, effect, changed(ability, **{key: others}))
    for place, part, instead in _ways_to_mute(ability.use) if ability.use else ():
        yield Part(f"use{place}", part, ability.use, changed(ability, use=instead))


def _ways_to_mute(whole: Any) -> Iterator[tuple[str, Any, Any]]:
    """Yield the place of each part, the part, and the whole without it. A condition of 0 keeps a definition valid."""

    def muted(part: Any) -> Any:
        return changed(part, when=(*part.when, "0"))

    if not isinstance(whole, Trigger | Usage):
        # Some effects are settled into a sheet, whatever their conditions.
        yield "", whole, muted(whole) if whole.is_conditional else None
        return
    if not whole.do or len(whole.long_form().do) > len(whole.do):
        yield "", whole, muted(whole)
    for index, verb in enumerate(whole.do):
        yield f".do[{index + 1}]", verb, changed(whole, do=(*whole.do[:index], muted(verb), *whole.do[index + 1 :]))


def acts_at(played: Scenario, fight: Encounter, name: str, part: Part) -> int | None:
    """Return how many of a scenario's steps it takes for a part to make a difference to its `fight`, if it does."""
    options = changed(played.options, library={**played.options.library, name: part.without})
    number, seq = 0, 0
    try:
        for number, twin in enumerate(replay(changed(played, options=options)), 1):
            events = twin.events(seq)
            if events != fight.events(seq)[: len(events)]:
                return number
            seq = twin.seq
            if _shown(twin, twin, part) != _shown(fight, twin, part):
                return number
    except BolasError:
        return number + 1
    return None if seq == fight.seq else number


def _shown(fight: Encounter, twin: Encounter, part: Part) -> list[object]:
    """Return what no event tells of: the statuses as a turn begins, and what is forbidden to whoever is next."""
    is_forbid, actors = isinstance(part.written, Forbid), twin.next_actors()
    if not is_forbid and (twin.state.actor or isinstance(part.within, Trigger | Usage)):
        return []
    state = fight.state_at(twin.seq)
    if is_forbid:
        return [[each.refusal is None for each in list_actions(fight.ruleset, state, who)] for who in actors]
    return [fight.ruleset.full_status(state, who) for who in actors]
