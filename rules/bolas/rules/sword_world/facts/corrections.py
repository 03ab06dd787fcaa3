"""Each change to Sword World's rulings, with the version that brought it."""

from bolas.encounter.authoring import Correction

VERSION = 3

# A sheet carries its abilities, and its lungs and heads are worked out as it comes into the fight (T30, T69).
SETTLED_SHEETS = Correction(2)
# An aim that names no section goes to the first standing one that has the location (T69).
AIM_FINDS_SECTION = Correction(2)
# A section that `uses` something held cannot attack while that is bound or dropped (T70).
SECTIONS_NEED_WEAPONS = Correction(2)
# An ally needs a free hand to take an Elf's or a Dwarf's (R8).
ALLY_NEEDS_A_HAND = Correction(2)
# A Work Skill under another Japanese name, such as キースミス, is the listed one and not the player's own.
OTHER_WORK_SKILL_NAMES = Correction(2)

# A gun of Power 0 shoots only enchanted bullets, and spells need no turn once the fight is over.
WHOLE_EVENINGS = Correction(2)
KEYS_OF_VERSION_2 = ("abilities", "magic", "items", "weak_point", "unique_skills")
"""No older log has these, so a sheet that joins an older fight with any of them brings its abilities along."""
