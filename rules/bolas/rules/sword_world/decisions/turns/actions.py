"""What a turn allows: one move, then one Major Action for each section that is still up."""

from bolas.encounter.authoring import Refused
from bolas.rules.sword_world.decisions.turns.finding import find_section
from bolas.rules.sword_world.facts.state import Fighter


def ready_sections(fighter: Fighter) -> list[str]:
    """Return the sections that are up and have not used their Major Action."""
    return [each for each, hp in fighter.hp.items() if hp > 0 and each not in fighter.majors_spent]


def check_major_action(fighter: Fighter, section: str | None = None) -> None:
    """Refuse unless this section, or with None any section, has its Major Action."""
    if section is not None and fighter.hp[find_section(fighter, section)] <= 0:
        raise Refused("section_down", who=fighter.id, section=section)
    if fighter.pace == "full":
        raise Refused("after_full_move", who=fighter.id)
    ready = ready_sections(fighter)
    if len(ready) <= fighter.majors_spent.count(None) or (section is not None and section not in ready):
        raise Refused("major_action_spent", who=fighter.id)


def check_limited_move(fighter: Fighter) -> None:
    """Refuse a spell or a shot after anything more than a Limited Move."""
    if fighter.pace == "normal":
        raise Refused("after_normal_move", who=fighter.id)
