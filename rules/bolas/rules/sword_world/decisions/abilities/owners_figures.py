"""Working an ability's amounts out for the combatant who has it."""

from bolas.rules.sword_world.facts.abilities.amounts import Amount
from bolas.rules.sword_world.facts.basics.names import CLASSES
from bolas.rules.sword_world.facts.granting import Granted
from bolas.rules.sword_world.facts.sheet_parts import IMPOSSIBLE
from bolas.rules.sword_world.facts.sheets import Character, Monster, Section
from bolas.rules.sword_world.facts.state import Fighter


def amount_of(amount: Amount, owner: Fighter, granted: Granted, **given: int) -> int:
    """Add up an amount's numbers and figures, or those `given`. As in any check, without its class all of it is 0."""
    figures = {
        each: given[each] if each in given else _figure(each, owner, granted)
        for each in amount
        if isinstance(each, str)
    }
    if any(name in CLASSES.names and not value for name, value in figures.items()):
        return 0
    return sum(figures[each] if isinstance(each, str) else each for each in amount)


def _figure(name: str, owner: Fighter, granted: Granted) -> int:
    sheet, entry = owner.sheet, granted.entry
    if name in ("value", "ranged_value"):
        value = entry.value if name == "value" else entry.ranged
        usual = granted.ability.value if name == "value" and value != IMPOSSIBLE else None
        return value if isinstance(value, int) else usual or 0
    if name == "magic_power":
        known = (each.magic_power for each in owner.abilities if each.magic_power is not None)
        schools = (magic.power for magic in (sheet.magic or {}).values())
        stated = granted.magic_power if granted.magic_power is not None else entry.value
        return stated if isinstance(stated, int) else max((*known, *schools), default=0)
    if isinstance(sheet, Character):
        return (sheet.classes or {}).get(name, 0) if name in CLASSES.names else getattr(sheet, name, None) or 0
    if name == "accuracy":
        return striking_section(sheet, granted).accuracy or 0
    if name == "weak_point":
        return sheet.weak_point.bonus if sheet.weak_point else 0
    return sheet.level if name in CLASSES.names else getattr(sheet, name, 0)


def striking_section(sheet: Monster, granted: Granted) -> Section:
    """Return the section whose attack a skill borrows its figures from: its own, or the first that has one."""
    named = [each for each in sheet.sections if each.id == granted.section]
    return (named or [each for each in sheet.sections if each.accuracy is not None] or list(sheet.sections))[0]
