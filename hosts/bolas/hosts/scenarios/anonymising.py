"""Replaces the names of a scenario's characters wherever they occur, so that it can be shared."""

import re
from collections.abc import Mapping
from itertools import count
from typing import Any

import attrs

from bolas.encounter.model.commands import Join
from bolas.encounter.model.secrecy import NAMING
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.values import changed
from bolas.encounter.text.catalogue import LANGUAGES, package_templates
from bolas.encounter.text.errors import InvalidInput
from bolas.encounter.text.names import half_width, normal_name
from bolas.hosts.scenarios.extracting import first_failure, with_expectations
from bolas.hosts.scenarios.scenario import Scenario

_ID_KEYS = NAMING | {"rides", "towards", "away_from", "skirmish", "climbers", "ranges"}
_BY_COMBATANT = {"dice": 2, "choose": 2, "expect": 1}
"""The tables of a step that have ids for keys, and how deep."""
_FREE_TEXT = {"title": "", "reason": "-", "host": None}
"""What may name anyone at all, such as a player, with what takes its place."""
_PARTICLES = ("the", "of", "and", "de", "la", "le", "van", "von", "フォン")


def anonymise(scenario: Scenario) -> Scenario:
    """Return the same fight with its characters called `pc1`, `pc2` and so on, and no title, reasons or host data.

    A name, or a word of one, also goes from every other text, such as a weapon's id, unless it is a term of the game.
    """
    renamed: Scenario = _Renamer(scenario).renamed(scenario)
    if first_failure(scenario):
        return renamed
    # Some lists in a status are sorted by id.
    renamed = with_expectations(renamed)
    if failure := first_failure(renamed):
        raise InvalidInput("cannot_anonymise", cause=failure)
    return renamed


class _Renamer:
    def __init__(self, scenario: Scenario) -> None:
        ruleset = scenario.ruleset
        sheets = [
            *scenario.sheets,
            *(each.command.combatant for each in scenario.steps if isinstance(each.command, Join)),
        ]
        people = [each for each in sheets if type(each) is ruleset.sheets[0]]
        free = (alias for number in count(1) if all(each.id != (alias := f"pc{number}") for each in sheets))
        self._ids = dict(zip(dict.fromkeys(each.id for each in people), free, strict=False))
        self._terms = {
            normal_name(word)
            for language in LANGUAGES
            for package in ("bolas.encounter", ruleset.messages)
            for code, text in package_templates(package, language).items()
            for word in (code.rpartition(".")[2], text.strip("［］《》〈〉【】「」"))
        }
        self._aliases: dict[str, str] = {}
        for whole in (True, False):
            for sheet in people:
                names = (sheet.id, sheet.name)
                for name in names if whole else re.findall(r"[^\W\d_]+", " ".join(names)):
                    if len(name) > 1 and not self._is_term(name) and name.casefold() not in _PARTICLES:
                        self._aliases.setdefault(_folded(name), self._ids[sheet.id])
        longest_first = "|".join(map(re.escape, sorted(self._aliases, key=len, reverse=True))) or "(?!)"
        # A name in Latin letters is a whole word. Japanese has no spaces to tell by.
        self._names = re.compile(rf"(?:(?<![a-z])|(?![a-z]))(?:{longest_first})(?:(?![a-z])|(?<![a-z]))", re.IGNORECASE)

    def renamed(self, value: Any, key: str = "", ids_at: int = 0) -> Any:
        """Return a value found under a key. `ids_at` is how many tables down the keys are ids."""
        if isinstance(value, str):
            return self._id(value) if key in _ID_KEYS or value == key else self._text(value)
        if isinstance(value, list | tuple):
            return (list if isinstance(value, list) else tuple)(self.renamed(each, key, ids_at) for each in value)
        if isinstance(value, Mapping):
            rename = self._id if ids_at == 1 or key in _ID_KEYS else self._text
            return {rename(name): self.renamed(each, name, max(ids_at - 1, 0)) for name, each in value.items()}
        if not attrs.has(type(value)) or key == "source":
            return value
        fields = {
            name: _FREE_TEXT[name]
            if each and name in _FREE_TEXT
            else self.renamed(each, name, _BY_COMBATANT.get(name, 0))
            for name, each in attrs.asdict(value, recurse=False).items()
        }
        if isinstance(value, Sheet) and value.id in self._ids:
            fields |= {"id": self._ids[value.id], "name": ""}
        return changed(value, **fields)

    def _id(self, who: str) -> str:
        stem, _, letter = who.rpartition("-")
        if who not in self._ids and stem in self._ids:
            return f"{self._ids[stem]}-{letter}"
        return self._ids.get(who) or self._text(who)

    def _text(self, text: str) -> str:
        if self._is_term(text):
            return text
        replaced, times = self._names.subn(lambda name: self._aliases.get(_folded(name[0]), "pc"), half_width(text))
        return replaced if times else text

    def _is_term(self, text: str) -> bool:
        return normal_name(text) in self._terms


def _folded(name: str) -> str:
    return half_width(name).lower()
