"""How each Sword World event changes the state."""

from collections.abc import Mapping

from bolas.encounter.authoring import Machine, Reducers, changed
from bolas.rules.sword_world.facts import events
from bolas.rules.sword_world.facts.machines import BINDING, BREATHING, ENTANGLEMENT, FLIGHT, FORM, VITALITY
from bolas.rules.sword_world.facts.state import (
    FLOWN_IN_ROUND,
    HAND,
    ROUNDS_UNDER,
    Binding,
    Fight,
    Fighter,
    Link,
    LocationRuling,
)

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
REDUCERS.move(events.FellUnconscious, VITALITY, "collapse")
REDUCERS.move(events.Woke, VITALITY, "wake")
REDUCERS.move(events.Died, VITALITY, "die")
on = REDUCERS.on

_ROUNDS_TO_CATCH_BREATH = 6
_ROUNDS_OF_AIR = "rounds_of_air"


def _tallied(fighter: Fighter, tallies: Mapping[str, int]) -> Fighter:
    return changed(fighter, tallies={**fighter.tallies, **tallies})


def _take_stance(state: Fight, machine: Machine, event: events.FormChanged | events.FlightChanged) -> Fight:
    fighter = state[event.who]
    stance = machine.after(fighter.stance(machine), event.trigger, event.who)
    return state.with_fields(event.who, stances={**fighter.stances, machine.name: stance})


REDUCERS[events.FormChanged] = lambda state, event: _take_stance(state, FORM, event)
REDUCERS[events.FlightChanged] = lambda state, event: _take_stance(state, FLIGHT, event)


@on
def major_action_spent(state: Fight, event: events.MajorActionSpent) -> Fight:
    return state.with_fields(event.who, majors_spent=(*state[event.who].majors_spent, event.section))


@on
def moved(state: Fight, event: events.Moved) -> Fight:
    return state.with_fields(event.who, pace=event.pace)


@on
def xp_gained(state: Fight, event: events.XpGained) -> Fight:
    return state.with_fields(event.who, xp=state[event.who].xp + event.amount)


def _with_hp_change(state: Fight, who: str, section: str, change: int) -> Fight:
    hp = state.combatants[who].hp
    return state.with_fields(who, hp={**hp, section: hp[section] + change})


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
    return state.with_fields(event.who, bindings=(*state[event.who].bindings, event.binding))


def _move_binding(state: Fight, who: str, binding_id: str, trigger: str) -> Fight:
    bindings: dict[str, Binding] = {each.id: each for each in state.combatants[who].bindings}
    binding = bindings[binding_id]
    after = BINDING.after(binding.state, trigger, who)
    if after == "gone":
        del bindings[binding_id]
    else:
        bindings[binding_id] = changed(binding, state=after, holder=None if trigger == "let_go" else binding.holder)
    return state.with_fields(who, bindings=tuple(bindings.values()))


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
    return state.with_combatant(_tallied(changed(state[event.who], submerged=event.submerged), {_ROUNDS_OF_AIR: 0}))


def _aged(state: Fight, fighter: Fighter, rounds: int) -> Fighter:
    links = tuple(
        changed(link, rounds=link.rounds + rounds) if state[link.other].submerged else link for link in fighter.links
    )
    under, air = fighter.tally(ROUNDS_UNDER), fighter.tally(_ROUNDS_OF_AIR)
    if fighter.submerged:
        under += rounds
    else:
        air += rounds
        under = 0 if air >= _ROUNDS_TO_CATCH_BREATH else under
    # The round's number does not move when minutes pass, but the round that flight was paid for is over.
    return _tallied(changed(fighter, links=links), {ROUNDS_UNDER: under, _ROUNDS_OF_AIR: air, FLOWN_IN_ROUND: 0})


@on
def time_passed(state: Fight, event: events.TimePassed) -> Fight:
    return changed(state, combatants={who: _aged(state, each, event.rounds) for who, each in state.combatants.items()})


@on
def day_began(state: Fight, event: events.DayBegan) -> Fight:
    return changed(state, combatants={who: changed(each, uses_spent={}) for who, each in state.combatants.items()})


@on
def use_spent(state: Fight, event: events.UseSpent) -> Fight:
    spent = state[event.who].uses_spent
    fighter = changed(state[event.who], uses_spent={**spent, event.ability: spent.get(event.ability, 0) + 1})
    return state.with_combatant(_tallied(fighter, {FLOWN_IN_ROUND: state.round} if event.ability == "flight" else {}))


@on
def hand_taken(state: Fight, event: events.HandTaken) -> Fight:
    return state.with_fields(event.who, links=(*state[event.who].links, Link(HAND, event.ally, event.hand)))


@on
def hand_released(state: Fight, event: events.HandReleased) -> Fight:
    kept = tuple(link for link in state[event.who].links if (link.kind, link.other) != (HAND, event.ally))
    return state.with_fields(event.who, links=kept)


@on
def feat_declared(state: Fight, event: events.FeatDeclared) -> Fight:
    fighter = state[event.who]
    # The round's first declaration ends the ties of the last; a hand is held whatever is declared.
    kept = [link for link in fighter.links if link.kind == HAND or link.kind in fighter.declared]
    named = [] if event.target is None else [Link(event.feat, event.target)]
    return state.with_fields(event.who, declared=(*fighter.declared, event.feat), links=(*kept, *named))


@on
def work_skill_learned(state: Fight, event: events.WorkSkillLearned) -> Fight:
    return state.with_fields(event.who, work_skills={**state[event.who].work_skills, event.skill: event.level})
