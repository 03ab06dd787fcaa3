"""What a climbed creature can do about it: shake a climber off, or slam them."""

from bolas.encounter.authoring import Refused, Rule
from bolas.rules.d6.decisions.commands import ShakeOff, Slam
from bolas.rules.d6.decisions.grappling.contests import attempt_pool, spend_on_contest
from bolas.rules.d6.decisions.harm.wounds import damage_pool, take_damage
from bolas.rules.d6.decisions.rolls.pools import roll
from bolas.rules.d6.decisions.rolls.scale import gap
from bolas.rules.d6.decisions.situation.ranges import band_at, displace
from bolas.rules.d6.decisions.turns.actions import check_action, check_pool
from bolas.rules.d6.facts.events import Displaced
from bolas.rules.d6.facts.state import Fight, Res, climbers_of


def _climber(state: Fight, command: ShakeOff | Slam) -> str:
    for who in climbers_of(state, command.actor):
        if command.target in (None, who):
            return who
    raise Refused("not_climbed", who=command.actor, target=command.target)


def _check(state: Fight, command: ShakeOff | Slam) -> None:
    _climber(state, command)
    check_action(state[command.actor])
    check_pool(attempt_pool(state[command.actor], command.skill))


def _host_wins(res: Res, command: ShakeOff | Slam, climber: str) -> bool:
    return spend_on_contest(res, attempt_pool(res[command.actor], command.skill), climber, command.do, clinging=True)


def _shake_off(res: Res, command: ShakeOff) -> None:
    host, climber = command.actor, _climber(res.state, command)
    if _host_wins(res, command, climber):
        displace(res, Displaced(climber, host, "flung"), band_at(gap(res[host], res[climber])))


def _slam(res: Res, command: Slam) -> None:
    host, climber = command.actor, _climber(res.state, command)
    loser = climber if _host_wins(res, command, climber) else host
    take_damage(res, loser, roll(res, damage_pool(res[host], "+0D"), "damage"))


RULES = (
    Rule(ShakeOff, _check, _shake_off, lambda state, who: [ShakeOff(who, each) for each in climbers_of(state, who)]),
    Rule(Slam, _check, _slam, lambda state, who: [Slam(who, each) for each in climbers_of(state, who)]),
)
