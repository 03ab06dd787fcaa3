"""A character's weapon rows."""

from bolas.encounter.authoring import InvalidInput, Json, Reader, Vocabulary, normal_name
from bolas.rules.sword_world.decisions.rolls.power_table import NO_CRITICAL
from bolas.rules.sword_world.facts.abilities.proficiency import proficiency_feat
from bolas.rules.sword_world.facts.basics.gear import LOWEST_CRITICAL, Power
from bolas.rules.sword_world.facts.basics.names import CATEGORIES
from bolas.rules.sword_world.ytsheet.fields import Fields
from bolas.rules.sword_world.ytsheet.naming import known_name, make_id, split_bracket

_USUAL_CRITICAL = 10
_MOST_ROWS = 200
_OTHER_SPELLINGS = {"entangle": "tangling", "entangling": "tangling", "grapple": "wrestling", "hammer": "warhammer"}
_BODY_ATTACKS = Vocabulary(
    "part",
    {
        "arm": ["punch", "fist", "fists", "throw", "claw", "claws", "パンチ", "拳", "素手", "投げ", "爪"],
        "legs": ["kick", "キック", "蹴り"],
        "head": ["fang", "fangs", "bite", "牙"],
        "tail": ["尻尾", "しっぽ", "尾"],
    },
)


def read_weapons(fields: Fields, character: Json) -> list[Json]:
    """Return the weapons of a character whose feats, Strength and shield are already read."""
    numbers = fields.rows("weapon", "weaponNum")
    if len(numbers) > _MOST_ROWS:
        raise InvalidInput("limit_sheet_rows", limit=_MOST_ROWS).at("weaponNum")
    taken = {character["shield"]["id"]} if "shield" in character else set()
    weapons = []
    name_above = ""
    for row in (f"weapon{number}" for number in numbers):
        if not any(fields.has(row + part) for part in ("Name", "Rate", "Crit")):
            continue
        name = fields.text(f"{row}Name")
        name_above = name or name_above
        weapon_id = make_id(name or f"{name_above or row} {fields.text(f'{row}Usage')}", row, taken)
        weapon = _weapon(fields, row, weapon_id)
        if weapon is not None:
            if not name:
                fields.warn(f"{row}Name", "sheet_named", name=weapon_id)
            _warn_if_unusable(fields, row, weapon, character)
            taken.add(weapon_id)
            weapons.append(weapon)
    return weapons


def _weapon(fields: Fields, row: str, weapon_id: str) -> Json | None:
    category, is_physical = _category(fields, f"{row}Category")
    power = fields.figure(f"{row}Rate")
    if power is None and category != "tangling":
        fields.warn(f"{row}Rate", "sheet_no_power", name=weapon_id)
        return None
    if power is None:
        fields.warn(f"{row}Rate", "sheet_harmless", name=weapon_id)
    usage = normal_name(fields.text(f"{row}Usage"))
    may_throw = "投" in usage or "throw" in usage or usage.endswith("*")
    thrown = category == "throw" or (may_throw and category == "tangling")
    if may_throw and category != "throw":
        fields.warn(f"{row}Usage", "sheet_thrown" if thrown else "sheet_not_thrown", name=weapon_id)
    strength = fields.figure(f"{row}Reqd")
    body_part = _BODY_ATTACKS.find(fields.text(f"{row}Name")) if category in ("wrestling", None) else None
    # A bare punch or throw has a usage like a weapon's, but needs no Strength and cannot be drawn or dropped.
    is_natural = "#" in usage or body_part is not None or (category == "wrestling" and not strength)
    if not is_natural and "1h" not in usage and "2h" not in usage:
        fields.warn(f"{row}Usage", "sheet_one_handed", name=weapon_id)
    weapon = {
        "id": weapon_id,
        "category": category,
        "hand": "none" if is_natural else "both" if "2h" in usage and "1h" not in usage else "right",
        "accuracy": fields.needed(f"{row}AccTotal"),
        "power": Reader().read(Power, power or 0, f"{row}Rate"),
        "critical": _critical(fields, row),
        "extra_damage": fields.needed(f"{row}DmgTotal"),
        "required_strength": strength,
        "uses": None if body_part == "legs" else body_part,
        "thrown": thrown,
        "harmless": power is None,
        "magic_damage": category == "gun" and not is_physical,
    }
    if fields.has(f"{row}Note"):
        fields.warn(f"{row}Note", "sheet_free_text")
    return {key: value for key, value in weapon.items() if value is not None and value is not False}


def _category(fields: Fields, key: str) -> tuple[str | None, bool]:
    if not fields.has(key):
        return None, False
    typed, remark = split_bracket(fields.text(key))
    folded = normal_name(typed)
    usual = _OTHER_SPELLINGS.get(folded) or CATEGORIES.find(folded.removesuffix("s")) or typed or remark
    return known_name(fields, key, usual, CATEGORIES), normal_name(remark) in ("物理", "physical")


def _critical(fields: Fields, row: str) -> int:
    key = f"{row}Crit"
    typed = fields.figure(key)
    without_one = NO_CRITICAL if fields.text(key) else _USUAL_CRITICAL
    critical = without_one if typed is None else max(typed, LOWEST_CRITICAL)
    if critical != typed:
        fields.warn(key, "sheet_read_as", text=fields.text(key), value=critical)
    elif normal_name(fields.text(f"{row}Class")) in ("フェンサー", "fencer"):
        fields.warn(key, "sheet_fencer", value=critical)
    return critical


def _warn_if_unusable(fields: Fields, row: str, weapon: Json, character: Json) -> None:
    needed = weapon.get("required_strength", 0)
    if needed > character.get("strength", needed):
        fields.warn(f"{row}Reqd", "sheet_too_heavy", name=weapon["id"], needed=needed)
    feats = [proficiency_feat(rank, "tangling") for rank in ("A", "S", "SS")]
    if weapon.get("category") == "tangling" and not any(feat in character["feats"] for feat in feats):
        fields.warn(f"{row}Category", "sheet_untrained", name=weapon["id"], feat=feats[0])
