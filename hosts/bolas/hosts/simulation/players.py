"""Plain aggression and skilled play, for any game, from the game's hints and the odds."""

from collections.abc import Hashable, Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple

from bolas.encounter.model.commands import BeginTurn, Command, EndTurn
from bolas.encounter.model.events import Choice, Prompted
from bolas.encounter.model.state import State
from bolas.encounter.odds.tactician import Tactician
from bolas.encounter.play.hints import MOST_REMEMBERED
from bolas.encounter.play.referee import Lister
from bolas.encounter.play.ruleset import Ruleset


class Options(NamedTuple):
    """What is worth doing. A draw is made even among one, where there might have been more, as seeds depend on it."""

    commands: Sequence[Command]
    is_drawn: bool = False


class PlainPlayer:
    """Decides in fights between one cast. What it remembers saves time and changes no choice."""

    def __init__(self, ruleset: Ruleset[Any], opening: State[Any]) -> None:
        self._ruleset = ruleset
        self._remembered: dict[Hashable, Options] = {}

    def command(self, state: State[Any], actor: str, random: Random) -> Command:
        options = self._options(state, actor)
        return random.choice(options.commands) if options.is_drawn else options.commands[0]

    def answer(self, state: State[Any], prompt: Prompted, random: Random) -> Choice:
        if isinstance(prompt.options[0], bool):
            return False
        # Dice are left as they fell.
        return prompt.options[0] if prompt.faces else random.choice(prompt.options)

    def _options(self, state: State[Any], actor: str) -> Options:
        situation = self._ruleset.hints.situation(state)
        options = None if situation is None else self._remembered.get((actor, situation))
        if options is None:
            options = self._options_afresh(state, actor)
            if situation is not None and len(self._remembered) < MOST_REMEMBERED:
                self._remembered[actor, situation] = options
        return options

    def _options_afresh(self, state: State[Any], actor: str) -> Options:
        hints, legal = self._ruleset.hints, Lister(self._ruleset, state, actor)
        if legal.must_begin:
            return Options([BeginTurn(actor)])
        for kind in hints.openers:
            for command in legal(kind):
                return Options([command])
        if options := self._main_options(state, actor, legal):
            return options
        for kind in hints.fallbacks:
            if commands := list(legal(kind)):
                return Options(commands, is_drawn=True)
        return Options([hints.advance(legal.state, actor, legal) or EndTurn(actor)])

    def _main_options(self, state: State[Any], actor: str, legal: Lister[Any]) -> Options | None:
        hints = self._ruleset.hints
        if not hints.may_strike(legal.state, actor):
            return None
        is_blow = partial(hints.is_blow, state, actor)
        kinds = self._ruleset.all_rules if hints.blows is None else hints.blows
        blows = [hints.placed(legal.state, command) for kind in kinds for command in legal(kind, is_blow)]
        return Options(list(filter(hints.is_preferred, blows)) or blows, is_drawn=True) if blows else None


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
