"""Beginning and ending what an ability leaves on someone, and keeping awareness in step with it."""

from collections.abc import Collection, Mapping

from bolas.encounter.authoring import Effect, EffectAdded, EffectEnded, InvalidInput, Modifier, limits, unknown
from bolas.rules.sword_world.decisions.abilities.in_play import (
    in_play,
    is_modifier,
    is_spared,
    left_on,
    spared_tally,
    stacks_of,
    stacks_tally,
)
from bolas.rules.sword_world.decisions.abilities.moments import Moment
from bolas.rules.sword_world.decisions.abilities.owners_figures import amount_of
from bolas.rules.sword_world.facts.abilities.primitives import CHOSEN, Add, Conditional, Impose, Load
from bolas.rules.sword_world.facts.corrections import SETTLED_SHEETS
from bolas.rules.sword_world.facts.events import AwarenessChanged, Tallied
from bolas.rules.sword_world.facts.granting import Granted
from bolas.rules.sword_world.facts.machines import AWARENESS
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res


def leave_effect(
    res: Res,
    who: str,
    granted: Granted,
    target: str,
    rounds: int | None,
    *,
    potency: int | None = None,
    choice: str | None = None,
    by_section: bool = False,
    figures: Mapping[str, int] | None = None,
    sections: Collection[str] = (),
) -> None:
    """Put `who`'s ability on a target, in place of any of its name, whose duration it keeps if that is the longer.

    One that is `by_section` changes that section's figures alone, so it is not spelled out as modifiers. One on only
    some of the target's `sections` stays on any others that it was already on.
    """
    ability, bearer = granted.ability, res[target]
    earlier = next((each for each in bearer.effects if each.name == granted.name), None)
    expires = None if rounds is None else res.state.round + rounds
    if earlier and earlier.expires and expires and res.state.has(SETTLED_SHEETS):
        expires = max(expires, earlier.expires)
    for section in bearer.hp:
        was_spared = is_spared(bearer, granted.name, section)
        if was_spared != (bool(sections) and section not in sections and (was_spared or not earlier)):
            res.emit(Tallied(target, spared_tally(granted.name, section), int(not was_spared)))
    stacks = 1
    if ability.stacks or any(isinstance(each, Load) for each in ability.lasting):
        stacks = min(stacks_of(bearer, granted) + 1 if earlier else 1, ability.stacks or limits.NUMBER)
        res.emit(Tallied(target, stacks_tally(granted), stacks))
    modifiers = (
        [] if by_section else _modifiers(res[who], granted, choice, stacks if ability.stacks else 1, figures or {})
    )
    written = ability.use.modifiers if ability.use else ()
    res.emit(EffectAdded(target, Effect(granted.name, who, expires, (*written, *modifiers), potency)))
    update_awareness(res, target)


def _modifiers(
    owner: Fighter, granted: Granted, choice: str | None, stacks: int, given: Mapping[str, int]
) -> list[Modifier]:
    modifiers = [
        Modifier(choice or stat if stat == CHOSEN else stat, amount_of(each.add, owner, granted, **given) * stacks)
        for each in granted.ability.lasting
        if isinstance(each, Add) and is_modifier(each, granted)
        for stat in each.to
    ]
    if choice is None:
        return modifiers
    stats = dict.fromkeys(each.stat for each in modifiers)
    return [Modifier(stat, sum(each.value for each in modifiers if each.stat == stat)) for stat in stats]


def check_choice(granted: Granted, choice: str | None) -> str | None:
    """Return the figure picked among an ability's choices: by default the first."""
    choices = granted.ability.choices
    if choice is not None and choice not in choices:
        raise (
            unknown("name", choice, choices) if choices else InvalidInput("argument_not_taken", ability=granted.name)
        ).at("choice")
    return choice or next(iter(choices), None)


def end_effect(res: Res, who: str, name: str, cause: str) -> None:
    res.emit(EffectEnded(who, name, cause))
    update_awareness(res, who)


def use_up_once(res: Res, who: str, granted: Granted) -> None:
    """Spend one use of an effect that is good for several, and end it with the last."""
    left = stacks_of(res[who], granted) - 1
    if left:
        res.emit(Tallied(who, stacks_tally(granted), left))
    else:
        end_effect(res, who, granted.name, "used")


def end_effects_at(res: Res, who: str, ending: str, moment: Moment | None = None) -> None:
    """End the effects that last until such a thing happens. With a `moment`, only those that had a part in it."""
    if not res[who].effects:
        return
    at_work = (
        None if moment is None else {each.granted.name for each in in_play(res.state, res[who], Conditional, moment)}
    )
    for _, granted in left_on(res.state, res[who]):
        has_ended = ending in granted.ability.ends and (at_work is None or granted.name in at_work)
        if has_ended and any(effect.name == granted.name for effect in res[who].effects):
            end_effect(res, who, granted.name, "broken" if ending in ("hit", "loss") else "used")


def keeping_asleep(state: Fight, fighter: Fighter) -> list[Granted]:
    return [each.granted for each in in_play(state, fighter, Impose) if each.effect.impose == "asleep"]


def update_awareness(res: Res, who: str) -> None:
    fighter = res[who]
    due = "asleep" if keeping_asleep(res.state, fighter) else "awake"
    if due != fighter.awareness:
        res.emit(AwarenessChanged(who, AWARENESS.trigger_between(fighter.awareness, due)))
