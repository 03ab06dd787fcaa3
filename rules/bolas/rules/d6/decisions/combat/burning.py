"""Burning: a free roll at the start of each turn, damage that no armour stops, and water to put it out."""

from bolas.encounter.authoring import Refused, Rule, Term
from bolas.rules.d6.decisions.combat.items import check_complex
from bolas.rules.d6.decisions.commands import Douse
from bolas.rules.d6.decisions.harm.wounds import take_damage
from bolas.rules.d6.decisions.rolls.pools import Pool, effort_pool, roll, try_against
from bolas.rules.d6.decisions.situation.conditions import cure
from bolas.rules.d6.decisions.turns.actions import check_in_melee
from bolas.rules.d6.facts.events import ActionSpent, Burned, Doused
from bolas.rules.d6.facts.names import DIFFICULTIES
from bolas.rules.d6.facts.state import Fight, Res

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


def _check_douse(state: Fight, command: Douse) -> None:
    fighter, target = state[command.actor], state[command.target or command.actor]
    check_complex(state, fighter, command.item)
    if command.item not in fighter.sheet.items:
        raise Refused("holds_no_water", item=command.item)
    if target.burning != "burning":
        raise Refused("not_burning", who=target.id)
    check_in_melee(state, fighter.id, target.id)


def _douse(res: Res, command: Douse) -> None:
    who, target = command.actor, command.target or command.actor
    res.emit(ActionSpent(who, command.do))
    res.emit(Doused(who, target, command.item))
    cure(res, target, "burning")


def _dousings(state: Fight, who: str) -> list[Douse]:
    alight = [each.id for each in state.present() if each.burning == "burning"]
    return [Douse(who, item, target) for target in alight for item in state[who].sheet.items]


RULES = (Rule(Douse, _check_douse, _douse, _dousings),)
