"""Getting bindings off: removing one with a Major Action, and untangling one's own weapon."""

from collections.abc import Iterator

from bolas.encounter.authoring import Refused, Rule
from bolas.rules.sword_world.decisions.commands import RemoveBinding, Untangle
from bolas.rules.sword_world.decisions.tangling.bindings import remove_binding
from bolas.rules.sword_world.decisions.turns.actions import check_major_action, minor
from bolas.rules.sword_world.decisions.turns.lookup import allies, check_known_item
from bolas.rules.sword_world.decisions.turns.reach import check_within
from bolas.rules.sword_world.facts.events import MajorActionSpent
from bolas.rules.sword_world.facts.state import HOLD, Binding, Fight, Fighter, Res, binding_by, bindings_by


def find_bindings(fighter: Fighter, binding_id: str | None) -> list[Binding]:
    """Return the binding named, or else all that entangle the combatant, oldest first. Refuses if there is none."""
    if binding_id is None:
        found = fighter.body_bindings
    else:
        found = [binding for binding in fighter.bindings if binding.id == binding_id]
    if not found and binding_id is not None:
        known = [binding.id for binding in fighter.bindings]
        raise Refused("no_such_binding", who=fighter.id, binding=binding_id, known=known)
    if not found:
        raise Refused("not_entangled", who=fighter.id)
    return found


def _check_removal(state: Fight, command: RemoveBinding) -> Binding:
    found = find_bindings(state[command.target or command.actor], command.binding)
    others = [binding for binding in found if binding.owner != command.actor]
    if not others:
        raise Refused("own_binding", who=command.actor)
    others = [binding for binding in others if binding.location != HOLD]
    if not others:
        raise Refused("must_escape", who=command.target or command.actor)
    check_within(state, state[command.actor], state[command.target or command.actor])
    check_major_action(state, state[command.actor], command.section)
    return others[0]


def _remove(res: Res, command: RemoveBinding) -> None:
    binding = _check_removal(res.state, command)
    res.emit(MajorActionSpent(command.actor, command.section))
    remove_binding(res, command.target or command.actor, binding, "removed", command.actor)


def _removals(state: Fight, who: str) -> Iterator[RemoveBinding]:
    if not state[who].body_bindings:
        yield RemoveBinding(who)
    for target in (state[who], *allies(state, who)):
        yield from (RemoveBinding(who, target.id, binding.id) for binding in target.bindings)


def _check_untangle(state: Fight, command: Untangle) -> tuple[Fighter, Binding]:
    check_known_item(state, state[command.actor], command.weapon, "weapon")
    line = binding_by(state, command.actor, command.weapon)
    if line is None:
        raise Refused("not_entangling", weapon=command.weapon)
    victim, binding = line
    if binding.state != "on_dropped_item" and victim.conscious:
        raise Refused("still_struggling", who=victim.id)
    return line


def _untangle(res: Res, command: Untangle) -> None:
    victim, binding = _check_untangle(res.state, command)
    remove_binding(res, victim.id, binding, "untangled", command.actor)


RULES = (
    Rule(RemoveBinding, _check_removal, _remove, _removals),
    minor(
        Rule(
            Untangle,
            _check_untangle,
            _untangle,
            lambda state, who: [
                Untangle(who, binding.weapon) for _, binding in bindings_by(state, who) if binding.weapon
            ],
        )
    ),
)
