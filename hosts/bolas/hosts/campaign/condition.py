"""A character's condition: the part of a sheet that fights change, apart from the part that a player writes.

It is flat, so that two can be compared. `items/Rope` is a count, and `current_hp/` or `current_hp/head` is how much is
missing, so a wound stays the same size when the maximum grows.
"""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from bolas.encounter.model.state import State
from bolas.encounter.model.values import Json
from bolas.encounter.play.carrying import sheet_table
from bolas.encounter.play.ruleset import Ruleset
from bolas.encounter.text.errors import InvalidInput

DEAD = "dead/"
_DEFINITIONS = "definitions"


def _bodies(table: Json) -> list[tuple[str, Json]]:
    return [("", table), *((each["id"], each) for each in table.get("sections", ()))]


def _flat(table: Json, keys: tuple[str, ...]) -> Json:
    parts = {key: table[key] if isinstance(table[key], dict) else {"": table[key]} for key in keys if key in table}
    return {f"{key}/{name}": value for key, named in parts.items() for name, value in named.items()}


def holdings(game: Ruleset[Any], table: Json) -> Json:
    return _flat(table, game.holdings)


def condition_of(game: Ruleset[Any], table: Json) -> Json:
    missing = {
        f"{key}/{name}": body.get(most, 0) - body[key]
        for key, (most, _) in game.depleted.items()
        for name, body in _bodies(table)
        if key in body
    }
    return missing | _flat(table, (*game.ailments, *game.holdings))


def condition_in(game: Ruleset[Any], state: State[Any], who: str) -> Json:
    """Return how a fight has left someone, with the definitions of what they have found."""
    try:
        carried = game.carried(state, who)
    except InvalidInput:
        carried = state[who].sheet
    table = sheet_table(game, carried or game.remains(state, who))
    return condition_of(game, table) | _flat(table, (_DEFINITIONS,)) | ({} if carried else {DEAD: True})


def restored(game: Ruleset[Any], condition: Json) -> Json:
    """Return a condition without its wounds, its ailments or its death."""
    return {
        path: value for path, value in condition.items() if path.partition("/")[0] in (*game.holdings, _DEFINITIONS)
    }


def in_condition(game: Ruleset[Any], base: Json, condition: Json) -> Json:
    """Return a sheet with its own condition replaced."""
    table = deepcopy({key: each for key, each in base.items() if key not in (*game.ailments, *game.holdings)})
    table |= {key: {} for key in game.stocks if key in base}
    for key, (most, least) in game.depleted.items():
        for name, body in _bodies(table):
            body.pop(key, None)
            if most in body and (missing := condition.get(f"{key}/{name}", 0)) > 0:
                body[key] = body[most] - missing if least is None else max(least, body[most] - missing)
    for path, value in condition.items():
        key, _, name = path.partition("/")
        if key in (*game.ailments, *game.holdings, _DEFINITIONS):
            table[key] = {name: value, **table.get(key, {})} if name else value
    return table


def amendment(was: Json, now: Json) -> Json:
    """Return what makes one condition the other. A number moves `by` so much, and so adds up with what a log says."""
    pairs = {path: (was.get(path), now.get(path)) for path in was | now if was.get(path) != now.get(path)}
    return {
        path: {"by": (new or 0) - (old or 0)} if {type(old), type(new)} <= {int, type(None)} else {"to": new}
        for path, (old, new) in pairs.items()
    }


def amended(condition: Json, changes: Json) -> Json:
    new = {
        path: change["to"] if "to" in change else max(0, condition.get(path, 0) + change["by"]) or None
        for path, change in changes.items()
    }
    return {path: value for path, value in (condition | new).items() if value is not None}


def differences(was: Any, now: Any, path: tuple[str, ...] = ()) -> Iterator[Json]:
    """Yield each figure that two sheets differ in, as its `path` and what it `was` and is `now`.

    A listed thing that came or went, such as a feat or a weapon, is given by its name.
    """
    kinds = {type(each) for each in (was, now) if each is not None}
    if was == now:
        return
    if kinds == {dict}:
        for key in (now or {}) | (was or {}):
            yield from differences((was or {}).get(key), (now or {}).get(key), (*path, key))
    elif kinds == {list} and (old := _by_name(was or [])) is not None and (new := _by_name(now or [])) is not None:
        for name in new | old:
            if name in old and name in new:
                yield from differences(old[name], new[name], (*path, name))
            else:
                yield {"path": path, "was": name if name in old else None, "now": name if name in new else None}
    else:
        yield {"path": path, "was": was, "now": now}


def _by_name(things: list[Any]) -> Json | None:
    names: list[Any] = [each.get("id", each.get("name")) if isinstance(each, dict) else each for each in things]
    is_named = all(isinstance(each, str) for each in names) and len(set(names)) == len(names)
    return dict(zip(names, things, strict=True)) if is_named else None
