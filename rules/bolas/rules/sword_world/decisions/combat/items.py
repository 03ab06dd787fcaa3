"""Minor Actions with what is in hand: dropping, picking up and changing weapons."""

from collections.abc import Iterator
from typing import Any

from bolas.encounter.authoring import Drop, PickUp, Refused, Rule, WeaponDrawn, WeaponPickedUp, WeaponStowed
from bolas.rules.sword_world.decisions.commands import Draw
from bolas.rules.sword_world.decisions.tangling.bindings import change_binding, drop_item
from bolas.rules.sword_world.decisions.turns.actions import minor
from bolas.rules.sword_world.decisions.turns.finding import check_known_item
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res, binding_by, bindings_by

_SHEATHED = ("sword", "gun")


def in_the_way(fighter: Fighter, item: str) -> list[str]:
    """Return the other items that fill the hands this one needs."""
    gear = fighter.sheet.gear
    return [each for each in fighter.holding if each != item and any(h in gear[item].hands for h in gear[each].hands)]


def check_can_draw(state: Fight, fighter: Fighter, item: str) -> None:
    for other in in_the_way(fighter, item):
        if fighter.is_bound("weapon", other) or binding_by(state, fighter.id, other):
            raise Refused("hand_full", who=fighter.id, item=other)


def draw(res: Res, who: str, item: str) -> None:
    """Take out an item. What it replaces is sheathed if it is a sword or a gun, and dropped if not."""
    categories = {weapon.id: weapon.category for weapon in res[who].sheet.weapons}
    for other in in_the_way(res[who], item):
        if categories.get(other) in _SHEATHED:
            res.emit(WeaponStowed(who, other))
        else:
            drop_item(res, who, other, "dropped")
    res.emit(WeaponDrawn(who, item))


def _droppable(state: Fight, who: str) -> list[str]:
    holds = [binding.weapon for _, binding in bindings_by(state, who) if binding.holder and binding.weapon]
    return list(dict.fromkeys([*state[who].holding, *holds]))


def _check_drop(state: Fight, command: Drop) -> None:
    check_known_item(state, state[command.actor], command.item)
    if command.item not in _droppable(state, command.actor):
        raise Refused("not_holding", who=command.actor, item=command.item)


def _check_pick_up(state: Fight, command: PickUp) -> None:
    fighter = state[command.actor]
    check_known_item(state, fighter, command.item)
    if binding_by(state, fighter.id, command.item) and command.item not in fighter.holding:
        raise Refused("loose_end", item=command.item)
    if fighter.items.get(command.item) != "dropped":
        raise Refused("not_on_ground", item=command.item)
    for other in in_the_way(fighter, command.item):
        raise Refused("hand_full", who=fighter.id, item=other)


def _pick_up(res: Res, command: PickUp) -> None:
    res.emit(WeaponPickedUp(command.actor, command.item))
    for binding in res[command.actor].bindings:
        if (binding.state, binding.detail) == ("on_dropped_item", command.item):
            change_binding(res, command.actor, binding, "pick_up_held" if binding.holder else "pick_up_loose")


def _check_draw(state: Fight, command: Draw) -> None:
    fighter = state[command.actor]
    check_known_item(state, fighter, command.item)
    if fighter.items.get(command.item) != "stowed":
        raise Refused("not_stowed", item=command.item)
    check_can_draw(state, fighter, command.item)


def _items(state: Fight, who: str, item_state: str) -> Iterator[str]:
    return (item for item, now in state[who].items.items() if now == item_state)


_RULES: tuple[Rule[Fighter, Any], ...] = (
    Rule(
        Drop,
        _check_drop,
        lambda res, command: drop_item(res, command.actor, command.item, "dropped"),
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
