"""Who may attack with what: hands, bindings, proficiency, Strength, and two weapons at once."""

from collections.abc import Sequence
from typing import TypeVar

from bolas.encounter.authoring import Moment, Refused, since
from bolas.rules.sword_world.decisions.abilities.cache import for_one_state
from bolas.rules.sword_world.decisions.abilities.in_play import may
from bolas.rules.sword_world.decisions.combat.guns import check_can_fire
from bolas.rules.sword_world.decisions.combat.items import check_can_draw
from bolas.rules.sword_world.decisions.tangling.holds import held_by
from bolas.rules.sword_world.decisions.turns.actions import check_limited_move
from bolas.rules.sword_world.decisions.turns.lookup import check_known_item
from bolas.rules.sword_world.facts.abilities.library import feat_that_grants
from bolas.rules.sword_world.facts.abilities.primitives import Permission
from bolas.rules.sword_world.facts.basics.gear import Tool, Weapon
from bolas.rules.sword_world.facts.sheets import Character, Monster, Section
from bolas.rules.sword_world.facts.state import Fight, Fighter, binding_by
from bolas.rules.sword_world.versions.corrections import SECTIONS_NEED_WEAPONS, THROWS_ARE_BARE_HANDED

Arm = TypeVar("Arm", bound=Weapon | Section)
DUAL_WIELDING_PENALTY = -2
DUAL_WIELDING_STRENGTH = {"2.0": 15, "2.5": 20}
UNTRAINED_STRENGTH = 10
_RANKS: dict[str, Permission] = {"A": "rank_a", "S": "rank_s", "SS": "rank_ss"}
_SHOT = ("bow", "crossbow", "blowgun", "gun")


def entangles(state: Fight, weapon: Weapon | Section) -> bool:
    tangling = isinstance(weapon, Weapon) and weapon.category == "tangling"
    return bool(state.options.tangling) and (tangling or weapon.entangles)


def item_in(weapon: Weapon | Section) -> str:
    """Return the id under which a weapon makes its bindings, whichever way it is gripped."""
    return weapon.item if isinstance(weapon, Weapon) else weapon.id


def is_melee(weapon: Weapon | Section) -> bool:
    return not (weapon.ranged if isinstance(weapon, Section) else weapon.thrown or weapon.category in _SHOT)


@since(THROWS_ARE_BARE_HANDED)
def is_bare_handed(state: Fight, weapon: Weapon | Section) -> bool:
    """Tell whether an attack takes both hands as they are: nothing is drawn for it, and only fists may fill them."""
    return isinstance(weapon, Weapon) and weapon.unarmed_style == "body_throw"


@for_one_state
def find_weapon(state: Fight, fighter: Fighter, weapon_id: str | None) -> Weapon:
    """Return the weapon named, or by default the first in hand that can be used, and refuse it if it cannot."""
    weapons = fighter.sheet.weapons
    if weapon_id is not None:
        check_known_item(state, fighter, weapon_id, "weapon")
        options = [weapon for weapon in weapons if weapon.id == weapon_id]
    else:
        options = [weapon for weapon in weapons if fighter.items.get(weapon.item, "held") == "held"]
    return first_usable(state, fighter, options)


def first_usable(state: Fight, fighter: Fighter, options: Sequence[Arm]) -> Arm:
    """Return the first of some weapons or sections that can attack, or refuse the first."""
    refusals = []
    for each in options:
        try:
            if isinstance(each, Weapon):
                _check_usable(state, fighter, each)
            elif each.capacity and fighter.fired.get(each.id, 0) >= each.capacity:
                raise Refused("must_reload", weapon=each.id)
            else:
                _check_at_hand(state, fighter, each)
        except Refused as refusal:
            refusals.append(refusal)
        else:
            return each
    raise refusals[0] if refusals else Refused("no_weapon", who=fighter.id)


def thing_swung(state: Fight, fighter: Fighter, weapon: Weapon | Section) -> Tool | None:
    """Return what must be in hand for an attack. A fist, a fang or a tail needs nothing."""
    if isinstance(weapon, Weapon):
        return Tool(id=weapon.same_as, hand=weapon.hand) if weapon.same_as else weapon if weapon.hands else None
    return _wielded(state, fighter, weapon)


@since(SECTIONS_NEED_WEAPONS)
def _wielded(state: Fight, fighter: Fighter, section: Section) -> Tool | None:
    return fighter.sheet.wielded_by(section) if isinstance(fighter.sheet, Monster) else None


