"""Whom someone can reach, asked of the fight's space with what their abilities allow."""

from collections.abc import Sequence

from bolas.encounter.authoring import Moment, Point, Refused, total_of
from bolas.rules.sword_world.decisions.abilities.cache import for_one_state
from bolas.rules.sword_world.decisions.abilities.in_play import added, may
from bolas.rules.sword_world.decisions.space import space_of
from bolas.rules.sword_world.decisions.space.nowhere import Sight
from bolas.rules.sword_world.facts.state import Fight, Fighter


def are_apart(state: Fight, one: Fighter, other: Fighter) -> bool:
    return space_of(state).are_apart(state, one, other)


def sight_of(state: Fight, fighter: Fighter, *, is_piercing: bool = False) -> Sight:
    return Sight(lambda: may(state, fighter, "aim_past_skirmish"), is_piercing)


def stretched(state: Fight, fighter: Fighter, metres: int | None, moment: Moment) -> int | None:
    """Return a range as effects change it: to no more than twice itself, and no less than touch."""
    return metres and max(0, metres + min(metres, total_of(added(state, fighter, "range", moment=moment))))


@for_one_state
def check_within(
    state: Fight, fighter: Fighter, other: Fighter, metres: int | None = 0, *, is_piercing: bool = False
) -> None:
    """Refuse a target beyond some metres: by default, one out of melee reach. None is any distance."""
    space = space_of(state)
    if space.has_bystanders and other.id != fighter.id:
        space.check_within(state, fighter, other, metres, sight_of(state, fighter, is_piercing=is_piercing))


def check_inside(state: Fight, targets: Sequence[Fighter], centre: Fighter | Point, radius: int) -> None:
    if not all(space_of(state).is_inside(state, each, centre, radius) for each in targets):
        raise Refused("targets_apart")
