"""What a simulator needs to know of the D6 game."""

from collections.abc import Iterable

from bolas.encounter.authoring import Command, Event, Hints, Legal
from bolas.rules.d6.decisions.commands import Move
from bolas.rules.d6.decisions.situation.ranges import distance
from bolas.rules.d6.decisions.tactics.tactician import D6Tactician
from bolas.rules.d6.decisions.turns.turn_order import players_side
from bolas.rules.d6.facts.events import SensesChanged
from bolas.rules.d6.facts.names import BANDS, WOUNDS
from bolas.rules.d6.facts.state import Fight, Fighter


class D6Hints(Hints[Fighter]):
    openers = ("stand_up",)
    blows = ("attack", "cast")
    fallbacks = ("reverse", "escape", "pick_up", "reload")
    tactician = D6Tactician

    def is_blow(self, state: Fight, who: str, command: Command) -> bool:
        return getattr(command, "aim", None) is None and super().is_blow(state, who, command)

    def advance(self, state: Fight, who: str, legal: Legal) -> Command | None:
        moves = (each for each in legal(Move.do) if isinstance(each, Move))
        return next((each for each in moves if BANDS.index(each.band) < distance(state, who, each.target)), None)

    def players_side(self, state: Fight) -> str:
        return players_side(state)

    def health(self, combatant: Fighter) -> float:
        return 1 - WOUNDS.index(combatant.wound) / WOUNDS.index("mortally_wounded") if combatant.conscious else 0

    def falls(self, events: Iterable[Event]) -> list[str]:
        return [each.who for each in events if type(each) is SensesChanged and each.trigger == "pass_out"]
