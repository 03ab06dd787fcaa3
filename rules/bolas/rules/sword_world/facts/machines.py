"""Sword World's own machines.

Entanglement and breathing follow from the bindings, and awareness and the imposed states from the effects: when
those change, the rules log the transition that is due.
"""

from bolas.encounter.authoring import Machine

ENTANGLEMENT = Machine(
    "entanglement",
    ["free", "held", "loose"],
    [
        ("seize", ["free", "loose"], "held"),
        ("wrap", "free", "loose"),
        ("slacken", "held", "loose"),
        ("release", ["held", "loose"], "free"),
    ],
)

BREATHING = Machine(
    "breathing",
    ["breathing", "choking", "holding"],
    [
        ("choke", ["breathing", "holding"], "choking"),
        ("hold_breath", ["breathing", "choking"], "holding"),
        ("breathe", ["choking", "holding"], "breathing"),
    ],
)

VITALITY = Machine(
    "vitality",
    ["conscious", "unconscious", "dead"],
    [
        ("collapse", "conscious", "unconscious"),
        ("wake", "unconscious", "conscious"),
        ("die", "unconscious", "dead"),
    ],
)

BINDING = Machine(
    "binding",
    ["held", "loose", "on_dropped_item", "gone"],
    [
        ("let_go", "held", "loose"),
        ("let_go", "on_dropped_item", "on_dropped_item"),
        ("drop_item", ["held", "loose"], "on_dropped_item"),
        ("pick_up_held", "on_dropped_item", "held"),
        ("pick_up_loose", "on_dropped_item", "loose"),
        ("remove", ["held", "loose", "on_dropped_item"], "gone"),
    ],
)

FORM = Machine("form", ["usual", "alternate"], [("transform", "usual", "alternate"), ("revert", "alternate", "usual")])

FLIGHT = Machine("flight", ["grounded", "flying"], [("take_off", "grounded", "flying"), ("land", "flying", "grounded")])

AWARENESS = Machine("awareness", ["awake", "asleep"], [("fall_asleep", "awake", "asleep"), ("wake", "asleep", "awake")])


def _imposed(name: str, usual: str, state: str) -> Machine:
    return Machine(name, [usual, state], [("impose", usual, state), ("lift", state, usual)])


IMPOSED = (
    _imposed("paralysis", "limber", "paralysed"),
    _imposed("petrification", "flesh", "petrified"),
    _imposed("speech", "speaking", "silenced"),
    _imposed("visibility", "seen", "unseen"),
    _imposed("sight", "sighted", "blinded"),
    _imposed("footing", "unrooted", "rooted"),
)

MACHINES = (ENTANGLEMENT, BREATHING, VITALITY, AWARENESS, *IMPOSED, BINDING, FORM, FLIGHT)
