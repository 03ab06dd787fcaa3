"""A what-if in words, as JSON, and as a page with the two fights side by side. It is all for the GM alone."""

from collections.abc import Iterable, Iterator
from typing import Any, cast

from bolas.encounter.model.events import ActionBegan, Event
from bolas.encounter.model.state import State
from bolas.encounter.model.values import Json
from bolas.replay.audit.wording import Told
from bolas.replay.story.narration import Narrator
from bolas.replay.story.views import View
from bolas.replay.viewer.frame import render_plain
from bolas.replay.what_if.rerun import Replayed, WhatIf

_BOTH = ("logged", "instead")


class Telling:
    """Tells a what-if in one language."""

    def __init__(self, what_if: WhatIf, language: str = "en") -> None:
        self.what_if = what_if
        self.recorded, self.other = (Narrator(View.of(each), language) for each in (what_if.record, what_if.fight))
        logged = [each.logged.after for each in what_if.actions if each.logged]
        self._endings = (logged[-1] if logged else what_if.record.state_at(0)), what_if.fight.state

    def say(self, code: str, **values: object) -> str:
        return self.other.catalogue.text(f"what_if.{code}", **values)

    def why(self) -> list[str]:
        """Say where the fights part, what the log has there, and what would happen instead."""
        if (found := self.what_if.divergence) is None:
            return [self.say("same")]
        action, write = self.what_if.actions[found.index], self.what_if.fight.ruleset.codec.write
        logged, other = (
            Told(narrator, write(event)) if event else None
            for narrator, event in ((self.recorded, found.logged), (self.other, found.instead))
        )
        lines = [self.say("parts", seq=found.seq, **self._where(action))]
        lines.append(self.say("logged", event=logged.text if logged else self.say("no_more")))
        instead = other.text if other else self.say("no_more")
        lines.append(self.say("instead", event=self._refusal(action) if action.refusal else instead))
        if logged and other and logged.text == other.text:
            lines.append(self.say("fields", fields=logged.differences(other)))
        return lines

    def notes(self, action: Replayed) -> Iterator[str]:
        """Yield what had to be done to go on."""
        if action.refusal is not None:
            yield self.say("skipped", refusal=self._refusal(action), **self._where(action))
        elif action.logged is None:
            yield self.say("passes", who=cast(ActionBegan, action.events[0]).command["actor"])
        if action.new_dice:
            yield self.say("new_dice", count=action.new_dice)

    def from_the_parting(self) -> Iterator[Replayed]:
        """Yield the actions from the first that differs, but for those that a fight already over has no place for."""
        found = self.what_if.divergence
        for place, action in enumerate(self.what_if.actions[found.index :] if found else ()):
            if not (place and action.refusal and action.refusal.code == "fight_over"):
                yield action

    def endings(self) -> list[str]:
        """Say how each fight stands at the end."""
        return [self.say(code, event=self._ending(state)) for code, state in zip(_BOTH, self._endings, strict=True)]

    def differences(self) -> list[tuple[str, str, str, str]]:
        """Return the name, the field and the two values for all that sums someone up and ends otherwise."""
        logged, other = self.recorded.view.statuses(self._endings[0]), self.other.view.statuses(self._endings[1])
        fields = dict.fromkeys((*self.recorded.summary_fields(logged), *self.other.summary_fields(other)))
        return [
            (each["name"], self.other.catalogue.word("field", field), *values)
            for who, each in (other | logged).items()
            for field in fields
            if field != "skirmish"
            for values in [(_shown(self.recorded, logged.get(who), field), _shown(self.other, other.get(who), field))]
            if values[0] != values[1]
        ]

    def headings(self) -> list[str]:
        return [self.say(f"heading.{each}") for each in ("name", "field", *_BOTH)]

    def to_json(self) -> Json:
        found, actions, (logged, other) = self.what_if.divergence, self.what_if.actions, self._endings
        write = self.what_if.fight.ruleset.codec.write
        return {
            "diverges_at": self.what_if.diverges_at,
            "why": " ".join(self.why()),
            "logged": self.recorded.view.event(found.logged) if found and found.logged else None,
            "instead": write(found.instead) if found and found.instead else None,
            "skipped": [
                {"seq": each.logged.began.seq, "refused": each.refusal.code}
                for each in actions
                if each.logged and each.refusal
            ],
            "passed_turns": sum(each.logged is None for each in actions),
            "new_dice": sum(each.new_dice for each in actions),
            **_standing(self.other, other),
            "recorded": _standing(self.recorded, logged),
        }

    def page(self, settings: Iterable[str]) -> str:
        """Return a self-contained page, which says that it is for these `settings`."""
        found = self.what_if.divergence
        return render_plain(
            __package__,
            "page",
            language=self.other.catalogue.language,
            title=self.what_if.record.head.title,
            settings=list(settings),
            telling=self,
            say=self.say,
            rows=list(map(self._row, self.what_if.actions)),
            parts_at=found.index if found else len(self.what_if.actions),
        )

    def _row(self, action: Replayed) -> Json:
        logged: list[Event] = [action.logged.began, *action.logged.events] if action.logged else []
        left, right = list(self.recorded.outline(logged)), list(self.other.outline(action.events))
        same = {text for _, _, text in left} & {text for _, _, text in right}
        return {"logged": left, "instead": right, "same": same, "notes": list(self.notes(action))}

    def _where(self, action: Replayed) -> Json:
        assert action.logged is not None
        began: ActionBegan = action.logged.began
        return {"round": action.logged.before.round or None, "action": self.recorded.action(began.seq)}

    def _refusal(self, action: Replayed) -> str:
        assert action.refusal is not None
        return self.say("refused", reason=action.refusal.cause(self.other.catalogue))

    def _ending(self, state: State[Any]) -> str:
        return self.say("over" if state.over else "undecided", winner=state.winner, round=state.round)


def _shown(narrator: Narrator, status: Json | None, field: str) -> str:
    return "-" if status is None or status.get(field) is None else narrator.field(status, field)


def _standing(narrator: Narrator, state: State[Any]) -> Json:
    return {
        "round": state.round,
        "over": state.over,
        "winner": state.winner,
        "combatants": narrator.view.statuses(state),
    }
