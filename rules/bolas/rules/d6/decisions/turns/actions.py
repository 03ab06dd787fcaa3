"""What a turn allows: one action, or as many as are declared, each at a cost in dice."""

from bolas.encounter.authoring import Argument, Refused, Rule, limits
from bolas.rules.d6.decisions.commands import Declare
from bolas.rules.d6.decisions.rolls.pools import Pool, effort_pool
from bolas.rules.d6.facts.events import ActionsDeclared
from bolas.rules.d6.facts.state import Fight, Fighter, band_between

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
    if other.wound == "dead":
        raise Refused("target_dead", who=target)
    return other


def check_in_melee(state: Fight, actor: str, target: str) -> None:
    if band_between(state, actor, target) != "melee":
        raise Refused("out_of_melee", who=actor, target=target)


def opponents(state: Fight, who: str) -> list[str]:
    """Return the conscious members of the other sides."""
    return [each.id for each in state.combatants.values() if each.active and each.side != state[who].side]


def _check_declare(state: Fight, command: Declare) -> None:
    fighter = state[command.actor]
    check_able(fighter, to_get_free=True)
    if fighter.declared is not None or fighter.spent:
        raise Refused("too_late_to_declare", who=fighter.id)
    # Which actions they will be is not known yet, so each is checked again as it is taken.
    best = max(action_pool(fighter, each, command.actions).size for each in fighter.sheet.abilities)
    if command.actions > 1 and best < 1:
        raise Refused("pool_too_small", who=fighter.id)


RULES = (
    Rule(
        Declare,
        _check_declare,
        lambda res, command: res.emit(ActionsDeclared(command.actor, command.actions)),
        lambda state, who: [Declare(who, 2), Declare(who, 3)],
        arguments=lambda state, command: [Argument("actions", "number", low=1, high=limits.POOL_DICE)],
    ),
)
