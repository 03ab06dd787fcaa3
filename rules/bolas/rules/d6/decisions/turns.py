"""Who goes next, and what a turn allows: one action, or as many as are declared, each at a cost in dice.

No initiative is rolled: the sides take turns, one combatant at a time.
"""

from bolas.encounter.authoring import Argument, Extent, Refused, Rule, limits, unknown
from bolas.rules.d6.decisions.commands import Declare
from bolas.rules.d6.decisions.rolls import Pool, effort_pool
from bolas.rules.d6.decisions.space import space_of
from bolas.rules.d6.facts.events import ActionsDeclared
from bolas.rules.d6.facts.state import Fight, Fighter

_STIFF = 2
_FROZEN_SOLID = 3


def why_helpless(fighter: Fighter) -> str | None:
    """Return the code of what keeps a combatant from moving, acting and defending, or None."""
    if not fighter.conscious:
        return "unconscious"
    if fighter.frozen_stage == _FROZEN_SOLID:
        return "frozen_solid"
    return "restrained" if fighter.suffering("restrained") else None


def check_able(fighter: Fighter, *, to_get_free: bool = False) -> None:
    """Refuse someone who can do nothing at all. The Restrained may still try to get free."""
    code = why_helpless(fighter)
    if code is not None and not (to_get_free and code == "restrained"):
        raise Refused(code, who=fighter.id)


def actions_left(fighter: Fighter) -> int:
    return (fighter.declared or 1) - fighter.spent


def check_action(fighter: Fighter, *, to_get_free: bool = False) -> None:
    check_able(fighter, to_get_free=to_get_free)
    if actions_left(fighter) < 1:
        raise Refused("no_action_left", who=fighter.id)


def action_pool(fighter: Fighter, ability: str, actions: int | None = None) -> Pool:
    """Return the pool for one of a turn's actions: as many as were declared, unless a number is given."""
    extra = (actions or fighter.declared or 1) - 1
    pool = effort_pool(fighter, ability).plus("extra_actions", -extra)
    return pool.plus("frozen", -extra) if fighter.frozen_stage >= _STIFF else pool


def check_pool(pool: Pool) -> None:
    if pool.size < 1:
        raise Refused("pool_too_small", who=pool.who)


def find_other(state: Fight, actor: str, target: str) -> Fighter:
    """Return the living combatant whom an actor means to do something to."""
    other = state.find(target)
    if target == actor:
        raise Refused("self_target", who=actor)
    if not other.is_alive:
        raise Refused("target_dead", who=target)
    return other


def check_in_melee(state: Fight, actor: str, target: str) -> None:
    space_of(state).check_range(state, state[actor], state[target], 0)


def in_melee(state: Fight, command: object) -> Extent:
    """The extent of a command that needs Melee range."""
    return space_of(state).extent(0)


def opponents(state: Fight, who: str) -> list[str]:
    """Return the conscious members of the other sides."""
    return [each.id for each in state.combatants.values() if each.active and each.side != state[who].side]


def _check_declare(state: Fight, command: Declare) -> None:
    fighter = state[command.actor]
    check_able(fighter, to_get_free=True)
    if fighter.declared is not None or fighter.spent:
        raise Refused("too_late_to_declare", who=fighter.id)
    # Which actions they will be is not known yet, so each is checked again as it is taken.
    best = max(action_pool(fighter, each, command.actions).size for each in fighter.sheet.codes)
    if command.actions > 1 and best < 1:
        raise Refused("pool_too_small", who=fighter.id)


def players_side(state: Fight) -> str:
    side: str = state.options.players or min(state.combatants.values(), key=lambda each: bool(each.sheet.hidden)).side
    if side not in state.sides:
        raise unknown("side", side, state.sides).at("options.players")
    return side


def first_side(state: Fight) -> str:
    """Return the players' side, unless all of them are surprised and another side is not."""
    sides = [players_side(state), *state.sides]
    alert = [each.side for each in state.present() if each.hidden or not each.suffering("surprised")]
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


RULES = (
    Rule(
        Declare,
        _check_declare,
        lambda res, command: res.emit(ActionsDeclared(command.actor, command.actions)),
        lambda state, who: [Declare(who, 2), Declare(who, 3)],
        arguments=lambda state, command: [Argument("actions", "number", low=1, high=limits.POOL_DICE)],
    ),
)
