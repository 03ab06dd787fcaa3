"""A character's Evasion, Defense, shield and metal armour, from the first defence set in use."""

import re

from bolas.encounter.authoring import Json, Vocabulary
from bolas.rules.sword_world.ytsheet.character.classes import read_level, read_score
from bolas.rules.sword_world.ytsheet.fields import Fields, evaluate, is_none, narrow
from bolas.rules.sword_world.ytsheet.naming import make_id

_PERSONAL_BOOST = 2
_POINTS_A_BONUS = 6
_CATEGORIES = Vocabulary(
    "category",
    {
        "metal": ["金属鎧", "metal armor", "metal armour", "metallic armor"],
        "nonmetal": ["非金属鎧", "nonmetal armor", "nonmetal armour", "nonmetallic armor"],
        "shield": ["盾", "shields"],
        "other": ["その他"],
    },
)


def read_armour(fields: Fields, other_sections: list[str]) -> Json:
    """Return `evasion`, `defense`, `metal_armor` and, if they are in the set, `shield` and `armor_strength`."""
    rows = armour_rows(fields)
    parts = {each: fields.text(f"evasionPart{each}") for each in sets_in_use(fields)}
    # A human form's set comes before the core section's.
    human, core = (
        [each for each, part in parts.items() if wanted(part)]
        for wanted in (is_none, lambda part: part not in other_sections)
    )
    chosen, *others = human or core or parts
    table: Json = {
        "evasion": fields.needed(f"defenseTotal{chosen}Eva"),
        "defense": fields.needed(f"defenseTotal{chosen}Def", divides=True),
        "metal_armor": False,
    }
    for row in rows:
        name = fields.text(f"{row}Name") or row
        category = _CATEGORIES.find("shield" if "shield" in row else fields.text(f"{row}Category"))
        if not _is_in_set(fields, chosen, row):
            if not any(_is_in_set(fields, each, row) for each in parts if each not in (chosen, *others)):
                fields.warn(f"{row}Name", "sheet_not_in_set", name=name)
        elif category == "metal":
            table["metal_armor"] = True
        elif category == "nonmetal" and (needed := fields.spare_figure(f"{row}Reqd")):
            table["armor_strength"] = max(needed, table.get("armor_strength", 0))
        elif category == "shield" and "shield" in table:
            fields.warn(f"{row}Name", "sheet_second_shield", name=name)
        elif category == "shield":
            table["shield"] = _shield(fields, row, chosen, [each for each in rows if _is_in_set(fields, chosen, each)])
        elif category is None:
            fields.warn(f"{row}Category", "sheet_armour_kind", name=name)
    if not all(_differs_only_by_shield(fields, each, table) for each in others):
        fields.warn("defenseNum", "sheet_first_set", count=len(others) + 1, number=chosen)
    return table


def armour_rows(fields: Fields) -> list[str]:
    """Return the stem of each row of armour that is filled in."""
    # Old exports have one unnumbered row of each, or shields in rows of their own.
    rows = ["armour", *(f"armour{n}" for n in fields.rows("armour", "armourNum"))]
    rows += ["shield", *(f"shield{n}" for n in fields.rows("shield"))]
    # A blank sheet's rows already have their categories, and are ticked in the first set.
    return [row for row in rows if any(fields.ticked(row + part) for part in ("Name", "Eva", "Def", "Own"))]


def sets_in_use(fields: Fields) -> list[str]:
    """Return the sets that have a class or some gear. An untouched one has totals too, from race and accessories."""
    rows = armour_rows(fields)
    sets = [str(n) for n in fields.rows("defenseTotal", "defenseNum") if fields.has(f"defenseTotal{n}Eva")]
    used = [n for n in sets if fields.has(f"evasionClass{n}") or any(_is_in_set(fields, n, row) for row in rows)]
    return used or sets[:1] or ["All" if fields.has("defenseTotalAllEva") else "1"]


def _is_in_set(fields: Fields, number: str, row: str) -> bool:
    # The oldest exports have no check boxes.
    has_boxes = number != "All" and (fields.has("ver") or bool(fields.starting("defTotal")))
    return not has_boxes or fields.ticked(f"defTotal{number}Check{row}")


def _differs_only_by_shield(fields: Fields, number: str, table: Json) -> bool:
    """Tell whether a set's totals are what the rules will give anyway once the shield is put away."""
    return "shield" in table and all(
        evaluate(fields.text(f"defenseTotal{number}{part}")) == table[key] - table["shield"][key]
        for part, key in (("Eva", "evasion"), ("Def", "defense"))
    )


def _shield(fields: Fields, row: str, number: str, worn: list[str]) -> Json:
    """Return a shield with all that it adds to a set's totals."""
    evasion = (fields.figure(f"{row}Eva") or 0) + noted_bonus(fields, row, "回避力?")
    defense = (fields.figure(f"{row}Def", divides=True) or 0) + noted_bonus(fields, row, "防(?:護点?)?")
    defense += fields.figure("masteryShield") or 0
    # An Artisan's bonus counts once, however many such pieces are worn.
    if [each for each in worn if "〈魔器〉" in fields.text(f"{each}Note")] == [row]:
        defense += fields.figure("masteryArtisan") or 0
    # A personalised shield raises Agility, which counts only for one who evades with a class.
    evades_as = fields.text(f"evasionClass{number}") or fields.text("evasionClass")
    if fields.ticked(f"{row}Own") and read_level(fields, evades_as):
        if (agility := read_score(fields, "Agi")) is None:
            fields.warn(f"{row}Own", "sheet_no_agility")
        else:
            evasion += (agility + _PERSONAL_BOOST) // _POINTS_A_BONUS - agility // _POINTS_A_BONUS
    return {"id": make_id(fields.text(f"{row}Name"), "shield"), "hand": "left", "evasion": evasion, "defense": defense}


def noted_bonus(fields: Fields, row: str, figure: str) -> int:
    """Return a bonus such as `@回避+1` in a row's note, which ytsheet adds to its totals."""
    found = re.search(rf"@{figure}([+-][0-9]{{1,3}})", narrow(fields.text(f"{row}Note")))
    return int(found[1]) if found else 0
