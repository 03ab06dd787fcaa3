"""The `key=value` form of a command at the table: what it takes, and the one command that names a file."""

from pathlib import Path

import attrs

from bolas.encounter.model.annotations import fields_of, outline_of
from bolas.encounter.model.commands import Command, Join
from bolas.encounter.model.values import Json
from bolas.encounter.text.errors import InputWarning, InvalidInput
from bolas.hosts.chat_commands import key_values
from bolas.hosts.chat_commands.interpreter import Line


def usage(cls: type[Command]) -> str:
    """Return a command's name and arguments, the optional ones in brackets."""
    if cls is Join:
        return "join sheet=FILE [id=…] [side=…] [reason=…]"
    words = [cls.do]
    for field in sorted(fields_of(cls), key=lambda field: field.kw_only):
        wanted = outline_of(field.type).options[0]
        values = "|".join(wanted.base) if wanted.kind == "choice" else "true|false" if wanted.base is bool else "…"
        if field.name != "actor":
            words.append(f"{field.name}={values}" if field.default is attrs.NOTHING else f"[{field.name}={values}]")
    return " ".join(words)


def join_from_file(line: Line, warnings: list[InputWarning]) -> Json:
    """Return the command for `join sheet=FILE`. Any other key but `reason` replaces the sheet's."""
    from bolas.hosts.files.sheet_file import load_sheet

    table: Json = {}
    for word in line.words:
        if word.key is None:
            raise InvalidInput("play_bad_argument", word=word.text[:100], usage=usage(Join))
        key_values.put(table, Join, word.key, word.text, ())
    reason = table.pop("reason", "")
    sheet = load_sheet(Path(str(table.pop("sheet"))), warnings)
    return {"do": Join.do, "combatant": sheet | table, "reason": reason}
