"""The words that say when an ability's effect applies."""

from typing import Annotated

from bolas.encounter.authoring import OneOrMore, Vocabulary
from bolas.rules.sword_world.facts.basics.names import CATEGORIES, CLASSIFICATIONS, ELEMENTS, RACES, SCHOOLS, STYLES

EACH = "*"
"""Stands, in an ability that has a `for_each`, for the category, element or school that it is taken for."""

MARKS = ("clever", "exploit_weak_points", "golem", "olden")
"""The permissions that other abilities can ask about in an opponent."""
MOST_SECTIONS_TOLD = 4

_OF_THE_OWNER = (
    # These two hold only where racial traits improve.
    "level_6",
    "level_11",
    "alternate",
    "flying",
    "prone",
    "submerged",
    "wings_bound",
    "wing_down",
    "shield_in_hand",
    "first_round",
    "won_initiative",
)
_OF_THE_ABILITY = ("guarded", "value_impossible", "ranged_impossible", "source_down", "loaded", "listed_element")
STANDING_CIRCUMSTANCES = (*_OF_THE_OWNER, *_OF_THE_ABILITY)
"""Those that can hold with no blow and no opponent."""
_OF_THE_OPPONENT = (
    *(f"against_{each}" for each in (*CLASSIFICATIONS.names, *RACES.names, *MARKS)),
    *(f"against_{count}_sections" for count in range(2, MOST_SECTIONS_TOLD + 1)),
    "against_magic_sense",
    "against_source",
    "against_declared",
    "against_holder",
    "weak_point_known",
)
_OF_THE_BLOW = (
    "attack",
    "accuracy",
    "melee",
    "ranged",
    "natural",
    "one_handed",
    "two_handed",
    "edged",
    "bludgeoning",
    "entangling",
    "silver",
    "magic_weapon",
    "earned",
    "second_hit",
    "evaded",
    "won_by_3",
    "critical",
    "high_dice",
    *STYLES.names,
)
_OF_THE_SPELL = (
    *("spell", "breath", "shot", "area", "line", "single", "at_range", "timed", "rolled", "harmful", "healing", "weak"),
    "evocation",
    *SCHOOLS.names,
)
_OF_THE_HARM = ("physical", "magic", "resisted", "own_weakness", "own_element", "at_weak_point")
_OWN_WORDS = (*_OF_THE_OWNER, *_OF_THE_ABILITY, *_OF_THE_OPPONENT, *_OF_THE_BLOW, *_OF_THE_SPELL, *_OF_THE_HARM, EACH)

CIRCUMSTANCES = Vocabulary("circumstance", {**ELEMENTS.names, **CATEGORIES.names, **dict.fromkeys(_OWN_WORDS, ())})
Circumstances = Annotated[tuple[Annotated[str, CIRCUMSTANCES], ...], OneOrMore]
OF_THE_MOMENT = frozenset((*ELEMENTS.names, *CATEGORIES.names, *_OF_THE_BLOW, *_OF_THE_SPELL))
"""Those that only a blow or a spell itself can bring, whoever it is between."""
