"""How simulated combatants decide."""

from random import Random

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.commands import Command, EndTurn
from bolas.encounter.model.events import Choice, Prompted
from bolas.rules.d6.facts.names import BANDS

_BEFORE_STRIKING = ("begin_turn", "stand_up")
_WHEN_UNABLE_TO_STRIKE = ("reverse", "escape", "remove_binding", "untangle", "tug_of_war", "pick_up", "reload", "wake")
_AREAS = ("rear", "front", "enemy_rear")


class Policy:
    """Plain aggression. Subclass it to play otherwise, and draw only on `random` so that runs can be repeated."""

    def command(self, encounter: Encounter, actor: str, random: Random) -> Command:
        """Get up; strike a random foe, unaimed and with both hands if possible; else get free or close in."""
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
        return next(iter(self._advances(encounter, actor)), EndTurn(actor))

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

    def _advances(self, encounter: Encounter, actor: str) -> list[Command]:
        """Return the moves that bring a foe a range band or an area nearer, in a fight that has either."""
        status = encounter.status(actor)
        if status.get("area") is not None:
            return _toward_foes(encounter, actor)
        ranges = status.get("ranges", {})
        return [
            move
            for move in (encounter.legal_actions(actor, "move") if ranges else ())
            if _is_nearer(getattr(move, "band", None), ranges.get(getattr(move, "target", None)))
        ]


def _toward_foes(encounter: Encounter, actor: str) -> list[Command]:
    state = encounter.state
    # A foe's area is named from its own side, so the line of areas runs the other way for it.
    foes = [
        _AREAS[::-1].index(encounter.status(each.id)["area"])
        for each in state.present()
        if each.active and each.side != state[actor].side
    ]

    def distance(area: str) -> int:
        return min((abs(_AREAS.index(area) - each) for each in foes), default=0)

    now = distance(encounter.status(actor)["area"])
    moves = [(getattr(move, "area", None), move) for move in encounter.legal_actions(actor, "move")]
    return [move for area, move in moves if area is not None and distance(area) < now]


def _is_nearer(band: str | None, now: str | None) -> bool:
    return band in BANDS and now in BANDS and BANDS.index(band) < BANDS.index(now)
