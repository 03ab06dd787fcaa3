"""The D6 game as the engine sees it."""

from collections.abc import Sequence
from types import MappingProxyType

from bolas.encounter.authoring import Command, Json, Ruleset
from bolas.rules.d6.decisions import gm_commands, turns
from bolas.rules.d6.decisions.combat import attack, defense, items, movement, riding, shove, spells
from bolas.rules.d6.decisions.grappling import grapple, lower_hand, upper_hand
from bolas.rules.d6.decisions.harm import wounds
from bolas.rules.d6.decisions.situation.conditions import surprise
from bolas.rules.d6.decisions.situation.ranges import unseat
from bolas.rules.d6.decisions.status import PUBLIC, Status, for_telling, status
from bolas.rules.d6.decisions.tactics import D6Hints, D6Scoring
from bolas.rules.d6.facts.machines import MACHINES
from bolas.rules.d6.facts.names import STATS
from bolas.rules.d6.facts.reducers import REDUCERS
from bolas.rules.d6.facts.sheets import Character, Options
from bolas.rules.d6.facts.state import Fight, Fighter, Res, enter
from bolas.rules.d6.versions import corrections


class D6Rules(Ruleset[Fighter]):
    """A dice-pool game with shoves, grapples, climbing, scale, conditions and True Strikes."""

    id = "d6"
    version = corrections.VERSION
    declares_dice_since = 3
    messages = "bolas.rules.d6"
    sheets = (Character,)
    options = Options
    scenario_options = ("range",)
    machines = MACHINES
    reducers = REDUCERS
    stats = STATS
    scoring = D6Scoring()
    public_status = PUBLIC
    status_type = Status
    lanes = ("grapple", "wound", "posture", "frozen")
    summary = ("wound", "senses", "grapple", "posture", "conditions", "frozen", "ranges")
    marks = ("wound", "senses", "grapple", "posture", "conditions", "frozen", "full_dodge", "effects")
    field_kinds = MappingProxyType({"effects": "effect", "conditions": "condition", "ranges": "band"})
    hints = D6Hints()
    rules = (
        *attack.RULES,
        *spells.RULES,
        *grapple.RULES,
        *upper_hand.RULES,
        *lower_hand.RULES,
        *shove.RULES,
        *turns.RULES,
        *defense.RULES,
        *movement.RULES,
        *riding.RULES,
        *items.RULES,
        *gm_commands.RULES,
    )

    def enter(self, sheet: Character) -> Fighter:
        return enter(sheet)

    def belongings(self, state: Fight, who: str) -> dict[str, list[str]]:
        return {"weapon": [each.id for each in state[who].sheet.weapons]}

    def status(self, state: Fight, who: str) -> Status:
        return status(state, who)

    def states_due(self, state: Fight, who: str) -> dict[str, tuple[str, ...]]:
        # Frozen, Burning and a climbed host are kept in step by the reducers themselves.
        return {"senses": ("out",)} if state[who].wound in wounds.PAST_STANDING else {}

    def for_telling(self, fields: Json, sheet: Character) -> Json:
        return for_telling(fields)

    def check_cast(self, sheets: Sequence[Character]) -> None:
        riding.check_riders(sheets)

    def first_side(self, res: Res) -> str:
        return turns.first_side(res.state)

    def on_enter(self, res: Res, who: str) -> None:
        # A mistyped side is reported now, not in the middle of the fight.
        turns.players_side(res.state)
        riding.ride_in(res, who)
        if res[who].sheet.surprised:
            surprise(res, who, "ambush")

    def on_leave(self, res: Res, who: str) -> None:
        wounds.take_out_of_play(res, who, "left")

    def next_side(self, state: Fight) -> str | None:
        return turns.next_side(state)

    def check_turn(self, state: Fight, who: str) -> None:
        turns.check_turn(state, who)

    def start_turn(self, res: Res, who: str) -> None:
        wounds.burn(res, who)

    def end_round(self, res: Res) -> None:
        wounds.end_round(res)

    def after_action(self, res: Res, command: Command) -> None:
        upper_hand.close_opening(res, command)

    def knock_prone(self, res: Res, who: str, cause: str) -> None:
        for each in res.state.present():
            if who in (each.id, each.mount):
                unseat(res, each.id)
        super().knock_prone(res, who, cause)


D6 = D6Rules()
"""The D6 ruleset."""
