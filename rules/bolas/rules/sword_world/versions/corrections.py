"""Each change to Sword World's rulings, with the version that brought it and what held `before`."""

from collections.abc import Callable
from typing import Any

from bolas.encounter.authoring import Correction, Effect, EffectEnded, Resolution, end_castings, player_of
from bolas.rules.sword_world.facts.state import WON_INITIATIVE

VERSION = 3


def _asks_under_when_alone(res: Resolution[Any], who: str) -> bool:
    return any(WON_INITIATIVE in effect.when for _, effect in res[who].abilities.effects.all)


def _end_even_if_never_cast(
    res: Resolution[Any], who: str, name: str, cause: str, ends: Callable[[Effect], bool]
) -> None:
    if res[who].castings(name):
        end_castings(res, who, name, cause, ends)
    else:
        res.emit(EffectEnded(who, name, cause))


# A sheet carries its abilities, and its lungs and heads are worked out as it comes into the fight (T30, T69).
SETTLED_SHEETS = Correction(2)
# An aim that names no section goes to the first standing one that has the location (T69).
AIM_FINDS_SECTION = Correction(2, before=lambda state, target, spot, otherwise: otherwise)
# A section that `uses` something held cannot attack while that is bound or dropped (T70).
SECTIONS_NEED_WEAPONS = Correction(2)
# An ally needs a free hand to take an Elf's or a Dwarf's (R8).
ALLY_NEEDS_A_HAND = Correction(2, before=1)
# A Work Skill under another Japanese name, such as キースミス, is the listed one and not the player's own.
OTHER_WORK_SKILL_NAMES = Correction(2, before=lambda state, skill: skill)
# A gun of Power 0 shoots only enchanted bullets, and any gun only as many as it holds.
GUNS_NEED_BULLETS = Correction(2)
# Spells, first aid and searching need no turn once the fight is over.
NO_TURNS_AFTERWARDS = Correction(2, before=False)
# A throw takes both hands as they are, and nothing is drawn for it.
THROWS_ARE_BARE_HANDED = Correction(2, before=False)
# What one effect does to a check several times over is one term.
ONE_TERM_FOR_AN_EFFECT = Correction(2, before=lambda state, terms: list(terms))
# A roll on the Power Table names every ability that changed it, and not only the first.
POWER_ROLLS_NAME_ALL = Correction(2)
# Whoever is proof against an element is spared an ally's effect of it too.
PROOF_AGAINST_FRIENDS = Correction(2)
# An effect that is cast again keeps the longer of the two durations.
LONGER_DURATION_STAYS = Correction(2)

KEYS_OF_VERSION_2 = ("abilities", "magic", "items", "weak_point", "unique_skills")
"""No older log has these, so a sheet that joins an older fight with any of them brings its abilities along."""

# What a combatant counts is logged as an event of its own kind.
NO_TALLIES = Correction(3)
# Each casting keeps its own strength and time, and each declaration its own penalty.
CASTINGS_APART = Correction(3)
# A monster's magic belongs to one section, unless its sheet names more.
ONE_SECTION_CASTS = Correction(3)
# A helpful spell that is centred on its caster covers them, whoever is named.
CASTER_AT_THE_CENTRE = Correction(3, before=False)
# A harmful circle about its user, with nobody named, is not aimed at them.
BURSTS_SPARE_THEIR_USER = Correction(3, before=False)
# A skill's magic damage takes no bonus that was meant for other figures.
ONLY_BONUSES_TO_DAMAGE = Correction(3)
# A trigger's condition is judged as its turn comes, after the triggers before it.
TRIGGERS_IN_TURN = Correction(3)
# Where nobody can act, rounds go by for as long as a trigger or a condition might free someone.
IDLE_ROUNDS_MAY_FREE = Correction(3)
# An effect that `ends` with an attack does so for a plain bonus too, and not for a trigger that awaits a turn.
PLAIN_BONUSES_ARE_SPENT = Correction(3)
# Whoever ignores a use's damage is also spared what it leaves, and a fall.
PROOF_AGAINST_ALL_OF_IT = Correction(3)
# The trigger of an effect that is on some sections harms or heals those, and no others.
TRIGGERS_KEEP_TO_SECTIONS = Correction(3)
# Another standard value serves for Evasion, resistance and Monster Knowledge too.
BASES_FOR_EVERY_CHECK = Correction(3, before=lambda state, fighter, usual, moment: usual)
# A trigger does no more to someone who has died of it.
VERBS_IN_TURN = Correction(3)
# What a trigger leaves may add the `damage_dealt` by its blow, which was always 0.
LASTING_KNOWS_THE_BLOW = Correction(3)
# A state follows a standing effect, an aura or a condition, and not only an effect's beginning and end.
STATES_FOLLOW_EFFECTS = Correction(3, before=lambda res: player_of(res).catch_up(res, with_auras=False))
# The audit holds each imposed state to the effects that it follows from.
IMPOSED_STATES_ARE_AUDITED = Correction(3, before=lambda state, fighter: {})
# Whoever wins the initiative is noted for any ability that asks, under `unless` and `when_any` too.
ANY_ASKING_OF_INITIATIVE = Correction(3, before=_asks_under_when_alone)
# The GM is reminded of a manual ability, and one that Bolas does not know is taken to be manual.
REMINDERS = Correction(3)
# A Monster Knowledge check has the monster as its opponent.
KNOWLEDGE_IS_OF_SOMEONE = Correction(3)
# An evocation and a Full Move cannot share a turn.
EVOKERS_DO_NOT_RUN = Correction(3)
# What an evocation leaves keeps its success value, which a cure must beat.
EVOCATIONS_ARE_CONTESTED = Correction(3)
# Waking a sleeper or firing a bullet tells of no ending where a standing effect was the cause.
ONLY_CASTINGS_END = Correction(3, before=_end_even_if_never_cast)
# A trigger at a hit knows whether the damage was critical, and its dice's total.
HITS_KNOW_THEIR_DICE = Correction(3)
# What was left by someone who has no turn runs out with their side's turns, and not with the round.
LOST_TURNS_STILL_COUNT = Correction(3)
# A bonus to the first roll on the Power Table is not named on the rolls after a critical.
REROLLS_NAME_THEIR_OWN = Correction(3)
# A cure that finds nothing to end says so.
IDLE_CURES_ARE_TOLD = Correction(3)
# In a use's standard value, `value` is that of the cards' rank, as it is in its amounts.
RANK_COUNTS_IN_THE_CHECK = Correction(3)
