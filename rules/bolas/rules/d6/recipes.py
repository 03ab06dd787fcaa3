"""What the table's forms make a sheet from: a place on a plain scale of strength."""

from functools import partial
from typing import Annotated

from bolas.encounter.authoring import Between, Catalogue, Json, Reader, frozen_keywords
from bolas.rules.d6.facts.sheets import PIPS_PER_DIE, Code

_PIPS_AT_ZERO = 5


@frozen_keywords
class Strength:
    """A step on the scale. Each is a pip, from attributes of 2D at 1 to 7D at 16."""

    level: Annotated[int, Between(1, 16)]


def _from_strength(given: Json | None, catalogue: Catalogue, *, usual: int, natural: bool) -> Json:
    given = {"level": usual} if given is None else given
    level = Reader().read(Strength, given).level
    attribute, skill = (str(Code(*divmod(_PIPS_AT_ZERO + level + each, PIPS_PER_DIE))) for each in (0, PIPS_PER_DIE))
    name, trained = ("claws", "brawling") if natural else ("sword", catalogue.text("recipe.melee"))
    weapon = {"id": catalogue.word("recipe", name), "skill": trained, "damage": f"+{1 + level // 4}D"}
    sheet = {
        "brawn": attribute,
        "finesse": attribute,
        "armor": level // 2,
        "skills": dict.fromkeys((trained, "dodge"), skill),
        "weapons": [weapon | {"natural" if natural else "proficient": True}],
    }
    return {"given": given, "combatant": sheet, "notes": {"level": catalogue.text("recipe.scale")}}


character = partial(_from_strength, usual=4, natural=False)
monster = partial(_from_strength, usual=1, natural=True)
