"""The D6 game as the engine sees it."""

from collections.abc import Callable, Iterator, Sequence
from types import MappingProxyType

from bolas.encounter.authoring import (
    Ability,
    AbilityRuleset,
    Command,
    HeldLine,
    Json,
    Offer,
    Place,
    SetWalls,
    Use,
    changed,
)
from bolas.rules.d6.decisions import gm_commands, turns
from bolas.rules.d6.decisions.combat import attack, defense, items, movement, riding, shove, spells
from bolas.rules.d6.decisions.commands import Attack, Cast, Reload
from bolas.rules.d6.decisions.grappling import grapple, lower_hand, upper_hand
from bolas.rules.d6.decisions.harm import wounds
from bolas.rules.d6.decisions.harm.verbs import PLAYER
from bolas.rules.d6.decisions.language import LANGUAGE, Blow
from bolas.rules.d6.decisions.situation.conditions import surprise
from bolas.rules.d6.decisions.situation.ranges import part_the_distant, unseat
from bolas.rules.d6.decisions.space import space_of
from bolas.rules.d6.decisions.status import PUBLIC, Status, for_telling, status
from bolas.rules.d6.decisions.tactics import D6Hints, D6Scoring
from bolas.rules.d6.facts.events import ActionSpent
from bolas.rules.d6.facts.machines import MACHINES
from bolas.rules.d6.facts.names import STATS
from bolas.rules.d6.facts.reducers import REDUCERS
from bolas.rules.d6.facts.sheets import Character, Options
from bolas.rules.d6.facts.state import Fight, Fighter, Res
from bolas.rules.d6.versions import corrections


class D6Rules(AbilityRuleset[Fighter]):
    """A dice-pool game with shoves, grapples, climbing, scale, conditions and True Strikes."""

    id = "d6"
    version = corrections.VERSION
    declares_dice_since = 3
    messages = "bolas.rules.d6"
    sheets = (Character,)
    options = Options
    scenario_options = ("range", "library")
    combatant = Fighter
    player = PLAYER
    machines = MACHINES
    reducers = REDUCERS
    stats = STATS
    scoring = D6Scoring()
    public_status = PUBLIC
    status_type = Status
    lanes = ("grapple", "wound", "posture", "frozen")
    summary = ("wound", "senses", "grapple", "posture", "conditions", "frozen", "ranges")
    summary_if_any = ("counters",)
    marks = ("wound", "senses", "grapple", "posture", "conditions", "frozen", "full_dodge", "counters", "effects")
    field_kinds = MappingProxyType({"effects": "effect", "conditions": "condition", "ranges": "band"})
    placing = MappingProxyType({"position": "distances"})
    ailments = ("wound", "unconscious", "counters")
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
        held = [*(weapon.id for weapon in sheet.weapons if not weapon.natural), *sheet.items]
        proficient = tuple(weapon.id for weapon in sheet.weapons if weapon.proficient)
        senses = "out" if sheet.unconscious or sheet.wound in wounds.PAST_STANDING else "awake"
        fighter = changed(super().enter(sheet), wound=sheet.wound or "unharmed", senses=senses)
        return changed(fighter, items=dict.fromkeys(held, "held"), proficient=proficient)

    def carried(self, state: Fight, who: str) -> Character | None:
        fighter = state[who]
        if not fighter.is_alive:
            return None
        return changed(
            fighter.sheet,
            # Being stunned lasts only a round.
            wound=None if fighter.wound in ("unharmed", "stunned") else fighter.wound,
            unconscious=not fighter.conscious or None,
            counters=fighter.kept_counters,
            rides=fighter.mount,
            surprised=False,
        )

    def belongings(self, state: Fight, who: str) -> dict[str, list[str]]:
        return {"weapon": [each.id for each in state[who].sheet.weapons]}

    def status(self, state: Fight, who: str) -> Status:
        return status(state, who)

    def states_due(self, state: Fight, who: str) -> dict[str, tuple[str, ...]]:
        # Frozen, Burning and a climbed host are kept in step by the reducers themselves.
        return {"senses": ("out",)} if state[who].wound in wounds.PAST_STANDING else {}

    def held_lines(self, state: Fight) -> Iterator[HeldLine]:
        for each in state.combatants.values():
            if each.partner is not None and each.grapple in ("upper", "climbing"):
                yield {"holder": each.id, "held": each.partner, "kind": "hold" if each.grapple == "upper" else "climb"}
            if each.mount is not None:
                yield {"holder": each.id, "held": each.mount, "kind": "ride"}

    def offer(self, state: Fight, command: Command, side: str | None) -> Offer:
        match command:
            case Attack(aim=str()):
                return Offer(note=("menu.aim_dice", attack.AIM_DICE))
            case Cast() if spells.cures_nothing(state, command):
                return Offer(worth="nothing")
            case Reload():
                return Offer(readies=True)
        return super().offer(state, command, side)

    def for_telling(self, fields: Json, sheet: Character) -> Json:
        return for_telling(fields)

    def check_cast(self, sheets: Sequence[Character]) -> None:
        super().check_cast(sheets)
        riding.check_riders(sheets)

    def check_use(self, state: Fight, who: str, ability: Ability) -> None:
        if ability.kind == "spell":
            blow = Blow(words=frozenset({"spell", "verbal", "somatic"}))
            LANGUAGE.check_allowed(state, state[who], "cast", blow.moment(state))
        turns.check_action(state[who])

    def spend_on_use(self, res: Res, who: str, play: Callable[[], None]) -> None:
        res.emit(ActionSpent(who, Use.do))
        play()

    def first_side(self, res: Res) -> str:
        return turns.first_side(res.state)

    def on_enter(self, res: Res, who: str) -> None:
        # A mistyped side is reported now, not in the middle of the fight.
        turns.players_side(res.state)
        riding.ride_in(res, who)
        if res[who].summoned and (owner := res[who].sheet.owner):
            space_of(res.state).appear_beside(res, who, owner)
        if res[who].sheet.surprised:
            surprise(res, who, "ambush")

    def on_leave(self, res: Res, who: str) -> None:
        wounds.take_out_of_play(res, who, "left")

    def next_side(self, state: Fight) -> str | None:
        return turns.next_side(state)

    def check_turn(self, state: Fight, who: str) -> None:
        turns.check_turn(state, who)

    def start_turn(self, res: Res, who: str) -> None:
        PLAYER.catch_up(res)
        wounds.burn(res, who)
        if res[who].conscious:
            PLAYER.fire(res, who, "turn_start")

    def end_round(self, res: Res) -> None:
        super().end_round(res)
        wounds.end_round(res)

    def after_action(self, res: Res, command: Command) -> None:
        upper_hand.close_opening(res, command)
        if isinstance(command, Place | SetWalls):
            part_the_distant(res)
        super().after_action(res, command)

    def knock_prone(self, res: Res, who: str, cause: str) -> None:
        for each in res.state.present():
            if who in (each.id, each.mount):
                unseat(res, each.id)
        super().knock_prone(res, who, cause)


D6 = D6Rules()
"""The D6 ruleset."""
