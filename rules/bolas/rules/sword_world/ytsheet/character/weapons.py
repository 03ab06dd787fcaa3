"""A character's weapon rows."""

import re

from bolas.encounter.authoring import InvalidInput, Json, Reader, Vocabulary, normal_name
from bolas.rules.sword_world.decisions.rolls.power_table import NO_CRITICAL
from bolas.rules.sword_world.facts.abilities.library import shipped
from bolas.rules.sword_world.facts.abilities.primitives import Add
from bolas.rules.sword_world.facts.abilities.proficiency import proficiency_feat
from bolas.rules.sword_world.facts.basics.gear import LOWEST_CRITICAL, Power
from bolas.rules.sword_world.facts.basics.names import CATEGORIES, STYLES
from bolas.rules.sword_world.ytsheet.arithmetic import narrow
from bolas.rules.sword_world.ytsheet.fields import Fields
from bolas.rules.sword_world.ytsheet.naming import known_name, make_id, split_bracket

FIST = "is_fist"
"""Marks a weapon that is worn on the fist, until the hands are shared out."""

_USUAL_CRITICAL = 10
_BARE_THROW = 10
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
_STYLE_WORDS = {"body_throw": re.compile("投げ|throw"), "kick": re.compile("蹴|キック|キッカー|kick")}
_NOTED_FIGURES = {
    "range": re.compile(r"(?:射程|range) ?[:=]? ?(?:[12] ?\()?([0-9]{1,3}) ?m\b\)?", re.ASCII),
    "capacity": re.compile(r"(?:(?:最大)?装[填弾]数?|capacity|magazine) ?[:=]? ?([1-9][0-9]?)(?![0-9+/~-])発?"),
}
# The marks are ytsheet's own icons. The words count in a name, or as a whole entry of the note.
_QUALITIES = (
    (re.compile(r"\[魔\]|魔法の武器|\bmagic weapon\b"), "magic", True),
    (re.compile(r"\[刃\]"), "edged", True),
    (re.compile(r"\[打\]"), "edged", False),
    (re.compile(r"(?<![水白])銀(?:の武器|の|製)|\bsilver(?:ed)?\b"), "silver", True),
)


def read_weapons(fields: Fields, character: Json) -> list[Json]:
    """Return the weapons of a character whose feats, Strength and shield are already read."""
    numbers = fields.rows("weapon", "weaponNum")
    if len(numbers) > _MOST_ROWS:
        raise InvalidInput("limit_sheet_rows", limit=_MOST_ROWS).at("weaponNum")
    taken = {character["shield"]["id"]} if "shield" in character else set()
    weapons: list[Json] = []
    name_above = ""
    for row in (f"weapon{number}" for number in numbers):
        if not any(fields.has(row + part) for part in ("Name", "Rate", "Crit")):
            continue
        name = fields.text(f"{row}Name")
        name_above = name or name_above
        weapon_id = make_id(name or f"{name_above or row} {fields.text(f'{row}Usage')}", row, taken)
        weapon = _weapon(fields, row, weapon_id)
        if weapon is not None:
            _settle_power(fields, row, weapon, character)
            if not name:
                # Another grip of the weapon above, so it is made of the same stuff.
                weapon |= {key: above[key] for above in weapons[-1:] for _, key, _ in _QUALITIES if key in above}
                fields.warn(f"{row}Name", "sheet_named", name=weapon_id)
            _warn_if_unusable(fields, row, weapon, character)
            taken.add(weapon_id)
            weapons.append(weapon)
    if "Throw" in character["feats"] and all(each.get("style") != "body_throw" for each in weapons):
        fields.warn("weaponNum", "sheet_no_throw")
    return weapons


