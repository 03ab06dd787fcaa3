"""Beginning and ending what an ability leaves on someone."""

from collections.abc import Callable, Collection
from typing import Any

from bolas.encounter.authoring import (
    ZONE,
    Effect,
    InPlay,
    InvalidInput,
    Modifier,
    Moment,
    changed,
    end_castings,
    normal_name,
    player_of,
    replace_casting,
    since,
    unknown,
)
from bolas.rules.sword_world.decisions.abilities.in_play import (
    LANGUAGE,
    in_play,
    is_modifier,
    left_on,
    taking_part,
    turns_on_the_choice,
)
from bolas.rules.sword_world.facts.abilities.primitives import CHOSEN, Hold, Impose, Load, Trigger
from bolas.rules.sword_world.facts.events import ChargesSet
from bolas.rules.sword_world.facts.granting import Granted
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res
from bolas.rules.sword_world.versions.abilities import replace_effect
from bolas.rules.sword_world.versions.corrections import (
    CASTINGS_APART,
    IMPOSED_STATES_ARE_AUDITED,
    ONLY_CASTINGS_END,
    PLAIN_BONUSES_ARE_SPENT,
)
from bolas.rules.sword_world.versions.tallies import record

_POINTS_A_BONUS = 6
# For each ability score, the figures that follow its bonus, and those that follow each point of it.
_FOLLOWING = {
    "dexterity": (("accuracy",), ()),
    "agility": (("evasion",), ("speed",)),
    "strength": (("strength_bonus",), ()),
    "vitality": (("fortitude", "death"), ("max_hp",)),
    "intelligence": (("magic_power",), ()),
    "spirit": (("willpower",), ("max_mp",)),
}


def leave_effect(
    res: Res,
    scope: InPlay[Any],
    rounds: int | None,
    *,
    potency: int | None = None,
    choice: str | None = None,
    sections: Collection[str] = (),
    is_declared: bool = False,
    declared_by: str | None = None,
) -> None:
    """Put a casting of an ability on the scope's `each`: on some of their `sections`, or on all.

    What is `declared_by` one section changes its figures alone, so it is not spelled out as modifiers.
    """
    granted, bearer, player = scope.granted, scope.each, player_of(res)
    ability, earlier = granted.ability, bearer.castings(granted.name)
    if choice is not None:
        scope = with_choice(scope, choice)
    modifiers = (*(ability.use.modifiers if ability.use else ()), *(() if declared_by else _modifiers(scope, choice)))
    effect = Effect(
        granted.name, scope.owner.id, None, modifiers, potency, value=scope.left.value if scope.left else None
    )
    if not res.state.has(CASTINGS_APART):
        replace_effect(res, granted, bearer.id, effect, rounds, sections)
        player.update_states(res, bearer.id)
        return
    for other in (each for each in res.state.combatants if ability.sole and each != bearer.id):
        end_effect(res, other, granted.name, "replaced", lambda each: each.source == scope.owner.id)
    if ability.apart or any(map(turns_on_the_choice, ability.lasting)):
        effect = changed(effect, choice=choice)
    if ability.charges is not None:
        res.emit(ChargesSet(bearer.id, granted.name, max(1, scope.amount(ability.charges))))
    elif any(isinstance(each, Load) for each in ability.lasting):
        record(res, ChargesSet(bearer.id, granted.name, bearer.uses_of(granted.name) + 1 if earlier else 1))
    for each in earlier if ability.renews and rounds else ():
        replace_casting(res, bearer.id, each, changed(each, expires=res.state.round + (rounds or 0)))
    on = [declared_by] if declared_by else [each for each in bearer.hp if each in sections]
    # Each declaration brings its own penalty.
    is_declared_again = is_declared and ability.lasting and earlier
    stacks = ability.stacks or (len(earlier) + 1 if is_declared_again else None)
    effect = changed(effect, sections=tuple(on) if len(on) < len(bearer.hp) else (), stacks=stacks)
    if ability.apart:
        same = effect.choice, effect.sections
        end_castings(res, bearer.id, granted.name, "replaced", lambda each: (each.choice, each.sections) == same)
        effect = changed(effect, stacks=(len(ability.forms) + 1) * len(bearer.hp))
    player.leave(res, scope, rounds, effect)


def with_choice(scope: InPlay[Any], choice: str | None) -> InPlay[Any]:
    """Return a scope in which this is what was chosen."""
    scope = scope.at(scope.state)
    scope.left = changed(scope.left or Effect(scope.granted.name, scope.owner.id), choice=choice)
    return scope


def modifiers_for(stat: str, amount: int) -> list[Modifier]:
    """Return a change to a figure, or for an ability score the changes to the figures that follow from it."""
    by_bonus, by_point = _FOLLOWING.get(stat, ((), (stat,)))
    return [
        *(Modifier(each, int(amount / _POINTS_A_BONUS)) for each in by_bonus),
        *(Modifier(each, amount) for each in by_point),
    ]


