"""What follows from a creature's nature and shape, written into its sheet so that the log needs no rule to know it."""

from bolas.encounter.values import changed
from bolas.rules.sword_world.decisions.known_monsters import is_named
from bolas.rules.sword_world.facts.sheets import Character, Monster, Section

NEVER_WITH_LUNGS = ("undead", "construct", "magitech", "plant", "fairy")
_ALWAYS_WITH_LUNGS = ("humanoid", "barbarous", "mythical_beast", "daemon")


def settle(sheet: Character | Monster) -> Character | Monster:
    species = sheet.race if isinstance(sheet, Character) else sheet.name or sheet.id
    if "holds_breath" not in sheet.stated and is_named(species, "holds_breath"):
        sheet = changed(sheet, holds_breath=True)
    if isinstance(sheet, Character):
        return sheet
    return changed(
        sheet,
        has_lungs=sheet.has_lungs and ("has_lungs" in sheet.stated or _has_lungs(sheet)),
        sections=_with_heads_apart(sheet.sections),
    )


def _has_lungs(monster: Monster) -> bool:
    if monster.is_undead or monster.classification in NEVER_WITH_LUNGS:
        return False
    return not monster.breathes_water or monster.classification in _ALWAYS_WITH_LUNGS


def _with_heads_apart(sections: tuple[Section, ...]) -> tuple[Section, ...]:
    """Where some sections are heads, the others have neither head nor neck."""
    if all(section.uses != "head" for section in sections):
        return sections
    return tuple(
        each if each.uses == "head" else changed(each, lacks=tuple(dict.fromkeys((*each.lacks, "head", "neck"))))
        for each in sections
    )
