"""The three areas of Simplified Combat, 10 m apart. With the option off, everyone can reach everyone."""

from collections.abc import Sequence

from bolas.encounter.authoring import Refused
from bolas.rules.sword_world.decisions.abilities.in_play import may
from bolas.rules.sword_world.facts.state import FRONT, METRES_APART, Fight, Fighter, place_of, steps_between


def fighters_in(state: Fight, place: str) -> list[Fighter]:
    """Return those who are standing in a place."""
    return [each for each in state.combatants.values() if each.active and place_of(state, each) == place]


def is_skirmish(state: Fight, place: str) -> bool:
    return len({each.side for each in fighters_in(state, place)}) > 1


def is_engaged(state: Fight, fighter: Fighter) -> bool:
    return bool(state.options.areas) and is_skirmish(state, place_of(state, fighter))


def front_holds_enemies(state: Fight, fighter: Fighter) -> bool:
    return any(each.side != fighter.side for each in fighters_in(state, FRONT))


def are_apart(state: Fight, one: Fighter, other: Fighter) -> bool:
    return bool(state.options.areas) and not state.over and place_of(state, one) != place_of(state, other)


def check_within(state: Fight, fighter: Fighter, other: Fighter, metres: int | None = 0) -> None:
    """Refuse a target beyond some metres: by default, one in another area. None is any distance."""
    if not are_apart(state, fighter, other):
        return
    steps = steps_between(place_of(state, fighter), place_of(state, other))
    if metres is not None and steps * METRES_APART > metres:
        raise Refused("out_of_range" if metres else "in_another_area", who=fighter.id, target=other.id)
    if steps == 2 and front_holds_enemies(state, fighter) and not may(state, fighter, "aim_past_skirmish"):
        raise Refused("front_in_the_way", who=fighter.id, target=other.id)


def check_together(state: Fight, targets: Sequence[Fighter]) -> None:
    if any(are_apart(state, targets[0], each) for each in targets[1:]):
        raise Refused("targets_apart")


def places_on_the_way(state: Fight, fighter: Fighter, other: Fighter) -> list[str]:
    start, end = place_of(state, fighter), place_of(state, other)
    return list(dict.fromkeys([start, *([FRONT] if steps_between(start, end) == 2 else []), end]))
