"""The eight races' traits. Procedures ask `traits_of` and never test a race's name."""

from bolas.rules.sword_world.decisions.races.dwarf import Dwarf
from bolas.rules.sword_world.decisions.races.elf import Elf
from bolas.rules.sword_world.decisions.races.grassrunner import Grassrunner
from bolas.rules.sword_world.decisions.races.human import Human
from bolas.rules.sword_world.decisions.races.lildraken import Lildraken
from bolas.rules.sword_world.decisions.races.nightmare import Nightmare
from bolas.rules.sword_world.decisions.races.runefolk import Runefolk
from bolas.rules.sword_world.decisions.races.tabbit import Tabbit
from bolas.rules.sword_world.decisions.races.traits import Traits
from bolas.rules.sword_world.facts.sheets import Character
from bolas.rules.sword_world.facts.state import Fight, Fighter, HeldHand

_BY_RACE: dict[str, type[Traits]] = {
    "human": Human,
    "elf": Elf,
    "dwarf": Dwarf,
    "tabbit": Tabbit,
    "runefolk": Runefolk,
    "nightmare": Nightmare,
    "lildraken": Lildraken,
    "grassrunner": Grassrunner,
}


def traits_of(state: Fight, fighter: Fighter) -> Traits:
    sheet = fighter.sheet
    if not isinstance(sheet, Character):
        return Traits(fighter, 0)
    grade = (sheet.level >= 6) + (sheet.level >= 11) if state.options.improved_racial_traits else 0
    return _BY_RACE.get(sheet.race, Traits)(fighter, grade)


def traits_lent_to(state: Fight, ally: str) -> list[tuple[Traits, HeldHand]]:
    """Return the traits of everyone whose hand this ally is holding."""
    return [
        (traits_of(state, lender), hand)
        for lender in state.combatants.values()
        for hand in lender.held_hands
        if hand.ally == ally
    ]
