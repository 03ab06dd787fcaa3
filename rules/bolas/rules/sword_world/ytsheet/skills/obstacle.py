"""Attack Obstacle: which section shields which, and by how much."""

import re

from bolas.rules.sword_world.facts.sheet_parts import IMPOSSIBLE
from bolas.rules.sword_world.ytsheet.skills.filling import Filling, Written
from bolas.rules.sword_world.ytsheet.skills.grammar import pattern

_NAME = "Attack Obstacle"


def read_obstacle(sheet: Filling, written: Written) -> bool:
    if not pattern("obstacle").match(written.skill.name):
        return False
    values = [_value(match) for match in pattern("obstacle_value").finditer(written.skill.parameter)]
    if len(values) not in (1, 2) or not written.prose().has_only([each for each in values if isinstance(each, int)]):
        return False
    shielded, guards = _sections(sheet, written)
    if len(guards) != 1 or not shielded:
        return False
    melee, ranged = (*values, None)[:2]
    if not sheet.list_shipped(_NAME, shielded, value=melee, ranged=ranged or None, guard=guards[0]):
        return False
    sheet.found(written, _NAME)
    return True


def _value(match: re.Match[str]) -> int | str:
    return IMPOSSIBLE if match["impossible"] else int(match["n"] or 0)


def _sections(sheet: Filling, written: Written) -> tuple[list[str], list[str]]:
    """Return the sections that are shielded, and those whose fall ends it."""
    places = sheet.places
    shielding, ending = [], []
    for sentence in pattern("sentence").findall(written.prose().text):
        if not pattern("falls").search(sentence):
            shielding.append(sentence)
            continue
        # In "The Head has +4 until the Body is at 0 HP", only the clause is about the guard.
        clause = pattern("falling_clause").search(sentence)
        ending.append(clause[0] if clause else sentence)
        shielding.append(sentence.replace(ending[-1], ""))
    is_under_guard = 0 < len(written.sections) < len(places.ids)
    guards = [id for ids in places.mentions(".".join(ending)) for id in ids] or list(written.sections * is_under_guard)
    named = places.mentions(".".join(shielding))
    shielded = [id for ids in named for id in ids if id not in guards]
    if len(places.ids) == 2 and len(guards) + len(shielded) == 1:
        other = [id for id in places.ids if id not in guards + shielded]
        return (shielded, other) if shielded else (other, guards)
    return list(dict.fromkeys(shielded)), guards
