"""Offers each skill to the readers, and judges what they claim.

A skill is `automated` only if a reader accounts for all its prose. If what is left merely adds to it, it is `partly`.
If what is left might change it, nothing of it is played. The GM is reminded of whatever is not.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from bolas.encounter.authoring import InvalidInput, Json, limits
from bolas.rules.sword_world.facts.abilities.library import shipped
from bolas.rules.sword_world.ytsheet.fields import Fields
from bolas.rules.sword_world.ytsheet.found import FoundAbility, Status
from bolas.rules.sword_world.ytsheet.skills.arms import read_arm, read_gunfire, read_magic_blow, read_reload
from bolas.rules.sword_world.ytsheet.skills.arts import read_arts
from bolas.rules.sword_world.ytsheet.skills.blocks import sections_of_blocks
from bolas.rules.sword_world.ytsheet.skills.declared import read_borrowed, read_declared, read_sweep
from bolas.rules.sword_world.ytsheet.skills.filling import Filling, Play, Written
from bolas.rules.sword_world.ytsheet.skills.forms import as_in_other_form, read_change
from bolas.rules.sword_world.ytsheet.skills.grammar import caught, named_in, number_of, pattern, plain
from bolas.rules.sword_world.ytsheet.skills.guards import read_obstacle, read_remaining, read_weakening, with_its_ending
from bolas.rules.sword_world.ytsheet.skills.headings import (
    LONGEST_HEADING,
    LONGEST_PROSE,
    LONGEST_TEXT,
    Entry,
    Skill,
    entries,
    skills_in,
)
from bolas.rules.sword_world.ytsheet.skills.known import (
    feats_named,
    is_known,
    read_immunity,
    read_kin,
    read_kind,
    read_limited_actions,
    read_recovery,
    read_trait,
    read_vulnerability,
    take_granted,
)
from bolas.rules.sword_world.ytsheet.skills.magic import read_magic
from bolas.rules.sword_world.ytsheet.skills.passive import read_passive
from bolas.rules.sword_world.ytsheet.skills.places import Places, Sections
from bolas.rules.sword_world.ytsheet.skills.prose import PER_FIGHT, PER_TURN, Prose
from bolas.rules.sword_world.ytsheet.skills.reminders import remind_on_use, reminding
from bolas.rules.sword_world.ytsheet.skills.rolled import (
    manual_use,
    read_use,
    ridden_by,
)
from bolas.rules.sword_world.ytsheet.status_rows import StatusRow

_MOST_HEADINGS = 100
_USUAL_SHOT = 30

Reader = Callable[[Filling, Written, Prose], Play | None]
_UNCHECKED: tuple[Reader, ...] = (
    read_immunity,
    read_vulnerability,
    read_obstacle,
    read_weakening,
    read_arm,
    read_magic_blow,
    read_reload,
    read_borrowed,
    read_declared,
    read_kind,
    read_recovery,
    read_kin,
    read_limited_actions,
    read_sweep,
    read_remaining,
    read_change,
    read_use,
    read_trait,
    read_passive,
)
_CHECKED: tuple[Reader, ...] = (read_gunfire, read_passive, read_use)


def read_skills(fields: Fields, rows: Sequence[StatusRow], sheet: Json) -> Json:
    """Return the keys that a monster's unique skills add to its `sheet`, and list each in `fields.abilities`.

    A section that strikes from afar gets its `range`.
    """
    text = fields.free_text("skills")
    if len(text) > LONGEST_TEXT:
        fields.warn("skills", "sheet_text_cut", limit=f"{LONGEST_TEXT:,}")
    places = Places(rows, [section["id"] for section in sheet["sections"]])
    for section in (each for each in sheet["sections"] if each["id"] in places.shooting and "accuracy" in each):
        section |= {"range": _USUAL_SHOT, "ranged": True}
    filling = Filling(fields, places, sheet)
    if pattern("golem").search(fields.text("taxa")):
        filling.list_shipped([{"name": "Golem"}])
    found, blocks = entries(text[:LONGEST_TEXT], lambda line: places.headed(line, wholly=True) is not None)
    if flood := [line for entry in found[_MOST_HEADINGS:] for line in (entry.heading, *entry.paragraphs) if line]:
        found[_MOST_HEADINGS:] = [Entry("", flood, "")]
    of_blocks = sections_of_blocks(filling, found, blocks)
    headings = [_skills_of(filling, entry, of_blocks) for entry in found]
    skills = [each for heading in headings for each in heading]
    filling.usable = [each.skill.name for each in skills if each.skill.signs & {"major", "minor"}]
    filling.rolled = [each.skill.name for each in skills if each.skill.check and "major" in each.skill.signs]
    filling.standing = [each.skill.name for each in skills if each.skill.is_passive]
    for heading in headings:
        for written in heading:
            _read(filling, written, heading)
    for each in fields.abilities:
        needed = pattern("prerequisite").search(each.heading)
        if needed and (stunt := shipped().find(needed[1])) in shipped().of_kind("stunt"):
            filling.traits.setdefault("needs_stunt", {})[each.name] = stunt
    for written in skills:
        _lengthen_reach(filling, written, sheet["sections"])
        for name in ridden_by(filling, written):
            remind_on_use(filling, name, [f"{written.heading}:", *written.paragraphs])
    return filling.table()


def _lengthen_reach(sheet: Filling, written: Written, sections: Sequence[Json]) -> None:
    """Give a `range` to the sections whose melee attacks an always-on skill says reach further."""
    text = plain(" ".join(written.paragraphs)[:LONGEST_PROSE]) if written.skill.is_passive else ""
    if match := pattern("long_reach").search(text):
        named = sheet.named_by(text, by_attack=True) or written.sections
        for section in (each for each in sections if each["id"] in named or len(sections) == 1):
            section["range"] = min(number_of(caught(match)), limits.BOARD_METRES)


def _unless_a_stunt(needed: re.Match[str]) -> str:
    return "" if shipped().find(needed[1]) in shipped().of_kind("stunt") else needed[0]


def _skills_of(sheet: Filling, entry: Entry, of_blocks: Sequence[Sections | None]) -> list[Written]:
    """Return the skills that a heading names. One that cannot be read is a single skill with no sign."""
    sections = sheet.places.headed(entry.under) if entry.under else of_blocks[entry.block]
    if sections is None and entry.under:
        sheet.fields.warn("skills", "sheet_no_such_section", name=entry.under[:60])
    is_lost = sections is None and len(sheet.places.ids) > 1
    place = (sections or (), (1 if entry.under else entry.block) if is_lost else None)
    heading, paragraphs = entry.heading, entry.paragraphs
    if not heading:
        heading, *paragraphs = paragraphs
    is_readable = len(heading) <= LONGEST_HEADING and sum(map(len, paragraphs)) <= LONGEST_PROSE
    skills = skills_in(pattern("prerequisite").sub(_unless_a_stunt, heading), is_known) if is_readable else ()
    if skills and (entry.heading or any(each.check or is_known(each.name) for each in skills)):
        return [Written(each, heading, as_in_other_form(sheet, each, paragraphs), *place) for each in skills]
    lines = [heading, *paragraphs] if len(heading) > LONGEST_HEADING else paragraphs
    unread = Skill(frozenset(), plain(heading[:LONGEST_HEADING]), is_unread=True)
    return [Written(unread, heading[:LONGEST_HEADING], lines, *place)]


def _read(sheet: Filling, written: Written, heading: Sequence[Written] = ()) -> Status:
    """Put a skill on the sheet. One that goes wrong is the GM's, and costs the sheet nothing else."""
    skill = written.skill
    if skill.is_unread:
        return _leave_to_gm(sheet, written)
    if pattern("lives_in_water").match(skill.name) and skill.is_passive:
        sheet.traits["breathes_water"] = True
    others = [each for each in heading if each is not written]
    try:
        status = read_magic(sheet, written) or _read_grants(sheet, written, others)
        ended = with_its_ending(sheet, written)
        status = status or read_arts(sheet, ended) or _play(sheet, ended, others)
    except InvalidInput:
        sheet.fields.warn("skills", "sheet_skill_unplayable", name=skill.name[:60])
        status = None
    return status or _leave_to_gm(sheet, written)


