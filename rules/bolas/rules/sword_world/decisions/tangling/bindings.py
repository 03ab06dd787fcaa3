"""Adding, loosening and removing bindings, and keeping entanglement and breathing in step with them."""

from bolas.encounter.authoring import WeaponDropped
from bolas.rules.sword_world.decisions.abilities.in_play import permitting
from bolas.rules.sword_world.decisions.tangling.hit_locations import Spot
from bolas.rules.sword_world.facts.events import (
    BindingAdded,
    BindingChanged,
    BindingRemoved,
    BreathingChanged,
    EntanglementChanged,
)
from bolas.rules.sword_world.facts.machines import BREATHING, ENTANGLEMENT
from bolas.rules.sword_world.facts.state import (
    HAND,
    HOLD,
    Binding,
    Fight,
    Fighter,
    Res,
    binding_by,
    bindings_by,
)


def add_binding(res: Res, who: str, binding: Binding) -> None:
    res.emit(BindingAdded(who, binding))
    _follow_bindings(res, who)


def change_binding(res: Res, who: str, binding: Binding, trigger: str) -> None:
    res.emit(BindingChanged(who, binding.id, binding.location, trigger))
    _follow_bindings(res, who)


def remove_binding(res: Res, who: str, binding: Binding, cause: str, by: str | None = None) -> None:
    res.emit(BindingRemoved(who, binding.id, binding.location, cause, by))
    _follow_bindings(res, who)


def replace_binding(res: Res, who: str, old: Binding, new: Binding) -> None:
    """Put one binding in another's place, with no moment of freedom between the two."""
    res.emit(BindingRemoved(who, old.id, old.location, "gm"))
    add_binding(res, who, new)


def drop_item(res: Res, who: str, item: str, cause: str) -> None:
    """Let go of an item or a natural weapon's hold: its own binding goes slack, and those on it fall with it."""
    if res[who].items.get(item) == "held":
        res.emit(WeaponDropped(who, item, cause))
    line = binding_by(res.state, who, item)
    if line is not None and line[1].location == HOLD:
        remove_binding(res, line[0].id, line[1], "released", who)
    elif line is not None and line[1].holder is not None:
        change_binding(res, line[0].id, line[1], "let_go")
    for binding in res[who].body_bindings:
        if (binding.location, binding.detail) == ("weapon", item):
            change_binding(res, who, binding, "drop_item")


def let_go_of_all(res: Res, holder: str, cause: str, *, on: str | None = None) -> None:
    """Have a holder drop every weapon whose binding they hold, or only those on one victim."""
    for victim, binding in bindings_by(res.state, holder):
        if binding.holder is not None and binding.weapon is not None and on in (None, victim.id):
            drop_item(res, holder, binding.weapon, cause)


def cut_loose(res: Res, who: str) -> None:
    """Part a combatant from everyone on the other end of a line. The bindings travel with those they are on."""
    let_go_of_all(res, who, "parted")
    for binding in res[who].body_bindings:
        if binding.holder is not None and binding.weapon is not None:
            drop_item(res, binding.holder, binding.weapon, "parted")


def _follow_bindings(res: Res, who: str) -> None:
    fighter = res[who]
    states = [binding.state for binding in fighter.body_bindings]
    due = "held" if "held" in states else "loose" if states else "free"
    if due != fighter.entanglement:
        res.emit(EntanglementChanged(who, ENTANGLEMENT.trigger_between(fighter.entanglement, due)))
    update_breathing(res, who)


def new_binding(
    target: Fighter,
    section: str,
    spot: Spot,
    owner: str | None,
    weapon: str | None,
    *,
    held: bool,
) -> Binding:
    """Return a binding whose id, such as `mira.whip`, names its weapon and is unique on the target."""
    name = f"{owner}.{weapon}" if owner else spot.location
    taken = [binding.id for binding in target.bindings]
    ids = (name, *(f"{name}.{number}" for number in range(2, len(taken) + 2)))
    return Binding(
        id=next(each for each in ids if each not in taken),
        location=spot.location,
        section=section,
        state="held" if held else "loose",
        detail=spot.detail,
        owner=owner,
        weapon=weapon,
        holder=owner if held else None,
    )


def update_breathing(res: Res, who: str) -> None:
    fighter = res[who]
    due = _breathing_due(res.state, fighter)
    if due != fighter.breathing:
        res.emit(BreathingChanged(who, BREATHING.trigger_between(fighter.breathing, due)))


def _breathing_due(state: Fight, fighter: Fighter) -> str:
    sheet = fighter.sheet
    at_home = fighter.submerged and _is_at_home_in_water(state, fighter)
    if fighter.is_bound("neck"):
        return "choking" if sheet.has_lungs and not (sheet.holds_breath or at_home) else "holding"
    if fighter.submerged and sheet.has_lungs and not (sheet.breathes_water or at_home):
        return "holding"
    return "breathing"


def _is_at_home_in_water(state: Fight, fighter: Fighter) -> bool:
    """Tell whether an ability lets someone breathe here. One that is shared lasts no longer than its owner's."""
    for each in permitting(state, fighter, "breathe_water"):
        held = (link.rounds for link in each.owner.linked(HAND) if link.other == fighter.id)
        if each.effect.rounds is None or max([each.owner.rounds_under, *held]) < each.effect.rounds:
            return True
    return False


def states_due(fighter: Fighter) -> dict[str, tuple[str, ...]]:
    bindings = [binding.state for binding in fighter.body_bindings]
    entanglement = "held" if "held" in bindings else "loose" if bindings else "free"
    if fighter.is_bound("neck"):
        breathing: tuple[str, ...] = ("choking", "holding")
    else:
        breathing = ("breathing", "holding") if fighter.submerged else ("breathing",)
    return {"entanglement": (entanglement,), "breathing": breathing}
