"""A monster's status rows."""

import re

from bolas.encounter import limits
from bolas.encounter.errors import InvalidInput
from bolas.encounter.names import fold_name
from bolas.encounter.reading import Reader
from bolas.encounter.values import Json
from bolas.rules.sword_world.decisions.checks import FIXED_ROLL
from bolas.rules.sword_world.facts.damage_code import DamageCode
from bolas.rules.sword_world.facts.sheets import BODY
from bolas.rules.sword_world.ytsheet.arithmetic import evaluate, narrow
from bolas.rules.sword_world.ytsheet.fields import Fields, is_none
from bolas.rules.sword_world.ytsheet.naming import lettered, make_id, split_bracket

_WITH_FIXED = re.compile(r"([^()]*?)\s*\(([^()]+)\)")
_DAMAGE = re.compile(r"([0-9]+)\s*d\s*6?\s*([+-].*)?")
_UNTOUCHED_DAMAGE = re.compile(r"2\s*d6?\s*\+")
_ALL = re.compile(r"すべて|全て|\ball\b", re.IGNORECASE)
_PARTS = {"wings": re.compile(r"翼|\bwings?\b"), "tail": re.compile(r"尾|しっぽ|\btails?\b")}
_HEAD = re.compile(r"牙|嘴|くちばし|クチバシ|噛|かみつ|角|顎|頭突|\b(fangs?|bite|beak|horns?|tusks?|jaws?|headbutt)\b")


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


def status_rows(fields: Fields, suffix: str) -> list[tuple[str, str]]:
    """Return each filled row's `Style` key and the stem of its figures' keys, which a mount's `suffix` ends."""
    if (fields.figure("statusNum") or 0) > limits.SECTIONS:
        raise InvalidInput("limit_sections", limit=limits.SECTIONS).at("statusNum")
    rows = []
    for number in fields.rows("status", "statusNum"):
        style, row = f"status{number}Style", f"status{number}{suffix}"
        if fields.has(style) or any(fields.has(row + part) for part in ("Accuracy", "Evasion", "Defense", "Hp")):
            rows.append((style, row))
    if len(rows) > limits.SECTIONS:
        raise InvalidInput("limit_sections", limit=limits.SECTIONS).at("statusNum")
    if not rows:
        raise fields.refusal(f"status1{suffix}Hp")
    return rows


def read_sections(fields: Fields, rows: list[tuple[str, str]]) -> Json:
    """Return `sections`, and `parts` and `cores` where the rows tell of them."""
    styles = [split_bracket(fields.text(style)) for style, _ in rows]
    names = [
        make_id(name, BODY) if len(rows) == 1 else make_id(name or attack, f"section{number}")
        for number, (attack, name) in enumerate(styles, 1)
    ]
    cores = _cores(fields, names)
    sections = []
    for (style, row), (attack, _), name, section_id in zip(rows, styles, names, lettered(names), strict=True):
        section = {"id": section_id, **_attack(fields, row), **_body(fields, row)}
        uses = _part_used(narrow(attack).lower()) if "accuracy" in section else None
        if uses is not None:
            section["uses"] = uses
            fields.warn(style, "sheet_guessed", text=attack, setting=f'uses = "{uses}"')
        sections.append({**section, "core": True} if name in cores else section)
    table: Json = {"sections": sections}
    described = narrow(" ".join(fields.text(key) for key in ("parts", *(style for style, _ in rows)))).lower()
    parts = {part: found[0] for part, pattern in _PARTS.items() if (found := pattern.search(described))}
    for part, word in parts.items():
        fields.warn("parts", "sheet_guessed", text=word, setting=f'parts = ["{part}"]')
    if parts:
        table["parts"] = list(parts)
    if cores and _ALL.search(fields.text("coreParts")):
        table["cores"] = "all"
    return table


def _part_used(attack: str) -> str | None:
    if any(pattern.search(attack) for pattern in _PARTS.values()):
        return "special"
    return "head" if _HEAD.search(attack) else None


def _cores(fields: Fields, names: list[str]) -> set[str]:
    listed = re.sub(r"\([^()]*\)|[*x]\s*[0-9]+", "", narrow(fields.text("coreParts")))
    cores = set()
    for typed in re.split(r"[/,、・&]| and ", _ALL.sub("", listed)):
        wanted = _comparable(typed)
        matching = {name for name in names if _comparable(name) == wanted}
        if not matching and not is_none(typed) and len(names) > 1:
            fields.warn("coreParts", "sheet_no_such_core", name=typed.strip())
        cores |= matching
    return cores


def _comparable(name: str) -> str:
    return fold_name(make_id(narrow(name), "")).removesuffix("s")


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
    return Reader().read(DamageCode, code, key)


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
