"""Running a rule with nothing at stake: no log and no seed, every choice declined, and a score kept."""

from collections.abc import Sequence
from typing import Any

from bolas.encounter.model.commands import ActorCommand
from bolas.encounter.model.events import Event
from bolas.encounter.model.state import C, State
from bolas.encounter.play.answering.answers import Answers
from bolas.encounter.play.resolution import Option, Resolution
from bolas.encounter.play.ruleset import Ruleset

Key = tuple[str, str]
"""A combatant and one of their figures."""


class Trial(Resolution[C]):
    """One command from one state, to be played again and again. A subclass supplies the dice."""

    def __init__(self, ruleset: Ruleset[C], state: State[C], command: ActorCommand) -> None:
        super().__init__(ruleset, state, 0, Answers())
        self._game = ruleset
        self._start = state
        self._command = command
        self._rule = ruleset.all_rules[command.do]
        self._plan = self._rule.check(state, command)
        self._marks: dict[Key, int] = {}
        """Who has been hit or bound in this run, and what else keeps two runs apart."""
        self._scored: list[tuple[Key, Any]] = []
        """What this run adds to each figure."""

    def emit(self, event: Event) -> None:
        scoring = self._game.scoring
        if type(event) in scoring.bookkeeping:
            return
        for who, figure, amount in scoring.scores(self.state, self._command, event):
            if figure in ("hit", "bound"):
                self._marks = {**self._marks, (who, figure): bool(amount)}
            else:
                self._scored.append(((who, figure), amount))
        self.events.append(event)
        self.state = self._game.apply(self.state, event)

    def choose(self, who: str, purpose: str, options: Sequence[Option], **_: object) -> Option:
        return options[0]

    def _play(self) -> None:
        """Play the command once, up to where play would pass on."""
        self.state, self.events, self._marks = self._start, [], {}
        if self._rule.carry_out is None:
            self._rule.resolve(self, self._command)
        else:
            self._rule.carry_out(self, self._plan)
        self._game.after_action(self, self._command)
        self._close([*self._start.combatants])

    def _close(self, finished: Sequence[str]) -> None:
        """Score what can happen only once to some combatants, now that nothing more will."""
        self._scored += [(key, mark) for key, mark in self._marks.items() if key[0] in finished]
        self._marks = {key: mark for key, mark in self._marks.items() if key[0] not in finished}
        fallen = (who for who in finished if self._start[who].conscious and not self.state[who].conscious)
        self._scored += [((who, "falls"), 1) for who in fallen]
