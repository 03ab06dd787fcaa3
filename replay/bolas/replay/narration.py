"""Events, prompts and commands in words. It reads only what a view lets through, so it can leak nothing."""

import re
from collections.abc import Iterable, Mapping

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.commands import Command
from bolas.encounter.model.events import Event, Prompted
from bolas.encounter.model.sheet import GM
from bolas.encounter.model.values import Json
from bolas.encounter.text.catalogue import Catalogue
from bolas.replay.views import View

# Control characters, line separators, and the marks that reorder text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_DEPTHS = {"round_began": 0, "fight_ended": 0, "fight_resumed": 0, "order_set": 0, "turn_began": 1}


def printable(text: str) -> str:
    """Spell out the characters that would let a name drive a terminal or forge a line."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


class Narrator:
    """Tells a fight in one language, as one viewer may hear it."""

    def __init__(self, view: View, language: str = "en") -> None:
        self.view = view
        self.catalogue = Catalogue(language, prefer=view.ruleset.messages)
        # Shared, not copied: the view learns the names of those who join.
        self.catalogue.names = view.names
        self._sheets_read = 0
        self._learn_words()

    def line(self, event: Event) -> str:
        """Return an event's sentence, or "" if it has none of its own."""
        return self.sentence(self.view.event(event))

    def sentence(self, fields: Json) -> str:
        """Return the sentence for an event that has already passed through the view."""
        self._learn_words()
        sheet = self.view.sheet_of(fields.get("who", ""), fields.get("seq"))
        told = fields if sheet is None else self.view.ruleset.for_telling(fields, sheet)
        return self.catalogue.word("event", fields["type"], told)

    def outline(self, events: Iterable[Event]) -> Iterable[tuple[Event, int, str]]:
        """Yield each event that has a sentence, with its depth: 0 for a round, 1 for a turn, 2 for the rest."""
        for event in events:
            text = self.line(event)
            if text:
                yield event, _DEPTHS.get(event.type, 2), text

    def question(self, prompt: Prompted) -> str:
        """Return what an open prompt asks."""
        return self.catalogue.word("prompt", "choice" if prompt.dice is None else "dice", self.view.event(prompt))

    def value(self, field: str, value: object) -> str:
        """Return one status field's value in words. A value that the view left out is None."""
        if value is None:
            return "?"
        if isinstance(value, list | dict):
            items = value if isinstance(value, list) else [{"key": k, "value": v} for k, v in value.items()]
            return self.catalogue.text("list.separator").join(self._entry(field, each) for each in items) or "-"
        if isinstance(value, bool):
            return self.catalogue.word("option", value)
        return self.catalogue.word(self.view.ruleset.field_kinds.get(field, field), value)

    def field(self, status: Mapping[str, object], field: str) -> str:
        """Return one field of a status in words: "none" for a figure that the combatant does not have at all."""
        if status.get(self.view.ruleset.none_unless.get(field, "")) is False:
            return self.catalogue.text("figure.none")
        return self.value(field, status.get(field))

    def command(self, command: Command) -> str:
        """Return a command as a menu would offer it."""
        return self.catalogue.word("command", command.do, self.view.ruleset.codec.write(command))

    def _learn_words(self) -> None:
        for sheet in self.view.sheets[self._sheets_read :]:
            self.catalogue.words |= self.view.ruleset.words(self.catalogue.language, sheet)
        self._sheets_read = len(self.view.sheets)

    def _entry(self, field: str, entry: object) -> str:
        """Tell one entry of a list or table, by the game's `entry.<field>` where it has one."""
        if not isinstance(entry, dict):
            return self.value(field, entry)
        if self.catalogue.template(f"entry.{field}"):
            return self.catalogue.word("entry", field, entry)
        if entry.keys() == {"key", "value"}:
            return f"{entry['key']} {self.value(field, entry['value'])}"
        return self.value(field, entry)


def narrate(encounter: Encounter, *, after: int = 0, viewer: str = GM, language: str = "en") -> str:
    """Return a fight's story, a line for each event that tells something, safe to print."""
    narrator = Narrator(View.of(encounter, viewer), language)
    return "\n".join("  " * depth + printable(text) for _, depth, text in narrator.outline(encounter.events(after)))
