"""How each Sword World event changes the state."""

from bolas.encounter.reducers import Reducers
from bolas.encounter.state import replaced
from bolas.encounter.values import changed
from bolas.rules.sword_world.facts import events
from bolas.rules.sword_world.facts.machines import BINDING, BREATHING, ENTANGLEMENT, FLIGHT, FORM, VITALITY
from bolas.rules.sword_world.facts.state import Binding, Fight, Fighter, HeldHand, LocationRuling

REDUCERS = Reducers()
REDUCERS.record_only(
    events.AttackCovered,
    events.AttackDeclared,
    events.BindingFailed,
    events.DamageRollDiscarded,
    events.DefenseFumbled,
    events.FateChanged,
    events.HazardResolved,
    events.LocationRolled,
    events.Picked,
    events.SpellCast,
    events.SpellResolved,
    events.TargetNumberTried,
    events.TugOfWarBegan,
    events.TugOfWarResolved,
)
REDUCERS.move(events.EntanglementChanged, ENTANGLEMENT)
REDUCERS.move(events.BreathingChanged, BREATHING)
REDUCERS.move(events.FormChanged, FORM)
REDUCERS.move(events.FlightChanged, FLIGHT)
REDUCERS.move(events.FellUnconscious, VITALITY, "collapse")
REDUCERS.move(events.Woke, VITALITY, "wake")
REDUCERS.move(events.Died, VITALITY, "die")
on = REDUCERS.on

_ROUNDS_TO_CATCH_BREATH = 6


@on
def major_action_spent(state: Fight, event: events.MajorActionSpent) -> Fight:
    who = event.who
    return replaced(state, who, {"majors_spent": (*state.combatants[who].majors_spent, event.section)}, {})


@on
def moved(state: Fight, event: events.Moved) -> Fight:
    return state.with_fields(event.who, pace=event.pace)


@on
def xp_gained(state: Fight, event: events.XpGained) -> Fight:
    return state.with_fields(event.who, xp=state[event.who].xp + event.amount)


def _with_hp_change(state: Fight, who: str, section: str, change: int) -> Fight:
    hp = state.combatants[who].hp
    return replaced(state, who, {"hp": {**hp, section: hp[section] + change}}, {})


@on
def damage_taken(state: Fight, event: events.DamageTaken) -> Fight:
    return _with_hp_change(state, event.who, event.section, -event.amount)


@on
def healed(state: Fight, event: events.Healed) -> Fight:
    return _with_hp_change(state, event.who, event.section, event.amount)


@on
def mp_changed(state: Fight, event: events.MpChanged) -> Fight:
    return state.with_fields(event.who, mp=state[event.who].mp + event.amount)


@on
def binding_added(state: Fight, event: events.BindingAdded) -> Fight:
    return replaced(state, event.who, {"bindings": (*state.combatants[event.who].bindings, event.binding)}, {})


def _move_binding(state: Fight, who: str, binding_id: str, trigger: str) -> Fight:
    bindings: dict[str, Binding] = {each.id: each for each in state.combatants[who].bindings}
    binding = bindings[binding_id]
    after = BINDING.after(binding.state, trigger, who)
    if after == "gone":
        del bindings[binding_id]
    else:
        bindings[binding_id] = changed(binding, state=after, holder=None if trigger == "let_go" else binding.holder)
    return replaced(state, who, {"bindings": tuple(bindings.values())}, {})


@on
def binding_changed(state: Fight, event: events.BindingChanged) -> Fight:
    return _move_binding(state, event.who, event.binding, event.trigger)


@on
def binding_removed(state: Fight, event: events.BindingRemoved) -> Fight:
    return _move_binding(state, event.who, event.binding, "remove")


@on
def location_ruled(state: Fight, event: events.LocationRuled) -> Fight:
    ruling = LocationRuling(event.location, event.present, event.penalty, event.section, event.part)
    return state.with_fields(event.who, location_rulings=(*state[event.who].location_rulings, ruling))


@on
def shape_changed(state: Fight, event: events.ShapeChanged) -> Fight:
    return state.with_fields(event.who, immune=event.immune)


@on
def water_changed(state: Fight, event: events.WaterChanged) -> Fight:
    return state.with_fields(event.who, submerged=event.submerged, rounds_of_air=0)


def _aged(state: Fight, fighter: Fighter, rounds: int) -> Fighter:
    hands = tuple(
        changed(hand, rounds=hand.rounds + rounds) if state[hand.ally].submerged else hand
        for hand in fighter.held_hands
    )
    if fighter.submerged:
        return changed(fighter, held_hands=hands, rounds_under=fighter.rounds_under + rounds)
    air = fighter.rounds_of_air + rounds
    under = 0 if air >= _ROUNDS_TO_CATCH_BREATH else fighter.rounds_under
    return changed(fighter, held_hands=hands, rounds_of_air=air, rounds_under=under)


@on
def time_passed(state: Fight, event: events.TimePassed) -> Fight:
    # The round's number does not move when minutes pass, but the round that flight was paid for is over.
    aged = {who: changed(_aged(state, each, event.rounds), flew_in_round=0) for who, each in state.combatants.items()}
    return changed(state, combatants=aged)


@on
def day_began(state: Fight, event: events.DayBegan) -> Fight:
    return changed(state, combatants={who: changed(each, uses_spent={}) for who, each in state.combatants.items()})


@on
def use_spent(state: Fight, event: events.UseSpent) -> Fight:
    fighter = state[event.who]
    return state.with_fields(
        event.who,
        uses_spent={**fighter.uses_spent, event.ability: fighter.uses_spent.get(event.ability, 0) + 1},
        flew_in_round=state.round if event.ability == "flight" else fighter.flew_in_round,
    )


@on
def hand_taken(state: Fight, event: events.HandTaken) -> Fight:
    return state.with_fields(event.who, held_hands=(*state[event.who].held_hands, HeldHand(event.ally, event.hand)))


@on
def hand_released(state: Fight, event: events.HandReleased) -> Fight:
    kept = tuple(hand for hand in state[event.who].held_hands if hand.ally != event.ally)
    return state.with_fields(event.who, held_hands=kept)


@on
def feat_declared(state: Fight, event: events.FeatDeclared) -> Fight:
    return state.with_fields(event.who, declared=event.feat, covering=event.target)


@on
def work_skill_learned(state: Fight, event: events.WorkSkillLearned) -> Fight:
    return state.with_fields(event.who, work_skills={**state[event.who].work_skills, event.skill: event.level})
