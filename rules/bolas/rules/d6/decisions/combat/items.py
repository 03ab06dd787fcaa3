"""What is in hand: dropping, picking up, reloading, using things, and dousing flames."""

from bolas.encounter.authoring import Drop, PickUp, Refused, Rule, WeaponDropped, WeaponPickedUp, unknown
from bolas.rules.d6.decisions.commands import Douse, Reload, UseItem
from bolas.rules.d6.decisions.situation.conditions import check_curable, cure
from bolas.rules.d6.decisions.situation.holds import check_hands_free
from bolas.rules.d6.decisions.space import space_of
from bolas.rules.d6.decisions.turns import check_able, check_action, check_in_melee
from bolas.rules.d6.facts.events import ActionSpent, Doused, ItemHandled
from bolas.rules.d6.facts.sheets import Weapon
from bolas.rules.d6.facts.state import Fight, Fighter, Res


def find_weapon(fighter: Fighter, weapon: str) -> Weapon:
    weapons = {each.id: each for each in fighter.sheet.weapons}
    if weapon not in weapons:
        raise unknown("item", weapon, weapons)
    return weapons[weapon]


def _check_known(state: Fight, fighter: Fighter, item: str) -> None:
    """Report an item that nobody has as a slip. Someone else's is for the rules to refuse."""
    sheets = [each.sheet for each in state.combatants.values()]
    if not any(item in sheet.items or any(item == weapon.id for weapon in sheet.weapons) for sheet in sheets):
        raise unknown("item", item, fighter.items)


def check_holding(state: Fight, fighter: Fighter, item: str) -> None:
    if item not in fighter.holding:
        _check_known(state, fighter, item)
        raise Refused("not_holding", who=fighter.id, item=item)


def _check_drop(state: Fight, command: Drop) -> None:
    check_holding(state, state[command.actor], command.item)
    check_able(state[command.actor])


def _check_pick_up(state: Fight, command: PickUp) -> None:
    fighter = state[command.actor]
    _check_known(state, fighter, command.item)
    if command.item not in fighter.items and any(each.items.get(command.item) == "dropped" for each in state.present()):
        raise Refused("not_own_item", who=fighter.id, item=command.item)
    if fighter.items.get(command.item) != "dropped":
        raise Refused("not_on_ground", item=command.item)
    check_action(fighter)
    space_of(state).check_at_hand(state, fighter, command.item)


def _pick_up(res: Res, command: PickUp) -> None:
    res.emit(ActionSpent(command.actor, command.do))
    res.emit(WeaponPickedUp(command.actor, command.item))


def check_complex(state: Fight, fighter: Fighter, item: str) -> None:
    check_holding(state, fighter, item)
    check_action(fighter)
    check_hands_free(fighter)


def _check_reload(state: Fight, command: Reload) -> None:
    check_complex(state, state[command.actor], command.weapon)
    if command.weapon not in state[command.actor].unloaded:
        raise Refused("no_change")


def _reload(res: Res, command: Reload) -> None:
    res.emit(ActionSpent(command.actor, command.do))
    res.emit(ItemHandled(command.actor, command.weapon, "reloaded"))


def _use_item(res: Res, command: UseItem) -> None:
    res.emit(ActionSpent(command.actor, command.do))
    res.emit(ItemHandled(command.actor, command.item, "used"))


def _check_douse(state: Fight, command: Douse) -> None:
    fighter, target = state[command.actor], state[command.target or command.actor]
    check_complex(state, fighter, command.item)
    if command.item not in fighter.sheet.items:
        raise Refused("holds_no_water", item=command.item)
    if target.burning != "burning":
        raise Refused("not_burning", who=target.id)
    check_curable(state, target.id, "burning")
    check_in_melee(state, fighter.id, target.id)


def _douse(res: Res, command: Douse) -> None:
    who, target = command.actor, command.target or command.actor
    res.emit(ActionSpent(who, command.do))
    res.emit(Doused(who, target, command.item))
    cure(res, target, "burning")


def _dousings(state: Fight, who: str) -> list[Douse]:
    alight = [each.id for each in state.present() if each.burning == "burning"]
    return [Douse(who, item, target) for target in alight for item in state[who].sheet.items]


RULES = (
    Rule(
        Drop,
        _check_drop,
        lambda res, command: res.emit(WeaponDropped(command.actor, command.item, "dropped")),
        lambda state, who: [Drop(who, item) for item in state[who].holding],
    ),
    Rule(
        PickUp,
        _check_pick_up,
        _pick_up,
        lambda state, who: [PickUp(who, item) for item, now in state[who].items.items() if now == "dropped"],
    ),
    Rule(Reload, _check_reload, _reload, lambda state, who: [Reload(who, each) for each in state[who].unloaded]),
    Rule(
        UseItem,
        lambda state, command: check_complex(state, state[command.actor], command.item),
        _use_item,
        lambda state, who: [UseItem(who, item) for item in state[who].sheet.items],
    ),
    Rule(Douse, _check_douse, _douse, _dousings),
)
