"""A bound neck's damage at the end of the victim's turn."""

from bolas.encounter.authoring import Term
from bolas.rules.sword_world.decisions.harm.kinds import Harm
from bolas.rules.sword_world.decisions.harm.triggers import hurt
from bolas.rules.sword_world.decisions.rolls.damage_rolls import Rolled
from bolas.rules.sword_world.facts.state import Res


def choke(res: Res, who: str) -> None:
    """Deal 1d of magic damage, once however many bindings there are, to the section first caught by the neck."""
    if res[who].breathing != "choking":
        return
    section = next(binding.section for binding in res[who].bindings if binding.location == "neck")
    faces = res.roll(who, "choke", 1, hint="1D6")
    hurt(res, who, section, Rolled((Term("choking", faces[0], who, faces=faces),)), Harm(kind="magic"))
