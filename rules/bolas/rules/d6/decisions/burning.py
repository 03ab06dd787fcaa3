"""Burning: a free roll at the start of each turn, and damage that no armour stops."""

from bolas.encounter.events import Term
from bolas.rules.d6.decisions.conditions import cure
from bolas.rules.d6.decisions.pools import Pool, effort_pool, roll, try_against
from bolas.rules.d6.decisions.wounds import take_damage
from bolas.rules.d6.facts.events import Burned
from bolas.rules.d6.facts.names import DIFFICULTIES
from bolas.rules.d6.facts.state import Res

_FIRE_DICE = 5


def burn(res: Res, who: str) -> None:
    if res[who].burning != "burning":
        return
    if try_against(res, effort_pool(res[who], "burn", free=True), "burn", DIFFICULTIES["moderate"]):
        cure(res, who, "burning")
        return
    res.emit(Burned(who))
    damage = roll(res, Pool(who, (Term("dice", _FIRE_DICE, who),)), "damage", modified=False)
    take_damage(res, who, damage, armored=False, fire=True)
