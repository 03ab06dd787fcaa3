"""Reads what is typed at the table: die faces, a pasted dice-bot result, or a command with its arguments."""

import re
import shlex
import unicodedata
from collections.abc import Collection
from pathlib import Path
from typing import Any

import attrs

from bolas.encounter.model.annotations import Outline, fields_of, outline_of, outlines_of
from bolas.encounter.model.commands import ActorCommand, Command, Join, Start
from bolas.encounter.model.marks import ShortFor
from bolas.encounter.model.values import Json
from bolas.encounter.play.ruleset import Ruleset
from bolas.encounter.text.errors import InputWarning, InvalidInput
from bolas.encounter.text.names import normal_name

YES_OR_NO = {"y": True, "yes": True, "はい": True, "n": False, "no": False, "いいえ": False}
_FACES = re.compile(r"[\[(]?[0-9][0-9\s,、]*[\])]?")
_RESULT_MARK = re.compile("[＞→>]")


def narrow(text: str) -> str:
    """Return text as if it had been typed without an input method."""
    return unicodedata.normalize("NFKC", text).strip()


def rolls_in(line: str) -> list[tuple[int, ...]] | None:
    """Return the rolls in `3 4`, `3,4`, `34` or a BCDice result, or None if the line is none of these."""
    if _FACES.fullmatch(narrow(line)):
        return [tuple(int(face) for face in re.findall("[0-9]", narrow(line)))]
    if _RESULT_MARK.search(line):
        from bolas.rules.sword_world.bcdice import faces_in_result

        return faces_in_result(line)
    return None


def command_classes(ruleset: Ruleset[Any]) -> dict[str, type[Command]]:
    """Return the commands that can be typed, by their names as `normal_name` gives them."""
    return {normal_name(do): rule.command for do, rule in ruleset.all_rules.items() if do != Start.do}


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


def read_arguments(
    cls: type[Command], text: str, actor: str | None, warnings: list[InputWarning], ids: Collection[str] = ()
) -> Json:
    """Return the table for `key=value key="two words" inner.key=value`, as a scenario's step would hold it.

    In a list of targets, `drake:head` is a section, unless it is one of the `ids`.
    """
    table: Json = {}
    for word in _words(text):
        key, equals, value = word.replace("＝", "=", "=" not in word).partition("=")
        if not equals:
            raise InvalidInput("play_bad_argument", word=word[:100], usage=usage(cls))
        _put(table, outline_of(cls), narrow(key).lower().split("."), value, ids)
    if cls is Join and "sheet" in table:
        from bolas.hosts.files.sheet_file import load_sheet

        reason = table.pop("reason", "")
        sheet = load_sheet(Path(str(table.pop("sheet"))), warnings)
        table = {"combatant": sheet | table, "reason": reason}
    if issubclass(cls, ActorCommand) and table.setdefault("actor", actor) is None:
        raise InvalidInput("play_no_actor")
    return {**table, "do": cls.do}


def _words(text: str) -> list[str]:
    lexer = shlex.shlex(text, posix=True)
    # A backslash belongs to a Windows path, and an apostrophe to a name.
    lexer.escape, lexer.commenters, lexer.quotes = "", "", '"'
    lexer.whitespace_split = True
    lexer.whitespace += "\u3000"
    try:
        return list(lexer)
    except ValueError:
        raise InvalidInput("play_open_quote") from None


def _put(table: Json, holder: Outline, path: list[str], value: str, ids: Collection[str]) -> None:
    *outer, last = path
    for key in outer:
        holder, inner = _field_of(holder, key), table.setdefault(key, {})
        if not isinstance(inner, dict):
            raise InvalidInput("duplicate_key", name=key)
        table = inner
    if last in table:
        raise InvalidInput("duplicate_key", name=last)
    table[last] = _typed_as(_field_of(holder, last), value, ids)


def _field_of(holder: Outline, key: str) -> Outline:
    fields = outlines_of(holder.base) if holder.kind == "record" else {}
    named = (outline for name, outline in fields.items() if normal_name(name) == normal_name(key))
    return next(named, outline_of(str)).options[0]


def _typed_as(wanted: Outline, value: str, ids: Collection[str]) -> object:
    """Convert text where the field wants something else. What does not fit is left for the reader to refuse."""
    if wanted.kind == "list":
        return [_typed_as(wanted.parts[0].options[0], each, ids) for each in value.split(",")]
    if wanted.marked(ShortFor) and value not in ids and (parted := re.fullmatch("(.+)[:：](.+)", value)):
        return dict(zip(outlines_of(wanted.base), parted.groups(), strict=False))
    plain = narrow(value).lower()
    if wanted.base is int and re.fullmatch(r"[+-]?[0-9]{1,20}", plain):
        return int(plain)
    return {"true": True, "false": False}.get(plain, value) if wanted.base is bool else value
