"""Plays one scenario's fights by their numbers. Each has a seed of its own, so none depends on another."""

from collections.abc import Callable, Hashable, Mapping
from random import Random
from typing import Any

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.commands import Command, EndTurn, Start
from bolas.encounter.model.events import Choice, Prompted
from bolas.encounter.model.state import State
from bolas.encounter.play.playout import Playout
from bolas.encounter.play.referee import next_actors
from bolas.encounter.play.ruleset import Ruleset
from bolas.encounter.text.names import unknown
from bolas.hosts.scenarios.scenario import Scenario
from bolas.hosts.simulation.policy import COMMANDS_IN_A_TURN, Policy, as_policy, own_player
from bolas.hosts.simulation.tally import Tally, count_ending

Policies = Policy | str | Mapping[str, Policy | str] | None


class Fights:
    """Bolas's own policies need no log, so their fights are played without one, unless `recorded`."""

    def __init__(self, scenario: Scenario, seed: str | None, policy: Policies, max_rounds: int) -> None:
        self._scenario, self._seed, self._max_rounds = scenario, seed, max_rounds
        self._head = scenario.start(seed=seed, manual=True).head
        self._opening = self._head.opening_state()
        self._plans: dict[Hashable, object] = {}
        self._policies = _by_side(policy, self._opening.sides)
        players = {id(each): own_player(each, self._head) for each in self._policies.values()}
        self._players = {side: player for side, each in self._policies.items() if (player := players[id(each)])}

    def tally(self, numbers: range) -> Tally:
        tally = Tally(self._opening.sides)
        for number in numbers:
            if self._players.keys() == self._policies.keys():
                playout = self._played_out(number)
                state, events = playout.state, playout.events
            else:
                encounter = self.recorded(number)
                state, events = encounter.state, encounter.events()
            count_ending(tally, self._head, state, events, min(state.round, self._max_rounds))
        return tally

    def recorded(self, number: int) -> Encounter:
        """Play one of the fights with its whole log."""
        seed = f"{self._seed}/{number}"
        encounter, random = self._scenario.start(seed=seed), Random(seed)

        def settled() -> State[Any]:
            while (prompt := encounter.prompt) is not None:
                encounter.answer(
                    prompt, self._policies[encounter.state[prompt.who].side].answer(encounter, prompt, random)
                )
            return encounter.state

        def choose(state: State[Any], actor: str) -> Command:
            return self._policies[state[actor].side].command(encounter, actor, random)

        fight_on(self._head.ruleset, settled, choose, encounter.do, self._max_rounds)
        return encounter

    def _played_out(self, number: int) -> Playout[Any]:
        seed = f"{self._seed}/{number}"
        random = Random(seed)

        def answer(state: State[Any], prompt: Prompted) -> Choice:
            return self._players[state[prompt.who].side].answer(state, prompt, random)

        def choose(state: State[Any], actor: str) -> Command:
            return self._players[state[actor].side].command(state, actor, random)

        playout = Playout(self._head.ruleset, self._opening, seed, answer, self._plans)
        playout.play(Start(self._scenario.first))
        fight_on(self._head.ruleset, lambda: playout.state, choose, playout.play, self._max_rounds)
        return playout


def fight_on(
    ruleset: Ruleset[Any],
    now: Callable[[], State[Any]],
    choose: Callable[[State[Any], str], Command],
    play: Callable[[Command], object],
    max_rounds: int,
) -> None:
    """Give each actor's commands until the fight is over, or past its last round."""
    commands = 0
    while not (state := now()).over and state.round <= max_rounds:
        commands = 0 if state.actor is None else commands + 1
        actor = state.actor or next(iter(next_actors(ruleset, state)), None)
        if actor is None:
            # Everyone left is asleep for good, so the fight is undecided.
            return
        play(choose(state, actor) if commands < COMMANDS_IN_A_TURN else EndTurn(actor))


def _by_side(policy: Policies, sides: tuple[str, ...]) -> dict[str, Policy]:
    if not isinstance(policy, Mapping):
        return dict.fromkeys(sides, as_policy(policy or "plain"))
    for side in policy.keys() - set(sides):
        raise unknown("side", side, sides).at("policy")
    return dict.fromkeys(sides, Policy()) | {side: as_policy(each) for side, each in policy.items()}
