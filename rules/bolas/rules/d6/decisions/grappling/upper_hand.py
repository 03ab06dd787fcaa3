"""What the Upper-Hand can do: sweep, throw, take cover, silence, disarm, restrain and let go."""

from collections.abc import Callable
from typing import Any

from bolas.encounter.authoring import ActorCommand, Command, Refused, Rule, WeaponDropped
from bolas.rules.d6.decisions.combat.items import check_holding
from bolas.rules.d6.decisions.commands import (
    Attack,
    Cast,
    Disarm,
    EaseOff,
    Release,
    Restrain,
    Silence,
    Sweep,
    Throw,
    UseAsCover,
)
from bolas.rules.d6.decisions.grappling.grapple import attempt_pool, spend_on_contest
from bolas.rules.d6.decisions.situation.conditions import afflict, from_hold, lift
from bolas.rules.d6.decisions.situation.holds import end_grapple, is_pinning, partner_of
from bolas.rules.d6.decisions.situation.ranges import displace
from bolas.rules.d6.decisions.space.bands import Force
from bolas.rules.d6.decisions.turns import check_able, check_action, check_pool
from bolas.rules.d6.facts.events import CoverTaken, Displaced, OpeningChanged
from bolas.rules.d6.facts.state import Fight, Fighter, Res

_LEAST_THROW = 3


def _beneath(state: Fight, who: str) -> Fighter:
    """Return the one whom an actor holds or climbs."""
    if state[who].grapple not in ("upper", "climbing"):
        raise Refused("not_upper_hand", who=who)
    return partner_of(state, state[who])


def _held(state: Fight, who: str) -> Fighter:
    """Return an actor's Lower-Hand. A climber has none."""
    lower = _beneath(state, who)
    if state[who].grapple == "climbing":
        raise Refused("host_too_big", who=who, target=lower.id)
    check_able(state[who])
    return lower


def _check_follow_up(state: Fight, command: Sweep | Throw) -> None:
    _held(state, command.actor)
    if not state[command.actor].opening:
        raise Refused("no_opening", who=command.actor)


def _sweep(res: Res, command: Sweep) -> None:
    res.ruleset.knock_prone(res, _held(res.state, command.actor).id, "swept")


def _throw(res: Res, command: Throw) -> None:
    who = command.actor
    metres = res[who].sheet.ability("brawn")[1].dice
    displace(res, Displaced(_held(res.state, who).id, who, "thrown", metres), Force("close", max(metres, _LEAST_THROW)))


def close_opening(res: Res, command: Command) -> None:
    """Let the chance to Sweep or Throw pass with the actor's next command, whatever that is."""
    if isinstance(command, ActorCommand) and not isinstance(command, Attack | Cast) and res[command.actor].opening:
        res.emit(OpeningChanged(command.actor, open=False))


def _check_cover(state: Fight, command: UseAsCover) -> None:
    _beneath(state, command.actor)
    check_able(state[command.actor])
    if state[command.actor].covered:
        raise Refused("no_change")


def _cover(res: Res, command: UseAsCover) -> None:
    res.emit(CoverTaken(command.actor, _beneath(res.state, command.actor).id))


def _check_silence(state: Fight, command: Silence) -> None:
    if from_hold(_held(state, command.actor), "muted"):
        raise Refused("no_change")


def _silence(res: Res, command: Silence) -> None:
    afflict(res, _held(res.state, command.actor).id, "muted", "hold", command.actor)


def _check_special(fighter: Fighter, skill: str | None) -> None:
    check_action(fighter)
    check_pool(attempt_pool(fighter, skill))


def _check_disarm(state: Fight, command: Disarm) -> None:
    lower = _held(state, command.actor)
    if command.item is not None:
        check_holding(state, lower, command.item)
    elif not lower.holding:
        raise Refused("empty_handed", who=lower.id)
    _check_special(state[command.actor], command.skill)


def _disarm(res: Res, command: Disarm) -> None:
    lower = _held(res.state, command.actor)
    if spend_on_contest(res, attempt_pool(res[command.actor], command.skill), lower.id, command.do):
        res.emit(WeaponDropped(lower.id, command.item or lower.holding[0], "disarmed"))


def _disarms(state: Fight, who: str) -> list[Disarm]:
    fighter = state[who]
    return [Disarm(who, item) for item in partner_of(state, fighter).holding] if fighter.grapple == "upper" else []


def _check_restrain(state: Fight, command: Restrain) -> None:
    if from_hold(_held(state, command.actor), "restrained"):
        raise Refused("no_change")
    _check_special(state[command.actor], command.skill)


def _restrain(res: Res, command: Restrain) -> None:
    lower = _held(res.state, command.actor)
    if spend_on_contest(res, attempt_pool(res[command.actor], command.skill), lower.id, command.do):
        afflict(res, lower.id, "restrained", "hold", command.actor)


def _check_ease_off(state: Fight, command: EaseOff) -> None:
    _held(state, command.actor)
    if not is_pinning(state, state[command.actor]):
        raise Refused("no_change")


def _ease_off(res: Res, command: EaseOff) -> None:
    lower = _held(res.state, command.actor)
    lift(res, lower.id, from_hold(lower, "restrained"))


def _in_a_grapple(command: Callable[[str], Any]) -> Callable[[Fight, str], list[Any]]:
    """List a manoeuvre only for those who are grappling, to keep everyone else's menu short."""
    return lambda state, who: [command(who)] if state[who].partner else []


RULES = (
    Rule(Sweep, _check_follow_up, _sweep, _in_a_grapple(Sweep)),
    Rule(Throw, _check_follow_up, _throw, _in_a_grapple(Throw)),
    Rule(UseAsCover, _check_cover, _cover, _in_a_grapple(UseAsCover)),
    Rule(Silence, _check_silence, _silence, _in_a_grapple(Silence)),
    Rule(Disarm, _check_disarm, _disarm, _disarms),
    Rule(Restrain, _check_restrain, _restrain, _in_a_grapple(Restrain)),
    Rule(EaseOff, _check_ease_off, _ease_off, _in_a_grapple(EaseOff)),
    Rule(
        Release,
        lambda state, command: _beneath(state, command.actor),
        lambda res, command: end_grapple(res, command.actor, "released"),
        _in_a_grapple(Release),
    ),
)
