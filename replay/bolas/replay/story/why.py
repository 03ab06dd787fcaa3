"""The story behind one status field: each change to it, with the events and dice that led there."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import attrs

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.events import ActionRedone, ActionUndone, ActionVoided, Event
from bolas.encounter.model.sheet import GM
from bolas.encounter.model.state import State
from bolas.encounter.model.values import Json, changed
from bolas.encounter.record.fold import Fold
from bolas.encounter.text.errors import InvalidInput
from bolas.encounter.text.names import normal_name, unknown
from bolas.replay.story.narration import Narrator, spell_out
from bolas.replay.story.views import View


# Not `frozen`, since the JSON in a story is the caller's to keep and change.
@attrs.frozen(slots=False, kw_only=True)
class Change:
    """The field went from `before` to `after` at event `seq`, in the action that began at `action`.

    `events` lead up to it, from the action's start or its previous change. `undone_at` is the event that took it back.
    """

    seq: int
    action: int
    before: Any
    after: Any
    events: tuple[Json, ...]
    undone_at: int | None = None


@attrs.frozen(slots=False, kw_only=True)
class Story:
    """How `who`'s `field` came from its `initial` value to its `value` at event `seq`. `lines` tell it in words."""

    who: str
    field: str
    seq: int
    value: Any
    initial: Any
    changes: tuple[Change, ...]
    lines: tuple[str, ...] = ()

    def to_json(self) -> Json:
        """Return the story as JSON values, with its words under `text`."""
        changes = [{**vars(change), "events": list(change.events)} for change in self.changes]
        named = {"who": self.who, "field": self.field, "seq": self.seq, "value": self.value, "initial": self.initial}
        return {**named, "changes": changes, "text": "\n".join(self.lines)}


def why(
    encounter: Encounter, who: str, field: str, at: int | None = None, viewer: str = GM, language: str = "en"
) -> Story:
    """Tell how a status field came to be what it is, now or just after event `at`, as `viewer` may know it.

    `sections.body` names one entry of a field that is a table. Raises `InvalidInput`, also for another side's secret.
    """
    narrator = Narrator(View.of(encounter, viewer), language)
    seq = encounter.seq if at is None else at
    state = narrator.view.known(encounter.state_at(seq))
    narrator.view.check_knows(state, who)
    status = encounter.ruleset.full_status(state, who)
    typed, _, key = field.partition(".")
    spellings = {normal_name(narrator.catalogue.word("field", name)): name for name in status}
    name = (spellings | {normal_name(name): name for name in status}).get(normal_name(typed))
    if name is None:
        raise unknown("field", field, status)
    if name not in narrator.view.status(state, who):
        raise InvalidInput("secret_field", who=who, field=name, viewer=viewer)
    if key and not (isinstance(status[name], dict) and key in status[name]):
        keys = status[name] if isinstance(status[name], dict) else ()
        raise unknown("field", field, [name, *(f"{name}.{each}" for each in keys)])

    def value_in(state: State[Any]) -> Any:
        value = narrator.view.status(state, who).get(name) if who in narrator.view.ids(state) else None
        return value.get(key) if key and value is not None else value

    fold = Fold(encounter.head)
    initial = value_in(fold.state)
    changes = tuple(_trace(fold, encounter.events()[:seq], narrator.view, value_in))
    story = Story(
        who=who,
        field=f"{name}.{key}" if key else name,
        seq=seq,
        value=value_in(fold.state),
        initial=initial,
        changes=changes,
    )
    return changed(story, lines=tuple(_tell(story, narrator)))


def _trace(fold: Fold, events: Iterable[Event], view: View, value_in: Callable[[State[Any]], Any]) -> Iterator[Change]:
    by_action: dict[int, list[Change]] = {}
    undone_at: dict[int, int] = {}
    value = value_in(fold.state)
    for event in events:
        state, before = fold.state, value
        fold.apply(event)
        if fold.state is not state:
            value = value_in(fold.state)
        if isinstance(event, ActionUndone | ActionVoided):
            undone_at[event.action] = event.seq
        elif isinstance(event, ActionRedone):
            del undone_at[event.action]
        elif value != before:
            action = fold.played[-1]
            earlier = by_action.setdefault(action.seq, [])
            told_to = earlier[-1].seq if earlier else 0
            causes = tuple(view.events(each for each in action.events if each.seq > told_to))
            earlier.append(Change(seq=event.seq, action=action.seq, before=before, after=value, events=causes))
    return (changed(each, undone_at=undone_at.get(seq)) for seq, changes in by_action.items() for each in changes)


def _tell(story: Story, narrator: Narrator) -> Iterator[str]:
    say = narrator.catalogue.text
    name, dot, key = story.field.partition(".")
    label = narrator.catalogue.word("field", name) + dot + key

    def shown(value: object) -> str:
        return say("why.absent") if value is None else narrator.value(name, value)

    yield say("why.now", who=story.who, field=label, value=shown(story.value), seq=story.seq)
    yield say("why.initial" if story.changes else "why.unchanged", value=shown(story.initial))
    for change in story.changes:
        yield ""
        yield say(
            "why.change",
            seq=change.seq,
            before=shown(change.before),
            after=shown(change.after),
            undone_at=change.undone_at,
        )
        for fields in change.events:
            if sentence := spell_out(narrator, fields):
                yield f"{fields['seq']:>6} {sentence}"
