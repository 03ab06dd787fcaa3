"""What kind of creature a monster is: its classification, its senses and how it breathes."""

import re

from bolas.encounter.authoring import Json, normal_name
from bolas.rules.sword_world.facts.abilities.definition import always_granted
from bolas.rules.sword_world.facts.abilities.library import shipped
from bolas.rules.sword_world.facts.basics.names import CLASSIFICATIONS
from bolas.rules.sword_world.ytsheet.fields import Fields
from bolas.rules.sword_world.ytsheet.naming import split_bracket

# The heading of a skill that is always on, which runs to the line's end or a wide space.
_PASSIVE_HEADING = re.compile(r"(?:[○◯〇]|\[常\])([^\u3000]*)")
_BETWEEN_SKILLS = re.compile(r"[,，、&＆○◯〇]")
_LIVES_IN_WATER = re.compile(
    r"水中(適性|適正|適応|特化|専用|活動|呼吸)|水[棲生](生物)?|水陸両[用生棲]|(えら|エラ|鰓)呼吸|aquatic|amphibious|gills"
    r"|(under)?water(aptitude|adaptation|speciali[sz](ation|ed)|only|breathing)"
)


def read_nature(fields: Fields) -> Json:
    """Return the keys that follow from a monster's species, classification, perception and skills."""
    table: Json = {}
    if normal_name(split_bracket(fields.text("perception"))[0]) in ("魔法", "magic", "magical"):
        table["perception"] = "magic"
    classification = CLASSIFICATIONS.find(split_bracket(fields.text("taxa"))[0])
    if classification is not None:
        table["classification"] = classification
    library = shipped()
    innate = always_granted(
        library.abilities[name] for name in library.innate(None, classification, fields.text("monsterName"))
    )
    if "no_lungs" in innate:
        table["has_lungs"] = False
        fields.warn("taxa", "sheet_guessed", text=fields.text("taxa"), setting="has_lungs = false")
    if classification == "undead":
        table["undead"] = True
    if skill := next((each for each in _passive_skills(fields) if _LIVES_IN_WATER.fullmatch(normal_name(each))), None):
        table["breathes_water"] = True
        fields.warn("skills", "sheet_guessed", text=skill[:60], setting="breathes_water = true")
    # The rules know these by the species' name, which an individual's name would hide.
    for key, permission in (("immune_to_entanglement", "no_entanglement"), ("holds_breath", "hold_breath")):
        if permission in innate:
            table[key] = True
    return table


def _passive_skills(fields: Fields) -> list[str]:
    headings = filter(None, map(_PASSIVE_HEADING.match, fields.lines("skills")))
    return [name.strip() for heading in headings for name in _BETWEEN_SKILLS.split(heading[1])]
