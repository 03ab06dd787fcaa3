"""What each side has found out about each kind of monster."""

from bolas.encounter.authoring import normal_name
from bolas.rules.sword_world.facts.machines import KNOWLEDGE
from bolas.rules.sword_world.facts.sheets import Monster
from bolas.rules.sword_world.facts.state import Fight, Fighter


def kind_of(monster: Fighter) -> str:
    """Return the name under which a combatant keeps what they know of this kind of monster."""
    sheet = monster.sheet
    return normal_name(sheet.known_as if isinstance(sheet, Monster) else sheet.id)


def knowledge_of(fighter: Fighter, monster: Fighter) -> str:
    return fighter.studied.get(kind_of(monster), "untried")


def knows(state: Fight, side: str | None, monster: Fighter, grade: str) -> bool:
    """Tell whether a side, or with None any other than its own, knows this much of a monster."""
    kind, enough = kind_of(monster), KNOWLEDGE.states[KNOWLEDGE.states.index(grade) :]
    knowing = [each.side for each in state.combatants.values() if each.studied and each.studied.get(kind) in enough]
    is_known = any(each == side or (side is None and each != monster.side) for each in knowing)
    return isinstance(monster.sheet, Monster) and is_known
