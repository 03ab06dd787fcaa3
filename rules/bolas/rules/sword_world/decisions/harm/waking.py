"""Waking a sleeper, and first aid for the fallen."""

from functools import partial

from bolas.encounter.authoring import Refused, Rule, Term
from bolas.rules.sword_world.decisions.abilities.timed_effects import end_effect, imposing, keeps_in
from bolas.rules.sword_world.decisions.commands import FirstAid, Wake
from bolas.rules.sword_world.decisions.harm.vitality import vital_sections, wake
from bolas.rules.sword_world.decisions.rolls.checks import try_target_number
from bolas.rules.sword_world.decisions.rolls.figures import action_terms
from bolas.rules.sword_world.decisions.turns.actions import (
    check_after_the_fight,
    check_major_action,
    check_minor_action,
    is_after_the_fight,
    spend_major_action,
)
from bolas.rules.sword_world.decisions.turns.lookup import allies, check_conscious_character, find_living
from bolas.rules.sword_world.decisions.turns.reach import check_within
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res


def _is_minor(state: Fight, sleeper: Fighter) -> bool:
    return all(each.ability.woken_by == "minor" for each in imposing(state, sleeper))


def _check_wake(state: Fight, command: Wake) -> None:
    fighter, sleeper = state[command.actor], find_living(state, command.target)
    causes = imposing(state, sleeper)
    if not causes:
        raise Refused("not_asleep", who=sleeper.id)
    for each in (each for each in causes if each.ability.woken_by is None):
        raise Refused("cannot_be_woken", who=sleeper.id, ability=each.name)
    check_within(state, fighter, sleeper)
    (check_minor_action if _is_minor(state, sleeper) else check_major_action)(state, fighter)


def _wake(res: Res, command: Wake) -> None:
    if not _is_minor(res.state, res[command.target]):
        spend_major_action(res, command.actor)
    is_sleep = partial(keeps_in, res.state, res[command.target], "asleep")
    for each in imposing(res.state, res[command.target]):
        end_effect(res, command.target, each.name, "broken", is_sleep)


def _check_first_aid(state: Fight, command: FirstAid) -> None:
    check_conscious_character(state, command.actor)
    if find_living(state, command.target).conscious:
        raise Refused("already_conscious", who=command.target)
    check_after_the_fight(state)


def _first_aid(res: Res, command: FirstAid) -> None:
    who, patient = command.actor, res[command.target]
    sheet = check_conscious_character(res.state, who)
    level = (sheet.classes or {}).get("ranger", 0)
    terms = (
        [Term("ranger", level, who), Term("ability_bonus", sheet.dexterity_bonus or 0, who, "dexterity")]
        if level
        else []
    )
    needed = max(0, *(-patient.hp[section] for section in vital_sections(patient)))
    terms += action_terms(res.state, res[who], "first_aid")
    if try_target_number(res, who, "first_aid", terms, needed, shown=patient.side == sheet.side):
        wake(res, patient.id)


RULES = (
    Rule(
        Wake,
        _check_wake,
        _wake,
        lambda state, who: [Wake(who, each.id) for each in allies(state, who) if each.awareness == "asleep"],
        off_turn=is_after_the_fight,
    ),
    Rule(
        FirstAid,
        _check_first_aid,
        _first_aid,
        lambda state, who: [FirstAid(who, each.id) for each in allies(state, who) if state.over and not each.conscious],
        off_turn=is_after_the_fight,
    ),
)
