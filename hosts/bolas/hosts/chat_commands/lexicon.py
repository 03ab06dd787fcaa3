"""What words can mean after one verb: the things that the listed actions name, and what the command's fields allow.

It holds nothing that `actions` would not show the same caller, so no match or suggestion gives a secret away.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import attrs

from bolas.encounter.model.annotations import Outline, fields_of, outline_of
from bolas.encounter.model.commands import Command, GmCommand
from bolas.encounter.model.values import Json, frozen
from bolas.encounter.play.argument import Argument
from bolas.encounter.text.errors import BolasError
from bolas.encounter.text.names import Vocabulary
from bolas.hosts.chat_commands.bearings import METRES, POINTS, WAYS
from bolas.hosts.chat_commands.spellings import spellings_of, synonyms
from bolas.hosts.chat_commands.words import Fit, fit, narrow, number_in, plain, typable, unbracketed
from bolas.replay.story.narration import Narrator

TARGET, TARGETS, SECTION, WEAPON = "target", "targets", "target_section", "weapon"
EVERYONE = "*"
"""Stands for every option of an argument that takes several targets."""

_PARTICLES = ("に", "を", "で", "へ")
_FIGURE = re.compile(r"([+-]?[0-9]{1,9})")


@frozen
class Listed:
    """One listed action: its `fields` without `do` and `actor`, flat, and whether the rules' verdict is known."""

    fields: Json
    arguments: tuple[Argument, ...] = ()
    refusal: BolasError | None = None
    is_judged: bool = False


@frozen
class Meaning:
    """One thing that a phrase may stand for. With no `key` it is a number or a combatant, placed by its order."""

    key: str | None
    value: Any
    fit: Fit = Fit.EXACT


