"""Plays commands against a state and returns their events. Nothing here writes, so a refusal leaves no trace."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Generic

import attrs

from bolas.encounter.model.commands import ActorCommand, BeginTurn, Command, EndTurn, Join, Start
from bolas.encounter.model.events import ActionBegan, Event
from bolas.encounter.model.secrecy import has_hidden, known_by
from bolas.encounter.model.state import C, State
from bolas.encounter.model.values import Json, changed, frozen
from bolas.encounter.play.answers import SCRIPT_ERRORS, Answers
from bolas.encounter.play.argument import Argument, Extent
from bolas.encounter.play.resolution import Diverged, Resolution, Suspended
from bolas.encounter.play.rule import Rule
from bolas.encounter.play.ruleset import Ruleset
from bolas.encounter.play.turns import begin_turn, check_can_act, check_turn, pass_play_on, reveal_for
from bolas.encounter.text.errors import BolasError, InvalidInput, Refused


@frozen
class Action:
    """A command that a combatant might give, with the `refusal` that it would meet, or else its open `arguments`."""

    command: Command
    refusal: Refused | None = None
    arguments: tuple[Argument, ...] = ()
    _summarise: Callable[[Command], str | None] | None = attrs.field(default=None, eq=False, repr=False)
    _measure: Callable[[Command], Extent] = attrs.field(default=lambda _: Extent(), eq=False, repr=False)

    @property
    def range(self) -> float | None:
        """How far it reaches, in metres, if that is limited."""
        return self._measure(self.command).range

    @property
    def radius(self) -> float | None:
        """The radius of its circle, in metres, if it has one."""
        return self._measure(self.command).radius

    @property
    def summary(self) -> str | None:
        """What the ability does that the command uses or declares, if any. It is put into words when asked for."""
        return self._summarise(self.command) if self._summarise else None

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        # Hypothesis ignores `repr=False`, and would print the whole state behind each action that a failing test drew.
        printer.text(repr(self))


class Referee(Generic[C]):
    """Gathers the `events` of one command or answer, from the state after event number `seq`.

    `refusal` is set when a turn's start stands but the command that set it off is then refused.
    """

    def __init__(self, ruleset: Ruleset[C], state: State[C], seq: int, answers: Answers) -> None:
        self.events: list[Event] = []
        self.refusal: BolasError | None = None
        self.folded: Mapping[int, State[C]] = {}
        self.as_logged = False
        self._ruleset = ruleset
        self._state = state
        self._seq = seq
        self._answers = answers

    def play(self, command: Command) -> None:
        """Play a new command, after the start of its actor's turn if that does anything."""
        _check_no_prompt(self._state)
        known = _judged_in(self._state, command)
        _check_ids(known, command)
        if isinstance(command, Join):
            sheet = self._ruleset.admit(command.combatant, known.version, known.options, as_logged=self.as_logged)
            command = changed(command, combatant=sheet)
        write = self._ruleset.codec.write
        rule = self._ruleset.all_rules[command.do]
        if isinstance(command, ActorCommand) and not isinstance(command, BeginTurn) and rule.needs_turn(known):
            check_turn(self._ruleset, self._state, command.actor)
            if self._state.actor is None and len(_turn_start(self._ruleset, self._state, command.actor).events) > 1:
                # A slip, such as an unknown weapon, is reported before the start costs any dice.
                _refusal(rule.check, known, command)
                start = BeginTurn(command.actor)
                self._act(self._state, start, ActionBegan(write(start), write(command)))
                self._play_queued(write(command))
                return
        self._act(self._state, command, ActionBegan(write(command)))

    def resume(self, before: State[C], recorded: Sequence[Event]) -> None:
        """Run an action again from the state `before` it, through its recorded events and on past them."""
        began = self.rerun(before, recorded)
        if began.queued is not None:
            self._play_queued(began.queued)

    def rerun(self, before: State[C], recorded: Sequence[Event]) -> ActionBegan:
        """Run one recorded action again. Raises `Diverged` where the rules do something else."""
        began = recorded[0]
        if not isinstance(began, ActionBegan):
            raise Diverged(began, None)
        command = self._read_logged(began.command)
        _check_ids(_judged_in(before, command), command)
        self._act(before, command, began, recorded)
        return began

    def _read_logged(self, command: Json) -> Command:
        if command.get("do") == Start.do:
            return self._ruleset.reader().read(Start, {key: command[key] for key in command if key != "do"})
        return self._ruleset.read_command(command, self._ruleset.reader(as_logged=True))

    def _play_queued(self, command: Json) -> None:
        # A start that fells the actor has ended the turn already, which is all that `end_turn` asks for.
        is_done = command.get("do") == EndTurn.do and self._state.actor is None
        if self._state.prompt is None and not is_done:
            try:
                if self._state.actor is None:
                    # The start ended the turn. Even if play has come round again, the command was not for this one.
                    check_turn(self._ruleset, self._state, command["actor"])
                    raise Refused("already_acted", who=command["actor"])
                self.play(self._read_logged(command))
            except (Refused, InvalidInput) as refusal:
                # The start's dice are cast, so it stands, unless it is a scenario's own dice that do not fit.
                if refusal.code in SCRIPT_ERRORS:
                    raise
                self.refusal = refusal

    def _act(self, before: State[C], command: Command, began: ActionBegan, recorded: Sequence[Event] = ()) -> None:
        res = Resolution(self._ruleset, before, self._seq + len(self.events), self._answers, recorded)
        res.has_secrets = isinstance(command, Join) or has_hidden(before)
        res.folded = self.folded
        with suppress(Suspended):
            res.emit(began)
            perform(res, self._ruleset.all_rules[command.do], command)
        if res.recorded:
            raise Diverged(res.recorded[0], None)
        self.events += res.events
        self._state = res.state


