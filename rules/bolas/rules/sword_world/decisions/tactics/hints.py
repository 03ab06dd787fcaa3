"""What a simulator needs to know of Sword World."""

from collections.abc import Hashable, Iterable

from bolas.encounter.authoring import Command, Event, Hints, Legal
from bolas.rules.sword_world.decisions.commands import Attack, Cast
from bolas.rules.sword_world.decisions.tactics.intent import is_meant_for_foes, usable
from bolas.rules.sword_world.decisions.tactics.moving import step_toward_foes
from bolas.rules.sword_world.decisions.tactics.situations import situation_of
from bolas.rules.sword_world.decisions.tactics.tactician import SwordWorldTactician
from bolas.rules.sword_world.facts.events import FellUnconscious, MpChanged, StoneSpent
from bolas.rules.sword_world.facts.sheets import Character
from bolas.rules.sword_world.facts.state import Fight, Fighter


class SwordWorldHints(Hints[Fighter]):
    openers = ("stand_up",)
    blows = ("attack", "cast")
    fallbacks = ("escape", "remove_binding", "untangle", "tug_of_war", "pick_up", "reload", "wake")
    tactician = SwordWorldTactician

    def is_blow(self, state: Fight, who: str, command: Command) -> bool:
        if not super().is_blow(state, who, command):
            return False
        if isinstance(command, Cast):
            return is_meant_for_foes(usable(state[who], command.do, command.spell))
        return isinstance(command, Attack) and command.aim is None

    def is_preferred(self, command: Command) -> bool:
        return isinstance(command, Attack) and command.then is not None

    def advance(self, state: Fight, who: str, legal: Legal) -> Command | None:
        return step_toward_foes(state, who, legal)

    def situation(self, state: Fight) -> Hashable:
        return situation_of(state)

    def players_side(self, state: Fight) -> str:
        return next((each.side for each in state.present() if isinstance(each.sheet, Character)), state.sides[0])

    def health(self, combatant: Fighter) -> float:
        left = sum(max(0, each) for each in combatant.hp.values())
        return left / max(1, sum(combatant.max_hp.values())) if combatant.conscious else 0

    def falls(self, events: Iterable[Event]) -> list[str]:
        return [each.who for each in events if type(each) is FellUnconscious]

    def mp_spent(self, events: Iterable[Event]) -> list[tuple[str, int]]:
        paid = [each for each in events if type(each) is StoneSpent or (type(each) is MpChanged and each.amount < 0)]
        return [(each.who, abs(each.amount)) for each in paid]
