"""What a rule works with: the state, and `roll`, `choose` and `emit`.

A rule that lacks an answer is suspended. When the answer comes the rule runs again from the start of its action,
and what it asks and emits is held against what the log recorded. Live play, a restart and the audit all go this
one way, so a rule must be deterministic: no iteration over sets, no clock, no `finally`.

`step`, `chain`, `retry`, `some_of` and `each_target` only play what they are given. They are shortcuts for the odds,
which check that the rule keeps to what each says. If it does not, it has the same odds, found more slowly or sampled.
"""

from abc import ABC, abstractmethod
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar, cast

from bolas.encounter import limits
from bolas.encounter.model.commands import Command
from bolas.encounter.model.events import (
    ActionBegan,
    Choice,
    ChoiceMade,
    CombatantRevealed,
    DiceRolled,
    Effect,
    Event,
    FellProne,
    Prompted,
    Term,
)
from bolas.encounter.model.secrecy import PARTIES, named_in
from bolas.encounter.model.state import C, State
from bolas.encounter.model.values import changed
from bolas.encounter.model.versions import Correction, is_same_in
from bolas.encounter.play.answers import Answers
from bolas.encounter.play.space import NOWHERE, Space
from bolas.encounter.text.errors import InvalidInput
from bolas.encounter.text.names import Vocabulary

Option = TypeVar("Option", bound=Choice)
T = TypeVar("T")
Target = TypeVar("Target")
Met = TypeVar("Met")


class Suspended(Exception):
    """The rule waits for an answer."""


class Diverged(Exception):
    """The rules do not do what the log recorded. Either event is None where that side has nothing."""

    def __init__(self, logged: Event | None, expected: Event | None) -> None:
        self.logged = logged
        self.expected = expected


