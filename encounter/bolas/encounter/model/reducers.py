"""How each shared event changes the state. A reducer records a fact and never runs a rule."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, get_type_hints

from bolas.encounter.model import events
from bolas.encounter.model.events import Event
from bolas.encounter.model.geometry import length_of
from bolas.encounter.model.machine import NEW_ROUND, Machine, derive
from bolas.encounter.model.shared_machines import EFFECT, ITEM, POSTURE, TURN, life_of
from bolas.encounter.model.state import Combatant, State
from bolas.encounter.model.values import FrozenDict, changed

Reducer = Callable[[Any, Any], Any]
R = TypeVar("R", bound=Reducer)
AnyState = State[Any]


class Reducers(dict[type[Event], Reducer | None]):
    """Every event that a game can log, with its reducer, or None if it changes nothing."""

    def on(self, reducer: R) -> R:
        """Register a function `(state, event) -> state` for the class that `event` is annotated with."""
        event_class = reducer.__annotations__["event"]
        self[get_type_hints(reducer)["event"] if isinstance(event_class, str) else event_class] = reducer
        return reducer

    def move(self, event_class: type[Event], machine: Machine, trigger: str | None = None) -> None:
        """Register an event that only moves one of its `who`'s machines, by this trigger or else its own."""

        def moved(state: AnyState, event: Any) -> AnyState:
            return state.with_moved(machine.move(state[event.who], trigger or event.trigger))

        self[event_class] = moved

    def record_only(self, *event_classes: type[Event]) -> None:
        """Register events that tell the story but change no state."""
        self.update(dict.fromkeys(event_classes))


SHARED_REDUCERS = Reducers()
SHARED_REDUCERS.record_only(events.CheckMade, events.AttackHit, events.AttackMissed)
# The fold itself handles these, since they reach back past the present state.
SHARED_REDUCERS.record_only(events.ActionBegan, events.ActionUndone, events.ActionRedone, events.ActionVoided)
SHARED_REDUCERS.record_only(events.DiceSourceSet, events.SeedReplaced)
on = SHARED_REDUCERS.on


@on
def prompted(state: AnyState, event: events.Prompted) -> AnyState:
    return changed(state, prompt=event)


def answered(state: AnyState, event: Event) -> AnyState:
    return state if state.prompt is None else changed(state, prompt=None)


SHARED_REDUCERS[events.DiceRolled] = SHARED_REDUCERS[events.ChoiceMade] = answered


@on
def order_set(state: AnyState, event: events.OrderSet) -> AnyState:
    return changed(state, sides=event.sides)


def _in_a_new_round(combatant: Combatant) -> Combatant:
    changes: dict[str, Any] = {}
    derive(combatant, NEW_ROUND, changes)
    if combatant.turn == "done":
        return TURN.move(combatant, "new_round", **changes)
    return changed(combatant, **changes) if changes else combatant


@on
def round_began(state: AnyState, event: events.RoundBegan) -> AnyState:
    combatants = FrozenDict({who: _in_a_new_round(each) for who, each in state.combatants.items()})
    return changed(state, round=event.round, combatants=combatants, side=None, last_actor=None)


@on
def side_called(state: AnyState, event: events.SideCalled) -> AnyState:
    return changed(state, side=event.side)


@on
def turn_began(state: AnyState, event: events.TurnBegan) -> AnyState:
    return state.with_moved(TURN.move(state[event.who], "begin"), actor=event.who)


@on
def turn_shared(state: AnyState, event: events.TurnShared) -> AnyState:
    return state.with_moved(TURN.move(state[event.who], "begin"), sharing=(*state.sharing, event.who))


@on
def turn_ended(state: AnyState, event: events.TurnEnded) -> AnyState:
    combatant = state[event.who]
    if combatant.walked:
        combatant = changed(combatant, trail=(), walked=0)
    combatant = TURN.move(combatant, "end", **combatant.FRESH_TURN)
    if not state.sharing:
        return state.with_moved(combatant, actor=None, last_actor=event.who)
    actor, *sharing = (each for each in (state.actor, *state.sharing) if each != event.who)
    return state.with_moved(combatant, actor=actor, sharing=tuple(sharing))


