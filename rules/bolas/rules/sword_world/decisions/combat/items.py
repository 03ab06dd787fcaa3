"""Minor Actions with what is in hand: dropping, picking up and changing weapons."""

from collections.abc import Iterator
from typing import Any

from bolas.encounter.authoring import (
    Drop,
    PickUp,
    Refused,
    Rule,
    WeaponDrawn,
    WeaponPickedUp,
    WeaponStowed,
    by_identity,
)
from bolas.rules.sword_world.decisions.commands import Draw
from bolas.rules.sword_world.decisions.tangling.bindings import change_binding, drop_item
from bolas.rules.sword_world.decisions.turns.actions import minor
from bolas.rules.sword_world.decisions.turns.lookup import check_known_item
from bolas.rules.sword_world.facts.sheets import Character, Monster
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res, binding_by, bindings_by

_SHEATHED = ("sword", "gun")


def item_of(fighter: Fighter, named: str) -> str:
    """Return the item that a name means, which may be that of one of its grips."""
    return next((each.item for each in fighter.sheet.weapons if each.id == named), named)


def in_the_way(fighter: Fighter, named: str) -> list[str]:
    """Return the other items that fill the hands which an item, or one grip of it, needs."""
    return [each for each in _clashes(fighter.sheet)[named] if fighter.items.get(each) == "held"]


@by_identity
def _clashes(sheet: Character | Monster) -> dict[str, list[str]]:
    """Return, for each item and grip, the other items that need one of its hands."""
    needs = {name: (name, thing.hands) for name, thing in sheet.gear.items()}
    needs |= {each.id: (each.item, sheet.gear[each.item].hands + each.hands) for each in sheet.weapons if each.same_as}
    return {
        named: [name for name, thing in sheet.gear.items() if name != item and not set(hands).isdisjoint(thing.hands)]
        for named, (item, hands) in needs.items()
    }


def check_can_draw(state: Fight, fighter: Fighter, named: str) -> None:
    for other in in_the_way(fighter, named):
        if fighter.is_bound("weapon", other) or binding_by(state, fighter.id, other):
            raise Refused("hand_full", who=fighter.id, item=other)


def draw(res: Res, who: str, named: str) -> None:
    """Take out an item, or change grip. What it replaces is sheathed if it is a sword or a gun, and dropped if not."""
    item = item_of(res[who], named)
    for other in in_the_way(res[who], named):
        if any(weapon.id == other and weapon.category in _SHEATHED for weapon in res[who].sheet.weapons):
            res.emit(WeaponStowed(who, other))
        else:
            drop_item(res, who, other, "dropped")
    if res[who].items[item] == "stowed":
        res.emit(WeaponDrawn(who, item))


def _droppable(state: Fight, who: str) -> list[str]:
    holds = [binding.weapon for _, binding in bindings_by(state, who) if binding.holder and binding.weapon]
    return list(dict.fromkeys([*state[who].holding, *holds]))


def _check_drop(state: Fight, command: Drop) -> None:
    check_known_item(state, state[command.actor], command.item)
    if item_of(state[command.actor], command.item) not in _droppable(state, command.actor):
        raise Refused("not_holding", who=command.actor, item=command.item)


def _check_pick_up(state: Fight, command: PickUp) -> None:
    fighter = state[command.actor]
    check_known_item(state, fighter, command.item)
    item = item_of(fighter, command.item)
    if binding_by(state, fighter.id, item) and item not in fighter.holding:
        raise Refused("loose_end", item=item)
    if fighter.items.get(item) != "dropped":
        raise Refused("not_on_ground", item=item)
    for other in in_the_way(fighter, item):
        raise Refused("hand_full", who=fighter.id, item=other)


def _pick_up(res: Res, command: PickUp) -> None:
    item = item_of(res[command.actor], command.item)
    res.emit(WeaponPickedUp(command.actor, item))
    for binding in res[command.actor].bindings:
        if (binding.state, binding.detail) == ("on_dropped_item", item):
            change_binding(res, command.actor, binding, "pick_up_held" if binding.holder else "pick_up_loose")


def _check_draw(state: Fight, command: Draw) -> None:
    fighter = state[command.actor]
    check_known_item(state, fighter, command.item)
    if fighter.items.get(item_of(fighter, command.item)) != "stowed":
        raise Refused("not_stowed", item=command.item)
    check_can_draw(state, fighter, command.item)


def _items(state: Fight, who: str, item_state: str) -> Iterator[str]:
    return (item for item, now in state[who].items.items() if now == item_state)


_RULES: tuple[Rule[Fighter, Any], ...] = (
    Rule(
        Drop,
        _check_drop,
        lambda res, command: drop_item(res, command.actor, item_of(res[command.actor], command.item), "dropped"),
        lambda state, who: [Drop(who, item) for item in _droppable(state, who)],
    ),
    Rule(
        PickUp,
        _check_pick_up,
        _pick_up,
        lambda state, who: [PickUp(who, i) for i in _items(state, who, "dropped")],
    ),
    Rule(
        Draw,
        _check_draw,
        lambda res, command: draw(res, command.actor, command.item),
        lambda state, who: [Draw(who, item) for item in _items(state, who, "stowed")],
    ),
)
RULES = tuple(map(minor, _RULES))
