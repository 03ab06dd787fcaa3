"""How abilities were played before version 3."""

from collections.abc import Collection, Iterable
from typing import Any

from bolas.encounter.authoring import Deed, Effect, EffectAdded, InPlay, Modifier, changed, limits
from bolas.rules.sword_world.facts.abilities.primitives import Load
from bolas.rules.sword_world.facts.events import ChargesSet, Tallied
from bolas.rules.sword_world.facts.granting import Granted
from bolas.rules.sword_world.facts.state import Fighter, Res
from bolas.rules.sword_world.versions.corrections import (
    LASTING_KNOWS_THE_BLOW,
    LONGER_DURATION_STAYS,
    TRIGGERS_IN_TURN,
    VERBS_IN_TURN,
)
from bolas.rules.sword_world.versions.tallies import record


def replace_effect(
    res: Res, granted: Granted, target: str, effect: Effect, rounds: int | None, sections: Collection[str]
) -> None:
    """Put an effect in place of any of its name, with the longer duration. Tallies kept its stacks and its sections."""
    ability, bearer = granted.ability, res[target]
    earlier = next(iter(bearer.castings(effect.name)), None)
    expires = None if rounds is None else res.state.round + rounds
    if earlier and earlier.expires and expires and res.state.has(LONGER_DURATION_STAYS):
        expires = max(expires, earlier.expires)
    for section in bearer.hp:
        was_spared = is_spared(bearer, effect.name, section)
        if was_spared != (bool(sections) and section not in sections and (was_spared or not earlier)):
            res.emit(Tallied(target, f"spared.{effect.name}.{section}", int(not was_spared)))
    stacks = min(bearer.uses_of(effect.name) + 1 if earlier else 1, ability.stacks or limits.NUMBER)
    if ability.stacks or any(isinstance(each, Load) for each in ability.lasting):
        record(res, ChargesSet(target, effect.name, stacks))
    written = len(ability.use.modifiers) if ability.use else 0
    own = (Modifier(each.stat, each.value * (stacks if ability.stacks else 1)) for each in effect.modifiers[written:])
    modifiers = (*effect.modifiers[:written], *own)
    res.emit(EffectAdded(target, Effect(effect.name, effect.source, expires, modifiers, effect.potency)))


def is_spared(fighter: Fighter, effect: str | None, section: str | None) -> bool:
    """Tell whether an effect is only on someone's other sections."""
    return bool(fighter.spared) and f"{effect}.{section}" in fighter.spared


def judged_at_once(res: Res, triggers: Iterable[InPlay[Any]]) -> Iterable[InPlay[Any]]:
    """In an old fight, keep the triggers whose conditions hold as their moment begins, with nothing left to judge."""
    if res.state.has(TRIGGERS_IN_TURN):
        return triggers
    due = [each for each in triggers if each.holds(each.effect)]
    for each in due:
        each.effect = changed(each.effect, when=(), when_any=(), unless=())
    return due


def without_the_blow(res: Res, scope: InPlay[Any]) -> InPlay[Any]:
    """In an old fight, return a scope that knows nothing of the damage dealt."""
    if res.state.has(LASTING_KNOWS_THE_BLOW):
        return scope
    figures = tuple(each for each in scope.moment.figures if each[0] != "damage_dealt")
    return scope.at(res.state, scope.each.id, scope.moment._replace(figures=figures))


def is_under_way(res: Res, deed: Deed, target: str) -> bool:
    """Tell whether an old fight's trigger has come to someone, so that all of it is played, even on the dead."""
    return deed.is_trigger and target in deed.reached and not res.state.has(VERBS_IN_TURN)
