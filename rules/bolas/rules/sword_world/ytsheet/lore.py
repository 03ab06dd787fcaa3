"""What Monster Knowledge and a search can find: a monster's reputation, weak point and loot."""

from bolas.encounter.authoring import InvalidInput, Json
from bolas.rules.sword_world.facts.basics.names import CATEGORIES
from bolas.rules.sword_world.facts.sheet_parts import ALWAYS, loot_range
from bolas.rules.sword_world.ytsheet.fields import Fields, is_none, narrow
from bolas.rules.sword_world.ytsheet.skills.grammar import compiled, named_in, pattern, plain, without

_MOST_LOOT_ROWS = 100


def read_lore(fields: Fields) -> Json:
    """Return `reputation`, `weak_point` and `loot`. What cannot be read is left out with a warning."""
    reputation, weak_value = _values(fields)
    return {"reputation": reputation, "weak_point": _weak_point(fields, weak_value), "loot": _loot(fields) or None}


def _text(fields: Fields, key: str) -> str:
    try:
        return fields.text(key)
    except (InvalidInput, ValueError):
        fields.warn(key, "sheet_unreadable")
        return ""


def _values(fields: Fields) -> tuple[int | None, int | None]:
    """Return the reputation and the weak point's value, which some sheets put together as `10/13`."""
    first, _, second = narrow(_text(fields, "reputation")).partition("/")
    texts = {"reputation": first.strip(), "reputation+": narrow(_text(fields, "reputation+")) or second.strip()}
    values: list[int | None] = []
    for key, text in texts.items():
        number = compiled(r"(<n>)(?:\+| ?\([^()]*\))?").fullmatch(text)
        if number is None and not is_none(text):
            fields.warn(key, "sheet_not_understood", text=text[:60])
        values.append(None if number is None else int(number[1]))
    return values[0], values[1]


def _weak_point(fields: Fields, value: int | None) -> Json | None:
    written = _text(fields, "weakness")
    text = plain(written)
    if not text or pattern("nothing").match(text):
        return None
    bonuses = set(compiled("<n>").findall(text))
    against = named_in("weak_points", text) + _elements(text) or named_in("kinds_of_damage", text)
    if not against and (category := CATEGORIES.find(pattern("around_a_weapon").sub("", text))):
        against = [category]
    if len(bonuses) != 1 or len(against) != 1:
        fields.warn("weakness", "sheet_not_understood", text=written[:200])
    elif not value:
        fields.warn("weakness", "sheet_no_weak_value", text=written[:200])
    else:
        return {"value": value, "against": against[0], "bonus": int(bonuses.pop())}
    return None


def _elements(text: str) -> list[str]:
    # "Bludgeoning" is both a kind of blow and an element, and the blow takes the element in.
    return named_in("elements", without("weak_points", text))


def _loot(fields: Fields) -> list[Json]:
    rows = []
    numbers = fields.rows("loots")
    if len(numbers) > _MOST_LOOT_ROWS:
        fields.warn(f"loots{numbers[_MOST_LOOT_ROWS]}", "sheet_too_much_loot", limit=_MOST_LOOT_ROWS)
    for number in numbers[:_MOST_LOOT_ROWS]:
        key = f"loots{number}Num"
        typed, item = _text(fields, key), _text(fields, f"loots{number}Item")
        roll = _roll(typed)
        if roll is not None:
            rows.append({"roll": roll, "item": item if item.strip("-ー―－") else "none"})
        elif not (is_none(typed) and is_none(item)):
            fields.warn(key, "sheet_not_understood", text=f"{typed} {item}".strip()[:200])
    return rows


def _roll(typed: str) -> str | None:
    text = plain(typed)
    if pattern("always").match(text):
        return ALWAYS
    text = pattern("or_less").sub(r"-\1", pattern("or_more").sub("+", pattern("dash").sub("-", text)))
    try:
        loot_range(text)
    except InvalidInput:
        return None
    return None if compiled(r"\d \d").search(text) else text.replace(" ", "")
