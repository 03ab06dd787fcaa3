"""What kind of creature a monster is: its classification, its senses and how it breathes."""

from bolas.encounter.authoring import Json
from bolas.rules.sword_world.facts.abilities.definition import always_granted
from bolas.rules.sword_world.facts.abilities.library import shipped
from bolas.rules.sword_world.facts.basics.names import CLASSIFICATIONS, INTELLECT, PERCEPTIONS
from bolas.rules.sword_world.ytsheet.fields import Fields
from bolas.rules.sword_world.ytsheet.naming import split_bracket
from bolas.rules.sword_world.ytsheet.skills.grammar import named_in, plain


def read_nature(fields: Fields) -> Json:
    """Return the keys that follow from a monster's species, classification, perception and intellect."""
    table: Json = {}
    if fields.has("characterName") and fields.has("monsterName"):
        table["species"] = fields.text("monsterName")
    for key, known in (("perception", PERCEPTIONS), ("intellect", INTELLECT)):
        if name := known.find(split_bracket(fields.text(key))[0]):
            table[key] = name
    if (soulscars := fields.text("sin")).isdecimal() and len(soulscars) == 1 and int(soulscars):
        table["soulscars"] = int(soulscars)
    taxa = fields.text("taxa")
    named = named_in("classifications", plain(taxa))
    classification = CLASSIFICATIONS.find(split_bracket(taxa)[0]) or next(iter(named), None)
    if classification is not None:
        table["classification"] = classification
    elif fields.has("taxa"):
        fields.warn("taxa", "sheet_not_understood", text=taxa[:60])
    library = shipped()
    innate = always_granted(
        library.abilities[name] for name in library.innate(None, classification, fields.text("monsterName"))
    )
    if "no_lungs" in innate:
        table["has_lungs"] = False
        fields.warn("taxa", "sheet_guessed", text=fields.text("taxa"), setting="has_lungs = false")
    if classification == "undead":
        table["undead"] = True
    # The rules know these by the species' name, which an individual's name would hide.
    for key, permission in (("immune_to_entanglement", "no_entanglement"), ("holds_breath", "hold_breath")):
        if permission in innate:
            table[key] = True
    return table
