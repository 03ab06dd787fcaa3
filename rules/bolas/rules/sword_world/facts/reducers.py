"""How each Sword World event changes the state."""

from bolas.encounter.abilities.holders import Repertoire, take_stance
from bolas.encounter.authoring import (
    SHARED_REDUCERS,
    TURN,
    CheckMade,
    Effect,
    EffectAdded,
    EffectEnded,
    Reducers,
    changed,
)
from bolas.rules.sword_world.facts import events
from bolas.rules.sword_world.facts.abilities.primitives import Wield
from bolas.rules.sword_world.facts.granting import Granted, as_lent, as_loot, as_wielded
from bolas.rules.sword_world.facts.knowledge import kind_of, knowledge_of
from bolas.rules.sword_world.facts.machines import (
    AWARENESS,
    BINDING,
    BREATHING,
    DECLARATION,
    ENTANGLEMENT,
    FLIGHT,
    FORM,
    KNOWLEDGE,
    MAJOR_ACTION,
    MOVEMENT,
    VITALITY,
    WITHDRAWAL,
)
from bolas.rules.sword_world.facts.sheets import Character
from bolas.rules.sword_world.facts.state import (
    HAND,
    Binding,
    Cooldown,
    Declaration,
    Delayed,
    Fight,
    Fighter,
    Link,
    LocationRuling,
)

REDUCERS = Reducers()
REDUCERS.record_only(
    events.AttackCovered,
    events.AttackDeclared,
    events.Caught,
    events.Countered,
    events.BindingFailed,
    events.DamageRollDiscarded,
    events.DefenseFumbled,
    events.FateChanged,
    events.HazardResolved,
    events.LocationRolled,
    events.Picked,
    events.SpellResolved,
    events.TableRolled,
    events.TargetNumberTried,
    events.TugOfWarBegan,
    events.TugOfWarResolved,
)
REDUCERS.move(events.EntanglementChanged, ENTANGLEMENT)
REDUCERS.move(events.BreathingChanged, BREATHING)
REDUCERS.move(events.FellUnconscious, VITALITY, "collapse")
REDUCERS.move(events.Woke, VITALITY, "wake")
REDUCERS.move(events.Died, VITALITY, "die")
REDUCERS.move(events.WithdrawalPrepared, WITHDRAWAL, "prepare")
on = REDUCERS.on

_ROUNDS_TO_CATCH_BREATH = 6

REDUCERS[events.CounterTried] = lambda state, event: state.with_fields(event.who, countered_in=state.round)
REDUCERS[events.InitiativeWon] = lambda state, event: state.with_fields(event.who, won_initiative=True)
REDUCERS[events.Mounted] = lambda state, event: state.with_fields(event.who, mount=event.mount)
REDUCERS[events.Dismounted] = lambda state, event: state.with_fields(event.who, mount=None)
REDUCERS[events.ChartRead] = lambda state, event: state.with_fields(event.who, urges=event.urges)
REDUCERS[events.Rewarded] = lambda state, event: state.with_fields(event.who, is_rewarded=True)
REDUCERS[events.FormChanged] = lambda state, event: take_stance(state, event.who, FORM, event.trigger)
REDUCERS[events.FlightChanged] = lambda state, event: take_stance(state, event.who, FLIGHT, event.trigger)
REDUCERS[events.AwarenessChanged] = lambda state, event: take_stance(state, event.who, AWARENESS, event.trigger)


@on
def check_made(state: Fight, event: CheckMade) -> Fight:
    is_for_the_order = event.purpose == "initiative" and (not state.round or state[event.who].initiative)
    return state.with_fields(event.who, initiative=event) if is_for_the_order else state


@on
def major_action_spent(state: Fight, event: events.MajorActionSpent) -> Fight:
    fighter = state[event.who]
    fighter = MAJOR_ACTION.move(fighter, "take", majors_spent=(*fighter.majors_spent, event.section))
    if fighter.earned or fighter.earned_so_far:
        # What a section's last Major Action earned lapses with its next.
        earned, so_far = (
            tuple(each for each in listed if event.section not in (None, each.section))
            for listed in (fighter.earned, fighter.earned_so_far)
        )
        fighter = changed(fighter, earned=earned, earned_so_far=so_far)
    return state.with_moved(fighter)


