"""An encounter as a server needs it: it recalls a command id's outcome, and takes a pasted chain of rolls."""

from collections import deque
from collections.abc import Iterable
from typing import Any

from bolas.encounter.answers import Answers, Roll
from bolas.encounter.dice import read_faces
from bolas.encounter.encounter import Encounter, Outcome
from bolas.encounter.errors import InvalidInput
from bolas.encounter.events import Prompted
from bolas.encounter.referee import Referee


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
        return None if entry is None else self._outcome(entry)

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
