"""How each D6 event changes the state."""

from typing import cast

from bolas.encounter.authoring import (
    SHARED_REDUCERS,
    Event,
    PositionChanged,
    Reducers,
    TurnBegan,
    WeaponDropped,
    changed,
    geometry,
    position_of,
)
from bolas.rules.d6.facts import events
from bolas.rules.d6.facts.machines import BURNING, FROZEN, GRAPPLE, SENSES, WOUND
from bolas.rules.d6.facts.state import NEW_PLAN, Affliction, Fight, climbers_of

REDUCERS = Reducers()
REDUCERS.record_only(
    events.Attempted,
    events.DamageAbsorbed,
    events.Doused,
    events.PoolChanged,
    events.SpellWorked,
    events.TargetNumberSet,
)
REDUCERS.move(events.SensesChanged, SENSES)
REDUCERS.move(events.Burned, BURNING, "burn")
on = REDUCERS.on
_STOPPED = {"run_up": None, "ran_from": None, "move_left": 0}


def _as_in_every_game(state: Fight, event: Event) -> Fight:
    reducer = SHARED_REDUCERS[type(event)]
    return state if reducer is None else cast(Fight, reducer(state, event))


@on
def turn_began(state: Fight, event: TurnBegan) -> Fight:
    return _as_in_every_game(state, event).with_fields(event.who, **NEW_PLAN)


@on
def actions_declared(state: Fight, event: events.ActionsDeclared) -> Fight:
    return state.with_fields(event.who, declared=event.actions)


@on
def action_spent(state: Fight, event: events.ActionSpent) -> Fight:
    stopped = {} if event.on == "move" else _STOPPED
    return state.with_fields(event.who, spent=state[event.who].spent + 1, opening=False, **stopped)


@on
def reacted(state: Fight, event: events.Reacted) -> Fight:
    return state.with_fields(event.who, reactions=state[event.who].reactions + 1)


@on
def full_dodge_taken(state: Fight, event: events.FullDodgeTaken) -> Fight:
    return state.with_fields(event.who, full_dodge=True, full_dodge_total=event.total)


@on
def stepped(state: Fight, event: events.Stepped) -> Fight:
    fighter = state[event.who]
    so_far = fighter.run_up[1] if fighter.run_up and fighter.run_up[0] == event.target else 0
    return state.with_fields(
        event.who,
        moves=fighter.moves + 1,
        run_up=(event.target, so_far + 1) if event.closer else None,
        out_of_reach=() if event.band == "melee" else fighter.out_of_reach,
    )


@on
def move_began(state: Fight, event: events.MoveBegan) -> Fight:
    fighter = state[event.who]
    before, start = fighter.ran_from or {}, position_of(fighter)
    apart = {each.id: geometry.distance(start, position_of(each)) for each in state.present()}
    ran_from = {who: max(metres, before.get(who, 0)) for who, metres in apart.items()}
    left = fighter.move_left + event.metres
    return state.with_fields(event.who, moves=fighter.moves + 1, move_left=left, ran_from=ran_from)


@on
def position_changed(state: Fight, event: PositionChanged) -> Fight:
    after = _as_in_every_game(state, event)
    if event.cause != "move":
        return after.with_fields(event.who, ran_from=None)
    metres = after[event.who].walked - state[event.who].walked
    return after.with_fields(event.who, move_left=round(state[event.who].move_left - metres, 6))


@on
def item_landed(state: Fight, event: events.ItemLanded) -> Fight:
    return state.with_fields(event.who, dropped_at={**state[event.who].dropped_at, event.item: event.at})


@on
def displaced(state: Fight, event: events.Displaced) -> Fight:
    dropped = tuple(item for item, now in state[event.who].items.items() if now == "dropped")
    return state.with_fields(event.who, out_of_reach=dropped)


@on
def weapon_dropped(state: Fight, event: WeaponDropped) -> Fight:
    after = _as_in_every_game(state, event)
    if (at := state[event.who].position) is not None:
        return item_landed(after, events.ItemLanded(event.who, event.item, at))
    if event.cause != "hurled":
        return after
    return after.with_fields(event.who, out_of_reach=(*state[event.who].out_of_reach, event.item))


