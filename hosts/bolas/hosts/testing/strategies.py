"""Hypothesis strategies for play in any ruleset. Sheets are in `sword_world_strategies` and `d6_strategies`.

Hypothesis fails a test whose first ten examples take a second to draw, on however busy a machine. So a step of play
never lists the whole menu, and a strategy is built once: building one costs far more than drawing from it.
"""

from functools import cache
from random import Random
from typing import Any

from hypothesis import reject, strategies as st

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.commands import Command
from bolas.encounter.model.events import Prompted
from bolas.encounter.model.geometry import Point, Walls
from bolas.encounter.play.argument import Argument
from bolas.encounter.play.referee import Action
from bolas.hosts.testing.random_play import any_legal

__all__ = ["answers", "filled_in", "legal_commands", "played", "points", "walls"]

_SEEDS = st.integers(0, 2**16)
# Most points are close together and many are whole, so that tokens, circles and walls meet exactly.
_METRES = st.integers(-20, 20).map(lambda tenths: tenths / 10) | st.integers(-4, 4) | st.integers(-20, 20)


@cache
def points() -> st.SearchStrategy[Point]:
    """Draw a point on the board, near its origin."""
    return st.tuples(_METRES, _METRES)


@cache
def walls() -> st.SearchStrategy[Walls]:
    """Draw a few walls near the origin."""
    return st.lists(st.tuples(points(), points()).filter(lambda ends: ends[0] != ends[1]), max_size=4).map(tuple)


def legal_commands(encounter: Encounter) -> st.SearchStrategy[Command]:
    """Draw a command that is legal now, also after the fight, with some of its open arguments filled in.

    Each kind is as likely as any other, however many forms it takes.
    """
    return st.nothing() if any_legal(encounter, Random(0)) is None else _legal_commands(encounter)


def _draw_legal(draw: st.DrawFn, encounter: Encounter) -> Command | None:
    if (found := any_legal(encounter, Random(draw(_SEEDS)))) is None:
        return None
    action, lister = found
    if action.arguments and lister.allows(filled := _draw_filled(draw, encounter, action)):
        return filled
    return action.command


@st.composite
def _legal_commands(draw: st.DrawFn, encounter: Encounter) -> Command:
    return _draw_legal(draw, encounter) or reject()


@st.composite
def filled_in(draw: st.DrawFn, encounter: Encounter, action: Action) -> Command:
    """Draw a listed action's command with some of its open arguments. It may be refused, as for too little MP."""
    return _draw_filled(draw, encounter, action)


def _draw_filled(draw: st.DrawFn, encounter: Encounter, action: Action) -> Command:
    table = encounter.ruleset.codec.write(action.command)
    for argument in action.arguments:
        if argument.kind != "table" and (argument.required or draw(st.booleans())):
            table = argument.given_to(table, draw(_values(argument)))
    return encounter.ruleset.read_command(table, encounter.ruleset.reader(encounter.head.options))


def _values(argument: Argument) -> st.SearchStrategy[Any]:
    low = 1 if argument.low is None else argument.low
    if argument.kind == "targets":
        return st.lists(st.sampled_from(argument.options), min_size=low, max_size=argument.high, unique_by=repr)
    if argument.kind == "point":
        return points().map(list)
    if argument.kind == "number":
        # Large numbers are seldom affordable.
        return st.integers(low, low + 3 if argument.high is None else min(argument.high, low + 3))
    return st.sampled_from({"flag": (True, False), "text": ("a word",)}.get(argument.kind, argument.options))


def answers(prompt: Prompted) -> st.SearchStrategy[Any]:
    """Draw a valid answer to a prompt. All ones and all sixes come up often, since that is where the rules fork."""
    return st.sampled_from(prompt.options) if prompt.dice is None else _faces(prompt.dice)


@cache
def _faces(count: int) -> st.SearchStrategy[list[int]]:
    any_faces = st.lists(st.integers(1, 6), min_size=count, max_size=count)
    return any_faces | st.sampled_from([4, 1, 6]).map(lambda face: [face] * count)


@st.composite
def played(draw: st.DrawFn, encounters: st.SearchStrategy[Encounter], max_steps: int = 40) -> Encounter:
    """Draw a fight and play it on by legal commands and answers, even past its end. It may stop at a prompt."""
    encounter = draw(encounters)
    for _ in range(draw(st.integers(max_steps // 4, max_steps))):
        if encounter.prompt is not None:
            encounter.answer(encounter.prompt, draw(answers(encounter.prompt)))
        elif (command := _draw_legal(draw, encounter)) is not None:
            encounter.do(command)
    return encounter
