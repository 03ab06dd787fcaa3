"""Offers each skill to the readers in turn. One that none can play stays on the sheet for the GM."""

from collections.abc import Sequence

from bolas.encounter.authoring import Json
from bolas.rules.sword_world.ytsheet.fields import Fields
from bolas.rules.sword_world.ytsheet.skills.declared import read_declared
from bolas.rules.sword_world.ytsheet.skills.filling import Filling, Written
from bolas.rules.sword_world.ytsheet.skills.grammar import pattern, plain
from bolas.rules.sword_world.ytsheet.skills.headings import LONGEST_HEADING, Entry, Skill, entries, skills_in
from bolas.rules.sword_world.ytsheet.skills.known import (
    granted_by,
    is_known,
    read_feat,
    read_immunity,
    read_kind,
    read_trait,
    read_vulnerability,
)
from bolas.rules.sword_world.ytsheet.skills.magic import read_magic
from bolas.rules.sword_world.ytsheet.skills.obstacle import read_obstacle
from bolas.rules.sword_world.ytsheet.skills.places import Places
from bolas.rules.sword_world.ytsheet.skills.rolled import read_boost, read_checked, read_shot
from bolas.rules.sword_world.ytsheet.status_rows import StatusRow

_LONGEST_TEXT = 50_000
_LONGEST_PROSE = 3_000
_MOST_HEADINGS = 100


def read_skills(fields: Fields, rows: Sequence[StatusRow], sheet: Json) -> Json:
    """Return the keys that a monster's unique skills add to its `sheet`, and list each in `fields.abilities`."""
    text = fields.free_text("skills")
    if len(text) > _LONGEST_TEXT:
        fields.warn("skills", "sheet_text_cut", limit=f"{_LONGEST_TEXT:,}")
    places = Places(rows, [section["id"] for section in sheet["sections"]])
    filling = Filling(fields, places, sheet["level"])
    if pattern("golem").search(fields.text("taxa")):
        filling.list_shipped("Golem")
    found = entries(text[:_LONGEST_TEXT], lambda line: places.headed(line) is not None)
    if flood := [line for entry in found[_MOST_HEADINGS:] for line in (entry.heading, *entry.paragraphs) if line]:
        found[_MOST_HEADINGS:] = [Entry("", flood, "")]
    for entry in found:
        _read_entry(filling, entry)
    return filling.table()


def _read_entry(sheet: Filling, entry: Entry) -> None:
    sections = sheet.places.headed(entry.under) if entry.under else ()
    if sections is None:
        sheet.fields.warn("skills", "sheet_no_such_section", name=entry.under[:60])
    heading, paragraphs = entry.heading, entry.paragraphs
    if not heading:
        heading, *paragraphs = paragraphs
    is_readable = len(heading) <= LONGEST_HEADING and sum(map(len, paragraphs)) <= _LONGEST_PROSE
    skills = skills_in(heading, is_known) if is_readable else ()
    is_prose = not entry.heading and not any(each.check or is_known(each.name) for each in skills)
    if is_prose or not skills:
        name = plain(heading[:LONGEST_HEADING])
        lines = [heading, *paragraphs] if len(heading) > LONGEST_HEADING else paragraphs
        sheet.leave_to_gm(
            Written(Skill(frozenset(), name), heading[:LONGEST_HEADING], lines, sections or sheet.places.ids)
        )
        return
    for skill in skills:
        _read(sheet, Written(skill, heading, paragraphs, sections or (), is_shared=len(skills) > 1))


def _read(sheet: Filling, written: Written) -> None:
    if pattern("lives_in_water").match(written.skill.name) and written.skill.is_passive:
        sheet.traits["breathes_water"] = True
    if not any(reader(sheet, written) for reader in _READERS):
        sheet.leave_to_gm(written, "no_effect" if _is_out_of_fights(written) else "manual")


def _is_out_of_fights(written: Written) -> bool:
    skill = written.skill
    if pattern("no_effect").match(skill.name):
        return True
    is_described = skill.signs == {"passive"} and bool(written.paragraphs) and not is_known(skill.name)
    return is_described and not pattern("fighting").search(f"{skill.name} {written.prose().text}")


def _read_grants(sheet: Filling, written: Written) -> bool:
    """Read Magic Aptitude or Techniques, each of whose feats is then a skill of its own."""
    if not pattern("grants").match(written.skill.name):
        return False
    granted = [skill for name in granted_by(written) for skill in skills_in(name, is_known)]
    if not granted:
        return False
    sheet.spell_out(written, "automated")
    for skill in granted[:_MOST_HEADINGS]:
        # Any section may cast, so a casting feat is the whole monster's.
        each = Written(skill, written.heading, (), written.sections if "minor" in written.skill.signs else ())
        if not (read_declared(sheet, each) or read_feat(sheet, each) or read_kind(sheet, each)):
            sheet.leave_to_gm(each)
    return True


_READERS = (
    read_magic,
    read_checked,
    read_immunity,
    read_vulnerability,
    read_obstacle,
    _read_grants,
    read_kind,
    read_declared,
    read_feat,
    read_shot,
    read_boost,
    read_trait,
)
