"""What kind of blow a weapon or a section strikes, as abilities see it."""

from collections.abc import Iterator
from typing import Literal

from bolas.encounter.authoring import Moment, by_identity
from bolas.rules.sword_world.decisions.abilities.in_play import in_play
from bolas.rules.sword_world.decisions.combat.guns import is_gun
from bolas.rules.sword_world.decisions.combat.weapons import entangles, is_melee
from bolas.rules.sword_world.decisions.space import space_of
from bolas.rules.sword_world.decisions.turns.targets import Struck
from bolas.rules.sword_world.facts.abilities.primitives import CHOSEN, Imbue
from bolas.rules.sword_world.facts.basics.gear import Weapon
from bolas.rules.sword_world.facts.basics.names import ELEMENTS
from bolas.rules.sword_world.facts.sheets import Section
from bolas.rules.sword_world.facts.state import Fight, Fighter

_EDGED = ("sword", "axe", "spear", "bow", "crossbow", "throw")
_ENTANGLING = frozenset({"entangling"})
_THROWN_METRES = 10
_WITHOUT_STRENGTH = ("crossbow", "gun")


def blow_of(state: Fight, attacker: Fighter, section: str, weapon: Weapon | Section, at: Struck | None) -> Moment:
    """Return the moment of an attack: on one target, or with None on several."""
    circumstances = _nature_of(weapon) | _ENTANGLING if entangles(state, weapon) else _nature_of(weapon)
    moment = Moment(circumstances, at and state.combatants[at.who], section, at and at.section)
    for each in in_play(state, attacker, Imbue, moment):
        words = {(each.left and each.left.choice) or word if word == CHOSEN else word for word in each.effect.imbue}
        replaced = ELEMENTS.names.keys() if ELEMENTS.names.keys() & words else ()
        moment = moment._replace(circumstances=moment.circumstances.difference(replaced).union(words))
    return moment


@by_identity
def _nature_of(weapon: Weapon | Section) -> frozenset[str]:
    return frozenset(filter(None, _circumstances(weapon)))


def _circumstances(weapon: Weapon | Section) -> Iterator[str | None]:
    yield from ("attack", "melee" if is_melee(weapon) else "ranged", weapon.element, damage_kind(weapon))
    if isinstance(weapon, Section):
        yield from ("natural", "edged" if weapon.edged else "bludgeoning", "tail" if weapon.uses == "tail" else None)
        return
    style = weapon.unarmed_style
    is_edged = weapon.category in _EDGED if weapon.edged is None else weapon.edged
    yield from (weapon.category or "other", style, "tail" if weapon.uses == "tail" else None)
    yield "two_handed" if weapon.hand == "both" or style == "body_throw" else "one_handed"
    yield "edged" if is_edged else None if damage_kind(weapon) == "magic" else "bludgeoning"
    yield from ("silver" if weapon.silver else None, "magic_weapon" if weapon.magic else None)


def damage_kind(weapon: Weapon | Section) -> Literal["physical", "magic"]:
    return "magic" if weapon.magic_damage or is_gun(weapon) else "physical"


def damage_stats(weapon: Weapon | Section) -> list[str]:
    """Return the figures whose changes reach a weapon's damage."""
    takes_strength = not (isinstance(weapon, Weapon) and weapon.category in _WITHOUT_STRENGTH)
    return ["damage", f"{damage_kind(weapon)}_damage", *["strength_bonus"] * takes_strength]


def metres_of(state: Fight, weapon: Weapon | Section) -> int | None:
    """Return how far a weapon reaches: 0 for melee reach, and None for any distance."""
    if isinstance(weapon, Section) or is_melee(weapon):
        return space_of(state).range_of(weapon.range, "melee" if is_melee(weapon) else "long")
    stated = _THROWN_METRES if weapon.range is None and weapon.thrown else weapon.range
    return space_of(state).range_of(stated, "short" if is_gun(weapon) and weapon.hand != "both" else "long")
