"""What an audit reports, as JSON and in words."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import attrs

from bolas.encounter.model.commands import Command, GmCommand
from bolas.encounter.model.events import ActionRedone, ActionUndone, ActionVoided, CombatantJoined, Notice
from bolas.encounter.model.sheet import GM, Sheet
from bolas.encounter.model.state import State
from bolas.encounter.model.values import Json, frozen, frozen_keywords
from bolas.encounter.record.log import Head
from bolas.encounter.text.catalogue import Catalogue
from bolas.encounter.text.errors import BolasError
from bolas.replay.audit.dice import taken_on_trust, tell_trust
from bolas.replay.audit.wording import Told, machine_words, tell_cause
from bolas.replay.story.narration import Narrator
from bolas.replay.story.views import View

KNOCK_ON = "knock_on"
"""The code of what is wrong only because of an earlier finding, whose event is `follows` in its details."""
OUT_OF_STEP = "out_of_step"
"""The detail that names a machine left at odds with the state, and the code where nothing else is wrong."""


# Not `frozen`, since the JSON in a finding is the caller's to keep and change.
@attrs.frozen(slots=False, kw_only=True)
class Finding:
    """One thing that is wrong with a log, on `line` and, if it is about an event, at `seq`.

    `logged` is the event in the log and `expected` what the rules give, both as the GM sees them; either is None
    where that side has nothing. `cause` is the error or refusal behind the finding, if there is one. `view` is
    the GM's view of the fight, which has the names for its text.
    """

    code: str
    line: int
    seq: int | None = None
    logged: Json | None = None
    expected: Json | None = None
    cause: BolasError | None = None
    details: Mapping[str, object] = attrs.field(factory=dict)
    command: Command | None = None
    view: View | None = attrs.field(default=None, eq=False)

    def text(self, narrator: Narrator | str = "en") -> str:
        """Say what is wrong, with only what the narrator's viewer may see. A language alone tells it to the GM."""
        return " ".join(self.parts(narrator))

    def parts(self, narrator: Narrator | str = "en") -> list[str]:
        """Return the text in parts: the fault, what was logged, and what should have been."""
        if isinstance(narrator, str):
            if self.view is None:
                return [self._fault(Catalogue(narrator), self.cause)]
            narrator = Narrator(self.view, narrator)
        return list(self.explained(narrator).values())

    def explained(self, narrator: Narrator, *, figures_apart: bool = False) -> Json:
        """Return those parts that there are, by name: `fault`, `logged`, `due` and `machine`.

        With `figures_apart`, the values that differ are not in the fault but in `figures`, each a `Difference`.
        """
        catalogue = narrator.catalogue
        cause = self.cause if narrator.view.viewer == GM else None
        if self.code == KNOCK_ON:
            return {"fault": self._fault(catalogue, cause)}
        logged, due = (Told(narrator, each) if each else None for each in (self.logged, self.expected))
        differences = logged.differences(due) if logged and due else []
        figures = [each for each in differences if figures_apart and each.logged is not None]
        fields = [each.text(catalogue) for each in differences if each not in figures]
        instead = due and (due.text_beside(logged) if logged else due.text)
        if logged and due and not (instead or differences):
            fields = [catalogue.text("audit.other_event" if narrator.view.viewer == GM else "audit.unseen")]
        source = "audit.seed_gives" if self.code == "wrong_dice" else "audit.due"
        parts = {
            "fault": self._fault(catalogue, cause, fields),
            "figures": figures,
            "logged": logged and catalogue.text("audit.logged", event=logged.text),
            "due": instead and catalogue.text(source, event=instead),
            "machine": self._inconsistent_machine(narrator),
        }
        return {name: part for name, part in parts.items() if part}

    def to_json(self) -> Json:
        """Return the finding as the GM sees it."""
        cause = None if self.cause is None else self.cause.code
        fields = {"seq": self.seq, "line": self.line, "logged": self.logged, "expected": self.expected}
        return {"code": self.code, **fields, "cause": cause, **self.details}

    def _inconsistent_machine(self, narrator: Narrator) -> str | None:
        found: Any = self.details.get(OUT_OF_STEP)
        view, catalogue = narrator.view, narrator.catalogue
        if found is None or not (view.sees(found["who"]) or found["machine"] in view.ruleset.public_status):
            return None
        if found["who"] not in view.names:
            return None
        words = machine_words(catalogue, found["machine"], found["state"])
        return catalogue.text("audit.out_of_step", **found | {key: word for key, word in words.items() if word})

    def _fault(self, catalogue: Catalogue, cause: BolasError | None, fields: Sequence[str] = ()) -> str:
        why = None if cause is None else tell_cause(catalogue, cause)
        return catalogue.text(f"finding.{self.code}", fields=fields, cause=why, **self.details)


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

    Nor are the `notices`, each a change in who rolls or of the seed. `state` is the fight after the last event checked.

    `seq` is the last event checked, and `complete` whether the check reached the log's end. `dice` counts faces by
    where they came from: `seeded`, `scripted`, `typed`, or `inherited` by a fork. Only the first can be checked.
    `head` is None if the first line is past reading, and `opening` is the hash of the seed's line. `chained` is false
    for a store that keeps no hashes: those given here are then the ones that a copy of it in a file would have.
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
    opening: str = ""
    chained: bool = True
    joins: tuple[CombatantJoined, ...] = ()
    notices: tuple[Notice, ...] = ()
    state: State[Any] | None = attrs.field(default=None, repr=False)

    @property
    def ok(self) -> bool:
        """Whether nothing is wrong."""
        return not self.findings

    @property
    def on_trust(self) -> dict[str, int]:
        """The counts of the `dice` that could not be checked, by source. It is empty if all were."""
        return taken_on_trust(self.dice)

    def verdict(self, language: str = "en") -> str:
        """Sum the audit up, with whatever it could not check."""
        catalogue = Catalogue(language)
        values = {
            "seq": self.seq,
            "count": len(self.findings),
            "knock_on": sum(each.code == KNOCK_ON for each in self.findings) or None,
            "on_trust": tell_trust(catalogue, self.dice),
            "no_chain": None if self.chained else catalogue.text("audit.no_chain"),
        }
        return catalogue.text("audit.clean" if self.ok else "audit.failed", **values)

    def narrator(self, language: str = "en") -> Narrator | None:
        """Return the GM's narrator for the fight, if its head could be read."""
        return None if self.head is None else Narrator(whole_view(self.head, self.joins), language)

    def to_json(self, language: str = "en") -> Json:
        """Return the report as the GM sees it."""
        narrator = self.narrator(language)
        overrides = [] if self.head is None else [(each, self.head.ruleset.codec) for each in self.overrides]
        return {
            "ok": self.ok,
            "seq": self.seq,
            "head": self.head_hash,
            "opening": self.opening,
            "chained": self.chained,
            "complete": self.complete,
            "dice": dict(self.dice),
            "on_trust": self.on_trust,
            "verdict": self.verdict(language),
            "findings": [{**each.to_json(), "text": each.text(narrator or language)} for each in self.findings],
            "overrides": [
                {"seq": each.seq, "command": codec.write(each.command), "reason": each.reason}
                for each, codec in overrides
            ],
            "undos": [{"seq": each.seq, "type": each.type, "action": each.action} for each in self.undos],
            "notices": [narrator.view.event(each) for each in self.notices] if narrator else [],
        }


def whole_view(head: Head, joins: Iterable[CombatantJoined], viewer: str = GM) -> View:
    """Return a view that has met everyone in a log."""
    view = View(head.ruleset, head.sheets, viewer)
    for join in joins:
        view.event(join)
    return view
