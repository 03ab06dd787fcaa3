"""Whom an attack or a spell is at: one description for both, and for the menus that offer them."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from bolas.encounter.authoring import Argument, Catch, Catching, InvalidInput, Moment, Refused, frozen
from bolas.rules.sword_world.decisions.abilities.cache import for_one_state
from bolas.rules.sword_world.decisions.abilities.in_play import in_play
from bolas.rules.sword_world.decisions.commands import Attack, Cast, Use
from bolas.rules.sword_world.decisions.turns.lookup import find_living, find_section, named_section
from bolas.rules.sword_world.facts.abilities.primitives import Spread
from bolas.rules.sword_world.facts.basics.target import Target
from bolas.rules.sword_world.facts.state import Fight, Fighter

Among = Mapping[str, Collection[str]]
"""Some sections, by whose they are."""


class Struck(NamedTuple):
    """One section that is a target."""

    who: str
    section: str


@frozen
class Reach:
    """How many sections something takes at `most`. Where it is `whole`, a bare id means each standing section."""

    most: int = 1
    whole: bool = False


_ONE = Reach()


def named_targets(command: Attack | Cast | Use) -> tuple[Target, ...]:
    """Return what a command's `target` or `targets` say."""
    if command.targets and (command.target is not None or command.target_section is not None):
        raise InvalidInput("target_or_targets").at("targets")
    return command.targets or (() if command.target is None else (Target(command.target, command.target_section),))


def find_targets(state: Fight, who: str, named: Sequence[Target], reach: Reach, *, listed: bool) -> list[Struck]:
    """Return the sections meant, in order. They are `listed` under `targets`, or else the one `target`."""
    if not named:
        raise InvalidInput("missing_key", name="target")
    found: list[Struck] = []
    for number, each in enumerate(named, 1):
        try:
            found += _sections_meant(state, each.target, each.section, reach.whole, listed)
        except InvalidInput as error:
            raise error.at(f"targets[{number}]") if listed else error from None
    for repeated, count in Counter(found).items() if len(found) > 1 else ():
        if count > 1:
            raise Refused("target_named_twice", target=repeated.who)
    if len(found) > reach.most:
        raise Refused("too_many_sections", who=who, most=reach.most, count=len(found))
    return found


@for_one_state
def _sections_meant(state: Fight, who: str, named: str | None, is_whole: bool, listed: bool) -> tuple[Struck, ...]:
    target = find_living(state, who)
    section = find_section(target, named, "section" if listed else "target_section")
    sections = target.standing if is_whole and named is None else ()
    return tuple(Struck(target.id, each) for each in sections or [section])


def spread_of(state: Fight, fighter: Fighter, moment: Moment) -> Reach:
    """Return how many targets abilities let one attack or spell take."""
    reaches = [
        Reach(each.total(each.effect.spread), bool(each.effect.area))
        for each in in_play(state, fighter, Spread, moment)
    ]
    return max(reaches, key=lambda reach: reach.most, default=_ONE)


def as_told(state: Fight, struck: Struck) -> Target:
    """Return a target as an event holds it: with its section only where that tells one from another."""
    return Target(struck.who, named_section(state[struck.who], struck.section))


def targets_argument(
    state: Fight, fighters: Iterable[Fighter], reach: Reach, check: Callable[[Fighter], object]
) -> Argument:
    """Describe an open `targets` for a menu: the standing sections of those who pass a check, up to the most."""
    fighters = [each for each in fighters if passes(check, each)]
    told = (
        as_told(state, Struck(each.id, section)) for each in fighters for section in each.standing or list(each.hp)[:1]
    )
    options = tuple(
        each.target if each.section is None else {"target": each.target, "section": each.section} for each in told
    )
    return Argument(
        "targets",
        "targets",
        options=options,
        low=1,
        high=min(reach.most, len(options)),
        replaces=("target", "target_section"),
    )


def passes(check: Callable[[Fighter], object], fighter: Fighter) -> bool:
    try:
        check(fighter)
    except Refused:
        return False
    return True


def at_least_once(draws: Iterable[Mapping[Struck, float]]) -> dict[Struck, float]:
    """Return each section's chance to be taken by any of several separate draws."""
    chances: dict[Struck, float] = {}
    for draw in draws:
        chances |= {each: 1 - (1 - chances[each]) * (1 - own) if each in chances else own for each, own in draw.items()}
    return chances


def catch_of(state: Fight, scatters: Iterable[Mapping[Struck, float]]) -> Catch:
    """Return whom some blows or a use may take, in the order in which they are rolled for."""
    told = ((as_told(state, each), chance) for each, chance in at_least_once(scatters).items())
    return Catch(tuple(Catching(each.target, each.section, chance) for each, chance in told))