@on
def moved(state: Fight, event: events.Moved) -> Fight:
    fighter = MAJOR_ACTION.move(state[event.who], "move")
    return state.with_moved(MOVEMENT.move(fighter, f"move_{event.pace}", area=event.area or fighter.area))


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
    fighter = state[event.who]
    spent = max(0, -event.amount) * (fighter.turn == "acting")
    return state.with_fields(event.who, mp=fighter.mp + event.amount, mp_spent=fighter.mp_spent + spent)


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
    return state.with_fields(event.who, submerged=event.submerged, rounds_of_air=0)


def _aged(state: Fight, fighter: Fighter, rounds: int) -> Fighter:
    links = tuple(
        changed(link, rounds=link.rounds + rounds) if state[link.other].submerged else link for link in fighter.links
    )
    under, air = fighter.rounds_under, fighter.rounds_of_air
    if fighter.submerged:
        under += rounds
    else:
        air += rounds
        under = 0 if air >= _ROUNDS_TO_CATCH_BREATH else under
    # The round's number does not move when minutes pass, but the round that flight was paid for is over.
    return changed(fighter, links=links, rounds_under=under, rounds_of_air=air, flown_in=0)


@on
def time_passed(state: Fight, event: events.TimePassed) -> Fight:
    state = changed(state, combatants={who: _aged(state, each, event.rounds) for who, each in state.combatants.items()})
    for each in (each for each in state.combatants.values() if event.minutes and each.had):
        had = {name: left - (event.minutes or 0) for name, left in each.had.items()}
        state = state.with_fields(each.id, had={name: left for name, left in had.items() if left > 0})
    return state


@on
def target_limited(state: Fight, event: events.TargetLimited) -> Fight:
    if event.period == "day":
        return state.with_fields(event.who, uses_spent={**state[event.who].uses_spent, event.ability: 1})
    return state.with_fields(event.who, had={**state[event.who].had, event.ability: 60})


def _effect_changed(state: Fight, event: EffectAdded | EffectEnded) -> Fight:
    """HP and MP rise with their maximums, and fall only as far as those do."""
    shared = SHARED_REDUCERS[type(event)]
    assert shared is not None
    before, state = state[event.who], shared(state, event)
    now = state[event.who]
    if any(
        each.stat in ("max_hp", "max_mp") for effect in (*before.effects, *now.effects) for each in effect.modifiers
    ):
        was, most = before.max_hp, now.max_hp
        hp = {each: min(most[each], left + max(0, most[each] - was[each])) for each, left in now.hp.items()}
        state = state.with_fields(now.id, hp=hp, mp=min(now.max_mp, now.mp + max(0, now.max_mp - before.max_mp)))
    ended_or_begun = [*before.castings(event.name)] if isinstance(event, EffectEnded) else [event.effect]
    if any(_wielding(state, each) for each in ended_or_begun):
        state = _with_conjured(state, state[now.id])
    return _with_loans(state, now) if any(_loans(state, each) for each in ended_or_begun) else state


def _wielding(state: Fight, effect: Effect) -> list[Wield]:
    source = state.combatants.get(effect.source)
    granted = source and source.abilities.by_name.get(effect.name)
    return [each for each in granted.ability.lasting if isinstance(each, Wield)] if granted else []


def _with_conjured(state: Fight, bearer: Fighter) -> Fight:
    """Give a character just the weapons that the effects on them now make, after their own."""
    sheet, own = changed(bearer.sheet, weapons=bearer.own_weapons), bearer.own_weapons
    had = {name for each in own for name in (each.id, each.unarmed_style, each.uses) if name}
    made = {
        effect.name: as_wielded(sheet, effect.name, each, effect.value)
        for effect in bearer.effects_in_force()
        for each in _wielding(state, effect)
        if isinstance(sheet, Character) and had.isdisjoint((effect.name, each.style))
    }
    return state.with_fields(bearer.id, sheet=changed(sheet, weapons=(*own, *made.values())), conjured=tuple(made))


