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

# What a combatant counts is logged as an event of its own kind, and an effect that is not there cannot end.
NO_TALLIES = Correction(3)
# Each casting keeps its own strength and time, and each declaration its own penalty.
CASTINGS_APART = Correction(3)
# A helpful spell that is centred on its caster covers them, whoever is named.
CASTER_AT_THE_CENTRE = Correction(3)
# A skill's magic damage takes no bonus that was meant for other figures.
ONLY_BONUSES_TO_DAMAGE = Correction(3)
# A trigger's condition is judged as its turn comes, after the triggers before it.
TRIGGERS_IN_TURN = Correction(3)
# A state follows a standing effect, an aura or a condition, and not only an effect's beginning and end.
STATES_FOLLOW_EFFECTS = Correction(3)
# Whoever wins the initiative is noted for any ability that asks, under `unless` and `when_any` too.
ANY_ASKING_OF_INITIATIVE = Correction(3)
# The GM is reminded of a manual ability, and one that Bolas does not know is taken to be manual.
REMINDERS = Correction(3)