def check_not_entangling(state: Fight, fighter: Fighter, weapon_id: str) -> None:
    line = binding_by(state, fighter.id, weapon_id)
    if line is not None:
        raise Refused("weapon_entangling", weapon=weapon_id, who=line[0].id)


def _check_at_hand(state: Fight, fighter: Fighter, weapon: Weapon | Section) -> None:
    thing = thing_swung(state, fighter, weapon) or weapon
    item_state = fighter.items.get(thing.id) if isinstance(thing, Tool) else None
    if item_state == "dropped":
        raise Refused("not_holding", who=fighter.id, item=thing.id)
    if item_state == "stowed" or (isinstance(weapon, Weapon) and weapon.same_as):
        check_can_draw(state, fighter, weapon.id if isinstance(weapon, Weapon) else thing.id)
    for each in (weapon, thing):
        if held_by(state, fighter.id, each.id) is None:
            check_not_entangling(state, fighter, each.id)
    if isinstance(thing, Tool) and fighter.is_bound("weapon", thing.id):
        raise Refused("item_bound", who=fighter.id, item=thing.id)


def _check_usable(state: Fight, fighter: Fighter, weapon: Weapon) -> None:
    _check_at_hand(state, fighter, weapon)
    if is_bare_handed(state, weapon):
        _check_only_fists(fighter)
    if weapon.category in _SHOT:
        check_limited_move(fighter)
    check_can_fire(state, fighter, [weapon])
    tangling = weapon.category == "tangling" and state.options.tangling
    if tangling and weapon.rank == "B":
        raise Refused("no_b_rank", weapon=weapon.id)
    if isinstance(fighter.sheet, Character):
        _check_training(state, fighter, weapon, tangling=tangling)


def _check_only_fists(fighter: Fighter) -> None:
    unarmed = [each.id for each in fighter.sheet.weapons if each.category == "wrestling"]
    for item in (each for each in fighter.holding if each not in unarmed):
        raise Refused("hand_full", who=fighter.id, item=item)


def _check_training(state: Fight, fighter: Fighter, weapon: Weapon, *, tangling: bool) -> None:
    permission = _RANKS.get(weapon.rank or ("A" if tangling else "B"))
    needed, strength = weapon.required_strength, getattr(fighter.sheet, "strength", None)
    category = weapon.category or "other"
    moment = Moment().with_also(category, "entangling" if tangling else None)
    if permission is not None and not may(state, fighter, permission, moment):
        # Under 2.0, Strength can make up for the feat with any category but this one.
        if tangling or state.options.edition == "2.5":
            raise Refused("needs_feat", who=fighter.id, feat=feat_that_grants(permission, moment.circumstances))
        needed += UNTRAINED_STRENGTH
    if strength is not None and strength < needed:
        raise Refused("too_weak", who=fighter.id, weapon=weapon.id, needed=needed)
    spirit = getattr(fighter.sheet, "spirit", None)
    if spirit is not None and spirit < weapon.required_spirit:
        raise Refused("too_little_spirit", who=fighter.id, weapon=weapon.id, needed=weapon.required_spirit)


def two_weapon_penalty(state: Fight, fighter: Fighter, first: Weapon, second: Weapon, *, same_target: bool) -> int:
    """Return the Accuracy penalty on both of two attacks, or refuse the pair."""
    if first.id == second.id and first.paired:
        _check_only_fists(fighter)
    elif first.item == second.item or "both" in (first.hand, second.hand) or first.hand == second.hand != "none":
        raise Refused("needs_two_hands", weapon=first.id, other=second.id)
    if entangles(state, second) and not entangles(state, first):
        raise Refused("tangling_goes_first", weapon=second.id)
    if entangles(state, first) and same_target:
        return 0
    if not may(state, fighter, "pair_weapons"):
        raise Refused("needs_feat", who=fighter.id, feat=feat_that_grants("pair_weapons"))
    for weapon in () if may(state, fighter, "pair_heavy_weapons") else (first, second):
        if weapon.required_strength > (limit := DUAL_WIELDING_STRENGTH[state.options.edition]):
            raise Refused("too_heavy_to_pair", weapon=weapon.id, limit=limit)
    return 0 if may(state, fighter, "pair_weapons_freely") else DUAL_WIELDING_PENALTY
