"""A character's weapon rows."""

import re
from collections.abc import Callable
from typing import NamedTuple

from bolas.encounter.authoring import InvalidInput, Json, Reader, Vocabulary, normal_name
from bolas.rules.sword_world.decisions.rolls.power_table import NO_CRITICAL
from bolas.rules.sword_world.facts.abilities.library import shipped
from bolas.rules.sword_world.facts.abilities.primitives import Add
from bolas.rules.sword_world.facts.abilities.proficiency import proficiency_feat
from bolas.rules.sword_world.facts.basics.gear import LOWEST_CRITICAL, Power
from bolas.rules.sword_world.facts.basics.names import CATEGORIES, STYLES
from bolas.rules.sword_world.ytsheet.character.armour import armour_rows, noted_bonus
from bolas.rules.sword_world.ytsheet.character.classes import read_score
from bolas.rules.sword_world.ytsheet.fields import Fields, is_none, narrow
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
        "arm": ["punch", "fist", "fists", "throw", "claw", "claws", "パンチ", "拳", "素手", "投げ", "爪", "鉤爪"],
        "legs": ["kick", "キック", "蹴り"],
        "head": ["fang", "fangs", "bite", "牙"],
        "tail": ["尻尾", "しっぽ", "尾"],
    },
)
_ICON = re.compile(r"\[[魔刃打]\]|[〈〉]|[(（]専用?(?:化|武器)?[)）]")
_DITTO = re.compile(r"[〃々↑└┗∟″”\"]*|同上|同|same|ditto", re.IGNORECASE)
_GRIP_WORD = (
    r"[振突]?[12１２][HＨ][両投]?|(?:両手|片手|投擲|投げ|近接)(?:持ち)?[時用]?"
    r"|thrown?|melee|(?:one|two)[- ]hand(?:ed|s)?"
)
_GRIP = re.compile(rf"(?i)[(（\[] ?(?:{_GRIP_WORD}) ?[)）\]]|(?:[ /／・:：]|(?=[振突]?[12]H))(?:{_GRIP_WORD})$")
_THROWING = re.compile(r"投|throw|\*$", re.IGNORECASE)
_OF_THE_ITEM = ("category", "magic", "edged", "silver", "capacity", "required_strength", "required_spirit")
_BOTH_SIDES = re.compile(r"^両(?=[手拳爪])|^both |[×x*] ?2$", re.IGNORECASE)
_GEAR_NOTE = r"(?:weapon|armour|accessory)\w+note"
_STYLE_WORDS = {"body_throw": re.compile("投げ|throw"), "kick": re.compile("蹴|キック|キッカー|kick")}
_NOTED_FIGURES = {
    "range": re.compile(
        r"(?:射程|range) ?[:=]? ?(?:[12] ?\()?([0-9]{1,3}) ?(?:m\b|met(?:er|re)s?\b|メ-トル)\)?", re.ASCII
    ),
    "capacity": re.compile(r"(?:(?:最大)?装[填弾]数?|capacity|magazine) ?[:=]? ?([1-9][0-9]?)(?![0-9+/~-])発?"),
}
# The marks are ytsheet's own icons. The words count in a name, or as a whole entry of the note.
_QUALITIES = (
    (re.compile(r"\[魔\]|魔法の武器|\bmagic weapon\b"), "magic", True),
    (re.compile(r"\[刃\]"), "edged", True),
    (re.compile(r"\[打\]"), "edged", False),
    (re.compile(r"(?<![水白])銀(?:の武器|の|製)|\bsilver(?:ed)?\b"), "silver", True),
)


class _Row(NamedTuple):
    """A row, the name that it has or takes from above, and the `way` in which it uses the item of that name."""

    key: str
    name: str
    way: tuple[str, ...]
    weapon: Json


