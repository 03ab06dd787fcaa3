"""What an audit reports, as JSON and in words."""

import json
from collections.abc import Mapping

import attrs

from bolas.encounter.catalogue import Catalogue
from bolas.encounter.commands import Command, GmCommand
from bolas.encounter.errors import BolasError
from bolas.encounter.events import ActionRedone, ActionUndone, ActionVoided, Event, Prompted
from bolas.encounter.log import Head
from bolas.encounter.sheet import GM, Sheet
from bolas.encounter.values import Json, frozen, frozen_keywords
from bolas.replay.narration import Narrator
from bolas.replay.views import View

_LONGEST_QUOTE = 300


@frozen_keywords
class Finding:
    """One thing that is wrong with a log, on `line` and, if it is about an event, at `seq`.

    `logged` is the event in the log and `expected` what the rules give, both as the GM sees them; either is None
    where that side has nothing. `cause` is the error or refusal behind the finding, if there is one.
    """

    code: str
    line: int
    seq: int | None = None
    logged: Json | None = None
    expected: Json | None = None
    cause: BolasError | None = None
    details: Mapping[str, object] = attrs.field(factory=dict)
    command: Command | None = None

    def text(self, narrator: Narrator | str = "en") -> str:
        """Say what is wrong, with only what the narrator's viewer may see. A language alone gives events as JSON."""
        return " ".join(self.parts(narrator))

    def parts(self, narrator: Narrator | str = "en") -> list[str]:
        """Return the text in parts: the fault, what was logged, and what should have been."""
        if isinstance(narrator, str):
            catalogue, for_gm, fields = Catalogue(narrator), True, []
            logged, expected = (_quoted(each) if each else None for each in (self.logged, self.expected))
        else:
            catalogue, for_gm = narrator.catalogue, narrator.view.viewer == GM
            found, due = _seen(narrator.view, self.logged), _seen(narrator.view, self.expected)
            logged = narrator.command(self.command) if self.command and for_gm else _told(narrator, found)
            expected, fields = _told(narrator, due), _differing_fields(found, due)
        cause = self.cause.text(catalogue) if self.cause and for_gm else None
        parts = [catalogue.text(f"finding.{self.code}", fields=fields, cause=cause, **self.details)]
        if logged:
            parts.append(catalogue.text("audit.logged", event=logged))
        if expected:
            parts.append(
                catalogue.text("audit.seed_gives" if self.code == "wrong_dice" else "audit.due", event=expected)
            )
        return parts

    def to_json(self) -> Json:
        """Return the finding as the GM sees it."""
        cause = None if self.cause is None else self.cause.code
        fields = {"seq": self.seq, "line": self.line, "logged": self.logged, "expected": self.expected}
        return {"code": self.code, **fields, "cause": cause, **self.details}


@frozen
class GmAction:
    """A command that the GM gave, whose action began at `seq`."""

    seq: int
    command: GmCommand

    @property
    def reason(self) -> str:
        """Why, in the GM's words."""
        return self.command.reason

    def text(self, narrator: Narrator) -> str:
        """Say what the GM did and why. A side hears only the reason, as it does in the narration."""
        command = narrator.command(self.command) if narrator.view.viewer == GM else None
        return narrator.catalogue.text("audit.override", command=command, reason=self.reason).strip()


@frozen_keywords
class AuditReport:
    """What an audit found, with the GM's `overrides` and the `undos`, redos and voids, which are not faults.

    `seq` is the last event checked, and `complete` whether the check reached the log's end. `dice` counts faces by
    where they came from: `seeded`, `scripted`, `typed`, or `inherited` by a fork. Only the first can be checked.
    `head` is None if the first line is past reading.
    """

    findings: tuple[Finding, ...]
    overrides: tuple[GmAction, ...]
    undos: tuple[ActionUndone | ActionRedone | ActionVoided, ...]
    head: Head | None
    head_hash: str
    sheets: tuple[Sheet, ...]
    seq: int
    complete: bool
    dice: Mapping[str, int]

    @property
    def ok(self) -> bool:
        """Whether nothing is wrong."""
        return not self.findings

    def narrator(self, language: str = "en") -> Narrator | None:
        """Return the GM's narrator for the fight, if its head could be read."""
        return None if self.head is None else Narrator(View(self.head.ruleset, self.sheets), language)

    def to_json(self, language: str = "en") -> Json:
        """Return the report as the GM sees it."""
        narrator = self.narrator(language)
        overrides = [] if self.head is None else [(each, self.head.ruleset.codec) for each in self.overrides]
        return {
            "ok": self.ok,
            "seq": self.seq,
            "head": self.head_hash,
            "complete": self.complete,
            "dice": dict(self.dice),
            "findings": [{**each.to_json(), "text": each.text(narrator or language)} for each in self.findings],
            "overrides": [
                {"seq": each.seq, "command": codec.write(each.command), "reason": each.reason}
                for each, codec in overrides
            ],
            "undos": [{"seq": each.seq, "type": each.type, "action": each.action} for each in self.undos],
        }


def spell_out(narrator: Narrator, fields: Json) -> str:
    """Return an event's sentence, also for a roll or choice, which the narration leaves to the event after it."""
    code = f"unspoken.{fields['type']}"
    unspoken = narrator.catalogue.template(code)
    return narrator.sentence(fields) or (narrator.catalogue.text(code, **fields) if unspoken else "")


def _seen(view: View, fields: Json | None) -> tuple[Event, Json] | None:
    if fields is None:
        return None
    event = view.ruleset.codec.read_event(dict(fields))
    return event, {key: each for key, each in view.event(event).items() if key != "seq"}


def _told(narrator: Narrator, seen: tuple[Event, Json] | None) -> str | None:
    if seen is None:
        return None
    event, fields = seen
    if isinstance(event, Prompted):
        return narrator.question(event)
    return spell_out(narrator, fields) or _quoted(fields)


def _differing_fields(logged: tuple[Event, Json] | None, expected: tuple[Event, Json] | None) -> list[str]:
    """Spell the difference out, since a sentence need not show every field."""
    if logged is None or expected is None or logged[0].type != expected[0].type:
        return []
    found, due = logged[1], expected[1]
    differing = [key for key in {**found, **due} if found.get(key) != due.get(key)]
    return [
        key if key == "terms" else f"{key} {_quoted(found.get(key))} ≠ {_quoted(due.get(key))}" for key in differing
    ]


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)[:_LONGEST_QUOTE]
