"""The machines that every game shares."""

from bolas.encounter.model.machine import Machine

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
)

SHARED_MACHINES = (TURN, POSTURE, ITEM)
