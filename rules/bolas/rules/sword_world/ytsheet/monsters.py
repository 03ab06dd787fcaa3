"""A monster's or mount's sheet."""

from bolas.encounter.names import Vocabulary, fold_name
from bolas.encounter.values import Json
from bolas.rules.sword_world.ytsheet.fields import Fields
from bolas.rules.sword_world.ytsheet.naming import split_bracket
from bolas.rules.sword_world.ytsheet.sections import read_sections, standard_value, status_rows

_LUNGLESS = Vocabulary(
    "taxa",
    {
        "undead": ["アンデッド"],
        "construct": ["魔法生物", "constructs", "magical creature", "magical creatures"],
        "magitech": ["魔動機"],
        "plant": ["植物", "plants"],
    },
)


def read_monster(fields: Fields) -> Json:
    """Return a monster's keys, other than its id, name and side."""
    level, suffix = _mount_level(fields) if fields.ticked("mount") else (fields.needed("lv", 0), "")
    rows = status_rows(fields, suffix)
    table = {
        "kind": "monster",
        "level": level,
        "mp": sum(fields.needed(f"{row}Mp", 0, divides=True) for _, row in rows if fields.has(f"{row}Mp")),
        "fortitude": _resistance(fields, "vitResist", [f"{row}Vit" for _, row in rows]),
        "willpower": _resistance(fields, "mndResist", [f"{row}Mnd" for _, row in rows]),
        "initiative": fields.figure("initiative"),
        **_nature(fields),
        **read_sections(fields, rows),
    }
    if fields.has("partsNum") and fold_name(fields.text("partsNum")) != str(len(rows)):
        fields.warn("partsNum", "sheet_section_count", text=fields.text("partsNum"), count=len(rows))
    for key in ("weakness", "skills"):
        if fields.has(key):
            fields.warn(key, "sheet_free_text")
    return {key: value for key, value in table.items() if value is not None}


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


def _nature(fields: Fields) -> Json:
    table: Json = {}
    if fold_name(split_bracket(fields.text("perception"))[0]) in ("魔法", "magic", "magical"):
        table["perception"] = "magic"
    taxa = _LUNGLESS.find(fields.text("taxa"))
    if taxa is not None:
        table["has_lungs"] = False
        fields.warn("taxa", "sheet_guessed", text=fields.text("taxa"), setting="has_lungs = false")
    if taxa == "undead":
        table["undead"] = True
    return table