def _offers(sheet: Filling, written: Written) -> Iterator[tuple[Play, Prose]]:
    for reader in _CHECKED if written.skill.check else _UNCHECKED:
        prose = sheet.prose(written)
        if play := reader(sheet, written, prose):
            yield play, prose


def _play(sheet: Filling, written: Written, others: Sequence[Written]) -> Status | None:
    """Play a skill as the first reader would whose claims are safe. `others` share its heading, and so its prose."""
    is_granted = feats_named(written.skill.name) and any(pattern("grants").match(each.skill.name) for each in others)
    if is_granted or (others and _is_about_others(written, others)):
        written = written._replace(paragraphs=())
    for play, prose in _offers(sheet, written):
        for other in others if written.paragraphs else ():
            for _, theirs in islice(_offers(sheet, other), 1):
                prose.share(theirs)
        if _is_safe(play, prose) and (status := _put(sheet, written, play, prose)):
            return status
    return None


def _is_about_others(written: Written, others: Sequence[Written]) -> bool:
    """Tell whether an immunity only shares its heading with a skill that the prose describes."""
    elements = named_in("elements", written.skill.name) if pattern("immunity").match(written.skill.name) else []
    is_named = set(elements) & set(named_in("elements", plain(" ".join(written.paragraphs))))
    return bool(elements) and not is_named and not all(pattern("immunity").match(each.skill.name) for each in others)


