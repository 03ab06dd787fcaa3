"""Where a rule's dice and choices come from while one command is being played."""

from collections import deque
from collections.abc import Iterable

from bolas.encounter.model.events import Choice, DiceSource, Event, Prompted
from bolas.encounter.play.answering.dice import read_faces, seeded_face
from bolas.encounter.play.answering.script import Script
from bolas.encounter.text.errors import InvalidInput

Roll = tuple[tuple[int, ...], DiceSource]


def read_rolls(value: object) -> list[tuple[int, ...]]:
    """Return the rolls in an answer: one list of faces, or a list of such lists."""
    if isinstance(value, list | tuple) and value and isinstance(value[0], list | tuple):
        return [read_faces(each) for each in value]
    return [read_faces(value)]


class Answers:
    """Tries the reply to the open prompt, then the script, then the seed. None means that someone must be asked.

    With a script nobody is asked: an unanswered choice takes its first option, and a missing die is an error.
    """

    def __init__(
        self,
        seed: str | None = None,
        dice_used: int = 0,
        *,
        manual: bool = False,
        script: Script | None = None,
    ) -> None:
        self._seed = seed
        self._dice_used = dice_used
        self._manual = manual
        self._script = script
        self._replied_rolls: deque[Roll] = deque()
        self._replied_for = ("", "")
        self.replied_choice: Choice | None = None

    def reply_with(self, asked: Prompted, rolls: Iterable[Roll]) -> None:
        """Keep rolls for a prompt, and for the rolls that follow it at once by the same roller for the same purpose."""
        self._replied_rolls, self._replied_for = deque(rolls), (asked.who, asked.purpose)

    def check_reply_used(self) -> None:
        """Refuse a reply with rolls left over."""
        if self._replied_rolls:
            raise InvalidInput("unused_dice", faces=[face for faces, _ in self._replied_rolls for face in faces][:20])

    def check_prompt(self, logged: Event, asked: Prompted) -> None:
        """See a prompt of the record beside the one that the rules now give. Play lets their wording differ."""

    def check_unrolled(self, logged: Event, asked: Prompted) -> None:
        """See the event that the record has in place of an optional roll. Play goes on without the roll."""

    def roll(self, asked: Prompted, *, optional: bool) -> Roll | None:
        """Return the faces and where they came from. No faces means an optional roll that is not made."""
        if self._replied_rolls:
            if (asked.who, asked.purpose) != self._replied_for:
                # The seed's dice must have no say in whether the reply fits, or a refusal would tell of them.
                return None
            if len(self._replied_rolls[0][0]) != asked.dice:
                raise InvalidInput("wrong_dice_count", count=asked.dice)
            return self._replied_rolls.popleft()
        if self._script is None:
            return None if self._manual else self.from_seed(asked)
        faces = self._script.faces(asked)
        if faces is not None:
            return faces, "scripted"
        if self._seed is None and not optional:
            raise self._script.missing(asked)
        return self.from_seed(asked) or ((), "scripted")

    def from_seed(self, asked: Prompted) -> Roll | None:
        """Draw the next dice of the seed, if there is one."""
        if self._seed is None:
            return None
        first, self._dice_used = self._dice_used, self._dice_used + (asked.dice or 0)
        return tuple(seeded_face(self._seed, number) for number in range(first, self._dice_used)), "seeded"

    def choice(self, asked: Prompted, *, offered: bool) -> Choice | None:
        """Return the option picked. One that is not offered is picked only by a script that names it."""
        if offered and self.replied_choice is not None:
            choice, self.replied_choice = self.replied_choice, None
            return choice
        if self._script is None:
            return None
        scripted = self._script.choice(asked, offered=offered)
        return asked.options[0] if scripted is None and offered else scripted
