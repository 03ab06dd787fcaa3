"""Closing in, where the fight has areas."""

from bolas.encounter.authoring import Command, Legal
from bolas.rules.sword_world.decisions.commands import Move
from bolas.rules.sword_world.decisions.turns.finding import opponents
from bolas.rules.sword_world.facts.state import Fight

_AREAS = ("rear", "front", "enemy_rear")


def step_toward_foes(state: Fight, who: str, legal: Legal) -> Command | None:
    if not state.options.areas:
        return None
    # A foe's area is named from its own side, so the line of areas runs the other way for it.
    foes = [_AREAS[::-1].index(each.area) for each in opponents(state, who)]

    def distance(area: str) -> int:
        return min((abs(_AREAS.index(area) - each) for each in foes), default=0)

    now = distance(state[who].area)
    return next(
        (each for each in legal(Move.do) if isinstance(each, Move) and each.area and distance(each.area) < now), None
    )