def _modifiers(scope: InPlay[Any], choice: str | None) -> list[Modifier]:
    borne = scope.at(scope.state)
    borne.holder = scope.each
    modifiers = [
        modifier
        for each in scope.granted.ability.lasting
        if is_modifier(each, scope.granted) and borne.holds(each)
        for stat in each.to
        for modifier in modifiers_for(choice or stat if stat == CHOSEN else stat, scope.amount(each.add))
    ]
    if choice is None:
        return modifiers
    stats = dict.fromkeys(each.stat for each in modifiers)
    return [Modifier(stat, sum(each.value for each in modifiers if each.stat == stat)) for stat in stats]


def check_choice(granted: Granted, choice: str | None) -> str | None:
    """Return what is picked among an ability's choices: by default the first."""
    choices = granted.ability.choices
    if choice is not None and choice not in choices:
        for spelling, meant in zip((*choices, *granted.ability.choices_ja), choices * 2, strict=False):
            if normal_name(spelling) == normal_name(choice):
                return meant
        raise (
            unknown("name", choice, choices) if choices else InvalidInput("argument_not_taken", ability=granted.name)
        ).at("choice")
    return choice or next(iter(choices), None)


_end_castings = since(ONLY_CASTINGS_END)(end_castings)


def end_effect(res: Res, who: str, name: str, cause: str, ends: Callable[[Effect], bool] = lambda effect: True) -> None:
    # To dispel a zone's work on anyone is to dispel the zone.
    for maker in [each.source for each in res[who].castings(name) if cause == "dispelled" and ends(each)]:
        end_castings(res, maker, ZONE, cause, lambda each: each.zone is not None and each.zone.ability == name)
    _end_castings(res, who, name, cause, ends)
    player_of(res).update_states(res, who)


def use_up(res: Res, who: str, granted: Granted, charges: int = 1) -> None:
    """Spend some of the charges of an effect, and end it with the last."""
    left = res[who].uses_of(granted.name) - charges
    if left > 0:
        record(res, ChargesSet(who, granted.name, left))
    else:
        end_effect(res, who, granted.name, "used")


def end_effects_at(res: Res, who: str, ending: str, moment: Moment | None = None) -> None:
    """End the effects that last until such a thing happens. With a `moment`, only those that had a part in it."""
    if not res[who].effects:
        return
    due = [granted for _, granted in left_on(res.state, res[who]) if ending in granted.ability.ends]
    if due and moment is not None:
        at_work = _at_work(res.state, res[who], moment)
        due = [each for each in due if each.name in at_work]
    for granted in (each for each in due if res[who].castings(each.name)):
        if granted.ability.charges is None:
            end_effect(res, who, granted.name, "broken" if ending in ("hit", "loss") else "used")
        else:
            use_up(res, who, granted)


def _at_work(state: Fight, fighter: Fighter, moment: Moment) -> set[str]:
    found = taking_part(state, fighter, moment)
    # A trigger that waits for a turn's start or end has no part in a blow.
    names = {each.granted.name for each in found if not _bides_its_time(state, each.effect)}
    plain = fighter.effects_in_force(moment.section) if state.has(PLAIN_BONUSES_ARE_SPENT) else ()
    return names | {each.name for each in plain if each.modifiers}


def _bides_its_time(state: Fight, effect: object) -> bool:
    return isinstance(effect, Trigger) and effect.at.startswith("turn") and state.has(PLAIN_BONUSES_ARE_SPENT)


def imposing(state: Fight, fighter: Fighter, imposed: str = "asleep") -> list[Granted]:
    """Return the abilities that keep someone in a state."""
    return [each.granted for each in in_play(state, fighter, Impose, about=(imposed,))]


def keeps_in(state: Fight, fighter: Fighter, imposed: str, casting: Effect) -> bool:
    """Tell whether a casting keeps someone in a state, which another form of the same ability may not."""
    found = (each for each in in_play(state, fighter, Impose, about=(imposed,)) if each.granted.name == casting.name)
    return any(
        not (each.left and turns_on_the_choice(each.effect)) or each.left.choice == casting.choice for each in found
    )


@since(IMPOSED_STATES_ARE_AUDITED)
def imposed_due(state: Fight, fighter: Fighter) -> dict[str, tuple[str, ...]]:
    """Return what the effects on someone leave possible for each imposed state.

    One that a condition, an aura or a hold may impose can be either way, since it catches up only as a turn begins.
    """
    if not (fighter.stances or fighter.effects):
        return {}
    found = in_play(state, fighter, Impose)
    certain = {
        each.effect.impose
        for each in found
        if each.left and each.left.potency is not None and not (each.effect.is_conditional or each.effect.who)
    }
    possible = {each.effect.impose for each in found} | {
        effect.impose
        for each in state.combatants.values()
        for granted in each.abilities
        if each.abilities.may_impose or any(isinstance(verb, Hold) for verb in granted.ability.verbs)
        for effect in (*granted.ability.effects, *granted.ability.lasting)
        if isinstance(effect, Impose)
    }
    return {
        each.machine.name: each.machine.states[each.state in certain : 1 + (each.state in possible)]
        for each in LANGUAGE.states
    }
