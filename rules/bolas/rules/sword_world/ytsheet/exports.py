"""Tells what an export is, and turns it into a combatant."""

import re
from collections.abc import Mapping

from bolas.encounter.authoring import InputWarning, InvalidInput, Json, Reader, Sheet, normal_code, normal_name
from bolas.rules.sword_world.decisions.ruleset import SWORD_WORLD
from bolas.rules.sword_world.facts.options import Options
from bolas.rules.sword_world.ytsheet.character.characters import read_character
from bolas.rules.sword_world.ytsheet.fields import Fields
from bolas.rules.sword_world.ytsheet.found import ImportedSheet
from bolas.rules.sword_world.ytsheet.monsters import read_monster
from bolas.rules.sword_world.ytsheet.naming import make_id
from bolas.rules.sword_world.ytsheet.skills.forms import whose_form

_MARKS = {"result", "gameversion", "ver", "type", "charactername", "monstername", "hptotal", "statusnum", "lv"}
# Reading these back would refuse nothing, and they are most of a monster.
_VALID_AS_BUILT = ("unique_skills", "loot")
# What a character can fight without. One of these that cannot be read is left out, and the sheet is read again.
_SPARE = re.compile(
    r"(?:weapon|armour|shield|accessory|stt|pack|mastery|combatfeats|craft|mystic|common|freeclass|part[0-9]|magic)\w*"
    r"|bonus(?:int|mnd)|race(?:ability)?|aka|nameplate|defensenum|partnum|partcore|faith\w*|fairycontract\w+|rank|evasionpart\d+"
)
_MOST_ODD_FIELDS = 50
_OUR_OWN = {"combatant", "side", "kind", "hp", "sections"}


def is_ytsheet(document: object) -> bool:
    """Tell whether parsed JSON is a ytsheet export rather than a combatant's table."""
    keys = set(map(normal_code, document)) if isinstance(document, Mapping) else set()
    return bool(keys & _MARKS) and not keys & _OUR_OWN


def read_ytsheet(export: Mapping[str, object], fallback_name: str = "unnamed") -> tuple[Json, list[InputWarning]]:
    """Return the `[[combatant]]` table for a ytsheet export, and a warning for each thing skipped or guessed.

    Raises `InvalidInput`, naming the field, for a placeholder, a missing figure or a sheet of another type.
    """
    imported = import_ytsheet(export, fallback_name)
    return imported.table, list(imported.warnings)


def import_ytsheet(export: Mapping[str, object], fallback_name: str = "unnamed") -> ImportedSheet:
    """Read an export as `read_ytsheet` does, and also list the abilities that it has."""
    return import_beside(export, fallback_name, None)


def import_beside(export: Mapping[str, object], fallback_name: str, other_form: ImportedSheet | None) -> ImportedSheet:
    odd: dict[str, InputWarning] = {}
    while True:
        fields = Fields({key: value for key, value in export.items() if normal_code(key) not in odd})
        fields.warnings += odd.values()
        fields.other_form = other_form
        try:
            imported = _read(fields, fallback_name)
            return imported._replace(export=export) if whose_form(fields.text("monsterName")) else imported
        except InvalidInput as error:
            key = normal_code(error.place)
            typed = next((value for each, value in export.items() if normal_code(each) == key), None)
            if typed is None or key in odd or not _SPARE.fullmatch(key) or len(odd) >= _MOST_ODD_FIELDS:
                raise
            odd[key] = InputWarning("sheet_odd_field", text=str(typed)[:60]).at(error.place)


def _read(fields: Fields, fallback_name: str) -> ImportedSheet:
    is_monster = _check_envelope(fields)
    edition = _edition(fields)
    name_keys = ("characterName", "monsterName", "namePlate", "aka")
    name = next((text for text in map(fields.text, name_keys) if text), "")
    if not name:
        name = fallback_name
        fields.warn("monsterName" if is_monster else "characterName", "sheet_named", name=name)
    table = {
        "id": make_id(fields.text("namePlate") or name, "monster" if is_monster else "character"),
        "name": name,
        "side": "foes" if is_monster and not fields.ticked("mount") else "party",
        **({"mount": True} if is_monster and fields.ticked("mount") else {}),
        **({"edition": edition} if edition else {}),
        **(read_monster(fields) if is_monster else read_character(fields)),
    }
    sheet_reader().read(Sheet, {key: value for key, value in table.items() if key not in _VALID_AS_BUILT})
    imported = ImportedSheet(table, tuple(fields.warnings), tuple(fields.abilities))
    if table.get("mount"):
        # A link to its sheet is surer than its own name, and that than its kind's.
        return imported._replace(known_as=tuple(map(fields.text, ("id", "characterName", "monsterName"))))
    if "rider" in table.get("classes", ()):
        return imported._replace(notes="\n".join(map(fields.free_text, ("items", "freeNote"))))
    return imported


def sheet_reader() -> Reader:
    """Return a reader that knows the names which a sheet's own `definitions` bring."""
    reader = SWORD_WORLD.reader()
    reader.names_on = lambda table: SWORD_WORLD.names_on(table, Options()) if table.get("definitions") else {}
    return reader


def _edition(fields: Fields) -> str:
    version = normal_name(fields.text("gameVersion"))
    if version not in ("", "2", "2.0", "2.5"):
        raise fields.refusal("gameVersion", "sheet_other_game")
    return "2.0" if version == "2" else version


def _check_envelope(fields: Fields) -> bool:
    """Refuse what is no Sword World character or monster, and return whether it is a monster."""
    if normal_name(fields.text("result")) not in ("", "ok"):
        # A private sheet's answer has the reason apart.
        raise fields.refusal("message" if fields.has("message") else "result", "sheet_not_exported")
    kind = normal_name(fields.text("type"))
    if kind not in ("", "m"):
        raise fields.refusal("type", "sheet_is_arts" if kind == "a" else "sheet_other_type")
    return kind == "m" or fields.has("monsterName")
