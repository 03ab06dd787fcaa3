"""Hypothesis strategies for play in any ruleset. Sheets are in `sword_world_strategies` and `d6_strategies`."""

from typing import Any

from hypothesis import strategies as st

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.commands import Command
from bolas.encounter.model.events import Prompted
from bolas.encounter.play.argument import Argument
from bolas.encounter.play.referee import Action
from bolas.encounter.text.errors import Refused

__all__ = ["answers", "filled_in", "legal_commands", "played"]


def legal_commands(encounter: Encounter) -> st.SearchStrategy[Command]:
    """Draw a command that is legal now, also after the fight, with some of its open arguments filled in.

    Each kind is as likely as any other, however many forms it takes.
    """
    by_kind: dict[str, list[Action]] = {}
    for actor in encounter.state.combatants if encounter.state.over else encounter.next_actors():
        for action in encounter.actions(actor):
            if action.refusal is None:
                by_kind.setdefault(action.command.do, []).append(action)
    if not by_kind:
        return st.nothing()
    actions = st.sampled_from(list(by_kind.values())).flatmap(st.sampled_from)
    return actions.flatmap(lambda action: _filled_if_legal(encounter, action))


@st.composite
def filled_in(draw: st.DrawFn, encounter: Encounter, action: Action) -> Command:
    """Draw a listed action's command with some of its open arguments. It may be refused, as for too little MP."""
    table = encounter.ruleset.codec.write(action.command)
    for argument in action.arguments:
        if argument.kind != "table" and (argument.required or draw(st.booleans())):
            table = {key: each for key, each in table.items() if key not in argument.replaces}
            table[argument.name] = draw(_values(argument))
    return encounter.ruleset.read_command(table, encounter.ruleset.reader(encounter.head.options))


def _values(argument: Argument) -> st.SearchStrategy[Any]:
    low = 1 if argument.low is None else argument.low
    if argument.kind == "targets":
        return st.lists(st.sampled_from(argument.options), min_size=low, max_size=argument.high, unique_by=repr)
    if argument.kind == "number":
        # Large numbers are seldom affordable.
        return st.integers(low, low + 3 if argument.high is None else min(argument.high, low + 3))
    return st.sampled_from({"flag": (True, False), "text": ("a word",)}.get(argument.kind, argument.options))


@st.composite
def _filled_if_legal(draw: st.DrawFn, encounter: Encounter, action: Action) -> Command:
    if not action.arguments:
        return action.command
    command = draw(filled_in(encounter, action))
    try:
        encounter.fork(seed=0).do(command)
    except Refused:
        return action.command
    return command


def answers(prompt: Prompted) -> st.SearchStrategy[Any]:
    """Draw a valid answer to a prompt. All ones and all sixes come up often, since that is where the rules fork."""
    if prompt.dice is None:
        return st.sampled_from(prompt.options)
    any_faces = st.lists(st.integers(1, 6), min_size=prompt.dice, max_size=prompt.dice)
    return st.one_of(any_faces, st.sampled_from([[4] * prompt.dice, [1] * prompt.dice, [6] * prompt.dice]))


@st.composite
def played(draw: st.DrawFn, encounters: st.SearchStrategy[Encounter], max_steps: int = 40) -> Encounter:
    """Draw a fight and play it on by legal commands and answers, even past its end. It may stop at a prompt."""
    encounter = draw(encounters)
    for _ in range(draw(st.integers(max_steps // 2, max_steps))):
        if encounter.prompt is not None:
            encounter.answer(encounter.prompt, draw(answers(encounter.prompt)))
        elif not (commands := legal_commands(encounter)).is_empty:
            encounter.do(draw(commands))
    return encounter
