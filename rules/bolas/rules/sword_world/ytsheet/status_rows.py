"""Which of a monster's status rows are filled in, and the sections that each stands for."""

import re

from bolas.encounter.authoring import InvalidInput, frozen, limits, normal_name
from bolas.rules.sword_world.ytsheet.fields import Fields
from bolas.rules.sword_world.ytsheet.naming import split_bracket

_COUNT = re.compile(r"(?:[×✕✖*＊]|(?<![a-z])[xｘ])\s?(\d+)\s?([+＋]|[-–~〜～]\s?\d*)?$", re.IGNORECASE)


@frozen
class StatusRow:
    """A row whose field `style_key` reads `attack (name) x count`. The keys of its figures begin with `stem`."""

    style_key: str
    stem: str
    attack: str
    name: str
    count: int


def status_rows(fields: Fields, suffix: str) -> list[StatusRow]:
    """Return the filled rows. A mount's `suffix` picks the figures of its level."""
    if (fields.figure("statusNum") or 0) > limits.SECTIONS:
        raise InvalidInput("limit_sections", limit=limits.SECTIONS).at("statusNum")
    filled = []
    for number in fields.rows("status", "statusNum"):
        style_key, stem = f"status{number}Style", f"status{number}{suffix}"
        if fields.has(style_key) or any(fields.has(stem + part) for part in ("Accuracy", "Evasion", "Defense", "Hp")):
            filled.append((style_key, stem))
    if not filled:
        raise fields.refusal(f"status1{suffix}Hp")
    rows = [_read_row(fields, style_key, stem, is_alone=len(filled) == 1) for style_key, stem in filled]
    sections = sum(row.count for row in rows)
    if sections > limits.SECTIONS:
        raise InvalidInput("limit_sections", limit=limits.SECTIONS).at("statusNum")
    # Some sheets count rows here, and a blank one says 1.
    usual = (sections, len(rows), *(() if fields.has("parts") else (1,)))
    if fields.has("partsNum") and normal_name(fields.text("partsNum")) not in map(str, usual):
        fields.warn("partsNum", "sheet_section_count", text=fields.text("partsNum"), count=sections)
    return rows


def _read_row(fields: Fields, key: str, stem: str, *, is_alone: bool) -> StatusRow:
    rest, count = _split_count(fields.text(key))
    attack, name = split_bracket(rest)
    if name and not count:
        name, count = _split_count(name)
    if count is None:
        return StatusRow(key, stem, attack, name, 1)
    least = int(count[1])
    if not 1 <= least <= limits.SECTIONS:
        raise InvalidInput("out_of_range", value=least, low=1, high=limits.SECTIONS).at(key)
    # On a creature that is all of a piece, `Claw x 2` counts claws.
    counts_attacks = is_alone and not name and normal_name(fields.text("partsNum")) in ("", "1")
    if counts_attacks or count[2]:
        least = 1 if counts_attacks else least
        fields.warn(key, "sheet_sections_taken", text=fields.text(key), count=least)
    return StatusRow(key, stem, attack, name, least)


def _split_count(text: str) -> tuple[str, re.Match[str] | None]:
    count = _COUNT.search(text)
    return (text[: count.start()].strip() if count else text), count
