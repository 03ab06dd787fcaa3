"""A character's Evasion, Defense, shield and metal armour, from the first defence set."""

from bolas.encounter.names import Vocabulary
from bolas.encounter.values import Json
from bolas.rules.sword_world.ytsheet.fields import Fields
from bolas.rules.sword_world.ytsheet.naming import make_id

_CATEGORIES = Vocabulary(
    "category",
    {
        "metal": ["金属鎧", "metal armor", "metal armour", "metallic armor"],
        "nonmetal": ["非金属鎧", "nonmetal armor", "nonmetal armour", "nonmetallic armor"],
        "shield": ["盾", "shields"],
        "other": ["その他"],
    },
)


def read_armour(fields: Fields) -> Json:
    """Return `evasion`, `defense`, `metal_armor` and, if one is in the set, `shield`."""
    sets = [str(n) for n in fields.rows("defenseTotal", "defenseNum") if fields.has(f"defenseTotal{n}Eva")]
    chosen = sets[0] if sets else "All" if fields.has("defenseTotalAllEva") else "1"
    table: Json = {
        "evasion": fields.needed(f"defenseTotal{chosen}Eva"),
        "defense": fields.needed(f"defenseTotal{chosen}Def", divides=True),
        "metal_armor": False,
    }
    if len(sets) > 1:
        fields.warn("defenseNum", "sheet_first_set", count=len(sets), number=chosen)
    for row, category in _worn(fields, chosen):
        if category == "metal":
            table["metal_armor"] = True
        elif category == "shield" and "shield" in table:
            fields.warn(f"{row}Name", "sheet_second_shield", name=fields.text(f"{row}Name"))
        elif category == "shield":
            table["shield"] = _shield(fields, row)
        elif category is None:
            fields.warn(f"{row}Category", "sheet_armour_kind", name=fields.text(f"{row}Name") or row)
    return table


def _worn(fields: Fields, chosen: str) -> list[tuple[str, str | None]]:
    # Old exports have one unnumbered row of each, or shields in rows of their own, and the oldest no check boxes.
    rows = ["armour", *(f"armour{n}" for n in fields.rows("armour", "armourNum"))]
    rows += ["shield", *(f"shield{n}" for n in fields.rows("shield"))]
    has_boxes = bool(fields.rows("defTotal"))
    worn = []
    for row in rows:
        if not any(fields.has(row + part) for part in ("Name", "Category", "Eva", "Def")):
            continue
        if has_boxes and not fields.ticked(f"defTotal{chosen}Check{row}"):
            fields.warn(f"{row}Name", "sheet_not_in_set", name=fields.text(f"{row}Name") or row)
        else:
            worn.append((row, _CATEGORIES.find("shield" if "shield" in row else fields.text(f"{row}Category"))))
    return worn


def _shield(fields: Fields, row: str) -> Json:
    return {
        "id": make_id(fields.text(f"{row}Name"), "shield"),
        "hand": "left",
        "evasion": fields.figure(f"{row}Eva") or 0,
        "defense": (fields.figure(f"{row}Def", divides=True) or 0) + (fields.figure("masteryShield") or 0),
    }
