"""Finding the combatant, section or item that a command names."""

from bolas.encounter.authoring import InvalidInput, Refused, unknown
from bolas.rules.sword_world.facts.sheets import Character
from bolas.rules.sword_world.facts.state import Fight, Fighter


def find_section(fighter: Fighter, section: str | None, key: str = "section") -> str:
    """Return the section that a command's `key` names, or by default the first that is still up."""
    if section is None:
        return next((each for each, hp in fighter.hp.items() if hp > 0), next(iter(fighter.hp)))
    if section not in fighter.hp:
        raise unknown("section", section, fighter.hp).at(key)
    return section


def named_section(fighter: Fighter, section: str) -> str | None:
    """Return a section's id where it tells one from another."""
    return section if len(fighter.hp) > 1 else None


def find_combatant(state: Fight, who: str, key: str) -> Fighter:
    """Return whom a command's `key` names."""
    try:
        return state.find(who)
    except InvalidInput as error:
        raise error.at(key) from None


def find_living(state: Fight, who: str) -> Fighter:
    fighter = find_combatant(state, who, "target")
    if fighter.vitality == "dead":
        raise Refused("target_dead", who=who)
    return fighter


def check_ally(state: Fight, who: str, other: str) -> None:
    """Refuse unless the other is a living member of the same side."""
    if find_living(state, other).id == who:
        raise Refused("self_target", who=who)
    if state[other].side != state[who].side:
        raise Refused("not_an_ally", who=who, target=other)


def opponents(state: Fight, who: str) -> list[Fighter]:
    """Return the conscious members of the other sides."""
    side = state[who].side
    return [each for each in state.combatants.values() if each.side != side and each.active]


def allies(state: Fight, who: str) -> list[Fighter]:
    """Return the other living members of a combatant's side."""
    side = state[who].side
    return [each for each in state.present() if each.side == side and each.id != who and each.vitality != "dead"]


def check_conscious_character(state: Fight, who: str) -> Character:
    sheet = state[who].sheet
    if not isinstance(sheet, Character):
        raise Refused("not_a_character", who=who)
    if not state[who].conscious:
        raise Refused("unconscious", who=who)
    return sheet


def check_known_item(state: Fight, fighter: Fighter, item: str, key: str = "item") -> None:
    """Report a mistyped item, and refuse one that is somebody else's."""
    if item in fighter.items or item in fighter.hp or item in _other_weapons(fighter):
        return
    if any(item in each.items for each in state.combatants.values()):
        raise Refused("not_yours", who=fighter.id, item=item)
    raise unknown("item", item, [*fighter.items, *_other_weapons(fighter)]).at(key)


def belongings(fighter: Fighter) -> dict[str, list[str]]:
    """Return what a GM's command may name of a combatant, by its key."""
    sheet = fighter.sheet
    gripping = [] if isinstance(sheet, Character) else [each.id for each in sheet.sections if each.entangles]
    return {
        "section": list(fighter.hp),
        "binding": [each.id for each in fighter.bindings],
        "item": fighter.holding,
        "part": list(sheet.parts),
        "weapon": [*(each.id for each in sheet.weapons if not each.same_as), *gripping],
    }


def _other_weapons(fighter: Fighter) -> list[str]:
    """Return the weapons that are no items of their own: parts of the body, and second grips."""
    return [weapon.id for weapon in fighter.sheet.weapons if weapon.id not in fighter.items]
