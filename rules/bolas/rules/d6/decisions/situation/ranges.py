"""Range bands between pairs, and who is carried along when someone moves or is moved."""

from collections.abc import Iterable

from bolas.rules.d6.decisions.situation.holds import end_all_grapples, end_grapple
from bolas.rules.d6.facts.events import BandChanged, Displaced, SeatChanged
from bolas.rules.d6.facts.names import BANDS, Band
from bolas.rules.d6.facts.state import Fight, Res, band_between


def distance(state: Fight, one: str, other: str) -> int:
    """Return how many bands lie between two: 0 in Melee."""
    return BANDS.index(band_between(state, one, other))


def band_at(bands: int) -> Band:
    """Return the band that is so many out from Melee, or the nearest that there is."""
    return BANDS[min(max(bands, 0), len(BANDS) - 1)]


def moving_with(state: Fight, who: str) -> list[str]:
    """Return someone and everyone tied to them by a hold, a climb or a saddle."""
    group = [who]
    for member in group:
        ties = (state[member].partner, state[member].mount)
        group += [
            each.id
            for each in state.combatants.values()
            if each.id not in group and (each.id in ties or member in (each.partner, each.mount))
        ]
    return group


def set_band(res: Res, group: Iterable[str], others: Iterable[str], band: Band) -> None:
    """Put each of a group at one band from each of some others."""
    others = list(others)
    for who in group:
        moved = tuple(each for each in others if each != who and band_between(res.state, who, each) != band)
        if moved:
            res.emit(BandChanged(who, moved, band))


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


def displace(res: Res, event: Displaced, band: Band, *, staying_by: Iterable[str] = ()) -> None:
    """Force someone out of Melee, to a band from all who were beside them. Their climbers and riders go too."""
    res.emit(event)
    end_grapple(res, event.who, "parted")
    unseat(res, event.who)
    group = moving_with(res.state, event.who)
    spared = [*group, *staying_by]
    for who in group:
        beside = [each.id for each in res.state.present() if distance(res.state, who, each.id) == 0]
        set_band(res, [who], [each for each in beside if each not in spared], band)
