"""Which sections each block of skills belongs to, where only blank lines part them."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb

from bolas.rules.sword_world.ytsheet.skills.filling import Filling
from bolas.rules.sword_world.ytsheet.skills.grammar import pattern, plain
from bolas.rules.sword_world.ytsheet.skills.headings import LONGEST_HEADING, Entry
from bolas.rules.sword_world.ytsheet.skills.places import Sections

_MOST_WAYS = 500
_LONGEST_CLUE = 600


def sections_of_blocks(sheet: Filling, found: Sequence[Entry], count: int) -> list[Sections | None]:
    """Return the sections of each block, or None for one that might be any of several.

    Blocks come in the order of the status rows, after one for the whole body. Where some are missing, the skills must
    show which: a block is placed only if it is the same in all the ways that fit them best.
    """
    places = sheet.places
    if count < 2 or len(places.ids) == 1 or any(entry.under for entry in found):
        return [()] * count
    clues = [(entry.block, clue) for entry in found for clue in _clues(sheet, entry)]
    flying = [entry.block for entry in found if sheet.wings and pattern("flight").search(entry.heading)]

    def lets_it_fly(way: Sequence[Sections]) -> bool:
        return not any(way[at] and set(way[at]).isdisjoint(sheet.wings) for at in flying)

    slots = [((), *groups) for groups in places.groupings]
    if full := next((each for each in slots if len(each) == count and lets_it_fly(each)), None):
        return [each or places.ids for each in full]
    if len(places.groupings[0]) == 1:
        return [()] * count
    ways = [way for each in slots[:2] if comb(len(each), count) <= _MOST_WAYS for way in combinations(each, count)]
    fits = {way: sum(_fit(way[at], clue) for at, clue in clues) for way in filter(lets_it_fly, ways)}
    most = max(fits.values(), default=0)
    ways = [way for way, fit in fits.items() if fit == most]
    # With a block for each section, and no sign that the first is the whole body's, none is missing.
    # Of just two, the first is too often the whole body's all the same.
    ways = [way for way in ways if way[2:] and list(way) in places.groupings][:1] or ways
    best = [{way[at] for way in ways} for at in range(count)]
    for at in (at for at, each in enumerate(best) if len(each) != 1):
        best[at] = {each for entry in found if entry.block == at and (each := _sure(sheet, entry)) is not None}
    placed = [(each.pop() or places.ids) if len(each) == 1 else None for each in best]
    if None in placed:
        sheet.fields.warn("skills", "sheet_blocks_unmatched", count=count)
    return placed


def _fit(slot: Sections, clue: Sections) -> int:
    """An empty slot is the whole body's, where any section's skill might be listed."""
    if not (slot and clue):
        return int(slot == clue)
    return -1 if set(slot).isdisjoint(clue) else 1


def _sure(sheet: Filling, entry: Entry) -> Sections | None:
    """A skill is listed under the sections whose fall it speaks of, and a kind of body under the whole."""
    text = plain(" ".join(entry.paragraphs)[:_LONGEST_CLUE])
    ending = " ".join(match[0] for match in pattern("falling_clause").finditer(text))
    is_whole = entry.block == 0 and pattern("of_the_whole_body").search(plain(entry.heading[:LONGEST_HEADING]))
    return sheet.places.mentions(ending, in_any_case=True) or (() if is_whole else None)


def _clues(sheet: Filling, entry: Entry) -> Iterator[Sections]:
    """Yield the sections that a skill would be listed under, or none if it is a matter for the whole body."""
    places, heading = sheet.places, plain(entry.heading[:LONGEST_HEADING])
    text = plain(" ".join(entry.paragraphs)[:_LONGEST_CLUE])
    sure = _sure(sheet, entry)
    if named := sure or sheet.named_by(text, by_attack=True):
        yield named
    elif sure is not None:
        yield ()
    elif pattern("flight").search(heading) and sheet.wings:
        yield sheet.wings
    elif pattern("of_the_head").search(heading):
        yield sheet.speakers
    elif named := places.striking_with(heading) or places.mentions(heading):
        yield named
