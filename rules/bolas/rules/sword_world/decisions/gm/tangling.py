"""The GM's hand on bindings, hit locations and where someone stands."""

from typing import Any

from bolas.encounter.authoring import InvalidInput, Refused, Rule, always_allowed, changed, unknown
from bolas.rules.sword_world.decisions import gm_commands as gm
from bolas.rules.sword_world.decisions.combat.items import item_of
from bolas.rules.sword_world.decisions.combat.weapons import check_not_entangling
from bolas.rules.sword_world.decisions.space import space_for
from bolas.rules.sword_world.decisions.tangling.bindings import (
    add_binding,
    cut_loose,
    new_binding,
    remove_binding,
    replace_binding,
)
from bolas.rules.sword_world.decisions.tangling.hit_locations import (
    Spot,
    check_spot,
    details_at,
    read_spot,
    section_with,
    special_parts,
)
from bolas.rules.sword_world.decisions.tangling.unbinding import find_bindings
from bolas.rules.sword_world.decisions.turns.lookup import check_known_item, find_combatant, find_section
from bolas.rules.sword_world.facts.events import AreaSet, LocationRuled, ShapeChanged
from bolas.rules.sword_world.facts.sheets import MOST_PARTS, Monster
from bolas.rules.sword_world.facts.state import HOLD, Binding, Fight, Fighter, Res


def _asked(command: gm.AddBinding | gm.MoveBinding) -> Spot:
    return read_spot(command.location, command.item, command.hand, command.part) or Spot(command.location)


def _spot(state: Fight, command: gm.AddBinding | gm.MoveBinding, section: str) -> Spot:
    target, spot = state[command.target], _asked(command)
    check_spot(state, target, section, spot)
    details = details_at(state, target, section, spot.location)
    return Spot(spot.location, spot.detail or (details[0] if details else None))


def _check_add(state: Fight, command: gm.AddBinding) -> Binding:
    target = state[command.target]
    section = find_section(target, command.section)
    if command.section is None:
        section = section_with(state, target, _asked(command), section)
    spot = _spot(state, command, section)
    weapon = command.weapon
    if command.holder is not None:
        holder = find_combatant(state, command.holder, "holder")
        if command.weapon is None:
            raise InvalidInput("missing_key", name="weapon")
        check_known_item(state, holder, command.weapon, "weapon")
        weapon = item_of(holder, command.weapon)
        if holder is target:
            raise Refused("self_target", who=holder.id)
        if not holder.conscious:
            raise Refused("unconscious", who=holder.id)
        if holder.hp.get(command.weapon, 1) <= 0:
            raise Refused("section_down", who=holder.id, section=command.weapon)
        if holder.items.get(weapon, "held") != "held":
            raise Refused("not_holding", who=holder.id, item=command.weapon)
        check_not_entangling(state, holder, weapon)
    return new_binding(target, section, spot, command.holder, weapon, held=command.holder is not None)


def _check_move(state: Fight, command: gm.MoveBinding) -> tuple[Binding, str, Spot]:
    binding = find_bindings(state[command.target], command.binding)[-1]
    target, section = state[command.target], command.section or binding.section
    if binding.location == HOLD:
        raise Refused("must_escape", who=target.id)
    has_heads = isinstance(target.sheet, Monster) and any(each.uses == "head" for each in target.sheet.sections)
    if command.section is None and has_heads and command.location in ("head", "neck"):
        section = section_with(state, target, _asked(command), section)
    return binding, find_section(target, section), _spot(state, command, section)


def _move(res: Res, command: gm.MoveBinding) -> None:
    binding, section, spot = _check_move(res.state, command)
    moved = changed(
        binding,
        section=section,
        location=spot.location,
        detail=spot.detail,
        state="held" if binding.holder else "loose",
    )
    replace_binding(res, command.target, binding, moved)


def _check_cut(state: Fight, command: gm.CutBinding) -> Binding:
    return find_bindings(state[command.target], command.binding)[0]


def _check_set_location(state: Fight, command: gm.SetLocation) -> None:
    if command.present is None and command.penalty is None:
        raise InvalidInput("missing_key", name="present")
    target = state[command.target]
    find_section(target, command.section)
    read_spot(command.location, None, None, command.part)
    parts = special_parts(state, target)
    if command.part not in (None, *parts):
        if not command.present:
            raise unknown("name", command.part or "", parts).at("part")
        if len(parts) >= MOST_PARTS:
            raise InvalidInput("too_many_parts", limit=MOST_PARTS).at("part")


def _set_location(res: Res, command: gm.SetLocation) -> None:
    res.emit(
        LocationRuled(command.target, command.location, command.present, command.penalty, command.section, command.part)
    )


def _change_form(res: Res, command: gm.ChangeForm) -> None:
    res.emit(ShapeChanged(command.target, command.immune))
    for binding in res[command.target].body_bindings:
        remove_binding(res, command.target, binding, "shed")


def _check_set_area(state: Fight, command: gm.SetArea) -> None:
    space_for(state.options).check_has_areas()
    if state[command.target].area == command.area:
        raise Refused("no_change")


def _set_area(res: Res, command: gm.SetArea) -> None:
    cut_loose(res, command.target)
    res.emit(AreaSet(command.target, command.area))


RULES: tuple[Rule[Fighter, Any], ...] = (
    Rule(gm.AddBinding, _check_add, lambda res, add: add_binding(res, add.target, _check_add(res.state, add))),
    Rule(gm.MoveBinding, _check_move, _move),
    Rule(
        gm.CutBinding,
        _check_cut,
        lambda res, cut: remove_binding(res, cut.target, _check_cut(res.state, cut), "gm"),
    ),
    Rule(gm.SetLocation, _check_set_location, _set_location),
    Rule(gm.SetArea, _check_set_area, _set_area),
    Rule(gm.ChangeForm, always_allowed, _change_form),
    Rule(gm.Displace, always_allowed, lambda res, command: cut_loose(res, command.target)),
)
