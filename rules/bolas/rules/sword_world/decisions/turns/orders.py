"""When a servant may act, and what its owner's orders or its chart let it do."""

from collections.abc import Callable

from bolas.encounter.authoring import Refused, normal_name
from bolas.rules.sword_world.decisions.abilities.cache import for_one_state
from bolas.rules.sword_world.decisions.abilities.in_play import LANGUAGE, may
from bolas.rules.sword_world.facts.servants import ATTACK, is_jockey, is_mount
from bolas.rules.sword_world.facts.state import Fight, Fighter, riders_of, servants

_OBEDIENT = ("construct", "undead", "fairy", "daemon")
_REMOTE_METRES = 30


def _follows_its_owner(state: Fight, fighter: Fighter) -> bool:
    owner = state.combatants.get(fighter.sheet.owner or "")
    if owner is None or owner.side != fighter.side or fighter.hidden or riders_of(state, fighter):
        return False
    is_obedient = getattr(fighter.sheet, "nature", None) in _OBEDIENT and not may(state, owner, "free_servants")
    return (is_obedient or is_mount(fighter.sheet)) and not getattr(fighter.sheet, "familiar", None)


@for_one_state
def _next_in_line(state: Fight) -> list[Fighter]:
    """Return the servants still to follow whoever acted last, or to follow that one's owner."""
    last = state.combatants.get(state.last_actor or "")
    if last is None or last.side != state.side:
        return []
    owner = state[last.sheet.owner or ""] if _follows_its_owner(state, last) else last
    waiting = (each for each in servants(state, owner.id) if each.turn == "waiting" and each.can_act)
    return [each for each in waiting if owner.turn != "waiting" and _follows_its_owner(state, each)]


def check_turn(state: Fight, who: str) -> None:
    """Refuse a turn that would not leave a servant right after its owner."""
    fighter, due = state[who], _next_in_line(state)
    if due and fighter.id not in (each.id for each in due):
        raise Refused("servant_comes_next", who=due[0].id, owner=due[0].sheet.owner)
    if fighter.sheet.owner and _follows_its_owner(state, fighter):
        owner = state[fighter.sheet.owner]
        if owner.turn == "waiting" and owner.can_act and not due:
            raise Refused("owner_comes_first", who=who, owner=owner.id)


def check_orders(state: Fight, servant: Fighter, section: str | None) -> None:
    """Refuse a servant a Major Action that its chart or its jockey does not give it."""
    spent, urges = servant.majors_spent, servant.urges
    if urges is not None and len(spent) >= sum(len(servant.hp) if _is_attack(row) else 1 for row in urges):
        raise Refused("major_action_spent" if urges else "not_on_its_chart", who=servant.id)
    owner = state.combatants.get(servant.sheet.owner or "")
    if owner is None or not is_mount(servant.sheet):
        return
    is_near = LANGUAGE.metres_between(state, owner, servant) <= _REMOTE_METRES
    is_heard = owner.mount == servant.id or (is_near and may(state, owner, "remote_command"))
    if not (is_heard and owner.active and owner.can_act and is_jockey(owner.sheet)):
        raise Refused("has_no_orders", who=servant.id)
    if spent and section not in spent and len(servant.hp) > 1 and not may(state, owner, "all_sections"):
        raise Refused("one_section_acts", who=servant.id)


def _is_attack(row: str) -> bool:
    return normal_name(row) in (ATTACK, "攻撃")


def is_on_a_chart(daemon: Fighter, row: str) -> bool:
    """Tell whether a row names something that Bolas can hold a daemon to."""
    names = map(normal_name, (*daemon.hp, *(each.id for each in daemon.sheet.weapons)))
    return _is_attack(row) or normal_name(row) in names or any(each.answers_to(row) for each in daemon.abilities)


def check_urge(servant: Fighter, is_named_by: Callable[[str], bool]) -> None:
    if servant.urges is not None and not any(map(is_named_by, servant.urges)):
        raise Refused("not_on_its_chart", who=servant.id)


def check_attack_urge(servant: Fighter, weapon: str) -> None:
    check_urge(servant, lambda row: _is_attack(row) or normal_name(row) == normal_name(weapon))


def check_may_cast(state: Fight, servant: Fighter) -> None:
    if servant.sheet.owner and is_mount(servant.sheet) and not (state.over or may(state, servant, "mount_casts")):
        raise Refused("has_no_orders_to_cast", who=servant.id)
