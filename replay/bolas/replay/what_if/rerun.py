"""Runs each action that stands again, as the audit does, but from a state of its own.

Once the fights differ, nobody's mind is guessed. Each roll keeps the faces that the same roller had for the same
purpose in that action. A command that is now refused is skipped, and whoever has none in a round passes.
"""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.commands import ActorCommand, Command, EndTurn, Join
from bolas.encounter.model.events import ActionBegan, Choice, ChoiceMade, DiceRolled, Event, Prompted
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.values import changed, frozen, frozen_keywords
from bolas.encounter.play.answers import Answers, Roll
from bolas.encounter.play.dice import seeded_face
from bolas.encounter.play.referee import Referee, next_actors
from bolas.encounter.play.resolution import is_option
from bolas.encounter.record.log import Entry
from bolas.encounter.text.errors import BolasError, InvalidInput, Refused
from bolas.replay.audit.wording import command_of
from bolas.replay.what_if.standing import Standing, comparer, standing_actions


@frozen_keywords
class Replayed:
    """One action both ways: as it was `logged`, and the `events` that it gives now, or its `refusal`.

    A turn that is passed has nothing `logged`. `new_dice` counts the faces that the record did not have.
    """

    logged: Standing | None
    events: tuple[Event, ...] = ()
    refusal: BolasError | None = None
    new_dice: int = 0


@frozen
class Divergence:
    """The first `logged` event that would differ, in the action of this `index`, and what happens `instead`.

    Either is None where that action has no more events. `seq` is then the number of the log's next.
    """

    seq: int
    index: int
    logged: Event | None
    instead: Event | None


@frozen
class WhatIf:
    """A `record`, the `fight` that its commands give otherwise, each of their `actions`, and where they first part."""

    record: Encounter
    fight: Encounter
    actions: tuple[Replayed, ...]
    divergence: Divergence | None

    @property
    def diverges_at(self) -> int | None:
        """The number of the first logged event that would differ."""
        return None if self.divergence is None else self.divergence.seq


def what_if(
    encounter: Encounter, options: Mapping[str, Any] | None = None, *, todays_rules: bool = False, to: int | None = None
) -> WhatIf:
    """Play a fight again with some `options` changed, or by `todays_rules`, as far as event `to`. It is not changed."""
    return _Rerun(encounter, options or {}, todays_rules).run(to)


class _RecordedAnswers(Answers):
    """An action's dice and choices, by who and what for. A die that it lacks is the same in every playing."""

    def __init__(self, events: Sequence[Event], seq: int, *, waits: bool = False) -> None:
        super().__init__()
        self.new_dice = 0
        self._logged: dict[tuple[object, ...], deque[Any]] = defaultdict(deque)
        for each in events:
            if isinstance(each, DiceRolled):
                self._logged[each.who, each.purpose].append(each.faces)
            elif isinstance(each, ChoiceMade):
                self._logged[each.who, each.purpose, each.about].append(each)
        self._in_order = deque(each for each in events if isinstance(each, DiceRolled | ChoiceMade))
        # Not the fight's own seed: that would give away the dice to come.
        self._own_seed = f"{seq}:{[each.faces for each in events if isinstance(each, DiceRolled)]}"
        self._waits = waits

    def roll(self, asked: Prompted, *, optional: bool) -> Roll | None:
        logged = self._logged[asked.who, asked.purpose]
        if not logged and (self._waits or optional):
            return None if self._waits else ((), "scripted")
        faces = logged.popleft()[: asked.dice] if logged else ()
        first, self.new_dice = self.new_dice, self.new_dice + (asked.dice or 0) - len(faces)
        self._go_on()
        return (*faces, *(seeded_face(self._own_seed, each) for each in range(first, self.new_dice))), "scripted"

    def choice(self, asked: Prompted, *, offered: bool) -> Choice | None:
        logged = self._logged[asked.who, asked.purpose, asked.about]
        # A choice that nobody is asked for is in the record only where it was taken, so it must wait for its place.
        if logged and (offered or (self._in_order and self._in_order[0] is logged[0])):
            self._go_on()
            value: Choice = logged.popleft().value
            return value if is_option(value, asked) else asked.options[0]
        return asked.options[0] if offered and not self._waits else None

    def _go_on(self) -> None:
        if self._in_order:
            self._in_order.popleft()