def _is_safe(play: Play, prose: Prose) -> bool:
    """Tell whether what is claimed is right whatever the rest of the prose means. A use sees to that itself."""
    if not prose.unplayed() or "use" in (play.own or ()):
        return True
    is_described = any(not prose.written[at].startswith("=") for at in prose.touched)
    is_changed = prose.leaves("changes_it") or (not play.is_chosen and prose.leaves("restricts_it"))
    return is_described and not prose.doubtful() and not is_changed


def _put(sheet: Filling, written: Written, play: Play, prose: Prose) -> Status | None:
    own, unplayed = play.own, [prose.written[at] for at in prose.unplayed()]
    is_whole_body = (own or {}).get("whole_body") or any(
        shipped().abilities[each["name"]].whole_body for each in play.listed
    )
    named = () if is_whole_body else sheet.named_by(prose.accounted_for, by_attack=play.by_section)
    sections = (
        _sections(sheet, written, named, is_used="use" in (own or ())) if play.sections is None else play.sections
    )
    is_lost = written.lost_in is not None and not (named or play.sections or is_whole_body or play.is_on_the_sheet)
    if is_lost and not (play.is_chosen or (written.lost_in == 0 and not play.by_section)):
        # It would be wrong on any section but its own.
        return _leave_to_gm(sheet, written, "partly")
    if sections[1:] and {PER_FIGHT, PER_TURN} & set((own or {}).get("use", ())):
        # Bolas counts the sections' uses together.
        unplayed = list(prose.written)
    is_whole = not (unplayed or play.falls_short or is_lost)
    # A shipped ability may itself leave a part to the GM.
    is_told = any(shipped().abilities[each["name"]].long_form().reminds for each in play.listed)
    status: Status = "automated" if is_whole and not is_told else "partly"
    # A skill goes with its own section in any case.
    is_its_own = written.guards == {"guards": list(sections)} and not sections[1:] and not is_whole_body
    guards = {} if play.is_guarded or is_its_own else written.guards or {}
    own = own and own | guards
    if not sheet.list_shipped([each | guards for each in play.listed], sections):
        return None
    if any(each["name"] == "Water Only" for each in play.listed):
        sheet.traits["submerged"] = True
        sheet.fields.warn("skills", "sheet_begins_submerged")
    sheet.barred += (play.bars or {}).items()
    names = [each["name"] for each in play.listed]
    if written.skill.check and written.skill.check.says_more:
        unplayed.insert(0, written.heading)
    if own or play.is_on_the_sheet:
        own = own or {}
        names.append(sheet.spell_out(written, sections, own if is_whole else reminding(written, own, unplayed)))
    elif not is_whole:
        sheet.spell_out(written, sections, reminding(written, {}, unplayed), beside=True)
    for name in names:
        sheet.found(written, name, status)
    return status


