"""How simulated combatants decide."""

from random import Random

from bolas.encounter.commands import Command, EndTurn
from bolas.encounter.encounter import Encounter
from bolas.encounter.events import Choice, Prompted

_BEFORE_STRIKING = ("begin_turn", "stand_up")
_WHEN_UNABLE_TO_STRIKE = ("reverse", "escape", "remove_binding", "untangle", "tug_of_war", "pick_up")


class Policy:
    """Plain aggression. Subclass it to play otherwise, and draw only on `random` so that runs can be repeated."""

    def command(self, encounter: Encounter, actor: str, random: Random) -> Command:
        """Get up; strike a random foe, unaimed and with both hands if possible; else get free; else end the turn."""
        for kind in _BEFORE_STRIKING:
            for command in encounter.legal_actions(actor, kind):
                return command
        blows = self._blows(encounter, actor)
        if blows:
            return random.choice(blows)
        for kind in _WHEN_UNABLE_TO_STRIKE:
            legal = encounter.legal_actions(actor, kind)
            if legal:
                return random.choice(legal)
        return EndTurn(actor)

    def answer(self, encounter: Encounter, prompt: Prompted, random: Random) -> Choice:
        """Say no to a yes-or-no question, and otherwise pick any option."""
        return False if isinstance(prompt.options[0], bool) else random.choice(prompt.options)

    def _blows(self, encounter: Encounter, actor: str) -> list[Command]:
        state = encounter.state
        blows = [
            command
            for kind in ("attack", "cast")
            for command in encounter.legal_actions(actor, kind)
            if getattr(command, "aim", None) is None
            and state[getattr(command, "target", None) or actor].side != state[actor].side
        ]
        return [command for command in blows if getattr(command, "then", None)] or blows
