"""Declaring a feat or a monster's skill: its effects hold for this turn, and what is lasting until the next."""

from collections.abc import Iterator
from typing import NamedTuple

from bolas.encounter.authoring import Argument, InvalidInput, Moment, Refused, Rule, unknown
from bolas.rules.sword_world.decisions.abilities.in_play import check_allowed, in_play, may, names_in, scope_of
from bolas.rules.sword_world.decisions.abilities.procedure import procedures_of
from bolas.rules.sword_world.decisions.abilities.timed_effects import check_choice, leave_effect
from bolas.rules.sword_world.decisions.commands import DeclareFeat
from bolas.rules.sword_world.decisions.harm.triggers import fire
from bolas.rules.sword_world.decisions.turns.actions import check_minor_action, check_ready, remind_of, start_cooldown
from bolas.rules.sword_world.decisions.turns.lookup import (
    allies,
    check_ally,
    find_living,
    find_section,
    named_section,
    opponents,
)
from bolas.rules.sword_world.decisions.turns.reach import are_apart, check_within
from bolas.rules.sword_world.facts.abilities.definition import sets_off_lasting
from bolas.rules.sword_world.facts.abilities.primitives import CHOSE, Extra, Multiply
from bolas.rules.sword_world.facts.events import FeatDeclared
from bolas.rules.sword_world.facts.granting import Granted
from bolas.rules.sword_world.facts.machines import DECLARATION
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res

_USUAL_TIMES = 2


class _Declared(NamedTuple):
    granted: Granted
    section: str | None
    targets: tuple[str, ...]
    times: int | None
    choice: str | None


def _declarable(fighter: Fighter) -> list[Granted]:
    return [each for each in fighter.abilities if each.ability.declared]


def _names_ally(granted: Granted) -> bool:
    return any(procedure.names_ally for procedure in procedures_of(granted))


def _takes_times(granted: Granted) -> bool:
    return any(
        isinstance(each, Multiply) and each.multiply in ("range", "radius", "duration")
        for each in granted.ability.effects
    )


def _find(state: Fight, fighter: Fighter, command: DeclareFeat) -> Granted:
    if command.section is not None:
        find_section(fighter, command.section)
    named = [each for each in _declarable(fighter) if each.answers_to(command.feat)]
    fitting = [each for each in named if command.section is None or each.section in (None, command.section)]
    taken = [each.section for each in fighter.declared]
    for granted in sorted(fitting, key=lambda each: (each.section in taken, each.section not in fighter.standing)):
        return granted
    known = named[0].name if named else state.options.abilities.find(command.feat)
    if known is None:
        raise unknown("name", command.feat, [each.name for each in _declarable(fighter)]).at("feat")
    raise Refused("cannot_declare", who=fighter.id, feat=known)


def _targets(state: Fight, fighter: Fighter, granted: Granted, command: DeclareFeat) -> tuple[str, ...]:
    named = tuple(dict.fromkeys([*filter(None, [command.target]), *command.targets]))
    if not named and _names_ally(granted) and may(state, fighter, "cover_anyone"):
        return tuple(each.id for each in allies(state, fighter.id))
    if not named and granted.ability.names_foe and len(foes := opponents(state, fighter.id)) == 1:
        named = (foes[0].id,)
    if bool(_names_ally(granted) or granted.ability.names_foe) != bool(named):
        raise InvalidInput("cover_takes_target").at("target")
    for who in named:
        if _names_ally(granted):
            check_ally(state, fighter.id, who)
        elif find_living(state, who) is fighter:
            raise Refused("self_target", who=fighter.id)
        check_within(state, fighter, state[who])
    if len(named) > 1 and not (_names_ally(granted) and may(state, fighter, "cover_several")):
        raise Refused("too_many_sections", who=fighter.id, most=1, count=len(named))
    return named


