"""Which spells a sheet knows, and at what Magic Power: by school and level, god, contracts and magispheres."""

from collections.abc import Callable, Mapping
from math import ceil

from bolas.encounter.authoring import changed, normal_name
from bolas.rules.sword_world.facts.abilities.definition import SPECIAL, Ability
from bolas.rules.sword_world.facts.abilities.library import Library
from bolas.rules.sword_world.facts.basics.names import CONTRACTS
from bolas.rules.sword_world.facts.sheet_parts import Magic
from bolas.rules.sword_world.facts.sheets import Character, Monster

_ALL = len(CONTRACTS.names)
RANK_BY_CONTRACTS: Mapping[int, Callable[[int], int]] = {
    3: lambda level: min(15, level * 4 // 3),
    4: lambda level: level,
    _ALL: lambda level: ceil(level * 2 / 3),
}
"""The highest rank of a character's elemental spells, by how many contracts they have."""


def magic_of(sheet: Character | Monster) -> dict[str, Magic]:
    """Return a sheet's schools as they are cast. A Sorcerer who is also a Conjurer is a Wizard."""
    magic = dict(sheet.magic or {})
    if "sorcerer" in magic and "conjurer" in magic:
        both = magic["sorcerer"], magic["conjurer"]
        level, power = min(each.level for each in both), max(each.power for each in both)
        magic.setdefault("wizard", changed(both[0], level=level, power=power))
    return magic


def is_known(ability: Ability, level: int, sheet: Character | Monster, library: Library) -> bool:
    """Tell whether someone at this level in an ability's school has it. What a sheet leaves unsaid bars nothing."""
    if _reach(ability.contract, level, sheet) < (ability.level or 1):
        return False
    if ability.magispheres and sheet.magispheres is not None and set(sheet.magispheres).isdisjoint(ability.magispheres):
        return False
    if ability.gods:
        return normal_name(sheet.god or "") in (normal_name(library.find(each) or each) for each in ability.gods)
    god = library.index.get(sheet.god or "")
    return ability.second_sword is None or god is None or ability.second_sword == bool(god.second_sword)


def _reach(contract: str | None, level: int, sheet: Character | Monster) -> int:
    contracts = sheet.contracts
    if contract == SPECIAL:
        return level // 3 if contracts is None or len(contracts) == _ALL else 0
    if contracts is None:
        return level
    if contract is None:
        # A fairy has the spells of its own types, and none of a Fairy Tamer's.
        return 0 if isinstance(sheet, Monster) and sheet.nature == "fairy" else level
    if contract not in contracts:
        return 0
    # A monster's entry gives the rank itself.
    rank = RANK_BY_CONTRACTS.get(len(contracts)) if isinstance(sheet, Character) else None
    return rank(level) if rank else level


def with_a_caster(sheet: Monster) -> Monster:
    """Give each school that names no sections to one: a core before any other, and then a head."""
    if len(sheet.sections) < 2 or not sheet.magic:
        return sheet
    caster = max(sheet.sections, key=lambda each: (each.core, each.uses == "head")).id
    return changed(
        sheet, magic={key: changed(each, sections=each.sections or (caster,)) for key, each in sheet.magic.items()}
    )
