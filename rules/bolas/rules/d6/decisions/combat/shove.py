"""Shoving and pulling, with the run-up and Block."""

from bolas.encounter.authoring import InvalidInput, Refused, Rule, Term
from bolas.rules.d6.decisions.combat.defense import NO_DEFENSE, choose_defense, defend
from bolas.rules.d6.decisions.commands import Pull, Shove
from bolas.rules.d6.decisions.rolls import Pool, gap, roll_total, set_target_number
from bolas.rules.d6.decisions.situation.conditions import notice
from bolas.rules.d6.decisions.situation.holds import check_may_strike
from bolas.rules.d6.decisions.situation.ranges import displace, tear_loose
from bolas.rules.d6.decisions.space import space_of
from bolas.rules.d6.decisions.space.bands import CLOSE, Force
from bolas.rules.d6.decisions.turns import (
    action_pool,
    check_action,
    check_in_melee,
    check_pool,
    find_other,
    in_melee,
    opponents,
)
from bolas.rules.d6.facts.events import ActionSpent, Attempted, Displaced
from bolas.rules.d6.facts.names import DIFFICULTIES
from bolas.rules.d6.facts.state import Fight, Res

_PER_SIZE_CLASS = 5
_SHOVE = Force("close", 3)


def _pool(state: Fight, command: Shove | Pull) -> Pool:
    fighter = state[command.actor]
    return (
        action_pool(fighter, command.skill or "shove")
        .plus("run_up", space_of(state).run_up(state, fighter, command.target))
        .against(command.target)
    )


def _check_force(state: Fight, command: Shove | Pull) -> None:
    fighter, target = state[command.actor], find_other(state, command.actor, command.target)
    pool = _pool(state, command)
    check_action(fighter)
    check_may_strike(state, fighter, target)
    if target.id == fighter.mount or (fighter.grapple == "climbing" and fighter.partner == target.id):
        raise Refused("host_too_big", who=fighter.id, target=target.id)
    check_pool(pool)


def _force(res: Res, command: Shove | Pull) -> bool:
    """Roll a shove or a pull, which must meet both its target number and any Block."""
    who, target = command.actor, command.target
    pool = _pool(res.state, command)
    res.emit(ActionSpent(who, command.do))
    defense = choose_defense(res, target, who, ("block",))
    terms = [Term("difficulty", DIFFICULTIES["easy"] if command.tn is None else command.tn, who)]
    if command.tn is None:
        terms.append(Term("size", _PER_SIZE_CLASS * gap(res[target], res[who]), who))
    needed = set_target_number(res, who, "shove", terms)
    total = roll_total(res, pool, "shove", optional=needed == 0 and defense == NO_DEFENSE)
    if defense != NO_DEFENSE:
        needed = max(needed, defend(res, target, who, defense))
    won = total is None or total >= needed
    res.emit(Attempted(who, command.do, won, target))
    notice(res, target, who)
    return won


def _check_shove(state: Fight, command: Shove) -> None:
    _check_force(state, command)
    check_in_melee(state, command.actor, command.target)


def _shove(res: Res, command: Shove) -> None:
    if _force(res, command):
        displace(res, Displaced(command.target, command.actor, "shoved"), _SHOVE)


def _check_pull(state: Fight, command: Pull) -> None:
    try:
        find_other(state, command.target, command.toward or command.actor)
    except InvalidInput as error:
        raise error.at("toward") from None
    _check_force(state, command)
    space_of(state).check_pull(state, command)


def _pull(res: Res, command: Pull) -> None:
    if _force(res, command):
        res.emit(Displaced(command.target, command.actor, "pulled"))
        tear_loose(res, command.target)
        space_of(res.state).pull(res, command)


RULES = (
    Rule(
        Shove,
        _check_shove,
        _shove,
        lambda state, who: [Shove(who, each) for each in opponents(state, who)],
        extent=in_melee,
    ),
    Rule(
        Pull,
        _check_pull,
        _pull,
        lambda state, who: [Pull(who, each) for each in opponents(state, who)],
        extent=lambda state, command: space_of(state).extent(CLOSE),
    ),
)