def read_weapons(fields: Fields, character: Json, is_wanted: Callable[[str], bool]) -> list[Json]:
    """Return the weapons of a character whose feats, Strength and shield are read, if their section `is_wanted`."""
    numbers = fields.rows("weapon", "weaponNum")
    if len(numbers) > _MOST_ROWS:
        raise InvalidInput("limit_sheet_rows", limit=_MOST_ROWS).at("weaponNum")
    shield = character.get("shield")
    taken = {shield["id"]} if shield else set()
    worn = {_item_name(fields.text(f"{each}Name")): each for each in armour_rows(fields)}
    items: list[list[_Row]] = []
    above = ""
    for key in (f"weapon{number}" for number in numbers):
        if not is_wanted(fields.text(f"{key}Part")) or not any(
            fields.has(key + part) for part in ("Name", "Rate", "Crit")
        ):
            continue
        name = _name(fields, key)
        above, usage = name or above, fields.text(f"{key}Usage")
        weapon = _weapon(fields, key, make_id(name or f"{above or key} {usage}", key, taken))
        if weapon is None:
            continue
        way = tuple(normal_name(fields.text(key + part)) for part in ("Usage", "Category", "Class"))
        row = _Row(key, _item_name(above or key) + fields.text(f"{key}Part"), (*way, *_GRIP.findall(name)), weapon)
        if item := _item_with(items, row, is_named=bool(name)):
            _add_grip(item, row, name)
        else:
            items.append([row])
            if weapon["hand"] != "none" and (twin := worn.pop(row.name, None)):
                if shield and make_id(fields.text(f"{twin}Name"), "shield") == shield["id"]:
                    weapon["id"] = shield["id"]
                elif fields.ticked(f"{twin}Eva") or fields.ticked(f"{twin}Def"):
                    fields.warn(f"{twin}Name", "sheet_weapon_as_armour", name=weapon["id"])
        if not name:
            fields.warn(f"{key}Name", "sheet_named", name=weapon["id"])
        taken.add(weapon["id"])
        _settle_power(fields, key, weapon, character)
        _warn_if_unusable(fields, key, weapon, character)
    # A plain attack takes the first weapon in hand, which should not be the shield.
    items.sort(key=lambda item: bool(shield and item[0].weapon["id"] == shield["id"]))
    weapons = [weapon for item in items for weapon in _as_one_item(fields, item, character)]
    if "Throw" in character["feats"] and all(each.get("style") != "body_throw" for each in weapons):
        fields.warn("weaponNum", "sheet_no_throw")
    return weapons


def _name(fields: Fields, row: str) -> str:
    name = fields.text(f"{row}Name")
    return "" if is_none(name) or _DITTO.fullmatch(_GRIP.sub("", name).strip()) else name


def _item_name(name: str) -> str:
    """Return what is left of a name without its grip, icons, brackets and spaces."""
    return "".join(re.findall(r"\w", normal_name(_ICON.sub("", _GRIP.sub("", name)))))


def _item_with(items: list[list[_Row]], row: _Row, *, is_named: bool) -> list[_Row] | None:
    """Return the item that a row is one more way to use. A name used twice in the same way is a second item."""
    if row.weapon["hand"] == "none":
        return None
    namesakes = (each for each in reversed(items) if each[0].name == row.name and each[0].weapon["hand"] != "none")
    return next((each for each in namesakes if not is_named or all(other.way != row.way for other in each)), None)


def _add_grip(item: list[_Row], row: _Row, name: str) -> None:
    weapon, first = row.weapon, item[0].weapon
    # It is made of the same stuff, though another way of striking may be edged or not.
    weapon |= {key: first[key] for key in _OF_THE_ITEM if key in first and key not in weapon}
    is_melee_too = any(each.weapon["hand"] == weapon["hand"] and "thrown" not in each.weapon for each in item)
    if _THROWING.search("".join(_GRIP.findall(name))) or (is_melee_too and _THROWING.search(row.way[0])):
        weapon["thrown"] = True
    item.append(row)


