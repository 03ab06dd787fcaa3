"""How a timed effect begins and ends. Each casting keeps its own strength and time."""

from collections.abc import Callable
from math import inf

from bolas.encounter.model.events import Effect, EffectAdded, EffectEnded
from bolas.encounter.model.state import C
from bolas.encounter.model.values import changed
from bolas.encounter.play.resolution import Resolution


def add_casting(res: Resolution[C], who: str, effect: Effect) -> None:
    """Put an effect on someone, beside each earlier casting of it that may yet count."""
    castings = [*res[who].castings(effect.name), effect]
    keeps = [
        place
        for place, each in enumerate(castings[:-1])
        if sum(_outdoes(later, each) for later in castings[place + 1 :]) < (effect.stacks or 1)
    ]
    res.emit(EffectAdded(who, effect, tuple(keeps)))


def _outdoes(one: Effect, other: Effect) -> bool:
    covers = not one.sections or (bool(other.sections) and set(one.sections) >= set(other.sections))
    return covers and one.weight >= other.weight and (one.expires or inf) >= (other.expires or inf)


def end_castings(
    res: Resolution[C], who: str, name: str, cause: str, ends: Callable[[Effect], bool] = lambda effect: True
) -> None:
    """End the castings of one name that meet a test, by default all."""
    castings = res[who].castings(name)
    keeps = tuple(place for place, each in enumerate(castings) if not ends(each))
    if len(keeps) < len(castings):
        forms = {each.choice for place, each in enumerate(castings) if place not in keeps}
        is_one_form = keeps and len(forms) == 1 and all(castings[place].choice not in forms for place in keeps)
        res.emit(EffectEnded(who, name, cause, keeps, forms.pop() if is_one_form else None))


def expire_effects(res: Resolution[C], source: str | None = None) -> None:
    """End the effects that are due this round: one originator's as their turn starts, or all at the round's end.

    The round's end catches the effects of an originator who had no turn.
    """

    def is_due(effect: Effect) -> bool:
        return effect.expires is not None and effect.expires <= res.state.round and source in (None, effect.source)

    for combatant in res.state.combatants.values():
        for effect in combatant.effects:
            if is_due(effect):
                res.ruleset.on_expiry(res, combatant.id, effect)
                end_castings(res, combatant.id, effect.name, "expired", is_due)


def replace_casting(res: Resolution[C], who: str, old: Effect, new: Effect | None) -> None:
    """Put another in the place of one casting, or with None let it run out."""
    others = tuple(place for place, each in enumerate(res[who].castings(old.name)) if each is not old)
    res.emit(EffectEnded(who, old.name, "expired", others) if new is None else EffectAdded(who, new, others))


def age_effects(res: Resolution[C], who: str, rounds: int) -> None:
    """Take rounds that pass outside the turn order off each of someone's timed effects."""
    for effect in res[who].effects:
        if effect.expires is not None:
            left = effect.expires - rounds
            if left <= res.state.round:
                res.ruleset.on_expiry(res, who, effect)
            if effect in res[who].effects:
                replace_casting(res, who, effect, changed(effect, expires=left) if left > res.state.round else None)
