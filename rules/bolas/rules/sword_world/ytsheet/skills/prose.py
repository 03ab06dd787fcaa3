"""The prose under a heading, sentence by sentence.

A reader claims the spans that it plays. A sentence is accounted for only if what nobody claimed of it shows no rule.
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache

from bolas.encounter.authoring import Json, limits
from bolas.rules.sword_world.facts.abilities.usage import radius_for
from bolas.rules.sword_world.ytsheet.skills.grammar import (
    REMEMBERED,
    caught,
    gaps,
    grammar,
    named_in,
    number_of,
    pattern,
    plain,
)

EVERYONE = limits.COMBATANTS
"""The `area` of a skill that takes all who are in it."""

PER_FIGHT = "per_fight"
"""Stands in a use for its limit in one fight, until the skill has the name that its counter takes."""

_WITHOUT_LIMIT = 99
# A claimed span is overwritten, letter for letter. What a skill does to its target has a mark of its own.
_CLAIMED, _OUTCOME = "\x01", "\x02"
_MARKS = re.compile("[\x01\x02]+")

Wanted = str | re.Pattern[str]


@lru_cache(maxsize=REMEMBERED)
def sentences_in(paragraph: str) -> tuple[str, ...]:
    return tuple(each for match in pattern("sentence").finditer(paragraph) if (each := match[0].strip()))


@lru_cache(maxsize=REMEMBERED)
def _simplified(sentence: str) -> str:
    return " ".join(pattern("harmless").sub(" ", plain(sentence)).split()).rstrip(".。! ")


@lru_cache(maxsize=REMEMBERED)
def _shows(name: str, text: str) -> bool:
    return pattern(name).search(text) is not None


def _is_conditional(left: str) -> bool:
    """Tell a condition by its words or, before an outcome, by its place in the sentence whatever its words."""
    lead, outcome, _ = left.partition(_OUTCOME)
    return _shows("condition", left) or (bool(outcome) and _shows("narrowing", lead + outcome))


class Prose:
    """Sentences as `written`, and what has been claimed of each.

    `monster` is the monster's own name, and `names` those of its sections and attacks, which are no sign of a rule.
    """

    def __init__(self, written: Sequence[str], monster: str = "", names: re.Pattern[str] | None = None) -> None:
        self.written = written
        self._whole = [each.replace(monster, "monster") if monster else each for each in map(_simplified, written)]
        self._names = names
        self.text = " . ".join(self._whole)
        self.start_over()

    def start_over(self, aside: Collection[int] = ()) -> None:
        """Give up every claim. From now on nothing is played from the sentences that are set `aside`."""
        self._rest = list(self._whole)
        self._aside = aside

    def says(self, name: str) -> bool:
        return _shows(name, self.text)

    def find(self, wanted: Wanted, *, anywhere: bool = False, unless: str = "") -> Iterator[tuple[int, re.Match[str]]]:
        """Yield each unclaimed match with its sentence's number, `unless` that sentence shows another pattern."""
        sought = pattern(wanted) if isinstance(wanted, str) else wanted
        for at, rest in enumerate(self._rest):
            if anywhere or at not in self._aside:
                for match in sought.finditer(rest):
                    if not (unless and _shows(unless, self._whole[at])):
                        yield at, match

    def claim(self, at: int, match: re.Match[str], mark: str = _CLAIMED) -> None:
        """Mark a match as played, but for its `<gap>`s, which are still to be accounted for."""
        rest = self._rest[at]
        bounds = [match.start(), *(bound for span in gaps(match) for bound in span), match.end()]
        for start, end in zip(bounds[::2], bounds[1::2], strict=True):
            rest = rest[:start] + mark * (end - start) + rest[end:]
        self._rest[at] = rest

    def take(self, wanted: Wanted, *, anywhere: bool = False) -> re.Match[str] | None:
        """Claim and return the first match of a pattern. Later ones are claimed if they have the same figures."""
        found = list(self.find(wanted, anywhere=anywhere))
        for at, match in found:
            if caught(match) == caught(found[0][1]):
                self.claim(at, match)
        return found[0][1] if found else None

    def take_each(self, wanted: Wanted, is_played: Callable[[re.Match[str]], bool] = bool) -> None:
        for at, match in list(self.find(wanted)):
            if is_played(match):
                self.claim(at, match)

    def take_number(self, wanted: Wanted, *, anywhere: bool = False) -> int | None:
        match = self.take(wanted, anywhere=anywhere)
        return None if match is None else number_of(caught(match) or "1")

    def share(self, other: "Prose") -> None:
        """Count as claimed what another skill under the same heading plays."""
        for at, theirs in enumerate(other._rest):
            for match in _MARKS.finditer(theirs) if other.written[at : at + 1] == self.written[at : at + 1] else ():
                self._rest[at] = self._rest[at][: match.start()] + match[0] + self._rest[at][match.end() :]

    # What is left

    def _left(self, at: int) -> str:
        rest = self._names.sub(" ", self._rest[at]) if self._names else self._rest[at]
        return pattern("glue").sub(" ", _MARKS.sub(lambda match: min(match[0][0], match[0][-1]), rest))

    @property
    def touched(self) -> list[int]:
        """The sentences of which something is claimed."""
        return [at for at, rest in enumerate(self._rest) if rest != self._whole[at]]

    def unplayed(self) -> list[int]:
        """Return the sentences that are not accounted for.

        Description comes before the rules, so after the first claim even words that show no rule are taken for one.
        """
        touched = self.touched
        found = []
        for at in range(len(self._rest)):
            left = self._left(at)
            is_late = bool(touched) and at > touched[0] and at not in touched and not _shows("lead_in", left)
            tail = left if is_late else left.partition(_OUTCOME)[2]
            if _shows("rule", left) or _is_conditional(left) or _shows("more_than_filler", tail):
                found.append(at)
        return found

    @property
    def accounted_for(self) -> str:
        """The text without its unplayed sentences."""
        unplayed = self.unplayed()
        return " . ".join(each for at, each in enumerate(self._whole) if at not in unplayed)

    def doubtful(self) -> list[int]:
        """Return the sentences whose claimed part hangs on something that is not claimed."""
        found = []
        for at in self.touched:
            # What follows an outcome and "and" is a further one, and has no bearing on it.
            left = self._left(at)
            clause = pattern("further_outcome").sub("", left) if _OUTCOME in left else left
            is_narrowed = _shows("more_than_filler", clause.partition(_OUTCOME)[2])
            found += [at] * (is_narrowed or _is_conditional(left) or _shows("stray_figure", clause))
        return found

    @property
    def is_exact(self) -> bool:
        """Whether the sentences of which something is claimed hold no description besides."""
        return not any(_shows("more_than_filler", self._left(at)) for at in self.touched)

    def leaves(self, name: str) -> bool:
        """Tell whether a pattern shows in what is not accounted for."""
        return any(_shows(name, self._left(at)) for at in self.unplayed())

    # The facts that any skill may state

    def take_damage(self, *, recurs: bool = False) -> Json:
        """Return `damage`, with any `element` and `physical`, if just one amount is dealt to the target's HP.

        It must be dealt at once, unless it is known that it `recurs`.
        """
        found = list(self.find("damage", unless="" if recurs else "not_now"))
        codes = {(m["code"] or m["late_code"] or m["flat"]).replace(" ", "").lower() for _, m in found}
        if len(codes) != 1 or self.says("menu") or self.says("to_mp"):
            return {}
        (code,), (at, match) = codes, found[0]
        sort = match["sort"] or match["flat_sort"] or match["early_sort"] or ""
        elements, kinds = named_in("elements", sort), named_in("kinds_of_damage", sort)
        if len(elements) > 1 or len(kinds) > 1 or not (kinds or elements or "d" in code) or not code.isascii():
            return {}
        self.claim(at, match, _OUTCOME)
        physical = kinds[0] == "physical" if kinds else None
        return {"damage": code, "element": next(iter(elements), None), "physical": physical}

    def take_element(self, dealt: Json) -> str | None:
        """Return the one type that the damage, or the whole effect, is said to be of."""
        element: str | None = dealt.get("element")
        for at, match in list(self.find("typed")):
            named = named_in("elements", caught(match))
            if len(named) == 1 and element in (None, named[0]):
                element = named[0]
                self.claim(at, match)
        return element

    def take_prone(self) -> bool | None:
        found = list(self.find("prone", unless="not_now"))
        for at, match in found:
            self.claim(at, match, _OUTCOME)
        return bool(found) or None

    def take_modifiers(self, *, unless: str) -> dict[str, int]:
        """Return what is added to each figure. A second value for a figure is left unclaimed."""
        found: dict[str, int] = {}
        for name in ("modifier", "stat_first"):
            for at, match in list(self.find(name, unless=unless)):
                said = match.groupdict()
                value = number_of(said["n"] or said.get("more") or said["by"])
                value = -abs(value) if said.get("less") else value
                stats = named_in("stats", said["stats"] or said["of"])
                if all(found.get(stat, value) == value for stat in stats):
                    found |= dict.fromkeys(stats, value)
                    self.claim(at, match, _OUTCOME)
        return found

    def take_rounds(self) -> int | None:
        match = self.take("duration")
        if match is None:
            return None
        each = 1 if match["rounds"] else grammar()["rounds_in"].get(match["unit"].lower(), 0)
        return min(number_of(match["rounds"] or match["n"]) * int(each), limits.NUMBER) or None

    def take_penalties(self) -> tuple[Json, int | None]:
        """Return the `lasting` and `stacks` that a skill leaves on its target, and the rounds: None if for good."""
        before = list(self._rest)
        modifiers = self.take_modifiers(unless="not_now")
        rounds = self.take_rounds() if modifiers else None
        if not modifiers or max(modifiers.values()) > 0 or not (rounds or self.take("for_good")):
            self._rest = before
            return {}, None
        stacks = None
        if not self.take("not_cumulative") and (match := self.take("cumulative")):
            most = match["total"] and int(match["total"]) // -min(modifiers.values()) if min(modifiers.values()) else 1
            stacks = most or (number_of(match["times"]) if match["times"] else _WITHOUT_LIMIT)
        return {"lasting": [{"add": value, "to": stat} for stat, value in modifiers.items()], "stacks": stacks}, rounds

    def take_limits(self) -> Json:
        """Return what a use costs, and how often it may be made."""
        return {
            "mp": self.take_number("mp"),
            "cooldown": 1 if self.take("cooldown") else None,
            "once_a_turn": True if self.take("once_a_turn") else None,
            "daily": self.take_number("daily") or None,
            PER_FIGHT: self.take_number("per_fight") or None,
            "needs_move": True if self.take("needs_move") else None,
        }

    def take_reach(self) -> Json:
        """Return the `range`, `shape`, `area` and `radius`. A labelled one holds whatever else its sentence says."""
        metres = self.take_number("range", anywhere=True)
        shape = next((each for each in ("line", "shot", "around", "touch") if self.take(each, anywhere=True)), None)
        area = self._take_area()
        if metres is None and shape not in ("around", "touch") and self.take("same_skirmish"):
            metres = 0
        if area is None:
            self.take("one_target", anywhere=True)
        shape = "touch" if shape == "around" and not area else shape
        return {"range": metres, "shape": shape, "area": area, "radius": self.radius_of(area)}

    def radius_of(self, area: int | None) -> int | None:
        """Return an area's radius, unless it is the usual one. With no circle it is 0, and the targets are chosen."""
        circle = pattern("area").search(self.text) or pattern("plain_area").search(self.text)
        stated = pattern("radius").search(self.text)
        metres = (circle and circle["radius"]) or (stated and caught(stated))
        # "All areas" with no metres is the whole board.
        radius = number_of(metres) if metres else limits.BOARD_METRES if circle else 0
        return radius if area and radius != radius_for(area) else None

    def _take_area(self) -> int | None:
        match = self.take("area", anywhere=True) or self.take("plain_area", anywhere=True)
        most = self.take_number("targets")
        if match is None or most:
            return most or None
        if match["all"]:
            return EVERYONE
        stated = match.groupdict().get("n")
        return (int(stated) if stated else grammar()["sections_in_radius"].get(match["radius"], EVERYONE)) or None
