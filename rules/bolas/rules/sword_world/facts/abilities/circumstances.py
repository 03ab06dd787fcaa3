"""The words that say when an ability's effect applies."""

from typing import Annotated

from bolas.encounter.authoring import OneOrMore, Vocabulary
from bolas.rules.sword_world.facts.names import CATEGORIES, CLASSIFICATIONS, ELEMENTS

EACH = "*"
"""Stands, in an ability that has a `for_each`, for the category, element or school that it is taken for."""

_OF_THE_OWNER = (
    # Only where racial traits improve.
    "level_6",
    "level_11",
    "alternate",
    "flying",
    "prone",
    "submerged",
    "wings_bound",
)
_OF_THE_OPPONENT = ("against_magic_sense", *(f"against_{each}" for each in CLASSIFICATIONS.names))
_OF_THE_BLOW = (
    "melee",
    "ranged",
    "entangling",
    "spell",
    "physical",
    "magic",
    "silver",
    "resisted",
    "own_weakness",
)

CIRCUMSTANCES = Vocabulary(
    "circumstance",
    {
        **dict.fromkeys((*_OF_THE_OWNER, *_OF_THE_OPPONENT, *_OF_THE_BLOW, EACH), ()),
        **ELEMENTS.names,
        **CATEGORIES.names,
    },
)
Circumstances = Annotated[tuple[Annotated[str, CIRCUMSTANCES], ...], OneOrMore]
