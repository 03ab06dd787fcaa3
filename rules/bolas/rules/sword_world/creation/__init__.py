"""Making Sword World characters: point-buy, births, rolled creation, the builder and the Work Skill tables.

A fight needs none of this, so importing the ruleset does not import it.
"""

from bolas.rules.sword_world.creation.builder import build_character
from bolas.rules.sword_world.creation.pricing import point_buy
from bolas.rules.sword_world.creation.races_and_classes import births
from bolas.rules.sword_world.creation.rolling import (
    listed_work_skills,
    roll_character,
    roll_work_skills,
    work_level_guide,
)

__all__ = [
    "births",
    "build_character",
    "listed_work_skills",
    "point_buy",
    "roll_character",
    "roll_work_skills",
    "work_level_guide",
]
