"""A character sheet's figures, and the parts that other modules read."""

from contextlib import suppress

from bolas.encounter.authoring import InvalidInput, Json, limits
from bolas.rules.sword_world.ytsheet.character.armour import read_armour
from bolas.rules.sword_world.ytsheet.character.belongings import read_belongings
from bolas.rules.sword_world.ytsheet.character.classes import read_classes, read_earshot, read_score, read_work_skills
from bolas.rules.sword_world.ytsheet.character.feats import read_crafts, read_feats
from bolas.rules.sword_world.ytsheet.character.hands import share_hands
from bolas.rules.sword_world.ytsheet.character.magic import read_magic
from bolas.rules.sword_world.ytsheet.character.races import read_race
from bolas.rules.sword_world.ytsheet.character.sections import add_sections, other_sections
from bolas.rules.sword_world.ytsheet.character.weapons import read_weapons
from bolas.rules.sword_world.ytsheet.fields import Fields


def read_character(fields: Fields) -> Json:
    """Return a character's keys, other than its id, name and side."""
    level = fields.needed("level", 0)
    race = read_race(fields)
    mp = fields.needed("mpTotal", 0, divides=True) if fields.has("mpTotal") else None
    others = other_sections(fields)
    table: Json = {
        **race,
        "level": level,
        "hp": fields.needed("hpTotal", 1, divides=True),
        "mp": mp or 0,
        # A Grassrunner's "none" is exported as 0.
        "has_mp": False if mp is None or (race["race"], mp) == ("grassrunner", 0) else None,
        **read_armour(fields, others),
        "fortitude": fields.needed("vitResistTotal"),
        "willpower": fields.needed("mndResistTotal"),
        "strength": read_score(fields, "Str"),
        "strength_bonus": fields.needed("bonusStr"),
        "dexterity_bonus": fields.spare_figure("bonusDex"),
        "agility_bonus": fields.spare_figure("bonusAgi"),
        "vitality_bonus": fields.spare_figure("bonusVit"),
        "intelligence_bonus": fields.figure("bonusInt"),
        "spirit_bonus": fields.figure("bonusMnd"),
        "speed": _speed(fields),
        # The sheet writes 0 for the untrained.
        "initiative": fields.spare_figure("initiative") or None,
        "danger_sense": _danger_sense(fields),
        "knowledge": fields.spare_figure("monsterLore") or None,
        "soulscars": max(0, fields.spare_figure("sin") or 0) or None,
        "classes": read_classes(fields) or None,
        "earshot": read_earshot(fields),
        "definitions": {},
    }
    read_magic(fields, table)
    table["feats"] = read_feats(fields, level)
    table["abilities"] = [*table.pop("abilities"), *read_crafts(fields, table)]
    table |= read_work_skills(fields) | read_belongings(fields)
    table = {key: value for key, value in table.items() if value is not None}
    table["weapons"] = read_weapons(fields, table, lambda part: part not in others)
    if any("required_spirit" in each for each in table["weapons"]) and (spirit := read_score(fields, "Mnd")):
        table["spirit"] = spirit
    share_hands(fields, table)
    if others:
        add_sections(fields, table, others)
    table["definitions"] = table.pop("definitions")
    return {key: value for key, value in table.items() if value or key not in ("abilities", "definitions")}


def _speed(fields: Fields) -> int | None:
    """Return the sheet's own total, which counts gear and the like, or else Agility."""
    total = fields.spare_figure("mobilityTotal")
    with suppress(InvalidInput):
        total = read_score(fields, "Agi") if total is None else total
    return None if total is None else min(max(0, total), limits.BOARD_METRES)


def _danger_sense(fields: Fields) -> int | None:
    # A Scout's observation package, as each edition names it. A Ranger's serves only outdoors.
    return fields.figure("packScoObs") or fields.figure("packScoInt") or None