class _Rerun:
    def __init__(self, record: Encounter, options: Mapping[str, Any], todays_rules: bool) -> None:
        self._record, self._ruleset, self._todays_rules = record, record.ruleset, todays_rules
        head, ruleset = record.head, record.ruleset
        table = {**ruleset.codec.write(head.options), **options}
        self._options: Any = ruleset.reader(as_logged=True).read(ruleset.options, table)
        self._version = ruleset.version if todays_rules else head.ruleset_version
        sheets = ruleset.space(self._options).placed([self._settled(each) for each in head.sheets])
        other = changed(head, ruleset_version=self._version, options=self._options, sheets=tuple(sheets), seed=None)
        self._fight = Encounter(other)

    def run(self, to: int | None) -> WhatIf:
        actions, divergence = list[Replayed](), None
        parting = comparer(self._record, self._version)
        for logged in standing_actions(self._record, to):
            command = command_of(self._ruleset, logged.began)
            actions += self._passes(command, logged)
            played = self._replayed(command, logged)
            found = (logged.began, None) if played.refusal else parting(logged.events, played.events[1:])
            if found and divergence is None:
                divergence = Divergence(self._seq_of(found[0], logged), len(actions), *found)
            actions.append(played)
        return WhatIf(self._record, self._fight, tuple(actions), divergence)

    def _settled(self, sheet: Sheet) -> Sheet:
        """Return a sheet as it would have come into the other fight. Only what the change bears on is settled anew."""
        ruleset, head = self._ruleset, self._record.head
        if self._todays_rules:
            # A log keeps a name as it was typed, if Bolas did not know it then.
            sheet = ruleset.reader(self._options).read(Sheet, sheet)
            return ruleset.settle(sheet, self._version, self._options)
        old, new = (ruleset.settle(sheet, self._version, each) for each in (head.options, self._options))
        return sheet if ruleset.codec.write(old) == ruleset.codec.write(new) else new

    def _passes(self, command: Command | None, logged: Standing) -> Iterator[Replayed]:
        """End the turns that the record has no command for, until play is where it was."""
        fight, due = self._fight, logged.before
        while not due.over and (waiting := next_actors(self._ruleset, fight.state)):
            actor = fight.state.combatants.get(self._whose_turn(command) or "")
            is_held_up = actor is not None and actor.turn == "waiting" and actor.can_act and actor.id not in waiting
            if not (fight.state.round < due.round or (fight.state.round == due.round and is_held_up)):
                return
            passing = self._ruleset.codec.write(EndTurn(waiting[0]))
            yield (passed := self._play(passing, _RecordedAnswers((), fight.seq), None))
            if passed.refusal:
                return

    def _whose_turn(self, command: Command | None) -> str | None:
        if isinstance(command, ActorCommand) and self._ruleset.all_rules[command.do].needs_turn(self._fight.state):
            return command.actor
        return None

    def _replayed(self, command: Command | None, logged: Standing) -> Replayed:
        state, written = self._fight.state, logged.began.command
        if (actor := self._whose_turn(command)) and state.round > logged.before.round:
            if actor in next_actors(self._ruleset, state):
                return Replayed(logged=logged, refusal=Refused("already_acted", who=actor))
        elif isinstance(command, Join):
            written = self._ruleset.codec.write(changed(command, combatant=self._settled(command.combatant)))
        answers = _RecordedAnswers(logged.events, logged.began.seq, waits=logged.after.prompt is not None)
        return self._play(written, answers, logged)

    def _play(self, command: dict[str, Any], answers: _RecordedAnswers, logged: Standing | None) -> Replayed:
        fight = self._fight
        began = ActionBegan(command, seq=fight.seq + 1)
        referee = Referee(self._ruleset, fight.state, began.seq, answers)
        try:
            referee.rerun(fight.state, [began])
        except (Refused, InvalidInput) as refusal:
            return Replayed(logged=logged, refusal=refusal.with_traceback(None))
        events = (began, *referee.events)
        fight.catch_up([Entry(events)])
        return Replayed(logged=logged, events=events, new_dice=answers.new_dice)

    def _seq_of(self, event: Event | None, action: Standing) -> int:
        if event is None:
            return min((action.events or [action.began])[-1].seq + 1, self._record.seq)
        # A roll that would not be made would not be asked for either.
        earlier = [each for each in action.events if each.seq < event.seq][-1:]
        return next((each.seq for each in earlier if isinstance(each, Prompted)), event.seq)
