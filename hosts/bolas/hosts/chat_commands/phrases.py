"""Groups a line's words into phrases, and gives each way of placing them under a command's keys."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from math import prod

from bolas.encounter.model.values import Json, frozen
from bolas.encounter.text.errors import InvalidInput
from bolas.hosts.chat_commands.lexicon import SECTION, TARGET, TARGETS, Lexicon, Meaning
from bolas.hosts.chat_commands.words import Fit, Word, is_one_phrase, joined

_LONGEST_NAME = 8
_MOST_READINGS = 500
# Two whole names beat one partial name, which beats a whole name with a partial one.
_COSTS = {Fit.EXACT: 2, Fit.WORD: 5, Fit.PART: 5, Fit.FAINT: 6, None: 100}


@frozen
class Phrase:
    """Words in a row that name one thing, with all that it may be: nothing, for an unknown word."""

    words: tuple[Word, ...]
    meanings: tuple[Meaning, ...]


def phrases_in(words: Sequence[Word], lexicon: Lexicon) -> list[Phrase]:
    """Return the grouping that leaves the fewest words unknown, and has the fewest and fullest names."""
    best: list[tuple[int, list[Phrase]]] = [(0, [])]
    for end in range(1, len(words) + 1):
        ways = []
        for start in range(max(0, end - _LONGEST_NAME), end):
            span = tuple(words[start:end])
            meanings = tuple(lexicon.meanings(joined(span))) if is_one_phrase(span) else ()
            if meanings or len(span) == 1:
                cost = _COSTS[min((each.fit for each in meanings), default=None)]
                ways.append((best[start][0] + cost, [*best[start][1], Phrase(span, meanings)]))
        best.append(min(ways, key=lambda way: way[0]))
    return best[-1][1]


def readings_of(phrases: Sequence[Phrase], given: Json, lexicon: Lexicon) -> Iterator[tuple[Json, bool]]:
    """Yield each set of fields that uses every phrase and what is `given`, and whether all names were in full."""
    if prod(len(each.meanings) for each in phrases) > _MOST_READINGS:
        raise InvalidInput("say_too_unclear")
    for meanings in islice(product(*(each.meanings for each in phrases)), _MOST_READINGS):
        if (fields := _placed(meanings, given, lexicon)) is not None:
            yield fields, all(each.fit == Fit.EXACT for each in meanings)


def _placed(meanings: Sequence[Meaning], given: Json, lexicon: Lexicon) -> Json | None:
    fields = dict(given)
    aims: list[Meaning] = []
    ordered: list[Meaning] = []
    for index, each in enumerate(meanings):
        last = meanings[index - 1]
        if index and (last.key, last.value) == (each.key, each.value) and (last.fit or each.fit):
            # Two parts of one name, as in "gob a".
            continue
        is_target = each.key is None and isinstance(each.value, str) and lexicon.combatant_keys == [TARGET]
        if is_target or each.key == SECTION:
            aims.append(each)
        elif each.key is None:
            ordered.append(each)
        elif each.key in fields:
            return None
        else:
            fields[each.key] = each.value
    for each in ordered:
        keys = lexicon.combatant_keys if isinstance(each.value, str) else lexicon.number_keys
        free = [key for key in keys if key not in fields]
        if not free:
            return None
        fields[free[0]] = each.value
    aimed = _aimed(aims, lexicon)
    if aimed is None or aimed.keys() & fields.keys() or (aimed and TARGETS in fields):
        return None
    return fields | aimed


def _aimed(aims: Sequence[Meaning], lexicon: Lexicon) -> Json | None:
    """Return one target with its section, in either order, or a list in which each section follows its owner."""
    named = {TARGET if each.key is None else SECTION: each.value for each in aims}
    if len(named) == len(aims):
        return named
    if TARGETS not in lexicon.outlines or aims[0].key == SECTION:
        return None
    targets: list[str | Json] = []
    for each in aims:
        if each.key is None:
            targets.append(owner := each.value)
            continue
        if targets[-1] == owner:
            targets.pop()
        targets.append({"target": owner, "section": each.value})
    return {TARGETS: targets}
