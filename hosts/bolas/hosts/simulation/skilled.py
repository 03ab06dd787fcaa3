"""Skilled play, for any game, from the odds and the game's hints."""

from random import Random
from typing import Any

from bolas.encounter.model.events import Choice, Prompted
from bolas.encounter.model.state import State
from bolas.encounter.odds.tactician import Tactician
from bolas.encounter.play.referee import Lister
from bolas.encounter.play.ruleset import Ruleset
from bolas.hosts.simulation.plain import Options, PlainPlayer


class SkilledPlayer(PlainPlayer):
    """Opens a turn and falls back as plain play does, and in between does what the game's tactician says."""

    def __init__(self, ruleset: Ruleset[Any], opening: State[Any]) -> None:
        super().__init__(ruleset, opening)
        self._tactician: Tactician[Any] = (ruleset.hints.tactician or Tactician)(ruleset, opening)

    def answer(self, state: State[Any], prompt: Prompted, random: Random) -> Choice:
        chosen = self._tactician.answer(state, prompt)
        return super().answer(state, prompt, random) if chosen is None else chosen

    def _options(self, state: State[Any], actor: str) -> Options:
        # Its choices turn on HP, which a situation leaves out, so none is remembered.
        return self._options_afresh(state, actor)

    def _main_options(self, state: State[Any], actor: str, legal: Lister[Any]) -> Options | None:
        command = self._tactician.command(legal.state, actor)
        return None if command is None else Options([command])