def _weapon(fields: Fields, row: str, weapon_id: str) -> Json | None:
    category, is_physical = _category(fields, f"{row}Category")
    # A gun's Power is its bullet's, so that box may hold anything.
    power = (fields.spare_figure(f"{row}Rate") or 0) if category == "gun" else fields.figure(f"{row}Rate")
    if is_physical and category == "gun":
        fields.warn(f"{row}Category", "sheet_physical_gun", name=weapon_id)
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
    name = split_bracket(fields.text(f"{row}Name").strip("〈〉"))[0]
    body_part = _BODY_ATTACKS.find(name) if category in ("wrestling", None) else None
    if category is None and (body_part or "拳" in usage or "#" in usage) and _is_grapplers(fields, row):
        category = "wrestling"
    style = _style(name, usage, body_part) if category == "wrestling" else None
    # A bare punch or throw has a usage like a weapon's, but needs no Strength and cannot be drawn or dropped.
    is_natural = "#" in usage or bool(body_part or style) or (category == "wrestling" and not strength)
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
        "style": style,
        FIST: category == "wrestling" and not is_natural and "2h" not in usage,
    }
    stated = {key: value for key, value in weapon.items() if value is not None and value is not False}
    return stated | _described(fields, row, category)


def _is_grapplers(fields: Fields, row: str) -> bool:
    return normal_name(fields.text(f"{row}Class")) in ("グラップラー", "grappler")


def _style(name: str, usage: str, body_part: str | None) -> str | None:
    """Return which of the attacks that feats single out a Wrestling weapon makes. The usage 1H# is a kick's."""
    named = next((style for style, words in _STYLE_WORDS.items() if words.search(normal_name(name))), None)
    return STYLES.find(name) or named or ("kick" if usage == "1h#" and body_part is None else None)


def _described(fields: Fields, row: str, category: str | None) -> Json:
    """Return what a weapon's name and note state plainly, and warn of the rest of the note."""
    name, note = (narrow(fields.text(row + part)).lower() for part in ("Name", "Note"))
    found: Json = {}
    for key, pattern in _NOTED_FIGURES.items():
        if len(figures := pattern.findall(note)) == 1 and (key == "range" or category == "gun"):
            found[key], note = int(figures[0]), pattern.sub(" ", note)
    entries = [each.strip() for each in re.split(r"[,、/。]|(?<![a-z]) | (?![a-z])|(?<=\])", note) if each.strip()]
    for pattern, key, value in _QUALITIES:
        if pattern.search(name) or any(map(pattern.fullmatch, entries)):
            found[key] = value
            entries = [each for each in entries if not pattern.fullmatch(each)]
    if "silver" in found and "silver" not in note and "銀" not in note:
        fields.warn(f"{row}Name", "sheet_guessed", text=fields.text(f"{row}Name"), setting="silver = true")
    if entries and fields.has(f"{row}Note"):
        fields.warn(f"{row}Note", "sheet_free_text")
    return found


def _settle_power(fields: Fields, row: str, weapon: Json, character: Json) -> None:
    """Take out of a typed Power whatever the rules will put in: a bullet's, or Improved Throw's."""
    typed = weapon["power"]
    if weapon.get("magic_damage") and "artificer" in character.get("magic", ()):
        weapon["power"] = 0
        if typed:
            fields.warn(f"{row}Rate", "sheet_bullets_power", name=weapon["id"], value=typed)
    elif weapon.get("category") == "gun" and not typed:
        fields.warn(f"{row}Rate", "sheet_no_bullets", name=weapon["id"])
    elif weapon.get("style") == "body_throw":
        # A player may have typed the bare Power, or that of any rank up to their own.
        bonus = max((each for each in _throw_bonuses(character["feats"]) if typed - each >= _BARE_THROW), default=0)
        if bonus:
            weapon["power"] = typed - bonus
            fields.warn(f"{row}Rate", "sheet_throw_power", typed=typed, bonus=bonus, value=weapon["power"])


def _throw_bonuses(feats: list[str]) -> list[int]:
    known = shipped().abilities
    ranks = [known[rank] for feat in feats if feat in known for rank in (feat, *known[feat].replaces) if rank in known]
    adds = (effect for rank in ranks for effect in rank.effects if isinstance(effect, Add) and "power" in effect.to)
    return [amount for each in adds if "body_throw" in each.when for amount in each.add if isinstance(amount, int)]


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
