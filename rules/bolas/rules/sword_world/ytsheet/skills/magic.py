"""Headings with a Magic Power: schools of magic, a few chosen spells, and a fairy's type."""

from collections.abc import Collection, Iterator

from bolas.encounter.authoring import Json, changed
from bolas.rules.sword_world.facts.abilities.library import shipped
from bolas.rules.sword_world.facts.basics.names import CONTRACTS
from bolas.rules.sword_world.ytsheet.found import Status
from bolas.rules.sword_world.ytsheet.skills.filling import Filling, Written, present
from bolas.rules.sword_world.ytsheet.skills.grammar import caught, named_in, number_of, pattern, plain, without
from bolas.rules.sword_world.ytsheet.skills.headings import values_in
from bolas.rules.sword_world.ytsheet.skills.places import Sections
from bolas.rules.sword_world.ytsheet.skills.prose import EVERYONE, Prose
from bolas.rules.sword_world.ytsheet.skills.reminders import reminding

_FAIRY = "fairy_tamer"


def read_magic(sheet: Filling, written: Written) -> Status | None:
    text = written.skill.name
    powers = list(pattern("magic_power").finditer(text))
    prose, at = sheet.prose(written), len(sheet.fields.abilities)
    casters = _take_casters(sheet, written, prose)
    played = [] if powers else _read_type(sheet, written, text, None, casters)
    start, is_lacking = 0, False
    for match in powers:
        before, start = text[start : match.start()].strip(" /,&、"), match.end()
        power = sheet.standard_value(*values_in(match)) or 0
        if types := _read_type(sheet, written, before, power, casters):
            played += types
            continue
        for name, level in _levels(before + (text[start:] if match is powers[-1] else "")):
            schools = _read_schools(sheet, prose, name, present({"level": level, "power": power}), casters)
            is_choice = not named_in("schools", name) and prose.says("choice")
            played += schools[:1] if is_choice else schools
            if is_choice and schools[1:]:
                _keep_to_one(sheet, written, prose, name, schools)
            if not schools:
                sheet.found(written, _tell_gm(sheet, written, name, power, casters), "partly")
                is_lacking = True
    if not (played or powers):
        return None
    prose.take_each("as_magic_is_played")
    is_lost = written.lost_in is not None and not casters
    is_told = bool(prose.unplayed()) or is_lost
    if is_told and not is_lacking:
        _tell_gm(sheet, written, text.partition("/")[0], None, casters)
    for name in played:
        sheet.found(written, name, "partly" if is_told else "automated")
    return "automated" if all(each.status == "automated" for each in sheet.fields.abilities[at:]) else "partly"


def _keep_to_one(sheet: Filling, written: Written, prose: Prose, name: str, schools: list[str]) -> None:
    """Let the first spell that the monster casts settle which one of some schools it has."""
    wanted = pattern("magic_choice").search(name)
    if not wanted or number_of(wanted["n"]) > 1 or not prose.take("choosing_schools"):
        return
    counter = "school" if name.isascii() else "系統"
    effects: list[Json] = [{"forbid": "cast", "when": "wizard"}] * ("wizard" not in schools)
    for number, school in enumerate(schools, 1):
        effects.append({"at": "used", "when": f"{school} and not {counter}", "do": [{"gain": number, "of": counter}]})
        effects.append({"forbid": "cast", "when": f"{school} and {counter} and {counter} != {number}"})
    standing = written._replace(skill=changed(written.skill, name=name))
    sheet.spell_out(standing, (), {"counters": {counter: {"max": len(schools)}}, "effects": effects})


def _take_casters(sheet: Filling, written: Written, prose: Prose) -> Sections:
    """Return the sections that cast, or none if the entry does not say."""
    prose.take_each("only_it_casts")
    return (sheet.named_by(prose.text) or written.sections) if len(sheet.places.ids) > 1 else ()


def _tell_gm(sheet: Filling, written: Written, name: str, power: int | None, casters: Sections) -> str:
    """Remind the GM of the entry as the fight starts. With a `power`, give them a use for the spells that it lacks."""
    use = {"standard_value": power, "hostile": True, "resist": "none", "area": EVERYONE}
    name = name.strip(" /,&、") or written.skill.name
    standing = written._replace(skill=changed(written.skill, name=name, signs=frozenset()))
    text = [written.heading, *written.paragraphs]
    definition = reminding(standing, {} if power is None else {"use": use}, text, moments=["fight_start"])
    return sheet.spell_out(standing, casters if len(casters) < len(sheet.places.ids) else (), definition)


def _types(text: str) -> list[str]:
    named = named_in("elements", plain(text)) + named_in("fairy_types", plain(text))
    return named if set(named) <= set(CONTRACTS.names) else []


