"""A character sheet's figures and race, and the parts that other modules read."""

import re

from bolas.encounter.authoring import Json, Vocabulary, normal_name
from bolas.rules.sword_world.facts.basics.names import ELEMENTS, RACES
from bolas.rules.sword_world.ytsheet.character.armour import read_armour
from bolas.rules.sword_world.ytsheet.character.belongings import read_belongings
from bolas.rules.sword_world.ytsheet.character.classes import read_classes, read_work_skills
from bolas.rules.sword_world.ytsheet.character.feats import read_crafts, read_feats
from bolas.rules.sword_world.ytsheet.character.hands import share_hands
from bolas.rules.sword_world.ytsheet.character.weapons import read_weapons
from bolas.rules.sword_world.ytsheet.fields import Fields, is_none
from bolas.rules.sword_world.ytsheet.naming import known_name, split_bracket

_OTHER_RACE = "other"
_WEAKNESS = re.compile(r"(?:弱点|weakness)[/:]([^\[\]]+?)(?:属性)?(?:\]|$)")
_WEAKNESS_BY_BIRTH = Vocabulary(
    "element",
    {
        "earth": ["human", "人間"],
        "water": ["elf", "エルフ"],
        "fire": ["dwarf", "ドワーフ"],
        "wind": ["lildraken", "リルドラケン"],
        "psychic": ["shadow", "シャドウ"],
        "energy": ["soleil", "ソレイユ"],
    },
)


def read_character(fields: Fields) -> Json:
    """Return a character's keys, other than its id, name and side."""
    level = fields.needed("level", 0)
    race = _race(fields)
    mp = fields.needed("mpTotal", 0, divides=True) if fields.has("mpTotal") else None
    table = {
        **race,
        "level": level,
        "hp": fields.needed("hpTotal", 1, divides=True),
        "mp": mp or 0,
        # A Grassrunner's "none" is exported as 0.
        "has_mp": False if mp is None or (race["race"], mp) == ("grassrunner", 0) else None,
        **read_armour(fields),
        "fortitude": fields.needed("vitResistTotal"),
        "willpower": fields.needed("mndResistTotal"),
        "strength": _strength(fields),
        "strength_bonus": fields.needed("bonusStr"),
        "dexterity_bonus": fields.spare_figure("bonusDex"),
        "agility_bonus": fields.spare_figure("bonusAgi"),
        "vitality_bonus": fields.spare_figure("bonusVit"),
        "intelligence_bonus": fields.figure("bonusInt"),
        "spirit_bonus": fields.figure("bonusMnd"),
        # The sheet writes 0 for the untrained.
        "initiative": fields.figure("initiative") or None,
        "danger_sense": _danger_sense(fields),
        "knowledge": fields.spare_figure("monsterLore") or None,
        **read_classes(fields),
        "feats": read_feats(fields, level),
        "abilities": read_crafts(fields) or None,
        **read_work_skills(fields),
        **read_belongings(fields),
    }
    table = {key: value for key, value in table.items() if value is not None}
    table["weapons"] = read_weapons(fields, table)
    share_hands(fields, table)
    if any(fields.has(f"part{number}Name") for number in fields.rows("part")):
        fields.warn("partNum", "sheet_character_sections")
    return table


def _race(fields: Fields) -> Json:
    typed = fields.text("race")
    if is_none(typed):
        fields.warn("race", "sheet_read_as", text=typed, value=_OTHER_RACE)
        return {"race": _OTHER_RACE}
    base, variant = split_bracket(typed)
    race = RACES.find(base)
    if race is None:
        return {"race": known_name(fields, "race", typed, RACES) or _OTHER_RACE}
    if race == "nightmare":
        return {"race": race, "weakness": _weakness(fields, variant)}
    if variant:
        fields.warn("race", "sheet_read_as", text=typed, value=race)
    return {"race": race}


def _weakness(fields: Fields, birth: str) -> str | None:
    listed = _WEAKNESS.search(normal_name(fields.text("raceAbility")))
    parents = normal_name(birth).removesuffix("生まれ").removesuffix("born")
    weakness = (ELEMENTS.find(listed[1]) if listed else None) or _WEAKNESS_BY_BIRTH.find(parents)
    if weakness is None:
        fields.warn("race", "sheet_no_birth")
    return weakness


def _strength(fields: Fields) -> int | None:
    score = fields.figure("sttStr")
    return None if score is None else score + sum(fields.figure(key) or 0 for key in ("sttAddC", "sttEquipC"))


def _danger_sense(fields: Fields) -> int | None:
    # A Scout's observation package, as each edition names it. A Ranger's serves only outdoors.
    return fields.figure("packScoObs") or fields.figure("packScoInt") or None
