"""Starting a grapple or a climb, and the contest that settles everything in one.

A grapple begins whoever wins the contest, unless that is someone who cannot act.
"""

from bolas.encounter.authoring import Refused, Rule, Term
from bolas.rules.d6.decisions.combat.defense import NO_DEFENSE, choose_defense, defend
from bolas.rules.d6.decisions.commands import Climb, Grapple
from bolas.rules.d6.decisions.rolls import (
    Pool,
    can_climb,
    effort_pool,
    gap,
    roll,
    scale_bonus,
    set_target_number,
    towers_over,
)
from bolas.rules.d6.decisions.situation.conditions import notice
from bolas.rules.d6.decisions.situation.holds import are_grappling, end_all_grapples, end_grapple
from bolas.rules.d6.decisions.situation.ranges import unseat
from bolas.rules.d6.decisions.turns import (
    action_pool,
    check_action,
    check_in_melee,
    check_pool,
    find_other,
    in_melee,
    opponents,
    why_helpless,
)
from bolas.rules.d6.facts.events import ActionSpent, Attempted, GrappleBegan
from bolas.rules.d6.facts.state import Fight, Fighter, Res
from bolas.rules.d6.versions.corrections import HELPLESS_ONLY_AVOID


def _best_at_wrestling(fighter: Fighter) -> str:
    return max(("brawn", "finesse", "wrestling"), key=lambda ability: fighter.sheet.ability(ability)[1])


def attempt_pool(fighter: Fighter, skill: str | None, larger: Fighter | None = None) -> Pool:
    """Return the pool of whoever starts a contest, with the scale bonus against one who may be `larger`."""
    pool = action_pool(fighter, skill or _best_at_wrestling(fighter))
    return pool if larger is None else pool.plus("scale", scale_bonus(larger, fighter))


def contest(res: Res, pool: Pool, target: str, attempt: str, *, clinging: bool = False) -> bool:
    """Tell whether the initiator wins, as they do on a tie. Resisting is free; a `clinging` climber adds scale."""
    resisting = effort_pool(res[target], _best_at_wrestling(res[target]), free=True)
    if clinging:
        resisting = resisting.plus("scale", scale_bonus(res[pool.who], res[target]))
    won = roll(res, pool.against(target), "contest") >= roll(res, resisting.against(pool.who), "contest")
    res.emit(Attempted(pool.who, attempt, won, target))
    return won


def spend_on_contest(res: Res, pool: Pool, target: str, attempt: str, *, clinging: bool = False) -> bool:
    """Use an action on a contest, and tell whether it is won."""
    res.emit(ActionSpent(pool.who, attempt))
    return contest(res, pool, target, attempt, clinging=clinging)


_DODGE_BY_GAP = (10, 15, 20, 20)


def _check_grab(state: Fight, command: Grapple | Climb) -> None:
    fighter, target = state[command.actor], find_other(state, command.actor, command.target)
    pool = attempt_pool(fighter, command.skill, target)
    check_action(fighter)
    if are_grappling(fighter, target):
        raise Refused("already_grappling", who=fighter.id, target=target.id)
    if fighter.grapple == "lower":
        raise Refused("lower_hand", who=fighter.id)
    if not target.conscious:
        raise Refused("unconscious", who=target.id)
    if isinstance(command, Climb) and not can_climb(fighter, target):
        raise Refused("too_small_to_climb", who=fighter.id, target=target.id)
    check_in_melee(state, fighter.id, target.id)
    check_pool(pool)


def _slips_away(res: Res, who: str, grabber: str) -> bool:
    """Let a smaller creature try to Dodge a grab."""
    classes = gap(res[grabber], res[who])
    if not classes or choose_defense(res, who, grabber, ("dodge",)) == NO_DEFENSE:
        return False
    needed = set_target_number(res, who, "dodge", [Term("size", _DODGE_BY_GAP[classes - 1], who)])
    won = defend(res, who, grabber, "dodge") >= needed
    res.emit(Attempted(who, "slip", won, grabber))
    return won


def _grab(res: Res, command: Grapple | Climb) -> None:
    who, target = command.actor, command.target
    climbing = isinstance(command, Climb) or towers_over(res.state, target, who)
    res.emit(ActionSpent(who, command.do))
    if _slips_away(res, target, who):
        return
    won = contest(res, attempt_pool(res[who], command.skill, res[target]), target, command.do)
    if not won and res.state.has(HELPLESS_ONLY_AVOID) and why_helpless(res[target]):
        notice(res, target, who)
        return
    end_grapple(res, who, "released")
    # Any number may climb one host at once.
    (end_grapple if climbing else end_all_grapples)(res, target, "grabbed")
    for one, other in ((who, target), (target, who)):
        notice(res, one, other)
        unseat(res, one)
    res.emit(
        GrappleBegan(who, target, climbing) if won else GrappleBegan(target, who, towers_over(res.state, who, target))
    )


RULES = (
    Rule(
        Grapple,
        _check_grab,
        _grab,
        lambda state, who: [Grapple(who, each) for each in opponents(state, who)],
        extent=in_melee,
    ),
    Rule(
        Climb,
        _check_grab,
        _grab,
        lambda state, who: [Climb(who, each) for each in opponents(state, who) if can_climb(state[who], state[each])],
        extent=in_melee,
    ),
)