def _loans(state: Fight, effect: Effect) -> list[Granted]:
    source = state.combatants.get(effect.source)
    granted = source and source.abilities.by_name.get(effect.name)
    names = granted.ability.lent([effect.choice]) if granted else []
    return as_lent(source.sheet, names) if source and names else []


def _with_loans(state: Fight, bearer: Fighter) -> Fight:
    """Give someone just the abilities that the effects on them now lend, beside their own."""
    own = [each for each in bearer.abilities if not each.is_lent]
    lent = {each.name: each for effect in bearer.effects_in_force() for each in _loans(state, effect)}
    abilities = Repertoire((*own, *(each for name, each in lent.items() if all(name != one.name for one in own))))
    counters = {name: bearer.counters.get(name, 0) for name, _, _ in reversed(abilities.counters.values())}
    return state.with_fields(bearer.id, abilities=abilities, counters=counters)


REDUCERS[EffectAdded] = REDUCERS[EffectEnded] = _effect_changed


@on
def day_began(state: Fight, event: events.DayBegan) -> Fight:
    rested = {who: changed(each, uses_spent={}, had={}, hours_slept=0) for who, each in state.combatants.items()}
    return changed(state, combatants=rested)


@on
def use_spent(state: Fight, event: events.UseSpent) -> Fight:
    spent = state[event.who].uses_spent
    fighter = changed(state[event.who], uses_spent={**spent, event.ability: spent.get(event.ability, 0) + 1})
    return state.with_combatant(changed(fighter, flown_in=state.round) if event.ability == "flight" else fighter)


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
    after = DECLARATION.after(fighter.declaration(event.feat, event.section), "declare", event.who)
    # A turn's first declaration ends the ties of the last; a hand is held whatever is declared.
    lasting = (HAND, *(each.feat for each in fighter.declared))
    kept = [link for link in fighter.links if link.kind in lasting]
    others = (event.target, *event.others) if event.target else (event.who,) if event.section else ()
    return state.with_fields(
        event.who,
        declared=(*fighter.declared, Declaration(event.feat, event.section, event.times, after)),
        links=(*kept, *(Link(event.feat, state[other].id, event.section) for other in others)),
    )


@on
def declaration_spent(state: Fight, event: events.DeclarationSpent) -> Fight:
    after = DECLARATION.after(state[event.who].declaration(event.feat, event.section), "spend", event.who)
    declared = (
        changed(each, state=after) if (each.feat, each.section) == (event.feat, event.section) else each
        for each in state[event.who].declared
    )
    return state.with_fields(event.who, declared=tuple(declared))


@on
def spell_cast(state: Fight, event: events.SpellCast) -> Fight:
    fighter = state[event.who]
    if fighter.turn != "acting":
        return state
    granted = fighter.abilities.by_name.get(event.spell)
    if granted and granted.ability.use and granted.usage.step:
        state = state.with_fields(event.who, last_step=event.spell, stepped_in=state.round)
    return state.with_fields(event.who, used=(*fighter.used, event.spell))


@on
def use_delayed(state: Fight, event: events.UseDelayed) -> Fight:
    waiting = Delayed(event.ability, event.value, event.choice)
    return state.with_fields(event.who, delayed=(*state[event.who].delayed, waiting))


@on
def cards_spent(state: Fight, event: events.CardsSpent) -> Fight:
    return state.with_fields(event.who, cards={**(state[event.who].cards or {}), event.card: event.left})


@on
def cooldown_began(state: Fight, event: events.CooldownBegan) -> Fight:
    key = event.ability, event.section
    others = (each for each in state[event.who].cooldowns if (each.ability, each.section) != key)
    return state.with_fields(event.who, cooldowns=(*others, Cooldown(event.ability, event.section, event.ready_in)))


@on
def bullets_fired(state: Fight, event: events.BulletsFired) -> Fight:
    fired = state[event.who].fired
    return state.with_fields(event.who, fired={**fired, event.weapon: fired.get(event.weapon, 0) + event.amount})


@on
def reloaded(state: Fight, event: events.Reloaded) -> Fight:
    return state.with_fields(event.who, fired={**state[event.who].fired, event.weapon: 0})


@on
def charges_set(state: Fight, event: events.ChargesSet) -> Fight:
    return state.with_fields(event.who, charges={**state[event.who].charges, event.ability: event.charges})


