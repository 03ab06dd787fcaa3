"""The words of a finding: for any event, for how two events differ, and for the error behind it.

A forged log can hold anything, and a ruleset may lack a text. Neither may show a reader JSON or a program's keys.
"""

import re
from collections.abc import Iterator
from copy import deepcopy
from typing import Any, NamedTuple

from bolas.encounter.codec.flaws import Flaw
from bolas.encounter.model.commands import Command, Start
from bolas.encounter.model.events import ActionBegan, ChoiceMade, CombatantJoined, Event, Prompted
from bolas.encounter.model.values import Json, changed
from bolas.encounter.play.ruleset import Ruleset
from bolas.encounter.text.catalogue import LANGUAGES, Catalogue
from bolas.encounter.text.errors import BolasError, InvalidInput
from bolas.replay.story.narration import Narrator, spell_out, text_if_any

_FACES = ("faces", "rolled")
_SENTENCE_ENDS = (".", "?", "!", "。", "？", "！")
_MOST_DIFFERENCES = 6
_LONGEST_VALUE = 60
# The errors of input that name nothing but what people wrote. The others quote keys.
_FREE_OF_KEYS = re.compile(
    r"unknown_(combatant|item|section|side|spell)|duplicate_id|no_combatants|out_of_range|limit_.*"
)


def reads_keys(catalogue: Catalogue) -> bool:
    """Tell whether a log's keys and codes mean anything to the reader. They are English words."""
    return catalogue.language == "en" or catalogue.language not in LANGUAGES


def command_of(ruleset: Ruleset[Any], began: Event) -> Command | None:
    """Return the command that an event began, or None if it began none that can be read."""
    if not isinstance(began, ActionBegan):
        return None
    try:
        return ruleset.read_command(began.command, ruleset.reader(as_logged=True))
    except Exception:
        return None


class Difference(NamedTuple):
    """A field in which two events differ, with its two values if they can be put in words."""

    key: str
    logged: str | None = None
    due: str | None = None

    def text(self, catalogue: Catalogue) -> str:
        return self.key if self.logged is None else catalogue.text("audit.difference", **self._asdict())


class Told:
    """An event's `fields` as a narrator's viewer may see them, and its `text`, which is never empty."""

    def __init__(self, narrator: Narrator, written: Json) -> None:
        view = narrator.view
        event = view.ruleset.codec.read_event(dict(written))
        # A view learns from a join, and this one may never have happened.
        self.fields = (deepcopy(view) if isinstance(event, CombatantJoined) else view).event(event)
        self._narrator = narrator
        text = self._sentence(event) or self._of_its_kind()
        # A heading, such as a round's, has no full stop of its own.
        self.text = text if text.endswith(_SENTENCE_ENDS) else narrator.catalogue.text("audit.sentence", text=text)

    def text_beside(self, other: "Told") -> str:
        """Return the sentences of the text that another's does not have too."""
        said = {each.strip() for each in other._sentences()}
        return "".join(each for each in self._sentences() if each.strip() not in said).strip()

    def differences(self, due: "Told") -> list[Difference]:
        """Spell out how this differs from another of its type, since a sentence need not show every field."""
        if self.fields["type"] != due.fields["type"]:
            return []
        return list(dict.fromkeys(_differences(self._narrator.catalogue, self.fields, due.fields)))[:_MOST_DIFFERENCES]

    def _sentence(self, event: Event) -> str:
        narrator, fields = self._narrator, self.fields
        if isinstance(event, ActionBegan):
            return self._command(event)
        is_choice = isinstance(event, ChoiceMade) or (isinstance(event, Prompted) and event.dice is None)
        if is_choice and not narrator.catalogue.template(f"question.{fields['purpose']}"):
            text = ""
        elif isinstance(event, Prompted):
            text = narrator.question(event)
        else:
            text = spell_out(narrator, fields)
        # A code that has no text stands for itself.
        if text and text not in fields.values():
            return text
        return text_if_any(narrator.catalogue, f"silent.{event.type}", fields)

    def _command(self, began: ActionBegan) -> str:
        view, catalogue = self._narrator.view, self._narrator.catalogue
        command = Start() if began.command.get("do") == Start.do else command_of(view.ruleset, began)
        if command is None:
            return catalogue.text("audit.some_action")
        seen = view.event(changed(began, command=view.ruleset.codec.write(command)))["command"]
        label = text_if_any(catalogue, f"command.{command.do}", seen) or (reads_keys(catalogue) and command.do)
        return catalogue.text("audit.action", actor=seen.get("actor"), command=label or catalogue.text("audit.unnamed"))

    def _of_its_kind(self) -> str:
        catalogue = self._narrator.catalogue
        kind = _spaced(self.fields["type"]) if reads_keys(catalogue) else None
        return catalogue.text("audit.some_event", kind=kind, who=self.fields.get("who"))

    def _sentences(self) -> list[str]:
        # A full stop in a name ends no sentence.
        written = (*self._narrator.catalogue.names.values(), *self.fields.values())
        names = [re.escape(each) + "|" for each in written if isinstance(each, str) and re.search("[.。]", each)]
        return re.findall(rf"(?:{''.join(names)}.)+?(?:(?<=\.) |(?<=。)|\Z)", self.text, re.DOTALL)


