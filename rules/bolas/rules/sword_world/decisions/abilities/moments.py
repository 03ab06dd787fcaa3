"""What is going on when the rules ask about abilities."""

import re
from collections.abc import Iterator, Sequence

from bolas.encounter.authoring import frozen
from bolas.rules.sword_world.decisions.abilities.remembering import by_identity
from bolas.rules.sword_world.facts.abilities.circumstances import MARKS, MOST_SECTIONS_TOLD, OF_THE_MOMENT
from bolas.rules.sword_world.facts.abilities.definition import always_granted
from bolas.rules.sword_world.facts.abilities.primitives import Conditional, Load
from bolas.rules.sword_world.facts.granting import Granted
from bolas.rules.sword_world.facts.knowledge import knows
from bolas.rules.sword_world.facts.sheet_parts import IMPOSSIBLE
from bolas.rules.sword_world.facts.sheets import Character, Monster, Section
from bolas.rules.sword_world.facts.state import HOLD, WON_INITIATIVE, Fight, Fighter

_IMPROVED_AT = {6: "level_6", 11: "level_11"}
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
        if not any(circumstances):
            return self
        more = self.circumstances.union(filter(None, circumstances))
        return Moment(more, self.opponent, self.section, self.opponent_section)

    def turned(self, owner: Fighter) -> "Moment":
        """Return the same moment from the other end, where its `owner` is the opponent."""
        return Moment(self.circumstances, owner, self.opponent_section, self.section)


ANY_MOMENT = Moment()


def is_ruled_out(effect: Conditional, fighter: Fighter, moment: Moment) -> bool:
    """Tell at a glance that an effect does not apply, which spares working out all the circumstances."""
    level, needed, one_of = _prerequisites(effect)
    given = moment.circumstances
    return fighter.sheet.level < level or not needed <= given or (bool(one_of) and one_of.isdisjoint(given))


@by_identity
def _prerequisites(effect: Conditional) -> tuple[int, frozenset[str], frozenset[str]]:
    level = max((level for level, name in _IMPROVED_AT.items() if name in effect.when), default=0)
    one_of = frozenset(effect.when_any)
    return level, OF_THE_MOMENT.intersection(effect.when), one_of if one_of <= OF_THE_MOMENT else frozenset()


def circumstances_of(state: Fight, fighter: Fighter, moment: Moment) -> frozenset[str]:
    """Return all that holds for a combatant at a moment."""
    sheet, opponent, given = fighter.sheet, moment.opponent, moment.circumstances
    holds = {
        "submerged": fighter.submerged,
        "wings_bound": fighter.is_bound("special", "wings"),
        "shield_in_hand": has_shield_in_use(fighter),
        "first_round": state.round == 1,
        "won_initiative": bool(fighter.tally(WON_INITIATIVE)),
    }
    if isinstance(sheet, Character):
        for level, name in _IMPROVED_AT.items():
            holds[name] = sheet.level >= level and state.options.improved_racial_traits
        holds["own_weakness"] = sheet.weakness in given
    else:
        holds["own_element"] = sheet.element in given
        holds["wing_down"] = any(fighter.hp[each.id] <= 0 and _is_wing(each) for each in sheet.sections)
        if sheet.weak_point is not None and opponent is not None:
            # An Accuracy check knows what kind of damage is to come, but only damage meets that.
            kinds = ("accuracy",) if "accuracy" in given else given
            holds["at_weak_point"] = sheet.weak_point.against in kinds
            holds["weak_point_known"] = knows(state, opponent.side, fighter, "weak_point")
    own = (*fighter.stances.values(), fighter.posture, *filter(holds.get, holds))
    return given.union(own, _as_opponent(opponent.sheet), _marks(opponent.abilities)) if opponent else given.union(own)


def has_shield_in_use(fighter: Fighter) -> bool:
    shield = fighter.sheet.shield
    if shield is None or not shield.hands:
        return shield is not None
    is_bound = fighter.bindings and (
        fighter.is_bound("weapon", shield.id) or any(fighter.is_bound("arm", hand) for hand in shield.hands)
    )
    return fighter.items[shield.id] == "held" and not is_bound


def _is_wing(section: Section) -> bool:
    return section.uses == "wings" or section.parts == ("wings",) or bool(_WING.search(section.id))


@by_identity
def _marks(abilities: Sequence[Granted]) -> list[str]:
    return [f"against_{each}" for each in always_granted(each.ability for each in abilities) if each in MARKS]


@by_identity
def _as_opponent(sheet: Character | Monster) -> list[str]:
    if isinstance(sheet, Character):
        is_clever = sheet.intelligence_bonus >= _CLEVER_FROM
        return ["against_humanoid", f"against_{sheet.race}", *["against_clever"] * is_clever]
    counts = (f"against_{count}_sections" for count in range(2, min(len(sheet.sections), MOST_SECTIONS_TOLD) + 1))
    return [*counts, f"against_{sheet.nature}", *["against_magic_sense"] * (sheet.perception == "magic")]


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
    if fighter.effects and granted.name == next_bullet(fighter):
        yield "loaded"
    if opponent is None:
        return
    if opponent.id == owner.id:
        yield "against_source"
    if owner.links and any(link.other == opponent.id for link in owner.linked(granted.name)):
        yield "against_declared"
    if fighter.bindings and any(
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