class Lexicon:
    """The names that go with one command. `narrators` has one for each language, the reply's first."""

    def __init__(self, cls: type[Command], listed: Sequence[Listed], narrators: Sequence[Narrator]) -> None:
        self.cls = cls
        self.listed = listed
        self._narrators = narrators
        self._view = narrators[0].view
        fields = [each for each in sorted(fields_of(cls), key=lambda each: each.kw_only) if each.name != "actor"]
        self.outlines = {each.name: outline_of(each.type).options[0] for each in fields}
        self.required = [each.name for each in fields if each.default is attrs.NOTHING]
        self.combatant_keys = [key for key in self.outlines if key in (*self._view.ruleset.combatant_keys, *WAYS)]
        self.number_keys = [
            key for key, each in self.outlines.items() if each.kind == "plain" and each.base in (int, float, Any)
        ]
        self._names: dict[tuple[str | None, Any], list[str]] = {}
        # What the fields allow but no action offers. It counts only when spelled in full, and gets the rule's reason.
        self._unlisted: dict[tuple[str | None, Any], list[str]] = {}
        for each in listed:
            self._learn(each)
        for key, outline in self.outlines.items():
            self._learn_allowed(key, outline)
        if any(WEAPON in each.fields for each in listed) and any(WEAPON not in each.fields for each in listed):
            self._names[WEAPON, None] = list(spellings_of("say.word.unarmed"))
        if TARGETS in self.outlines:
            self._unlisted[TARGETS, EVERYONE] = list(spellings_of("say.word.all"))

    def add_combatants(self, ids: Iterable[str]) -> None:
        """Let anyone be named, and not only those whom the actions are at."""
        for who in ids if self.combatant_keys else ():
            self._names[None, who] = [self._view.names[who], who]

    def add_speaker(self, who: str) -> None:
        """Let the actor be called "me"."""
        self._names.get((None, who), []).extend(spellings_of("say.word.me"))

    def add_unlisted(self, key: str, values: Iterable[str]) -> None:
        """Let some more things be named in full, such as a weapon that is put away."""
        for value in values if key in self.outlines else ():
            self._unlisted.setdefault((key, value), [value, *synonyms(value)])

    def meanings(self, typed: str, key: str | None = None) -> list[Meaning]:
        """Return all that a phrase may stand for, or all under one key, in the order of the command's keys."""
        wanted = None if key in self.combatant_keys else key
        found, unlisted = (
            [
                Meaning(each, value, how)
                for (each, value), names in table.items()
                if (key is None or each == wanted) and (how := self._fit(typed, each, value, names)) is not None
            ]
            for table in (self._names, self._unlisted)
        )
        best = min((each.fit for each in found), default=Fit.EXACT)
        found = [each for each in found if each.fit == best]
        found += (each for each in unlisted if each.fit == Fit.EXACT and (each.key, each.value) not in self._names)
        # Two ids may differ only in what a comparison leaves out, and then the very one that was typed is meant.
        typed_out = {each.key for each in found if each.value == typed}
        found = [each for each in found if each.key not in typed_out or each.value == typed]
        order = [None, *self.outlines]
        found.sort(key=lambda each: order.index(each.key and each.key.partition(".")[0]))
        if not found and typed.endswith(_PARTICLES) and len(typed) > 2:
            return self.meanings(typed[:-1], key)
        found = found if found or key else self._labelled(typed)
        return found if key else [*found, *self._numbers(typed)]

    def word_for(self, key: str, value: object) -> str:
        """Return how to type one value, in the reply's language."""
        if key in (*WAYS, *POINTS, METRES):
            said = typable(self._names[None, value][0]) if key in WAYS else value
            return self._narrators[0].catalogue.text(f"say.bearing.{key}", value=said)
        if key in self.number_keys:
            return str(value) if key == self.number_keys[0] and key in self.required else f"{key}={value}"
        named = (None if key in self.combatant_keys else key, value)
        return typable((self._names.get(named) or self._unlisted.get(named) or [str(value)])[0])

    def known_names(self) -> list[str]:
        """Return every spelling that a slip might be meant for."""
        return [name for names in self._names.values() for name in names]

    def options_for(self, key: str) -> list[str]:
        """Return a word for each thing that a key may be."""
        wanted = None if key in self.combatant_keys else key
        return [names[0] for (each, _), names in self._names.items() if each == wanted]

    def labels(self, key: str) -> list[str]:
        """Return what a key is called."""
        return [*(each.catalogue.word("argument", key) for each in self._narrators), key]

    def _fit(self, typed: str, key: str | None, value: object, names: list[str]) -> Fit | None:
        how = fit(typed, names)
        # Beside a GM's free text, any part of a word would spell one of the many options.
        return None if how and key is not None and issubclass(self.cls, GmCommand) else how

    def _labelled(self, typed: str) -> list[Meaning]:
        """Read a value beside the name of its key, as in `rank A`."""
        said = plain(typed)
        return [
            Meaning(key, value)
            for (key, value), names in self._names.items()
            if key is not None and key in self.outlines
            for label in map(plain, self.labels(key))
            if label in said and any(said in (label + each, each + label) for each in map(plain, names))
        ]

    def _numbers(self, typed: str) -> Iterator[Meaning]:
        """Read `3`, `stone 3` or `3点`."""
        pieces = _FIGURE.split(narrow(typed).replace("−", "-"))
        if len(pieces) != 3 or not self.number_keys:
            return
        before, number, after = plain(pieces[0]), number_in(pieces[1]), plain(pieces[2])
        has_unit = after in ("", *map(plain, spellings_of("say.word.unit")))
        label = before if has_unit else before + after
        named = [key for key in self.number_keys if label in map(plain, self.labels(key))]
        if named:
            yield Meaning(named[0], number)
        elif not before and has_unit:
            yield Meaning(None, number)

    def _learn(self, listed: Listed) -> None:
        for key, value in listed.fields.items():
            if value is True or isinstance(value, str):
                self._name(key, value, self._in_sentences(key, value))
        for argument in listed.arguments:
            options = [*argument.options, *(each for some in (argument.options_by or {}).values() for each in some)]
            for option in [True] if argument.kind == "flag" else options:
                if isinstance(option, dict):
                    self._name(SECTION, option["section"], ())
                elif argument.kind != "targets" and (option is True or isinstance(option, str)):
                    self._name(argument.name, option, (each.option(argument, option) for each in self._narrators))

    def _learn_allowed(self, key: str, outline: Outline) -> None:
        vocabulary = outline.marked(Vocabulary)
        others = vocabulary.names if vocabulary else dict.fromkeys(outline.base if outline.kind == "choice" else (), ())
        for value in (each for each in others if isinstance(each, str)):
            known = self._names.get((key, value))
            if known is None:
                self._unlisted[key, value] = [*self._in_sentences(key, value), value, *others[value]]
            else:
                known += others[value]

    def _name(self, key: str, value: str | bool, labels: Iterable[str]) -> None:
        if (key, value) in self._names or key in self.combatant_keys:
            return
        if isinstance(value, bool):
            self._names[key, value] = self.labels(key.rpartition(".")[2])
        else:
            # "Flight (spell)" is called Flight too.
            short = [value.rpartition(" (")[0]] * (value.endswith(")") and " (" in value)
            self._names[key, value] = [*map(unbracketed, labels), value, *short, *synonyms(value)]

    def _in_sentences(self, key: str, value: object) -> Iterator[str]:
        for narrator in self._narrators:
            yield narrator.catalogue.part_of(f"command.{self.cls.do}", key, {key: value})
