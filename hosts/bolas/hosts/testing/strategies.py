"""Hypothesis strategies for play in any ruleset. Sheets are in `sword_world_strategies` and `d6_strategies`."""

from typing import Any

from hypothesis import strategies as st

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.commands import Command
from bolas.encounter.model.events import Prompted

__all__ = ["answers", "legal_commands", "played"]


def legal_commands(encounter: Encounter) -> st.SearchStrategy[Command]:
    """Draw a command that is legal now. Each kind is as likely as any other, however many forms it takes."""
    by_kind: dict[str, list[Command]] = {}
    for actor in encounter.next_actors():
        for command in encounter.legal_actions(actor):
            by_kind.setdefault(command.do, []).append(command)
    return st.sampled_from(list(by_kind.values())).flatmap(st.sampled_from) if by_kind else st.nothing()


def answers(prompt: Prompted) -> st.SearchStrategy[Any]:
    """Draw a valid answer to a prompt. All ones and all sixes come up often, since that is where the rules fork."""
    if prompt.dice is None:
        return st.sampled_from(prompt.options)
    any_faces = st.lists(st.integers(1, 6), min_size=prompt.dice, max_size=prompt.dice)
    return st.one_of(any_faces, st.sampled_from([[4] * prompt.dice, [1] * prompt.dice, [6] * prompt.dice]))


@st.composite
def played(draw: st.DrawFn, encounters: st.SearchStrategy[Encounter], max_steps: int = 40) -> Encounter:
    """Draw a fight and play it on by legal commands and answers. It may stop at a prompt."""
    encounter = draw(encounters)
    for _ in range(draw(st.integers(max_steps // 2, max_steps))):
        if encounter.prompt is not None:
            encounter.answer(encounter.prompt, draw(answers(encounter.prompt)))
        elif not encounter.state.over:
            encounter.do(draw(legal_commands(encounter)))
    return encounter
