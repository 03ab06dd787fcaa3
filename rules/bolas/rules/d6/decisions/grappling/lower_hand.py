"""What the held and the climbed can do about it: reverse the hold or escape it, shake a climber off or slam them."""

from bolas.encounter.authoring import Refused, Rule, StoodUp
from bolas.rules.d6.decisions.commands import Escape, Reverse, ShakeOff, Slam
from bolas.rules.d6.decisions.grappling.grapple import attempt_pool, spend_on_contest
from bolas.rules.d6.decisions.harm.wounds import damage_pool, take_damage
from bolas.rules.d6.decisions.language import Blow
from bolas.rules.d6.decisions.rolls import Pool, can_climb, gap, roll, try_against
from bolas.rules.d6.decisions.situation.conditions import check_curable, cure
from bolas.rules.d6.decisions.situation.holds import end_grapple, partner_of, stop_manoeuvres
from bolas.rules.d6.decisions.situation.ranges import displace
from bolas.rules.d6.decisions.space.bands import Force
from bolas.rules.d6.decisions.turns import check_action, check_pool
from bolas.rules.d6.facts.events import ActionSpent, Displaced, GrappleReversed
from bolas.rules.d6.facts.names import DIFFICULTIES
from bolas.rules.d6.facts.state import Fight, Res, climbers_of

_FLUNG_BY_GAP = (Force("close", 3), Force("medium", 15), Force("long", 35))


def _pool(state: Fight, command: Reverse | Escape) -> Pool:
    fighter = state[command.actor]
    return attempt_pool(fighter, command.skill, partner_of(state, fighter) if fighter.grapple == "lower" else None)


def _check_struggle(state: Fight, command: Reverse | Escape) -> None:
    fighter = state[command.actor]
    if fighter.grapple != "lower" and not (isinstance(command, Escape) and fighter.suffering("restrained")):
        raise Refused("not_lower_hand", who=fighter.id)
    check_action(fighter, to_get_free=True)
    if fighter.grapple != "lower":
        check_curable(state, fighter.id, "restrained")
    check_pool(_pool(state, command))


def _reverse(res: Res, command: Reverse) -> None:
    fighter = res[command.actor]
    upper = partner_of(res.state, fighter)
    if not spend_on_contest(res, _pool(res.state, command), upper.id, command.do):
        return
    stop_manoeuvres(res, fighter.id)
    res.emit(GrappleReversed(fighter.id, upper.id, can_climb(fighter, upper)))
    if fighter.posture == "prone":
        res.emit(StoodUp(fighter.id))
        res.ruleset.knock_prone(res, upper.id, "reversed")


def _escape(res: Res, command: Escape) -> None:
    fighter, pool = res[command.actor], _pool(res.state, command)
    if fighter.grapple == "lower":
        if spend_on_contest(res, pool, partner_of(res.state, fighter).id, command.do):
            end_grapple(res, fighter.id, "escaped")
        return
    # Ropes or a spell have nobody to roll for them.
    res.emit(ActionSpent(fighter.id, command.do))
    if try_against(res, pool, "contest", DIFFICULTIES["moderate"], "break_free"):
        cure(res, fighter.id, "restrained")


def _climber(state: Fight, command: ShakeOff | Slam) -> str:
    for who in climbers_of(state, command.actor):
        if command.target in (None, who):
            return who
    raise Refused("not_climbed", who=command.actor, target=command.target)


def _check_climbed(state: Fight, command: ShakeOff | Slam) -> None:
    _climber(state, command)
    check_action(state[command.actor])
    check_pool(attempt_pool(state[command.actor], command.skill))


def _host_wins(res: Res, command: ShakeOff | Slam, climber: str) -> bool:
    return spend_on_contest(res, attempt_pool(res[command.actor], command.skill), climber, command.do, clinging=True)


def _shake_off(res: Res, command: ShakeOff) -> None:
    host, climber = command.actor, _climber(res.state, command)
    if _host_wins(res, command, climber):
        displace(res, Displaced(climber, host, "flung"), _FLUNG_BY_GAP[min(gap(res[host], res[climber]), 3) - 1])


def _slam(res: Res, command: Slam) -> None:
    host, climber = command.actor, _climber(res.state, command)
    loser, winner = (climber, host) if _host_wins(res, command, climber) else (host, climber)
    take_damage(res, loser, roll(res, damage_pool(res[host], "+0D").against(climber), "damage"), Blow(winner))


RULES = (
    Rule(Reverse, _check_struggle, _reverse, lambda state, who: [Reverse(who)] if state[who].partner else []),
    Rule(
        Escape,
        _check_struggle,
        _escape,
        lambda state, who: [Escape(who)] if state[who].partner or state[who].suffering("restrained") else [],
    ),
    Rule(
        ShakeOff,
        _check_climbed,
        _shake_off,
        lambda state, who: [ShakeOff(who, each) for each in climbers_of(state, who)],
    ),
    Rule(Slam, _check_climbed, _slam, lambda state, who: [Slam(who, each) for each in climbers_of(state, who)]),
)
