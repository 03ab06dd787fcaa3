"""Where the table's dice come from: the seed, the players' own dice, or a dice bot's result with several rolls."""

import secrets
from collections.abc import Sequence

from bolas.encounter.encounter import Encounter, Outcome
from bolas.encounter.model.commands import Command
from bolas.encounter.model.events import Prompted
from bolas.encounter.text.errors import InputWarning, InvalidInput

Faces = tuple[int, ...]


class DiceTray:
    """Plays commands and answers prompts, going on through each roll that needs nobody."""

    def __init__(self, encounter: Encounter, *, automatic: bool) -> None:
        self._encounter = encounter
        self._encounter.manual = not automatic
        # The rest of a pasted chain of criticals, the roll that it belongs to, and the event that it waits at.
        self._pasted: list[Faces] = []
        self._pasted_for = ("", "")
        self._seq = encounter.seq

    def play(self, command: Command) -> None:
        """Give a command."""
        self._go_on(self._encounter.do(command))

    def choose(self, prompt: Prompted, option: object) -> None:
        """Answer a prompt for a choice."""
        self._go_on(self._encounter.answer(prompt, option))

    def answer(self, prompt: Prompted, rolls: Sequence[Faces]) -> None:
        """Answer a prompt for dice with a chain of rolls. With none, roll."""
        try:
            outcome, rest = self._encounter.answer(prompt, rolls or self._rolled(prompt)), rolls[:0]
        except InvalidInput as error:
            if len(rolls) < 2 or error.code not in ("unused_dice", "wrong_dice_count"):
                raise
            # A choice comes in between, or there are too many: they go one at a time, as far as they are asked for.
            outcome, rest = self._encounter.answer(prompt, rolls[0]), rolls[1:]
        self._pasted, self._pasted_for = list(rest), (prompt.who, prompt.purpose)
        self._go_on(outcome)

    def take_warnings(self) -> list[InputWarning]:
        """Drop pasted rolls that nothing will ask for now, and say so."""
        prompt = self._encounter.prompt
        if not self._pasted or (prompt is not None and prompt.dice is None and self._seq == self._encounter.seq):
            return []
        unused, self._pasted = self._pasted, []
        return [InputWarning("play_unused_dice", faces=[face for roll in unused for face in roll])]

    def _go_on(self, outcome: Outcome) -> None:
        while (prompt := outcome.prompt) is not None and prompt.dice is not None:
            if self._pasted and (prompt.who, prompt.purpose, prompt.dice) == (*self._pasted_for, len(self._pasted[0])):
                outcome = self._encounter.answer(prompt, self._pasted.pop(0))
            elif not self._encounter.manual:
                outcome = self._encounter.answer(prompt, self._rolled(prompt))
            else:
                break
        self._seq = outcome.seq
        if outcome.refusal is not None:
            raise outcome.refusal

    def _rolled(self, prompt: Prompted) -> Faces | None:
        """Return None for the seed to roll. A log without one gets dice from the system, recorded as typed."""
        if self._encounter.head.seed is not None:
            return None
        return tuple(secrets.randbelow(6) + 1 for _ in range(prompt.dice or 0))