class Resolution(Generic[C]):
    """One action in progress. `state` follows each event that is emitted; `res[id]` is a combatant as of now.

    The engine makes one and hands it to a rule.
    """

    is_trial: ClassVar[bool] = False
    """Whether it is only tried for its odds. Then every choice is declined, and nobody reads its hints or terms."""

    def __init__(
        self,
        ruleset: "Hooks[C]",
        state: State[C],
        seq: int,
        answers: Answers,
        recorded: Iterable[Event] = (),
    ) -> None:
        self.ruleset = ruleset
        self.state = state
        self.events: list[Event] = []
        self.recorded = deque(recorded)
        self._seq = seq
        self._answers = answers
        self._rolls: Counter[tuple[str, str]] = Counter()
        self._target: str | None = None
        self.has_secrets = False
        """Whether anyone may be hidden, and so has to be revealed on meeting another. The odds reveal nobody."""
        self.folded: Mapping[int, State[C]] = {}
        """The state after any recorded event that has been folded already, by the event's identity."""

    def __getitem__(self, who: str) -> C:
        return self.state.combatants[who]

    def emit(self, event: Event) -> None:
        """Record that something happened."""
        if self.has_secrets:
            self._reveal_if_met(event)
        if self.recorded:
            if not self._is_recorded(event):
                raise Diverged(self.recorded[0], event)
            event = self.recorded.popleft()
        else:
            self._seq += 1
            # An event is copied only if it has been numbered before, which spares an attack a tenth of its time.
            event = changed(event) if event.seq else event
            object.__setattr__(event, "seq", self._seq)
            self.events.append(event)
        self.state = self.folded.get(id(event)) or self.ruleset.apply(self.state, event)

    def reveal(self, ids: Iterable[str]) -> None:
        """Bring any of these who are hidden into view."""
        for who in ids if self.has_secrets else ():
            if who in self.state.combatants and (each := self[who]).hidden:
                self.emit(CombatantRevealed(who, each.side, each.sheet.name or who))

    def _reveal_if_met(self, event: Event) -> None:
        """Reveal those in an event, unless all of them are hidden on one side."""
        ids = () if isinstance(event, ActionBegan) else named_in(event, PARTIES)
        met = [self[who] for who in ids if who in self.state.combatants]
        if len({each.hidden and each.side for each in met}) > 1:
            self.reveal(each.id for each in met)

    def for_target(self, target: str | None, play: Callable[..., T], *arguments: Any) -> T:
        """Play a part of a rule whose prompts are for one of the action's targets, or with None for no one of them."""
        outer, self._target = self._target, target
        result = play(*arguments)
        self._target = outer
        return result

    def roll(
        self,
        who: str,
        purpose: str,
        count: int,
        *,
        hint: str | None = None,
        about: str | None = None,
        optional: bool = False,
        topic: str | None = None,
        summed: bool = False,
        wild: bool = False,
    ) -> tuple[int, ...]:
        """Have `who` roll six-sided dice. `hint` is the roll as a dice bot would take it.

        `about` names a `roll_note` in the catalogue, which the question ends with. A `topic` is told for the purpose.
        A script with no seed may leave out an `optional` roll, and then no faces are returned.
        `summed` tells the odds that a rule of Bolas's own reads only the sum, and the first face if that is `wild`.
        """
        if count < 1:
            return ()
        self._check_limits(who, purpose, count)
        asked = Prompted(who, purpose, dice=count, about=about, hint=hint, topic=topic, target=self._target)
        self._pass_recorded_prompt(asked)
        if self.recorded:
            logged = self.recorded[0]
            if isinstance(logged, DiceRolled) and _is_roll_for(logged, asked):
                self.emit(changed(logged, topic=topic))
                return logged.faces
            if optional:
                self._answers.check_unrolled(logged, asked)
                return ()
            raise Diverged(logged, asked)
        roll = self._answers.roll(asked, optional=optional)
        if roll is None:
            raise self._suspend(asked)
        if roll[0]:
            self.emit(DiceRolled(who, purpose, *roll, topic))
        return roll[0]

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
        """Have `who` pick an option, perhaps about some `faces` just rolled. The first is the one taken by declining.

        A choice that is not `offered` is not worth a prompt, but a script may still make it.
        """
        asked = Prompted(
            who, purpose, options=tuple(options), about=about, faces=faces, topic=topic, target=self._target
        )
        if offered:
            self._pass_recorded_prompt(asked)
        if self.recorded:
            logged = self.recorded[0]
            choice = logged.value if isinstance(logged, ChoiceMade) and _is_choice_for(logged, asked) else None
            if choice is None and offered:
                raise Diverged(logged, asked)
        else:
            choice = self._answers.choice(asked, offered=offered)
            if choice is None and offered:
                raise self._suspend(asked)
        if choice is None:
            return options[0]
        self.emit(ChoiceMade(who, purpose, choice, about, topic))
        return cast(Option, choice)

    def has(self, correction: Correction) -> bool:
        """Tell whether the fight is played with a changed ruling."""
        return self.state.version >= correction.version

    def step(self, play: Callable[[], T]) -> T:
        """Play a part of a rule that leaves nothing behind but the state and what it returns, less any term's faces."""
        return play()

    def chain(self, roll_once: Callable[..., tuple[Term, bool]], *arguments: Hashable) -> list[Term]:
        """Call `roll_once(res, is_first, *arguments)` for a term, until it says that no other roll follows.

        A rule of Bolas's own reads only the first term's code and the total.
        """
        terms: list[Term] = []
        again = True
        while again:
            term, again = roll_once(self, not terms, *arguments)
            terms.append(term)
        return terms

    def look_up(self, row: Sequence[int], place: int) -> int:
        """Return `row[place]`, where the dice give the place. The odds then need no branch for each place."""
        return row[place]

    def retry(self, attempt: Callable[[], T | None]) -> T:
        """Make an attempt until it gives something other than None. One that fails changes no state."""
        while (result := attempt()) is None:
            pass
        return result

    def some_of(self, everyone: Sequence[T], draw: Callable[[], list[T]], chances: Sequence[float] | int) -> list[T]:
        """Return whom `draw` picks for `each_target`, in order: each by their own chance, or so many of them evenly.

        The odds return everyone, and draw for each as their turn comes, which spares them every possible group.
        """
        # Even one who is not drawn changes what is rolled.
        self.reveal(named_in(everyone))
        return draw()

    def each_target(
        self,
        targets: Sequence[tuple[str, Target]],
        meet: Callable[[Target], Met],
        suffer: Callable[[Target, Met], T],
        finish: Callable[[list[Met]], None] | None = None,
    ) -> list[T]:
        """Have all targets `meet` an action, then each `suffer` it, then `finish` it. Each comes with a combatant's id.

        It returns what `suffer` did. The odds are quick where that is little, and no target's fate turns on another's.
        """
        met = [self.for_target(who, meet, target) for who, target in targets]
        results = [self.for_target(who, suffer, target, how) for (who, target), how in zip(targets, met, strict=True)]
        if finish is not None:
            finish(met)
        return results

    def _check_limits(self, who: str, purpose: str, count: int) -> None:
        if count > limits.ROLL_DICE:
            raise InvalidInput("limit_pool", limit=f"{limits.ROLL_DICE:,}")
        self._rolls[who, purpose] += 1
        if self._rolls[who, purpose] > limits.CHAIN_ROLLS:
            raise InvalidInput("limit_chain", limit=f"{limits.CHAIN_ROLLS:,}")

    def _is_recorded(self, event: Event) -> bool:
        return is_same_in(self.state.version, self.recorded[0], event)

    def _pass_recorded_prompt(self, asked: Prompted) -> None:
        if self.recorded and self._is_recorded(asked):
            self._answers.check_prompt(self.recorded[0], asked)
            self.emit(asked)

    def _suspend(self, asked: Prompted) -> Suspended:
        if self.state.prompt is None:
            self.emit(asked)
        return Suspended()


