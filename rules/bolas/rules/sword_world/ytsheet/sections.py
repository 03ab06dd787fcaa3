"""A monster's sections: their figures, and which are its cores."""

import re
import unicodedata

from bolas.encounter.authoring import DiceCode, Json, Reader, normal_name
from bolas.rules.sword_world.decisions.rolls.checks import FIXED_ROLL
from bolas.rules.sword_world.facts.sheets import BODY
from bolas.rules.sword_world.ytsheet.anatomy import Sections, add_anatomy
from bolas.rules.sword_world.ytsheet.fields import Fields, evaluate, is_none, narrow
from bolas.rules.sword_world.ytsheet.naming import lettered, make_id
from bolas.rules.sword_world.ytsheet.status_rows import StatusRow

_WITH_FIXED = re.compile(r"([^()]*?)\s*\(([^()]+)\)")
_DAMAGE = re.compile(r"([0-9]+)\s*d\s*6?\s*([+-].*)?")
_UNTOUCHED_DAMAGE = re.compile(r"2\s*d6?\s*\+")
_ALL = re.compile(r"すべて|全て|\ball\b", re.IGNORECASE)
_REMARK = re.compile(r"\([^()]*\)|(?:[×*]|(?<![a-z])x)\s*[0-9]+", re.IGNORECASE)
_NUMBERING = re.compile(r"(-[a-z]|-?[0-9]+|(?<=[^\x00-\x7f])[a-z])$")


def standard_value(fields: Fields, key: str) -> int | None:
    """Return the figure added to 2d, from `7`, `7(14)`, `(14)`, or else the fixed value in the field beside it."""
    both = _WITH_FIXED.fullmatch(narrow(fields.text(key)))
    if both is not None and not is_none(both[1]):
        value: int | None = fields.worked_out(key, both[1])
        fixed = evaluate(both[2])
    elif both is None and fields.has(key):
        value = fields.figure(key)
        fixed = evaluate(fields.text(f"{key}Fix"))
    else:
        if both is not None and is_none(both[2]):
            return None
        only = fields.figure(f"{key}Fix") if both is None else fields.worked_out(key, both[2])
        if only is None:
            return None
        fields.warn(key, "sheet_from_fixed", fixed=only, value=only - FIXED_ROLL)
        return only - FIXED_ROLL
    if value is not None and fixed is not None and fixed != value + FIXED_ROLL:
        fields.warn(key, "sheet_fixed_differs", fixed=str(fixed), value=value)
    return value


def read_sections(fields: Fields, rows: list[StatusRow]) -> Json:
    """Return `sections`, and `parts`, `tools` and `cores` where the rows tell of them."""
    is_whole = len(rows) == rows[0].count == 1
    names = [
        make_id(row.name, BODY) if is_whole else make_id(row.name or row.attack, f"section{number}")
        for number, row in enumerate(rows, 1)
    ]
    cores = _cores(fields, names, is_whole=is_whole)
    ids = iter(lettered([name for name, row in zip(names, rows, strict=True) for _ in range(row.count)]))
    sections: Sections = []
    for name, row in zip(names, rows, strict=True):
        figures = {**_attack(fields, row.stem), **_body(fields, row.stem), **({"core": True} if name in cores else {})}
        sections += [(row, {"id": next(ids), **figures}) for _ in range(row.count)]
    table = {"sections": [section for _, section in sections], **add_anatomy(fields, sections)}
    if cores and _ALL.search(narrow(fields.text("coreParts"))):
        table["cores"] = "all"
    return table


def _cores(fields: Fields, names: list[str], *, is_whole: bool) -> set[str]:
    text = unicodedata.normalize("NFKC", fields.text("coreParts"))
    cores = set()
    for typed in re.split(r"[/,、・&]| and ", _ALL.sub("", _REMARK.sub("", text))):
        kind = make_id(typed, "")
        matching = {name for name in names if _singular(normal_name(name)) == _singular(normal_name(kind))}
        if kind and (_ALL.search(text) or not matching):
            matching |= {name for name in names if is_one_of(name, kind)}
        if not matching and not is_none(typed) and not is_whole:
            fields.warn("coreParts", "sheet_no_such_core", name=typed.strip())
        cores |= matching
    return cores


def _singular(name: str) -> str:
    return re.sub("ies$", "y", name).removesuffix("s")


def is_one_of(name: str, kind: str) -> bool:
    """Tell whether an id such as `red-head`, `head-2` or `右頭部` is one of the `heads` or `頭部`."""
    joint = "-" if kind.isascii() else ""
    return (joint + _singular(_NUMBERING.sub("", name))).endswith(joint + _singular(kind))


def _attack(fields: Fields, row: str) -> Json:
    key = f"{row}Damage"
    accuracy, text = standard_value(fields, f"{row}Accuracy"), narrow(fields.text(key)).lower()
    if accuracy is None:
        if not is_none(text) and not _UNTOUCHED_DAMAGE.fullmatch(text):
            fields.warn(key, "sheet_no_accuracy", text=_damage(fields, key, text))
        return {}
    if is_none(text):
        fields.warn(key, "sheet_no_damage")
        return {"accuracy": accuracy}
    return {"accuracy": accuracy, "damage": _damage(fields, key, text)}


def _damage(fields: Fields, key: str, text: str) -> str:
    dice = _DAMAGE.fullmatch(text)
    code = f"{dice[1]}d{fields.worked_out(key, dice[2] or '0'):+}" if dice else str(fields.worked_out(key, text))
    return Reader().read(DiceCode, code, key)


def _body(fields: Fields, row: str) -> Json:
    evasion = standard_value(fields, f"{row}Evasion")
    if evasion is None:
        raise fields.refusal(f"{row}Evasion")
    defense = fields.figure(f"{row}Defense", divides=True)
    if defense is None:
        fields.warn(f"{row}Defense", "sheet_read_as", text=fields.text(f"{row}Defense"), value=0)
    hp = fields.needed(f"{row}Hp", 1, divides=True)
    if "+" in narrow(fields.text(f"{row}Hp")):
        fields.warn(f"{row}Hp", "sheet_shards", text=fields.text(f"{row}Hp"), value=hp)
    return {"evasion": evasion, "defense": defense or 0, "hp": hp}
