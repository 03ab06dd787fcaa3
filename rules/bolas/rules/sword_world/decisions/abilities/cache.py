"""Keeps an answer for as long as the questions are about one state, as they are while a menu is listed."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar, get_args

from bolas.encounter.authoring import Refused
from bolas.rules.sword_world.facts.basics.gear import Weapon
from bolas.rules.sword_world.facts.sheets import Section
from bolas.rules.sword_world.facts.state import Fight, Fighter

Arguments = ParamSpec("Arguments")
T = TypeVar("T")
# Too large to hash. They belong to the state, so each is known by its identity.
_PARTS_OF_STATE = frozenset((Fighter, Weapon, Section))


def for_one_state(ask: Callable[Concatenate[Fight, Arguments], T]) -> Callable[Concatenate[Fight, Arguments], T]:
    """Remember what a function returns or refuses, by its other arguments, until it is asked about another state."""
    latest: list[tuple[Fight | None, dict[object, tuple[T | Refused, object]]]] = [(None, {})]
    kinds = [each for name, each in ask.__annotations__.items() if name != "return"][1:]
    # All up to the last part are known by identity, which costs a menu a tenth less than picking the parts out.
    parts = max((place for place, each in enumerate(kinds, 1) if _PARTS_OF_STATE & {each, *get_args(each)}), default=0)

    def cached(state: Fight, /, *arguments: Arguments.args, **named: Arguments.kwargs) -> T:
        known_for, answers = latest[0]
        if known_for is not state:
            answers = {}
            latest[0] = (state, answers)
        key: object = (*map(id, arguments[:parts]), arguments[parts:]) if parts else arguments
        if named:
            key = key, *named.items()
        known = answers.get(key)
        if known is None:
            # The arguments are kept too, so that no other object can come to have their ids.
            try:
                known = answers[key] = ask(state, *arguments, **named), arguments
            except Refused as refusal:
                known = answers[key] = refusal.with_traceback(None), arguments
        answer = known[0]
        if isinstance(answer, Refused):
            raise Refused(answer.code, **answer.details)
        return answer

    return cached
