"""Random play in any game, from a plain random generator, written down as a scenario's steps."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import product
from random import Random
from typing import Any

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.commands import BeginTurn, Command, EndTurn
from bolas.encounter.model.events import Choice, Prompted
from bolas.encounter.model.values import Json
from bolas.encounter.play.answers import Script
from bolas.encounter.play.argument import Argument
from bolas.encounter.play.referee import Action, Lister
from bolas.encounter.text.errors import InvalidInput
from bolas.hosts.scenarios.scenario import Step

Wanted = Callable[[Any], bool]
_FACES = range(1, 7)
_LEANINGS = ((1,) * 6, (1,) * 6, (3, 3, 1, 1, 1, 1), (1, 1, 1, 1, 3, 3), (20, 1, 1, 1, 1, 1), (1, 1, 1, 1, 1, 20))
_MOST_QUESTIONS = 500


class Endless(Exception):
    """An action asks one question after another, and never ends."""


class Bounded(Script):
    """A script that gives up on an action which never stops asking."""

    _questions = 0

    def choice(self, asked: Prompted, *, offered: bool) -> Choice | None:
        self._questions += offered
        if self._questions > _MOST_QUESTIONS:
            raise Endless
        return super().choice(asked, offered=offered)


class LoadedDice(Bounded):
    """Answers whatever one action asks, and notes it. Each kind of roll may lean low or high, where rules fork."""

    def __init__(self, random: Random, *, declines: bool = False) -> None:
        super().__init__()
        self._random, self._declines = random, declines
        self._leanings: dict[tuple[str, str], tuple[int, ...]] = {}
        self.dice: Json = {}
        self.choose: Json = {}

    def faces(self, asked: Prompted) -> tuple[int, ...]:
        leaning = self._leanings.setdefault((asked.purpose, asked.who), self._random.choice(_LEANINGS))
        faces = self._random.choices(_FACES, leaning, k=asked.dice or 0)
        self.dice.setdefault(asked.purpose, {}).setdefault(asked.who, []).extend(faces)
        return tuple(faces)

    def choice(self, asked: Prompted, *, offered: bool) -> Choice | None:
        super().choice(asked, offered=offered)
        if self._declines or not offered:
            return None
        choice = self._random.choice(asked.options)
        self.choose.setdefault(asked.purpose, {}).setdefault(asked.who, []).append(choice)
        return choice

    def step(self, command: Command) -> Step:
        """Return the step that plays a command again as these answers had it go."""
        return Step(command=command, dice=self.dice or None, choose=self.choose or None)


def any_legal(fight: Encounter, random: Random, wanted: Wanted | None = None) -> tuple[Action, Lister[Any]] | None:
    """Try kinds, actors and commands in a random order, and stop at the first that is legal and `wanted`."""
    state, rules = fight.state, list(fight.ruleset.all_rules.values())
    actors = list(state.combatants if state.over else fight.next_actors())
    lister_of = cache(lambda who: Lister(fight.ruleset, state, who))
    random.shuffle(rules)
    random.shuffle(actors)
    for rule, who in product(rules, actors):
        lister = lister_of(who)
        if rule.command is BeginTurn and lister.must_begin:
            return Action(BeginTurn(who)), lister
        now, against_all = lister.footing(rule)
        commands = list(filter(wanted, rule.candidates(now, who))) if rule.candidates and against_all is None else []
        random.shuffle(commands)
        for command in filter(lister.allows, commands):
            return Action(command, None, tuple(rule.arguments(now, command)) if rule.arguments else ()), lister
    return None


def random_command(fight: Encounter, random: Random, wanted: Wanted) -> Command | None:
    """Return a legal command. What is `wanted`, blows and ending the turn come up most, so that a fight gets on."""

    def is_blow(command: Any) -> bool:
        hints = fight.ruleset.hints
        return command.do in (hints.blows or [command.do]) and hints.is_blow(fight.state, command.actor, command)

    leanings = ((wanted, 0.6), (is_blow, 0.7), (lambda command: isinstance(command, EndTurn), 0.6), (None, 1))
    for sort in (sort for sort, chance in leanings if random.random() < chance):
        if found := any_legal(fight, random, sort):
            action, lister = found
            table = fight.ruleset.codec.write(action.command)
            for argument in (each for each in action.arguments if random.random() < 0.3):
                for value in _some_value(argument, table, random):
                    table = argument.given_to(table, value)
            # What a menu leaves open may not go together.
            with suppress(InvalidInput):
                if action.arguments and lister.allows(filled := fight.ruleset.read_command(table)):
                    return filled
            return action.command
    return None


def _some_value(argument: Argument, table: Json, random: Random) -> Iterator[Any]:
    options, low = argument.options_given(table), 1 if argument.low is None else argument.low
    high = max(low, low + 3 if argument.high is None else min(argument.high, low + 3))
    if argument.kind == "targets":
        yield random.sample(options, min(random.randint(low, high), len(options)))
    elif argument.kind == "point":
        yield [random.randint(-4, 4), random.randint(-4, 4)]
    elif argument.kind == "number":
        yield random.randint(low, high)
    elif options or argument.kind == "flag":
        yield random.choice(options or (True, False))
