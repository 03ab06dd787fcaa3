"""Work Skills on a sheet: how their names are read, and the limits on their levels."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from bolas.encounter.authoring import Between, Id, InputWarning, Refused, Vocabulary, check_unique, normal_name, suggest
from bolas.rules.sword_world.facts.basics.work_skill_list import LISTED_SKILLS, OTHER_NAMES

HIGHEST_LEVEL = 15
PC_HIGHEST_LEVEL = 5
PC_TOTAL_LEVELS = 10

WORK_SKILLS = Vocabulary("work_skill", {name: (*others, *name.split("/")) for name, others in LISTED_SKILLS.items()})
# Not applied by the reader: in a resumed version 1 fight, such a name must still reach the player's own skill.
_OTHER_NAMES = Vocabulary("work_skill", {name: [other] for name, other in OTHER_NAMES.items()})


def listed_name(skill: str) -> str:
    """Return the listed skill that any name stands for, or else the name itself."""
    return WORK_SKILLS.find(skill) or _OTHER_NAMES.find(skill) or skill


def under_listed_names(skills: Mapping[str, int]) -> dict[str, int]:
    """Return levels by listed name. A sheet that has a skill under both its names keeps the two apart."""
    return {name if listed_name(name) in skills else listed_name(name): level for name, level in skills.items()}


class _ListedOrOwn:
    """Any name will do, since players may define skills. "Baker" is no slip for "Barber", so a likeness only warns."""

    is_open = True
    suggested = Vocabulary("work_skill", WORK_SKILLS.names, is_open=True)

    def refine(self, typed: str, warnings: list[InputWarning]) -> str:
        listed = WORK_SKILLS.find(typed)
        if listed is None and (suggestion := suggest(typed, LISTED_SKILLS)):
            warnings.append(InputWarning("own_work_skill", name=typed, suggestion=suggestion))
        return listed or typed


class _NoRepeats:
    def refine(self, skills: Mapping[str, int], warnings: list[InputWarning]) -> Mapping[str, int]:
        check_unique([normal_name(name) for name in skills], "")
        return skills


WorkSkill = Annotated[Id, _ListedOrOwn()]
WorkLevel = Annotated[int, Between(1, HIGHEST_LEVEL)]
WorkSkills = Annotated[Mapping[WorkSkill, WorkLevel], _NoRepeats()]


def over_pc_limits(skills: Mapping[str, int]) -> Iterator[Refused]:
    """Yield each way in which these levels are more than a player character may have."""
    for skill, level in skills.items():
        if level > PC_HIGHEST_LEVEL:
            yield Refused("work_skill_too_high", skill=skill, limit=PC_HIGHEST_LEVEL, over=level - PC_HIGHEST_LEVEL)
    over = sum(skills.values()) - PC_TOTAL_LEVELS
    if over > 0:
        yield Refused("work_skills_too_many", limit=PC_TOTAL_LEVELS, over=over)
