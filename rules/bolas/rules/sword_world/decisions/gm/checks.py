"""Checks against the GM's target number, for Danger Sense or a Work Skill, and learning a Work Skill."""

from bolas.encounter.authoring import GmCommand, Id, Refused, Rule, Term, frozen, normal_name, since, unknown
from bolas.rules.sword_world.decisions.abilities.in_play import best_base
from bolas.rules.sword_world.decisions.gm_commands import DangerSense
from bolas.rules.sword_world.decisions.rolls.checks import try_target_number
from bolas.rules.sword_world.decisions.rolls.figures import action_terms
from bolas.rules.sword_world.decisions.turns.lookup import check_conscious_character
from bolas.rules.sword_world.facts.basics.names import Score
from bolas.rules.sword_world.facts.basics.work_skill_list import LISTED_SKILLS
from bolas.rules.sword_world.facts.basics.work_skills import (
    HIGHEST_LEVEL,
    WorkLevel,
    WorkSkill,
    listed_name,
    over_pc_limits,
)
from bolas.rules.sword_world.facts.events import WorkSkillLearned
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res
from bolas.rules.sword_world.versions.corrections import OTHER_WORK_SKILL_NAMES


def _danger_sense(res: Res, command: DangerSense) -> None:
    who = command.target
    trained = Term("danger_sense", check_conscious_character(res.state, who).danger_sense, who)
    terms = [best_base(res.state, res[who], trained), *action_terms(res.state, res[who], "danger_sense")]
    try_target_number(res, who, "danger_sense", terms, command.tn)


@frozen
class LearnWorkSkill(GmCommand):
    """Give a character a Work Skill, or raise one, to `level`: by default one more than they have."""

    do = "learn_work_skill"
    target: Id
    skill: WorkSkill
    level: WorkLevel | None = None


@frozen
class WorkCheck(GmCommand):
    """Have a character roll 2d + a Work Skill's level + one `ability`'s bonus against a target number."""

    do = "work_check"
    target: Id
    skill: WorkSkill
    ability: Score
    tn: int


@since(OTHER_WORK_SKILL_NAMES)
def _as_listed(state: Fight, skill: str) -> str:
    return listed_name(skill)


def _as_they_spell_it(state: Fight, fighter: Fighter, skill: str) -> str:
    otherwise = _as_listed(state, skill)
    return next((known for known in fighter.work_skills if normal_name(known) == normal_name(skill)), otherwise)


def _check_learning(state: Fight, command: LearnWorkSkill) -> WorkSkillLearned:
    sheet, fighter = check_conscious_character(state, command.target), state[command.target]
    skill = _as_they_spell_it(state, fighter, command.skill)
    known = fighter.work_skills.get(skill, 0)
    level = command.level or known + 1
    if level == known:
        raise Refused("no_change")
    if level < known:
        raise Refused("work_skill_never_lost", who=fighter.id, skill=skill)
    if level > HIGHEST_LEVEL:
        raise Refused("work_skill_mastered", who=fighter.id, skill=skill, limit=HIGHEST_LEVEL)
    for refusal in () if sheet.npc else over_pc_limits({**fighter.work_skills, skill: level}):
        raise refusal
    return WorkSkillLearned(fighter.id, skill, level)


def _standard_value(state: Fight, command: WorkCheck) -> list[Term]:
    sheet, fighter = check_conscious_character(state, command.target), state[command.target]
    skill = _as_they_spell_it(state, fighter, command.skill)
    if skill not in fighter.work_skills:
        if skill not in LISTED_SKILLS:
            raise unknown("work_skill", skill, [*fighter.work_skills, *LISTED_SKILLS]).at("skill")
        # As with any check made untrained, the ability bonus is lost too.
        return [Term("work_skill", 0, fighter.id, skill)]
    bonus = getattr(sheet, f"{command.ability}_bonus")
    if bonus is None:
        raise Refused("bonus_not_on_sheet", who=fighter.id, ability=command.ability)
    level = fighter.work_skills[skill]
    return [Term("work_skill", level, fighter.id, skill), Term("ability_bonus", bonus, fighter.id, command.ability)]


def _work_check(res: Res, command: WorkCheck) -> None:
    terms = _standard_value(res.state, command) + action_terms(res.state, res[command.target], "work")
    try_target_number(res, command.target, "work", terms, command.tn)


RULES = (
    Rule(DangerSense, lambda state, command: check_conscious_character(state, command.target), _danger_sense),
    Rule(LearnWorkSkill, _check_learning, lambda res, command: res.emit(_check_learning(res.state, command))),
    Rule(WorkCheck, _standard_value, _work_check),
)
