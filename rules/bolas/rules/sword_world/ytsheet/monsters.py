"""A monster's or mount's sheet."""

import re

from bolas.encounter.authoring import Json, limits
from bolas.rules.sword_world.ytsheet.fields import Fields, is_none, narrow
from bolas.rules.sword_world.ytsheet.lore import read_lore
from bolas.rules.sword_world.ytsheet.nature import read_nature
from bolas.rules.sword_world.ytsheet.sections import read_sections, standard_value
from bolas.rules.sword_world.ytsheet.skills.grammar import pattern, plain
from bolas.rules.sword_world.ytsheet.skills.reading import read_skills
from bolas.rules.sword_world.ytsheet.status_rows import status_rows

# One way of moving, such as "18 (4 Legs)", "飛行25m" or "-".
_MOVEMENT = re.compile(r"(?:\([^()]*\)|[^0-9(])*(?:([0-9]{1,4})(?![0-9])(?:\([^()]*\)|[^0-9(])*)?")
_BETWEEN_MOVEMENTS = re.compile(r"[/、,](?![^()]*\))")


def read_monster(fields: Fields) -> Json:
    """Return a monster's keys, other than its id, name and side."""
    level, suffix = _mount_level(fields) if fields.ticked("mount") else (fields.needed("lv", 0), "")
    rows = status_rows(fields, suffix)
    with_mp = [row for row in rows if fields.has(f"{row.stem}Mp")]
    table = {
        "kind": "monster",
        "level": level,
        "mp": sum(_mp(fields, f"{row.stem}Mp") * row.count for row in with_mp),
        "has_mp": None if with_mp else False,
        "fortitude": _resistance(fields, "vitResist", [f"{row.stem}Vit" for row in rows]),
        "willpower": _resistance(fields, "mndResist", [f"{row.stem}Mnd" for row in rows]),
        "initiative": fields.spare_figure("initiative"),
        "speed": _speed(fields),
        **read_nature(fields),
        **read_sections(fields, rows),
        **read_lore(fields),
    }
    table |= read_skills(fields, rows, table)
    return {key: value for key, value in table.items() if value is not None}


def _speed(fields: Fields) -> int | None:
    """Return the faster of its speeds on the ground and in the air. One in water counts only if it has no other."""
    text = narrow(fields.text("mobility"))[: limits.TEXT_LENGTH]
    ways = [(each, _MOVEMENT.fullmatch(each)) for each in _BETWEEN_MOVEMENTS.split(text)]
    speeds = [(each, int(found[1])) for each, found in ways if found and found[1]]
    if not (speeds and all(found for _, found in ways)):
        if text and all(is_none(each) for each, _ in ways):
            return 0
        if text:
            fields.warn("mobility", "sheet_not_understood", text=fields.text("mobility")[:60])
        return None
    flies = any(pattern("flight").search(plain(line)) for line in fields.typed_lines("skills"))
    in_the_air = [
        speed for each, speed in speeds if pattern("airborne").search(each) or (flies and each.strip().isdecimal())
    ]
    return max([speeds[0][1], *in_the_air])


def _mp(fields: Fields, key: str) -> int:
    """A monster can fight without the MP that its sheet leaves to the GM."""
    return 0 if fields.spare_figure(key, divides=True) is None else fields.needed(key, 0, divides=True)


def _mount_level(fields: Fields) -> tuple[int, str]:
    """Return a mount's level, and what ends the stem of its rows at that level."""
    lowest = fields.needed("lvMin" if fields.has("lvMin") else "lv", 0)
    typed, highest = fields.figure("lv"), fields.figure("lvMax")
    level = lowest if typed is None else max(lowest, typed if highest is None else min(typed, highest))
    if level != typed:
        fields.warn("lv", "sheet_read_as", text=fields.text("lv"), value=level)
    return level, "" if level == lowest else f"-{level - lowest + 1}"


def _resistance(fields: Fields, monster_key: str, mount_keys: list[str]) -> int:
    # A mount keeps its resistances in its first row, with dashes in the later ones.
    keys = [*mount_keys, monster_key] if fields.ticked("mount") else [monster_key]
    for key in keys:
        value = standard_value(fields, key)
        if value is not None:
            return value
    raise fields.refusal(keys[0])
