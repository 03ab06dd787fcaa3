"""When timed effects run out."""

from bolas.encounter.model.events import EffectEnded
from bolas.encounter.model.state import C
from bolas.encounter.play.resolution import Resolution


def expire_effects(res: Resolution[C], source: str | None = None) -> None:
    """End the effects that are due this round: one originator's as their turn starts, or all at the round's end.

    The round's end catches the effects of an originator who had no turn.
    """
    for combatant in res.state.combatants.values():
        for effect in combatant.effects:
            if effect.expires is not None and effect.expires <= res.state.round and source in (None, effect.source):
                res.emit(EffectEnded(combatant.id, effect.name, "expired"))
