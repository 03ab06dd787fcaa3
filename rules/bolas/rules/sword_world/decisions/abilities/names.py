"""The names in Sword World's expressions. Each is a function of the scope, and of whom the name is about."""

import re
from math import ceil
from typing import Any

from bolas.encounter.abilities.expressions import Meaning
from bolas.encounter.authoring import InPlay, by_identity, normal_name, total_of
from bolas.rules.sword_world.decisions.space import space_of
from bolas.rules.sword_world.facts.abilities.definition import always_granted
from bolas.rules.sword_world.facts.abilities.primitives import CHOSEN, Load
from bolas.rules.sword_world.facts.basics.names import (
    CLASSES,
    CLASSIFICATIONS,
    FIRST_RACES,
    INTELLECTS,
    PERCEPTIONS,
    SCORES,
)
from bolas.rules.sword_world.facts.knowledge import knows
from bolas.rules.sword_world.facts.schools import magic_of
from bolas.rules.sword_world.facts.sheet_parts import IMPOSSIBLE, Listed
from bolas.rules.sword_world.facts.sheets import Character, Monster, Section
from bolas.rules.sword_world.facts.state import HOLD, Fighter, binding_by, riders_of, servants

Scope = InPlay[Any]
EARNED_BY = "earned by "
"""Before an ability's name, marks the moment of a further use that it has earned."""
_MARKS = ("barbarous", "clever", "exploit_weak_points", "golem", "olden")
_WING = re.compile(r"(?<![a-z])wing|翼", re.IGNORECASE)
_METRES_UNCOUNTED = {"normal": 10, "full": 20}
_UNRANKED_EARSHOT = 5
_CLEVER_FROM = 3  # The bonus of Intelligence 18.


def _on_sheet(key: str) -> Meaning:
    return lambda scope, who: getattr(who.sheet, key, None) or 0


def _of_moment(name: str) -> Meaning:
    return lambda scope, who: scope.moment.figure(name)


def _level_in(name: str) -> Meaning:
    return lambda scope, who: (
        who.sheet.level if isinstance(who.sheet, Monster) else (who.sheet.classes or {}).get(name, 0)
    )


def _value(scope: Scope, who: Fighter) -> int:
    stated = scope.granted.entry.value
    if scope.left is not None and scope.left.value is not None:
        return scope.left.value
    return stated if isinstance(stated, int) else 0 if stated == IMPOSSIBLE else scope.granted.ability.value or 0


def _magic_power(scope: Scope, who: Fighter) -> int:
    stated = scope.granted.entry.value if scope.granted.magic_power is None else scope.granted.magic_power
    if isinstance(stated, int) and who is scope.owner:
        return stated
    known = (each.magic_power for each in who.abilities if each.magic_power is not None)
    return max((*known, *(magic.power for magic in (who.sheet.magic or {}).values())), default=0)


def _god_rank(scope: Scope, who: Fighter) -> int:
    god = who.abilities.by_name.get(who.sheet.god or "")
    return (None, "minor", "major", "ancient").index(god and god.ability.god_rank)


def _school_level(scope: Scope, who: Fighter) -> int:
    schools = magic_of(who.sheet)
    being_cast = (each for each in schools if each in scope.moment.circumstances)
    magic = schools.get(scope.granted.ability.school or next(being_cast, ""))
    return int(magic.level if magic else who.sheet.level)


def _accuracy(scope: Scope, who: Fighter) -> int:
    """Return that of a skill's own section, or else of the first that has an attack."""
    sections = who.sheet.sections if isinstance(who.sheet, Monster) else ()
    own = [each.accuracy or 0 for each in sections if each.id == scope.granted.section]
    return (own or [each.accuracy for each in sections if each.accuracy is not None] or [0])[0]


def _guards_up(fighter: Fighter, entry: Listed) -> int:
    return sum(fighter.hp[each] > 0 for each in entry.all_guards)


def is_guarded(fighter: Fighter, entry: Listed) -> bool:
    return _guards_up(fighter, entry) >= (entry.guards_needed or len(entry.all_guards) or 1)


def _is_kin(scope: Scope, who: Fighter) -> bool:
    """Tell whether someone's species has one of the ability's words in it, or with none is its owner's."""
    species, own = (normal_name(getattr(each.sheet, "known_as", "")) for each in (who, scope.owner))
    words = scope.granted.ability.kin
    return any(normal_name(word) in species for word in words) if words else bool(own) and species == own


def _is_beside(scope: Scope, who: Fighter) -> bool:
    return not space_of(scope.state).are_apart(scope.state, scope.holder, who)


def _kin_beside(scope: Scope, who: Fighter) -> int:
    others = (each for each in scope.state.present() if each.conscious and not each.hidden)
    return sum(_is_kin(scope, each) and _is_beside(scope, each) for each in others if each.id != scope.holder.id)


