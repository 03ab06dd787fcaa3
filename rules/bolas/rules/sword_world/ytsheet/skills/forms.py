"""Monsters with two forms, each on a sheet of its own: the change, and the skills that refer to the other sheet."""

from collections.abc import Sequence

from bolas.encounter.authoring import Json, normal_name
from bolas.rules.sword_world.ytsheet.fields import Fields
from bolas.rules.sword_world.ytsheet.naming import make_id
from bolas.rules.sword_world.ytsheet.skills.filling import Filling, Play, Written, present
from bolas.rules.sword_world.ytsheet.skills.grammar import caught, grammar, number_of, pattern, plain
from bolas.rules.sword_world.ytsheet.skills.headings import (
    LONGEST_HEADING,
    LONGEST_PROSE,
    LONGEST_TEXT,
    Skill,
    entries,
    skills_in,
)
from bolas.rules.sword_world.ytsheet.skills.known import is_known
from bolas.rules.sword_world.ytsheet.skills.prose import Prose
from bolas.rules.sword_world.ytsheet.skills.rolled import timing_of


def whose_form(name: str) -> str:
    """Return the monster of a name such as `Drake (Human Form)`, or nothing."""
    match = pattern("named_form").fullmatch(plain(name[:LONGEST_HEADING]))
    return normal_name(match[1]) if match else ""


def as_in_other_form(sheet: Filling, skill: Skill, paragraphs: Sequence[str]) -> Sequence[str]:
    """Return the other form's prose for a skill that is only said to be the same as there."""
    other = sheet.fields.other_form
    if not (other and pattern("same_as_form").fullmatch(plain(" ".join(paragraphs)))):
        return paragraphs
    for entry in entries(Fields(other.export or {}).free_text("skills")[:LONGEST_TEXT], lambda line: False)[0]:
        if [each.name for each in skills_in(entry.heading[:LONGEST_HEADING], is_known)] == [skill.name]:
            return entry.paragraphs if sum(map(len, entry.paragraphs)) <= LONGEST_PROSE else paragraphs
    return paragraphs


def read_change(sheet: Filling, written: Written, prose: Prose) -> Play | None:
    """Read a change into the other form, which is either whole or as hurt as one section was."""
    if not (written.skill.signs & {"major", "minor"} and prose.take("changes_form")):
        return None
    other = sheet.fields.other_form
    if other is None:
        if whose_form(sheet.fields.text("monsterName")):
            sheet.fields.warn("skills", "sheet_needs_form", name=written.skill.name[:60])
        return None
    is_whole = prose.take("form_is_healed") and prose.take("form_is_cleansed")
    said = prose.take("form_has_acted" if is_whole else "form_keeps_wounds")
    ids = [each["id"] for each in other.table["sections"]] if is_whole else sheet.places.ids
    section = make_id(caught(said), "") if said else ""
    if not (is_whole or said) or (section and section not in ids) or (not is_whole and not section and ids[1:]):
        return None
    verb: Json = {"becomes": "whole" if is_whole else "hurt", "section": section or None}
    for at, match in list(prose.find("form_waits")):
        # The wait that follows the other change is on the other sheet.
        if written.skill.name in (match["done"] or match["ja_done"]):
            unit = grammar()["rounds_in"][(match["unit"] or match["ja_unit"]).lower()]
            verb["rounds"] = number_of(match["n"] or match["ja"]) * unit or None
        prose.claim(at, match)
    prose.take_each("as_forms_are_played")
    use = {**timing_of(written.skill), "certain": True, "target": "self", "do": [present(verb)]}
    return None if prose.unplayed() else Play(own={"use": present(use)}, is_chosen=True)
