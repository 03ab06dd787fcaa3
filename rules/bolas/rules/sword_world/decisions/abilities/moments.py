"""What is going on when the rules ask about abilities."""

import re
from collections.abc import Iterator

from bolas.encounter.authoring import changed, frozen
from bolas.rules.sword_world.facts.abilities.circumstances import MARKS, MOST_SECTIONS_TOLD
from bolas.rules.sword_world.facts.abilities.definition import always_granted
from bolas.rules.sword_world.facts.abilities.primitives import Load
from bolas.rules.sword_world.facts.granting import Granted
from bolas.rules.sword_world.facts.knowledge import knows
from bolas.rules.sword_world.facts.sheet_parts import IMPOSSIBLE
from bolas.rules.sword_world.facts.sheets import Character, Section
from bolas.rules.sword_world.facts.state import HOLD, WON_INITIATIVE, Fight, Fighter

_IMPROVED_AT = (6, 11)
_WING = re.compile(r"(?<![a-z])wing|翼", re.IGNORECASE)
_CLEVER_FROM = 3  # The bonus of Intelligence 18.


@frozen
class Moment:
    """The circumstances of one roll or blow, with the `opponent` and the sections of both in it, if any."""

    circumstances: frozenset[str] = frozenset()
    opponent: Fighter | None = None
    section: str | None = None
    opponent_section: str | None = None

    def with_also(self, *circumstances: str | None) -> "Moment":
        return changed(self, circumstances=self.circumstances | {each for each in circumstances if each})

    def turned(self, owner: Fighter) -> "Moment":
        """Return the same moment from the other end, where its `owner` is the opponent."""
        return Moment(self.circumstances, owner, self.opponent_section, self.section)


ANY_MOMENT = Moment()


def circumstances_of(state: Fight, fighter: Fighter, moment: Moment) -> frozenset[str]:
    """Return all that holds for a combatant at a moment."""
    sheet, opponent = fighter.sheet, moment.opponent
    holds = {
        "submerged": fighter.submerged,
        "wings_bound": fighter.is_bound("special", "wings"),
        "shield_in_hand": has_shield_in_use(fighter),
        "first_round": state.round == 1,
        "won_initiative": bool(fighter.tally(WON_INITIATIVE)),
    }
    if isinstance(sheet, Character):
        holds |= {
            f"level_{each}": sheet.level >= each and state.options.improved_racial_traits for each in _IMPROVED_AT
        }
        holds["own_weakness"] = sheet.weakness in moment.circumstances
    else:
        holds["own_element"] = sheet.element in moment.circumstances
        holds["wing_down"] = any(fighter.hp[each.id] <= 0 and _is_wing(each) for each in sheet.sections)
        if sheet.weak_point is not None and opponent is not None:
            # An Accuracy check knows what kind of damage is to come, but only damage meets that.
            kinds = ("accuracy",) if "accuracy" in moment.circumstances else moment.circumstances
            holds["at_weak_point"] = sheet.weak_point.against in kinds
            holds["weak_point_known"] = knows(state, opponent.side, fighter, "weak_point")
    own = (*fighter.stances.values(), fighter.posture, *filter(holds.get, holds))
    return moment.circumstances.union(own, _against(opponent) if opponent else ())


def has_shield_in_use(fighter: Fighter) -> bool:
    shield = fighter.sheet.shield
    if shield is None or not shield.hands:
        return shield is not None
    is_bound = fighter.is_bound("weapon", shield.id) or any(fighter.is_bound("arm", hand) for hand in shield.hands)
    return fighter.items[shield.id] == "held" and not is_bound


def _is_wing(section: Section) -> bool:
    return section.uses == "wings" or section.parts == ("wings",) or bool(_WING.search(section.id))


def _against(opponent: Fighter) -> Iterator[str]:
    sheet = opponent.sheet
    yield from (f"against_{count}_sections" for count in range(2, min(len(opponent.hp), MOST_SECTIONS_TOLD) + 1))
    yield from (
        f"against_{each}" for each in always_granted(each.ability for each in opponent.abilities) if each in MARKS
    )
    if isinstance(sheet, Character):
        yield from ("against_humanoid", f"against_{sheet.race}")
        if sheet.intelligence_bonus >= _CLEVER_FROM:
            yield "against_clever"
    else:
        yield f"against_{sheet.nature}"
        if sheet.perception == "magic":
            yield "against_magic_sense"


def circumstances_of_ability(fighter: Fighter, granted: Granted, owner: Fighter, moment: Moment) -> Iterator[str]:
    """Yield what holds for one ability of an `owner`'s that bears on a combatant."""
    entry, opponent = granted.entry, moment.opponent
    if entry.guard is not None and owner.hp[entry.guard] > 0:
        yield "guarded"
    if entry.value == IMPOSSIBLE:
        yield "value_impossible"
    if entry.ranged == IMPOSSIBLE:
        yield "ranged_impossible"
    if entry.named_element in moment.circumstances:
        yield "listed_element"
    if not owner.active:
        yield "source_down"
    if granted.name == next_bullet(fighter):
        yield "loaded"
    if opponent is None:
        return
    if opponent.id == owner.id:
        yield "against_source"
    if any(link.other == opponent.id for link in owner.linked(granted.name)):
        yield "against_declared"
    if any(
        (each.location, each.holder, each.weapon) == (HOLD, opponent.id, moment.opponent_section)
        for each in fighter.bindings
    ):
        yield "against_holder"


def next_bullet(fighter: Fighter) -> str | None:
    """Return the spell on the bullet that a gun would fire next: the one that was enchanted first."""
    loads = [
        each.name for each in fighter.abilities if any(isinstance(effect, Load) for effect in each.ability.lasting)
    ]
    return next((effect.name for effect in fighter.effects if effect.name in loads), None)
