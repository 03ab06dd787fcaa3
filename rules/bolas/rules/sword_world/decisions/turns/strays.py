"""Who is hit without being aimed at, where the three areas are in use: by a stray shot, an area or a line."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from bolas.encounter.authoring import Moment
from bolas.rules.sword_world.decisions.abilities.in_play import may
from bolas.rules.sword_world.decisions.turns.areas import (
    are_apart,
    fighters_in,
    is_engaged,
    places_on_the_way,
)
from bolas.rules.sword_world.decisions.turns.targets import Struck, as_told
from bolas.rules.sword_world.facts.abilities.usage import Usage
from bolas.rules.sword_world.facts.events import Caught
from bolas.rules.sword_world.facts.state import Fight, Res, place_of

_FACES = 6
_CAUGHT_IN_A_LINE = 3


class Scatter(NamedTuple):
    """Whom a use may really take: each section's chance, and how to `draw` them."""

    chances: dict[Struck, float]
    draw: Callable[[Res], list[Struck]]


def scatter_of(state: Fight, who: str, usage: Usage, moment: Moment, aimed: Sequence[Struck]) -> Scatter:
    """Return whom a use may take, where the three areas let it stray or catch others."""
    as_aimed = Scatter(dict.fromkeys(aimed, 1.0), lambda _: list(aimed))
    if not state.options.areas or state.over:
        return as_aimed
    converges = may(state, state[who], "converge", moment)
    is_spared = converges or may(state, state[who], "spare_bystanders", moment)
    if usage.shape == "line":
        others = [] if is_spared else _on_the_line(state, who, aimed)
        chances = as_aimed.chances | dict.fromkeys(others, _CAUGHT_IN_A_LINE / _FACES)
        return Scatter(
            chances,
            lambda res: res.some_of([*chances], lambda: _caught_by_line(res, who, aimed, others), [*chances.values()]),
        )
    if usage.area is not None and not is_spared:
        everyone = in_the_area(state, who, aimed, spares_user=usage.shape == "around")
        most = min(usage.area, len(everyone))
        return Scatter(
            dict.fromkeys(everyone, most / len(everyone)),
            lambda res: res.some_of(everyone, lambda: caught_by_area(res, who, aimed, everyone, most), most),
        )
    if usage.shape == "shot" and (usage.area is None or converges):
        chances = {}
        for among in (may_stray_to(state, who, each, moment) for each in aimed):
            chances |= {each: chances.get(each, 0) + 1 / len(among) for each in among}
        return Scatter(chances, lambda res: [after_straying(res, who, each, moment) for each in aimed])
    return as_aimed


def _sections_in(state: Fight, place: str) -> list[Struck]:
    return [Struck(each.id, section) for each in fighters_in(state, place) for section in each.standing]


def _draw(res: Res, who: str, among: Sequence[Struck]) -> Struck:
    """Pick one evenly.

    The dice count along the list, in equal shares where they can, and too high a roll is made again.
    """
    dice = next(count for count in range(1, len(among) + 1) if _FACES**count >= len(among))
    share = _FACES**dice // len(among)

    def roll() -> Struck | None:
        faces = res.roll(who, "stray", dice, hint=f"{dice}D6")
        place: int = sum((face - 1) * _FACES**power for power, face in enumerate(reversed(faces))) // share
        return among[place] if place < len(among) else None

    return res.retry(roll) if len(among) > 1 else among[0]


def _draw_several(res: Res, who: str, among: Sequence[Struck], count: int) -> list[Struck]:
    """Pick some evenly, one after another, and return them in the order of the list."""
    if not count:
        return []
    drawn = res.step(lambda: _draw_several(res, who, among, count - 1))
    latest = _draw(res, who, [each for each in among if each not in drawn])
    return [each for each in among if each in drawn or each == latest]


def _catch(res: Res, who: str, struck: Struck, cause: Literal["stray", "area", "not_drawn"]) -> Struck:
    res.emit(Caught(who, struck.who, cause, as_told(res.state, struck).section))
    return struck


def may_stray_to(state: Fight, who: str, aimed: Struck, moment: Moment) -> list[Struck]:
    """Return all whom a shot may go at. One from outside a skirmish goes at anyone in it."""
    shooter, target = state[who], state[aimed.who]
    strays = are_apart(state, shooter, target) and is_engaged(state, target)
    if not strays or may(state, shooter, "aim_into_skirmish", moment):
        return [aimed]
    return _sections_in(state, place_of(state, target))


def after_straying(res: Res, who: str, aimed: Struck, moment: Moment) -> Struck:
    """Return whom a shot goes at."""
    drawn = _draw(res, who, may_stray_to(res.state, who, aimed, moment))
    return aimed if drawn == aimed else _catch(res, who, drawn, "stray")


def in_the_area(state: Fight, who: str, aimed: Sequence[Struck], *, spares_user: bool) -> list[Struck]:
    """Return everyone in the targets' area, those named first."""
    there = _sections_in(state, place_of(state, state[aimed[0].who]))
    return [*aimed, *(each for each in there if each not in aimed and not (spares_user and each.who == who))]


def caught_by_area(res: Res, who: str, aimed: Sequence[Struck], everyone: list[Struck], most: int) -> list[Struck]:
    """Return everyone in the targets' area, or as many as it takes drawn from among them."""
    caught = everyone
    if len(everyone) > most:
        caught = res.step(lambda: _draw_several(res, who, everyone, most))
        for each in (each for each in aimed if each not in caught):
            _catch(res, who, each, "not_drawn")
    return [each if each in aimed else _catch(res, who, each, "area") for each in caught]


def _on_the_line(state: Fight, who: str, aimed: Sequence[Struck]) -> list[Struck]:
    """Return each other section on the way to the first target."""
    places = places_on_the_way(state, state[who], state[aimed[0].who])
    return [each for place in places for each in _sections_in(state, place) if each not in aimed and each.who != who]


def _caught_by_line(res: Res, who: str, aimed: Sequence[Struck], others: Sequence[Struck]) -> list[Struck]:
    """Return the targets, and each other section on the line that rolls low."""
    caught = (each for each in others if res.roll(who, "stray", 1, hint="1D6")[0] <= _CAUGHT_IN_A_LINE)
    return [*aimed, *(_catch(res, who, each, "area") for each in caught)]
