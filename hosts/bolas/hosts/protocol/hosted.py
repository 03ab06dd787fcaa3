"""An encounter as a server needs it: it recalls a command id's outcome, and takes a pasted chain of rolls."""

from collections import deque
from collections.abc import Iterable
from typing import Any

from bolas.encounter.answers import Answers, Roll
from bolas.encounter.dice import read_faces
from bolas.encounter.encounter import Encounter, Outcome
from bolas.encounter.errors import BolasError, InvalidInput, Refused
from bolas.encounter.events import ActionBegan, ActionRedone, Prompted
from bolas.encounter.fold import TIME_TRAVEL
from bolas.encounter.referee import Referee
from bolas.encounter.values import changed


class _Chain(Answers):
    """Gives its rolls to the open prompt and to the same roller's next rolls for the same purpose."""

    def __init__(self, first: Prompted, rolls: Iterable[tuple[int, ...]], then: Answers) -> None:
        super().__init__()
        self.rolls = deque(rolls)
        self._first = first
        self._then = then

    def roll(self, asked: Prompted, *, optional: bool) -> Roll | None:
        if not self.rolls or (asked.who, asked.purpose) != (self._first.who, self._first.purpose):
            return self._then.roll(asked, optional=optional)
        if len(self.rolls[0]) != asked.dice:
            raise InvalidInput("wrong_dice_count", count=asked.dice)
        return read_faces(self.rolls.popleft()), "typed"


class HostedEncounter(Encounter):
    """An encounter whose dice prompts also take a BCDice result line, whole or not at all."""

    def first_outcome(self, command_id: str | None) -> Outcome | None:
        """Return what came of the command with this id, if there was one."""
        entry = None if command_id is None else self._history.by_command_id.get(command_id)
        if entry is None:
            return None
        outcome = self._outcome(entry)
        return changed(outcome, refusal=self._refusal_after(outcome))

    def _refusal_after(self, outcome: Outcome) -> BolasError | None:
        """Meet again the refusal, which no log keeps, of a command that waited for an answer to start its turn."""
        if outcome.prompt is not None or any(type(each) in (ActionBegan, *TIME_TRAVEL) for each in outcome.events):
            return None
        events = self._history.events
        earlier = (events[index] for index in reversed(range(outcome.seq)))
        mark = next(each for each in earlier if isinstance(each, ActionBegan | ActionRedone))
        began = events[mark.action - 1] if isinstance(mark, ActionRedone) else mark
        if isinstance(began, ActionBegan) and began.queued is not None:
            referee = Referee(self.ruleset, self.state_at(outcome.seq), outcome.seq, Answers())
            try:
                referee.play(self.ruleset.read_command(began.queued))
            except (Refused, InvalidInput) as refusal:
                return refusal
        return None

    def _answers_with_reply(self, asked: Prompted, value: Any) -> Answers:
        if asked.dice is None or not isinstance(value, str):
            return super()._answers_with_reply(asked, value)
        from bolas.rules.sword_world.bcdice import faces_in_result

        return _Chain(asked, faces_in_result(value), self._answers(None))

    def _resume(self, answers: Answers) -> Referee[Any]:
        referee = super()._resume(answers)
        if isinstance(answers, _Chain) and answers.rolls:
            raise InvalidInput("unused_dice", faces=[face for roll in answers.rolls for face in roll])
        return referee