def _levels(text: str) -> Iterator[tuple[str, int | None]]:
    """Yield each name in `Divine Magic 9 Level & Fairy Magic 7 Level`. A level is that of each since the last."""
    groups: list[tuple[str, int | None]] = []
    start = 0
    for match in pattern("magic_level").finditer(text):
        groups.append((text[start : match.start()], number_of(caught(match))))
        start = match.end()
    if len(groups) == 1:
        groups = [(f"{groups[0][0]} {text[start:]}", groups[0][1])]
    elif not groups or text[start:].strip(" /."):
        groups.append((text[start:], None))
    for names, level in groups:
        parts = [each.strip(" .") for each in pattern("between_schools").split(names) if each.strip(" .")]
        for name in parts or [text]:
            yield name, level


def _read_schools(sheet: Filling, prose: Prose, name: str, magic: Json, casters: Sections) -> list[str]:
    """Give the monster the schools that a name stands for, and return them."""
    schools = named_in("schools", name) or _take_chosen(prose, name)
    said = pattern("about_a_school").sub("", without("schools", name)) if named_in("schools", name) else ""
    if "priest" in schools:
        said = _take_god(sheet, prose, said)
    types = _types(said) if _FAIRY in schools and pattern("only_types").fullmatch(said) else []
    if said and not types and not pattern("limited_magic").fullmatch(said):
        return []
    if _FAIRY in schools and (match := prose.take("fairy_types_used")):
        types = _types(match[0])
        prose.take_each("up_to_its_level", lambda rank: number_of(caught(rank)) == magic.get("level"))
    if "level" not in magic or (said and not types):
        return schools if _take_spells(sheet, prose, schools, magic["power"], casters) else []
    return [each for each in schools if _give(sheet, each, magic, casters, types if each == _FAIRY else ())]


def _give(sheet: Filling, school: str, magic: Json, casters: Sections, types: Collection[str]) -> bool:
    """Put a school on the sheet, unless Bolas lacks it or another section has it with other figures."""
    if not any(each.school == school and each.kind == "spell" for each in shipped().index.values()):
        return False
    old = sheet.magic.setdefault(school, dict(magic))
    has_types = school != _FAIRY or sheet.traits.setdefault("contracts", list(types)) == list(types)
    if not has_types or any(old[key] != magic[key] for key in magic):
        return False
    old |= present({"sections": list(dict.fromkeys([*old.get("sections", ()), *casters]))})
    return True


def _take_god(sheet: Filling, prose: Prose, said: str) -> str:
    """Give a priest the god whom the heading or the prose names, and return the rest of what the heading `said`."""
    gods = shipped().of_kind("god")
    if (god := shipped().find(said)) in gods:
        sheet.traits["god"] = god
        return ""
    for at, match in list(prose.find("its_god")):
        if (god := shipped().find(caught(match).strip())) in gods and sheet.traits.setdefault("god", god) == god:
            prose.claim(at, match)
    return said


def _take_spells(sheet: Filling, prose: Prose, schools: list[str], power: int, casters: Sections) -> bool:
    """List the few spells that the prose allows."""
    found = [(at, match, shipped().find(caught(match))) for at, match in prose.find("granted")]
    found = [(at, match, shipped().find(f"{name} (spell)") or name) for at, match, name in found if name]
    spells = [(at, match, name) for at, match, name in found if name and shipped().index[name].school in schools]
    if not (spells and sheet.list_shipped([{"name": name, "value": power} for _, _, name in spells], casters)):
        return False
    for at, match, _ in spells:
        prose.claim(at, match)
    prose.take_each("allowing_spells")
    return True


def _take_chosen(prose: Prose, name: str) -> list[str]:
    """Return the schools of `Magic (2 systems)`. Of a choice, the monster has them all and the GM picks."""
    wanted = pattern("magic_choice").search(name)
    schools = named_in("schools", prose.text) if wanted else []
    if wanted and len(schools) == number_of(wanted["n"]) and not prose.says("choice"):
        prose.take_each("schools_used")
    return schools


def _read_type(sheet: Filling, written: Written, text: str, power: int | None, casters: Sections) -> list[str]:
    """Read `Olden/Type: Wind`. The fairy is immune to that, and knows its spells up to its own level."""
    match = pattern("fairy_type").match(text)
    types = _types(match["type"]) if match else []
    elements = ["psychic" if each == "dark" else each for each in types if each != "light"]
    names = [*["Olden"] * bool(match and match["olden"]), *(f"{element.title()} Immunity" for element in elements)]
    if not types or not sheet.list_shipped([{"name": name} for name in names]):
        return []
    if power is not None and not _give(sheet, _FAIRY, {"level": sheet.level, "power": power}, casters, types):
        return []
    return [_FAIRY if power is not None else text]
