"""What a turn allows: one move, then one Major Action for each section that is still up."""

from bolas.encounter.errors import InvalidInput, Refused
from bolas.encounter.names import unknown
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
    return [each for each in state.combatants.values() if each.active and each.side != state[who].side]


def allies(state: Fight, who: str) -> list[Fighter]:
    """Return the other living members of a combatant's side."""
    side = state[who].side
    return [each for each in state.present() if each.side == side and each.id != who and each.vitality != "dead"]
