"""A fight played straight through, for a simulator: the same rules and dice, with no log, undo or prompt."""

from collections.abc import Callable, Hashable, Sequence
from typing import cast

from bolas.encounter import limits
from bolas.encounter.model.commands import ActorCommand, BeginTurn, Command, EndTurn
from bolas.encounter.model.events import Choice, ChoiceMade, DiceRolled, Event, Prompted
from bolas.encounter.model.secrecy import has_hidden
from bolas.encounter.model.state import C, State
from bolas.encounter.play.answers import Answers
from bolas.encounter.play.dice import seeded_face
from bolas.encounter.play.hints import MOST_REMEMBERED
from bolas.encounter.play.resolution import Option, Resolution
from bolas.encounter.play.ruleset import Ruleset
from bolas.encounter.play.turns import begin_turn, check_turn, pass_play_on, reveal_for


class Playout(Resolution[C]):
    """Plays commands that are known to be legal. `decide` answers each question at once, so no rule runs twice.

    Its `events` are those that an `Encounter` with the same seed would log, unnumbered and without `ActionBegan`.
    Fights between one cast may share their `plans`, which keeps each rule's plan by the situation that it is for.
    """

    def __init__(
        self,
        ruleset: Ruleset[C],
        state: State[C],
        seed: str,
        decide: Callable[[State[C], Prompted], Choice],
        plans: dict[Hashable, object],
    ) -> None:
        super().__init__(ruleset, state, 0, Answers())
        self._plans = plans
        self._hints = ruleset.hints
        self._rules = ruleset.all_rules
        self._reducers = ruleset.all_reducers
        self._seed = seed
        self._dice_used = 0
        self._decide = decide
        self.has_secrets = has_hidden(state)

    def play(self, command: Command) -> None:
        """Play a command, after the start of its actor's turn where that is due."""
        rule = self._rules[command.do]
        situation = rule.carry_out and self._hints.situation(self.state)
        if self.state.actor is None and isinstance(command, ActorCommand) and rule.needs_turn(self.state):
            before = len(self.events)
            begin_turn(self, command.actor)
            if len(self.events) > before + 1 and not isinstance(command, BeginTurn):
                # As for the referee, a start that does something is an action of its own, and may end the turn.
                self._finish(BeginTurn(command.actor))
                if self.state.actor is None and isinstance(command, EndTurn):
                    return
                check_turn(self.ruleset, self.state, command.actor)
                rule.check(self.state, command)
                situation = None
        if self.has_secrets:
            reveal_for(self, command)
            situation = None
        if situation is None or rule.carry_out is None:
            rule.resolve(self, command)
        else:
            plan = self._plans.get((situation, command))
            if plan is None:
                plan = rule.check(self.state, command)
                if len(self._plans) < MOST_REMEMBERED:
                    self._plans[situation, command] = plan
            rule.carry_out(self, plan)
        self._finish(command)

    def _finish(self, command: Command) -> None:
        self.ruleset.after_action(self, command)
        pass_play_on(self)

    def emit(self, event: Event) -> None:
        if self.has_secrets:
            self._reveal_if_met(event)
        self.events.append(event)
        reducer = self._reducers[type(event)]
        if reducer is not None:
            self.state = reducer(self.state, event)

    def roll(self, who: str, purpose: str, count: int, *, topic: str | None = None, **_: object) -> tuple[int, ...]:
        if not 1 <= count <= limits.ROLL_DICE:
            return super().roll(who, purpose, count)
        faces = self.faces(who, purpose, count)
        self.events.append(DiceRolled(who, purpose, faces, "seeded", topic))
        return faces

    def faces(self, who: str, purpose: str, count: int) -> tuple[int, ...]:
        """Return the seed's next dice."""
        first, self._dice_used = self._dice_used, self._dice_used + count
        return tuple([seeded_face(self._seed, number) for number in range(first, self._dice_used)])

    def choose(
        self,
        who: str,
        purpose: str,
        options: Sequence[Option],
        *,
        about: str | None = None,
        faces: tuple[int, ...] = (),
        offered: bool = True,
        topic: str | None = None,
    ) -> Option:
        if not offered:
            return options[0]
        asked = Prompted(
            who, purpose, options=tuple(options), about=about, faces=faces, topic=topic, target=self._target
        )
        choice = self._decide(self.state, asked)
        self.events += (asked, ChoiceMade(who, purpose, choice, about, topic))
        return cast(Option, choice)
