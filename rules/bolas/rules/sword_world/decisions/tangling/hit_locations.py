"""Where a tangling weapon catches: the table, aiming, and who cannot be caught at all."""

from collections.abc import Sequence

from bolas.encounter.authoring import InvalidInput, Refused, Term, frozen, since, unknown
from bolas.rules.sword_world.decisions.abilities.cache import for_one_state
from bolas.rules.sword_world.decisions.abilities.in_play import in_play, may
from bolas.rules.sword_world.decisions.rolls.figures import section_figures
from bolas.rules.sword_world.facts.abilities.primitives import HasPart
from bolas.rules.sword_world.facts.events import LocationRolled, Picked
from bolas.rules.sword_world.facts.sheets import Monster
from bolas.rules.sword_world.facts.state import Fight, Fighter, LocationRuling, Res
from bolas.rules.sword_world.versions.corrections import AIM_FINDS_SECTION

BY_FACE = ("head", "weapon", "arm", "legs", "torso", "special")
AIM_PENALTIES = {"head": -4, "weapon": -2, "arm": -2, "legs": -2, "torso": 0, "special": -2, "neck": -4}
DETAIL_KEYS = {"weapon": "item", "arm": "hand", "special": "part"}
"""The argument that says what exactly is meant at a location."""


@frozen
class Spot:
    """A location, and the item, hand or special part there if it is known."""

    location: str
    detail: str | None = None


def is_immune(state: Fight, fighter: Fighter) -> bool:
    sheet = fighter.sheet
    for ruling in (fighter.immune, sheet.immune_to_entanglement):
        if ruling is not None:
            return ruling
    return may(state, fighter, "no_entanglement")


def _rulings(target: Fighter, section: str, location: str) -> list[LocationRuling]:
    """Return the GM's rulings that bear on a location of one section, oldest first."""
    return [each for each in target.location_rulings if each.location == location and each.section in (None, section)]


def _natural_parts(state: Fight, target: Fighter) -> list[str]:
    return [each.effect.has_part for each in in_play(state, target, HasPart)]


def special_parts(state: Fight, target: Fighter) -> Sequence[str]:
    """Return every special part that the sheet, the race or the GM has given someone."""
    ruled = [each.part for each in target.location_rulings if each.part and each.present]
    return list(dict.fromkeys([*(target.sheet.parts or _natural_parts(state, target)), *ruled]))


@for_one_state
def _parts_on(state: Fight, target: Fighter, section: str) -> list[str]:
    figures = section_figures(target, section)
    listed = (figures.parts or target.sheet.parts) or _natural_parts(state, target)
    present = dict.fromkeys(listed, not _lacks(target, section, "special"))
    for ruling in _rulings(target, section, "special"):
        if ruling.present is not None:
            present |= dict.fromkeys([ruling.part] if ruling.part else present, ruling.present)
    return [part for part, is_present in present.items() if is_present]


def _lacks(target: Fighter, section: str, location: str) -> bool:
    return location in target.sheet.lacks or location in section_figures(target, section).lacks


def details_at(state: Fight, target: Fighter, section: str, location: str) -> Sequence[str] | None:
    """Return what can be caught at a location, in picking order, or None where there is nothing to pick."""
    if location == "weapon":
        gear = target.sheet.gear
        return sorted(target.holding, key=lambda item: "right" not in gear[item].hands)
    if location == "special":
        return _parts_on(state, target, section)
    return ("right", "left") if location == "arm" else None


def has_location(state: Fight, target: Fighter, section: str, location: str) -> bool:
    """Tell whether a location can be caught. The GM's word overrules the sheet, but cannot fill empty hands."""
    details = details_at(state, target, section, location)
    ruled = [each.present for each in _rulings(target, section, location) if each.present is not None and not each.part]
    if location == "special":
        # The GM may give a special location to a creature whose sheet names no part.
        return bool(details) or (ruled[-1:] == [True] and not special_parts(state, target))
    if location == "weapon" and not details:
        return False
    return ruled[-1] if ruled else not _lacks(target, section, location)