@on
def fight_ended(state: AnyState, event: events.FightEnded) -> AnyState:
    return changed(state, over=True, winner=event.winner, ended_by_gm=event.by_gm)


@on
def fight_resumed(state: AnyState, event: events.FightResumed) -> AnyState:
    return changed(state, over=False, winner=None)


@on
def position_changed(state: AnyState, event: events.PositionChanged) -> AnyState:
    mover = state[event.who]
    if event.cause != "move":
        return state.with_fields(event.who, position=event.to, trail=())
    path = (mover.position, *event.via, event.to)
    trail = (*mover.trail[:-1], *path)
    return state.with_fields(event.who, position=event.to, trail=trail, walked=mover.walked + length_of(path))


@on
def walls_set(state: AnyState, event: events.WallsSet) -> AnyState:
    return changed(state, options=changed(state.options, walls=event.walls))


@on
def revealed(state: AnyState, event: events.CombatantRevealed) -> AnyState:
    return state.with_fields(event.who, hidden=False)


@on
def hidden(state: AnyState, event: events.CombatantHidden) -> AnyState:
    return state.with_fields(event.who, hidden=True)


def joined(state: AnyState, combatant: Combatant) -> AnyState:
    sides = state.sides if combatant.side in state.sides else (*state.sides, combatant.side)
    return state.with_combatant(combatant, sides=sides)


SHARED_REDUCERS.move(events.CombatantLeft, TURN, "leave")
SHARED_REDUCERS.move(events.FellProne, POSTURE, "fall")
SHARED_REDUCERS.move(events.BeganRising, POSTURE, "rise")
SHARED_REDUCERS.move(events.StoodUp, POSTURE, "stand")


def _item_reducer(trigger: str) -> Reducer:
    def item_moved(state: AnyState, event: events.WeaponDropped) -> AnyState:
        items = state[event.who].items
        moved = ITEM.after(items[event.item], trigger, event.who)
        return state.with_fields(event.who, items={**items, event.item: moved})

    return item_moved


SHARED_REDUCERS[events.WeaponDropped] = _item_reducer("drop")
SHARED_REDUCERS[events.WeaponPickedUp] = _item_reducer("pick_up")
SHARED_REDUCERS[events.WeaponStowed] = _item_reducer("stow")
SHARED_REDUCERS[events.WeaponDrawn] = _item_reducer("draw")


def _effects_left(combatant: Combatant, name: str, keeps: tuple[int, ...]) -> tuple[events.Effect, ...]:
    castings = combatant.castings(name)
    kept = [id(castings[place]) for place in keeps]
    return tuple(effect for effect in combatant.effects if effect.name != name or id(effect) in kept)


@on
def effect_added(state: AnyState, event: events.EffectAdded) -> AnyState:
    life = life_of(state[event.who], event.effect.name)
    EFFECT.after(life, "layer" if event.keeps else "begin" if life == "absent" else "replace", event.who)
    left = _effects_left(state[event.who], event.effect.name, event.keeps)
    state = state.with_fields(event.who, effects=(*left, event.effect))
    return _with_walls(state, [event.effect], []) if event.effect.zone else state


@on
def effect_ended(state: AnyState, event: events.EffectEnded) -> AnyState:
    trigger = ("end", "leave_one", "thin")[min(len(event.keeps), 2)]
    EFFECT.after(life_of(state[event.who], event.name), trigger, event.who)
    before, left = state[event.who].effects, _effects_left(state[event.who], event.name, event.keeps)
    state = state.with_fields(event.who, effects=left)
    return _with_walls(state, left, before) if event.name == events.ZONE else state


def _with_walls(state: AnyState, now: Iterable[events.Effect], before: Iterable[events.Effect]) -> AnyState:
    """Return the state with the walls that some effects keep up now, in place of those that they kept up before."""
    up, down = ([each.zone.ends for each in listed if each.zone and each.zone.ends] for listed in (now, before))
    if up == down:
        return state
    kept = [wall for wall in state.options.walls if wall in up or wall not in down]
    return changed(
        state, options=changed(state.options, walls=(*kept, *(wall for wall in up if wall not in (*down, *kept))))
    )