@on
def band_changed(state: Fight, event: events.BandChanged) -> Fight:
    combatants = dict(state.combatants)
    for other in event.others:
        combatants[other] = changed(state[other], ranges={**state[other].ranges, event.who: event.band})
    ranges = {**state[event.who].ranges, **dict.fromkeys(event.others, event.band)}
    combatants[event.who] = changed(state[event.who], ranges=ranges)
    return changed(state, combatants=combatants)


@on
def seat_changed(state: Fight, event: events.SeatChanged) -> Fight:
    return state.with_fields(event.who, mount=state[event.mount].id if event.riding else None)


@on
def attack_launched(state: Fight, event: events.AttackLaunched) -> Fight:
    return state.with_fields(event.who, provoked=(*state[event.who].provoked, *event.in_melee))


@on
def opening_changed(state: Fight, event: events.OpeningChanged) -> Fight:
    return state.with_fields(event.who, opening=event.open)


@on
def wound_changed(state: Fight, event: events.WoundChanged) -> Fight:
    return state.with_combatant(WOUND.move(state[event.who], event.trigger, wounded_in=state.round, minutes_out=None))


@on
def time_out_rolled(state: Fight, event: events.TimeOutRolled) -> Fight:
    return state.with_fields(event.who, minutes_out=event.minutes)


def _take_role(state: Fight, who: str, trigger: str, partner: str | None) -> Fight:
    return state.with_combatant(GRAPPLE.move(state[who], trigger, partner=partner, covered=False, opening=False))


def _count_climbers(state: Fight, who: str) -> Fight:
    """Have someone who is in no hold show as climbed exactly while anyone climbs them."""
    trigger = {("free", True): "carry", ("climbed", False): "shed"}.get(
        (state[who].grapple, bool(climbers_of(state, who)))
    )
    return state if trigger is None else _take_role(state, who, trigger, None)


@on
def grapple_began(state: Fight, event: events.GrappleBegan) -> Fight:
    if event.climbing:
        return _count_climbers(_take_role(state, event.who, "climb", event.target), event.target)
    return _take_role(_take_role(state, event.who, "win", event.target), event.target, "lose", event.who)


@on
def grapple_reversed(state: Fight, event: events.GrappleReversed) -> Fight:
    if event.climbing:
        state = _take_role(state, event.target, "part", None)
        return _count_climbers(_take_role(state, event.who, "climb", event.target), event.target)
    return _take_role(_take_role(state, event.who, "reverse", event.target), event.target, "be_reversed", event.who)


@on
def grapple_ended(state: Fight, event: events.GrappleEnded) -> Fight:
    if state[event.who].grapple != "climbing":
        state = _take_role(state, event.target, "part", None)
    state = _take_role(state, event.who, "part", None)
    return _count_climbers(_count_climbers(state, event.who), event.target)


@on
def cover_taken(state: Fight, event: events.CoverTaken) -> Fight:
    return state.with_fields(event.who, covered=True)


@on
def condition_added(state: Fight, event: events.ConditionAdded) -> Fight:
    fighter = state[event.who]
    if event.condition == "frozen":
        fighter = FROZEN.move(fighter, "freeze")
    elif event.condition == "burning" and not fighter.suffering("burning"):
        fighter = BURNING.move(fighter, "ignite")
    added = Affliction(event.condition, event.cause, event.source, event.penalty)
    return state.with_combatant(changed(fighter, afflictions=(*fighter.afflictions, added)))


@on
def condition_lifted(state: Fight, event: events.ConditionLifted) -> Fight:
    fighter = state[event.who]
    # Stages of Frozen may share a source, and then the newest goes.
    places = {(each.condition, each.cause, each.source): place for place, each in enumerate(fighter.afflictions)}
    place = places[event.condition, event.cause, event.source]
    fighter = changed(fighter, afflictions=fighter.afflictions[:place] + fighter.afflictions[place + 1 :])
    if event.condition == "frozen":
        fighter = FROZEN.move(fighter, "thaw")
    elif event.condition == "burning" and not fighter.suffering("burning"):
        fighter = BURNING.move(fighter, "put_out")
    return state.with_combatant(fighter)


@on
def item_handled(state: Fight, event: events.ItemHandled) -> Fight:
    if event.how == "used":
        return state
    field = "unloaded" if event.how in ("fired", "reloaded") else "proficient"
    others = tuple(each for each in getattr(state[event.who], field) if each != event.item)
    listed = (*others, event.item) if event.how in ("fired", "trained") else others
    return state.with_fields(event.who, **{field: listed})
