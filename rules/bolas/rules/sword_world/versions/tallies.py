"""Before version 3, whatever a combatant counted was logged as a `tallied` event, under a name made of strings.

An old fight goes on writing those in place of today's events, and the fold reads each back as the event it stands for.
"""

from typing import Any, cast

from bolas.encounter.authoring import Event, Reducers
from bolas.rules.sword_world.facts import events
from bolas.rules.sword_world.facts.events import Tallied
from bolas.rules.sword_world.facts.reducers import REDUCERS
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res
from bolas.rules.sword_world.versions.corrections import NO_TALLIES

OLD_REDUCERS = Reducers()


def record(res: Res, event: Event) -> None:
    """Emit an event that an old fight logs as a tally."""
    if res.state.has(NO_TALLIES):
        res.emit(event)
        return
    fighter = res[cast(Any, event).who]
    if isinstance(event, events.Reloaded):
        res.emit(event)
    res.emit(Tallied(fighter.id, *_as_tally(event, fighter, res.state.round)))


def _as_tally(event: Event, fighter: Fighter, this_round: int) -> tuple[str, int]:
    match event:
        case events.WithdrawalPrepared():
            return "free_in_round", this_round + 1
        case events.CooldownBegan():
            return f"ready.{event.ability}.{event.section or ''}", event.ready_in
        case events.BulletsFired():
            return f"fired.{event.weapon}", fighter.fired.get(event.weapon, 0) + event.amount
        case events.Reloaded():
            return f"fired.{event.weapon}", 0
        case events.ChargesSet():
            return f"stacks.{event.ability}", event.charges
        case events.HoldTaken():
            return f"took_hold.{event.section}", this_round
        case events.CounterTried():
            return "countered_in_round", this_round
        case events.Slept():
            return "hours_slept", fighter.hours_slept + event.hours
    return {events.InitiativeWon: "won_initiative", events.Rewarded: "xp_awarded"}[type(event)], 1


@OLD_REDUCERS.on
def tallied(state: Fight, event: Tallied) -> Fight:
    who, value, fighter = event.who, event.value, state[event.who]
    kind, _, of = event.name.partition(".")
    if kind == "spared":
        others = tuple(each for each in fighter.spared if each != of)
        return state.with_fields(who, spared=(*others, of) if value else others)
    # An ability's name and a section's may both have full stops in them.
    cooling = {f"{each.name}.{each.section or ''}": (each.name, each.section) for each in fighter.abilities}
    ability, section = cooling.get(of, (of, None))
    meant: Event = {
        "free_in_round": events.WithdrawalPrepared(who),
        "ready": events.CooldownBegan(who, ability, value, section),
        "fired": events.BulletsFired(who, of, value - fighter.fired.get(of, 0)),
        "stacks": events.ChargesSet(who, of, value),
        "took_hold": events.HoldTaken(who, of),
        "countered_in_round": events.CounterTried(who),
        "hours_slept": events.Slept(who, value - fighter.hours_slept),
        "won_initiative": events.InitiativeWon(who),
        "xp_awarded": events.Rewarded(who),
    }[kind]
    return cast(Fight, cast(Any, REDUCERS[type(meant)])(state, meant))
