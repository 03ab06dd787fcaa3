"""Where a rule's dice and choices come from while one command is being played."""

from bolas.encounter.dice import seeded_face
from bolas.encounter.events import Choice, DiceSource, Prompted
from bolas.encounter.script import Script

Roll = tuple[tuple[int, ...], DiceSource]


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
        self.replied_roll: Roll | None = None
        self.replied_choice: Choice | None = None

    def roll(self, asked: Prompted, *, optional: bool) -> Roll | None:
        """Return the faces and where they came from. No faces means an optional roll that is not made."""
        if self.replied_roll is not None:
            roll, self.replied_roll = self.replied_roll, None
            return roll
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
