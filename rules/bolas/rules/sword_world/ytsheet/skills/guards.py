"""Skills that hang on other sections: those lost in a fall, those that begin with one, and Attack Obstacle."""

import re

from bolas.encounter.authoring import Json
from bolas.rules.sword_world.facts.sheet_parts import IMPOSSIBLE
from bolas.rules.sword_world.ytsheet.skills.filling import Filling, Play, Written, present
from bolas.rules.sword_world.ytsheet.skills.grammar import caught, number_of, pattern, plain
from bolas.rules.sword_world.ytsheet.skills.places import Sections
from bolas.rules.sword_world.ytsheet.skills.prose import Prose, sentences_in


def _guards_in(sheet: Filling, written: Written, fall: re.Match[str]) -> Json:
    """Return the `guards` and `guards_needed` of "if any two Wings fall", if nothing else is said of them."""
    said = fall["who"] or fall["ja_who"] + (fall["ja_all"] or "")
    guards = sheet.places.mentions(said, in_any_case=True)
    rest = sheet.places.without_names(said)
    if pattern("this_section").fullmatch(said) and (
        len(written.sections) == 1 or pattern("flight").search(written.heading)
    ):
        guards, rest = written.sections, ""
    counted = pattern("how_many_fall").search(rest)
    falls = len(guards) if pattern("all_fall").search(rest) else number_of(caught(counted)) if counted else 1
    if len(sheet.places.ids) == 1 or not 0 < falls <= len(guards) or pattern("about_a_fall").sub("", rest):
        return {}
    return present({"guards": list(guards), "guards_needed": len(guards) - falls + 1 if falls > 1 else None})


def with_its_ending(sheet: Filling, written: Written) -> Written:
    """Return a skill with the `guards` of a sentence that only says in whose fall it is lost."""
    for sentence in (each for paragraph in written.paragraphs for each in sentences_in(paragraph)):
        text = plain(sentence)
        fall = pattern("a_fall").search(text)
        is_ending = fall and pattern("is_lost").fullmatch(text.replace(fall[0], "").strip(" ,、.。"))
        if fall and is_ending and (guards := _guards_in(sheet, written, fall)):
            return written._replace(ending=sentence, guards=guards)
    return written


def read_weakening(sheet: Filling, written: Written, prose: Prose) -> Play | None:
    """Read what happens to the figures of the other sections once some have fallen."""
    at, fall = next(prose.find("a_fall"), (0, None))
    guards = _guards_in(sheet, written, fall) if fall and written.skill.is_passive and not written.guards else {}
    if not (fall and guards):
        return None
    prose.claim(at, fall)
    prose.take_each("the_others")
    named = sheet.places.mentions(prose.text.replace(fall[0], " "))
    effects = [
        {"add": value, "to": stat, "unless": "guarded"}
        for stat, value in prose.take_modifiers(unless="on_the_foe").items()
    ]
    is_whole = effects and prose.touched == [at] and prose.is_exact and not prose.unplayed()
    return Play(own={**guards, "effects": effects}, sections=named) if is_whole else None


def read_remaining(sheet: Filling, written: Written, prose: Prose) -> Play | None:
    """Read a bonus for each of some sections that still stands."""
    match = prose.take("for_each_standing") if written.skill.is_passive and not written.guards else None
    guards = sheet.places.mentions(caught(match), in_any_case=True) if match else ()
    if not (match and guards) or sheet.places.without_names(caught(match)).strip(" []:"):
        return None
    named = sheet.places.mentions(prose.text.replace(match[0], " "))
    stated = prose.take_modifiers(unless="on_the_foe")
    prose.take_each("the_others")
    effects = [{"add": f"{value} * guards", "to": stat} for stat, value in stated.items()]
    if not (effects and named) or prose.unplayed():
        return None
    return Play(own={"guards": list(guards), "effects": effects}, sections=named)


def read_obstacle(sheet: Filling, written: Written, prose: Prose) -> Play | None:
    if not pattern("obstacle").match(written.skill.name):
        return None
    values = [_value(match) for match in pattern("obstacle_value").finditer(written.skill.parameter)]
    shielded, guards = _sections(sheet, written, prose)
    lesser = prose.take("obstacle_lessens")
    has_an_end = lesser and prose.take("obstacle_ends")
    if len(values) not in (1, 2) or not (guards and shielded) or (guards[1:] and not (written.guards or lesser)):
        return None
    melee, ranged = (*values, 0)[:2]

    def agrees(match: re.Match[str]) -> bool:
        said = int(caught(match)) if caught(match) else IMPOSSIBLE
        meant = [value for value, kind in ((melee, "melee"), (ranged, "ranged")) if pattern(kind).search(match[0])]
        return all(value == said for value in meant or [melee])

    prose.take_each("obstacle_heading")
    prose.take_each("obstacle_says", agrees)
    if not written.guards:
        prose.take_each("ends_on_a_fall")
    prose.take_each("hindering")
    if lesser:
        later = [_value(match) for match in pattern("obstacle_value").finditer(caught(lesser))]
        if len(later) != 2 or len(guards) != 2 or not has_an_end or prose.unplayed():
            return None
        effects = [*_hindering(melee, ranged, "guards == 2"), *_hindering(later[0], later[1], "guards == 1")]
        return Play(own={"guards": list(guards), "guards_needed": 1, "effects": effects}, sections=shielded)
    if written.guards and sheet.lists("Attack Obstacle", shielded):
        # A section has a shipped ability only once.
        return Play(own={"effects": _hindering(melee, ranged, "guarded")}, sections=shielded)
    entry = {"name": "Attack Obstacle", "value": melee, "ranged": ranged or None}
    return Play([entry if guards[1:] else entry | {"guard": guards[0]}], sections=shielded, is_guarded=not guards[1:])


def _hindering(melee: int | str, ranged: int | str, when: str) -> list[Json]:
    return [
        ({"forbid": "being_attacked"} if value == IMPOSSIBLE else {"add": value, "to": "evasion"})
        | {"when": f"{when} and {whence}"}
        for value, whence in ((melee, "from_near"), (ranged, "from_afar"))
        if value
    ]


def _value(match: re.Match[str]) -> int | str:
    return IMPOSSIBLE if match["impossible"] else int(match["n"] or 0)


def _sections(sheet: Filling, written: Written, prose: Prose) -> tuple[Sections, Sections]:
    """Return the sections that are shielded, and those whose fall ends it."""
    places = sheet.places
    ending = " ".join(match[0] for match in pattern("falling_clause").finditer(prose.text))
    is_under_guard = 0 < len(written.sections) < len(places.ids)
    guards = tuple(written.guards["guards"]) if written.guards else places.mentions(ending, in_any_case=True)
    guards = guards or written.sections * is_under_guard
    shielded = tuple(id for id in sheet.named_by(prose.text) if id not in guards)
    if len(places.ids) == 2 and len(guards) + len(shielded) == 1:
        other = tuple(id for id in places.ids if id not in guards + shielded)
        return (shielded, other) if shielded else (other, guards)
    # An obstacle that names nobody is there for the core.
    return shielded or tuple(id for id in sheet.cores if id not in guards and not prose.written[1:]), guards
