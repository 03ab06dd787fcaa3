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

PER_FIGHT, PER_TURN = "per_fight", "per_turn"
"""Stand in a use for its limit in one fight or turn, until the skill has the name that its counter takes."""

WITHOUT_LIMIT = 99
_SKIRMISH_METRES = 3
# A claimed span is overwritten, letter for letter. What a skill does to its target has a mark of its own.
_CLAIMED, _OUTCOME = "\x01", "\x02"
_MARKS = re.compile("[\x01\x02]+")

Wanted = str | re.Pattern[str]


@lru_cache(maxsize=REMEMBERED)
def sentences_in(paragraph: str) -> tuple[str, ...]:
    return tuple(each for match in pattern("sentence").finditer(paragraph) if (each := match[0].strip()))


@lru_cache(maxsize=REMEMBERED)
def _simplified(sentence: str, monster: str) -> str:
    text = pattern("long_dash").sub("-", pattern("harmless").sub(" ", plain(sentence)))
    text = " ".join(text.split()).rstrip(".。! ")
    return _name_of(monster).sub("monster", text) if monster else text


@lru_cache(maxsize=REMEMBERED)
def _shows(name: str, text: str) -> bool:
    return pattern(name).search(text) is not None


@lru_cache(maxsize=16 * REMEMBERED)
def _matches(sought: re.Pattern[str], text: str) -> tuple[re.Match[str], ...]:
    return tuple(sought.finditer(text))


@lru_cache(maxsize=REMEMBERED)
def _left_of(rest: str, names: re.Pattern[str] | None, is_placed: bool) -> str:
    rest = names.sub(" ", rest) if names else rest
    rest = pattern("places").sub(" ", rest) if is_placed else rest
    return pattern("glue").sub(" ", _MARKS.sub(lambda match: min(match[0][0], match[0][-1]), rest))


def _is_conditional(left: str) -> bool:
    """Tell a condition by its words or, before an outcome, by its place in the sentence whatever its words."""
    lead, outcome, _ = left.partition(_OUTCOME)
    return _shows("condition", left) or (bool(outcome) and _shows("narrowing", lead + outcome))


def damage_in(match: re.Match[str]) -> Json | None:
    """Return the verb for a match of `damage`. It is `physical` or not only where the words say so."""
    code = (match["code"] or match["late_code"] or match["flat"] or match["plus"] or "0").replace(" ", "").lower()
    sort = match["sort"] or match["flat_sort"] or match["early_sort"] or ""
    elements, kinds, is_fixed = named_in("elements", sort), named_in("kinds_of_damage", sort), _shows("fixed", sort)
    if elements[2:] or kinds[1:] or not (kinds or elements or is_fixed or not match["flat"]) or not code.isascii():
        return None
    harm = {
        "harm": 0 if "d" in code else int(code),
        "dice": code if "d" in code else None,
        **{key: int(match[key]) for key in ("power", "critical") if match[key]},
        "element": next(iter(elements), None),
        "second_element": next(iter(elements[1:]), None),
        "physical": kinds[0] == "physical" if kinds else None,
        "fixed": is_fixed or None,
    }
    return {key: each for key, each in harm.items() if each is not None}


@lru_cache(maxsize=REMEMBERED)
def _name_of(monster: str) -> re.Pattern[str]:
    """Return a pattern for a monster's name. After an article, its first or last words will do, if they are no rule."""
    words = monster.split()
    parts = (" ".join(each) for at in range(1, len(words)) for each in (words[:at], words[at:]))
    short = [re.escape(each) for each in parts if not (_shows("rule", each) or named_in("elements", each))]
    shortened = (
        rf"|(?:(?<=\b[Tt]he )|(?<=\b[Tt]his )|(?<=\b[Aa] )|^)(?:{'|'.join(short)})\b(?! [A-Z]| section| attack)"
        rf"|(?<=, )(?:{'|'.join(short)})(?='s )"
        if short
        else ""
    )
    return re.compile(rf"{re.escape(monster)}(?:s(?= are ))?{shortened}")


