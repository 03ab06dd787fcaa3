"""The front door: one fight, its commands and its record."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Self, cast

from bolas.encounter import limits
from bolas.encounter.codec.written import Reader
from bolas.encounter.model.commands import Command, EndTurn, Start
from bolas.encounter.model.events import (
    ActionBegan,
    ActionRedone,
    ActionUndone,
    ActionVoided,
    CombatantJoined,
    DiceRolled,
    DiceSource,
    DiceSourceSet,
    Event,
    Notice,
    Prompted,
    SeedReplaced,
)
from bolas.encounter.model.marks import Id
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.state import State
from bolas.encounter.model.values import Json, changed, frozen
from bolas.encounter.odds.asking import Odds, odds_of, preview_of
from bolas.encounter.play.answers import Answers, Script, read_rolls
from bolas.encounter.play.argument import Catch, Form
from bolas.encounter.play.carrying import Carried, carry
from bolas.encounter.play.dice import is_guessable, new_seed
from bolas.encounter.play.forms import gm_forms
from bolas.encounter.play.referee import Action, Referee, list_actions, next_actors, off_turn_actors
from bolas.encounter.play.resolution import Diverged, is_option
from bolas.encounter.play.ruleset import Ruleset, find_ruleset
from bolas.encounter.play.shared_rules import check_side
from bolas.encounter.record.fold import TIME_TRAVEL, PlayedAction
from bolas.encounter.record.history import History
from bolas.encounter.record.log import Entry, Head, Store, check_version
from bolas.encounter.record.opening import make_head, read_seed
from bolas.encounter.record.watching import Watch, Watchers
from bolas.encounter.text.errors import BolasError, InvalidInput, Refused
from bolas.encounter.text.names import unknown


@frozen
class Outcome:
    """What a command or answer led to: its `events`, the last one's `seq`, and the `prompt` now open, if any.

    `refusal` is set when an answer finished a turn's start and the command waiting behind it was then refused.
    """

    seq: int
    events: tuple[Event, ...]
    prompt: Prompted | None
    refusal: BolasError | None = None


class Encounter:
    """One fight. Make one with `start` or `open`.

    Every method that changes it takes an optional `command_id`: a repeated id returns the first outcome and
    appends nothing. `expected_seq` refuses a command from someone who has not seen the latest event.
    """

    def __init__(self, head: Head, entries: Iterable[Entry] = (), store: Store | None = None) -> None:
        check_version(head.ruleset, head.ruleset_version)
        self.manual = head.manual
        """Whether every roll is a prompt. It may be switched at any time: the next command or answer logs that."""
        self._next_seed: str | None = None
        self._as_logged = False
        self._history = History(head)
        self._store = store
        self._history.add_all(entries)
        self._watchers = Watchers(self._history)

    @classmethod
    def start(
        cls,
        ruleset: Ruleset[Any] | str,
        combatants: Iterable[Sheet | Mapping[str, Any]],
        *,
        first: str | None = None,
        seed: int | str | None = None,
        manual: bool = False,
        options: object = None,
        title: str = "",
        store: Store | None = None,
        script: Script | None = None,
        scripted_dice: bool = True,
        logged_version: int | None = None,
    ) -> Self:
        """Begin a fight. Dice come from the `seed`; without one, or with `manual`, each roll is a prompt.

        Without `first` the ruleset settles who goes first, with dice from the `script` if there is one.
        Without `scripted_dice` the log records that it allows none, and the audit holds it to that.
        With a `logged_version` it is played by that version of the rules, on sheets and names as a log holds them.
        """
        game = find_ruleset(ruleset) if isinstance(ruleset, str) else ruleset
        encounter = cls(make_head(game, combatants, options, title, seed, manual, scripted_dice, logged_version))
        encounter._as_logged = logged_version is not None
        command = Reader().read(Start, Start(first))
        try:
            check_side(encounter.state, command.first)
        except InvalidInput as error:
            raise error.at("first") from None
        referee = encounter._referee(encounter._answers(script))
        referee.play(command)
        encounter._commit_played(referee.events, None)
        if store is not None:
            encounter.save(store)
        return encounter

    @classmethod
    def open(cls, store: Store) -> Self:
        """Read a stored fight and go on writing to it, even from the middle of an action."""
        return cls(*store.read(), store)

    def catch_up(self, entries: Iterable[Entry]) -> None:
        """Take the entries that another writer has added to this fight's store."""
        try:
            self._history.add_all(entries)
        finally:
            self._watchers.catch_up()

    def save(self, store: Store) -> None:
        """Write the whole log to a new store, and go on writing there."""
        store.create(self.head, self._history.entries)
        self._store = store

    @property
    def head(self) -> Head:
        """The ruleset, options, sheets and seed. The seed is the GM's secret."""
        return self._history.head

    @property
    def ruleset(self) -> Ruleset[Any]:
        """The game being played."""
        return self._history.head.ruleset

    @property
    def sheets(self) -> list[Sheet]:
        """Every sheet in the log: those of the head, then those who joined, even if that was undone."""
        return [*self.head.sheets, *(join.sheet for join in self._history.joins)]

    @property
    def joins(self) -> list[CombatantJoined]:
        """The event of each who joined after the start, even if that was undone."""
        return list(self._history.joins)

    @property
    def cast_changes(self) -> list[Event]:
        """The events that may change who is there to be seen: each join, reveal, hiding, undo, redo and void."""
        return list(self._history.cast_changes)

    @property
    def state(self) -> State[Any]:
        """The state after the last event."""
        return self._history.fold.state

    @property
    def seq(self) -> int:
        """The number of the last event."""
        return self._history.fold.seq

    @property
    def prompt(self) -> Prompted | None:
        """What the open action waits for, if anything."""
        return self.state.prompt

    @property
    def undo_reach(self) -> int:
        """How many actions are kept for undo: the last 100, and all of this round and the one before."""
        return len(self._history.fold.played) - 1

    @property
    def standing(self) -> list[ActionBegan]:
        """How each recent action began that has not been undone, oldest first."""
        return [cast(ActionBegan, each.events[0]) for each in self._history.fold.played if each.seq]

    @property
    def undoable(self) -> int | None:
        """The number of the event that began the action which `undo` would take back, if there is one."""
        action = self._history.fold.undoable
        return action.seq if action else None

    @property
    def redoable(self) -> int | None:
        """The number of the event that began the action which `redo` would restore, if there is one."""
        undone = self._history.fold.undone
        return undone[-1][0].seq if undone else None

    @property
    def has_undone(self) -> bool:
        """Whether any action has ever been undone or voided."""
        return self._history.fold.has_undone

    def events(self, after: int = 0) -> list[Event]:
        """Return the events numbered above `after`, undone ones included."""
        return self._history.events[max(after, 0) :]

    def state_at(self, seq: int) -> State[Any]:
        """Return the state just after an event; 0 is before the first."""
        return self._history.state_at(seq)

    def status(self, who: str, at: int | None = None) -> Json:
        """Return a combatant's status fields, now or just after event `at`."""
        state = self.state if at is None else self.state_at(at)
        if who not in state.combatants:
            raise unknown("combatant", who, state.combatants)
        return {**self.ruleset.full_status(state, who), "name": self._history.roster.name_of(state[who].sheet)}

    def watch(self, who: str) -> Watch:
        """Return a live `transitions` model of one combatant, which follows the fight until its `stop` is called."""
        if who not in self.state.combatants:
            raise unknown("combatant", who, self.state.combatants)
        return self._watchers.add(who)

    def actions(self, who: str, do: str | None = None, *, language: str = "en") -> list[Action]:
        """Return the commands that a combatant might give, or those of one kind, with any reason against each."""
        return list_actions(self.ruleset, self.state, who, do, language)

    def describe(self, ability: str, who: str | None = None, *, language: str = "en") -> str:
        """Return what an ability does, in words: with the figures of `who`'s sheet, or else as the library has it."""
        return self.ruleset.describe(self.state, ability, who, language)

    def legal_actions(self, who: str, do: str | None = None) -> list[Command]:
        """Return the commands that a combatant may give now, or those of one kind such as `attack`."""
        return [action.command for action in self.actions(who, do) if action.refusal is None]

    def odds(self, command: Command | Mapping[str, Any], side: str | None = None) -> Odds:
        """Return what a command may do to each target, or raise as `do` would. It changes nothing and uses no seed.

        With a `side`, they are the odds that it may have: see `docs/gm/odds.md`.
        """
        check_side(self.state, side)
        read = self.ruleset.read_command(command, self.ruleset.reader(self.head.options))
        return odds_of(self.ruleset, self.state, read, side)

    def preview(self, command: Command | Mapping[str, Any], side: str | None = None) -> Catch:
        """Return whom a command would catch and whether dice will pick, or raise as `do` would. It changes nothing.

        With a `side`, the answer is as if those who are hidden from it were not there.
        """
        check_side(self.state, side)
        read = self.ruleset.read_command(command, self.ruleset.reader(self.head.options))
        return preview_of(self.ruleset, self.state, read, side)

    def next_actors(self) -> list[str]:
        """Return the ids of those who may give the next command."""
        return next_actors(self.ruleset, self.state)

    def off_turn_actors(self) -> list[str]:
        """Return the ids of those who may now give a command that needs no turn, such as healing after the fight."""
        return off_turn_actors(self.ruleset, self.state)

    def gm_commands(self) -> list[Form]:
        """Return each of the GM's commands with its arguments, and the ids that they may now take."""
        return gm_forms(self.ruleset, self.state)

    def carry(self, side: str | None = None) -> Carried:
        """Return a side as it now stands, for the next fight: by default the characters' side."""
        return carry(self.ruleset, self.state, side)

    def do(
        self,
        command: Command | Mapping[str, Any],
        *,
        dice: Mapping[str, Any] | None = None,
        choose: Mapping[str, Any] | None = None,
        script: Script | None = None,
        command_id: str | None = None,
        expected_seq: int | None = None,
    ) -> Outcome:
        """Play a command until it ends or needs an answer. Raises `Refused` or `InvalidInput`.

        With `dice`, `choose` or a `script` that holds both, it never stops at a prompt: choices that are not given
        are declined, dice that are not given come from the seed, and anything left over is an error.
        """
        if script is None and (dice is not None or choose is not None):
            script = Script(dice, choose)

        def play() -> Outcome:
            referee = self._referee(self._answers(script))
            referee.as_logged = self._as_logged
            reader = self.ruleset.reader(self.head.options, as_logged=self._as_logged)
            referee.play(self.ruleset.read_command(command, reader))
            if referee.refusal is not None:
                self._commit_played(referee.events, None)
                raise referee.refusal
            if script is not None:
                script.check_used()
            return self._commit_played(referee.events, command_id)

        return self._once(play, command_id, expected_seq)

    def answer(self, prompt: int | Prompted, value: object = None, *, command_id: str | None = None) -> Outcome:
        """Answer the open prompt, or its `seq`, with die faces or an option. None has the seed roll the dice.

        A list of rolls, such as `[[5, 6], [3, 4]]` for a critical, also answers the rolls that follow at once by the
        same roller for the same purpose. It is taken whole or not at all.
        """

        def resume() -> Outcome:
            asked = self.prompt
            if asked is None or asked.seq != (prompt.seq if isinstance(prompt, Prompted) else prompt):
                raise Refused("stale_prompt", prompt=asked and asked.seq)
            answers = self._answers_with_reply(asked, value)
            referee = self._resume(answers)
            answers.check_reply_used()
            return changed(self._commit_played(referee.events, command_id), refusal=referee.refusal)

        return self._once(resume, command_id, None)

    def replace_weak_seed(self, *, at_once: bool = True) -> None:
        """Go on with a fresh seed if players could guess this one, and log it now or with the next command."""
        if is_guessable(self._history.fold.seed):
            self._next_seed = new_seed()
            if at_once:
                self._commit([SeedReplaced(self._next_seed, seq=self.seq + 1)], None)

    def command_ids(self) -> list[str]:
        """Return the id of each command or answer that was given one, oldest first."""
        return list(self._history.by_command_id)

    def outcome_of(self, command_id: str | None) -> Outcome | None:
        """Return what came of the command or answer with this id, or None if the log has none."""
        entry = None if command_id is None else self._history.by_command_id.get(command_id)
        if entry is None:
            return None
        outcome = self._outcome(entry)
        return changed(outcome, refusal=self._refusal_after(outcome))

    def undo(self, *, command_id: str | None = None, expected_seq: int | None = None) -> Outcome:
        """Take back the last action whole. It stays in the record, and its dice are not rolled again.

        A start whose dice were asked for, as initiative is, can be taken back too. It then begins again at once.
        """

        def take_back() -> Outcome:
            action = self._undoable()
            undone = ActionUndone(action.seq, seq=self.seq + 1)
            if action.before.round:
                return self._commit([undone], command_id)
            referee = Referee(self.ruleset, action.before, undone.seq, self._answers(None))
            referee.play(Start(cast(ActionBegan, action.events[0]).command.get("first")))
            self._commit([undone], None)
            return self._commit_played(referee.events, command_id)

        return self._once(take_back, command_id, expected_seq)

    def redo(self, *, command_id: str | None = None, expected_seq: int | None = None) -> Outcome:
        """Restore the action last undone, with the same dice and choices."""

        def redone() -> Event:
            if self.redoable is None:
                raise Refused("nothing_to_redo")
            return ActionRedone(self.redoable)

        return self._travel(redone, command_id, expected_seq)

    def void(self, *, command_id: str | None = None, expected_seq: int | None = None) -> Outcome:
        """Cancel, for good, an action that is waiting at a prompt."""

        def voided() -> Event:
            if self.prompt is None:
                raise Refused("nothing_to_void")
            if not self.state.round:
                raise Refused("nothing_to_undo")
            return ActionVoided(self._undoable().seq)

        return self._travel(voided, command_id, expected_seq)

    def fork(
        self,
        at: int | None = None,
        *,
        seed: int | str | None = None,
        store: Store | None = None,
        scripted_dice: bool = True,
    ) -> Self:
        """Return a separate fight with the events up to `at` and a new seed. An action cut short goes on anew.

        It allows scripted dice even if this fight does not. Without `scripted_dice` it allows no more of them.
        """
        at = self.seq if at is None else at
        self.state_at(at)
        whole = [Entry(_seedless(entry.events)) for entry in self._history.entries if entry.events[-1].seq <= at]
        cut = _seedless(self._history.events[whole[-1].events[-1].seq if whole else 0 : max(at, 1)])
        head = changed(self.head, seed=read_seed(seed) or new_seed(), forked_at=max(at, 1), declares_dice=True)
        allowed = at if head.scripted_until is None else min(at, head.scripted_until)
        head = changed(head, scripted_until=None if scripted_dice else allowed)
        fork = type(self)(head, whole)
        if cut:
            rest = type(self)(head, [*whole, Entry(cut)])
            fork._commit([*cut, *rest._resume(rest._answers(None)).events], None)
        if store is not None:
            fork.save(store)
        return fork

    def _answers(self, script: Script | None) -> Answers:
        if script is not None and self.head.scripted_until is not None and script.has_dice:
            raise Refused("no_scripted_dice")
        return Answers(self._seed, self._history.fold.dice_used, manual=self.manual, script=script)

    @property
    def _seed(self) -> str | None:
        logged = self._history.fold.seed
        return self._next_seed if self._next_seed and is_guessable(logged) else logged

    def _answers_with_reply(self, asked: Prompted, value: Any) -> Answers:
        answers = self._answers(None)
        if asked.dice is None:
            if not is_option(value, asked):
                raise InvalidInput("bad_choice", options=[str(each).lower() for each in asked.options])
            answers.replied_choice = value
        elif value is not None:
            answers.reply_with(asked, [(faces, "typed") for faces in read_rolls(value)])
        elif (seeded := answers.from_seed(asked)) is not None:
            answers.reply_with(asked, [seeded])
        else:
            raise InvalidInput("wrong_dice_count", count=asked.dice)
        return answers

    def _referee(self, answers: Answers) -> Referee[Any]:
        return Referee(self.ruleset, self.state, self.seq, answers)

    def _resume(self, answers: Answers) -> Referee[Any]:
        action = self._history.fold.played[-1]
        referee = self._referee(answers)
        try:
            referee.resume(action.before, action.events)
        except Diverged:
            raise Refused("cannot_resume") from None
        return referee

    def _undoable(self) -> PlayedAction:
        fold = self._history.fold
        if fold.undoable is not None:
            return fold.undoable
        if fold.played[-1].before.round:
            raise Refused("limit_undo", limit=limits.UNDO_DEPTH)
        raise Refused("nothing_to_undo")

    def _travel(self, event: Callable[[], Event], command_id: str | None, expected_seq: int | None) -> Outcome:
        return self._once(
            lambda: self._commit([changed(event(), seq=self.seq + 1)], command_id), command_id, expected_seq
        )

    def _once(self, act: Callable[[], Outcome], command_id: str | None, expected_seq: int | None) -> Outcome:
        if command_id is not None:
            Reader().read(Id, command_id, "command_id")
            if (first := self.outcome_of(command_id)) is not None:
                return first
        if expected_seq is not None and expected_seq != self.seq:
            raise Refused("stale_seq", expected=expected_seq, seq=self.seq)
        try:
            return act()
        finally:
            # A refused command may have stored its turn's start. A callback may give a command, so none runs sooner.
            self._watchers.catch_up()

    def _commit_played(self, events: Sequence[Event], command_id: str | None) -> Outcome:
        """Store what the rules gave, with any notice that its dice need ahead of them."""
        if notices := list(self._notices_for(events)):
            place = int(isinstance(events[0], ActionBegan))
            in_order = (*events[:place], *notices, *events[place:])
            events = [changed(event, seq=seq) for seq, event in enumerate(in_order, self.seq + 1)]
        return self._commit(events, command_id)

    def _notices_for(self, events: Sequence[Event]) -> Iterator[Notice]:
        fold = self._history.fold
        if self._seed != fold.seed:
            yield SeedReplaced(self._seed)
        if fold.seed is None or not self.head.is_strict:
            return
        rolls = [each for each in events if type(each) is DiceRolled]
        source: DiceSource = next((each.source for each in rolls if each.source != "seeded"), "seeded")
        source = "typed" if self.manual else source
        # A script's notice stands, or each step of a scenario would log two.
        fitting: tuple[str, ...] = (source, "scripted") if source == "seeded" else (source,)
        if source == "scripted" and self._seed != fold.seed:
            fitting = ()
        everyone = dict.fromkeys((*fold.state.combatants, *(each.who for each in rolls)))
        if changing := tuple(who for who in everyone if fold.dice_source(who) not in fitting):
            yield DiceSourceSet(changing, source)

    def _commit(self, events: Sequence[Event], command_id: str | None) -> Outcome:
        entry = Entry(tuple(events), command_id)
        # Stored first: if the write fails, nobody has seen the dice and the live state has not moved.
        if self._store is not None:
            self._store.append(entry)
        self._history.add(entry)
        return self._outcome(entry)

    def _outcome(self, entry: Entry) -> Outcome:
        seq = entry.events[-1].seq
        return Outcome(seq, entry.events, self.state_at(seq).prompt)

    def _refusal_after(self, outcome: Outcome) -> BolasError | None:
        """Meet again the refusal, which no log keeps, of a command that waited for an answer to start its turn."""
        if outcome.prompt is not None or any(type(each) in (ActionBegan, *TIME_TRAVEL) for each in outcome.events):
            return None
        events = self._history.events
        earlier = (events[index] for index in reversed(range(outcome.seq)))
        mark = next(each for each in earlier if isinstance(each, ActionBegan | ActionRedone))
        began = events[mark.action - 1] if isinstance(mark, ActionRedone) else mark
        # A start that ends the turn is all that `end_turn` asks for.
        if isinstance(began, ActionBegan) and began.queued is not None and began.queued.get("do") != EndTurn.do:
            referee = Referee(self.ruleset, self.state_at(outcome.seq), outcome.seq, Answers())
            try:
                referee.play(self.ruleset.read_command(began.queued, self.ruleset.reader(as_logged=True)))
            except (Refused, InvalidInput) as refusal:
                return refusal
        return None


def _seedless(events: Iterable[Event]) -> tuple[Event, ...]:
    """Return events for a fork, which must not give away the dice of a fight that may still go on."""
    return tuple(SeedReplaced(seq=each.seq) if isinstance(each, SeedReplaced) else each for each in events)
