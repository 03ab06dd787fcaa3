"""Who is hit without being aimed at, where the fight has places: by a stray shot, an area or a line."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from bolas.encounter.authoring import Moment, Point
from bolas.rules.sword_world.decisions.abilities.in_play import may
from bolas.rules.sword_world.decisions.space import space_of
from bolas.rules.sword_world.decisions.turns.targets import Struck, as_told, at_least_once
from bolas.rules.sword_world.facts.abilities.usage import Usage
from bolas.rules.sword_world.facts.events import Caught
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res

_FACES = 6
_CAUGHT_IN_A_LINE = 3


class Scatter(NamedTuple):
    """Whom a use may really take: each section's chance, and how to `draw` them."""

    chances: dict[Struck, float]
    draw: Callable[[Res], list[Struck]]


def as_aimed(aimed: Sequence[Struck]) -> Scatter:
    return Scatter(dict.fromkeys(aimed, 1.0), lambda _: list(aimed))


def scatter_of(
    state: Fight,
    who: str,
    usage: Usage,
    moment: Moment,
    aimed: Sequence[Struck],
    centre: Point | None = None,
    metres: int | None = None,
) -> Scatter:
    """Return whom a use may take, where the space lets it stray or catch others. A line runs on for its `metres`."""
    space, user = space_of(state), state[who]
    if usage.at_random and aimed:
        count = min(usage.at_random, len(aimed))

        def draw(res: Res) -> list[Struck]:
            return [_catch(res, who, each, "drawn") for each in res.step(lambda: _draw_several(res, who, aimed, count))]

        chances = dict.fromkeys(aimed, count / len(aimed))
        # Whether a delayed use is called off turns on who is drawn, so the odds cannot put the draw off.
        return Scatter(chances, draw if usage.delayed else lambda res: res.some_of(aimed, lambda: draw(res), count))
    if not (space.has_bystanders and usage.takes_targets and (aimed or centre or usage.shape == "around")):
        return as_aimed(aimed)
    converges = may(state, user, "converge", moment)
    is_spared = converges or may(state, user, "spare_bystanders", moment)
    if usage.shape == "line":
        passed = [] if is_spared else space.on_the_line(state, user, state[aimed[0].who], metres or usage.range)
        others = [each for each in _sections_of(passed) if each not in aimed and each.who != who]
        chances = dict.fromkeys(aimed, 1.0) | dict.fromkeys(others, _CAUGHT_IN_A_LINE / _FACES)
        return Scatter(
            chances,
            lambda res: res.some_of([*chances], lambda: _caught_by_line(res, who, aimed, others), [*chances.values()]),
        )
    if usage.most and (radius := space.circle_of(usage)) and not is_spared:
        is_around = usage.shape == "around"
        about = centre or (user if is_around else state[aimed[0].who])
        return circle_scatter(state, who, aimed, about, radius, usage.most, spares_user=is_around)
    if usage.shape == "shot" and (usage.most is None or converges):
        return shot_scatter(state, who, aimed, moment)
    return as_aimed(aimed)


def circle_scatter(
    state: Fight,
    who: str,
    aimed: Sequence[Struck],
    about: Fighter | Point,
    radius: int,
    most: int,
    *,
    spares_user: bool,
) -> Scatter:
    """Return everyone in a circle: those named first, or about a bare point in the order in which they came."""
    space = space_of(state)
    inside = _sections_of(
        each
        for each in state.combatants.values()
        if space.is_inside(state, each, about, radius) and each.active and not (spares_user and each.id == who)
    )
    everyone = [*aimed, *(each for each in inside if each not in aimed)] if isinstance(about, Fighter) else inside
    most = min(most, len(everyone))
    return Scatter(
        dict.fromkeys(everyone, most / max(1, len(everyone))),
        lambda res: res.some_of(everyone, lambda: _caught_by_area(res, who, aimed, everyone, most), most),
    )


def shot_scatter(state: Fight, who: str, aimed: Sequence[Struck], moment: Moment) -> Scatter:
    """Return all whom some shots may go at. One from outside a skirmish goes at anyone in it."""
    space, shooter = space_of(state), state[who]
    pools = [
        _sections_of(space.skirmish_of(state, state[each.who]))
        if space.is_shot_into_a_skirmish(state, shooter, state[each.who])
        and not may(state, shooter, "aim_into_skirmish", moment._replace(opponent=state[each.who]))
        else [each]
        for each in aimed
    ]
    chances = at_least_once(dict.fromkeys(among, 1 / len(among)) for among in pools)

    def fly(res: Res, at: Struck, among: Sequence[Struck]) -> Struck:
        drawn = _draw(res, who, among)
        return at if drawn == at else _catch(res, who, drawn, "stray")

    return Scatter(chances, lambda res: [fly(res, *each) for each in zip(aimed, pools, strict=True)])


def _sections_of(fighters: Iterable[Fighter]) -> list[Struck]:
    return [Struck(each.id, section) for each in fighters for section in each.standing]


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


def _catch(res: Res, who: str, struck: Struck, cause: Literal["stray", "area", "not_drawn", "drawn"]) -> Struck:
    res.emit(Caught(who, struck.who, cause, as_told(res.state, struck).section))
    return struck


def _caught_by_area(res: Res, who: str, aimed: Sequence[Struck], everyone: list[Struck], most: int) -> list[Struck]:
    """Return everyone in the targets' area, or as many as it takes drawn from among them."""
    caught = everyone
    if len(everyone) > most:
        caught = res.step(lambda: _draw_several(res, who, everyone, most))
        for each in (each for each in aimed if each not in caught):
            _catch(res, who, each, "not_drawn")
    return [each if each in aimed else _catch(res, who, each, "area") for each in caught]


def _caught_by_line(res: Res, who: str, aimed: Sequence[Struck], others: Sequence[Struck]) -> list[Struck]:
    """Return the targets, and each other section on the line that rolls low."""
    caught = (each for each in others if res.roll(who, "stray", 1, hint="1D6")[0] <= _CAUGHT_IN_A_LINE)
    return [*aimed, *(_catch(res, who, each, "area") for each in caught)]
