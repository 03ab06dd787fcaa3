"""Attack Obstacle: which section shields which, and by how much."""

import re

from bolas.rules.sword_world.facts.sheet_parts import IMPOSSIBLE
from bolas.rules.sword_world.ytsheet.skills.filling import Filling, Play, Written
from bolas.rules.sword_world.ytsheet.skills.grammar import caught, pattern
from bolas.rules.sword_world.ytsheet.skills.places import Sections
from bolas.rules.sword_world.ytsheet.skills.prose import Prose


def read_obstacle(sheet: Filling, written: Written, prose: Prose) -> Play | None:
    if not pattern("obstacle").match(written.skill.name):
        return None
    values = [_value(match) for match in pattern("obstacle_value").finditer(written.skill.parameter)]
    shielded, guards = _sections(sheet, written, prose)
    if len(values) not in (1, 2) or len(guards) != 1 or not shielded:
        return None
    melee, ranged = (*values, 0)[:2]

    def agrees(match: re.Match[str]) -> bool:
        said = int(caught(match)) if caught(match) else IMPOSSIBLE
        meant = [value for value, kind in ((melee, "melee"), (ranged, "ranged")) if pattern(kind).search(match[0])]
        return all(value == said for value in meant or [melee])

    prose.take_each("obstacle_heading")
    prose.take_each("obstacle_says", agrees)
    prose.take_each("ends_on_a_fall")
    prose.take_each("hindering")
    entry = {"name": "Attack Obstacle", "value": melee, "ranged": ranged or None, "guard": guards[0]}
    return Play([entry], sections=shielded)


def _value(match: re.Match[str]) -> int | str:
    return IMPOSSIBLE if match["impossible"] else int(match["n"] or 0)


def _sections(sheet: Filling, written: Written, prose: Prose) -> tuple[Sections, Sections]:
    """Return the sections that are shielded, and those whose fall ends it."""
    places = sheet.places
    ending = " ".join(match[0] for match in pattern("falling_clause").finditer(prose.text))
    is_under_guard = 0 < len(written.sections) < len(places.ids)
    guards = places.mentions(ending, in_any_case=True) or written.sections * is_under_guard
    shielded = tuple(id for id in sheet.named_by(prose.text) if id not in guards)
    if len(places.ids) == 2 and len(guards) + len(shielded) == 1:
        other = tuple(id for id in places.ids if id not in guards + shielded)
        return (shielded, other) if shielded else (other, guards)
    return shielded, guards