class Hooks(ABC, Generic[C]):
    """The part of a `Ruleset` that an action calls on as it goes. A game overrides the hooks that do not fit it."""

    stats: ClassVar[Vocabulary] = Vocabulary("stat", {})
    """The figures that a modifier may change."""

    @abstractmethod
    def apply(self, state: State[C], event: Event) -> State[C]:
        """Return the state after one event."""

    def space(self, options: Any) -> Space[C]:
        """Return the form of space that a fight with these options is in."""
        return NOWHERE

    def on_placed(self, res: Resolution[C], who: str, before: State[C]) -> None:
        """Do what follows from the GM having put someone somewhere else."""

    def joining(self, state: State[C], sheet: Any) -> Sequence[Any]:
        """Return the settled sheets that come into a fight with one that joins it."""
        return sheet.each_copy(state.combatants)  # type: ignore[no-any-return]

    def with_servants(self, sheets: Sequence[Any], options: Any) -> Sequence[Any]:
        """Return a cast with whomever its sheets bring along. Doing so twice changes nothing."""
        return sheets

    def check_cast(self, sheets: Sequence[Any]) -> None:
        """Raise `InvalidInput` where sheets refer to each other wrongly."""

    def first_side(self, res: Resolution[C]) -> str:
        """Settle who goes first when the GM has not said."""
        return res.state.sides[0]

    def on_enter(self, res: Resolution[C], who: str) -> None:
        """Do what follows from someone coming into the fight, at its start or later."""

    def on_start(self, res: Resolution[C], who: str) -> None:
        """Do what happens as the fight begins for someone: once the order is settled, or as they join."""

    def on_leave(self, res: Resolution[C], who: str) -> None:
        """Undo someone's ties to the others, just before they leave."""

    def next_side(self, state: State[C]) -> str | None:
        """Return the side that takes the next turn, or None when the round is over."""
        start = 0 if state.side is None else state.sides.index(state.side)
        return next((side for side in state.sides[start:] if state.waiting(side)), None)

    def check_turn(self, state: State[C], who: str) -> None:
        """Raise `Refused` if a member of the side to act may not be the one who goes next."""

    def start_round(self, res: Resolution[C]) -> None:
        """Do what happens as each round but the first begins, before anyone is called."""

    def before_side(self, res: Resolution[C], side: str) -> None:
        """Do what is still due before play passes to a side. It is called again until it does nothing."""

    def on_expiry(self, res: Resolution[C], who: str, effect: Effect) -> None:
        """Do what happens as an effect on someone is about to run out."""

    def start_turn(self, res: Resolution[C], who: str) -> None:
        """Do what happens as a turn begins, after timed effects have expired."""

    def end_turn(self, res: Resolution[C], who: str) -> None:
        """Do what happens as a combatant ends their turn."""

    def end_round(self, res: Resolution[C]) -> None:
        """Do what happens when everyone has had a turn."""

    def may_wake(self, state: State[C]) -> bool:
        """Tell whether time alone could give someone a turn, where nobody who is left can take one."""
        return any(effect.expires for each in state.present() if each.conscious for effect in each.effects)

    def after_action(self, res: Resolution[C], command: Command) -> None:
        """Bring whatever follows from the state up to date, after any command."""

    def knock_prone(self, res: Resolution[C], who: str, cause: str) -> None:
        """Put someone on the ground, unless they are there already."""
        if res[who].posture != "prone":
            res.emit(FellProne(who, cause))


def is_option(value: object, asked: Prompted) -> bool:
    """Tell whether a value is one of a prompt's options. To Python 1 equals True, but not here."""
    return any(value == option and type(value) is type(option) for option in asked.options)


def _is_roll_for(logged: DiceRolled, asked: Prompted) -> bool:
    same = (logged.who, logged.purpose, len(logged.faces)) == (asked.who, asked.purpose, asked.dice)
    return same and all(1 <= face <= 6 for face in logged.faces)


def _is_choice_for(logged: ChoiceMade, asked: Prompted) -> bool:
    same = (logged.who, logged.purpose, logged.about) == (asked.who, asked.purpose, asked.about)
    return same and is_option(logged.value, asked)
