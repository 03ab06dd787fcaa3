"""The holds, climbs and saddles that end when two are parted."""

from functools import partial

from bolas.rules.d6.decisions.situation.holds import end_all_grapples, end_grapple
from bolas.rules.d6.decisions.space import distance, space_of
from bolas.rules.d6.decisions.space.bands import Force
from bolas.rules.d6.facts.events import Displaced, SeatChanged
from bolas.rules.d6.facts.state import Res


def unseat(res: Res, who: str) -> None:
    mount = res[who].mount
    if mount is not None:
        res.emit(SeatChanged(who, mount, riding=False))


def part(res: Res, one: str, other: str, cause: str) -> None:
    """End whatever ties two together."""
    for who, to in ((one, other), (other, one)):
        if res[who].partner == to:
            end_grapple(res, who, cause)
        if res[who].mount == to:
            unseat(res, who)


def cut_ties(res: Res, who: str, cause: str) -> None:
    """End every grapple and ride that someone has a part in."""
    end_all_grapples(res, who, cause)
    for each in res.state.present():
        if who in (each.id, each.mount):
            unseat(res, each.id)


def part_the_distant(res: Res) -> None:
    """End each tie between two whom the GM has put out of Melee, or on either side of a wall."""
    for each in res.state.present():
        for other in filter(None, (each.partner, each.mount)):
            if distance(res.state, each.id, other) or not space_of(res.state).is_in_sight(res.state, each, res[other]):
                part(res, each.id, other, "parted")


def tear_loose(res: Res, who: str) -> None:
    """Take someone who is moved by force out of their hold, climb or saddle. Their own climbers and riders stay on."""
    end_grapple(res, who, "parted")
    unseat(res, who)


def displace(res: Res, event: Displaced, force: Force) -> None:
    space_of(res.state).push(res, event, force, partial(tear_loose, res, event.who))