def _judged_in(state: State[C], command: Command) -> State[C]:
    """Return the state that a command is checked against. Nobody is refused on account of one whom they cannot see."""
    return known_by(state, command.actor) if isinstance(command, ActorCommand) else state


def _check_ids(state: State[C], command: Command) -> None:
    """Report a mistyped id as such, before any rule can refuse the command for another reason."""
    for key in ("actor", "target"):
        who = getattr(command, key, None)
        try:
            if who is not None:
                state.find(who)
        except InvalidInput as error:
            raise error.at(key) from None


def perform(res: Resolution[C], rule: Rule[C, Any], command: Command) -> None:
    """Play one command as an action, from its check to whoever is called next."""

    def judged_in() -> State[C]:
        return _judged_in(res.state, command) if res.has_secrets else res.state

    if isinstance(command, ActorCommand) and not rule.needs_turn(judged_in()):
        check_can_act(res.state, command.actor)
    elif isinstance(command, ActorCommand):
        check_turn(res.ruleset, res.state, command.actor)
        if res.state.actor is None:
            begin_turn(res, command.actor)
        elif isinstance(command, BeginTurn):
            raise Refused("turn_in_progress", who=command.actor)
    known = judged_in()
    plan = rule.check(known, command)
    reveal_for(res, command)
    if rule.carry_out is None:
        rule.resolve(res, command)
    else:
        # What is done may catch those who are hidden, as an area does.
        rule.carry_out(res, plan if known is res.state else rule.check(res.state, command))
    res.ruleset.after_action(res, command)
    pass_play_on(res)


def _turn_start(ruleset: Ruleset[C], state: State[C], who: str) -> Resolution[C]:
    """Try out the start of a turn, as far as it goes without dice."""
    res = Resolution(ruleset, state, 0, Answers())
    with suppress(Suspended):
        begin_turn(res, who)
    return res


def next_actors(ruleset: Ruleset[C], state: State[C]) -> list[str]:
    """Return the ids of those who may give the next command."""
    if state.prompt is not None or state.side is None:
        return []
    hopefuls = [each.id for each in state.waiting(state.side)] if state.actor is None else [state.actor, *state.sharing]
    return [who for who in hopefuls if _refusal(check_turn, ruleset, state, who) is None]


def off_turn_actors(ruleset: Ruleset[C], state: State[C]) -> list[str]:
    """Return the ids of those who may now give a command that needs no turn."""
    free = [rule for rule in ruleset.all_rules.values() if not rule.needs_turn(state)]
    return [
        who
        for who in state.combatants
        if state.knows(who)
        and _refusal(_check_free, state, who) is None
        and any(
            _refusal(rule.check, known, command) is None
            for known in [known_by(state, who)]
            for rule in free
            if not rule.needs_turn(known)
            for command in (rule.candidates(known, who) if rule.candidates else ())
        )
    ]