def _as_one_item(fields: Fields, rows: list[_Row], character: Json) -> list[Json]:
    """Return an item's weapons, led by the grip in which it is carried: beside a shield, a one-handed one."""
    weapons = [each.weapon for each in rows]
    is_thrown = any("thrown" in each for each in weapons)
    for key, _, (usage, *_), weapon in rows:
        if _THROWING.search(usage) and weapon.get("category") != "throw" and not (is_thrown and len(rows) > 1):
            fields.warn(f"{key}Usage", "sheet_thrown" if is_thrown else "sheet_not_thrown", name=weapon["id"])
    shield = character.get("shield")
    if not shield or weapons[0]["id"] != shield["id"]:
        weapons.sort(key=lambda each: ("thrown" in each, bool(shield) and each["hand"] == "both"))
    for grip in weapons[1:]:
        grip["same_as"] = weapons[0]["id"]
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
    for key in (row + part for part in ("AccTotal", "DmgTotal") if not fields.has(row + part)):
        fields.warn(key, "sheet_weapon_left_out", name=weapon_id)
        return None
    if power is None:
        fields.warn(f"{row}Rate", "sheet_harmless", name=weapon_id)
    usage = normal_name(fields.text(f"{row}Usage"))
    # A Shooter has no melee attack.
    is_for_throwing = category == "tangling" or _is_of_class(fields, row, "シューター", "shooter")
    thrown = category == "throw" or (is_for_throwing and _THROWING.search(usage) is not None)
    needs, required = _requirement(fields, row)
    name = _BOTH_SIDES.sub("", split_bracket(_ICON.sub("", fields.text(f"{row}Name")))[0]).strip()
    body_part = _BODY_ATTACKS.find(name) if category in ("wrestling", None) else None
    is_unarmed = body_part or "拳" in usage or "#" in usage
    if category is None and is_unarmed and _is_of_class(fields, row, "グラップラー", "grappler"):
        category = "wrestling"
    style = _style(name, usage, body_part) if category == "wrestling" else None
    if fields.has(f"{row}Part"):
        style = STYLES.find(name) if style else None
    # A bare punch or throw has a usage like a weapon's, but needs no Strength and cannot be drawn or dropped.
    is_natural = "#" in usage or bool(body_part or style) or (category == "wrestling" and not required)
    is_natural |= fields.has(f"{row}Part") and not required and not usage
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
        needs: required,
        "uses": None if body_part == "legs" else body_part,
        "thrown": thrown,
        "harmless": power is None,
        "magic_damage": category == "gun" and not is_physical,
        "style": style,
        "paired": is_natural and not style and _is_on_each_arm(name, usage, body_part),
        FIST: category == "wrestling" and not is_natural and "2h" not in usage,
    }
    stated = {key: value for key, value in weapon.items() if value is not None and value is not False}
    return stated | _described(fields, row, category)


def _is_of_class(fields: Fields, row: str, *names: str) -> bool:
    return normal_name(fields.text(f"{row}Class")) in map(normal_name, names)


def _requirement(fields: Fields, row: str) -> tuple[str, int | None]:
    """Return the key for what a weapon asks of its user, and the figure. `20w`, or a Dark Hunter's, asks for Spirit."""
    key = f"{row}Reqd"
    marked = re.fullmatch(r"(.*[0-9)]) ?w|(?:精神力?|spirit) ?(.+)", narrow(fields.text(key)), re.IGNORECASE)
    figure = fields.worked_out(key, marked[1] or marked[2]) if marked else fields.figure(key)
    is_spirit = marked or _is_of_class(fields, row, "ダークハンター", "dark hunter")
    return "required_spirit" if is_spirit else "required_strength", figure and max(figure, 0)


def _is_on_each_arm(name: str, usage: str, body_part: str | None) -> bool:
    """Tell whether a natural weapon is a fist or a claw, of which there are two."""
    is_tail = re.search("尾|しっぽ|テイル|tail", normal_name(name))
    return "2h" not in usage and (body_part == "arm" or (body_part is None and "#" not in usage and not is_tail))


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
    elif _is_of_class(fields, row, "フェンサー", "fencer"):
        fields.warn(key, "sheet_fencer", value=critical)
    return critical


def _warn_if_unusable(fields: Fields, row: str, weapon: Json, character: Json) -> None:
    needed = weapon.get("required_strength", 0)
    if (lacking := needed - character.get("strength", needed)) > 0:
        rows = (note.removesuffix("note") for note in fields.starting("") if re.fullmatch(_GEAR_NOTE, note))
        if lacking > sum(noted_bonus(fields, each, "武器(?:必要筋力|必筋)上限") for each in rows):
            fields.warn(f"{row}Reqd", "sheet_too_heavy", name=weapon["id"], needed=needed)
        else:
            weapon["required_strength"] -= lacking
            fields.warn(f"{row}Reqd", "sheet_read_as", text=needed, value=needed - lacking)
    needed = weapon.get("required_spirit", 0)
    if needed > (read_score(fields, "Mnd") or needed):
        fields.warn(f"{row}Reqd", "sheet_too_little_spirit", name=weapon["id"], needed=needed)
    feats = [proficiency_feat(rank, "tangling") for rank in ("A", "S", "SS")]
    if weapon.get("category") == "tangling" and not any(feat in character["feats"] for feat in feats):
        fields.warn(f"{row}Category", "sheet_untrained", name=weapon["id"], feat=feats[0])
