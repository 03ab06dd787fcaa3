"""The prose under a heading. Each fact that is read is taken out, so what is left was not understood."""

import re
from collections.abc import Collection
from functools import lru_cache

from bolas.encounter.authoring import Json, limits
from bolas.rules.sword_world.ytsheet.skills.grammar import (
    REMEMBERED,
    caught,
    grammar,
    named_in,
    number_of,
    pattern,
    plain,
)

EVERYONE = limits.COMBATANTS
"""The `area` of a skill that takes all who are in it."""


@lru_cache(maxsize=REMEMBERED)
def _without_asides(text: str) -> str:
    return pattern("harmless").sub(" ", plain(text))


class Prose:
    """`text` is the whole, and `rest` what has not been read yet."""

    def __init__(self, text: str) -> None:
        self.text = self.rest = _without_asides(text)

    def says(self, name: str) -> bool:
        return pattern(name).search(self.text) is not None

    def says_still(self, name: str) -> bool:
        return pattern(name).search(self.rest) is not None

    def take(self, wanted: str | re.Pattern[str]) -> re.Match[str] | None:
        """Return the first match of a pattern in the rest, and take it and any repetition of it out."""
        match = (pattern(wanted) if isinstance(wanted, str) else wanted).search(self.rest)
        if match:
            self.rest = self.rest.replace(match[0], " ; ")
        return match

    def take_number(self, wanted: str | re.Pattern[str]) -> int | None:
        match = self.take(wanted)
        return None if match is None else number_of(caught(match) or "1")

    @property
    def is_understood(self) -> bool:
        """Whether the rest is only description."""
        return pattern("rider").search(self.rest) is None

    def has_only(self, numbers: Collection[int]) -> bool:
        """Tell whether the rest has no numbers but these. A bare 0, 1 or 2d says nothing new."""
        if pattern("number").search(self.rest) is None:
            return True
        rest = pattern("duration").sub(lambda match: match["rounds"] or match[0], self.rest)
        return all(
            (match[0].lower() == "2d" and not pattern("damage").match(rest, match.start()))
            if match["dice"]
            else int(match["digits"]) in numbers or (int(match["digits"]) <= 1 and not match["sign"])
            for match in pattern("number").finditer(rest)
        )

    def take_damage(self, *, recurs: bool = False) -> Json:
        """Return `damage`, with any `element` and `physical`, if just one amount is dealt to HP.

        It must be dealt at once and without a condition, unless it is known that it `recurs`.
        """
        if self.says("menu") or self.says("to_mp"):
            return {}
        found: dict[tuple[str, str], str] = {}
        for sentence in pattern("sentence").findall(self.rest):
            if not pattern("damage").search(sentence):
                continue
            is_later = pattern("ongoing").search(sentence)
            if not recurs and (is_later or pattern("condition").search(pattern("failing").sub("", sentence))):
                continue
            for match in pattern("damage").finditer(sentence):
                code = (match["code"] or match["late_code"] or match["flat"]).replace(" ", "").lower()
                found[code, match["sort"] or match["flat_sort"] or match["early_sort"] or ""] = match[0]
        if len({code for code, _ in found}) != 1:
            return {}
        (code, sort), phrase = next(iter(found.items()))
        elements, kinds = named_in("elements", sort), named_in("kinds_of_damage", sort)
        is_plain = kinds or elements or "d" in code
        if pattern("not_hp").search(sort) or not is_plain or not code.isascii():
            return {}
        # Damage of two types is dealt as of none, and stays in the rest for the GM to look at.
        if len(elements) < 2 and len(kinds) < 2:
            self.rest = self.rest.replace(phrase, " ; ")
        element = elements[0] if len(elements) == 1 else None
        return {"damage": code, "element": element, "physical": kinds[0] == "physical" if kinds else None}

    def take_element(self) -> str | None:
        """Return the one type that the effect is said to be of."""
        match = pattern("typed").search(self.rest)
        elements = named_in("elements", caught(match)) if match else []
        if len(elements) != 1:
            return None
        self.take("typed")
        return elements[0]

    def take_modifiers(self) -> dict[str, int]:
        """Return what is added to each figure. One that is given two values is left unread."""
        before = self.rest
        found: dict[str, int] = {}
        for name in ("modifier", "stat_first"):
            while match := self.take(name):
                said = match.groupdict()
                value = number_of(said["n"] or said.get("more") or said["by"]) * (-1 if said.get("less") else 1)
                for stat in named_in("stats", said["stats"] or said["of"]):
                    if found.setdefault(stat, value) != value:
                        self.rest = before
                        return {}
        return found

    def take_rounds(self) -> int | None:
        match = self.take("duration")
        if match is None:
            return None
        each = 1 if match["rounds"] else grammar()["rounds_in"].get(match["unit"].lower(), 0)
        return min(number_of(match["rounds"] or match["n"]) * int(each), limits.NUMBER) or None

    def take_limits(self) -> Json:
        """Return what a use costs, and how often it may be made."""
        return {
            "mp": self.take_number("mp"),
            "cooldown": 1 if self.take("cooldown") else None,
            "once_a_turn": True if self.take("once_a_turn") else None,
            "daily": self.take_number("daily") or None,
            "needs_move": True if self.take("needs_move") else None,
        }

    def take_reach(self) -> Json:
        """Return the `range`, `shape` and `area`."""
        shapes = {"line": "line", "shoots": "shot", "around": "around", "touch": "touch"}
        shape = next((shape for name, shape in shapes.items() if self.says(name)), None)
        metres = self.take_number("range")
        area = self._take_area()
        self.take("one_target")
        return {"range": metres, "shape": None if shape == "around" and not area else shape, "area": area}

    def _take_area(self) -> int | None:
        match = self.take("area") or self.take("plain_area")
        most = self.take_number("targets")
        if match is None or most:
            return most or None
        if match["all"]:
            return EVERYONE
        stated = match.groupdict().get("n")
        return (int(stated) if stated else grammar()["sections_in_radius"].get(match["radius"], EVERYONE)) or None