@since(AIM_FINDS_SECTION)
def section_with(state: Fight, target: Fighter, spot: Spot | None, otherwise: str) -> str:
    """Return the section that strikes with a part, or else the first to have the spot, starting with `otherwise`."""
    if spot is None:
        return otherwise
    using = [
        each
        for each in target.standing
        if spot.detail and getattr(section_figures(target, each), "uses", None) == spot.detail
    ]
    for section in (*using, otherwise, *target.standing):
        has_detail = spot.detail in (None, *(details_at(state, target, section, spot.location) or ()))
        if has_detail and has_location(state, target, section, spot.location):
            return section
    return otherwise


def read_spot(location: str | None, item: str | None, hand: str | None, part: str | None) -> Spot | None:
    """Return the spot that a command's arguments name, refusing a detail that is for another location."""
    details = dict(zip(DETAIL_KEYS, (item, hand, part), strict=True))
    for belongs_to, detail in details.items():
        if detail is not None and location != belongs_to:
            raise InvalidInput("detail_needs_aim", location=belongs_to).at(DETAIL_KEYS[belongs_to])
    return None if location is None else Spot(location, details.get(location))


def check_spot(state: Fight, target: Fighter, section: str, spot: Spot) -> None:
    """Refuse a spot that the target does not have."""
    whose = {"who": target.id} | ({"section": section} if len(target.hp) > 1 else {})
    if not has_location(state, target, section, spot.location):
        raise Refused("no_such_location", location=spot.location, **whose)
    if spot.detail is not None and spot.detail not in (details_at(state, target, section, spot.location) or ()):
        if spot.location == "special":
            raise Refused("no_such_part", part=spot.detail, **whose)
        if all(spot.detail not in each.items for each in state.combatants.values()):
            raise unknown("item", spot.detail, target.holding).at("item")
        raise Refused("not_holding", who=target.id, item=spot.detail)


def check_aim(state: Fight, target: Fighter, section: str, aim: Spot) -> None:
    check_spot(state, target, section, aim)
    if aim.location == "neck" and target.sheet.metal_armor:
        raise Refused("neck_armored", who=target.id)


def aim_term(state: Fight, attacker: str, target: Fighter, section: str, aim: Spot) -> Term:
    penalty = target.sheet.aim_penalties.get(aim.location, AIM_PENALTIES[aim.location])
    details = details_at(state, target, section, aim.location) or ()
    meant = details[0] if len(details) == 1 else aim.detail
    for ruling in _rulings(target, section, aim.location):
        if ruling.penalty is not None and ruling.part in (None, meant):
            penalty = ruling.penalty
    return Term(f"aim.{aim.location}", penalty, attacker)


def find_spot(res: Res, attacker: str, target: Fighter, section: str, aim: Spot | None) -> Spot | None:
    """Return where a hit catches the target: where it was aimed, or by the dice. None if there is nowhere."""
    location = aim.location if aim else _roll_location(res, attacker, target, section)
    if location is None:
        return None
    details = details_at(res.state, target, section, location)
    if details is None or (aim and aim.detail):
        return aim or Spot(location)
    if not details:
        return Spot(location) if location == "special" else None
    # Which arm of an empty-handed monster is caught changes nothing, so a script need not say.
    idle = location == "arm" and isinstance(target.sheet, Monster) and not target.items
    return Spot(location, _pick(res, attacker, details, optional=idle or aim is not None))


def _roll_location(res: Res, attacker: str, target: Fighter, section: str) -> str | None:
    present = [location for location in BY_FACE if has_location(res.state, target, section, location)]

    def roll() -> str | None:
        (face,) = res.roll(attacker, "location", 1, hint="TT")
        location = BY_FACE[face - 1]
        res.emit(LocationRolled(attacker, target.id, face, location, location in present))
        return location if location in present else None

    return res.retry(roll) if present else None


def _pick(res: Res, attacker: str, details: Sequence[str], *, optional: bool) -> str:
    def roll() -> str | None:
        faces = res.roll(attacker, "pick", 1, hint="1D6", optional=optional)
        if not faces:
            return details[0]
        index = (faces[0] - 1) // 3 if len(details) == 2 else faces[0] - 1
        if index >= len(details):
            return None
        res.emit(Picked(attacker, faces[0], details[index]))
        return details[index]

    return res.retry(roll) if len(details) > 1 else details[0]