def _has_room(state: Fight, fighter: Fighter, granted: Granted, section: str | None) -> bool:
    """Tell whether a turn allows one more declaration. Those that an ability `combines` count as one."""
    made = {granted.name, *(each.feat for each in fighter.declared if each.section == section)}
    taken = [each for each in fighter.abilities if each.name in made]
    is_casting = any(not names_in(each.ability).isdisjoint(("spell", "magic_power")) for each in taken)
    more = in_play(state, fighter, Extra, Moment(section=section), ("declaration",))
    allowed = 1 + sum(each.total(each.effect.times) for each in more if is_casting or not each.effect.with_casting)
    whole = {name: each.name for each in fighter.abilities if each.ability.combines for name in each.ability.brings}
    counted = {whole.get(name, name) for name in made - {each.name for each in taken if each.ability.free}}
    # One that has been spent may be declared again, and then counts again.
    earlier = [each.feat for each in fighter.declared if each.section == section and each.feat in counted]
    repeats = len(earlier) - len({*earlier}) + (granted.name in earlier)
    return len(counted) + repeats <= allowed


def check_declaration(state: Fight, command: DeclareFeat) -> _Declared:
    fighter = state[command.actor]
    granted = _find(state, fighter, command)
    targets = _targets(state, fighter, granted, command)
    if command.times is not None and not _takes_times(granted):
        raise InvalidInput("argument_not_taken", ability=granted.name).at("times")
    choice = check_choice(granted, command.choice)
    section = named_section(fighter, granted.section or command.section or "") or None
    is_pending = not DECLARATION.allows(fighter.declaration(granted.name, section), "declare")
    if is_pending or not (granted.ability.free or _has_room(state, fighter, granted, section)):
        raise Refused("already_declared", who=fighter.id)
    check_ready(state, fighter, granted)
    if section not in (None, *fighter.standing):
        raise Refused("section_down", who=fighter.id, section=section)
    check_allowed(state, fighter, "declare")
    if state.options.edition == "2.0":
        check_minor_action(state, fighter)
    return _Declared(
        granted, section, targets, (command.times or _USUAL_TIMES) if _takes_times(granted) else None, choice
    )


def declare(res: Res, command: DeclareFeat) -> None:
    who, (granted, section, targets, times, choice) = command.actor, check_declaration(res.state, command)
    res.emit(FeatDeclared(who, granted.name, next(iter(targets), None), targets[1:], section, times))
    start_cooldown(res, who, granted)
    if (granted.ability.lasting and not sets_off_lasting(granted.ability)) or targets:
        leave_effect(
            res, scope_of(res.state, res[who], granted), 1, choice=choice, declared_by=section, is_declared=True
        )
    remind_of(res, who, granted, targets)
    fire(res, who, "declared", Moment(section=section).with_also(granted.name, choice and CHOSE + choice))
    for procedure in procedures_of(granted):
        procedure.declared(res, who, granted)


def _candidates(state: Fight, who: str) -> Iterator[DeclareFeat]:
    for granted in _declarable(state[who]):
        others = (
            allies(state, who) if _names_ally(granted) else opponents(state, who) if granted.ability.names_foe else None
        )
        section = granted.section and named_section(state[who], granted.section)
        for target in [None] if others is None else [each.id for each in others]:
            for choice in granted.ability.choices or [None]:
                yield DeclareFeat(who, granted.name, target, section=section, choice=choice)


def _arguments(state: Fight, command: DeclareFeat) -> Iterator[Argument]:
    fighter = state[command.actor]
    granted = _find(state, fighter, command)
    if _takes_times(granted):
        yield Argument("times", "number", low=_USUAL_TIMES, high=100)
    if _names_ally(granted) and may(state, fighter, "cover_several"):
        near = tuple(each.id for each in allies(state, fighter.id) if not are_apart(state, fighter, each))
        yield Argument("targets", "targets", options=near, low=1, high=len(near), replaces=("target",))


RULES = (Rule(DeclareFeat, check_declaration, declare, _candidates, arguments=_arguments),)
