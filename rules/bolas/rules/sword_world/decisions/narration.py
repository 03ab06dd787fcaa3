"""Fits an event's fields to its sentence, where the sheet makes some of them needless."""

from bolas.encounter.authoring import Json
from bolas.rules.sword_world.facts.abilities.definition import procedure_names
from bolas.rules.sword_world.facts.events import DamageTaken, FormChanged, Healed, MajorActionSpent, SpellCast, UseSpent
from bolas.rules.sword_world.facts.granting import granted
from bolas.rules.sword_world.facts.sheets import Character, Monster
from bolas.rules.sword_world.facts.state import full_hp

_ABOUT_OWN_SECTION = (DamageTaken.type, Healed.type, MajorActionSpent.type)


def for_telling(fields: Json, sheet: Character | Monster) -> Json:
    abilities = sheet.definitions or {}
    if fields["type"] in _ABOUT_OWN_SECTION and len(full_hp(sheet)) == 1:
        return {**fields, "section": None, "hp": None, "only_hp": fields.get("hp")}
    if fields["type"] == DamageTaken.type and "hp" not in fields and not fields.get("felled"):
        # The sentence names the section with its HP, which another side does not see.
        return {**fields, "struck": fields["section"]}
    if fields["type"] == SpellCast.type and fields["target"] == fields["who"] and not fields.get("others"):
        is_defined = fields["spell"] in (
            *abilities,
            *(each.name for each in getattr(sheet, "unique_skills", None) or ()),
        )
        return {**fields, "target": None, "target_section": None} if is_defined or fields.get("centre") else fields
    if fields["type"] == UseSpent.type:
        # A use has been told already, with its targets.
        is_told = any(each.name == fields["ability"] and each.ability.use for each in granted(sheet))
        return {**fields, "ability": None} if is_told else fields
    if fields["type"] == FormChanged.type:
        forms = (each.name for each in granted(sheet) if "alternate_form" in procedure_names(each.ability))
        return {**fields, "ability": next(forms, None)}
    return fields
