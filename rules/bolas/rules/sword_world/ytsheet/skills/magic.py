"""Headings with a Magic Power: schools of magic, and a fairy's type."""

from bolas.encounter.authoring import changed
from bolas.rules.sword_world.facts.abilities.library import shipped
from bolas.rules.sword_world.ytsheet.skills.filling import Filling, Written
from bolas.rules.sword_world.ytsheet.skills.grammar import caught, grammar, named_in, number_of, pattern
from bolas.rules.sword_world.ytsheet.skills.headings import values_in
from bolas.rules.sword_world.ytsheet.skills.prose import EVERYONE


def read_magic(sheet: Filling, written: Written) -> bool:
    text = written.skill.name
    powers = list(pattern("magic_power").finditer(text))
    if not powers:
        return _read_type(sheet, written, text, None)
    start = 0
    for match in powers:
        before, start = text[start : match.start()].strip(" /,&、"), match.end()
        power = sheet.standard_value(*values_in(match)) or 0
        if not _read_type(sheet, written, before, power):
            _read_schools(sheet, written, before + (text[start:] if match is powers[-1] else ""), power)
    return True


def _named(written: Written, name: str) -> Written:
    return written._replace(skill=changed(written.skill, name=name.strip(" /,&、") or written.skill.name))


def _leave_the_spells(sheet: Filling, written: Written, name: str, power: int) -> None:
    """Leave magic that Bolas has no spells for to the GM, who can still have it rolled."""
    use = {"standard_value": power, "hostile": True, "resist": "none", "area": EVERYONE}
    sheet.spell_out(_named(written, name), "partly", sheet.sections_of(written), use=use)


def _read_schools(sheet: Filling, written: Written, text: str, power: int) -> None:
    """Read `Divine Magic 9 Level & Fairy Magic 7 Level`. A level is that of each school since the last."""
    groups: list[tuple[str, int | None]] = []
    start = 0
    for match in pattern("magic_level").finditer(text):
        groups.append((text[start : match.start()], number_of(caught(match))))
        start = match.end()
    if len(groups) == 1:
        groups = [(f"{groups[0][0]} {text[start:]}", groups[0][1])]
    elif not groups or text[start:].strip(" /"):
        groups.append((text[start:], None))
    is_noted = False
    for names, level in groups:
        for name in [each.strip() for each in pattern("between_schools").split(names) if each.strip()] or [text]:
            schools = named_in("schools", name) or _chosen(written, name)
            magic = {"level": level, "power": power}
            if not schools or level is None or any(sheet.magic.get(each, magic) != magic for each in schools):
                _leave_the_spells(sheet, written, name, power)
                is_noted = True
                continue
            for school in schools:
                sheet.magic[school] = magic
                sheet.found(written, school)
    if written.paragraphs and not is_noted:
        sheet.keep_text(written)


def _chosen(written: Written, name: str) -> list[str]:
    """Return the schools of `Magic (2 systems)`, if the prose names just that many and offers no choice."""
    wanted, prose = pattern("magic_choice").search(name), written.prose()
    schools = named_in("schools", prose.text)
    return schools if wanted and len(schools) == number_of(wanted["n"]) and not prose.says("choice") else []


def _read_type(sheet: Filling, written: Written, text: str, power: int | None) -> bool:
    """Read `Type: Wind`. The fairy is immune to that, and knows its spells up to its own level."""
    match = pattern("fairy_type").match(text)
    if match is None:
        return False
    elements = named_in("elements", match["type"]) + ["psychic"] * bool(pattern("dark").search(match["type"]))
    types = elements + ["light"] * bool(pattern("light").search(match["type"]))
    if not types or not all(sheet.list_shipped(f"{element.title()} Immunity") for element in elements):
        return False
    others = [name for each in types for name in grammar()["fairy_spells"].get(each, ())]
    spells = [
        name
        for name, spell in shipped().abilities.items()
        if spell.school == "fairy_tamer" and spell.use and (spell.level or 0) <= sheet.level
        if name in others or spell.use.element in types
    ]
    known = [name for name in spells if power is not None and sheet.list_shipped(name, value=power)]
    if known or power is None:
        sheet.spell_out(_named(written, text), "automated")
    else:
        _leave_the_spells(sheet, written, text, power)
    for name in known:
        sheet.found(written, name)
    return True