FIGURES: dict[str, Meaning] = {
    "guards": lambda scope, who: _guards_up(scope.owner, scope.granted.entry),
    "kin_beside": _kin_beside,
    "hp": lambda scope, who: scope.secret(who, "hp", sum(who.hp.values())),
    "max_hp": lambda scope, who: sum(who.max_hp.values()),
    "mp": lambda scope, who: scope.secret(who, "counters", who.mp),
    "mp_spent": lambda scope, who: scope.secret(who, "counters", who.mp_spent),
    "mp_paid": _of_moment("mp_paid"),
    "max_mp": lambda scope, who: who.max_mp,
    "soulscars": _on_sheet("soulscars"),
    "intellect": lambda scope, who: INTELLECTS.index(getattr(who.sheet, "intellect", None) or "average"),
    "charges": lambda scope, who: scope.holder.uses_of(scope.granted.name),
    "success_value": lambda scope, who: (
        scope.moment.figure("success_value") or (scope.left and scope.left.potency) or 0
    ),
    "earshot": lambda scope, who: _UNRANKED_EARSHOT if who.sheet.earshot is None else who.sheet.earshot,
    "defense": lambda scope, who: (
        (getattr(who.sheet, "sections", None) or [who.sheet])[0].defense + total_of(who.effect_terms("defense"))
    ),
    "sections": lambda scope, who: len(who.hp),
    "school_level": _school_level,
    "mount_mp": lambda scope, who: scope.secret(who, "counters", scope.state[who.mount].mp) if who.mount else 0,
    "daemon_level": lambda scope, who: max(
        (each.sheet.level for each in servants(scope.state, who.id) if getattr(each.sheet, "chart", ())), default=0
    ),
    "speed": lambda scope, who: who.speed + total_of(who.effect_terms("speed")),
    "moved": lambda scope, who: ceil(who.walked) or _METRES_UNCOUNTED.get(who.movement, 0),
    "value": _value,
    "use_mp": _of_moment("use_mp"),
    "ranged_value": lambda scope, who: ranged if isinstance(ranged := scope.granted.entry.ranged, int) else 0,
    "magic_power": _magic_power,
    "god_rank": _god_rank,
    "accuracy": _accuracy,
    "weak_point": lambda scope, who: getattr(getattr(who.sheet, "weak_point", None), "bonus", 0),
    **{key: _on_sheet(key) for key in ("level", "fortitude", "willpower", *(f"{each}_bonus" for each in SCORES.names))},
    **{name: _of_moment(name) for name in ("damage_dealt", "margin", "dice_total")},
    **{name: _of_moment(name) for name in ("roll", "inflicted", "succumbed", "spell_level", "healed")},
    **{name: _level_in(name) for name in CLASSES.names},
}


def has_shield_in_use(fighter: Fighter) -> bool:
    shield = fighter.sheet.shield
    if shield is None or not shield.hands:
        return shield is not None
    is_bound = fighter.bindings and (
        fighter.is_bound("weapon", shield.id) or any(fighter.is_bound("arm", hand) for hand in shield.hands)
    )
    return fighter.items[shield.id] == "held" and not is_bound


def next_bullet(fighter: Fighter) -> str | None:
    """Return the spell on the bullet that a gun would fire next: the one that was enchanted first."""
    loads = fighter.abilities.lasting
    # What a bullet has left on its victim is no bullet.
    own = (each for each in fighter.effects if each.source == fighter.id or each.choice is None)
    return next((each.name for each in own if each.name in loads and loads[each.name][Load, ()]), None)


def _is_wing(section: Section) -> bool:
    return section.uses == "wings" or section.parts == ("wings",) or bool(_WING.search(section.id))


def _is_at_weak_point(scope: Scope, who: Fighter) -> bool:
    weak_point, given = getattr(who.sheet, "weak_point", None), scope.moment.circumstances
    # An Accuracy check knows what kind of damage is to come, but only damage meets that.
    return bool(
        weak_point and scope.opponent and weak_point.against in (("accuracy",) if "accuracy" in given else given)
    )


def _is_against_holder(scope: Scope, who: Fighter) -> bool:
    holding = (HOLD, scope.opponent and scope.opponent.id, scope.moment.opponent_section)
    return any((each.location, each.holder, each.weapon) == holding for each in who.bindings)


@by_identity
def _marks(abilities: Any) -> set[str]:
    return always_granted(each.ability for each in abilities)


def _is_a(name: str) -> Meaning:
    def is_so(scope: Scope, who: Fighter) -> bool:
        sheet = who.sheet
        if name in _MARKS and name in _marks(who.abilities):
            return True
        if isinstance(sheet, Monster):
            return name == sheet.nature
        if name == "humanoid":
            return "barbarous" not in _marks(who.abilities)
        return name == sheet.race or (name == "clever" and sheet.intelligence_bonus >= _CLEVER_FROM)

    return is_so