def _sections(sheet: Filling, written: Written, named: Sections, *, is_used: bool = False) -> Sections:
    """Return the sections that have a skill, or none if it is the whole monster's. Each has a use of its own."""
    listed, everywhere = written.sections, sheet.places.ids
    shared = tuple(id for id in listed if id in named)
    found = shared or ((listed or named) if is_used else (named or listed))
    return found if len(everywhere) > 1 and (len(found) < len(everywhere) or (is_used and len(found) > 1)) else ()


def _leave_to_gm(sheet: Filling, written: Written, status: Status = "manual") -> Status:
    prose = sheet.prose(written)
    definition: Json = {"manual": True}
    if _is_out_of_fights(written, prose):
        status = "no_effect"
    else:
        definition = {} if written.skill.is_passive else manual_use(written.skill, prose)
        definition = reminding(written, definition, prose.written if written.paragraphs else ())
    sections = written.sections if len(written.sections) < len(sheet.places.ids) else ()
    sheet.found(written, sheet.spell_out(written, sections, definition), status)
    return status


def _is_out_of_fights(written: Written, prose: Prose) -> bool:
    skill = written.skill
    if pattern("golem_options").match(skill.name):
        return True
    if pattern("no_effect").match(skill.name):
        return not prose.says("stray_figure")
    is_described = skill.signs == {"passive"} and bool(written.paragraphs) and not is_known(skill.name)
    return is_described and not (prose.unplayed() or pattern("fighting").search(f"{skill.name} {prose.text}"))


def _read_grants(sheet: Filling, written: Written, others: Sequence[Written]) -> Status | None:
    """Read Magic Aptitude, or any skill that only lists feats or techniques. Each is then a skill of its own."""
    prose, skill = sheet.prose(written), written.skill
    is_named = pattern("grants").match(skill.name)
    if not is_named and (skill.check or others or is_known(skill.name) or not prose.says("granting_feats")):
        return None
    is_doubled = any(feats_named(each.skill.name) == ["Muscle Mystery"] for each in others)
    prose.take_each("twice_as_long", lambda match: is_doubled)
    names = take_granted(prose)
    if doubted := prose.doubtful():
        prose.start_over(doubted)
        names = take_granted(prose)
    if not is_named and prose.unplayed():
        return None
    granted = [skill for name in names for skill in skills_in(name, is_known)][:_MOST_HEADINGS]
    if not granted or prose.doubtful():
        return None
    unplayed = [prose.written[at] for at in prose.unplayed()]
    is_plain = pattern("grants").fullmatch(written.skill.name) or not is_named
    at = len(sheet.fields.abilities)
    statuses = {_read_granted(sheet, written, skill, is_plain=bool(is_plain)) for skill in granted}
    is_told = bool(unplayed) or not is_plain or written.lost_in is not None
    definition = reminding(written._replace(skill=Skill(frozenset(), "")), {}, unplayed) if is_told else {}
    status: Status = "automated" if statuses == {"automated"} and not is_told else "partly"
    name = sheet.spell_out(written, _sections(sheet, written, ()), definition)
    sheet.fields.abilities.insert(at, FoundAbility(name, written.heading, status))
    return status


def _read_granted(sheet: Filling, under: Written, skill: Skill, *, is_plain: bool) -> Status:
    """Read a feat that is listed `under` a heading. One that is not plain may put a condition on it."""
    at = len(sheet.fields.abilities)
    status = _read(sheet, Written(skill, f"{skill.name} {skill.parameter}".strip(), (), under.sections))
    listed = sheet.fields.abilities
    is_lost = (under.lost_in is not None or not is_plain) and status == "automated"
    listed[at:] = [FoundAbility(each.name, under.heading, "partly" if is_lost else each.status) for each in listed[at:]]
    return status
