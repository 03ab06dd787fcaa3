"""What a character starts with in each hand, which a sheet does not say."""

from bolas.encounter.authoring import Json
from bolas.rules.sword_world.ytsheet.character.weapons import FIST
from bolas.rules.sword_world.ytsheet.fields import Fields


def share_hands(fields: Fields, character: Json) -> None:
    """Put the first weapon in hand, with the shield or a second weapon beside it, and warn of what is put away.

    Where the totals count a shield, a two-handed weapon gives way to the first one-handed one. A fist weapon that
    gets no hand is worn, so it needs no drawing.
    """
    every, shield = character["weapons"], character.get("shield")
    gripped = {weapon["same_as"] for weapon in every if "same_as" in weapon}
    fists = [each for each in every if each.pop(FIST, False) and "same_as" not in each and each["id"] not in gripped]
    items = [weapon for weapon in every if weapon["hand"] != "none" and "same_as" not in weapon]
    for each in items:
        if shield and each["id"] == shield["id"]:
            shield["hand"] = each["hand"] = "both" if each["hand"] == "both" else "left"
    weapons = [each for each in items if not shield or each["id"] != shield["id"]]
    if weapons:
        _take_up(fields, weapons, fists, shield, character["feats"])
    hands = {each["id"]: each["hand"] for each in items}
    for grip in (each for each in every if each["hand"] == "right" and hands.get(each.get("same_as")) == "left"):
        grip["hand"] = "left"


def _take_up(fields: Fields, weapons: list[Json], fists: list[Json], shield: Json | None, feats: list[str]) -> None:
    one_handed = [weapon for weapon in weapons if weapon["hand"] == "right"]
    if shield and one_handed:
        for weapon in weapons[: weapons.index(one_handed[0])]:
            weapon["stowed"] = True
    first = next(weapon for weapon in weapons if "stowed" not in weapon)
    beside = shield or _second_weapon(one_handed, feats)
    if beside and not shield:
        beside["hand"] = "left"
    held = [first, beside] if beside and "both" not in (first["hand"], beside["hand"]) else [first]
    for worn in (each for each in fists if each in weapons and each not in held):
        worn.update(hand="none", uses="arm")
        worn.pop("stowed", None)
    stowed = [thing["id"] for thing in (*weapons, shield) if thing and thing not in held and thing not in fists]
    if stowed:
        fields.warn("weaponNum", "sheet_hands", held=[thing["id"] for thing in held], stowed=stowed)


def _second_weapon(one_handed: list[Json], feats: list[str]) -> Json | None:
    """Return the weapon for the left hand, if the rules let two attack together."""
    tangling = [weapon for weapon in one_handed if weapon.get("category") == "tangling"]
    if len(one_handed) < 2 or not (tangling or "Dual Wielding" in feats):
        return None
    return tangling[0] if tangling and tangling[0] is not one_handed[0] else one_handed[1]