_KINDS = (*CLASSIFICATIONS.names, *FIRST_RACES, *_MARKS)
CONDITIONS: dict[str, Meaning] = {
    **{name: _is_a(name) for name in _KINDS},
    "magic_sense": lambda scope, who: getattr(who.sheet, "perception", None) == "magic",
    # A racial trait improves with this, which is 0 where the table does not play that rule.
    "trait_level": lambda scope, who: (
        who.sheet.level * (isinstance(who.sheet, Character) and scope.state.options.improved_racial_traits)
    ),
    "alternate": lambda scope, who: "alternate" in who.stances.values(),
    "flying": lambda scope, who: "flying" in who.stances.values(),
    "performed": lambda scope, who: who.has_used("song", "finale"),
    "machine_sense": lambda scope, who: PERCEPTIONS.find(getattr(who.sheet, "perception", None) or "") == "mechanical",
    "metal_armor": lambda scope, who: who.sheet.metal_armor,
    "monster": lambda scope, who: isinstance(who.sheet, Monster),
    "unconscious": lambda scope, who: not who.conscious,
    "user": lambda scope, who: who.id == scope.owner.id,
    "acted": lambda scope, who: bool(who.majors_spent or who.used or who.declared),
    "same_god": lambda scope, who: who.sheet.god is not None and who.sheet.god == scope.owner.sheet.god,
    "friend": lambda scope, who: who.side == scope.owner.side,
    CHOSEN: lambda scope, who: scope.left is not None and scope.left.choice in scope.moment.circumstances,
    "from_near": lambda scope, who: scope.moment.circumstances & {"melee", "long_reach"} == {"melee"},
    "from_afar": lambda scope, who: not scope.moment.circumstances.isdisjoint(("ranged", "long_reach")),
    "submerged": lambda scope, who: who.submerged,
    "sunlight": lambda scope, who: bool(scope.state.options.sunlight),
    "snow": lambda scope, who: scope.state.options.ground == "snow",
    "wings_bound": lambda scope, who: who.is_bound("special", "wings"),
    "wing_down": lambda scope, who: any(
        _is_wing(each) and who.hp[each.id] <= 0 for each in getattr(who.sheet, "sections", ())
    ),
    "shield_in_hand": lambda scope, who: has_shield_in_use(who),
    "mount": _on_sheet("mount"),
    "mounted": lambda scope, who: who.mount is not None,
    "ridden": lambda scope, who: bool(riders_of(scope.state, who)),
    "charted": lambda scope, who: bool(getattr(who.sheet, "chart", ())),
    "servant": lambda scope, who: who.sheet.owner is not None,
    "own_servant": lambda scope, who: who.sheet.owner == scope.owner.id,
    "gone": lambda scope, who: not who.is_present,
    "won_initiative": lambda scope, who: who.won_initiative and who.side == scope.state.sides[0],
    "has_a_hold": lambda scope, who: binding_by(scope.state, who.id, scope.moment.section or "") is not None,
    "own_weakness": lambda scope, who: getattr(who.sheet, "weakness", None) in scope.moment.circumstances,
    "own_element": lambda scope, who: getattr(who.sheet, "element", None) in scope.moment.circumstances,
    "at_weak_point": _is_at_weak_point,
    "weak_point_known": lambda scope, who: bool(
        getattr(who.sheet, "weak_point", None)
        and scope.opponent
        and knows(scope.state, (scope.holder if who is scope.opponent else scope.opponent).side, who, "weak_point")
    ),
    "guarded": lambda scope, who: is_guarded(scope.owner, scope.granted.entry),
    "kin": _is_kin,
    "beside": _is_beside,
    "value_impossible": lambda scope, who: scope.granted.entry.value == IMPOSSIBLE,
    "ranged_impossible": lambda scope, who: scope.granted.entry.ranged == IMPOSSIBLE,
    "listed_element": lambda scope, who: scope.granted.entry.named_element in scope.moment.circumstances,
    "own_extra": lambda scope, who: EARNED_BY + scope.granted.name in scope.moment.circumstances,
    "source_down": lambda scope, who: not scope.owner.active,
    "loaded": lambda scope, who: scope.granted.name == next_bullet(who),
    "against_source": lambda scope, who: scope.opponent is not None and scope.opponent.id == scope.owner.id,
    "against_declared": lambda scope, who: (
        scope.opponent is not None
        and any(link.other == scope.opponent.id for link in scope.owner.linked(scope.granted.name))
    ),
    "against_holder": _is_against_holder,
}

ALIASES = {
    "level_6": "trait_level >= 6",
    "level_11": "trait_level >= 11",
    "first_round": "round == 1",
    "won_by_3": "margin >= 3",
    "high_dice": "dice_total >= 10",
    **{f"against_{count}_sections": f"opponent.sections >= {count}" for count in (2, 3, 4)},
    **{f"against_{name}": f"opponent.{name}" for name in (*_KINDS, "magic_sense")},
}
"""The words that are short for an expression."""
