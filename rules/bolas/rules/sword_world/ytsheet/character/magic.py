"""A character's schools of magic, what decides their spells, and their bonuses to casting and damage."""

import re

from bolas.encounter.authoring import Json
from bolas.rules.sword_world.facts.abilities.library import GODS, shipped
from bolas.rules.sword_world.facts.abilities.primitives import Add
from bolas.rules.sword_world.facts.basics.names import CONTRACTS, MAGISPHERES, SCHOOLS
from bolas.rules.sword_world.facts.sheets import HEAVY_ARMOR
from bolas.rules.sword_world.ytsheet.character.belongings import accessories
from bolas.rules.sword_world.ytsheet.character.classes import CLASS_IDS, class_level
from bolas.rules.sword_world.ytsheet.fields import Fields, narrow
from bolas.rules.sword_world.ytsheet.found import FoundAbility

_USUAL_CONTRACTS = 4
_EPITHET = re.compile(r'^[“"”][^“"”]*[“"”]\s*(?=\S)')
_SPHERES = re.compile(
    r"マギスフィア[ (\[〉:]*([大中小][大中小・、,/&() ]*)|magispheres?[ (:]*((?:small|medium|large|[,/& ])+)"
)
_BONUSES = {"magicCast": "Casting Bonus", "magicDamage": "Spell Damage Bonus"}
# Casts whatever spell Bolas lacks, in a school of which it has none.
_ANY_SPELL = {
    "kind": "spell",
    "level": 1,
    "manual": True,
    "use": {
        "spend": [0, 50],
        "cost": {"mp": "value"},
        "resist": "neg",
        "remind": "Rule what the spell does.",
        "remind_ja": "魔法の効果を裁定してください。",
    },
}


def read_magic(fields: Fields, character: Json) -> None:
    """Give a character whose armour is read their `magic` and all that goes with it. Each school is noted as found."""
    magic: Json = {}
    for code, (_, title) in CLASS_IDS.items():
        # The sheet gives a Wizard the higher of the two levels, but their spells go by the lower.
        level = min(class_level(fields, each) for each in (("Sor", "Con") if code == "Wiz" else (code,)))
        power = fields.spare_figure(key := f"magicPower{code}") if title else None
        if not title or not (level or power) or (code == "Wiz" and not (level and power)):
            continue
        school = SCHOOLS.find(title)
        status = "manual" if not (level and power) else "automated" if school else "partly"
        fields.abilities.append(FoundAbility(school or title, title, status))  # type: ignore[arg-type]
        if not (level and power):
            fields.warn(key, "sheet_no_magic_power", name=title)
            continue
        magic[school or title] = {"level": level, "power": power}
        if school:
            _add_bonuses(fields, character, code, school, magic[school])
        else:
            character["definitions"][title] = _ANY_SPELL | {"school": title}
            fields.warn(key, "sheet_no_spells", name=title)
            for each in (f"{stem}Add{code}" for stem in _BONUSES if fields.ticked(f"{stem}Add{code}")):
                fields.warn(each, "sheet_spell_bonus", value=fields.text(each))
    for stem, name in _BONUSES.items() if magic else ():
        if value := _figure(fields, f"{stem}Add") + _figure(fields, f"{stem}Equip"):
            character["abilities"].append({"name": name, "value": value})
    character["magic"] = magic or None
    character["god"] = _god(fields, character) if "priest" in magic else None
    character["contracts"] = _contracts(fields) if "fairy_tamer" in magic else None
    character["magispheres"] = _magispheres(fields) if "artificer" in magic else None


def _figure(fields: Fields, key: str) -> int:
    return fields.spare_figure(key) or 0


def _add_bonuses(fields: Fields, character: Json, code: str, school: str, magic: Json) -> None:
    """List a school's own bonuses. Players type their armour's penalty there too, which the rules will add."""
    values = {stem: _figure(fields, f"{stem}Add{code}") for stem in _BONUSES}
    is_heavy = (character.get("armor_strength") or 0) >= HEAVY_ARMOR
    worn = "metal_armor" if character["metal_armor"] else "heavy_armor" if is_heavy else ""
    hindrances = (
        each for each in shipped().having("comes_with").values() if (each.comes_with, each.school) == (worn, school)
    )
    for penalty in (each.add[0] for ability in hindrances for each in ability.effects if isinstance(each, Add)):
        keys = (stem + each for stem in ("magicCastAdd", "magicPowerAdd") for each in (code, ""))
        if isinstance(penalty, int) and (key := next((each for each in keys if _figure(fields, each) <= penalty), "")):
            fields.warn(key, "sheet_armour_penalty", typed=_figure(fields, key), value=penalty)
            if key.startswith("magicCast"):
                values["magicCast"] -= penalty
            else:
                magic["power"] -= penalty
    for stem, value in values.items():
        if value:
            character["abilities"].append({"name": shipped().find(f"{_BONUSES[stem]}/{school}"), "value": value})


def _god(fields: Fields, character: Json) -> str | None:
    key = "faithOther" if fields.text("faith") == "その他の信仰" else "faith"
    if not fields.has(key):
        fields.warn(key, "sheet_no_god")
        return None
    name, marks = _EPITHET.sub("", fields.text(key))[:60], fields.text("faithType")
    god = GODS.find(fields.text(key)) or GODS.find(name)
    if god is None:
        fields.warn(key, "sheet_unknown_god", name=name)
        if marks in ("†", "‡") and not shipped().find(name):
            character["definitions"][name] = {"kind": "god", "second_sword": marks == "‡"}
    elif marks and marks != "†‡"[bool(shipped().index[god].second_sword)]:
        fields.warn("faithType", "sheet_other_sword", text=marks, name=god)
    return god or name


def _contracts(fields: Fields) -> list[str] | None:
    """In 2.5 each element has a check box. In 2.0 it has a level, and only four alike come to the same."""
    levels = {each: fields.text(key) for each in CONTRACTS.names if fields.ticked(key := f"fairyContract{each}")}
    typed = set(levels.values())
    if levels and (typed == {"1"} or (typed == {fields.text("lvFai")} and len(levels) == _USUAL_CONTRACTS)):
        return list(levels)
    fields.warn("fairyContract", "sheet_contract_levels" if levels else "sheet_no_contracts")
    return None


def _magispheres(fields: Fields) -> list[str] | None:
    gear = (
        fields.text(f"{stem}{row}{part}")
        for stem in ("weapon", "armour")
        for row in fields.rows(stem)
        for part in ("Name", "Note")
    )
    worn = (fields.text(row + part) for row in accessories(fields) for part in ("Name", "Note"))
    text = narrow("\n".join((*worn, *gear, *fields.typed_lines("items")))).lower()
    found = ["".join(each) for each in _SPHERES.findall(text)]
    # One of no stated size may be of any.
    if not found or len(found) < text.count("マギスフィア") + text.count("magisphere"):
        return None
    sizes = [
        size for size, others in MAGISPHERES.names.items() if any(word in "".join(found) for word in (size, *others))
    ]
    if sizes and len(sizes) < len(MAGISPHERES.names):
        fields.warn("items", "sheet_magispheres", known=sizes)
    return sizes or None