class Prose:
    """Sentences as `written`, and what has been claimed of each.

    `monster` is the monster's own name, and `names` those of its sections and attacks, which are no sign of a rule.
    """

    def __init__(self, written: Sequence[str], monster: str = "", names: re.Pattern[str] | None = None) -> None:
        self.written, self.monster = written, monster
        self.whole = [_simplified(each, monster) for each in written]
        self._names = names
        self.text = " . ".join(self.whole)
        self.start_over()

    def start_over(self, aside: Collection[int] = ()) -> None:
        """Give up every claim. From now on nothing is played from the sentences that are set `aside`."""
        self._rest = list(self.whole)
        self._aside = aside
        self._doubts: set[tuple[int, str]] = set()
        self.is_placed = False
        """Whether it is settled whom the skill reaches, so that "around" and the like are only description."""

    def rest(self, at: int) -> str:
        """Return a sentence with marks in place of what is claimed."""
        return self._rest[at]

    def says(self, name: str) -> bool:
        return _shows(name, self.text)

    def find(self, wanted: Wanted, *, anywhere: bool = False, unless: str = "") -> Iterator[tuple[int, re.Match[str]]]:
        """Yield each unclaimed match with its sentence's number, `unless` that sentence shows another pattern."""
        if not self._rest:
            return
        sought = pattern(wanted) if isinstance(wanted, str) else wanted
        for at, rest in enumerate(self._rest):
            if anywhere or at not in self._aside:
                for match in _matches(sought, rest):
                    if not (unless and _shows(unless, self.whole[at])):
                        yield at, match

    def claim(self, at: int, match: re.Match[str], *, is_outcome: bool = False) -> None:
        """Mark a match as played, but for its `<gap>`s, which are still to be accounted for."""
        rest, mark = self._rest[at], _OUTCOME if is_outcome else _CLAIMED
        bounds = [match.start(), *(bound for span in gaps(match) for bound in span), match.end()]
        for start, end in zip(bounds[::2], bounds[1::2], strict=True):
            rest = rest[:start] + mark * (end - start) + rest[end:]
        self._rest[at] = rest

    def take(self, wanted: Wanted, *, anywhere: bool = False, unless: str = "") -> re.Match[str] | None:
        """Claim and return the first match of a pattern. Later ones are claimed if they have the same figures."""
        found = list(self.find(wanted, anywhere=anywhere, unless=unless))
        for at, match in found:
            if caught(match) == caught(found[0][1]):
                self.claim(at, match)
        return found[0][1] if found else None

    def take_each(self, wanted: Wanted, is_played: Callable[[re.Match[str]], bool] = bool) -> None:
        for at, match in list(self.find(wanted)):
            if is_played(match):
                self.claim(at, match)

    def take_number(self, wanted: Wanted, *, anywhere: bool = False, unless: str = "") -> int | None:
        match = self.take(wanted, anywhere=anywhere, unless=unless)
        return None if match is None else number_of(caught(match) or "1")

    def share(self, other: "Prose") -> None:
        """Count as claimed what another skill under the same heading plays."""
        for at, theirs in enumerate(other._rest):
            for match in _MARKS.finditer(theirs) if other.written[at : at + 1] == self.written[at : at + 1] else ():
                self._rest[at] = self._rest[at][: match.start()] + match[0] + self._rest[at][match.end() :]

    # What is left

    def _left(self, at: int) -> str:
        return _left_of(self._rest[at], self._names, self.is_placed)

    @property
    def touched(self) -> list[int]:
        """The sentences of which something is claimed."""
        return [at for at, rest in enumerate(self._rest) if rest != self.whole[at]]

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
            if at in self._aside or _shows("rule", left) or _is_conditional(left) or _shows("more_than_filler", tail):
                found.append(at)
        return found

    @property
    def accounted_for(self) -> str:
        """The text without its unplayed sentences."""
        unplayed = self.unplayed()
        return " . ".join(each for at, each in enumerate(self.whole) if at not in unplayed)

    def doubtful(self) -> list[int]:
        """Return the sentences whose claimed part hangs on something that is not claimed."""
        found = []
        for at in self.touched:
            # What follows an outcome and "and" is a further one, and has no bearing on it.
            left = self._left(at)
            clause = pattern("further_outcome").sub("", left) if _OUTCOME in left else left
            is_narrowed = _shows("more_than_filler", clause.partition(_OUTCOME)[2])
            names = [name for each, name in self._doubts if each == at]
            is_narrowed |= any(_shows(name, pattern("led_up_to").sub("", clause)) for name in names)
            is_changed = _shows("stray_figure", clause) or _shows("denied", clause)
            found += [at] * (is_narrowed or is_changed or _is_conditional(left))
        return found

    @property
    def is_exact(self) -> bool:
        """Whether the sentences of which something is claimed hold no description besides."""
        return not any(_shows("more_than_filler", self._left(at)) for at in self.touched)

    def doubt(self, at: int, name: str) -> None:
        """Doubt a sentence if a pattern shows in what is left of it, after any opening description."""
        self._doubts.add((at, name))

    @property
    def with_outcomes(self) -> list[int]:
        return [at for at, rest in enumerate(self._rest) if _OUTCOME in rest]

    def is_conditional(self, at: int) -> bool:
        return _is_conditional(self._left(at))

    def leaves(self, name: str) -> bool:
        """Tell whether a pattern shows in what is not accounted for."""
        return any(_shows(name, self._left(at)) for at in self.unplayed())

    # The facts that any skill may state

    def take_damage(self) -> Json:
        """Return `damage`, with any `element` and `physical`, if just one amount is dealt."""
        found = list(self.find("damage"))
        harm = damage_in(found[0][1]) if len(found) == 1 else None
        if harm is None or harm.keys() & {"power", "fixed", "second_element"}:
            return {}
        self.claim(*found[0], is_outcome=True)
        return {
            "damage": harm.get("dice") or str(harm["harm"]),
            **{key: harm.get(key) for key in ("element", "physical")},
        }

    def take_elements(self, known: Sequence[str], most: int) -> tuple[list[str], bool]:
        """Return the types that the whole effect is of, beginning with those `known`, and whether it is a weak one."""
        elements, is_weak = list(known), False
        for at, match in list(self.find("typed")):
            named, weakly = named_in("elements", match[0]), _shows("weakly", match[0])
            if len(named) <= most and set(elements) <= set(named) and not (weakly and most == 1):
                elements, is_weak = list(dict.fromkeys(elements + named)), is_weak or weakly
                self.claim(at, match)
        return elements, is_weak

    def modifiers(self, unless: str = "") -> Iterator[tuple[int, re.Match[str], list[str], int]]:
        """Yield each change to some figures, with its sentence and its match."""
        for name in ("changed_by", "modifier", "stat_first"):
            for at, match in list(self.find(name, unless=unless)):
                said = {key.rstrip("_"): each for key, each in match.groupdict().items() if each}
                value = number_of(said.get("n") or said.get("more") or said["by"])
                named = named_in("stats", said.get("stats") or said["of"])
                stats = [stat for each in named for stat in grammar()["figures_of"].get(each, [each])]
                yield at, match, stats, -abs(value) if "less" in said else value

    def take_modifiers(self, *, unless: str) -> dict[str, int]:
        """Return what is added to each figure. A second value for a figure is left unclaimed."""
        found: dict[str, int] = {}
        for at, match, stats, value in self.modifiers(unless):
            if all(found.get(stat, value) == value for stat in stats):
                found |= dict.fromkeys(stats, value)
                self.claim(at, match, is_outcome=True)
        return found

    def take_rounds(self) -> int | None:
        match = self.take("duration")
        if match is None:
            return None
        each = 1 if match["rounds"] else grammar()["rounds_in"].get(match["unit"].lower(), 0)
        return min(number_of(match["rounds"] or match["n"]) * int(each), limits.NUMBER) or None

    def take_stacks(self, step: int) -> int | None:
        """Return how many copies of an effect count, where each changes a figure by `step`."""
        match = None if self.take("not_cumulative") else self.take("cumulative")
        if match is None:
            return None
        most = match["total"] and int(match["total"]) // max(1, step)
        return most or (number_of(match["times"]) if match["times"] else WITHOUT_LIMIT)

    def take_limits(self) -> Json:
        """Return what a use costs, and how often it may be made."""
        mp, hp, wait = (
            self.take_number(each, unless="anothers_cost") for each in ("mp", "hp_cost", "every_few_rounds")
        )
        # A cost that names the opponent is paid for each target.
        each = f"{mp} * min(1, opponent.sections)" if mp and self.take("each_target") else None
        return {
            "mp": None if each else mp,
            "cost": {key: value for key, value in (("mp", each), ("hp", hp)) if value},
            "cooldown": wait - 1 if wait else 1 if self.take("cooldown") else None,
            "once_a_turn": True
            if self.take("once_a_turn", unless="for_one_target") or self.take("one_section_a_turn")
            else None,
            "daily": self.take_number("daily", unless="for_one_target") or None,
            PER_FIGHT: (limited := self.take_number("per_fight") or self.take_number("in_all") or None),
            PER_TURN: None if limited else self.take_number("times_a_turn") or None,
            "needs_move": True if self.take("needs_move") else None,
        }

    def take_reach(self) -> Json:
        """Return the `range`, `shape`, `area` and `radius`. A labelled one holds whatever else its sentence says."""
        around = _SKIRMISH_METRES if self.take("whole_skirmish") else self.take_number("all_around")
        metres = self.take_number("range", anywhere=True)
        shape = next((each for each in ("line", "shot", "around", "touch") if self.take(each, anywhere=True)), None)
        if shape == "line":
            self.take("any_point", anywhere=True)
        area = self._take_area() or (EVERYONE if self.take("any_number") else None)
        if around and not (area or metres):
            return {"range": None, "shape": "around", "area": EVERYONE, "radius": around}
        if metres is None and shape not in ("around", "touch") and self.take("same_skirmish"):
            metres = 0
        is_entire = area is None and self.take("entire", anywhere=True)
        if area is None:
            self.take("one_target", anywhere=True)
        else:
            self.take_each("each_of_them", lambda match: self.says("any_number"))
        self.take("at_a_point", anywhere=True)
        self.is_placed = bool(area and shape) or (
            self.says("labelled") and bool(area or is_entire or self.says("one_target"))
        )
        shape = "touch" if shape == "around" and not area else shape
        reach = {"range": metres, "shape": shape, "area": area, "radius": self.radius_of(area)}
        return reach | {"target": "entire"} if is_entire else reach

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
