"""Numbers in content that depend on who has the ability."""

from typing import Annotated

from bolas.encounter.authoring import OneOrMore, Vocabulary
from bolas.rules.sword_world.facts.basics.names import CLASSES, SCORES

FIGURES = Vocabulary(
    "figure",
    {
        **dict.fromkeys(("value", "ranged_value", "level", "magic_power", "accuracy", "fortitude", "weak_point"), ()),
        "damage_dealt": (),
        **{f"{score}_bonus": () for score in SCORES.names},
        **CLASSES.names,
    },
)
Amount = Annotated[tuple[int | Annotated[str, FIGURES], ...], OneOrMore]
"""A number, one of the owner's figures, or a list of these to add up. `value` is the one beside the ability's name."""
