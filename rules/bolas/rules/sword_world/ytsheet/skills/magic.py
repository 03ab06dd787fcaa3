"""Headings with a Magic Power: schools of magic, and a fairy's type.

Bolas ships only some of each school's spells, so magic is never more than `partly` played. Beside the spells that it
has, the GM gets a use that rolls the Magic Power for any other.
"""

from collections.abc import Collection, Iterator

from bolas.encounter.authoring import Json, changed
from bolas.rules.sword_world.facts.abilities.library import shipped
from bolas.rules.sword_world.ytsheet.found import Status
from bolas.rules.sword_world.ytsheet.skills.filling import Filling, Written
from bolas.rules.sword_world.ytsheet.skills.grammar import caught, grammar, named_in, number_of, pattern, plain
from bolas.rules.sword_world.ytsheet.skills.headings import values_in
from bolas.rules.sword_world.ytsheet.skills.places import Sections
from bolas.rules.sword_world.ytsheet.skills.prose import EVERYONE
from bolas.rules.sword_world.ytsheet.skills.reminders import reminding

_FAIRY = "fairy_tamer"


def read_magic(sheet: Filling, written: Written) -> Status | None:
    text = written.skill.name
    powers = list(pattern("magic_power").finditer(text))
    if not powers:
        return "partly" if _read_type(sheet, written, text, None) else None
    start = 0
    for match in powers:
        before, start = text[start : match.start()].strip(" /,&、"), match.end()
        power = sheet.standard_value(*values_in(match)) or 0
        if not _read_type(sheet, written, before, power):
            _read_schools(sheet, written, before + (text[start:] if match is powers[-1] else ""), power)
    return "partly"


def _casters(sheet: Filling, written: Written) -> Sections:
    """Return the sections that cast, or none if any may."""
    sections = sheet.named_by(sheet.prose(written).text) or written.sections
    return sections if len(sections) < len(sheet.places.ids) else ()


def _leave_the_rest(sheet: Filling, written: Written, name: str, power: int | None) -> str:
    """Give the GM a use for the spells that Bolas lacks, and a reminder of it as the fight starts."""
    use = {"standard_value": power, "hostile": True, "resist": "none", "area": EVERYONE}
    name = name.strip(" /,&、") or written.skill.name
    standing = written._replace(skill=changed(written.skill, name=name, signs=frozenset()))
    text = [written.heading, *written.paragraphs]
    definition = reminding(standing, {} if power is None else {"use": use}, text, moments=["fight_start"])
    return sheet.spell_out(standing, _casters(sheet, written), definition)


def _spells(school: str, level: int, types: Collection[str] = ()) -> list[str]:
    """Return a school's shipped spells up to a level: those of some fairy `types`, if any are given."""
    known = [name for name, each in shipped().index.items() if each.school == school and (each.level or 0) <= level]
    of_types = {name for each in types for name in grammar()["fairy_spells"].get(each, ())}
    return [name for name in known if shipped().abilities[name].use and (not types or name in of_types)]


def _types(text: str) -> list[str]:
    return named_in("elements", plain(text)) + named_in("fairy_types", plain(text))


def _levels(text: str) -> Iterator[tuple[str, int | None]]:
    """Yield each name in `Divine Magic 9 Level & Fairy Magic 7 Level`. A level is that of each since the last."""
    groups: list[tuple[str, int | None]] = []
    start = 0
    for match in pattern("magic_level").finditer(text):
        groups.append((text[start : match.start()], number_of(caught(match))))
        start = match.end()
    if len(groups) == 1:
        groups = [(f"{groups[0][0]} {text[start:]}", groups[0][1])]
    elif not groups or text[start:].strip(" /"):
        groups.append((text[start:], None))
    for names, level in groups:
        for name in [each.strip() for each in pattern("between_schools").split(names) if each.strip()] or [text]:
            yield name, level


def _read_schools(sheet: Filling, written: Written, text: str, power: int) -> None:
    casters = _casters(sheet, written)
    for name, level in _levels(text):
        schools = named_in("schools", name) or _chosen(sheet, written, name)
        own_name = _leave_the_rest(sheet, written, name, power)
        if not schools or level is None:
            sheet.found(written, own_name, "partly")
            continue
        for school in schools:
            magic: Json = {"level": level, "power": power}
            types = _types(" ".join(sheet.prose(written).written[:1])) if school == _FAIRY else []
            spells = _spells(school, level, types)
            # `magic` gives every spell of the school, to every section but where a spell is also listed.
            is_whole_school = spells == _spells(school, level) and sheet.magic.setdefault(school, magic) == magic
            for spell in spells if casters or not is_whole_school else ():
                sheet.list_shipped([{"name": spell, "value": None if is_whole_school else power}], casters)
            sheet.found(written, school, "partly")


def _chosen(sheet: Filling, written: Written, name: str) -> list[str]:
    """Return the schools of `Magic (2 systems)`, if the prose names just that many and offers no choice."""
    wanted, prose = pattern("magic_choice").search(name), sheet.prose(written)
    schools = named_in("schools", prose.text)
    return schools if wanted and len(schools) == number_of(wanted["n"]) and not prose.says("choice") else []


def _read_type(sheet: Filling, written: Written, text: str, power: int | None) -> bool:
    """Read `Type: Wind`. The fairy is immune to that, and knows its spells up to its own level."""
    match = pattern("fairy_type").match(text)
    types = _types(match["type"]) if match else []
    elements = ["psychic" if each == "dark" else each for each in types if each != "light"]
    if not types or not sheet.list_shipped([{"name": f"{element.title()} Immunity"} for element in elements]):
        return False
    for spell in _spells(_FAIRY, sheet.level, types) if power is not None else ():
        sheet.list_shipped([{"name": spell, "value": power}], _casters(sheet, written))
    sheet.found(written, _leave_the_rest(sheet, written, text, power), "partly")
    return True