def tell_cause(catalogue: Catalogue, error: BolasError) -> str:
    """Say what an error means for a finding, which has a place of its own."""
    details = {k: tell_cause(catalogue, v) if isinstance(v, BolasError) else v for k, v in error.details.items()}
    if error.code == "illegal_transition":
        details |= machine_words(catalogue, str(details["machine"]), str(details["state"]))
    if own := text_if_any(catalogue, f"because.{error.code}", details):
        return own
    if reads_keys(catalogue):
        return type(error)(error.code, **details).at(error.place).text(catalogue)
    if isinstance(error, InvalidInput) and not _FREE_OF_KEYS.fullmatch(error.code):
        return catalogue.text("because.invalid")
    if isinstance(error, Flaw):
        details |= {"key": _label(catalogue, str(details.get("key"))), "name": None}
    return type(error)(error.code, **details).text(catalogue)


def machine_words(catalogue: Catalogue, machine: str, state: str) -> Json:
    name = catalogue.template(f"machine.{machine}") or catalogue.template(f"field.{machine}")
    word = catalogue.template(f"state.{machine}.{state}") or catalogue.template(f"{machine}.{state}")
    if reads_keys(catalogue):
        return {"machine": name or _spaced(machine), "state": word or _spaced(state)}
    return {"machine": name, "state": word}


def _differences(catalogue: Catalogue, found: Json, due: Json) -> Iterator[Difference]:
    for key in found | due:
        logged, wanted = found.get(key), due.get(key)
        if logged == wanted and type(logged) is type(wanted):
            continue
        label = _label(catalogue, key) or catalogue.text("audit.other_key")
        inner = [each for pair in _paired_tables(key, logged, wanted) for each in _differences(catalogue, *pair)]
        values = _value(catalogue, key, logged), _value(catalogue, key, wanted)
        if inner:
            yield from (
                each._replace(key=catalogue.text("audit.within", outer=label, inner=each.key)) for each in inner
            )
        elif None in values or values[0] == values[1]:
            yield Difference(label)
        else:
            yield Difference(label, *values)


def _paired_tables(key: str, logged: Any, wanted: Any) -> list[tuple[Json, Json]]:
    """Pair the tables within two values, if they are alike enough to be compared key by key. Sheets are too big."""
    if key == "sheet":
        return []
    found, due = (each if isinstance(each, list) else [each] for each in (logged, wanted))
    are_alike = len(found) == len(due) and all(isinstance(each, dict) for each in (*found, *due))
    return list(zip(found, due, strict=True)) if are_alike else []


def _label(catalogue: Catalogue, key: str) -> str | None:
    label = catalogue.template(f"key.{key}") or catalogue.template(f"field.{key}")
    return label or (_spaced(key) if reads_keys(catalogue) else None)


def _value(catalogue: Catalogue, key: str, value: object) -> str | None:
    """Return a field's value in words, or None if it has none."""
    if value is None or value == []:
        return catalogue.text("why.absent")
    if isinstance(value, bool):
        return catalogue.word("option", value)
    if isinstance(value, list):
        words = [_value(catalogue, key, each) for each in value]
        if None in words:
            return None
        return catalogue.text("audit.faces", faces=value) if key in _FACES else "/".join(map(str, words))
    if not isinstance(value, str):
        return str(value)[:_LONGEST_VALUE] if isinstance(value, int) else None
    if value in catalogue.names:
        return catalogue.names[value]
    word = catalogue.template(f"code.{value}") or catalogue.template(f"{key}.{value}")
    if word and "{" not in word:
        return word
    return f'"{value[:_LONGEST_VALUE]}"' if reads_keys(catalogue) else None


def _spaced(code: str) -> str:
    return code.replace("_", " ")