def list_actions(
    ruleset: Ruleset[C], state: State[C], who: str, do: str | None = None, language: str = "en"
) -> list[Action]:
    """Return every command worth showing to a combatant, each with the reason against it, if any."""
    lister, summarise = Lister(ruleset, state, who), partial(ruleset.summary_of, state, language=language)
    actions = [Action(BeginTurn(who))] if lister.must_begin and do in (None, BeginTurn.do) else []
    for rule in ruleset.all_rules.values():
        if rule.candidates is None or do not in (None, rule.command.do):
            continue
        now, against_all = lister.footing(rule)
        measure = partial(rule.measure, now)
        for command in rule.candidates(now, who):
            refusal = against_all or _refusal(rule.check, now, command)
            arguments = tuple(rule.arguments(now, command)) if rule.arguments and refusal is None else ()
            actions.append(Action(command, refusal, arguments, summarise, measure))
    return actions


class Lister(Generic[C]):
    """Lists one combatant's legal commands, a kind at a time and only as far as they are read.

    `state` is what they know once their turn has begun. If they `must_begin` it first, nothing else needs a turn yet.
    """

    def __init__(self, ruleset: Ruleset[C], state: State[C], who: str) -> None:
        self._rules, self._before, self._who = ruleset.all_rules, known_by(state, who), who
        begun, self._against_turn = _in_their_turn(ruleset, state, who)
        self.state = known_by(begun, who)
        self._against_any = _refusal(_check_free, state, who)
        self.must_begin = self._against_turn is not None and self._against_turn.code == "turn_not_begun"

    def __call__(self, do: str, wanted: Callable[[Any], bool] | None = None) -> Iterator[Any]:
        """Yield the legal commands of a kind. Those that are not `wanted` are not even checked."""
        rule = self._rules[do]
        now, against_all = self.footing(rule)
        for command in rule.candidates(now, self._who) if rule.candidates and against_all is None else ():
            if (wanted is None or wanted(command)) and _refusal(rule.check, now, command) is None:
                yield command

    def allows(self, command: Command) -> bool:
        """Tell whether a command of their own making is legal."""
        rule = self._rules[command.do]
        now, against_all = self.footing(rule)
        return against_all is None and _refusal(rule.check, now, command) is None

    def footing(self, rule: Rule[C, Any]) -> tuple[State[C], Refused | None]:
        """Return the state that a rule's commands are judged in, and what stands against them all."""
        if rule.needs_turn(self._before):
            return self.state, self._against_turn
        return self._before, self._against_any


def _in_their_turn(ruleset: Ruleset[C], state: State[C], who: str) -> tuple[State[C], Refused | None]:
    """Return the state once a combatant's turn has begun, and what stands against their doing anything in it."""
    # An unknown id is an error at once. Having left is a refusal, and comes in the order in which `play` meets it.
    _refusal(state.find, who)
    try:
        check_may_act(ruleset, state, who)
    except Refused as refusal:
        return state, refusal
    begun = state if state.actor is not None else once_begun(ruleset, state, who)
    return begun or state, None if begun else Refused("turn_not_begun", who=who)


def once_begun(ruleset: Ruleset[C], state: State[C], who: str) -> State[C] | None:
    """Return the state once someone's turn has begun, or None if its start needs dice, or ends it."""
    res = _turn_start(ruleset, state, who)
    if len(res.events) > 1 and res.state.prompt is None:
        with suppress(Suspended):
            ruleset.after_action(res, BeginTurn(who))
            pass_play_on(res)
    return res.state if res.state.prompt is None and res.state.actor == who else None


def check_may_act(ruleset: Ruleset[C], state: State[C], who: str) -> None:
    """Refuse unless someone may now give a command that takes their turn."""
    _check_no_prompt(state)
    check_turn(ruleset, state, who)


def _check_free(state: State[C], who: str) -> None:
    _check_no_prompt(state)
    check_can_act(state, who)


def _check_no_prompt(state: State[C]) -> None:
    if state.prompt is not None:
        raise Refused("prompt_open", who=state.prompt.who, prompt=state.prompt.seq)


def _refusal(check: Callable[..., object], *arguments: object) -> Refused | None:
    try:
        check(*arguments)
    except Refused as refusal:
        return refusal.with_traceback(None)
    return None
