"""The D6 game's own machines. Posture, items and the turn are the engine's."""

from bolas.encounter.authoring import Machine
from bolas.rules.d6.facts.names import WOUNDS

# A host who is also in a hold shows that role, and goes back to `climbed` when the hold ends.
GRAPPLE = Machine(
    "grapple",
    ["free", "upper", "lower", "climbing", "climbed"],
    [
        ("win", ["free", "climbed"], "upper"),
        ("lose", ["free", "climbed"], "lower"),
        ("climb", ["free", "climbed", "lower"], "climbing"),
        ("reverse", "lower", "upper"),
        ("be_reversed", "upper", "lower"),
        ("part", ["upper", "lower", "climbing"], "free"),
        ("carry", "free", "climbed"),
        ("shed", "climbed", "free"),
    ],
)

WOUND = Machine(
    "wound",
    WOUNDS,
    [
        ("stun", WOUNDS[:1], "stunned"),
        ("wound", WOUNDS[:2], "wounded"),
        ("wound_again", "wounded", "severely_wounded"),
        ("incapacitate", WOUNDS[:4], "incapacitated"),
        ("wound_mortally", WOUNDS[:5], "mortally_wounded"),
        ("kill", WOUNDS[:6], "dead"),
        ("recover", WOUNDS[1:], "unharmed"),
        *((f"mend_to_{level}", WOUNDS[place + 1 : 6], level) for place, level in enumerate(WOUNDS[1:5], 1)),
    ],
)

SENSES = Machine("senses", ["awake", "out"], [("pass_out", "awake", "out"), ("come_to", "out", "awake")])

FROZEN = Machine(
    "frozen",
    ["thawed", "stage_1", "stage_2", "stage_3"],
    [
        ("freeze", "thawed", "stage_1"),
        ("freeze", "stage_1", "stage_2"),
        ("freeze", "stage_2", "stage_3"),
        ("thaw", "stage_3", "stage_2"),
        ("thaw", "stage_2", "stage_1"),
        ("thaw", "stage_1", "thawed"),
    ],
)

BURNING = Machine(
    "burning",
    ["clear", "burning"],
    [("ignite", "clear", "burning"), ("burn", "burning", "burning"), ("put_out", "burning", "clear")],
)

MACHINES = (GRAPPLE, WOUND, SENSES, FROZEN, BURNING)
