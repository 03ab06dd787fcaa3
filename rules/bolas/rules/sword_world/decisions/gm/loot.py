"""Loot: searching a fallen monster, and the bare roll for a table that only the GM has."""

from bolas.encounter.authoring import CheckMade, GmCommand, Id, Moment, Refused, Rule, frozen, normal_name, total_of
from bolas.rules.sword_world.decisions.abilities.in_play import added
from bolas.rules.sword_world.decisions.commands import Loot
from bolas.rules.sword_world.decisions.rolls.checks import roll_2d
from bolas.rules.sword_world.decisions.turns.actions import check_after_the_fight, is_after_the_fight
from bolas.rules.sword_world.decisions.turns.lookup import check_conscious_character
from bolas.rules.sword_world.facts.events import LootFound
from bolas.rules.sword_world.facts.granting import as_loot
from bolas.rules.sword_world.facts.sheet_parts import ALWAYS, loot_range
from bolas.rules.sword_world.facts.sheets import Monster
from bolas.rules.sword_world.facts.state import Fight, Res

_LOWEST_ROLL, _HIGHEST_ROLL = 2, 12
_NOTHING = ("none", "nothing", "なし", "")


@frozen
class RollLoot(GmCommand):
    """Have a character roll 2d for loot. Doubles mean nothing special."""

    do = "roll_loot"
    target: Id


def _roll_loot(res: Res, command: RollLoot) -> None:
    who = command.target
    dice = roll_2d(res, who, "loot", "2D6")
    res.emit(CheckMade(who, "loot", tuple(dice.terms(who)), dice.total))


def _check_loot(state: Fight, command: Loot) -> Monster:
    check_conscious_character(state, command.actor)
    target = state[command.target]
    check_after_the_fight(state)
    if not isinstance(target.sheet, Monster) or target.side == state[command.actor].side:
        raise Refused("not_a_foes_monster", target=target.id)
    if target.conscious:
        raise Refused("still_standing", who=target.id)
    if not target.sheet.loot:
        raise Refused("no_loot", target=target.id)
    if target.is_looted:
        raise Refused("already_looted", target=target.id)
    return target.sheet


def _loot(res: Res, command: Loot) -> None:
    who, monster = command.actor, _check_loot(res.state, command)
    rolled = [row for row in monster.loot if row.roll != ALWAYS]
    for row in (row for row in monster.loot if row.roll == ALWAYS):
        _find(res, who, monster.id, row.item)
    for _ in monster.sections if rolled else ():
        terms = roll_2d(res, who, "loot", "2D6").terms(who) + added(res.state, res[who], "loot")
        terms += added(res.state, res[monster.id], "loot_against", moment=Moment(opponent=res[who]))
        total = total_of(terms)
        res.emit(CheckMade(who, "loot", tuple(terms), total))
        # A bonus or a penalty can take the roll past the table's ends.
        ranges = [loot_range(row.roll) for row in rolled]
        total = min(total, max(_HIGHEST_ROLL, *(high for _, high in ranges)))
        total = max(total, min(_LOWEST_ROLL, *(low for low, _ in ranges)))
        _find(
            res,
            who,
            monster.id,
            next((row.item for row, (low, high) in zip(rolled, ranges, strict=True) if low <= total <= high), None),
        )


def _find(res: Res, who: str, target: str, item: str | None) -> None:
    if item is None or normal_name(item) in _NOTHING:
        res.emit(LootFound(who, target))
    else:
        res.emit(LootFound(who, target, next((each.name for each in as_loot(res[target].sheet, item)), item)))


def _searches(state: Fight, who: str) -> list[Loot]:
    fallen = (each for each in state.present() if state.over and not each.conscious and each.side != state[who].side)
    return [Loot(who, each.id) for each in fallen if isinstance(each.sheet, Monster) and each.sheet.loot]


RULES = (
    Rule(RollLoot, lambda state, command: check_conscious_character(state, command.target), _roll_loot),
    Rule(Loot, _check_loot, _loot, _searches, off_turn=is_after_the_fight),
)
