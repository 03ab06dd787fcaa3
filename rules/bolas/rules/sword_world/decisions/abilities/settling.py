"""Writes a creature's abilities, and what follows from its nature, into its sheet, so that its log stands alone."""

from bolas.encounter.authoring import Vocabulary, changed
from bolas.rules.sword_world.facts.abilities.definition import always_granted
from bolas.rules.sword_world.facts.abilities.granting import look_up
from bolas.rules.sword_world.facts.abilities.library import FEATS, shipped
from bolas.rules.sword_world.facts.names import RACES
from bolas.rules.sword_world.facts.options import Options
from bolas.rules.sword_world.facts.sheets import SKILLS, Character, Monster, Section
from bolas.rules.sword_world.facts.work_skills import under_listed_names

_ALWAYS_WITH_LUNGS = ("humanoid", "barbarous", "mythical_beast", "daemon")


def own_names(options: Options) -> dict[Vocabulary, Vocabulary]:
    if not options.library:
        return {}
    library = options.abilities
    own = {
        name: spellings
        for name, spellings in library.spellings.items()
        if library.abilities[name] != shipped().abilities.get(name)
    }
    races = {race: () for name in own for race in library.abilities[name].races if RACES.find(race) is None}
    return {FEATS: FEATS.extended(own), SKILLS: SKILLS.extended(own), RACES: RACES.extended(races)}


def settle(sheet: Character | Monster, options: Options) -> Character | Monster:
    definitions = look_up(sheet, options.abilities)
    grants = always_granted(definitions.values())
    gills = isinstance(sheet, Monster) and sheet.breathes_water and sheet.nature not in _ALWAYS_WITH_LUNGS
    natural = {
        "holds_breath": sheet.holds_breath or "hold_breath" in grants,
        "has_lungs": sheet.has_lungs and not (gills or "no_lungs" in grants),
    }
    sheet = changed(sheet, definitions=definitions, **{key: natural[key] for key in natural if key not in sheet.stated})
    if isinstance(sheet, Monster):
        return changed(sheet, sections=_with_heads_apart(sheet.sections))
    return changed(sheet, work_skills=under_listed_names(sheet.work_skills))


def _with_heads_apart(sections: tuple[Section, ...]) -> tuple[Section, ...]:
    """Where some sections are heads, the others have neither head nor neck."""
    if all(section.uses != "head" for section in sections):
        return sections
    return tuple(
        each if each.uses == "head" else changed(each, lacks=tuple(dict.fromkeys((*each.lacks, "head", "neck"))))
        for each in sections
    )
