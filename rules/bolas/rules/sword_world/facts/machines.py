"""Sword World's own machines.

Entanglement and breathing follow from the bindings, and awareness and the imposed states from the effects: when
those change, the rules log the transition that is due.
"""

from bolas.encounter.authoring import NEW_ROUND, TURN, Machine

MOVEMENT = Machine(
    "movement",
    ["unmoved", "limited", "normal", "full"],
    [
        ("move_limited", ["unmoved", "limited"], "limited"),
        ("move_normal", ["unmoved", "limited", "normal"], "normal"),
        ("move_full", ["unmoved", "limited", "normal", "full"], "full"),
        (TURN.enters("done"), ["limited", "normal", "full"], "unmoved"),
    ],
)

# How many a turn allows depends on sections and abilities, so the rules count them.
MAJOR_ACTION = Machine(
    "major_action",
    ["ready", "taken", "forfeited"],
    [
        ("take", ["ready", "taken"], "taken"),
        ("move", "ready", "ready"),
        ("move", "forfeited", "forfeited"),
        (MOVEMENT.enters("full"), "ready", "forfeited"),
        (TURN.enters("done"), ["taken", "forfeited"], "ready"),
    ],
)

DECLARATION = Machine(
    "declaration",
    ["undeclared", "declared", "spent"],
    [
        ("declare", ["undeclared", "spent"], "declared"),
        ("spend", "declared", "spent"),
        (TURN.enters("done"), ["declared", "spent"], "undeclared"),
    ],
    each="feat of each section",
)

WITHDRAWAL = Machine(
    "withdrawal",
    ["staying", "preparing", "free"],
    [
        ("prepare", ["staying", "preparing", "free"], "preparing"),
        (NEW_ROUND, "preparing", "free"),
        (NEW_ROUND, "free", "staying"),
    ],
)

KNOWLEDGE = Machine(
    "knowledge",
    ["untried", "unknown", "identified", "weak_point"],
    [
        ("fail", "untried", "unknown"),
        ("identify", "untried", "identified"),
        ("find_weak_point", "untried", "weak_point"),
    ],
    each="kind of monster",
)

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
    each="binding",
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

_OF_THE_TURN = (MOVEMENT, MAJOR_ACTION, DECLARATION, WITHDRAWAL)
MACHINES = (*_OF_THE_TURN, ENTANGLEMENT, BREATHING, VITALITY, AWARENESS, *IMPOSED, BINDING, FORM, FLIGHT, KNOWLEDGE)
