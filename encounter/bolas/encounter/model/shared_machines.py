"""The machines that every game shares."""

from bolas.encounter.model.machine import Machine
from bolas.encounter.model.state import Combatant

TURN = Machine(
    "turn",
    ["waiting", "acting", "done", "gone"],
    [
        ("begin", "waiting", "acting"),
        ("end", "acting", "done"),
        ("new_round", "done", "waiting"),
        ("leave", ["waiting", "done"], "gone"),
    ],
)

POSTURE = Machine(
    "posture",
    ["standing", "prone", "rising"],
    [
        ("fall", ["standing", "rising"], "prone"),
        ("rise", "prone", "rising"),
        ("stand", ["prone", "rising"], "standing"),
    ],
)

ITEM = Machine(
    "item",
    ["held", "dropped", "stowed"],
    [
        ("drop", "held", "dropped"),
        ("pick_up", "dropped", "held"),
        ("stow", "held", "stowed"),
        ("draw", "stowed", "held"),
    ],
    each="item",
)

EFFECT = Machine(
    "effect",
    ["absent", "in_force", "layered"],
    [
        ("begin", "absent", "in_force"),
        ("replace", ["in_force", "layered"], "in_force"),
        ("layer", ["in_force", "layered"], "layered"),
        ("thin", "layered", "layered"),
        ("leave_one", "layered", "in_force"),
        # A game may end an effect without first looking for it.
        ("end", ["absent", "in_force", "layered"], "absent"),
    ],
    each="name of an effect, which is layered while it has several castings",
)


def life_of(combatant: Combatant, effect: str) -> str:
    """Return the state of the effect of one name on someone."""
    return EFFECT.states[min(len(combatant.castings(effect)), 2)]


SHARED_MACHINES = (TURN, POSTURE, ITEM, EFFECT)
