"""Keeps an answer for as long as the questions are about one state, as they are while a menu is listed."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from bolas.encounter.authoring import Refused
from bolas.rules.sword_world.facts.state import Fight

Arguments = ParamSpec("Arguments")
T = TypeVar("T")


def for_one_state(ask: Callable[Concatenate[Fight, Arguments], T]) -> Callable[Concatenate[Fight, Arguments], T]:
    """Remember what a function returns or refuses, by its other arguments, until it is asked about another state."""
    latest: list[tuple[Fight | None, dict[object, T | Refused]]] = [(None, {})]

    def remembering(state: Fight, /, *arguments: Arguments.args, **named: Arguments.kwargs) -> T:
        known_for, answers = latest[0]
        if known_for is not state:
            answers = {}
            latest[0] = (state, answers)
        key = (arguments, *named.items())
        if key not in answers:
            try:
                answers[key] = ask(state, *arguments, **named)
            except Refused as refusal:
                answers[key] = refusal.with_traceback(None)
        answer = answers[key]
        if isinstance(answer, Refused):
            raise Refused(answer.code, **answer.details)
        return answer

    return remembering
