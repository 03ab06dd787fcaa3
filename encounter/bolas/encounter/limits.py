"""The sizes past which input is refused."""

MIB = 1024 * 1024

COMBATANTS = 200
UNDO_DEPTH = 100
SECTIONS = 32
TEXT_LENGTH = 1_000
NUMBER = 1_000_000
POOL_DICE = 100
# A roll adds pools and bonuses up, and whatever a sheet may say must be playable.
ROLL_DICE = 10 * POOL_DICE
CHAIN_ROLLS = 1_000
EXPRESSION_LENGTH = 200
EXPRESSION_PARTS = 64
VERBS = 16
# The triggers that one blow sets off in a chain, and the summoned servants that one side has up at once.
TRIGGERS = 8
SUMMONS = 12
# One request for odds runs a rule, or a step of it, this often at most. Then it samples, within both other bounds.
ODDS_RUNS = 12_000
ODDS_SAMPLES = 2_000
ODDS_SAMPLED_RUNS = 1_500
NESTING = 32
BOARD_METRES = 10_000
PATH_POINTS = 100
WALLS = 2_000
HOST_BYTES = 4_096
SCENARIO_BYTES = 32 * MIB
SCENARIO_STEPS = 200_000
LINE_BYTES = 4 * MIB
CHAT_BYTES = 256 * MIB