@on
def hold_taken(state: Fight, event: events.HoldTaken) -> Fight:
    return state.with_fields(event.who, holds_taken_in={**state[event.who].holds_taken_in, event.section: state.round})


@on
def slept(state: Fight, event: events.Slept) -> Fight:
    return state.with_fields(event.who, hours_slept=state[event.who].hours_slept + event.hours)


@on
def extra_earned(state: Fight, event: events.ExtraEarned) -> Fight:
    fighter = state[event.who]
    return state.with_fields(
        event.who, earned=(*fighter.earned, event.earned), earned_so_far=(*fighter.earned_so_far, event.earned)
    )


@on
def extra_used(state: Fight, event: events.ExtraUsed) -> Fight:
    earned = list(state[event.who].earned)
    del earned[event.place]
    return state.with_fields(event.who, earned=tuple(earned))


@on
def skirmish_changed(state: Fight, event: events.SkirmishChanged) -> Fight:
    for who in event.members:
        state = state.with_fields(who, skirmish=event.centre)
    return state


@on
def area_set(state: Fight, event: events.AreaSet) -> Fight:
    return state.with_fields(event.who, area=event.area)


@on
def displaced(state: Fight, event: events.ForcedToMove) -> Fight:
    return state.with_fields(event.who, area=event.area or state[event.who].area)


@on
def control_changed(state: Fight, event: events.ControlChanged) -> Fight:
    fighter = state[event.who]
    first = fighter.seized_from or (fighter.side, fighter.sheet.owner)
    return state.with_fields(
        event.who,
        sheet=changed(fighter.sheet, side=event.side, owner=event.owner),
        seized_from=first if event.how == "seized" else None,
        area=event.area or fighter.area,
    )


@on
def form_taken(state: Fight, event: events.FormTaken) -> Fight:
    kept = ("movement", "major_action", "walked", "trail", "used", "posture", "submerged")
    return state.with_fields(event.who, **{key: getattr(state[event.other], key) for key in kept})


@on
def turn_moved(state: Fight, event: events.TurnMoved) -> Fight:
    fighter = state[event.who]
    for trigger in ("begin", "end") if event.is_lost else ("new_round",):
        fighter = TURN.move(fighter, trigger)
    return state.with_moved(fighter)


@on
def stone_spent(state: Fight, event: events.StoneSpent) -> Fight:
    stones = list(state[event.who].mana_stones)
    stones[{stone: place for place, stone in enumerate(stones)}[event.stone]] -= event.amount
    return state.with_fields(event.who, mana_stones=tuple(filter(None, stones)))


def _with_supplies(state: Fight, who: str, item: str, count: int) -> Fight:
    supplies = {**state[who].supplies, item: count}
    return state.with_fields(who, supplies={name: left for name, left in supplies.items() if left})


@on
def item_consumed(state: Fight, event: events.ItemConsumed) -> Fight:
    if event.left:
        state = _with_supplies(state, event.who, event.left, state[event.who].supplies.get(event.left, 0) + 1)
    return _with_supplies(state, event.who, event.item, state[event.who].supplies[event.item] - 1)


@on
def loot_found(state: Fight, event: events.LootFound) -> Fight:
    state = state.with_fields(event.target, is_looted=True)
    if event.item is None:
        return state
    had = state[event.who].abilities
    if all(each.name != event.item for each in had):
        state = state.with_fields(
            event.who, abilities=Repertoire((*had, *as_loot(state[event.target].sheet, event.item)))
        )
    return _with_supplies(state, event.who, event.item, state[event.who].supplies.get(event.item, 0) + 1)


@on
def monster_studied(state: Fight, event: events.MonsterStudied) -> Fight:
    fighter, monster = state[event.who], state[event.target]
    trigger = KNOWLEDGE.trigger_between("untried", event.result)
    after = KNOWLEDGE.after(knowledge_of(fighter, monster), trigger, event.who)
    return state.with_fields(event.who, studied={**fighter.studied, kind_of(monster): after})


@on
def work_skill_learned(state: Fight, event: events.WorkSkillLearned) -> Fight:
    return state.with_fields(event.who, work_skills={**state[event.who].work_skills, event.skill: event.level})
