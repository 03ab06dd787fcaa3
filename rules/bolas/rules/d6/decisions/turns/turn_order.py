"""No initiative is rolled: the sides take turns, one combatant at a time."""

from bolas.encounter.authoring import Refused, unknown
from bolas.rules.d6.facts.state import Fight, Fighter


def players_side(state: Fight) -> str:
    side: str = state.options.players or next(iter(state.combatants.values())).side
    if side not in state.sides:
        raise unknown("side", side, state.sides).at("options.players")
    return side


def first_side(state: Fight) -> str:
    """Return the players' side, unless all of them are surprised and another side is not."""
    sides = [players_side(state), *state.sides]
    alert = [each.side for each in state.present() if not each.suffering("surprised")]
    return next((side for side in sides if side in alert), sides[0])


def _provoked(state: Fight) -> list[Fighter]:
    """Return the enemies whom a player has just attacked in Melee, and who have yet to act."""
    if state.last_actor is None or state[state.last_actor].side != players_side(state):
        return []
    player = state[state.last_actor]
    attacked = [state[who] for who in player.provoked]
    return [each for each in attacked if each.side != player.side and each.turn == "waiting" and each.conscious]


def next_side(state: Fight) -> str | None:
    for enemy in _provoked(state):
        return enemy.side
    start = 0 if state.last_actor is None else state.sides.index(state[state.last_actor].side) + 1
    return next((side for side in state.sides[start:] + state.sides[:start] if state.waiting(side)), None)


def check_turn(state: Fight, who: str) -> None:
    provoked = list(dict.fromkeys(each.id for each in _provoked(state) if each.side == state.side))
    if provoked and who not in provoked:
        raise Refused("attacked_go_next", who=who, attacked=provoked)
